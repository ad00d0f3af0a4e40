"""Calls a DMOJ problem's Python checker, and replies as a checker for CMS does.

Usage: dmoj_checker.py INPUT ANSWER OUTPUT POINTS CHECKER ARGUMENTS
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

given, answer, output = (Path(path).read_bytes() for path in sys.argv[1:4])
worth = float(sys.argv[4])
check = runpy.run_path(str(Path(__file__).with_name(sys.argv[5])))["check"]
reply, sys.stdout = sys.stdout, sys.stderr
try:
    result = check(output, answer, judge_input=given, point_value=worth, **ast.literal_eval(sys.argv[6]))
except UnicodeDecodeError:
    result = False
if not isinstance(result, CheckerResult):
    result = CheckerResult(bool(result), worth * bool(result))
print(result.points / worth if worth else float(result.passed), file=reply)
print(result.feedback or "", file=sys.stderr)
