"""A timeline's milestones, by the index of the event that stands for each in its columns."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from core.search.events import Kind, Milestone

Path = tuple[int, int, Sequence[int], Mapping[str, float]]
"""This holds a PATH milestone's node, cost, path and figures until it is asked for."""


class Milestones(Mapping[int, Milestone]):
    """A robot can take millions of steps, so a plain step is kept as four numbers."""

    def __init__(self) -> None:
        self._whole: dict[int, Milestone | Path] = {}
        self._places: defaultdict[Kind, list[int]] = defaultdict(list)
        self._moves = array("i"), array("i"), array("q"), array("i")
        """These columns hold the index, node, cost and count of steps of each MOVE."""

    def add(self, place: int, milestone: Milestone) -> None:
        if milestone.kind != Kind.MOVE:
            self._places[milestone.kind].append(place)
        else:
            steps = milestone.figures.get("steps", 0)
            values = place, milestone.node, milestone.cost, int(steps)
            for column, value in zip(self._moves, values, strict=True):
                column.append(value)
            is_plain = milestone.figures == {"steps": int(steps)}
            if is_plain and not (milestone.path or milestone.ground):
                return
        self._whole[place] = milestone

    def add_paths(self, paths: Mapping[int, Path]) -> None:
        """Add PATH milestones by index, unbuilt: building could take longer than the search."""
        self._whole.update(paths)
        self._places[Kind.PATH].extend(paths)

    def places(self, kind: Kind) -> Sequence[int]:
        return self._moves[0] if kind == Kind.MOVE else self._places[kind]

    def cut(self, length: int) -> None:
        """Forget the milestones at this index and later."""
        self.cut_moves(length)
        for places in self._places.values():
            del places[bisect_left(places, length) :]
        self._whole = {place: each for place, each in self._whole.items() if place < length}

    def cut_moves(self, length: int) -> None:
        count = bisect_left(self._moves[0], length)
        for column in self._moves:
            del column[count:]

    def __getitem__(self, place: int) -> Milestone:
        if place in self._whole:
            if isinstance(found := self._whole[place], tuple):
                found = self._whole[place] = Milestone(Kind.PATH, *found)
            return found
        places, nodes, costs, steps = self._moves
        index = bisect_left(places, place)
        if index == len(places) or places[index] != place:
            raise KeyError(place)
        return Milestone(Kind.MOVE, nodes[index], costs[index], figures={"steps": steps[index]})

    def __iter__(self) -> Iterator[int]:
        return iter(sorted({*self._whole, *self._moves[0]}))

    def __len__(self) -> int:
        return len(self._moves[0]) + sum(map(len, self._places.values()))
