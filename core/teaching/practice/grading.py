"""A score for a whole answer to a sheet: its order and, where they are given, its path and cost."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from core.errors import LabError, prefixed, quoted
from core.layout import Layout, Place
from core.runs.run import Run
from core.search.events import NO_PARENT
from core.spaces import lists
from core.spaces.space import exercises_of
from core.spaces.table import space_of
from core.teaching.practice import habits, marking
from core.teaching.practice.desk import Desk
from core.teaching.practice.exercises import MOST_EXPANSIONS

WRONG_PATH, WRONG_COST = "Gave a wrong path", "Gave a wrong cost"
BLANK = re.compile(r"\A[-–—.?\s]*+\Z")
NO_PATH = re.compile(r"(?:there is )?no (?:path|route)|none|unreachable|inf(?:inity)?|∞", re.I)
COST = re.compile(
    r"(?:.*[=:]|[^\W\d]++(?: [^\W\d]++)*+)? ?[≈~]? ?"
    r"(\d{1,15}(?:[.,]\d{1,15})?)(?: ?[^\W\d]++)?\.?"
)
"""This matches a number that may follow its sum or some words, and may have a unit."""


class Grade(NamedTuple):
    correct: bool
    first_mistake: int | None
    """This is the place of the first mistake in the order. A wrong path or cost has none."""
    reason: str
    score: float
    """The score is the share of answers that are right, given the student's earlier ones."""
    kind: str
    """These few words say what kind of mistake came first, if any did."""


class Key:
    """The right answer to one sheet, worked out once for a whole class."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.run = layout, Run(layout)
        while not self.run.done and self.run.expanded <= MOST_EXPANSIONS:
            self.run.advance()
        if not self.run.done:
            raise LabError(f"this sheet takes over {MOST_EXPANSIONS} expansions")
        self.path = [*self.run.found.path] if self.run.found else []

    @cached_property
    def _habits(self) -> dict[habits.Order, str]:
        """This maps each wrong order that a habit gives to the commonest habit that gives it."""
        most = 2 * self.run.expanded + 2
        found = habits.orders(self.run.layout, self.run.preparation, most)
        return {order: habit for habit, order in reversed(found.items())}

    def _habit(self, nodes: list[int]) -> str | None:
        """Return the habit that gives exactly this order, with or without the goal at its end."""
        if not self.run.method.open_set:
            return None
        ends_at_goal = self.layout.ground.place(nodes[-1]) in self.layout.goals
        return self._habits.get(tuple(nodes[: -1 if ends_at_goal else None]))

    def grade(
        self, order: Sequence[Place], path: str | None, cost: str | None, any_tie: bool
    ) -> Grade:
        """Count each pick, the end of the search, the path and the cost as one answer each.

        A path or a cost is None if it was not asked for, and empty if it was left blank.
        """
        nodes = [self.layout.ground.node(place) for place in order]
        marked, right, asked, own = self._order(nodes, any_tie)
        is_right, remarks = marked.first_mistake is None, [marked.reason]
        # With another way of breaking ties, a right order may find another path.
        wanted = own if is_right else self.path
        path, cost = (text and BLANK.sub("", lists.bare(text)) for text in (path, cost))
        kind = marked.kind and (self._habit(nodes) or marked.kind)
        given = self._path(path, wanted, own) if path else None
        if given is not None:
            right, asked = right + (given in (wanted, own)), asked + 1
            is_right &= given == wanted
            kind = kind or WRONG_PATH * (not is_right)
            remarks.append(self._of_path(given, wanted))
        if cost:
            fits = [self._costs(each, cost) for each in (wanted, own, given or wanted)]
            right, asked = right + any(fits), asked + 1
            is_right &= fits[0]
            kind = kind or WRONG_COST * (not is_right)
            total = self._cost_of(wanted)
            truth = "there is none" if total is None else f"it is {self.layout.shown(total)}"
            remarks.append("The cost is right." if fits[0] else f"The cost is wrong: {truth}.")
        remarks += [
            f"No {what} is given." for what, text in (("path", path), ("cost", cost)) if text == ""
        ]
        score = 1.0 if is_right else min(round(right / asked, 3), 0.999)
        return Grade(is_right, marked.first_mistake, " ".join(remarks), score, kind)

    def _order(self, nodes: list[int], any_tie: bool) -> tuple[marking.Marked, int, int, list[int]]:
        """Return an order's mark, how many picks are right of how many, and its own path."""
        due = self.run.expanded + 1
        if not self.run.method.open_set:
            marked = marking.against_the_run(self.run, nodes, any_tie)
            right = (marked.first_mistake or due + 1) - 1
            return marked, right, max(due, len(nodes)), self.path
        desk = Desk(self.layout)
        picks = [*islice(marking.picks(desk, nodes, any_tie), 2 * MOST_EXPANSIONS)]
        first = next(filter(None, picks), None)
        if not first and len(picks) < len(nodes):
            raise LabError(f"an order can have at most {2 * MOST_EXPANSIONS:,} nodes")
        goal, path = desk.goal_event, list[int]()
        node = goal.node if goal else NO_PARENT
        while node != NO_PARENT:
            path.insert(0, desk.problem.base(node))
            node = desk.values[node].parent
        asked = max(due, len(picks), len(nodes)) if first else len(picks)
        return first or marking.all_right(desk.run.expanded), picks.count(None), asked, path

    def _path(self, text: str, *expected: list[int]) -> list[int]:
        """Read a path, which may be written from the goal back, as its parents are followed."""
        if NO_PATH.fullmatch(text):
            return []
        with prefixed("in the path, "):
            places = exercises_of(space_of(self.layout)).places_in(self.layout, text)
        nodes = [self.layout.ground.node(place) for place in places]
        return nodes[::-1] if nodes[::-1] in expected else nodes

    def _of_path(self, given: list[int], wanted: list[int]) -> str:
        if given == wanted:
            return "The path is right."
        names = " → ".join(map(self.layout.name_of, wanted))
        return f"The path is wrong: {f'the parents give {names}' if wanted else 'there is none'}."

    def _steps(self, path: list[int]) -> list[int | None]:
        """Return the cost of each step of a path, or None for one that cannot be taken."""
        neighbours = self.run.preparation.problem.neighbours
        return [dict(neighbours(here)).get(there) for here, there in pairwise(path)]

    def _cost_of(self, path: list[int]) -> int | None:
        steps = self._steps(path)
        return sum(filter(None, steps)) if path and None not in steps else None

    def _costs(self, path: list[int], text: str) -> bool:
        """Return whether a path has the cost that a student typed."""
        if NO_PATH.fullmatch(text):
            return not path
        if not (found := COST.fullmatch(" ".join(text.split()))):
            raise LabError(f"the cost must be a number, not {quoted(text)}")
        if (total := self._cost_of(path)) is None:
            return False
        typed, true = float(found[1].replace(",", ".")), total / self.layout.unit
        shown = self.layout.shown
        if shown(total, 4) == shown(total, 9):
            return shown(round(typed * self.layout.unit), 9) == shown(total, 9)
        # A cost with no end to its decimals may be rounded, or added up with 1.41 for √2.
        places = len(found[1].replace(",", ".").partition(".")[2])
        return abs(typed - true) <= 0.5 * 0.1 ** max(places, 1) + min(0.003 * true, 0.1)
