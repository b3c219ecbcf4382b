"""The keys that only a grid has, or has in its own form."""

import re
from functools import partial

from core.errors import LabError, quoted
from core.spaces import goals, values
from core.spaces.draft import Goals
from core.spaces.grid.formats.metres import Flag, flag, length
from core.spaces.grid.layout import CORNERS, DIAGONALS, MOVES
from core.spaces.grid.margin import LARGEST_RADIUS
from core.spaces.grid.model import Cell, check_size
from core.spaces.grid.turning import DEAREST_TURN
from core.spaces.hints import AUTO, Size
from core.spaces.values import Option

CELL = re.compile(r"\(?(-?\d{1,9}) *[,;] *(-?\d{1,9})\)?")


def cell(key: str, text: str) -> Cell:
    if not (match := CELL.fullmatch(text.strip())):
        raise LabError(f"{key} must be a cell written X,Y, such as 3,5, not {quoted(text)}")
    return int(match[1]), int(match[2])


def _goals(key: str, text: str) -> Cell | Flag | Goals:
    cells = re.findall(CELL, text)
    if len(cells) < 2 or re.sub(CELL, "", text).strip(" ,;"):
        return flag(key, text)
    return Goals((int(x), int(y)) for x, y in cells)


def grid_size(key: str, text: str) -> tuple[int, int]:
    size = values.dimensions(key, text)
    check_size(*size)
    return size


def picture_size(key: str, text: str) -> Size:
    return AUTO if text.strip().lower() == AUTO else grid_size(key, text)


def threshold(key: str, text: str) -> int:
    if not re.fullmatch(r"\d{1,3}", text.strip()) or not 1 <= int(text) <= 255:
        raise LabError(f"{key} must be a whole number from 1 to 255, not {quoted(text)}")
    return int(text)


def _cells(key: str, text: str) -> tuple[Cell, ...]:
    return values.landmarks(key, re.sub(r", +", ",", text).split(), cell)


OPTIONS = {
    "moves": Option(
        lambda key, text: int(values.choice(key, text, [str(moves) for moves in MOVES])),
        "4|8",
        "4-way or 8-way moves",
    ),
    "corners": values.one_of(
        CORNERS, "RULE", f"when a diagonal may pass walls: {', '.join(CORNERS)}"
    ),
    "diagonal": values.one_of(DIAGONALS, "1|sqrt2", "what a diagonal costs, in straight steps"),
    "radius": Option(
        partial(length, most=LARGEST_RADIUS), "R", "how far a cell's middle must be from any wall"
    ),
    "turn-cost": Option(
        partial(values.decimal, most=DEAREST_TURN), "COST", "what each quarter turn adds"
    ),
    "landmarks": Option(_cells, "NODES", "cells for alt to measure from, as '0,0 9,9'"),
    "start": Option(flag, "NODE", "X,Y from 0,0 at the top left, or X,Y,HEADING"),
    "goal": Option(_goals, "NODE", "X,Y, or several as '9,0 9,9'"),
    **goals.OPTIONS,
    "wall": values.one_of(("0", "1")),
}
