"""Hybrid A*: the poses are exact, but only one is kept for each cell and heading."""

from collections.abc import Iterator
from math import floor, inf, sqrt, tau
from typing import NamedTuple

import numpy as np

from core.search.cost import Numbers
from core.search.events import EXPAND, IMPROVE, NO_PARENT, OPEN, Event, Kind, Milestone, Search
from core.search.order import PriorityQueue
from core.search.outcome import Found, Halted
from core.search.rules import Rules, weighted
from core.spaces.grid.cost import UNIT
from core.spaces.vehicle import reeds_shepp
from core.spaces.vehicle.body import walls_of
from core.spaces.vehicle.curves import Leg, Pose, Poses, after, along
from core.spaces.vehicle.layout import VehicleLayout

SHOT = "shot"
LONGEST_ARC, SHORTEST_STRAIGHT = 4, 1.5
"""An arc turns through one heading, unless that is too long. A straight move leaves its cell."""
NEAR = 8
"""Within this many turning radii of the goal, `curves` is a Reeds-Shepp curve's cost."""
EXHAUSTED = Halted(
    0, "Hybrid A* ran out of poses.", "It keeps one for each cell and heading, and can miss a path."
)


class Drive(list[int]):
    """A path of Hybrid A*. Its nodes only say which cells and headings its `poses` are near."""

    poses: Poses


class Steering:
    """What Hybrid A* needs to know, and the exact pose that goes with each of its events."""

    def __init__(self, layout: VehicleLayout, by_cell: Numbers | None, work: int) -> None:
        own, heuristic = layout.settings, layout.heuristic_used
        self.layout, self.by_cell, self.work = layout, by_cell, work
        self.walls, self.halves = walls_of(layout.passable), layout.body.halves
        self.radius, self.reverse = own.controls.radius, own.reverse
        self.near = NEAR * self.radius
        self.headings, self.size = len(own.controls.headings), layout.ground.size
        self.starts, self.goals = layout.poses_of("start"), layout.poses_of("goal")
        self.start, self.goal = layout.node_of("start"), layout.node_of("goal")
        self.measures = heuristic != "none"
        self.steers = heuristic in ("curves", "both") and len(self.goals) == 1
        arc = min(self.radius * tau / self.headings, LONGEST_ARC)
        ahead = [(1 / self.radius, arc), (0, max(arc, SHORTEST_STRAIGHT)), (-1 / self.radius, arc)]
        gears = (1,) if own.reverse == inf else (1, -1)
        self.moves = [Leg(bend, gear * length) for gear in gears for bend, length in ahead]
        lengths = (leg.length for leg in self.moves)
        self.costs = [self.cost(each if each > 0 else -each * own.reverse) for each in lengths]
        self.log = np.zeros((1024, 5))
        """For each event this has x, y, the heading, the move, and the row of the pose before."""
        self.logged = 0

    @staticmethod
    def cost(cells: float) -> int:
        return int(cells * UNIT + 0.5)

    def base(self, node: int) -> int:
        return node

    def make_room(self, rows: int) -> None:
        if self.logged + rows > len(self.log):
            old, self.log = self.log, np.empty((2 * (self.logged + rows), self.log.shape[1]))
            self.log[: self.logged] = old[: self.logged]

    def note(self, pose: Pose, move: int, before: int) -> int:
        """Log the pose of the next event, and return its row."""
        self.make_room(1)
        self.log[self.logged] = *pose, move, before
        self.logged += 1
        return self.logged - 1

    def node(self, pose: Pose) -> int:
        """Return the cell and heading that a pose is nearest to, or −1 if it is off the grid."""
        x, y = floor(pose.x + 0.5), floor(pose.y + 0.5)
        if not (0 <= x < self.walls.width and 0 <= y < self.walls.height):
            return -1
        slot = floor(pose.heading / tau * self.headings + 0.5) % self.headings
        return (y * self.walls.width + x) * (self.headings + 1) + slot

    def distance(self, pose: Pose) -> float:
        dx, dy = pose.x - self.goals[0].x, pose.y - self.goals[0].y
        return sqrt(dx * dx + dy * dy)

    def estimate_at(self, pose: Pose) -> int:
        cells = self.distance(pose) * self.measures
        if self.steers and cells <= self.near:
            cells = self.shot(pose)[0]
        cell = self.node(pose) // (self.headings + 1)
        return max(self.cost(cells), 0 if self.by_cell is None else self.by_cell.item(cell))

    def shot(self, pose: Pose) -> tuple[float, list[Leg]]:
        """Return the cost and the legs of the cheapest curve to the goal, ignoring the walls."""
        curves = (reeds_shepp.cheapest(pose, it, self.radius, self.reverse) for it in self.goals)
        return min(curves, key=lambda curve: curve[0])

    def is_clear(self, pose: Pose, legs: list[Leg]) -> bool:
        for leg in legs:
            if not self.walls.allow_leg(pose, *leg, *self.halves):
                return False
            pose = after(pose, *leg)
        return True

    def options(self, pose: Pose) -> Iterator[tuple[Leg, bool]]:
        """Yield each move from a pose, with whether it is clear."""
        return ((leg, self.is_clear(pose, [leg])) for leg in self.moves)

    def pose(self, row: int) -> Pose:
        return Pose(*self.log[row, :3].tolist())

    def drive_to(self, row: int, onward: bool = False) -> Drive:
        """Return the route to a logged pose and, if `onward`, along its shot to the goal."""
        legs = self.shot(self.pose(row))[1] if onward else []
        while self.log[row, 4] >= 0:
            legs.insert(0, self.moves[int(self.log[row, 3])])
            row = int(self.log[row, 4])
        drive = Drive([self.node(pose := self.pose(row))])
        drive.poses = along(pose, legs)
        for leg in legs:
            drive.append(self.node(pose := after(pose, *leg)))
        return drive


