"""From OpenStreetMap's turn restrictions, which name ways, to bans, which list nodes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from core.search.arcs import Arcs
from core.spaces.roads.turns import Ban, ends_from

ABSENT = -1
"""This stands for a node that is not in the network."""
MOST_MEMBERS = 100


class Member(NamedTuple):
    kind: str
    """The kind is 'node', 'way' or 'relation'."""
    ref: int
    role: str


class Restriction(NamedTuple):
    rule: str
    members: Sequence[Member]


def bans_of(
    restriction: Restriction, nodes_of: Callable[[Member], list[int]], streets: Arcs
) -> Iterator[Ban]:
    """Yield what a restriction forbids. One whose own route cannot be driven forbids nothing."""

    def members(role: str, kind: str = "way") -> list[list[int]]:
        listed = dict.fromkeys(restriction.members[:MOST_MEMBERS])
        return [nodes_of(each) for each in listed if (each.role, each.kind) == (role, kind)]

    def can_drive(nodes: Sequence[int]) -> bool:
        steps = pairwise(nodes)
        return ABSENT not in nodes and all(streets.find(*step) is not None for step in steps)

    vias = members("via") or members("via", "node")
    for middle in filter(can_drive, _chains(vias)):
        exits: dict[int, set[int]] = {}
        for source, target in product(members("from"), members("to")):
            pairs = [*product(_beside(middle[0], source), _beside(middle[-1], target))]
            if source == target and len(pairs) > 1:  # One way that runs on through the junction.
                pairs = [(a, b) for a, b in pairs if (a == b) == ("u_turn" in restriction.rule)]
            for before, after in pairs:
                if can_drive((before, middle[0])) and can_drive((middle[-1], after)):
                    exits.setdefault(before, set()).add(after)
        for before, afters in exits.items():
            if restriction.rule.startswith("no_"):
                yield from ((before, *middle, after) for after in afters)
                continue
            for passed, allowed in enumerate([*({node} for node in middle[1:]), afters], 1):
                others = set(ends_from(streets, middle[passed - 1])) - allowed
                yield from ((before, *middle[:passed], other) for other in others)


def _beside(node: int, way: Sequence[int]) -> set[int]:
    """Return the nodes next to one on a way."""
    return {b if a == node else a for a, b in pairwise(way) if node in (a, b)}


def _chains(ways: Sequence[list[int]]) -> Iterator[list[int]]:
    """Yield each run of nodes that passes along all of some ways, in whatever order they come."""
    if not all(ways):
        return
    for begin in {end for way in ways for end in (way[0], way[-1])}:
        chain, left = [begin], [*ways]
        while way := next((way for way in left if chain[-1] in (way[0], way[-1])), None):
            chain += way[1:] if way[0] == chain[-1] else way[-2::-1]
            left.remove(way)
        if not left:
            yield chain
