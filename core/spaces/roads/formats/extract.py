"""OpenStreetMap's nodes, ways and relations, gathered in any order and made into a network."""

from array import array
from collections.abc import Sequence
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from core.errors import LabError
from core.search.cost import Flags, Numbers
from core.spaces.roads.formats import tags as tagging
from core.spaces.roads.formats.restrictions import ABSENT, Member, Restriction, bans_of
from core.spaces.roads.formats.tags import Road, Tags
from core.spaces.roads.network import (
    DEGREE,
    MAX_NODES,
    OSM_CREDIT,
    Floats,
    Network,
    Ways,
    great_circle,
    of_stretches,
    on_the_globe,
    straight,
)
from core.words import printable

NOWHERE = 2**31 - 1
"""Osmium gives this coordinate to a node that has no place."""
SECOND_HAND = -1
"""A place that a way gives for its node has this rank, which is below any other."""

T = TypeVar("T")


class Stamp(NamedTuple):
    """The id of an OpenStreetMap object, and which version of it this is."""

    id: int
    version: int = 0
    edited: bool = False
    deleted: bool = False

    def rank(self, tags: Tags) -> int:
        """Rank an entry among those for its object. Overpass repeats some without tags."""
        return 8 * self.version + 4 * self.deleted + 2 * self.edited + bool(tags)


class _Latest(Generic[T]):
    """The value of the highest-ranking entry for each id, where that is of any use."""

    def __init__(self) -> None:
        self.kept: dict[int, T] = {}
        self._ranks: dict[int, int] = {}

    def offer(self, stamp: Stamp, tags: Tags, value: T | None) -> None:
        if (rank := stamp.rank(tags)) >= self._ranks.get(stamp.id, rank):
            self._ranks[stamp.id] = rank
            if value is None or stamp.deleted:
                self.kept.pop(stamp.id, None)
            else:
                self.kept[stamp.id] = value


class Extract:
    """A collector for the objects of any reader. Places are in ten-millionths of a degree."""

    def __init__(self) -> None:
        self._places = array("q")
        """Each row has a node's id, a rank, a latitude and a longitude."""
        self._barriers = array("q")
        """Each row has a node's id and a rank."""
        self._ways = _Latest[tuple[Road, Sequence[int]]]()
        self._restrictions = _Latest[Restriction]()
        self._ref_count = 0

    def add_node(self, stamp: Stamp, tags: Tags, place: tuple[int, int] | None) -> None:
        rank = stamp.rank(tags)
        if stamp.deleted or place:
            self._places.extend((stamp.id, rank))
            self._places.extend(place if place and not stamp.deleted else (NOWHERE, NOWHERE))
        if tags and tagging.blocks(tags):
            self._barriers.extend((stamp.id, rank))

    def add_place(self, ref: int, place: tuple[int, int]) -> None:
        """Take a node's place from somewhere other than the node's own entry."""
        self._places.extend((ref, SECOND_HAND, *place))

    def add_places(self, refs: Sequence[int], degrees: Floats) -> None:
        """Take many such places at once, as rows of latitude and longitude in degrees."""
        columns = refs, np.full(len(refs), SECOND_HAND), np.rint(degrees * DEGREE).astype(np.int64)
        self._places.frombytes(np.column_stack(columns).tobytes())

    @property
    def place_count(self) -> int:
        return len(self._places) // 4

    def add_way(self, stamp: Stamp, tags: Tags, refs: Sequence[int]) -> None:
        road = tagging.road_of(tags)
        self._ways.offer(stamp, tags, road and (road, array("q", refs)))
        self._ref_count += len(refs) * bool(road)
        if self._ref_count > 4 * MAX_NODES:
            raise LabError(f"its roads have more nodes than the limit, {MAX_NODES:,}")

    def add_relation(self, stamp: Stamp, tags: Tags, members: Sequence[Member]) -> None:
        rule = tagging.restriction_of(tags)
        self._restrictions.offer(stamp, tags, Restriction(rule, members) if rule else None)

    def _refs(self) -> Numbers:
        """Return the ids along every road, one road after another, each as it can be driven."""
        every = array("q")
        for road, refs in self._ways.kept.values():
            every.extend(refs if road.forward else refs[::-1])
        return np.array(every, np.int64)

    def network(self) -> Network:
        """Build the network. A stretch with a missing node is left out, but not its whole way."""
        if not self._ways.kept:
            raise LabError("it has no drivable road")
        rows, refs = np.array(self._places, np.int64).reshape(-1, 4), self._refs()
        order = np.argsort(rows[:, 1], kind="stable")
        order = order[np.argsort(rows[:, 0].take(order), kind="stable")]
        is_best = np.append(np.diff(rows[:, 0].take(order)) != 0, True)[: len(rows)]
        rows = rows.take(order[is_best], 0)
        ids, ranks, degrees = rows[:, 0].copy(), rows[:, 1], rows[:, 2:]
        places, known = _find(ids, refs)
        known[known] = degrees[places[known], 0] != NOWHERE
        if not known.any():
            remedy = "from Overpass, ask for them with (._;>;); out;"
            raise LabError(f"it has no drivable road with its nodes; {remedy}")
        roads, lists = zip(*self._ways.kept.values(), strict=True)
        way_of = np.repeat(np.arange(len(roads)), [*map(len, lists)])
        ways = _ways(roads, _ferry_speeds(roads, way_of, degrees.take(places, 0), known))
        kept = known[:-1] & known[1:] & (way_of[:-1] == way_of[1:])
        ends = np.column_stack([places[:-1], places[1:]])[kept]
        plain = of_stretches(ids, degrees, ends, way_of[:-1][kept], ways, credit=OSM_CREDIT)
        blocking, their_ranks = np.array(self._barriers, np.int64).reshape(-1, 2).T
        nodes, on_a_road = _find(plain.ids, blocking)
        is_latest = their_ranks >= ranks[_find(ids, blocking)[0]]
        barriers = sorted(set(nodes[on_a_road & is_latest].tolist()))
        return plain.with_rules(self._bans(plain), barriers)

    def _bans(self, network: Network) -> list[Sequence[int]]:
        def nodes_of(member: Member) -> list[int]:
            way = self._ways.kept.get(member.ref)
            refs = [member.ref] if member.kind == "node" else way[1] if way else []
            nodes, found = _find(network.ids, np.array(refs, np.int64))
            return [node for node, _ in groupby(np.where(found, nodes, ABSENT).tolist())]

        bans, length = set[Sequence[int]](), 0
        for restriction in self._restrictions.kept.values():
            for ban in bans_of(restriction, nodes_of, network.streets("distance")):
                bans.add(ban)
                if (length := length + len(ban)) > MAX_NODES:
                    raise LabError(f"its turn restrictions pass over {MAX_NODES:,} nodes in all")
        return sorted(bans, key=tuple)


