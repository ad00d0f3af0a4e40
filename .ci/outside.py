"""Holds our packages against other people's tools: DMOJ's judge, and the Polygon reader p2d.

Usage: outside.py CONTEST TOOLS SCRATCH
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

CONTEST, TOOLS, SCRATCH = map(Path, sys.argv[1:])
SECONDS = {"stepan-pens": 3, "runner-up": 2, "oscar-votes": 1}
EXECUTORS = {"cpp": "CPP17", "pas": "PAS", "py": "PY3"}
VERDICTS = {"RTE": "RE", "IR": "RE"}
PYTHON = "#!/usr/bin/env python3\n"
# A problem, a language, and one edit that spoils its short solution.
WRONG = [
    ("stepan-pens", "cpp", "long long day =", "int day ="),
    ("stepan-pens", "py", "if paying:", "if True:"),
    ("stepan-pens", "pas", "if cost = 0 then continue;", "while cost = 0 do;"),
    ("runner-up", "py", " + 1)", ")"),
    ("runner-up", "pas", "2 to 16", "2 to 15"),
    ("oscar-votes", "cpp", " || digits[start] == '0'", ""),
    ("oscar-votes", "py", "len(leaders) == 1 else -1", "len(leaders) == 1 else 0"),
    ("oscar-votes", "pas", "start + 8", "start + 7"),
]


def run(*command: str | Path, text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode > 1 or done.returncode and command[0] != CONTEST:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def write(folder: Path, files: dict[str, str]) -> Path:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder


def verify(package: Path, *parts: str) -> str:
    """What problemtools prints. A version manager's stand-in for `python3` would be slow to start."""
    path = f"PATH=/usr/bin:{os.environ['PATH']}"
    return run("env", path, TOOLS / "verifyproblem/bin/verifyproblem", package, "-t", "1", "-p", *parts)


def submit(problem: str, source: Path, seconds: int) -> str:
    """What DMOJ prints. It needs C++ for a checker, whatever the source is in."""
    executor = EXECUTORS[source.suffix[1:]]
    line = f"submit {problem} {executor} {source} -tl {seconds} -ml 262144\n"
    options = ["--no-ansi", "--skip-self-test", "-e", f"{executor},CPP17"]
    return run(TOOLS / "dmoj-cli/bin/dmoj-cli", "-c", SCRATCH / "judge.yml", *options, text=line)


def by_dmoj(problem: str, source: Path) -> tuple[str, float]:
    """The first verdict that is not AC, and the points."""
    printed = submit(problem, source, SECONDS.get(problem, 5))
    verdicts = re.findall(r"Test case +\d+ (\S+)", printed)
    first = next((VERDICTS.get(one, one) for one in verdicts if one != "AC"), "AC")
    # Each item of the list in init.yml is one test or one batch, and earns its points if all of it passes.
    items = (SCRATCH / "dmoj" / problem / "init.yml").read_text().split("\n- ")[1:]
    assert len(verdicts) == sum(item.count("{in:") for item in items), printed
    points = 0.0
    for item in items:
        own, verdicts = verdicts[: item.count("{in:")], verdicts[item.count("{in:") :]
        if set(own) == {"AC"}:
            points += float(re.findall(r"points: ([\d.]+)", item)[0])
    return first, points


def by_us(problem: str, source: Path) -> tuple[str, float]:
    report = json.loads(run(CONTEST, "judge", problem, source, "--json", "--stress", "0", "--search", "0"))
    return report["verdict"], report.get("score", 100 * (report["verdict"] == "AC"))


def check_dmoj() -> None:
    runtimes = {"g++17": shutil.which("g++"), "fpc": shutil.which("fpc"), "python3": "/usr/bin/python3"}
    settings = {"problem_storage_globs": [f"{SCRATCH}/dmoj/*"], "runtime": runtimes}
    (SCRATCH / "judge.yml").write_text(json.dumps(settings))
    for problem in SECONDS:
        run(CONTEST, "package", problem, "--format", "dmoj", "--out", SCRATCH / "dmoj" / problem)
    right = [(problem, language, "", "") for problem in SECONDS for language in EXECUTORS]
    for problem, language, old, new in right + WRONG:
        source = SCRATCH / f"program.{language}"
        source.write_text(run(CONTEST, "solution", problem, language).replace(old, new))
        theirs, ours = by_dmoj(problem, source), by_us(problem, source)
        print(f"{problem} in {language}: DMOJ {theirs}, we {ours}", flush=True)
        assert theirs == ours and (ours == ("AC", 100)) == (old == "")


