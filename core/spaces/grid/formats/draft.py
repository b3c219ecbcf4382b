"""A grid as it was read, before it is known to have its flags."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from core.errors import LabError, fault
from core.layout import Layout, Settings
from core.search.cost import Flags
from core.spaces.draft import Draft, Goals
from core.spaces.grid import regions
from core.spaces.grid.formats.metres import Flag, Frame, Metres
from core.spaces.grid.layout import GridLayout, GridSettings, check_flag
from core.spaces.grid.margin import LARGEST_RADIUS
from core.spaces.grid.model import Cell

FLAGS = ("start", "goal")


@dataclass
class GridDraft(Draft):
    space = GridLayout.space
    layout_type: ClassVar[type[Layout]] = GridLayout
    settings_type = GridSettings
    newer_keys: ClassVar[tuple[str, ...]] = ("diagonal", "radius", "turn-cost")

    frame: Frame | None = None
    """A ROS map has this, and so can be measured in metres."""
    likely: dict[str, Cell] = field(default_factory=dict)
    """The flags go here if the file does not place them."""

    def in_cells(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        """Return keys with every length in cells, and each flag's heading as a key of its own."""
        made = {key: self._length(key, value) for key, value in keys.items()}
        for key in keys.keys() & FLAGS:
            place, heading = keys[key], made.get(f"{key}_heading")
            if isinstance(place, Goals) and any(isinstance(each, Flag) for each in place):
                raise LabError("each of several goals must be a cell, with no heading")
            if isinstance(place, Flag):
                x, y, heading = self._frame(key).placed(place) if type(place.x) is Metres else place
                made[key] = int(x), int(y)
            made[f"{key}_heading"] = heading if heading is None else heading % 360
        if made.get("radius", 0) > LARGEST_RADIUS:
            raise LabError(f"the radius can be {LARGEST_RADIUS} cells, not {made['radius']:g}")
        return made

    def _length(self, key: str, value: Any) -> Any:
        if type(value) is tuple:
            return tuple(self._length(key, each) for each in value)
        return self._frame(key).cells(value) if isinstance(value, Metres) else value

    def _frame(self, key: str) -> Frame:
        if self.frame is None:
            only = "only a ROS map with a resolution can be measured in metres"
            raise LabError(f"{self.source}: give the {key.replace('_', ' ')} in cells; {only}")
        return self.frame

    def settings(self, options: Mapping[str, Any]) -> Settings:
        return super().settings(self.in_cells(options))

    def layout(self, options: Mapping[str, Any] | None = None, place: bool = False) -> Layout:
        return super().layout(self.in_cells(options or {}), place)

    def offer(self, goals: Flags) -> None:
        """Take the cells that a file marks as its goals, unless a key has named some."""
        if (count := np.count_nonzero(goals)) and "goal" not in self.keys:
            cells = Goals((x, y) for y, x in np.argwhere(goals).tolist())
            self.keys["goal"] = cells if count > 1 else cells[0]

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
        own = [each[0] if isinstance(each, Goals) else each for each in own]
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
