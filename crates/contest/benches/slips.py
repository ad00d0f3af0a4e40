"""Counts the wrong programs that lose points on generated tests.

Usage: slips.py CONTEST

Each exercise in exercises.toml is graded as a class of its wrong programs, with an empty cache.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def grade(contest: Path, exercise: dict[str, Any], folder: Path) -> tuple[list[str], float]:
    """Returns the slips that earn full marks, and the CPU time that making the tests takes."""
    write(folder / "p/problem.toml", f"solution = 'right.py'\nshape = {json.dumps(exercise['shape'])}\n")
    write(folder / "p/right.py", exercise["right"])
    for number, wrong in enumerate(exercise["wrong"]):
        write(folder / f"work/pupil_{number}/A.py", wrong["source"])

    def run(command: str) -> None:
        environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
        subprocess.run([contest, *command.split()], cwd=folder, env=environment, check=True, capture_output=True)

    start = cpu_seconds()
    run("gen ./p --out tests")
    seconds = cpu_seconds() - start
    run("grade work --problem A=./p --out out")
    pupils = json.loads((folder / "out/results.json").read_text())["pupils"]
    return [wrong["slip"] for wrong, pupil in zip(exercise["wrong"], pupils, strict=True) if pupil["total"] == 100], seconds


exercises = tomllib.loads(Path(__file__).with_name("exercises.toml").read_text())["exercise"]
missed_count = 0
longest = 0.0
for exercise in exercises:
    with tempfile.TemporaryDirectory() as scratch:
        missed, seconds = grade(Path(sys.argv[1]).resolve(), exercise, Path(scratch))
    for slip in missed:
        print(f"missed in {exercise['name']}: {slip}", flush=True)
    missed_count += len(missed)
    longest = max(longest, seconds)
count = sum(len(exercise["wrong"]) for exercise in exercises)
print(f"{count - missed_count} of {count} caught; making the tests took at most {longest:.1f} s of CPU time")
