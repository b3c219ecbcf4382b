"""What is done before a search begins, and is not counted as part of it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from core.derived import Latest
from core.errors import LabError, Unlistable
from core.jobs import Job, finish
from core.layout import Layout, Place
from core.runs import landmarks, tours
from core.runs.checking import check
from core.search.outcome import Impossible
from core.search.routes import TreeOf
from core.search.rules import TREE_SEARCHES, Rules
from core.search.walk import Walk
from core.spaces.choosing import effective, method_of, objection
from core.spaces.table import space_of

_VERDICT = Latest[tuple[bool, bool]]()
"""This caches whether the heuristic last checked is consistent, and whether it is admissible."""


def rules_of(layout: Layout) -> Rules:
    """Return a layout's rules, with what is known of its heuristic before any check."""
    heuristic, own = space_of(layout).heuristic(layout), layout.settings
    factor = heuristic.overestimate_factor(layout) if heuristic.proven else inf
    return Rules(own.weight, own.ties, own.revisit or "never", own.goal_test, factor)


def _verdict(layout: Layout, problem: Any) -> Job[tuple[bool, bool]]:
    """Return whether a heuristic is consistent, and whether it is admissible.

    On a tour it is either if it is so for each goal alone.
    """
    consistent = admissible = True
    for leg in tours.legs(layout) if layout.visits_all else [layout]:
        own = problem if leg is layout else (yield from space_of(leg).problem(leg, None))
        found = yield from check(leg, own, weight=1)
        if found.estimate.min() < 0:
            return False, False
        consistent &= not found.inconsistency.any()
        admissible &= bool((found.estimate <= found.true).all())
    return consistent, admissible


@dataclass
class Preparation:
    """The problem and the rules that a search needs. They are filled in as the work goes on."""

    landmarks: tuple[Place, ...]
    work: int = 0
    """This many expansions were needed to measure the landmarks, or to contract the graph."""
    rules: Rules = field(default_factory=Rules)
    problem: Any = None
    searched: Any = None
    """This is what the coroutine is given: the problem, its tree of routes, or its hierarchy."""
    walk: Walk | None = None
    impossible: Impossible | None = None
    """This is set if the preparation has shown that there is no path."""

    def complete(self, layout: Layout, check: bool = True) -> Job[None]:
        """Do all of the preparation, or raise `LabError` if the heuristic cannot be worked out."""
        yield from self.make_problem(layout)
        if check:
            yield from self.check_estimate(layout)
        self.searched = space_of(layout).methods.states(layout, self.problem)
        if prepare := method_of(layout).prepare:
            self.searched = yield from prepare(layout, self.problem)
            self.work = self.searched.work
        if self.rules.revisit in TREE_SEARCHES:
            self.searched = TreeOf(self.problem, loops=self.rules.revisit == "always")

    def make_problem(self, layout: Layout) -> Job[None]:
        if measured := (yield from landmarks.prepare(layout)):
            self.landmarks, self.work = measured.places, measured.work
        if layout.visits_all:
            self.problem, work, self.impossible = yield from tours.tour(layout, measured)
            self.work += work
            return
        self.problem = yield from space_of(layout).problem(layout, measured)
        self.work = getattr(self.problem, "work", self.work)

    def check_estimate(self, layout: Layout) -> Job[None]:
        """Check an unproven heuristic at every node, and update the rules with the verdict."""
        if self.rules.overestimate_factor < inf:
            return
        own, heuristic = layout.settings, space_of(layout).heuristic(layout)
        key = layout.trip, own.plain(), own.formula, heuristic
        if not (verdict := _VERDICT.get(layout.ground, key)):
            try:
                verdict = yield from _verdict(layout, self.problem)
            except Unlistable:
                return
            _VERDICT.put(layout.ground, verdict, key)
        consistent, admissible = verdict
        factor = 1.0 if consistent else inf
        self.rules = replace(self.rules, overestimate_factor=factor, admissible=admissible)
        may_choose = own.revisit is None and "cheaper" in method_of(layout).conventions
        if may_choose and admissible and not consistent:
            self.rules = replace(self.rules, revisit="cheaper")


def with_revisit_decided(layout: Layout) -> Layout:
    """Return a layout with the settings that its search will use, `revisit` among them.

    It may check the heuristic at every node without a pause, so it is meant for small layouts.
    """
    layout = layout.but(settings=effective(layout))
    preparation = Preparation((), rules=rules_of(layout))
    if preparation.rules.overestimate_factor == inf and not objection(layout):
        with suppress(LabError):
            finish(preparation.make_problem(layout))
            finish(preparation.check_estimate(layout))
    return layout.searched_with(revisit=preparation.rules.revisit)
