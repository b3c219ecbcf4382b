"""Getting a hierarchy: from the cache on disk, from the kernel or from plain Python."""

from hashlib import blake2b

import numpy as np

from core import cache, kernels
from core.errors import LabError
from core.jobs import Job, finish
from core.search import contraction
from core.search.arcs import Arcs
from core.search.hierarchy import Hierarchy

VERSION = 1
"""The cache's files have this version. Raise it with anything that changes a hierarchy."""
WORTH_KEEPING = 20_000
"""A graph with fewer arcs than this is contracted about as quickly as a file is read."""
EFFORT = 30_000
"""This many arcs are looked at between pauses, which takes under a millisecond."""


def contract(arcs: Arcs) -> Job[Hierarchy]:
    """Contract a graph with the kernel, if that has been built."""
    if not (kernel := kernels.load("core.spaces.arcs._contraction")):
        return (yield from contraction.contract(arcs))
    graph = kernel.Contraction(arcs, contraction.PATIENCE, contraction.MOST_PAIRS, contraction.LAST)
    while graph.done < arcs.size:
        graph.advance(EFFORT, contraction.most_shortcuts(arcs))
        if graph.stuck:
            raise LabError(contraction.TOO_DENSE)
        yield (graph.done / arcs.size) ** 4  # The last nodes take by far the longest.
    *up, up_middles = graph.flat(True)
    yield 1.0
    *down, down_middles = graph.flat(False)
    yield 1.0
    ranks = np.asarray(graph.ranks)
    return Hierarchy(ranks, Arcs(*up), Arcs(*down), up_middles, down_middles, graph.work)


def load_or_contract(arcs: Arcs) -> Job[Hierarchy]:
    """Return a graph's hierarchy from the cache on disk, or else make it and store it there."""
    if len(arcs.ends) < WORTH_KEEPING:
        return (yield from contract(arcs))
    digest = blake2b(digest_size=16)
    for array in (arcs.firsts, arcs.ends, arcs.costs):
        for begin in range(0, len(array), 1 << 16):
            digest.update(array[begin : begin + (1 << 16)].data)
            yield 0.0
    name = f"hierarchy-{VERSION}-{digest.hexdigest()}"
    if (found := cache.load(name)) and len(found) == 10:
        up, down = (
            Arcs(found[f"{way}_firsts"], found[f"{way}_ends"], found[f"{way}_costs"])
            for way in ("up", "down")
        )
        middles = found["up_middles"], found["down_middles"]
        return Hierarchy(found["ranks"], up, down, *middles, int(found["work"]))
    new = yield from contract(arcs)
    arrays = {"ranks": new.ranks, "work": np.array(new.work)}
    arrays |= {"up_middles": new.up_middles, "down_middles": new.down_middles}
    for way, own in (("up", new.up), ("down", new.down)):
        arrays |= {f"{way}_firsts": own.firsts, f"{way}_ends": own.ends, f"{way}_costs": own.costs}
    finish(cache.storing(name, arrays))
    return new
