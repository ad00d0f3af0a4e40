"""Holds our packages against other people's tools: DMOJ's judge, and the Polygon reader p2d.

Usage: outside.py CONTEST TOOLS SCRATCH
"""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

CONTEST, TOOLS, SCRATCH = map(Path, sys.argv[1:])
SECONDS = {"stepan-pens": 3, "runner-up": 2, "oscar-votes": 1}
EXECUTORS = {"cpp": "CPP17", "pas": "PAS", "py": "PY3"}
VERDICTS = {"RTE": "RE", "IR": "RE"}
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


def by_dmoj(problem: str, source: Path) -> tuple[str, int]:
    """The first verdict that is not AC, and the points."""
    executor = EXECUTORS[source.suffix[1:]]
    submit = f"submit {problem} {executor} {source} -tl {SECONDS[problem]} -ml 262144\n"
    judge = TOOLS / "dmoj-cli/bin/dmoj-cli"
    printed = run(judge, "-c", SCRATCH / "judge.yml", "--no-ansi", "--skip-self-test", "-e", executor, text=submit)
    verdicts = re.findall(r"Test case +\d+ (\S+)", printed)
    init = (SCRATCH / "dmoj" / problem / "init.yml").read_text()
    assert len(verdicts) == init.count("{in:"), printed
    first = next((VERDICTS.get(one, one) for one in verdicts if one != "AC"), "AC")
    points = [int(one) for one in re.findall(r"points: (\d+)", init)]
    if "batched" in init:
        return first, points[0] * (first == "AC")
    return first, sum(one for one, verdict in zip(points, verdicts, strict=True) if verdict == "AC")


def by_us(problem: str, source: Path) -> tuple[str, int]:
    report = json.loads(run(CONTEST, "judge", problem, source, "--json", "--stress", "0"))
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
    source, checker = SCRATCH / "polygon/runner-up/check.cpp", SCRATCH / "check"
    answer, output = SCRATCH / "answer", SCRATCH / "output"
    answer.write_text("16\n")
    for flag, files, expected in [
        ("-DEJUDGE", [output, answer], [(0, "")] + [(1, "")] * 3),
        ("-DCMS", [answer, output], [(0, "1.0\n")] + [(0, "0.0\n")] * 3),
    ]:
        run("g++", flag, source, "-o", checker)
        for text, result in zip([" 16\r\n", "15\n", "", "16 16"], expected, strict=True):
            output.write_text(text)
            done = subprocess.run([checker, answer, *files], capture_output=True, text=True, check=False)
            assert (done.returncode, done.stdout) == result, (flag, text)


for name in SECONDS:
    check_polygon(name)
check_checker()
check_dmoj()
