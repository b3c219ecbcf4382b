"""Runs a compiled search in slices, each of which writes its events straight into a timeline."""

from collections.abc import Callable
from typing import Any

from core.jobs import Job
from core.replay.timeline import Timeline


def run_in_slices(
    kernel: Any,
    search: Any,
    timeline: Timeline,
    events: int,
    over: int,
    collect: Callable[[], object] = lambda: None,
) -> Job[None]:
    """Advance a kernel `events` at a time until it ends. A slice may add `over` more events.

    `collect` is called after each slice, for whatever else the kernel has made.
    """
    while True:
        yield from timeline.reserving(events + over)
        sink = kernel.Sink(timeline)
        ended = search.advance(sink, timeline.length + events)
        timeline.milestones.add_paths(sink.paths)
        timeline.length = sink.length
        collect()
        if ended:
            return
        yield None
