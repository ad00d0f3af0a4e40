"""Fails if the files of one of the tool's crates use each other in a circle."""

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path


def module_of(file: Path, source: Path) -> tuple[str, ...]:
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts


def paths_in(text: str) -> list[list[str]]:
    """Each path that starts within the crate. `crate::{a, b}` gives two."""
    paths = []
    # A link in a comment is no use of a module.
    text = re.sub(r"(?m)^\s*//.*", "", text)
    for start, group in re.findall(r"\b((?:crate|super|self)(?:::\w+)*)(?:::\{([^}]*)\})?", text):
        for last in re.findall(r"\w+", group) or [""]:
            paths.append(f"{start}::{last}".strip(":").split("::"))
    return [path for path in paths if len(path) > 1]


for source in Path("crates/contest").glob("**/src"):
    files = {module_of(file, source): file for file in source.rglob("*.rs") if file.stem != "tests"}
    uses: dict[Path, set[Path]] = {}
    for module, file in files.items():
        for path in paths_in(file.read_text().split("#[cfg(test)]\nmod tests {")[0]):
            start = {"crate": (), "self": module, "super": module[:-1]}[path[0]]
            target = (*start, *path[1:])
            while target not in files:
                target = target[:-1]
            # A name from the crate's root is a macro, or is defined elsewhere.
            if target not in (module, ()):
                uses.setdefault(file, set()).add(files[target])
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        sys.exit("a circle: " + " -> ".join(map(str, error.args[1])))
