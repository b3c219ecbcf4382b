"""Runs a compiled search in slices, each of which writes its events straight into a timeline."""

from typing import Any

from core.jobs import Job
from core.replay.timeline import Timeline


def run_in_slices(
    kernel: Any, search: Any, timeline: Timeline, events: int, over: int
) -> Job[None]:
    """Advance a kernel `events` at a time until it ends. A slice may add `over` more events."""
    while True:
        yield from timeline.reserving(events + over)
        sink = kernel.Sink(timeline)
        ended = search.advance(sink, timeline.length + events)
        timeline.milestones.add_paths(sink.paths)
        timeline.length = sink.length
        if ended:
            return
        yield None
