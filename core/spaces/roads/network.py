"""The streets of a place, as flat arrays. It never changes, and every layout on it shares it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.derived import cached, inherit
from core.errors import LabError
from core.search.arcs import Arcs, Nodes
from core.search.cost import Bytes, Flags, Numbers
from core.spaces.roads import reach
from core.spaces.roads.turns import Ban, Step, Turns

UNIT = 100_000
"""This whole number stands for a metre, a second, or 1 of a file's own costs."""
DEGREE = 10_000_000
EARTH = 6_371_008.8
"""This is the Earth's mean radius, in metres."""
MAX_NODES, MAX_BYTES = 2_000_000, 500_000_000
MOST_COST = 1 << 55
"""All roads together cost at most this, so that no sum can overflow, even with a weight."""
MINOR, MAIN, FAST = range(3)
OSM_CREDIT = "© OpenStreetMap contributors"

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Ways:
    """What is the same along each whole road, which OpenStreetMap calls a way."""

    names: Sequence[str]
    kinds: Bytes
    speeds: Floats
    """Speeds are in km/h."""
    both: Flags
    """This is set where a way can also be driven against the order of its nodes."""
    back_speeds: Floats | None = None
    """These are the speeds in that direction, if any of them differs."""


def on_the_globe(degrees: Floats) -> Floats:
    """Turn rows of latitude and longitude into x, y and z, in metres from the Earth's centre."""
    lat, lon = np.radians(degrees).T
    ways = np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)
    return np.asarray(EARTH * np.column_stack(ways))


def straight(one: Floats, other: Floats) -> Floats:
    """Return the distance through the Earth, which is never longer than that along it."""
    dx, dy, dz = (one - other).T
    return np.asarray(np.sqrt(dx * dx + dy * dy + dz * dz))


def great_circle(straight_line: Floats) -> Floats:
    """Return the metres along the Earth's surface between places this far apart through it."""
    return np.asarray(2 * EARTH * np.arcsin(np.minimum(straight_line / (2 * EARTH), 1)))


