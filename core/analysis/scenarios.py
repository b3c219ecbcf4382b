"""Checking a search against the known lengths of Moving AI scenarios."""

from dataclasses import dataclass
from typing import Any

from core.errors import LabError
from core.layout import Layout, Place
from core.runs.run import STATUS, Run
from core.spaces.draft import Draft
from core.spaces.grid.formats.movingai import Invalid, Scenario, read_scenarios
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Grid
from core.spaces.parts import Scenarios

__all__ = ["Invalid", "Mismatch", "check", "mismatch", "read"]


@dataclass(frozen=True)
class Mismatch:
    line: int
    start: Place
    goal: Place
    expected: float
    cost: float | None
    status: str


def read(draft: Draft, text: str, source: str) -> list[Scenario | Invalid]:
    if draft.space != GridLayout.space:
        raise LabError(f"Moving AI scenarios are for grids, and {draft.source} is a {draft.space}")
    return read_scenarios(text, source)


def check(grid: Grid, settings: Any, row: Scenario | Invalid) -> Mismatch | Invalid | None:
    """Return what is wrong with one scenario, or None if the search matches it."""
    if isinstance(row, Invalid):
        return row
    if row.size != (grid.width, grid.height):
        sizes = f"{row.size[0]} × {row.size[1]}, and this one is {grid.width} × {grid.height}"
        return Invalid(row.line, f"the row is for a map of {sizes}")
    try:
        layout = GridLayout(grid, row.start, row.goal, settings)
    except LabError as error:
        return Invalid(row.line, str(error))
    return mismatch(layout, row.line, row.length, Scenarios().tolerance)


def mismatch(layout: Layout, line: int, expected: float, tolerance: float) -> Mismatch | None:
    run = Run(layout, keep=False).finish()
    assert run.outcome is not None
    run.raise_if_refused()
    cost = run.found.cost / layout.unit if run.found else None
    if cost is not None and abs(cost - expected) <= tolerance:
        return None
    return Mismatch(line, layout.start, layout.goal, expected, cost, STATUS[type(run.outcome)])
