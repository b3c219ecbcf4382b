"""A grid as it was read, before it is known to have its flags."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np

from core.errors import LabError, fault
from core.jobs import finish
from core.layout import Layout
from core.search.best_first import dijkstra
from core.search.cost import INFINITE, Flags
from core.spaces.draft import Draft
from core.spaces.flood import flood
from core.spaces.grid import kernel, regions
from core.spaces.grid.layout import GridLayout, GridSettings, check_flag
from core.spaces.grid.model import Cell
from core.spaces.grid.problem import GridProblem
from core.spaces.methods import with_kernels

FLAGS = ("start", "goal")


@dataclass
class GridDraft(Draft):
    space = GridLayout.space
    layout_type = GridLayout
    settings_type = GridSettings

    goals: Flags | None = None
    """These cells are the goals, if a course maze offers several."""
    likely: dict[str, Cell] = field(default_factory=dict)
    """The flags go here if the file does not place them."""

    def offer(self, goals: Flags) -> None:
        """Note a file's goals. The nearest is chosen once the start and the moves are known."""
        if (count := np.count_nonzero(goals)) and "goal" not in self.keys:
            self.keys["goal"] = self.ground.cell(int(goals.argmax()))
            self.goals = goals if count > 1 else None

    def layout(self, options: Mapping[str, Any] | None = None, place: bool = False) -> Layout:
        made = cast(GridLayout, super().layout(options, place))
        if self.goals is None or "goal" in (options or {}):
            return made
        goals = np.flatnonzero(self.goals)
        blind = GridProblem(made.but(settings=made.settings.plain().estimating("none")))
        costs = finish(
            flood(blind, made.grid.size, with_kernels({dijkstra: kernel.record_if_able}))
        )[goals]
        made = made.but(goal=made.grid.cell(int(goals[costs.argmin()])))
        why = "the nearest by path" if costs.min() < INFINITE else "none can be reached; the first"
        words = f"{self.source} has {len(goals):,} goals: {why}, {made.label(made.goal)}, is taken"
        self.warnings += [words] * (words not in self.warnings)
        return made

    def locate(self, what: str, place: Cell) -> Cell:
        """Return a cell after checking it. A flag must be open, but a landmark need not be."""
        if what != "landmark":
            check_flag(self.ground, what, place)
        elif place not in self.ground:
            raise LabError("the landmark {},{} is off the grid".format(*place))
        return place

    def default_flags(self) -> Mapping[str, Cell]:
        """Return cells for missing flags, unless a typed grid has one: that is likely a slip."""
        own = [self.keys[flag] for flag in FLAGS if flag in self.keys]
        if own and not self.imported:
            return {}
        if self.likely:
            return self.likely
        if own and self.ground.is_open(own[0]):
            return dict.fromkeys(FLAGS, regions.far_from(self.ground.cells, own[0]))
        return dict(zip(FLAGS, regions.far_apart(self.ground.cells), strict=True))

    def missing(self, flag: str) -> LabError:
        if self.imported and self.keys.keys() & FLAGS:
            return LabError(f"{self.source} has no {flag} of its own: give --{flag} X,Y")
        if self.imported:
            return LabError(f"{self.source} has no flags of its own: give --start X,Y --goal X,Y")
        cause = f"the grid has no {flag}: mark a cell {flag[0].upper()}, or add '{flag}: X,Y'"
        return fault(self.source, self.lines.get("body", 1), cause)
