"""A grid with a vehicle on it, and the poses that a search of it numbers."""

from dataclasses import dataclass, field
from math import degrees, inf, radians
from typing import Any, Self

from core.derived import cached
from core.layout import Ground, Place
from core.search.cost import Flags, number
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import Grid
from core.spaces.vehicle import nav2
from core.spaces.vehicle.body import POINT, Body, walls_of
from core.spaces.vehicle.controls import ControlSet, made_for
from core.spaces.vehicle.curves import Pose

MOST_POSES = 20_000_000
NEAR_ENOUGH = 0.6
"""A flag's heading may be this many degrees from one of the lattice's, as 27 is from 26.57."""


class _Never(float):
    def __str__(self) -> str:
        return "never"


NEVER = _Never(inf)


@dataclass(frozen=True)
class VehicleSettings(GridSettings):
    """A vehicle has either a turning radius or primitives. Of a grid's settings it has `radius`."""

    turning_radius: float = 0.0
    body: Body | None = None
    reverse: float = 2.0
    primitives: str = ""

    @property
    def controls(self) -> ControlSet:
        return nav2.unpacked(self.primitives) if self.primitives else made_for(self.turning_radius)

    @property
    def usual_heuristic(self) -> str:
        return "both"


@dataclass(frozen=True)
class PoseSpace(Ground):
    """Each cell has a node for each heading, and a last one for a flag that may face any way."""

    grid: Grid
    controls: ControlSet

    @property
    def slots(self) -> int:
        return len(self.controls.headings) + 1

    @property
    def size(self) -> int:
        return int(self.grid.size * self.slots)

    @property
    def open_count(self) -> int:
        return min(self.grid.open_count * self.slots, MOST_POSES // 5)

    def __contains__(self, place: Place) -> bool:
        return place[:2] in self.grid

    def is_open(self, place: Place) -> bool:
        return self.grid.is_open(place[:2])

    def blocked(self) -> Flags:
        return self.grid.blocked().repeat(self.slots)

    def node(self, place: Place) -> int:
        """Return the number of x, y and a heading in degrees, or of a cell with no heading."""
        heading = place[2] if len(place) > 2 else None
        slot = self.slots - 1 if heading is None else self.controls.nearest(radians(heading))
        return self.grid.node(place) * self.slots + slot

    def place(self, node: int) -> Place:
        cell, slot = divmod(node, self.slots)
        headings = self.controls.headings[slot : slot + 1]
        return *self.grid.cell(cell), *(round(degrees(each), 3) for each in headings)


@cached
def _pose_space(grid: Grid, controls: ControlSet) -> PoseSpace:
    return PoseSpace(Grid(grid.cells), controls)  # A copy, so that the cache makes no cycle.


@dataclass(frozen=True)
class VehicleLayout(GridLayout):
    space = "vehicle"
    noun = "pose"
    step = "move"
    among = " on this lattice"

    settings: VehicleSettings = field(default_factory=VehicleSettings)

    @property
    def ground(self) -> PoseSpace:  # type: ignore[override]
        return _pose_space(self.grid, self.settings.controls)

    def on(self, ground: Grid | PoseSpace, **changes: Any) -> Self:
        if isinstance(ground, PoseSpace):
            ground = self.grid if ground.grid.cells is self.grid.cells else ground.grid
        return super().on(ground, **changes)

    @property
    def body(self) -> Body:
        return self.settings.body or POINT

    def heading_of(self, flag: str) -> float | None:
        heading: float | None = getattr(self.settings, f"{flag}_heading")
        return heading

    def poses_of(self, flag: str) -> list[Pose]:
        """Return the poses that a flag allows, and in which the body is clear of the walls."""
        controls, heading = self.settings.controls, self.heading_of(flag)
        x, y = getattr(self, flag)
        own = controls.headings
        own = own if heading is None else (own[controls.nearest(radians(heading))],)
        poses, walls = (Pose(x, y, each) for each in own), walls_of(self.passable)
        return [pose for pose in poses if walls.allow(pose, *self.body.halves)]

    def node_of(self, flag: str) -> int:
        return self.ground.node((*getattr(self, flag), self.heading_of(flag)))

    def copies(self, node: int) -> list[int]:
        """A cell with no heading stands for all of its poses or, under the goal, for the goal's."""
        slots, ground = self.ground.slots, self.ground
        if node % slots != slots - 1:
            return [node]
        if node == ground.node(self.goal) and self.settings.goal_heading is not None:
            return [self.node_of("goal")]
        return [*range(node, node - slots, -1)]

    @property
    def steps_are_equal(self) -> bool:
        return False

    def label(self, place: Place) -> str:
        return ",".join(number(each, 1) for each in place)

    def called(self, node: int) -> str:
        place = self.ground.place(node)
        return self.label(place[:2]) + "".join(f" at {each:.0f}°" for each in place[2:])

    def described(self, place: Place) -> str:
        is_clear = self.passable.is_open(place[:2])
        return self.called(self.ground.node(place)) if is_clear else super().described(place[:2])

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        return "", "first in reading order"


def objection(layout: VehicleLayout) -> str | None:
    """Explain in one sentence why a vehicle cannot be searched for."""
    controls, grid = layout.settings.controls, layout.grid
    if (count := grid.size * len(controls.headings)) > MOST_POSES:
        size = f"{grid.width} × {grid.height} cells with {len(controls.headings)} headings"
        return f"{size} make {count:,} poses, and the limit is {MOST_POSES:,}."
    if layout.other_goals:
        return "A vehicle can have only one goal."
    for flag in ("start", "goal"):
        cell, heading = getattr(layout, flag), layout.heading_of(flag)
        if heading is not None:
            own = map(degrees, controls.headings)
            near = sorted((abs((each - heading + 180) % 360 - 180), each) for each in own)[:2]
            if near[0][0] > NEAR_ENOUGH:
                nearest = " and ".join(f"{number(each, 1)}°" for _, each in near)
                lacks = f"The lattice lacks the {flag}'s heading, {heading:g}°"
                return f"{lacks}; the nearest that it has are {nearest}."
        if not layout.poses_of(flag):
            pose = layout.called(layout.node_of(flag))
            what = "overlaps a wall or the border" if layout.settings.body else "is in a wall"
            if not layout.passable.is_open(cell):
                what = "is within its radius of a wall or the border"
            return f"At the {flag}, {pose}, the vehicle {what}."
    return None
