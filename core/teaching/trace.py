"""The trace table: a row for each node that is taken, with the open set after it."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from typing import Any, NamedTuple

import numpy as np

from core.replay.marks import EXPANDS, MEANINGS, SECOND_LAYER, Mark
from core.runs.run import Run
from core.search.events import GOAL, Event, Kind
from core.search.order import RANKS, route_name
from core.search.rules import weighted

MOST_EVENTS = 400_000
"""A table for the screen looks no further than this for its rows."""


class Waiting:
    """The open set as it is worked out from a search's events."""

    def __init__(self, run: Run) -> None:
        self.run, self.order = run, run.guide.queue_order(run.layout.settings.ties)
        self._entries: dict[tuple[bool, int], tuple[tuple[Any, ...], Event, str]] = {}
        """This maps a layer and a node to its rank, its latest event and its route's name."""
        self._age, self._route = 0, ""

    def __len__(self) -> int:
        return len(self._entries)

    def apply(self, event: Event) -> None:
        mark = MEANINGS[event.kind].mark
        key = mark in SECOND_LAYER, event.node
        if mark in (Mark.OPEN, Mark.OPEN_BACK):
            base = self.run.preparation.searched.base(event.node)
            route = route_name(self._route, base) if self.order == "route" else ""
            self._age += 1
            rank = RANKS[self.order](event.f, event.g, route or base, self._age)
            self._entries[key] = rank, event, route
        elif mark != Mark.NONE and key in self._entries:
            self._route = self._entries.pop(key)[2]

    def lineup(self, most: int | None = None) -> list[Event]:
        """Return the latest events of the first `most` open nodes, in the order of their taking."""
        return [entry[1] for entry in nsmallest(most or len(self), self._entries.values())]

    def rank(self, node: int) -> tuple[Any, ...] | None:
        """Return an open node's sort key, or None if the node is not open."""
        entry = self._entries.get((False, node))
        return entry[0] if entry else None


class Row(NamedTuple):
    taken: Event
    begin: int
    end: int
    """`begin` is the cursor just after the node was taken, and `end` just before the next."""
    waiting: Sequence[Event]
    """These are the first open nodes in order. There may be `more` behind them."""
    more: int
    changed: Sequence[Event]


def rows(run: Run, events: Iterable[tuple[int, Event]], most: int | None = None) -> Iterator[Row]:
    """Yield rows for numbered events, each with `most` open nodes. A taken goal has the last."""
    waiting, changed = Waiting(run), list[Event]()
    taken: tuple[Event, int] | None = None
    early, end = run.layout.settings.goal_test == "reached", 0

    def row() -> Iterator[Row]:
        if taken:
            listed = waiting.lineup(most)
            yield Row(*taken, end, listed, len(waiting) - len(listed), changed)

    for index, event in events:
        if event.kind == GOAL and early:
            break
        if EXPANDS[event.kind] or event.kind == GOAL:
            yield from row()
            taken, changed = (event, index + 1), []
        elif MEANINGS[event.kind].word in ("open", "improve"):
            changed.append(event)
        waiting.apply(event)
        end = index + 1
    yield from row()


def leading_rows(run: Run, count: int, most: int | None = None) -> Iterator[Row]:
    """Return the first `count` rows so far, in a time that does not grow with the search."""
    timeline = run.timeline
    kinds = timeline.kind[: min(len(timeline), MOST_EVENTS)]
    takes = np.flatnonzero(EXPANDS.take(kinds))
    end = int(takes[count]) if len(takes) > count else len(kinds)
    indices = map(int, np.flatnonzero(kinds[:end] != int(Kind.SCAN)))
    return rows(run, ((index, timeline[index]) for index in indices), most)


def worked_out(run: Run, event: Event, places: int) -> str:
    """Return '140 + 253 = 393' where f is that sum, or else just g and f."""
    g, h, f = (run.layout.shown(value, places) for value in (event.g, event.h, event.f))
    if run.layout.heuristic_used == "none":
        return f"g = {g}"
    is_sum = weighted(1)(event.g, event.h) == event.f
    return f"{g} + {h} = {f}" if is_sum else f"g {g}, {run.guide.f_name} {f}"


def name_of(run: Run, node: int) -> str:
    """Return the name of one of a search's nodes, with its goals or heading if it has them."""
    if run.layout.has_states:
        return run.moment(run.state).name(node)
    return run.layout.name_of(run.preparation.searched.base(node))


def entry(run: Run, event: Event, places: int) -> str:
    """Return an open node with its f, as 'Sibiu 393', or '3,4: 12' if its name ends in a digit."""
    name = name_of(run, event.node)
    return f"{name}{':' * name[-1].isdigit()} {run.layout.shown(event.f, places)}"


class Figures(NamedTuple):
    """One node's entry in one row of the school form, which has a column for each node."""

    now: Event
    struck: Event | None = None
    """These are the values that were replaced, and are shown struck out."""
    taken: bool = False


def has_school_form(run: Run) -> bool:
    """Return whether a search fits a table with only one entry for each node in a row."""
    return run.guide.is_best_first and run.bases is None


def school_form(table: Sequence[Row]) -> tuple[list[int], list[dict[int, Figures]]]:
    """Return the nodes that have a column, the start first, and each row's figures by node."""
    known: dict[int, Event] = {}
    lines = []
    for row in table:
        line = {event.node: Figures(event) for event in row.waiting}
        line |= {event.node: Figures(event, known.get(event.node)) for event in row.changed}
        line[row.taken.node] = Figures(row.taken, taken=True)
        known |= {node: figures.now for node, figures in line.items()}
        lines.append(line)
    return sorted(known, key=lambda node: (node != table[0].taken.node, node)), lines
