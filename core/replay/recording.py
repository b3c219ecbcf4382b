"""Pulls a search's events into a timeline, a slice at a time."""

from itertools import islice

from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.events import Search
from core.search.outcome import Outcome, OverBudget

SLICE = 256
"""This many events are pulled between pauses, which takes well under a millisecond."""


def within(job: Job[Outcome], timeline: Timeline, budget: int) -> Job[Outcome]:
    """Stop a compiled search at a budget, and cut its timeline to what `record` would give."""
    while True:
        try:
            progress, outcome = next(job), None
        except StopIteration as end:
            progress, outcome = None, end.value
        if timeline.total >= budget:
            timeline.cut(len(timeline) - (timeline.total - budget))
            return OverBudget(budget)
        if isinstance(outcome, Outcome):
            return outcome
        yield progress


def record(search: Search, timeline: Timeline, budget: int | None = None) -> Job[Outcome]:
    """Run a search as a job, each step of which adds one slice of events to the timeline."""
    ending: list[Outcome] = []

    def to_the_end() -> Search:
        ending.append((yield from search))
        return ending[0]

    events = to_the_end()
    while True:
        allowed = SLICE if budget is None else min(SLICE, max(budget - timeline.total, 0))
        yield from timeline.reserving(allowed)
        timeline.extend(list(islice(iter(events.__next__, None), allowed)))  # Or up to a pause.
        if ending:
            return ending[0]
        if budget is not None and timeline.total >= budget:
            return OverBudget(timeline.total)
        yield None
