"""A search in which the player picks each node to expand, and the sums are done for them."""

from collections import deque
from collections.abc import Iterable

from core.errors import LabError
from core.layout import Place
from core.play import scoring
from core.play.level import Level
from core.runs.run import Run
from core.search.cost import INFINITE


class Scout:
    def __init__(self, level: Level, picks: Iterable[Place] = ()) -> None:
        """Begin with only the start open, and then make these picks."""
        self.layout = layout = level.any_layout
        self.picks: list[Place] = []
        self.g: dict[Place, int] = {layout.start: 0}
        """This holds the cost of the best way so far to each place that has been seen."""
        self._parents: dict[Place, Place] = {}
        self._steps_from = scoring.steps_of(layout)
        self._shortest = scoring.found_by(scoring.shortest(layout)).cost
        self._estimate = Run(layout).finish().preparation.problem.estimate
        for place in picks:
            self.pick(place)

    @property
    def open(self) -> list[Place]:
        """These places are on the edge of the fog: seen, and not yet looked at."""
        expanded = set(self.picks)
        return [place for place in self.g if place not in expanded]

    @property
    def arrived(self) -> bool:
        return self.picks[-1:] == [self.layout.goal]

    @property
    def score(self) -> int:
        """The score is the number of nodes expanded. As in any search, the goal is not one."""
        return len(self.picks) - self.arrived

    @property
    def is_shortest(self) -> bool:
        return self.g.get(self.layout.goal) == self._shortest

    def h(self, place: Place) -> int:
        return int(self._estimate(self.layout.ground.node(place)))

    def way_to(self, place: Place) -> list[Place]:
        way = [place]
        while way[-1] in self._parents:
            way.append(self._parents[way[-1]])
        return way[::-1]

    def pick(self, place: Place) -> None:
        """Expand an open place, or take the goal. Raise a `LabError` for any other."""
        label = self.layout.label(place)
        if self.arrived:
            raise LabError(f"the picks end at the goal, and {label} comes after it")
        if place in self.picks:
            raise LabError(f"{label} is not open: it was expanded already")
        if place not in self.g:
            raise LabError(f"{label} is not open: it has not been reached")
        self.picks.append(place)
        if not self.arrived:
            self._spread(place)

    def _spread(self, place: Place) -> None:
        """Reach a place's neighbours, and pass any saving on through the places looked at.

        So the way to a place is the best through all that has been looked at, in whatever order.
        """
        expanded, cheaper = set(self.picks), deque([place])
        while cheaper:
            for there, step in self._steps_from(here := cheaper.popleft()).items():
                if self.g[here] + step < self.g.get(there, INFINITE):
                    self.g[there], self._parents[there] = self.g[here] + step, here
                    cheaper += [there] * (there in expanded)
