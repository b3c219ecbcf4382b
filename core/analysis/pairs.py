"""Checking a search against known distances between pairs of nodes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from core import spreadsheets
from core.analysis.scenarios import Invalid, Mismatch, mismatch
from core.errors import LabError, fault
from core.files import keys
from core.spaces.draft import Draft
from core.spaces.parts import Scenarios
from core.spaces.source import lines_of
from core.spaces.table import SPACES

COLUMNS = ("source", "target", "distance")
DISTANCE = re.compile(r"\d+(\.\d*)?(e[-+]?\d{1,2})?", re.IGNORECASE)


@dataclass(frozen=True)
class Pair:
    line: int
    source: str
    target: str
    distance: float


def _is_heading(words: list[str]) -> bool:
    """Return whether a row gives a version, or is only words. Places and distances are numbers."""
    return words[0].lower() == "version" or not any(re.match(r"\W*\d", word) for word in words)


def read(text: str, source: str) -> list[Pair | Invalid]:
    """Read rows of source, target and distance, in that order unless a heading names them."""
    rows: list[Pair | Invalid] = []
    columns: list[int] = []
    for number, line in enumerate(lines_of(text, source), 1):
        mark = next((mark for mark in "\t;," if line.count(mark) > 1), None)
        cells = spreadsheets.cells(line.rstrip(f" {mark}"), mark) if mark else line.split()
        words = [cell.strip(' "') for cell in cells]
        heading = [word.lower() for word in words if word != "#"]
        if not rows and set(COLUMNS) <= set(heading):
            columns = [heading.index(name) for name in COLUMNS]
        elif columns and len(words) > max(columns):
            words = [words[column] for column in columns]
        elif len(cells := line.split()) >= 9 and DISTANCE.fullmatch(cells[-1]):  # Moving AI's.
            words = [",".join(cells[-5:-3]), ",".join(cells[-3:-1]), cells[-1]]
        if len(words) == 3 and DISTANCE.fullmatch(distance := words[2].replace(",", ".")):
            rows.append(Pair(number, words[0], words[1], float(distance)))
        elif any(words) and not line.lstrip().startswith("#") and (rows or not _is_heading(words)):
            rows.append(Invalid(number, "a row must be a source, a target and a distance"))
    if not any(isinstance(row, Pair) for row in rows):
        cause = "no pair was found; a row is: source, target, distance"
        raise fault(source, rows[0].line if rows else 1, cause)
    return rows


def check(
    draft: Draft,
    options: dict[str, Any],
    row: Pair | Invalid,
    warn: Callable[[str], object] = lambda words: None,
) -> Mismatch | Invalid | None:
    """Return what is wrong with one row, and warn of any place in it that had to be moved."""
    if isinstance(row, Invalid):
        return row
    place, draft = keys.of(SPACES[draft.space])["start"], replace(draft, warnings=[])
    try:
        flags = {"start": place("the source", row.source), "goal": place("the target", row.target)}
        layout = draft.layout(options | flags)
    except LabError as error:
        return Invalid(row.line, str(error).removeprefix(f"{draft.source}: "))
    for warning in draft.warnings:
        warn(f"line {row.line}: {warning.removeprefix(f'{draft.source}: ')}")
    tolerance = (SPACES[draft.space].scenarios or Scenarios()).tolerance
    if layout.measure and layout.measure[1] != 1:
        tolerance += 1e-5 * row.distance  # Programs differ a little on the size of the Earth.
    return mismatch(layout, row.line, row.distance, tolerance)
