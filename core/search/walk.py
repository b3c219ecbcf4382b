"""A robot that walks D* Lite's plan, and meets changes on the way."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from core.search.best_first import astar
from core.search.cost import INFINITE
from core.search.events import EXPAND, Kind, Milestone, Report, Search
from core.search.outcome import Found, Unreachable, as_path
from core.search.problem import Changeable, Changes
from core.search.replanning import Planner
from core.search.rules import Rules
from core.search.tables import Pausing, cost_of, step_cost

ExpansionCounter = Callable[[Any, Rules, bool], Pausing[int] | None]
"""A counter is a quick way to count the expansions of a first plan (True) or of A*."""


class Leg(NamedTuple):
    """One plan, with the steps and the cost that the robot had spent when it was made."""

    steps: int
    spent: int
    path: Sequence[int]
    """The path lists the nodes already walked, and then those of the plan."""
    put_off: Any
    """Ground that had a wall on the robot is kept here until it has taken another step."""


class Walk:
    """A robot's journey. Walking leaves the planner alone, so any leg can be walked again."""

    def __init__(
        self, problem: Changeable, rules: Rules, counter: ExpansionCounter | None = None
    ) -> None:
        self.rules, self.counter = rules, counter
        self.planner = Planner(problem, rules)
        self.legs: list[Leg] = []
        """There is a leg for each PATH milestone. Leg n follows n repairs."""

    def search(self, changes: Changes, is_planned: bool = False) -> Search:
        """Plan unless that has been done, walk and repair, and return the path that was walked."""
        yield from () if is_planned else self.planner.begin()
        figures: dict[str, float] = {"expanded": self.planner.expanded}
        if not (yield from self._plan(Leg(0, 0, [], None), figures)):
            return Unreachable()
        return (yield from self._go(changes, watched=False))

    def resume(self, steps: int, changes: Changes) -> Search:
        """Forget the legs that began at some step or later, and go on from the plan before.

        Someone is waiting for the new plan. So it comes at once, and the figures that take two
        whole searches are added to it afterwards, before the robot moves on.
        """
        self.legs[1:] = [leg for leg in self.legs[1:] if leg.steps < steps]
        return self._go(changes, watched=True)

    def _plan(self, leg: Leg, figures: dict[str, float]) -> Generator[Report, None, bool]:
        planner = self.planner
        if planner.rhs[planner.forward.start] == INFINITE:
            return False
        plan, cost = (yield from planner.plan()), planner.rhs[planner.forward.start]
        if self.rules.inflation > 1:  # Some of the way may be cheaper than it was reckoned.
            cost = yield from cost_of(planner.forward, plan)
        self.legs.append(leg._replace(path=as_path(leg.path[: leg.steps], plan)))
        yield Milestone(Kind.PATH, plan[0], cost, self.legs[-1].path, figures)
        return True

    def _from_scratch(self, problem: Changeable) -> Pausing[dict[str, int]]:
        """Return how many nodes a new D* Lite plan would expand, and how many A* would."""
        rules, quickly = self.rules, self.counter or (lambda *trip: None)
        fresh = quickly(problem, rules, True) or _counted(Planner(problem, rules).begin())
        plain = quickly(problem, rules, False) or _counted(astar(problem, rules))
        return {"afresh": (yield from fresh), "astar": (yield from plain)}

    def _go(self, changes: Changes, watched: bool) -> Search:
        planner = self.planner
        while len(planner.repairs) >= len(self.legs):
            yield from planner.undo_repair()
        while True:
            steps, spent, path, put_off = self.legs[-1]
            first = len(self.legs) == 1
            due = {step: ground for step, ground in changes.items() if first or step > steps}
            if put_off is not None:
                due.setdefault(steps + 1, put_off)
            if first:
                yield Milestone(Kind.MOVE, path[0], figures={"steps": 0})
            for here, there in pairwise(path[steps:]):
                if steps in due:
                    break
                steps, spent = steps + 1, spent + step_cost(planner.forward, here, there)
                yield Milestone(Kind.MOVE, there, spent, figures={"steps": steps})
            else:
                yield Milestone(Kind.DONE, path[-1], spent)
                return Found(path, spent)
            robot, walked = path[steps], path[: steps + 1]
            ground = planner.forward.sparing(due[steps], robot)
            yield Milestone(Kind.ROUND, robot, spent, walked, {"steps": steps}, ground)
            for count, report in enumerate(planner.repair(ground, robot)):
                if report or count % 256 == 0:  # Most nodes near a large change need nothing.
                    yield report
            figures: dict[str, float] = {"expanded": planner.expanded}
            if not watched:
                figures |= yield from self._from_scratch(planner.forward)
            leg = Leg(steps, spent, walked, None if ground is due[steps] else due[steps])
            if not (yield from self._plan(leg, figures)):
                return Unreachable()
            if watched:
                yield None
                figures |= yield from self._from_scratch(planner.forward)


def replanning(problem: Changeable, rules: Rules) -> Search:
    return Walk(problem, rules).search({})


def _counted(search: Iterator[Report]) -> Pausing[int]:
    """Run a search without reporting it, and return the number of its expansions."""
    count = 0
    for index, report in enumerate(search):
        count += report is not None and report.kind == EXPAND
        if report is None or index % 256 == 0:
            yield None
    return count
