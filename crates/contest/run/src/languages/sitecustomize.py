"""Lets `multiprocessing` work in a confined program. Python loads this file at start-up.

The real locks are files in /dev/shm, which all programs share, so they are made of pipes here.
Before Linux 6.12 a confined program may not signal its children, so they end on a pipe too.
"""

import _thread
import importlib
import multiprocessing
import os
import select
import time

real_fork, real_kill = os.fork, os.kill
stop_pipes: dict[int, int] = {}


class SemLock:
    """A semaphore whose value is the number of bytes in a pipe. Kind 0 is a recursive lock."""

    SEM_VALUE_MAX = 32767

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        self.kind, self.maxvalue, self.name = kind, maxvalue, None
        self.handle, self.writer = os.pipe()
        os.set_blocking(self.handle, False)
        os.write(self.writer, bytes(value))
        self.held, self.owner = 0, 0

    def acquire(self, block: bool = True, timeout: "float | None" = None) -> bool:
        end = None if timeout is None else time.monotonic() + timeout
        while self.kind != 0 or not self._is_mine():
            try:
                os.read(self.handle, 1)
                break
            except BlockingIOError:
                left = None if end is None else end - time.monotonic()
                if not block or (left is not None and left <= 0):
                    return False
                select.select([self.handle], [], [], left)
        self.held, self.owner = self.held + 1, _thread.get_ident()
        return True

    def release(self) -> None:
        self.held -= 1
        if self.kind != 0 or self.held == 0:
            os.write(self.writer, bytes(1))

    __enter__ = acquire

    def __exit__(self, *error: object) -> None:
        self.release()

    def _count(self) -> int:
        return self.held

    def _is_mine(self) -> bool:
        return self.held > 0 and self.owner == _thread.get_ident()

    def _get_value(self) -> int:
        import fcntl
        import termios

        return int.from_bytes(fcntl.ioctl(self.handle, termios.FIONREAD, bytes(4)), "little")

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _after_fork(self) -> None:
        self.held = 0


def fork() -> int:
    reader, writer = os.pipe()
    child = real_fork()
    if child == 0:
        _thread.start_new_thread(lambda: os._exit(128 + os.read(reader, 1)[0]), ())
    else:
        os.close(reader)
        stop_pipes[child] = writer
    return child


def kill(process: int, signal: int) -> None:
    try:
        real_kill(process, signal)
    except PermissionError:
        if process not in stop_pipes:
            raise
        try:
            os.write(stop_pipes[process], bytes([signal]))
        except BrokenPipeError:
            raise ProcessLookupError from None


vars(importlib.import_module("_multiprocessing")).update(SemLock=SemLock)
vars(os).update(fork=fork, kill=kill)
# The other ways to start a worker need a socket, or a lock with a name.
vars(multiprocessing.context._default_context).update(_default_context=multiprocessing.get_context("fork"))
