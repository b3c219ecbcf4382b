"""How many decimals to show, so that whoever goes by them takes nodes as the search does."""

from collections.abc import Iterable
from itertools import count
from math import ceil
from typing import NamedTuple

import numpy as np

from core.layout import Layout
from core.replay.marks import EXPANDS
from core.runs.run import Run
from core.search.cost import INFINITE, Numbers, decimals_for
from core.search.events import Event
from core.spaces.table import is_small

MOST_EVENTS = 4000
"""Only this many events are looked at. On a small layout only a tree search makes more."""
USUAL_ON_PAPER, MOST_TYPED = 2, 5


class Rounding(NamedTuple):
    """How the numbers on a worksheet are written."""

    places: int
    slack: float
    """Two equal values can differ by this much, when each is a sum of rounded numbers."""


def on_screen(run: Run) -> int:
    """Return the decimals that tell apart all that a search has compared so far.

    This is for a search that could be run by hand. Any other gets one decimal, or none if it
    counts metres or seconds.
    """
    if not (run.method.open_set and is_small(run.layout)):
        return 0 if run.layout.unit_name else 1
    return max(decimals_for(_least_gap(run, MOST_EVENTS), run.layout.unit), 1)


def in_line(layout: Layout, waiting: Iterable[Event]) -> int:
    """Return the decimals that tell the lowest f of some open nodes from the next lowest."""
    lowest = sorted({event.f for event in waiting})[:2]
    return decimals_for(lowest[1] - lowest[0], layout.unit) if len(lowest) > 1 else 0


def on_paper(run: Run) -> Rounding:
    """Return the rounding under which sums of the printed numbers give a finished run's answer."""
    unit, weight, length = run.layout.unit, run.layout.settings.weight, len(run.timeline)
    ends, steps, costs = _routes_tried(run)
    h, f = run.timeline.h[:length], run.timeline.f[:length]
    for places in range(USUAL_ON_PAPER, MOST_TYPED + 1):
        if _are_exact(np.concatenate((steps, h, f)), unit, places):
            return Rounding(places, 0)
    gap = min(_least_gap(run, length), _closest(costs, ends))
    for places in count(max(decimals_for(gap - 1, unit), USUAL_ON_PAPER)):
        # Each rounded number is out by up to half of the last place. A route adds one for each
        # step or, where a step is a multiple of √2, for each unit of its cost.
        addends = max(run.expanded, costs.max(initial=0) / unit)
        error = 0 if _are_exact(steps, unit, places) else addends / 2
        if (error or weight != 1) and not _are_exact(h, unit, places):
            error += weight / 2
        slack = ceil(2 * error)
        slack += -slack % 10 ** (len(str(slack)) - 1)  # One significant digit is easier to use.
        if (slack + 2 * error) * unit < gap * 10**places:
            break
    return Rounding(places, slack / 10**places)


def _routes_tried(run: Run) -> tuple[Numbers, Numbers, Numbers]:
    """Return the node, the cost and the g of each step from an expanded node, kept or not."""
    problem, base = run.preparation.problem, run.preparation.searched.base
    tried = [
        (there, step, event.g + step)
        for event in run.timeline
        if EXPANDS[event.kind]
        for there, step in problem.neighbours(base(event.node))
    ]
    ends, steps, costs = np.array(tried, np.int64).reshape(-1, 3).T
    return ends, steps, costs


def _least_gap(run: Run, most: int) -> int:
    """Return the least difference between two f, or two g that share an f or a node."""
    timeline, length = run.timeline, min(len(run.timeline), most)
    node, g, f = timeline.node[:length], timeline.g[:length], timeline.f[:length]
    return min(_closest(f, np.zeros_like(f)), _closest(g, f), _closest(g, node.astype(np.int64)))


def _closest(values: Numbers, groups: Numbers) -> int:
    """Return the least difference between two unequal values of the same group."""
    order = np.lexsort((values, groups))
    gaps = np.diff(values[order])[np.diff(groups[order]) == 0]
    return int(gaps[gaps > 0].min(initial=INFINITE))


def _are_exact(values: Numbers, unit: int, places: int) -> bool:
    """Return whether so many decimals lose nothing of these values."""
    scale: int = 10**places
    left = (value * scale % unit for value in set(values[values < INFINITE].tolist()))
    return all(min(rest, unit - rest) < scale for rest in left)
