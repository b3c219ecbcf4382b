"""The state of every node after any number of events."""

import numpy as np
from numpy.typing import NDArray

from core.replay.marks import EXPANDS, MARK_OF, SECOND_LAYER, Mark
from core.replay.timeline import Timeline
from core.search.cost import Bytes, Numbers
from core.search.events import NO_PARENT, Event, Kind

FEW, MANY, STRIDE = 10_000, 1 << 21, 400_000


class State:
    """A cursor on a timeline: the first `cursor` events have happened.

    Moving on applies the events in between, all at once. Moving back starts from a snapshot.
    Snapshots are further apart where there are more nodes, so that they never outweigh the events.
    """

    ROWS = 1

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._make_room(timeline.node_count)

    def _make_room(self, nodes: int) -> None:
        """Allocate the arrays for this many nodes, and go back to before the first event."""
        self.cursor = 0
        self._marks = np.zeros((self.ROWS, nodes), np.uint8)
        self._last = np.zeros((self.ROWS, nodes), np.int32)
        self.marks: Bytes = self._marks[0]
        self.last: NDArray[np.int32] = self._last[0]
        """For each marked node, this holds the index of the event that marked it."""
        self._spacing = max(4096, self._marks.size // (4 if nodes <= MANY else 1))
        self._snapshots: list[tuple[Bytes, NDArray[np.int32]]] = []
        self._visits: tuple[int, NDArray[np.int32]] | None = None
        self._counts: dict[int, int] = {}
        """Among very many nodes, this keeps the count of each mark that has been asked for."""

    def approach(self, cursor: int) -> bool:
        """Seek for no longer than part of a frame, and return whether there is further to go."""
        return self.seek(cursor, STRIDE // self.ROWS).cursor < min(cursor, len(self.timeline))

    def seek(self, cursor: int, most: int | None = None) -> "State":
        """Move the cursor, but stop short rather than apply more than `most` events."""
        cursor = max(0, min(cursor, len(self.timeline)))
        if self.timeline.node_count > len(self.marks):
            self._make_room(max(self.timeline.node_count, 2 * len(self.marks)))
        nearest = min(cursor // self._spacing, len(self._snapshots))
        if cursor < self.cursor or nearest * self._spacing > self.cursor:
            self.cursor = nearest * self._spacing
            self._marks[:], self._last[:] = self._snapshots[nearest - 1] if nearest else (0, 0)
            self._counts = {}
        cursor = cursor if most is None else min(cursor, self.cursor + most)
        while self.cursor < cursor:
            next_snapshot = (len(self._snapshots) + 1) * self._spacing
            self._apply(min(cursor, next_snapshot))
            if self.cursor == next_snapshot:
                self._snapshots.append((self._marks.copy(), self._last.copy()))
        return self

    def cut(self, length: int) -> None:
        """Let go of the events that the timeline is about to forget."""
        self.seek(min(self.cursor, length))
        del self._snapshots[length // self._spacing :]
        self._visits = None

    def _apply(self, end: int) -> None:
        # Where a node comes twice, NumPy keeps the value assigned last.
        nodes = self.timeline.node[self.cursor : end].astype(np.intp)
        self._counts = self._counts if len(nodes) < FEW else {}
        changed = np.unique(nodes) if self._counts else nodes[:0]
        before = self.marks[changed]
        self.marks[nodes] = MARK_OF.take(self.timeline.kind[self.cursor : end])
        for mark in self._counts:
            self._counts[mark] += int((self.marks[changed] == mark).sum() - (before == mark).sum())
        self.last[nodes] = np.arange(self.cursor, end, dtype=np.int32)
        self.cursor = end

    def _row(self, mark: int) -> int:
        return 0

    @property
    def latest(self) -> Event | None:
        return self.timeline[self.cursor - 1] if self.cursor else None

    @property
    def expanded(self) -> int:
        return self.timeline.expanded(0, self.cursor)

    @property
    def visits(self) -> NDArray[np.int32]:
        """This counts how often each node has been expanded."""
        then, counts = self._visits or (0, np.zeros(len(self.marks), np.int32))
        span = slice(*sorted((then, self.cursor)))
        nodes = self.timeline.node[span][EXPANDS.take(self.timeline.kind[span])]
        np.add.at(counts, nodes, np.int32(1 if then < self.cursor else -1))
        self._visits = self.cursor, counts
        return counts

    def visits_to(self, node: int) -> int:
        """Return how often one node has been expanded. After a jump it is quicker than `visits`."""
        events = np.flatnonzero(self.timeline.node[: self.cursor] == node)
        return int(np.count_nonzero(EXPANDS.take(self.timeline.kind[events])))

    def count(self, mark: Mark) -> int:
        if (count := self._counts.get(mark)) is None:
            count = int(np.count_nonzero(self._marks[self._row(mark)] == int(mark)))
        if self.ROWS == 1 and len(self.marks) > MANY:
            self._counts[int(mark)] = count
        return count

    def events(self, mark: Mark) -> Numbers:
        """Return the index of the latest event of each node that has this mark."""
        row = self._row(mark)
        return np.asarray(
            self._last[row].take(np.flatnonzero(self._marks[row] == int(mark))), np.int64
        )

    def values(self, node: int, beside: Mark | None = None) -> Event | None:
        """Return a node's latest event, if any. `beside` picks the layer that holds that mark."""
        row = 0 if beside is None else self._row(beside)
        return self.timeline[self._last.item(row, node)] if self._marks.item(row, node) else None

    def route(self, node: int, most: int = MANY) -> list[int]:
        """Return a node's last `most` ancestors and the node, or nothing if it has no values."""
        row, route = self._row(self.marks[node]), dict[int, None]()
        parents, last = self.timeline.parent.data, self._last[row].data
        marks = self._marks[row].data
        while node != NO_PARENT and marks[node] > Mark.SEEN and len(route) <= most:
            if node in route:  # A search that forgets, or is in mid-repair, can leave a ring.
                break
            route[node] = None
            node = parents[last[node]]
        return list(route)[::-1]


class LayeredState(State):
    """The state of a search that has rounds, or that can put two marks on a node.

    Rows 1 and 2 are the layers, and row 0 is whichever of them shows.
    """

    ROWS = 3
    ROW_OF = np.array([0 if not mark else 2 if mark in SECOND_LAYER else 1 for mark in Mark])

    def _row(self, mark: int) -> int:
        return int(self.ROW_OF[mark])

    def _apply(self, end: int) -> None:
        rounds = np.flatnonzero(self.timeline.kind[self.cursor : end] == int(Kind.ROUND))
        if len(rounds):  # Fading twice is the same as fading once, so only the last one matters.
            self._mark(self.cursor + int(rounds[-1]))
            for faded in (Mark.EXPANDED, Mark.ASIDE):
                np.putmask(self._marks[:2], self._marks[:2] == int(faded), int(Mark.EARLIER))
        self._mark(end)

    def _mark(self, end: int) -> None:
        nodes = self.timeline.node[self.cursor : end].astype(np.intp)
        marks = MARK_OF.take(self.timeline.kind[self.cursor : end])
        rows = self.ROW_OF.take(marks)  # A milestone lands in row 0, which is then made anew.
        self._marks[rows, nodes] = marks
        self._last[rows, nodes] = np.arange(self.cursor, end, dtype=np.int32)
        showing = 1 + (self._marks[2, nodes] > self._marks[1, nodes])
        self.marks[nodes] = self._marks[showing, nodes]
        self.last[nodes] = self._last[showing, nodes]
        self.cursor = end
