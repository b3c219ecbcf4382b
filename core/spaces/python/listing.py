"""What has been learnt from a person's functions, in flat arrays. A state is its number here.

The child process fills one listing, and sends each addition to the parent's copy.
"""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from core.spaces.python.scale import Scale, unit_for
from core.spaces.python.world import World


class Listing:
    def __init__(self, heuristics: Sequence[str]) -> None:
        self.labels: list[str] = []
        self.drawings: list[str] = []
        """This has the text of `show` for each state, or stays empty if there is no `show`."""
        self.goals = array("b")
        self.estimates = {name: array("d") for name in heuristics}
        self.expanded, self.stops = array("i"), array("i", [0])
        """The steps from `expanded[n]` are those from `stops[n]` up to `stops[n + 1]`."""
        self.ends, self.costs = array("i"), array("d")
        self._turns: dict[int, int] = {}
        self._sent = [len(column) for column in self._columns]

    def __len__(self) -> int:
        return len(self.goals)

    @property
    def is_whole(self) -> bool:
        return len(self.expanded) == len(self)

    @property
    def _columns(self) -> list[Any]:
        steps = self.expanded, self.stops, self.ends, self.costs
        return [*steps, self.labels, self.drawings, self.goals, *self.estimates.values()]

    def news(self) -> list[list[Any]]:
        """Return what has been added since the last call."""
        before, self._sent = self._sent, [len(column) for column in self._columns]
        return [list(column[at:]) for column, at in zip(self._columns, before, strict=True)]

    def learn(self, news: list[list[Any]]) -> None:
        self._turns.update((state, turn) for turn, state in enumerate(news[0], len(self.expanded)))
        for column, more in zip(self._columns, news, strict=True):
            column.extend(more)

    def steps(self, state: int) -> Iterable[tuple[int, float]]:
        """Return the steps from a state, or none if it has not been expanded."""
        if (turn := self._turns.get(state)) is None:
            return ()
        begin, end = self.stops[turn], self.stops[turn + 1]
        return zip(self.ends[begin:end], self.costs[begin:end], strict=True)

    def fitting_unit(self) -> int:
        """Return a unit with room for a path that takes the dearest step from every state."""
        costs, stops = np.array(self.costs), np.array(self.stops)
        begins = stops[:-1][np.diff(stops) > 0]
        farthest = float(np.maximum.reduceat(costs, begins).sum()) if len(costs) else 0
        return unit_for(costs, farthest)

    def world(self, unit: int) -> World:
        heuristics = {name: column.__getitem__ for name, column in self.estimates.items()}
        return World(0, self.goals.__getitem__, self.steps, heuristics, Scale(unit))
