"""Arrays as JSON, JavaScript, Python or C has them. The text is only matched, and never run."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from core.errors import LabError, fault, quoted
from core.spaces.grid.formats import tiles
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.layers import Layers
from core.spaces.grid.formats.tiles import Tiles
from core.spaces.grid.model import MAX_SIDE, Grid
from core.spaces.hints import Hints
from core.spaces.values import Parsers

CELL = r"""(?:[-+]?\d|["'].["']|(?i:true|false)\b)"""
OPENS, INSIDE, CLOSES = r"[\[{(]", r"([^\[\]{}()]*+)", r"[\]})]"
NESTED = re.compile(rf"{OPENS}(?=\s*+{OPENS}\s*+(?:[^\[\]{{}}():,]{{1,20}}+,\s*+)?{CELL})")
FLAT = re.compile(rf"[\[{{](?=\s*+{CELL}[^\n\]}}]*+\n\s*+{CELL}){INSIDE}{CLOSES}")
"""This matches one flat list that is typed with a line for each row."""
ROW = re.compile(rf"\s*+{OPENS}{INSIDE}{CLOSES}\s*+,?")
END = re.compile(rf"\s*+{CLOSES}")
NAME = re.compile(r"""(\w+)["']?\s*(?:\[\w*\])*\s*(?::[\w \[\]]+=|[:=])\s*[^=:;\n]*\s*$""")
REMARK = re.compile(r""""[#/]"|'[#/]'|//.*|#.*|/\*(?s:.*?)(?:\*/|\Z)""")
"""This matches a comment, or a mark in quotes that only looks like the start of one."""
MOST_ARRAYS = 200
FUNCTION = re.compile(r"^ *def \w+\(", re.MULTILINE)
MAP_NAMES = ("grid", "maze", "map", "level", "world", "board")

Rows = list[tuple[int, str]]


class Array(NamedTuple):
    name: str
    rows: Rows
    fault: LabError | None = None
    """If the rows end before the array does, this says why."""
    is_code: bool = False
    """This is set for a comprehension, a call's arguments or another part of a program."""


def _code(text: str) -> str:
    """Return source code without its comments, with every line where it was."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "#" not in text and "/" not in text:
        return text
    return REMARK.sub(lambda it: it[0] if it[0][0] in "\"'" else "\n" * it[0].count("\n"), text)


def claims(text: str) -> bool:
    if "[" not in text and "{" not in text and "((" not in text:
        return False
    code = _code(text[:100_000])
    return bool(NESTED.search(code) or FLAT.search(code + "]"))


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    """Read the arrays in a file as the layers of a grid."""
    code = _code(text)
    nested = list(_nested(code, source))
    found = [*filter(_may_be_a_map, nested)] or list(_flat(code))
    if not found and nested and not any(each.fault for each in nested) and FUNCTION.search(code):
        raise LabError(f"{source}: none of the arrays in this program looks like a map")
    found = found or sorted(nested, key=lambda each: not each.fault)[:1]
    if not found:
        raise LabError(f"{source}: the array is never closed")
    layers = {
        name: partial(_tiles, array, code, source)
        for name, array in zip(tiles.numbered(each.name for each in found), found, strict=True)
    }
    return Layers(GridDraft(source, Grid.empty(1, 1)), layers).draft(hints)


def _may_be_a_map(array: Array) -> bool:
    """Return whether an array could be a map, and not a program's directions or its queue."""
    if array.name.lower() in MAP_NAMES:
        return True
    if array.is_code or (len(array.rows) < 2 and not array.fault):
        return False
    rows = [[*map(tiles.value_of, words)] for _, words in _cells(array.rows[:9])]
    values = {value for row in rows for value in row}
    return not (len(rows[0]) == 2 and "-1" in values and values <= {"-1", "0", "1"})


def _tiles(array: Array, code: str, source: str) -> Tiles:
    if array.fault:
        raise array.fault
    change = rf"\n{re.escape(array.name)}(?:\[[-\d:, ]++\])++ *+=(?!=)"
    if array.name and (found := re.search(change, code)):
        cause = (
            f"this changes {array.name}, but the file is never run; write the change in its rows"
        )
        raise fault(source, code.count("\n", 0, found.end()) + 1, cause)
    return tiles.from_rows(_cells(array.rows), source)


def _name(code: str, at: int) -> str:
    before = code[max(at - 120, 0) : at]
    is_looped_over = before.rstrip().endswith(" in")
    return found[1] if not is_looped_over and (found := NAME.search(before)) else ""


def _nested(code: str, source: str) -> Iterator[Array]:
    at, line = 0, 1
    for _ in range(MOST_ARRAYS):
        if not (opened := NESTED.search(code, at)):
            return
        at, line, rows = opened.end(), line + code.count("\n", at, opened.end()), Rows()
        while len(rows) <= MAX_SIDE and (row := ROW.match(code, at)):
            rows.append((line + code.count("\n", at, row.start(1)), row[1]))
            at, line = row.end(), line + row[0].count("\n")
        name, before = _name(code, opened.start()), code[max(opened.start() - 1, 0) : opened.end()]
        if len(rows) > MAX_SIDE or END.match(code, at):
            yield Array(name, rows, is_code=bool(re.fullmatch(r"\w\(", before)))
            continue
        rest = code[at : at + 200].lstrip()
        skipped = code[at : at + 200].count("\n", 0, -len(rest) or 0)
        cause = f"not {quoted(rest.splitlines()[0])}" if rest else "but the file ends"
        cause = f"expected a row of numbers or a closing bracket, {cause}"
        is_code = not rows or (len(rows) < 2 and rest[:1] not in ("", "[", "{"))
        yield Array(name, rows, fault(source, line + skipped, cause), is_code)


def _flat(code: str) -> Iterator[Array]:
    for found in islice(FLAT.finditer(code), MOST_ARRAYS):
        lines = enumerate(found[1].split("\n"), code.count("\n", 0, found.start()) + 1)
        yield Array(_name(code, found.start()), [row for row in lines if row[1].strip()])


def _cells(rows: Rows) -> Iterator[tuple[int, Sequence[str]]]:
    """Split an array's rows into cells as they are read. NumPy prints them with no commas."""
    for line, text in rows:
        text = text.strip().removesuffix(",")
        yield line, text.split("," if "," in text else None, MAX_SIDE)
