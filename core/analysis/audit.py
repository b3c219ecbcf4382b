"""A heuristic, held against the true distance from every node that can reach the goal."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Place, Settings
from core.runs.checking import check
from core.runs.naming import estimate_name
from core.runs.preparation import Preparation
from core.search.cost import Bytes, Numbers, counted
from core.spaces.choosing import effective
from core.spaces.table import space_of

LEVELS = 24


@dataclass
class Audit:
    problem: Any
    true: Numbers
    estimate: Numbers
    """With the weight."""
    over: Bytes
    """1 where the estimate is above the true cost."""
    drops: Bytes
    """1 where the estimate falls by more than the cost of some step, or is not 0 at the goal."""
    levels: Bytes
    """How near the estimate comes, from 1 to LEVELS; 0 where the goal cannot be reached."""
    closeness: float = 1.0
    """The mean of estimate ÷ true cost, wherever that cost is not 0."""
    worst: Place | None = None

    @property
    def layout(self) -> Layout:
        own: Layout = self.problem.layout
        return own

    @cached_property
    def reachable(self) -> int:
        """How many nodes can reach the goal."""
        return self.layout.count_places(self.levels)

    @cached_property
    def overestimated(self) -> int:
        return self.layout.count_places(self.over)

    @cached_property
    def inconsistent(self) -> int:
        return self.layout.count_places(self.drops)

    def broken_steps(self, nodes: Numbers | None = None) -> Iterator[tuple[int, int, int]]:
        """From, to and cost of each step over which the estimate falls by more than it costs."""
        for here in map(int, np.flatnonzero(self.drops) if nodes is None else nodes):
            for there, cost in self.problem.neighbours(here):
                if self.estimate[here] - self.estimate[there] > cost:
                    yield here, there, cost

    def result(self) -> dict[str, object]:
        """The fields that `--json` prints."""
        layout, name = self.layout, self.layout.name_of
        fields: dict[str, object] = {
            "heuristic": layout.heuristic_used,
            "weight": layout.settings.weight,
            "admissible": not self.overestimated,
            "consistent": not self.inconsistent,
            "overestimated": self.overestimated,
            "inconsistent": self.inconsistent,
            "cells": self.reachable,
            "closeness": self.closeness,
        }
        if space_of(layout).reports.has_names:
            fields["too_high"] = [name(int(node)) for node in np.flatnonzero(self.over)]
            fields["broken_edges"] = [[name(a), name(b)] for a, b, _ in self.broken_steps()]
        return fields

    @property
    def subject(self) -> str:
        """The estimate with the one weight that it was checked at."""
        return estimate_name(self.layout.searched_with(algorithm=Settings.algorithm))

    def findings(self) -> list[str]:
        noun, goal_is_off = self.layout.noun, int(self.estimate[self.problem.goal] > 0)
        among = f"of the {counted(self.reachable, noun)} that can reach the goal"
        faults = ["it is not 0 at the goal"] * goal_is_off
        if count := self.inconsistent - goal_is_off:
            faults.append(f"from {counted(count, noun)} it falls by more than a step costs")
        return [
            f"Not admissible: it overestimates at {self.overestimated:,} {among}."
            if self.overestimated
            else f"Admissible here: it overestimates at none {among}.",
            f"Not consistent: {', and '.join(faults)}."
            if faults
            else "Consistent here: it never falls by more than a step costs.",
            f"On average it is {self.closeness:.0%} of the true cost.",
        ]

    def faults(self) -> Iterator[str]:
        """A line for each node and each step at fault, where nodes have names of their own."""
        layout, name, shown = self.layout, self.layout.name_of, self.layout.shown
        if not space_of(layout).reports.has_names:
            return
        for node in map(int, np.flatnonzero(self.over)):
            h, true = shown(int(self.estimate[node])), shown(int(self.true[node]))
            yield f"{name(node)}: h is {h}, but the true cost is {true}."
        for here, there, cost in self.broken_steps():
            high, low = (shown(int(self.estimate[node])) for node in (here, there))
            edge = f"{name(here)} → {name(there)} costs {shown(cost)}"
            yield f"{edge}, yet h falls from {high} to {low}."

    def compare_at(self, place: Place) -> str:
        """One node's h against its true cost."""
        layout, shown = self.layout, self.layout.shown
        node, name = layout.ground.node(place), layout.label(place)
        if not self.levels[node]:
            is_open = layout.ground.is_open(place)
            return f"{name} cannot reach the goal." if is_open else f"{name} is a wall."
        estimate, true = int(self.estimate[node]), int(self.true[node])
        gap = shown(abs(estimate - true))
        how = (
            f"{gap} too high" if estimate > true else f"{gap} short" if estimate < true else "exact"
        )
        figures = f"the heuristic is {shown(estimate)} and the true cost {shown(true)}"
        return f"At {name} {figures}, so it is {how}."

    def explain(self, place: Place) -> str:
        layout, shown, words = self.layout, self.layout.shown, self.compare_at(place)
        node = layout.ground.node(place)
        if not self.levels[node]:
            return words
        estimate = int(self.estimate[node])
        if steps := list(self.broken_steps(np.array([node]))):
            _, there, cost = min(steps, key=lambda step: step[2] + int(self.estimate[step[1]]))
            fall = shown(estimate - int(self.estimate[there]))
            words += f" The step to {layout.name_of(there)} costs {shown(cost)},"
            words += f" yet the heuristic falls by {fall}."
        return words


def audit(layout: Layout) -> Job[Audit]:
    """Raises `LabError` if the heuristic cannot be worked out."""
    space, used = space_of(layout), layout.but(settings=effective(layout))
    if reason := space.heuristic(used).objection(used):
        raise LabError(reason)
    layout = space.auditing.subject(layout)
    layout = layout.but(settings=effective(layout)).afresh()
    preparation = Preparation(())
    if reason := space.auditing.objection(layout):
        raise LabError(reason)
    yield from preparation.make_problem(layout)
    checked = yield from check(layout, preparation.problem, layout.settings.weight)
    over, drops, levels = np.zeros((3, layout.ground.size), np.uint8)
    found = Audit(preparation.problem, checked.true, checked.estimate, over, drops, levels)
    total, count, worst = 0.0, 0, (0, 0)
    for nodes in checked.slices():
        true, estimate, fall = (column[nodes] for column in checked)
        share = np.where(true > 0, estimate / np.maximum(true, 1), 1)
        total, count = total + float((share * (true > 0)).sum()), count + int((true > 0).sum())
        over[nodes] = estimate > true
        levels[nodes] = 1 + np.clip(share, 0, 1) * (LEVELS - 1)
        for faults in (estimate - true, fall) if len(nodes) else ():
            worst = max(worst, (int(faults.max()), int(nodes[faults.argmax()])))
        yield None
    drops[:] = checked.fall > 0
    found.closeness = total / count if count else 1.0
    found.worst = layout.ground.place(worst[1]) if worst[0] > 0 else None
    return found