def check_polygon(problem: str) -> None:
    package, converted = SCRATCH / "polygon" / problem, SCRATCH / f"{problem}.zip"
    run(CONTEST, "package", problem, "--format", "polygon", "--out", package)
    run(TOOLS / "p2d/bin/p2d", "--code", "A", "--yes", "--output", converted, f"{package}.zip")
    run(CONTEST, "gen", problem, "--out", SCRATCH / "tests" / problem)
    folders = {"sample": Path("crates", problem, "samples"), "secret": SCRATCH / "tests" / problem}
    with zipfile.ZipFile(converted) as archive:
        for kind, folder in folders.items():
            names = sorted(name for name in archive.namelist() if re.fullmatch(f"data/{kind}/.*\\.(in|ans)", name))
            ours = [file.read_bytes() for file in sorted(folder.glob("[0-9]*"))]
            assert ours and [archive.read(name) for name in names] == ours
        assert f"timelimit = {SECONDS[problem]}.0" in archive.read("domjudge-problem.ini").decode()
        assert "memory: 256" in archive.read("problem.yaml").decode()
    print(f"{problem}: p2d keeps the tests and limits")


def check_checker() -> None:
    """Under each protocol: what it says of the right answer, a wrong one, none, and one too many."""
    package, checker = SCRATCH / "polygon/runner-up", SCRATCH / "check"
    answer, output = SCRATCH / "answer", SCRATCH / "output"
    answer.write_text("16\n")
    for source, flag, files, expected in [
        ("check.cpp", "-DEJUDGE", [output, answer], [(0, "")] + [(1, "")] * 3),
        ("files/check.cpp", "-DCMS", [answer, output], [(0, "1.0\n")] + [(0, "0.0\n")] * 3),
    ]:
        run("g++", flag, package / source, "-o", checker)
        for text, result in zip([" 16\r\n", "15\n", "", "16 16"], expected, strict=True):
            output.write_text(text)
            done = subprocess.run([checker, answer, *files], capture_output=True, text=True, check=False)
            assert (done.returncode, done.stdout) == result, (flag, text)


def check_subtasks() -> None:
    """A folder with a checker in Python earns the same points from DMOJ and from problemtools as from us."""
    folder, package = SCRATCH / "split", SCRATCH / "dmoj/split"
    check = "import sys\nn, words = int(open(sys.argv[1]).read()), open(sys.argv[2]).read().split()\n"
    check += "parts = [int(word) for word in words if word.isdigit() and int(word) > 0]\n"
    answers = [("n - 1, 1", 100), ("n - 2, 2", 50), ("min(n, 5) - 1, 1", 50), ("min(n, 4) - 1, 1", 20)]
    files = {f"s{at}.py": f"{PYTHON}n = int(input())\nprint({answer})\n" for at, (answer, _) in enumerate(answers)}
    files["check.py"] = check + "sys.exit(not len(words) == len(parts) == 2 or sum(parts) != n)\n"
    files["statement.md"] = "# Split\n\nSplit $n$ in two.\n"
    # Two are known only by their verdict, and one of those earns points.
    files["none.py"] = f"{PYTHON}print(0)\n"
    expect = "'s0.py' = 100, 's1.py' = 50, 's2.py' = 'WA', 's3.py' = 20, 'none.py' = 'WA'"
    files["problem.toml"] = f"seconds = 5\nshape = 'n=2..101'\nexpect = {{ {expect} }}\n"
    for group, points, needs, sums in [("a", 20, [], [2, 3]), ("b", 30, ["a"], [4, 5]), ("c", 50, [], [100, 101])]:
        files["problem.toml"] += f"[[group]]\nname = '{group}'\npoints = {points}\nneeds = {needs}\n"
        for n in sums:
            files |= {f"{group}/{n}.in": f"{n}\n", f"{group}/{n}.ans": f"1 {n - 1}\n"}
    run(CONTEST, "package", write(folder, files), "--format", "dmoj", "--out", package)
    run(CONTEST, "package", folder, "--out", SCRATCH / "splitkattis")
    verified = verify(SCRATCH / "splitkattis", "data", "validators", "submissions")
    for at, (answer, expected) in enumerate(answers):
        source = folder / f"s{at}.py"
        assert re.search(rf"s{at}\.py .*OK: AC \({expected}\b", verified), verified
        assert by_us(str(SCRATCH / "splitkattis"), source)[1] == expected
        batches = submit("split", source, 5).split("Batch #")[1:]
        passed = [re.findall(r"Test case +\d+ (\S+)", batch) == ["AC", "AC"] for batch in batches]
        theirs = sum(points for points, is_passed in zip([20, 30, 50], passed, strict=True) if is_passed)
        print(f"subtasks for `{answer}`: DMOJ {theirs}, we {by_us(str(package), source)[1]}", flush=True)
        assert theirs == by_us(str(package), source)[1] == expected


@dataclass
class DrawnGroup:
    name: str
    key: str
    points: float
    needs: list[str]
    tests: list[int]


