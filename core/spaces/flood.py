"""The cost of reaching every node, by running Dijkstra's algorithm until nothing is left."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.jobs import Job
from core.replay.recording import record
from core.replay.timeline import Timeline
from core.search.best_first import dijkstra
from core.search.cost import INFINITE, Numbers
from core.search.events import EXPAND
from core.search.outcome import Outcome
from core.search.rules import Rules

NO_GOAL = -1

Kernel = Callable[[Any, Rules, Timeline], Job[Outcome] | None]


def flood(problem: Any, size: int, compiled: Kernel) -> Job[Numbers]:
    """The problem must have no heuristic, and is used up."""
    problem.goal = NO_GOAL
    found, timeline, rules = np.full(size, INFINITE), Timeline(size), Rules(overestimate_factor=0)
    job = compiled(problem, rules, timeline) or record(dijkstra(problem, rules), timeline)
    going = True
    while going:
        going = next(job, False) is None
        settled = np.flatnonzero(timeline.kind[: len(timeline)] == int(EXPAND))
        found[timeline.node[settled]] = timeline.g[settled]
        timeline.clear()
        yield None
    return found
