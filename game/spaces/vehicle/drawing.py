"""A picture of a vehicle's search, on the screen or as SVG."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from math import cos, radians, sin
from typing import cast

import numpy as np

from core.replay.marks import Mark
from core.runs.run import Run
from core.search.cost import Bytes, Numbers
from core.search.events import Kind
from core.spaces.grid.model import PLAIN
from core.spaces.vehicle import fan, paths
from core.spaces.vehicle.curves import Pose, Poses, progress
from core.spaces.vehicle.hybrid import Steering
from core.spaces.vehicle.lattice import LatticeProblem
from core.spaces.vehicle.layout import VehicleLayout
from game.spaces import signs
from game.spaces.camera import View
from game.spaces.grid import cells
from game.spaces.picture import Picture
from game.spaces.raster import Raster, palette_of
from game.spaces.signs import Pen
from game.spaces.vehicle import car
from game.theme import Colour, Theme, mix
from game.widgets.box import Box, Point
from game.widgets.figure import Figure

NEWEST = 2500
"""Only this many of the latest events are drawn as curves. Older ones shade their cells."""
DASH, DART, SMALLEST_CAR, HANDLE, FINE_FROM = 7, 20, 16, 16, 4
"""These are in points. In cells smaller than the last, a move is drawn as three lines."""
OPEN, EXPANDED = 1, 2
"""Where two curves cross, the higher tone is seen."""


def tones(theme: Theme) -> tuple[Colour, Colour, Colour]:
    """Return the colours of the ground, and of the moves to open and to expanded poses."""
    return theme.card, mix(theme.open, theme.accent, 0.6), mix(theme.expanded, theme.series[1], 0.4)


def view_of(box: Box, corner: Point, size: float) -> View:
    """Return the view of poses in a box, given where the grid begins and the size of a cell."""
    x, y = (np.subtract((box.cx, box.cy), corner) / size - 0.5).tolist()
    return View(box, size, (x, y))


def problem_in(picture: Picture) -> LatticeProblem | Steering | None:
    searched = picture.run.preparation.searched if picture.run and picture.state else None
    return searched if isinstance(searched, LatticeProblem | Steering) else None


@dataclass
class Shade:
    """This remembers, for each cell, the first event of a run at any of its poses."""

    run: Run | None = None
    known: int = 0
    first: Numbers = field(default_factory=lambda: np.zeros(0, np.int64))

    def before(self, run: Run, event: int) -> Bytes:
        layout = cast(VehicleLayout, run.layout)
        if run is not self.run:
            self.run, self.known = run, 0
            self.first = np.full(layout.grid.size, np.iinfo(np.int64).max)
        if event > self.known:
            own = run.timeline.node[self.known : event] // layout.ground.slots
            np.minimum.at(self.first, own, np.arange(self.known, event))
            self.known = event
        return (self.first < event).view(np.uint8)


def cell_colours(picture: Picture, shade: Shade, part: Callable[[Bytes], Bytes]) -> Bytes:
    """Return the palette index of the cells that `part` cuts out. A cell shows its worst pose."""
    layout = cast(VehicleLayout, picture.layout)
    found, slots = cells.indices(Picture(layout), part), layout.ground.slots
    if picture.heat:
        levels = part(picture.heat.levels.reshape(-1, slots).max(axis=1))
        found = np.maximum(found, (levels + np.uint8(cells.HEAT)) * (levels > 0))
    elif picture.run and picture.state and picture.state.cursor > NEWEST:
        shaded = part(shade.before(picture.run, picture.state.cursor - NEWEST))
        found = found + shaded * (found == PLAIN) * np.uint8(10 * Mark.EARLIER)
    if picture.audit:
        over = part(picture.audit.over.reshape(-1, slots).max(axis=1))
        found = np.maximum(found, over * np.uint8(cells.ALERT))
    return found


class Scene:
    """This draws everything that lies on a vehicle's cells. The view's places are poses."""

    def __init__(self, pen: Pen, view: View, layout: VehicleLayout) -> None:
        self.pen, self.theme, self.view, self.layout = pen, pen.theme, view, layout

    def search(self, picture: Picture, pointed: int | None = None) -> None:
        theme, layout, problem = self.theme, self.layout, problem_in(picture)
        if problem and not picture.heat:
            self._fan(problem, picture)
        self.parking_place()
        whole = picture.found.path if picture.found else picture.path.tolist()
        poses = paths.poses_along(layout, whole)
        poses = poses[: len(poses) * len(picture.path) // max(len(whole), 1)]
        self.route(paths.poses_along(layout, picture.rival.tolist()), theme.accent, 2)
        if picture.travelled is None:
            self.vehicle(self.pose_of("start"), theme.path)
        self.route(poses, theme.path, 4)
        if problem:
            self._under_way(problem, picture, pointed)
        if picture.travelled is not None:
            self.drive(poses, picture.travelled, theme.path)

    def _fan(self, problem: LatticeProblem | Steering, picture: Picture) -> None:
        state = picture.state
        assert state is not None
        events = np.arange(max(state.cursor - NEWEST, 0), state.cursor)
        nodes = state.timeline.node[events]
        events = events[(state.last[nodes] == events) & (state.timeline.parent[events] >= 0)]
        used = [0, 3, 4, 7] if self.view.scale < FINE_FROM else [*range(fan.POINTS)]
        curves, is_backward = fan.tried(problem, state, events, used)
        is_open = state.marks[state.timeline.node[events]] == Mark.OPEN
        ends = np.stack([curves[:, :-1], curves[:, 1:]], axis=2)
        gaps = ends[:, 1::2]
        gaps[is_backward] = ends[is_backward, :-1:2]  # The piece before is drawn again instead.
        lines = ends.view(np.float32).reshape(-1, 4)
        kinds = np.where(is_open, OPEN, EXPANDED).astype(np.uint8).repeat(len(used) - 1)
        if isinstance(self.pen, Figure):
            for tone in (OPEN, EXPANDED):
                points = self.view.points(lines[kinds == tone].reshape(-1, 2, 2))
                self.pen.lines(points.tolist(), tones(self.theme)[tone], 1.2)
        elif len(lines):
            raster = Raster(self.pen, self.view)
            raster.draw(lines, kinds, min(max(self.view.scale / 14, 1.1), 3.5))
            (surface := raster.surface()).set_palette(palette_of(tones(self.theme)))
            surface.set_colorkey(0)
            self.pen.surface.blit(surface, raster.rect)

    def _under_way(
        self, problem: LatticeProblem | Steering, picture: Picture, pointed: int | None
    ) -> None:
        """Draw the latest shot, the route to the pose in question, and the moves from there."""
        state, theme = picture.state, self.theme
        assert state is not None
        event = state.timeline.place_of_latest(Kind.STEP, state.cursor)
        if isinstance(problem, Steering) and picture.current is not None and event >= 0:
            poses, blocked = _shot(problem, event)
            self.route(poses, theme.series[3], 3 if event == state.cursor - 1 else 1.5)
            if blocked:
                self.cross(blocked, 6)
        node = picture.current if pointed is None else pointed
        if node is not None and state.marks[node]:
            row = int(state.last[node])
            pose = problem.pose(row) if isinstance(problem, Steering) else self.pose_at(node)
            if pointed is not None:
                route = (
                    problem.drive_to(row) if isinstance(problem, Steering) else state.route(node)
                )
                self.route(paths.poses_along(self.layout, route), theme.ink, 2)
            if pose:
                self.outline(pose, theme.ink)
        for poses, is_clear in () if pointed is None else fan.moves_from(problem, state, pointed):
            self.route(poses, theme.accent if is_clear else theme.warning, 2)
            if not is_clear:
                self.cross(Pose(*poses[-1]), 4)

    def route(self, poses: Poses, colour: Colour, thickness: float) -> None:
        """Draw a line through some poses, which is dashed where they go backwards."""
        if len(poses) < 2:
            return
        steps = progress(poses)
        gone = np.append(0, abs(steps).cumsum())
        piece = max(min(DASH / self.view.scale, gone[-1] / 5), gone[-1] / 4000, 1e-6)
        cusps = gone[1:-1][np.diff(np.sign(steps)) != 0]
        stops = np.union1d(np.append(np.arange(0, gone[-1], piece), gone[-1]), cusps)
        points = self.view.points(np.transpose([np.interp(stops, gone, it) for it in poses.T[:2]]))
        middles = (stops[:-1] + stops[1:]) / 2
        drawn = (steps[gone.searchsorted(middles) - 1] > 0) | (middles // piece % 2 == 0)
        ends = np.stack([points[:-1], points[1:]], axis=1)[drawn]
        if isinstance(self.pen, Figure):
            self.pen.lines(ends.tolist(), colour, thickness * 0.75)
        else:
            self.pen.segments(ends, colour, thickness)

    def cross(self, pose: Pose, reach: float) -> None:
        x, y = self.view.point_at(pose[:2])
        for dy in (-reach, reach):
            signs.line(self.pen, [(x - reach, y - dy), (x + reach, y + dy)], self.theme.warning, 2)

    def pose_of(self, flag: str) -> Pose | None:
        """Return where a flag stands, or None if it may face any way."""
        heading, (x, y) = self.layout.heading_of(flag), getattr(self.layout, flag)
        return None if heading is None else Pose(x, y, radians(heading))

    def pose_at(self, node: int) -> Pose | None:
        x, y, *heading = self.layout.ground.place(node)
        return Pose(x, y, radians(heading[0])) if heading else None

    def place(self, pose: Pose) -> car.Place:
        length, width = (side * self.view.scale for side in self.layout.body)
        if length < SMALLEST_CAR:
            length, width = DART, DART * 0.7
        return car.Place(self.view.point_at(pose[:2]), pose.heading, length, width)

    def handle(self, flag: str) -> Point:
        """Return where the knob is that turns a flag."""
        x, y = getattr(self.layout, flag)
        at = self.place(self.pose_of(flag) or Pose(x, y, 0))
        (x, y), reach = at.centre, at.length / 2 + HANDLE
        return x + reach * cos(at.heading), y - reach * sin(at.heading)

    def vehicle(self, pose: Pose | None, colour: Colour, curvature: float = 0) -> None:
        if pose is None:
            signs.flag(self.pen, "start", self.view.point_at(self.layout.start), 24)
        elif self.layout.body.length * self.view.scale < SMALLEST_CAR:
            car.draw(self.pen, at := self.place(pose), car.dart(self.theme, at, colour))
        else:
            at = self.place(pose)
            car.draw(self.pen, at, car.car(self.theme, at, colour, curvature / self.view.scale))

    def outline(self, pose: Pose, colour: Colour) -> None:
        car.draw(self.pen, at := self.place(pose), car.outline(at, colour))

    def parking_place(self) -> None:
        if pose := self.pose_of("goal"):
            car.draw(self.pen, at := self.place(pose), car.bay(at, self.theme.goal))
        else:
            signs.flag(self.pen, "goal", self.view.point_at(self.layout.goal), 24)

    def drive(self, poses: Poses, share: float, colour: Colour) -> Pose:
        """Draw the vehicle at a share of the way along some poses, and return where that is."""
        steps, turns = progress(poses), np.diff(poses[:, 2])
        gone = np.append(0, np.where(steps == 0, abs(turns), abs(steps)).cumsum())
        pose = Pose(*(float(np.interp(share * gone[-1], gone, each)) for each in poses.T))
        steered = np.append(0, (turns * np.sign(steps)).cumsum())
        behind, ahead = np.interp(share * gone[-1] + np.array([-0.5, 0.5]), gone, steered)
        self.vehicle(pose, colour, ahead - behind)
        return pose


@lru_cache(maxsize=1)
def _shot(problem: Steering, event: int) -> tuple[Poses, Pose | None]:
    return fan.shot(problem, event)