def draw_groups(rng: random.Random) -> list[DrawnGroup]:
    """Subtasks and groups with `points_each` take turns, so that each kind needs the other."""
    groups: list[DrawnGroup] = []
    keys = rng.sample(["points", "points_each"], 2)
    for place in range(4):
        needs = [name for name in ["samples", *(group.name for group in groups)] if rng.random() < 0.4]
        tests = [10 * (place + 1) + number for number in range(rng.randint(1, 2))]
        groups.append(DrawnGroup(f"g{place}", keys[place % 2], rng.choice([0, 2.5, 7, 20]), needs, tests))
    return groups


def check_drawn(seed: int) -> None:
    """A drawn problem, and programs that each fail one drawn test, get our points from both judges."""
    rng = random.Random(seed)
    name = f"drawn{seed}"
    groups = draw_groups(rng)
    files = {"samples/0.in": "0\n", "samples/0.ans": "0.5\n", "statement.md": "# Half\n\nAdd a half.\n"}
    tables = ""
    for group in groups:
        tables += f"[[group]]\nname = '{group.name}'\n{group.key} = {group.points}\nneeds = {group.needs}\n"
        for test in group.tests:
            files |= {f"{group.name}/{test}.in": f"{test}\n", f"{group.name}/{test}.ans": f"{test}.5\n"}
    failed = [None, *(rng.choice(group.tests) for group in groups[:3])]
    for at, failed_test in enumerate(failed):
        files[f"s{at}.py"] = f"{PYTHON}n = int(input())\nprint(-1 if n == {failed_test} else n + 0.50001)\n"
    settings = "seconds = 5\ntolerance = 1e-4\nshape = 'n=0..99'\n"
    folder = write(SCRATCH / name, files | {"problem.toml": settings + tables})
    ours = [by_us(str(folder), folder / f"s{at}.py")[1] for at in range(len(failed))]
    # Kattis files a program with no points under its verdict.
    expect = ", ".join(f"'s{at}.py' = {points or repr('WA')}" for at, points in enumerate(ours))
    write(folder, {"problem.toml": f"{settings}expect = {{ {expect} }}\n{tables}"})
    run(CONTEST, "package", folder, "--format", "dmoj", "--out", SCRATCH / "dmoj" / name)
    run(CONTEST, "package", folder, "--out", SCRATCH / f"{name}kattis")
    verified = verify(SCRATCH / f"{name}kattis", "data", "submissions")
    for at, points in enumerate(ours):
        dmoj = by_dmoj(name, folder / f"s{at}.py")[1]
        kattis = float(re.findall(rf"s{at}\.py .*OK: (?:WA|AC \((\d+))", verified)[0] or 0)
        print(f"{name}, failing test {failed[at]}: DMOJ {dmoj}, problemtools {kattis}, we {points}", flush=True)
        # problemtools prints a score rounded to whole points.
        assert dmoj == points and kattis == round(points)
    assert len(set(ours)) > 1


def check_dialogue() -> None:
    """problemtools fails unless each program gets the verdict of its folder, and so does `contest check`."""
    jury = "import sys\nn = open(sys.argv[1]).read()\nprint(n, end='', flush=True)\n"
    files = {
        "problem.yaml": "name: Echo\nvalidation: custom interactive\n",
        "output_validators/v/v.py": jury + "sys.exit(42 if sys.stdin.readline() == n else 43)\n",
        "data/secret/1.in": "5\n",
        "data/secret/1.ans": "",
        "submissions/accepted/right.py": "print(input())\n",
        "submissions/wrong_answer/wrong.py": "print(0, flush=True)\ninput()\ninput()\n",
        "submissions/wrong_answer/leaves.py": "pass\n",
        "submissions/run_time_error/crashes.py": "input()\n1 / 0\n",
        "submissions/time_limit_exceeded/silent.py": "input()\ninput()\n",
        "submissions/time_limit_exceeded/endless.py": "while True: pass\n",
    }
    folder = write(SCRATCH / "echo", {path: PYTHON * path.endswith(".py") + text for path, text in files.items()})
    printed = verify(folder, "submissions")
    report = json.loads(run(CONTEST, "check", folder, "--time-limit", "1", "--json"))
    for one in report["solutions"]:
        theirs = re.findall(rf"{one['file']} .*OK: (\w+)", printed)[0]
        print(f"{one['file']}: problemtools {theirs}, we {one['verdict']}", flush=True)
        assert VERDICTS.get(theirs, theirs) == one["verdict"]
    assert len(report["solutions"]) == 6


check_dialogue()
for name in SECONDS:
    check_polygon(name)
check_checker()
check_dmoj()
check_subtasks()
for drawn_seed in range(3):
    check_drawn(drawn_seed)
