"""Maps and scenarios in the format of Nathan Sturtevant's Moving AI benchmarks."""

import math
import re
from dataclasses import dataclass

import numpy as np

from core.errors import fault, on_line, quoted
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.model import Cell, Grid, check_size
from core.spaces.source import lines_of

OPEN_GROUND = ".GS"
UNKNOWN_MARK = re.compile(r"[^.GS@OTW]")


def is_map(text: str) -> bool:
    return bool(re.match(r"\s*type[ \t]+octile\s+(height|width|map)", text, re.IGNORECASE))


def read_map(text: str, source: str) -> GridDraft:
    numbered = enumerate(lines_of(text, source), 1)
    lines = iter([(number, line.strip()) for number, line in numbered if line.strip()])
    size: dict[str, int] = {}
    number = 1
    for number, line in lines:
        if line.lower() == "map":
            break
        if match := re.fullmatch(r"(height|width)\s+(\d{1,9})", line.lower()):
            size[match[1]] = int(match[2])
        elif line.lower().split() != ["type", "octile"]:
            cause = f"expected type octile, height H, width W or map, not {quoted(line)}"
            raise fault(source, number, cause)
    if len(size) < 2:
        raise fault(source, number, "the header must give both the height and the width")
    width, height = size["width"], size["height"]
    with on_line(source, number):
        check_size(width, height)
    rows: list[str] = []
    for number, line in lines:
        if len(rows) == height:
            raise fault(source, number, f"there are more rows than the height, {height}")
        if len(line) != width:
            raise fault(source, number, f"this row has {len(line)} cells, but the width is {width}")
        rows.append(line.upper())
        if unknown := UNKNOWN_MARK.search(rows[-1]):
            raise fault(source, number, f"unknown mark {quoted(unknown[0])}")
    if len(rows) < height:
        raise fault(source, number, f"the map ends after {len(rows)} of its {height} rows")
    marks = np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, -1)
    cells = np.isin(marks, list(OPEN_GROUND.encode())).astype(np.uint8)
    return GridDraft(source, Grid(cells), {"moves": 8}, imported=True)


@dataclass(frozen=True)
class Scenario:
    line: int
    size: tuple[int, int]
    start: Cell
    goal: Cell
    length: float


@dataclass(frozen=True)
class Invalid:
    line: int
    reason: str


def read_scenarios(text: str, source: str) -> list[Scenario | Invalid]:
    """Read a scenario file. A faulty row is listed as invalid, and the others are still read."""
    rows: list[Scenario | Invalid] = []
    for number, line in enumerate(lines_of(text, source), 1):
        words = line.split()
        if words and words[0].lower() != "version":
            rows.append(_scenario(number, words))
    if not any(isinstance(row, Scenario) for row in rows):
        cause = "no scenario was found; a row is: bucket, map, width, height, x, y, x, y, length"
        raise fault(source, rows[0].line if rows else 1, cause)
    return rows


def _scenario(line: int, words: list[str]) -> Scenario | Invalid:
    if len(words) < 9:
        return Invalid(line, f"the row has {len(words)} fields instead of 9")
    try:  # Counted from the end, because the map's path may hold spaces.
        width, height, x, y, goal_x, goal_y = map(int, words[-7:-1])
        length = float(words[-1])
    except ValueError:
        return Invalid(line, "the size, the cells and the length must be numbers")
    if not math.isfinite(length):
        return Invalid(line, "the length must be a finite number")
    return Scenario(line, (width, height), (x, y), (goal_x, goal_y), length)
