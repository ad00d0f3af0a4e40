#!/usr/bin/env python3
"""Exits with 0 if standard input has the problem's shape. The calls at the end spell that shape out."""

from __future__ import annotations

import re
import sys

LINES = [words for line in sys.stdin.buffer.read().decode(errors="replace").split("\n") if (words := line.split())][::-1]
WORDS: list[str] = []
SUMS: dict[int, int] = {}
is_line_open = False


def need(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(fault)


def peek() -> str:
    global is_line_open
    if not is_line_open and LINES:
        WORDS.extend(LINES.pop()[::-1])
        is_line_open = True
    need(WORDS, "a value is missing")
    return WORDS[-1]


def take() -> str:
    peek()
    return WORDS.pop()


def end_line() -> None:
    global is_line_open
    need(not WORDS, "a line has too many values")
    is_line_open = False


def end_input() -> None:
    need(not LINES, "the input goes on after its last value")


def divide(a: int, b: int) -> int:
    """It rounds towards zero."""
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def passes(count: int) -> range:
    need(count >= 0, "a count is negative")
    return range(1, count + 1)


def number(low: int, high: int, decimals: int) -> int:
    """The bounds and the result count in units of the last decimal place."""
    word = take()
    whole, _, fraction = word.partition(".")
    need(re.fullmatch(r"-?[0-9]{1,40}(\.[0-9]+)?", word) and len(fraction) <= decimals, "a number is malformed")
    value = int(whole + fraction.ljust(decimals, "0"))
    need(low <= value <= high, "a number is out of bounds")
    return value


def length(low: int, high: int) -> int:
    need(low <= len(peek()) <= high, "a word is too long or too short")
    return len(peek())


def letters(count: int, allowed: str) -> str:
    word = take() if count else ""
    need(len(word) == count and set(word) <= set(allowed), "a word has a wrong length or a wrong letter")
    return word


def one_of(words: str) -> int:
    need(peek() in words.split(), "a line is of no known kind")
    return words.split().index(take())


def add_to_sum(item: int, value: int, most: int) -> None:
    SUMS[item] = SUMS.get(item, 0) + value
    need(SUMS[item] <= most, "a sum is too large")


def check_graph(vertices: int, edges: list[tuple[int, int]], kind: str) -> None:
    need(len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges), "a loop or a repeated edge")
    if kind == "Any":
        return
    is_directed = kind == "Acyclic"
    after: list[list[int]] = [[] for _ in range(vertices + 1)]
    # A vertex is reached once so many edges have led to it.
    waits = [int(not is_directed and vertex > 1) for vertex in range(vertices + 1)]
    for u, v in edges:
        after[u].append(v)
        if is_directed:
            waits[v] += 1
        else:
            after[v].append(u)
    reached = [vertex for vertex in range(1, vertices + 1) if waits[vertex] == 0]
    for u in reached:
        for v in after[u]:
            waits[v] -= 1
            if waits[v] == 0:
                reached.append(v)
    need(len(reached) == vertices, "the graph has a cycle" if is_directed else "the graph is not connected")