@dataclass(frozen=True, eq=False)
class Network:
    ids: Numbers
    """The ids are sorted. A node's number is its index here, which settles ties."""
    degrees: Nodes
    """This holds each node's latitude and longitude, in ten-millionths of a degree."""
    tails: Nodes
    heads: Nodes
    way_of: Nodes
    """These three describe each stretch: a straight piece of road from one node to the next."""
    ways: Ways
    own_costs: Numbers | None = None
    """These are the stretches' costs, if the file gives them."""
    credit: str = ""
    recipe: str = ""
    """If this is a generated town, its recipe makes it again."""
    river: Floats | None = None
    """This is the middle line of a generated town's river, in degrees."""
    bans: Sequence[Ban] = ()
    barriers: Sequence[int] = ()
    """These nodes can be driven up to, but not through."""
    is_to_scale: bool = True
    """This is false if the file gave no places, so that they were made up from its costs."""

    def __post_init__(self) -> None:
        if not len(self.tails):
            raise LabError("it has no drivable road")
        if self.size > MAX_NODES:
            raise LabError(f"it has {self.size:,} nodes, and the limit is {MAX_NODES:,}")
        if (np.abs(self.degrees.astype(np.int64)) > (90 * DEGREE, 180 * DEGREE)).any():
            raise LabError("it has a node whose latitude or longitude is not on the Earth")
        if self._turn_count() > 4 * MAX_NODES:
            raise LabError("its restrictions and barriers make more turns than can be followed")
        for cost in self.costs_offered:
            if max(self._amounts(cost, back).sum() for back in (False, True)) * UNIT > MOST_COST:
                raise LabError("its costs add up to more than can be counted")

    def _turn_count(self) -> int:
        """Return about how many turns must be looked at to apply the bans and barriers."""
        if not (self.bans or self.barriers):
            return 0
        arms = np.bincount(np.append(self.tails, self.heads), minlength=self.size)
        return int(arms[[*chain(*self.bans)]].sum() + (arms[[*self.barriers]] ** 2).sum())

    @property
    def size(self) -> int:
        return len(self.ids)

    @property
    def costs_offered(self) -> tuple[str, ...]:
        return ("distance", "time") if self.own_costs is None else ("distance",)

    @cached_property
    def places(self) -> Floats:
        return on_the_globe(self.degrees / DEGREE)

    @cached_property
    def _straight(self) -> Floats:
        return straight(self.places.take(self.tails, 0), self.places.take(self.heads, 0))

    @cached_property
    def _east_and_south(self) -> Floats:
        middle = self.places.mean(0)
        east = np.cross((0, 0, 1), middle) if middle[:2].any() else np.array([0.0, 1, 0])
        axes = np.array([east, np.cross(east, middle)])
        return np.asarray(axes.T / np.maximum(np.linalg.norm(axes, axis=1), 1e-9))

    def flattened(self, places: Floats) -> NDArray[np.float32]:
        """Project places to metres east and south of the map's middle, as seen from above it."""
        return np.asarray(np.einsum("ij,jk->ik", places, self._east_and_south), np.float32)

    @cached_property
    def points(self) -> NDArray[np.float32]:
        return self.flattened(self.places)

    @cached_property
    def _metres(self) -> Floats:
        return great_circle(self._straight)

    def _amounts(self, cost: str, back: bool) -> Floats:
        if self.own_costs is not None:
            return self.own_costs.astype(float)
        if cost == "distance":
            return self._metres
        ways = self.ways
        speeds = ways.back_speeds if back and ways.back_speeds is not None else ways.speeds
        return np.asarray(self._metres * 3.6 / speeds[self.way_of])

    def _costs(self, cost: str, back: bool = False) -> Numbers:
        """Return the cost of each stretch, from its tail to its head or else back."""
        if self.own_costs is not None:
            return self.own_costs * UNIT
        whole = np.ceil(self._amounts(cost, back) * UNIT).astype(np.int64)
        return whole + 1  # The 1 is for `scale`.

    def streets(self, cost: str, backward: bool = False) -> Arcs:
        """Return an arc for each direction in which a stretch can be driven, ignoring turns."""
        return self._streets(cost, backward)

    @cached
    def _streets(self, cost: str, backward: bool) -> Arcs:
        both = self.ways.both[self.way_of]
        ends = np.append(self.tails, self.heads[both]), np.append(self.heads, self.tails[both])
        tails, heads = ends[::-1] if backward else ends
        costs = np.append(self._costs(cost), self._costs(cost, back=True)[both])
        return Arcs.of(self.size, tails, heads, costs)

    def with_rules(self, bans: Sequence[Ban], barriers: Sequence[int]) -> "Network":
        """Return the same streets with these bans and barriers."""
        return inherit(replace(self, bans=bans, barriers=barriers), self, Network._streets)

    @cached_property
    def turns(self) -> Turns:
        return Turns(self.streets("distance"), self.bans, self.barriers)

    @cached_property
    def searched_places(self) -> Floats:
        """This holds the place of each node that is searched, copies included."""
        return self.places.take(self.turns.originals, 0) if self.turns.copies else self.places

    def arcs(self, cost: str, backward: bool = False, closed: Collection[Step] = ()) -> Arcs:
        """Return the arcs that are searched, which allow only what a driver may do."""
        turns = self.turns
        if not turns.copies:
            arcs = self.streets(cost, backward)
        elif any(step in turns.turning_back for step in closed):
            arcs = turns.arcs(self.streets(cost), backward, closed)
        else:
            arcs = self._with_turns(cost, backward)
        gone = [pair for step in closed for pair in product(*map(turns.nodes_at, step))]
        return arcs.without([(tail, head) for tail, head in gone]) if gone else arcs

    @cached
    def _with_turns(self, cost: str, backward: bool) -> Arcs:
        return self.turns.arcs(self.streets(cost), backward)

    @cached
    def scale(self, cost: str) -> float:
        """Return the least that a metre of straight line costs on any road, less rounding."""
        apart = self._straight > 0
        least = np.minimum(self._costs(cost), self._costs(cost, back=True))
        rates = (least[apart] - 0.5) / self._straight[apart]
        return max(float(rates.min()), 0) if len(rates) else 0.0

    @cached_property
    def main_component(self) -> Flags:
        """This flags the largest set of nodes that can all be driven to and from each other."""
        return self.turns.highest(reach.largest_strong_component(self.arcs("distance")))

    def nearest(self, place: Floats, among: Flags | bool = True) -> int:
        """Return the nearest of some nodes to a place on the globe."""
        return int(np.where(among, straight(self.places, place), np.inf).argmin())

    def way_between(self, tails: Numbers, heads: Numbers) -> Numbers:
        """Return the way that each of some steps is on."""
        keys, ways = self._ways_by_key
        return np.asarray(ways[keys.searchsorted(self._keys(tails, heads))], np.int64)

    @cached_property
    def _ways_by_key(self) -> tuple[Numbers, Nodes]:
        keys = self._keys(self.tails, self.heads)
        order = np.argsort(keys, kind="stable")
        return keys[order], self.way_of[order]

    def _keys(self, one: np.ndarray, other: np.ndarray) -> Numbers:
        low, high = np.minimum(one, other), np.maximum(one, other)
        return np.asarray(low.astype(np.int64) * self.size + high)


def of_stretches(
    ids: Numbers, degrees: np.ndarray, ends: Numbers, way_of: np.ndarray, ways: Ways, **more: Any
) -> Network:
    """Make a network from pairs of indexes into `ids`, leaving out nodes that no pair has."""
    kept = ends[:, 0] != ends[:, 1]
    used = np.zeros(len(ids), bool)
    used[ends[kept]] = True
    tails, heads = (used.cumsum(dtype=np.int32) - 1)[ends[kept]].T.copy()
    places = degrees[used].astype(np.int32)
    return Network(ids[used], places, tails, heads, way_of[kept].astype(np.int32), ways, **more)
