"""Calls a DMOJ problem's Python checker, and prints whether the output has passed and its share of the points.

Usage: checker.py INPUT ANSWER OUTPUT POINTS POSITION BATCH CHECKER ARGUMENTS
The file `submission` beside INPUT may hold the name of the program's language, and then its source.
"""

import ast
import runpy
import sys
from pathlib import Path
from types import ModuleType


class CheckerResult:
    def __init__(self, passed: bool, points: float, feedback: str = "", extended_feedback: str = "") -> None:
        self.passed, self.points, self.feedback = passed, points, feedback or extended_feedback


def utf8text(text: "str | bytes", errors: str = "strict") -> str:
    return text.decode("utf-8", errors) if isinstance(text, bytes) else text


def utf8bytes(text: "str | bytes") -> bytes:
    return text.encode() if isinstance(text, str) else text


# These stand in for the parts of DMOJ that checkers import.
for name in ["dmoj", "dmoj.result", "dmoj.utils", "dmoj.utils.unicode"]:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(CheckerResult=CheckerResult, utf8text=utf8text, utf8bytes=utf8bytes)

judge_input, answer, output = (Path(path).read_bytes() for path in sys.argv[1:4])
point_value = float(sys.argv[4])
check = runpy.run_path(str(Path(__file__).with_name(sys.argv[7])))["check"]
submission = Path(sys.argv[1]).with_name("submission")
language, _, source = (submission.read_bytes() if submission.exists() else b"").partition(b"\n")
LANGUAGE_KEYS = {"C++": "CPP20", "Python": "PY3", "PyPy": "PYPY3", "Pascal": "PAS", "C#": "MONOCS", "JavaScript": "NODEJS"}
known = {
    "judge_input": judge_input,
    "point_value": point_value,
    "case_position": int(sys.argv[5]),
    "batch": int(sys.argv[6]),
    "submission_source": source,
    "submission_language": LANGUAGE_KEYS.get(language.decode(), language.decode().upper()),
}
reply, sys.stdout = sys.stdout, sys.stderr
try:
    result = check(output, answer, **known, **ast.literal_eval(sys.argv[8]))
except UnicodeDecodeError:
    result = False
if not isinstance(result, CheckerResult):
    result = CheckerResult(bool(result), point_value * bool(result))
print(bool(result.passed), result.points / point_value if point_value else float(result.passed), file=reply)
print(result.feedback or "", file=sys.stderr)
