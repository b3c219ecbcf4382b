"""How a search's work grows: its expansions at each f or, for IDA*, in each round."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from core.replay.marks import EXPANDS
from core.runs.run import Run
from core.search.events import Kind

MOST_BARS = 40


class Growth(NamedTuple):
    by_round: bool
    labels: list[str]
    """Each bar is labelled by its lowest f, or by its round's threshold."""
    counts: list[int]
    so_far: list[int]
    """These are the counts up to the cursor."""


def growth(run: Run, cursor: int) -> Growth:
    return _by_round(run, cursor) if run.guide.order == "route" else _by_f(run, cursor)


def _by_round(run: Run, cursor: int) -> Growth:
    """Count expansions by round from the milestones, since not every event may be recorded."""
    timeline, places = run.timeline, run.timeline.places(Kind.ROUND)
    rounds = [timeline.milestones[place] for place in places]
    edges = np.array([*(int(each.figures["expanded"]) for each in rounds), run.expanded])
    done = run.expanded if cursor == len(timeline) else timeline.expanded(0, cursor)
    if begun := bisect_left(places, cursor):
        done = max(done, int(edges[begun - 1]))
    counts, so_far = (np.diff(np.minimum(edges, most)).tolist() for most in (run.expanded, done))
    labels = [run.layout.shown(each.cost, 1) for each in rounds]
    return Growth(True, labels[-MOST_BARS:], counts[-MOST_BARS:], so_far[-MOST_BARS:])


def _by_f(run: Run, cursor: int) -> Growth:
    timeline, unit = run.timeline, run.layout.unit
    events = np.flatnonzero(EXPANDS.take(timeline.kind[: len(timeline)]))
    if not len(events):
        return Growth(False, [], [], [])
    f = timeline.f.take(events)
    low = int(f.min()) // unit * unit
    width = ((int(f.max()) - low) // unit // MOST_BARS + 1) * unit
    bars = (f - low) // width
    counts = np.bincount(bars)
    so_far = np.bincount(bars[: np.searchsorted(events, cursor)], minlength=len(counts))
    used, exact = np.flatnonzero(counts), np.array_equal(bars * width + low, f)
    labels = [run.layout.shown(low + bar * width) + ("" if exact else "+") for bar in used.tolist()]
    return Growth(False, labels, counts[used].tolist(), so_far[used].tolist())
