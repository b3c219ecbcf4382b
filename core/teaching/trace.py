"""The trace table: a row for each node that is taken, with the open set after it."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from typing import Any, NamedTuple

import numpy as np

from core.replay.marks import EXPANDS, MEANINGS, SECOND_LAYER, Mark
from core.runs.run import Run
from core.search.events import GOAL, Event, Kind
from core.search.order import RANKS, route_name

MOST_EVENTS = 400_000
"""A table for the screen looks no further than this for its rows."""


class Waiting:
    """The open set, kept up from a search's events."""

    def __init__(self, run: Run) -> None:
        self.run, self.order = run, run.guide.line(run.layout.settings.ties)
        self._entries: dict[tuple[bool, int], tuple[tuple[Any, ...], Event, str]] = {}
        """By layer and node: its rank, its latest event and the name of its route."""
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
        """First in line first."""
        return [entry[1] for entry in nsmallest(most or len(self), self._entries.values())]

    def rank(self, node: int) -> tuple[Any, ...] | None:
        """None if it is not open."""
        entry = self._entries.get((False, node))
        return entry[0] if entry else None


class Row(NamedTuple):
    taken: Event
    begin: int
    end: int
    """The cursor just after the node was taken, and just before the next one is."""
    waiting: Sequence[Event]
    """First in line first. There may be `more` behind them."""
    more: int
    changed: Sequence[Event]
    """What this row opened or improved."""


def rows(run: Run, events: Iterable[tuple[int, Event]], most: int | None = None) -> Iterator[Row]:
    """From numbered events. A goal that is taken has the last row. `most` open nodes are listed."""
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
    """Of the events so far. It takes no longer for a search that goes on and on."""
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
    return f"{g} + {h} = {f}" if event.g + event.h == event.f else f"g {g}, {run.guide.rank} {f}"


def entry(run: Run, event: Event, places: int) -> str:
    """An open node with its f: 'Sibiu 393', or '3,4: 12' where the name ends in a digit."""
    name = run.layout.name_of(run.preparation.searched.base(event.node))
    return f"{name}{':' * name[-1].isdigit()} {run.layout.shown(event.f, places)}"


class Figures(NamedTuple):
    """What the school form has for one node, in one row."""

    now: Event
    struck: Event | None = None
    """The values that these have replaced."""
    taken: bool = False


def has_school_form(run: Run) -> bool:
    """It has one place for each node, which neither a tree search nor a relative keeps to."""
    return run.guide.is_one_flood and run.bases is None


def school_form(table: Sequence[Row]) -> tuple[list[int], list[dict[int, Figures]]]:
    """The nodes that have a column, the start first, and each row's figures by node."""
    known: dict[int, Event] = {}
    lines = []
    for row in table:
        line = {event.node: Figures(event) for event in row.waiting}
        line |= {event.node: Figures(event, known.get(event.node)) for event in row.changed}
        line[row.taken.node] = Figures(row.taken, taken=True)
        known |= {node: figures.now for node, figures in line.items()}
        lines.append(line)
    return sorted(known, key=lambda node: (node != table[0].taken.node, node)), lines
