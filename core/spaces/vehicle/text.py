"""A vehicle's layout file, which is a grid's with a few more keys, and turning a grid into one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from math import degrees
from typing import Any

from core.errors import LabError, quoted
from core.layout import Layout, Settings
from core.spaces import values
from core.spaces.draft import Draft
from core.spaces.grid import edits
from core.spaces.grid.formats import companions, keys, metres, text
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, Grid
from core.spaces.hints import Hints
from core.spaces.source import read_text
from core.spaces.values import Option, Parsers
from core.spaces.vehicle import nav2, paths
from core.spaces.vehicle.body import Body
from core.spaces.vehicle.controls import LARGEST
from core.spaces.vehicle.curves import Pose
from core.spaces.vehicle.lattice import LatticeProblem
from core.spaces.vehicle.layout import NEVER, PoseSpace, VehicleLayout, VehicleSettings

KEYS = ("turning-radius", "primitives")
"""Either of these makes a grid a vehicle's."""
CLAIM = re.compile(
    r"(?im)^[ \t\ufeff]*+(?:turning-radius *: *[-+]?[.\d]"
    rf"|primitives *: *(?:{{|{nav2.PREFIX}|.{{1,300}}\.json))"
)
"""An older file may have used those keys for something else, so their values must look right."""
KEPT = ("start", "goal", "name", "note", "radius", "start_heading", "goal_heading", "weight")
"""A vehicle keeps these keys of the grid that it is put on."""
SMALLEST_RADIUS, SMALLEST_SIDE, DEAREST_REVERSE = 0.5, 0.1, 100
ROOMY = 200
FLATTENED = "A vehicle pays only for distance, so terrain becomes plain ground."
FIRST_CAR = VehicleSettings(turning_radius=3.0, body=Body(2, 1))


def _body(key: str, words: str) -> tuple[float, ...]:
    sides = re.split("[xX×]", words.strip())
    if len(sides) != 2:
        raise LabError(f"{key} must be written LENGTHxWIDTH, such as 4x2, not {quoted(words)}")
    unit = "m" * (sides[1].endswith("m") and not sides[0].strip().endswith("m"))
    return tuple(metres.length(key, side, LARGEST) for side in (sides[0] + unit, sides[1]))


def _reverse(key: str, words: str) -> float:
    if words.strip().lower() == "never":
        return NEVER
    try:
        if (factor := values.decimal(key, words, DEAREST_REVERSE)) >= 1:
            return factor
    except LabError:
        pass
    raise LabError(f"{key} must be never, or from 1 to {DEAREST_REVERSE}, not {quoted(words)}")


OPTIONS = {
    "start": Option(metres.flag, "NODE", "X,Y,HEADING, or X,Y for any heading"),
    "goal": Option(metres.flag, "NODE", "the same"),
    "radius": keys.OPTIONS["radius"]._replace(help="the same"),
    "turning-radius": Option(
        lambda key, words: metres.length(key, words, LARGEST),
        "R",
        "the tightest curve; this makes a grid a vehicle's",
    ),
    "primitives": Option(nav2.packed, "FILE", "a Nav2 control set instead", names_a_file=True),
    "body": Option(_body, "LxW", "a rectangle, centred on the pose"),
    "reverse": Option(_reverse, "N|never", "how many times more it costs to back up"),
    "wall": keys.OPTIONS["wall"],
}


@dataclass
class VehicleDraft(GridDraft):
    space = VehicleLayout.space
    layout_type = VehicleLayout
    settings_type = VehicleSettings
    newer_keys = ()

    @classmethod
    def of(cls, layout: Layout) -> Draft:
        assert isinstance(layout, VehicleLayout)
        return replace(super().of(layout), ground=layout.grid)

    def in_cells(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        made = super().in_cells(keys)
        if body := made.get("body"):
            made["body"] = Body(*body)
            if not SMALLEST_SIDE <= min(body) <= max(body) <= LARGEST:
                sides = f"from {SMALLEST_SIDE} to {LARGEST} cells"
                raise LabError(f"each side of the body must be {sides}, not {made['body']}")
        if made.get("turning_radius") and made.get("primitives"):
            raise LabError("give a turning radius or primitives, not both")
        if made.get("primitives"):
            made["turning_radius"] = 0.0
        elif (radius := made.get("turning_radius")) is not None:
            made["primitives"] = ""
            if not SMALLEST_RADIUS <= radius <= LARGEST:
                span = f"from {SMALLEST_RADIUS} to {LARGEST} cells"
                raise LabError(f"the turning radius must be {span}, not {radius:g}")
        return made

    def settings(self, options: Mapping[str, Any]) -> Settings:
        own = super().settings(options)
        assert isinstance(own, VehicleSettings)
        if not (own.turning_radius or own.primitives):
            raise LabError(f"{self.source}: a vehicle needs 'turning-radius: R', or primitives")
        return own

    def flattened(self) -> "VehicleDraft":
        if self.ground.steepest > PLAIN:
            self.ground, self.own_form = Grid(self.ground.cells.clip(max=PLAIN)), False
            self.warnings.append(f"{self.source}: {FLATTENED}")
        return self


def read(words: str, source: str, parsers: Parsers, hints: Hints) -> Draft:
    def primitives(key: str, value: str) -> Any:
        if value.lower().endswith(".json"):
            if not (path := companions.find(value, hints.folder)):
                raise LabError(f"{quoted(value)} must be a file in the layout's folder")
            value = read_text(path)
        return parsers[key](key, value)

    draft = text.read(words, source, {**parsers, "primitives": primitives}, VehicleDraft)
    assert isinstance(draft, VehicleDraft)
    draft.keys.pop("space", None)
    return draft.flattened()


def write(layout: VehicleLayout) -> str:
    return f"space: {layout.space}\n{text.write(layout)}"


def adopted(draft: Draft) -> Draft:
    """Return a grid's draft as a vehicle's, which an option is about to steer."""
    parts = {each.name: getattr(draft, each.name) for each in fields(draft)}
    kept = {key: value for key, value in draft.keys.items() if key in KEPT}
    return replace(VehicleDraft(**parts), keys=kept, choice=None, own_form=False).flattened()


def _room(problem: LatticeProblem, ground: PoseSpace, pose: Pose) -> int:
    """Count the poses that a car can reach from one, until it is plain that it is not stuck."""
    reached = [ground.node((pose.x, pose.y, degrees(pose.heading)))]
    for node in reached:
        reached += [there for there, _ in problem.neighbours(node) if there not in reached]
        if len(reached) >= ROOMY:
            return ROOMY
    return len(reached)


def with_a_car(grid: Layout) -> tuple[Layout, str]:
    """Put a small car on a grid, and say what is lost. Where it would not fit, it is a point."""
    assert isinstance(grid, GridLayout)
    plain = edits.clear_terrain(grid)
    made = VehicleLayout(plain.grid, grid.start, grid.goal, FIRST_CAR, grid.name)
    if not (made.poses_of("start") and made.poses_of("goal")):
        made = made.searched_with(body=None)
    for flag in ("start", "goal"):
        room = partial(_room, paths.problem_of(made), made.ground)
        if pose := max(made.poses_of(flag), key=room, default=None):
            made = made.searched_with(**{f"{flag}_heading": round(degrees(pose.heading), 1)})
    lost = [FLATTENED] * (plain is not grid)
    lost += ["Its body and its steering replace the robot's radius and cost of turning."] * bool(
        grid.settings.radius or grid.settings.turn_cost
    )
    return made, " ".join(lost)