class _Reached(NamedTuple):
    g: int
    row: int


def hybrid(problem: Steering, rules: Rules) -> Search:
    """Search like A*, and end as soon as a curve from an expanded pose to the goal is clear."""
    open_set, priority = PriorityQueue(rules.ties), weighted(rules.weight)
    best: dict[int, _Reached] = {}

    def reach(pose: Pose, g: int, parent: int, move: int, before: int) -> Event:
        node, h = problem.node(pose), problem.estimate_at(pose)
        kind = IMPROVE if node in best else OPEN
        best[node] = _Reached(g, problem.note(pose, move, before))
        return open_set.put(Event(kind, node, g, h, priority(g, h), parent))

    for pose in problem.starts:
        yield reach(pose, 0, NO_PARENT, -1, -1)
    wait = 0
    while open_set:
        taken = open_set.take()
        pose, (move, before) = problem.pose(row := best[taken.node].row), problem.log[row, 3:]
        problem.note(pose, move, before)
        yield taken.as_kind(EXPAND)
        if (wait := wait - 1) < 0:  # From afar a shot seldom gets through, so few are tried.
            cells, legs = problem.shot(pose)
            is_clear = problem.is_clear(pose, legs)
            wait = int(problem.distance(pose) / problem.radius / 2)
            problem.note(pose, move, before)
            yield shot_from(taken.node, total := taken.g + problem.cost(cells), is_clear)
            if is_clear:
                yield Milestone(Kind.DONE, problem.goal, total)
                return Found(problem.drive_to(row, onward=True), total)
        for move, (leg, cost) in enumerate(zip(problem.moves, problem.costs, strict=True)):
            node, g = problem.node(there := after(pose, *leg)), taken.g + cost
            is_better = node not in best or (node in open_set.waiting and g < best[node].g)
            if node >= 0 and is_better and problem.is_clear(pose, [leg]):
                yield reach(there, g, taken.node, move, row)
    return EXHAUSTED


def shot_from(node: int, total: int, is_clear: bool) -> Milestone:
    """Return the milestone of a shot. Its cost is that of the whole path, were it clear."""
    return Milestone(Kind.STEP, node, total, figures={"clear": is_clear}, name=SHOT)
