"""A search's events, kept as columns of numbers because there can be millions."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.jobs import Job, finish
from core.replay import _blocks
from core.replay.marks import EXPANDING
from core.replay.milestones import Milestones
from core.search.cost import Bytes, Numbers
from core.search.events import NO_PARENT, Event, Kind, Milestone, Report

COLUMNS, KINDS = Event._fields, tuple(Kind)
MOVED_AT_ONCE = 1 << 16
_ZEROS = np.zeros(1 << 14, np.int64)
"""Small blind timelines share this as their h, which nothing writes to."""


class Timeline:
    """A growing list of events. The first `length` rows of each column are in use."""

    kind: Bytes
    node: NDArray[np.int32]
    g: Numbers
    h: Numbers
    f: Numbers
    parent: NDArray[np.int32]

    def __init__(self, node_count: int = 0, room: int = 1024, blind: bool = False) -> None:
        self.node_count = node_count
        """This exceeds every node's number. It grows if nodes are numbered as they are found."""
        self.blind = blind
        """While every event has h = 0 and f = g, this is set and those columns take no memory."""
        self.length = 0
        self.unrecorded = 0
        """This counts the expansions after a `COUNT` milestone, which have no events."""
        self.milestones = Milestones()
        self.ample = room
        """Once the timeline has to grow, it makes room for at least this many events."""
        self._cleared = 0
        self._allocate(room)

    def _allocate(self, room: int) -> None:
        # One block for the columns, which the system then maps in a few large pages.
        wide = (8 if self.blind else 24) * room
        block = _blocks.block(wide + 9 * room)
        if self.blind:
            self.g = self.f = block[:wide].view(np.int64)
            self.h = _ZEROS[:room] if room <= len(_ZEROS) else np.zeros(room, np.int64)
        else:
            self.g, self.h, self.f = block[:wide].view(np.int64).reshape(3, room)
        narrow = block[wide : wide + 8 * room].view(np.int32)
        self.node, self.parent = narrow[:room], narrow[room:]
        self.kind = block[wide + 8 * room :]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Event:
        if not 0 <= index < self.length:
            raise IndexError(index)
        columns = self.node, self.g, self.h, self.f, self.parent
        return Event(KINDS[self.kind.item(index)], *[column.item(index) for column in columns])

    def __iter__(self) -> Iterator[Event]:
        columns = (getattr(self, name)[: self.length].tolist() for name in COLUMNS)
        return (Event(Kind(kind), *values) for kind, *values in zip(*columns, strict=True))

    def reserve(self, count: int) -> None:
        """Make sure that `count` more events fit."""
        if self.length + count > len(self.kind):
            finish(self.reserving(count))

    def reserving(self, count: int) -> Job[None]:
        """Make room for `count` more events in slices, since millions may have to be moved."""
        if self.length + count > len(self.kind):
            yield from self._move(max(2 * (self.length + count), self.ample), self.blind)

    def widen(self) -> None:
        """Give h and f columns of their own."""
        if self.blind:
            finish(self._move(len(self.kind), blind=False))

    def _move(self, room: int, blind: bool) -> Job[None]:
        moved = Timeline(0, room, blind)
        for begin in range(0, self.length, MOVED_AT_ONCE):
            if begin:
                yield None
            span = slice(begin, min(begin + MOVED_AT_ONCE, self.length))
            moved._write(begin, {name: getattr(self, name)[span] for name in COLUMNS})
        for name in (*COLUMNS, "blind"):
            setattr(self, name, getattr(moved, name))

    def _write(self, at: int, columns: Mapping[str, NDArray[np.integer]]) -> None:
        for name, values in columns.items():
            if not (self.blind and name in ("h", "f")):
                getattr(self, name)[at : at + len(values)] = values

    def append(self, event: Event) -> None:
        if self.length == len(self.kind) or (self.blind and (event.h or event.f != event.g)):
            self.extend([event])
            return
        for name, value in zip(COLUMNS, event, strict=True):
            getattr(self, name)[self.length] = value
        self.length, self.node_count = self.length + 1, max(self.node_count, event.node + 1)

    def extend(self, reports: Sequence[Report]) -> None:
        only_events = set(map(type, reports)) <= {Event}
        events = cast(Sequence[Event], reports) if only_events else self._as_events(reports)
        self.extend_flat(chain.from_iterable(events))

    def extend_flat(self, values: Iterable[int]) -> None:
        """Add events that are given as their fields, one after another."""
        if not len(rows := np.fromiter(values, np.int64).reshape(-1, len(COLUMNS))):
            return
        columns = dict(zip(COLUMNS, rows.T, strict=True))
        if self.blind and (columns["h"].any() or (columns["f"] != columns["g"]).any()):
            self.widen()
        self.reserve(len(rows))
        self._write(self.length, columns)
        self.length += len(rows)
        self.node_count = max(self.node_count, int(columns["node"].max()) + 1)

    def _as_events(self, reports: Sequence[Report]) -> list[Event]:
        events: list[Event] = []
        for report in reports:
            if isinstance(report, Milestone):
                self.milestones.add(self.total + len(events), report)
                report = Event(report.kind, report.node, report.cost, 0, report.cost, NO_PARENT)
            if report:
                events.append(report)
        return events

    def clear(self) -> None:
        """Keep only the rare milestones, for a search that is not to be replayed."""
        self._cleared, self.length = self.total, 0
        self.milestones.cut_moves(0)

    def cut(self, length: int) -> None:
        """Forget the later events, for a walk that is to go on in another way."""
        self.length = length
        self.milestones.cut(self.total)

    @property
    def total(self) -> int:
        """This counts all the events so far, including any that were cleared."""
        return self._cleared + self.length

    def places(self, kind: Kind) -> Sequence[int]:
        """Return the index of every milestone of one kind."""
        return self.milestones.places(kind)

    def place_of_latest(self, kind: Kind, cursor: int) -> int:
        """Return the index of the last milestone of a kind before the cursor, or -1."""
        count = bisect_left(places := self.places(kind), cursor)
        return places[count - 1] if count else -1

    def latest(self, kind: Kind, cursor: int) -> Milestone | None:
        return self.milestones.get(self.place_of_latest(kind, cursor))

    def count(self, kinds: Iterable[Kind], begin: int, end: int) -> int:
        span = self.kind[begin:end]
        return sum(int(np.count_nonzero(span == int(kind))) for kind in kinds)

    def expanded(self, begin: int, end: int) -> int:
        kinds = self.kind[begin:end]
        highest = int(kinds.max(initial=0))
        return self.count((kind for kind in EXPANDING if kind <= highest), begin, end)
