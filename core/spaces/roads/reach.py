"""Islands and one-way traps: which nodes can be driven both to and from."""

from collections import defaultdict

import numpy as np

from core.search.arcs import Arcs
from core.search.cost import Flags
from core.spaces.components import connected_components
from core.spaces.roads.turns import tails_of


def largest_strong_component(arcs: Arcs) -> Flags:
    """Return the largest set of nodes that can all be reached from each other.

    Two-way streets are merged first, all at once, which leaves little for Kosaraju's algorithm.
    """
    tails, heads = tails_of(arcs).astype(np.int64), arcs.ends.astype(np.int64)
    keys, turned = tails * arcs.size + heads, heads * arcs.size + tails
    two_way = keys[np.minimum(keys.searchsorted(turned), len(keys) - 1)] == turned
    once = two_way & (tails < heads)
    district = connected_components(arcs.size, tails[once], heads[once])
    onward, back = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    tails, heads = district[tails], district[heads]
    for tail, head in np.column_stack([tails, heads])[tails != heads].tolist():
        onward[tail].append(head)
        back[head].append(tail)
    component, seen = np.arange(arcs.size), set[int]()
    finished = [each for node in list(onward) for each in _postorder(onward, node, seen)]
    seen = set()
    for node in reversed(finished):
        if node not in seen:
            component[_postorder(back, node, seen)] = node
    component = component[district]
    found: Flags = component == np.bincount(component).argmax()
    return found


def _postorder(onward: dict[int, list[int]], start: int, seen: set[int]) -> list[int]:
    """Return the new nodes that a depth-first search reaches, in postorder."""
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
