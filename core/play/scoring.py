"""What a path or a set of walls is worth, and why one is not allowed."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, inf

from core.analysis.yardstick import exact_settings
from core.errors import LabError
from core.jobs import finish
from core.layout import Layout, Place
from core.play.level import Level
from core.runs.run import Run
from core.search.cost import counted
from core.search.outcome import Found, Refused
from core.spaces.choosing import effective
from core.spaces.grid.edits import paint
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import WALL, Cell
from core.spaces.table import space_of


class Sealed(LabError):
    """No path is left. `run` is the search that showed it."""

    def __init__(self, run: Run) -> None:
        super().__init__("the goal is sealed off: no path to it is left")
        self.run = run


@dataclass(frozen=True)
class Verdict:
    score: float
    robot: Run
    """This is the run of the rival's search."""
    exact: Run
    """This is a run of plain A*, whose path is a shortest one. It may be the same run."""


def found_by(run: Run) -> Found:
    if run.finish().found is None:
        outcome = run.outcome
        raise LabError(outcome.reason if isinstance(outcome, Refused) else "the robot gives up")
    assert run.found
    return run.found


def way_of(run: Run) -> list[Place]:
    return [run.layout.ground.place(node) for node in found_by(run).path]


def shortest(layout: Layout) -> Run:
    run = Run(layout.but(settings=exact_settings(layout))).finish()
    if not run.found:
        raise Sealed(run)
    return run


def check_walls(level: Level, walls: Sequence[Cell]) -> None:
    layout, seen = level.layout, set()
    if len(walls) > level.walls:
        allowed = counted(level.walls, "wall")
        raise LabError(f"too many walls: this level allows {allowed}, not {len(walls)}")
    for cell in walls:
        where = layout.label(cell)
        if cell in (layout.start, layout.goal):
            flag = "start" if cell == layout.start else "goal"
            raise LabError(f"a wall cannot stand on a flag: {where} is the {flag}")
        if cell not in layout.grid:
            raise LabError(f"{where} is off the grid")
        if cell in seen or not layout.grid.is_open(cell):
            raise LabError(f"there is already a wall at {where}")
        seen.add(cell)


def walled(level: Level, walls: Collection[Cell]) -> GridLayout:
    return paint(level.layout, walls, WALL)


def judge(level: Level, walls: Sequence[Cell] = ()) -> Verdict:
    """Score a level with these walls standing from the start."""
    if level.rules.has_walls:
        check_walls(level, walls)
    layout = walled(level, walls) if walls else level.rivals_layout
    exact = shortest(layout)
    is_the_same = effective(layout) == exact.layout.settings
    robot, best = exact if is_the_same else Run(layout).finish(), found_by(exact).cost
    if level.game == "fool":
        return Verdict((found_by(robot).cost - best) / layout.unit, robot, exact)
    return Verdict(best / layout.unit, robot if robot.found else exact, exact)


def steps_of(layout: Layout) -> Callable[[Place], dict[Place, int]]:
    """Return a function that gives each place one step from another, with that step's cost."""
    ground, blind = layout.ground, layout.but(settings=layout.settings.plain().estimating("none"))
    neighbours = finish(space_of(layout).problem(blind, None)).neighbours
    return lambda place: {ground.place(node): cost for node, cost in neighbours(ground.node(place))}


def costs_along(layout: Layout, path: Sequence[Place]) -> list[float]:
    """Return the cost so far at each place of a legal path, which need not reach the goal."""
    ground, label, steps_from, costs = layout.ground, layout.label, steps_of(layout), [0]
    if not path or path[0] != layout.start:
        raise LabError(f"the path must begin at the start, {label(layout.start)}")
    for here, there in pairwise(path):
        if not ground.is_open(there):
            cause = "a wall" if there in ground else "off the grid"
            raise LabError(f"the path is broken: {label(there)} is {cause}")
        if (step := steps_from(here).get(there)) is None:
            cause = f"there is no step from {label(here)} to {label(there)}"
            raise LabError(f"the path is broken: {cause}")
        costs.append(costs[-1] + step)
    return [cost / layout.unit for cost in costs]


def route_score(level: Level, path: Sequence[Place]) -> float:
    layout = level.any_layout
    cost = costs_along(layout, path)[-1]
    if path[-1] != layout.goal:
        raise LabError(f"the path must end at the goal, {layout.label(layout.goal)}")
    return cost


def thresholds(level: Level, base: float) -> tuple[float, float, float]:
    """Return the scores for one, two and three stars. `base` is the score with no walls."""
    par = level.par
    assert par is not None
    if level.game == "slide":  # Moves are lost two at a time.
        return inf, par + 2 * ceil(par / 4), par
    if level.game in ("scout", "park"):
        return inf, ceil(par * 1.5), par
    if not level.rules.has_walls:
        return inf, floor(par * 1.15) + 1, par
    gain = max(par - base, 0)
    one, two = (min(ceil(base + gain * share), par) for share in (0.1, 0.6))
    return one, two, par


def stars(level: Level, score: float, base: float, is_shortest: bool = True) -> int:
    """Return the stars for a score. A scout whose way is not a shortest one gets just one."""
    earned = sum(level.reaches(score, target) for target in thresholds(level, base))
    return earned if is_shortest else min(earned, 1)
