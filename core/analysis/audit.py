"""The audit compares a heuristic with the true cost from every node that can reach the goal."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.analysis.ranges import Ranges
from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Place, Settings
from core.runs.checking import check
from core.runs.naming import estimate_name
from core.runs.preparation import Preparation
from core.search.cost import INFINITE, Bytes, Numbers, counted
from core.spaces.choosing import effective
from core.spaces.table import space_of

LEVELS = 24
RANGES_MEAN = "What each h could be, to be admissible there or consistent on its own edges:"
MOST_RANGES = 100
"""Ranges are listed in words for up to this many nodes."""


@dataclass
class Audit:
    problem: Any
    true: Numbers
    estimate: Numbers
    """This is each node's h times the weight."""
    over: Bytes
    """This is 1 where the estimate is above the true cost."""
    drops: Bytes
    """This is 1 where the estimate falls by more than a step costs, or is not 0 at the goal."""
    levels: Bytes
    """This grades estimate ÷ true cost from 1 to LEVELS, and is 0 where there is no path."""
    closeness: float = 1.0
    """This is the mean of estimate ÷ true cost, wherever both are finite and the cost is not 0."""
    worst: Place | None = None

    @property
    def layout(self) -> Layout:
        own: Layout = self.problem.layout
        return own

    @cached_property
    def reachable(self) -> int:
        """This many places can reach the goal."""
        return self.layout.count_places(self.levels)

    @cached_property
    def overestimated(self) -> int:
        return self.layout.count_places(self.over)

    @cached_property
    def inconsistent(self) -> int:
        return self.layout.count_places(self.drops)

    @cached_property
    def ranges(self) -> Ranges | None:
        wanted = space_of(self.layout).auditing.has_ranges
        return Ranges(self.problem, self.true, self.estimate) if wanted else None

    def range_table(self) -> list[list[str]]:
        """Return a heading, and then each node's name, h and ranges, if it is a small graph."""
        layout = self.layout
        if layout.ground.size > MOST_RANGES or not self.ranges:
            return []
        table = [["Node", "h", "Admissible", "Consistent"]]
        for node, h in enumerate(self.estimate.tolist()):
            ranges = (each.in_words(layout) for each in self.ranges.of(node).values())
            table.append([layout.name_of(node), layout.shown(h), *ranges])
        return table

    def broken_steps(self, nodes: Numbers | None = None) -> Iterator[tuple[int, int, int]]:
        """Yield from, to and cost for each step on which the estimate is inconsistent."""
        for here in map(int, np.flatnonzero(self.drops) if nodes is None else nodes):
            for there, cost in self.problem.neighbours(here):
                if self.estimate[here] - self.estimate[there] > cost:
                    yield here, there, cost

    def result(self) -> dict[str, object]:
        """Return the fields that `--json` prints."""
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
        if self.ranges:
            fields["ranges"] = {
                name(node): {kind: it.as_json(layout) for kind, it in self.ranges.of(node).items()}
                for node in range(layout.ground.size)
            }
        return fields

    @property
    def subject(self) -> str:
        """This names the heuristic, with the weight at which it was checked."""
        return estimate_name(self.layout.searched_with(algorithm=Settings.algorithm))

    def findings(self) -> list[str]:
        noun, goals = self.layout.noun, [self.problem.goal, *self.problem.other_goals]
        goals_off, goal = np.count_nonzero(self.estimate[goals]), self.layout.a_goal
        among = f"of the {counted(self.reachable, noun)} that can reach {goal}"
        faults = [f"it is not 0 at {goal}"] if goals_off else []
        if count := self.inconsistent - int(goals_off):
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
        """Yield a line for each node and each step at fault, if the nodes have names."""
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

    def _node_at(self, place: Place) -> int:
        """Return a place's node or, if others stand for it too, the one most worth a sentence."""
        nodes = self.layout.copies(own := self.layout.ground.node(place))
        able = [node for node in nodes if self.levels[node]]
        if own in able or not able:
            return own
        return min(
            able, key=lambda it: (not self.over[it], it != self.problem.start, self.true[it])
        )

    def compare_at(self, place: Place) -> str:
        """Return a sentence that compares one place's h with its true cost."""
        layout, node = self.layout, self._node_at(place)
        shown = layout.amount if layout.unit_name else layout.brief
        is_plain = node == layout.ground.node(place) and not layout.measure
        name = layout.label(place) if is_plain else layout.called(node)
        if not self.levels[node]:
            is_open = layout.ground.is_open(place)
            return f"{name} cannot reach {layout.a_goal}." if is_open else f"{name} is a wall."
        estimate, true = int(self.estimate[node]), int(self.true[node])
        gap = shown(abs(_less(estimate, true)))
        how = (
            f"{gap} too high" if estimate > true else f"{gap} short" if estimate < true else "exact"
        )
        figures = f"the heuristic is {shown(estimate)} and the true cost {shown(true)}"
        return f"At {name} {figures}, so it is {how}."

    def explain(self, place: Place) -> str:
        layout, node, words = self.layout, self._node_at(place), self.compare_at(place)
        shown = layout.amount if layout.unit_name else layout.brief
        estimate = int(self.estimate[node])
        if self.levels[node] and (steps := list(self.broken_steps(np.array([node])))):
            _, there, cost = min(steps, key=lambda step: step[2] + int(self.estimate[step[1]]))
            fall = shown(_less(estimate, int(self.estimate[there])))
            words += f" The step to {layout.name_of(there)} costs {shown(cost)},"
            words += f" yet the heuristic falls by {fall}."
        if self.ranges:
            admissible, consistent = (it.in_words(layout) for it in self.ranges.of(node).values())
            words += f" Admissible there: {admissible}. Consistent: {consistent}."
        return words


def _less(estimate: int, cost: int) -> int:
    return estimate if estimate >= INFINITE else estimate - cost


def audit(layout: Layout) -> Job[Audit]:
    """Audit a layout's heuristic, or raise `LabError` if it cannot be worked out."""
    space, used = space_of(layout), layout.but(settings=effective(layout))
    if layout.visits_all:
        raise LabError(
            f"The audit needs one h for each {layout.noun}. When all goals are visited, h also "
            "depends on which have been collected."
        )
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
        true, estimate, inconsistency = (column[nodes] for column in checked)
        share = np.where(true > 0, estimate / np.maximum(true, 1), 1)
        counts = (true > 0) & (estimate < INFINITE)
        total, count = total + float(share[counts].sum()), count + int(counts.sum())
        over[nodes] = estimate > true
        levels[nodes] = 1 + np.clip(share, 0, 1) * (LEVELS - 1)
        for faults in (estimate - true, inconsistency):
            if len(faults):
                worst = max(worst, (int(faults.max()), int(nodes[faults.argmax()])))
        yield None
    drops[:] = checked.inconsistency > 0
    found.closeness = total / count if count else 1.0
    found.worst = layout.ground.place(worst[1]) if worst[0] > 0 else None
    return found
