"""Islands and one-way traps: which nodes can be driven both to and from."""

from collections import defaultdict

import numpy as np

from core.search.arcs import Arcs
from core.search.cost import Flags
from core.spaces.components import connected_components


def largest_strong_component(arcs: Arcs) -> Flags:
    """Return the largest set of nodes that can all be reached from each other.

    Two-way streets are merged first, all at once, which leaves little for Kosaraju's algorithm.
    """
    tails, heads = np.repeat(np.arange(arcs.size), np.diff(arcs.firsts)), arcs.ends.astype(np.int64)
    keys, turned = tails * arcs.size + heads, heads * arcs.size + tails
    two_way = keys[np.minimum(keys.searchsorted(turned), len(keys) - 1)] == turned
    once = two_way & (tails < heads)
    district = connected_components(arcs.size, tails[once], heads[once])
    onward, back = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    between = district[tails] != district[heads]
    for tail, head in zip(
        *(district[ends[between]].tolist() for ends in (tails, heads)), strict=True
    ):
        onward[tail].append(head)
        back[head].append(tail)
    loop, seen = np.arange(arcs.size), set[int]()
    finished = [each for node in list(onward) for each in _finishing(onward, node, seen)]
    seen = set()
    for node in reversed(finished):
        if node not in seen:
            loop[_finishing(back, node, seen)] = node
    loop = loop[district]
    found: Flags = loop == np.bincount(loop).argmax()
    return found


def _finishing(onward: dict[int, list[int]], start: int, seen: set[int]) -> list[int]:
    """The new nodes that a depth-first search reaches, in the order in which it leaves them."""
    if start in seen:
        return []
    seen.add(start)
    trail, left = [(start, iter(onward[start]))], []
    while trail:
        for node in trail[-1][1]:
            if node not in seen:
                seen.add(node)
                trail.append((node, iter(onward[node])))
                break
        else:
            left.append(trail.pop()[0])
    return left
