"""The trace table of the search on show, worked out a few rows at a time."""

from bisect import bisect
from collections.abc import Iterator
from itertools import islice

from core.runs.run import Run
from core.spaces.table import is_small
from core.teaching import readings
from core.teaching.trace import Row, leading_rows

MOST_ROWS, MOST_LISTED, SLICE = 2000, 12, 8


class TraceTable:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.rows: list[Row] = []
        self.is_whole = is_small(run.layout) and run.bases is None
        """If true, each row lists every open node."""
        self.done = False
        self._making: Iterator[Row] | None = None

    def work(self) -> bool:
        if self.done or not self.run.done:
            return False
        most = None if self.is_whole else MOST_LISTED
        self._making = self._making or leading_rows(self.run, MOST_ROWS, most)
        more = list(islice(self._making, SLICE))
        self.rows += more
        self.done = len(more) < SLICE
        return True

    def so_far(self) -> list[Row]:
        """Return the rows that have begun by the run's cursor. The last may be unfinished."""
        run, cursor = self.run, self.run.state.cursor
        rows = self.rows[: bisect(self.rows, cursor, key=lambda row: row.begin)]
        if rows and cursor < (last := rows[-1]).end:
            waiting = readings.waiting(run)[0]
            listed = waiting[: None if self.is_whole else MOST_LISTED].tolist()
            now = [run.timeline[index] for index in listed]
            rows[-1] = last._replace(waiting=now, more=len(waiting) - len(now))
        return rows

    @property
    def is_cut(self) -> bool:
        return self.done and len(self.rows) < self.run.expanded
