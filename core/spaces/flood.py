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


def flood(
    problem: Any, size: int, record: Recorder, past: tuple[int, int] | None = None
) -> Job[Numbers]:
    """Return the cost from a problem's start to every node. It must have no heuristic.

    The problem loses its goal, so it cannot be searched afterwards. `past` is a node and a cost:
    the flood then stops that much beyond the node, and all that is further gets the cost there.
    """
    problem.goal = NO_GOAL
    found, timeline, rules = np.full(size, INFINITE), Timeline(size), Rules(overestimate_factor=0)
    job = record(dijkstra, problem, rules, timeline, None)
    going = True
    while going:
        going = next(job, False) is None
        settled = np.flatnonzero(timeline.kind[: len(timeline)] == int(EXPAND))
        found[timeline.node[settled]] = timeline.g[settled]
        cap = INFINITE if past is None else min(int(found[past[0]]) + past[1], INFINITE)
        going = going and timeline.g[settled].max(initial=0) < cap
        timeline.clear()
        yield None
    np.minimum(found, cap, out=found)
    return found
