"""The cost of reaching every node, by running Dijkstra's algorithm until nothing is left."""

from typing import Any

import numpy as np

from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.best_first import dijkstra
from core.search.cost import INFINITE, Numbers
from core.search.events import EXPAND
from core.search.numbering import NO_GOAL
from core.search.rules import Rules
from core.spaces.methods import Recorder


def flood(problem: Any, size: int, record: Recorder) -> Job[Numbers]:
    """Return the cost from a problem's start to every node. It must have no heuristic.

    The problem loses its goal, so it cannot be searched afterwards.
    """
    problem.goal = NO_GOAL
    found, timeline, rules = np.full(size, INFINITE), Timeline(size), Rules(overestimate_factor=0)
    job = record(dijkstra, problem, rules, timeline, None)
    going = True
    while going:
        going = next(job, False) is None
        settled = np.flatnonzero(timeline.kind[: len(timeline)] == int(EXPAND))
        found[timeline.node[settled]] = timeline.g[settled]
        timeline.clear()
        yield None
    return found
