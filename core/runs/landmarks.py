"""ALT: an estimate made from true distances to and from a few nodes, the landmarks.

Going from a to a landmark L costs no more than going there by way of b. So a to b costs at least
(a to L) − (b to L), and likewise at least (L to b) − (L to a).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.derived import Latest
from core.jobs import Job
from core.layout import Layout, Place
from core.runs.distances import distances
from core.search.cost import INFINITE, Flags, Numbers
from core.spaces.table import space_of


@dataclass(frozen=True)
class Landmarks:
    places: tuple[Place, ...]
    tables: list[tuple[memoryview, memoryview]]
    """Each landmark has two tables: every node's cost to it, and from it."""
    work: int
    """This many nodes were expanded to fill the tables."""
    region: Flags | None
    """If the landmarks were picked automatically, this flags the starts that they suit."""

    def lower_bound(self, begin: int, end: int) -> int:
        best = 0
        for to, away in self.tables:
            if to[begin] < INFINITE:
                best = max(best, to[begin] - to[end])
            if away[end] < INFINITE:
                best = max(best, away[end] - away[begin])
        return best

    __call__ = lower_bound

    @cached_property
    def rows(self) -> Numbers:
        """This has the tables side by side, so that a kernel finds a node's costs together."""
        rows = np.column_stack([np.asarray(each) for pair in self.tables for each in pair])
        self.tables[:] = [(to.data, away.data) for to, away in rows.T.reshape(-1, 2, len(rows))]
        return rows


_LANDMARKS = Latest[Landmarks](costs_only=True)


def prepare(layout: Layout) -> Job[Landmarks | None]:
    """Measure the landmarks, or return None unless the heuristic is `alt`.

    A landmark under a wall is skipped. The result is cached on the ground, for later searches.

    Preparing once for many searches is the whole point, so the ground keeps the last preparation.
    """
    ground, settings, part = layout.ground, layout.settings, space_of(layout).landmarks
    if layout.heuristic_used != "alt" or not part:
        return None
    key = settings.plain(), settings.landmarks
    known = _LANDMARKS.get(ground, key)
    if known and (known.region is None or known.region[ground.node(layout.start)]):
        return known
    work = 0

    def measure(place: Place, towards: bool) -> Job[memoryview]:
        nonlocal work
        costs = yield from distances(layout, place, towards)
        work += int(np.count_nonzero(costs < INFINITE))
        return costs.data

    places, region = tuple(place for place in settings.landmarks if place in ground), None
    if not places:
        reached = np.asarray((yield from measure(layout.start, towards=False))) < INFINITE
        places, region = part.pick(layout, reached)
    tables = []
    for place in filter(ground.is_open, places):
        to = yield from measure(place, towards=True)
        away = to if part.is_symmetric(layout) else (yield from measure(place, towards=False))
        if hasattr(ground, "arcs"):  # So that h does not drop to 0 in a dead end.
            costs = np.asarray(to)
            to = np.minimum(costs, costs[costs < INFINITE].max()).data
        tables.append((to, away))
    return _LANDMARKS.put(ground, Landmarks(places, tables, work, region), key)
