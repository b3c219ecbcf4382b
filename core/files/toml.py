"""Reading TOML that anyone may have written, and the files that it names."""

import re
import tomllib
from pathlib import Path, PureWindowsPath
from typing import Any

from core.errors import LabError, quoted
from core.words import printable

LONGEST_FILE = 1_000_000
MOST_PARTS = 2048
"""A row of a grid can look like a dotted key, but never one of more parts than this."""
DEEPEST = 12
PART = re.compile(r"""[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+'""")
DOTTED = re.compile(
    rf"(?<![\w-])(?:{PART.pattern})(?:[ \t]*+\.[ \t]*+(?:{PART.pattern}))++[ \t]*+(?P<ends>[=\]])?"
)
"""This matches a dotted key. Without `ends`, the match may be just a row of a grid."""


def parse_toml(words: str, source: str) -> dict[str, Any]:
    if len(words) > LONGEST_FILE:
        raise LabError(f"{source} is over 1 MB, which is the limit for a TOML file")
    for run in DOTTED.finditer(words):  # tomllib's work grows as the square of a key's parts.
        if len(PART.findall(run[0])) > (DEEPEST if run["ends"] else MOST_PARTS):
            line = words.count("\n", 0, run.start()) + 1
            raise LabError(f"{source}: a key has too many parts (at line {line})")
    try:
        top = tomllib.loads(words)
    except (ValueError, RecursionError) as error:
        raise LabError(f"{source}: this is not valid TOML: {error}") from error
    for key, value in top.items():
        _check_size(value, f"{source}: {quoted(key)}", DEEPEST)
    return top


def _check_size(value: object, where: str, depth: int) -> None:
    """Refuse what could not even be written out in a message."""
    if not depth:
        raise LabError(f"{where} is nested too deeply")
    if isinstance(value, int) and value.bit_length() > 64:
        raise LabError(f"{where} holds a number that is too large")
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_size(inner, where, depth - 1)


def beside(folder: Path | None, name: str) -> Path:
    """Return the path of a file that another file names, which must be in or below its folder."""
    parts = PureWindowsPath(name)  # Which understands both kinds of slash.
    if folder is None or parts.anchor or ".." in parts.parts or printable(name) != name:
        raise LabError(f"{quoted(name)} must be a preset or a file in the same folder")
    return folder.joinpath(*parts.parts)