def in_units(latitude: str | float, longitude: str | float) -> tuple[int, int]:
    """Return a place in ten-millionths of a degree."""
    north, east = float(latitude), float(longitude)
    if not (-90 <= north <= 90 and -180 <= east <= 180):
        raise ValueError(f"latitude {north:g}, longitude {east:g} is not on the Earth")
    return round(north * DEGREE), round(east * DEGREE)


def _find(ids: Numbers, wanted: Numbers) -> tuple[Numbers, Flags]:
    """Return where each wanted id is among some sorted ones, and whether it is there at all."""
    at = np.minimum(ids.searchsorted(wanted), len(ids) - 1)
    return at, ids[at] == wanted if len(ids) else np.zeros(len(wanted), bool)


def _ferry_speeds(
    roads: Sequence[Road], way_of: Numbers, degrees: Numbers, known: Flags
) -> dict[int, float]:
    """Return the km/h of each way that says how long it takes, if all of it is there."""
    speeds = {}
    for way, road in enumerate(roads):
        if road.seconds and known[span := slice(*way_of.searchsorted([way, way + 1]))].all():
            places = on_the_globe(degrees[span] / DEGREE)
            metres = great_circle(straight(places[:-1], places[1:])).sum()
            speeds[way] = float(np.clip(metres * 3.6 / road.seconds, 1, 999))
    return speeds


def _ways(roads: Sequence[Road], timed: dict[int, float]) -> Ways:
    names, kinds, *limits, _ = zip(*roads, strict=True)
    forward, backward = (np.array(each, float) for each in limits)
    both = (forward > 0) & (backward > 0)
    speeds = np.where(forward > 0, forward, backward)
    back = np.where(both, backward, speeds)
    speeds[[*timed]] = back[[*timed]] = [*timed.values()]
    differ = back if (back != speeds).any() else None
    return Ways([*map(printable, names)], np.array(kinds, np.uint8), speeds, both, differ)
