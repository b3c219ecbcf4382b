"""A town from a seed: a river with a few bridges, a ring road, main roads and one-way streets.

It uses nothing but the four operations, so that a seed gives the same town on any machine.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np

from core.errors import LabError
from core.spaces.dice import SIDES, Dice
from core.spaces.roads.layout import RoadLayout, Roads
from core.spaces.roads.network import DEGREE, FAST, MAIN, MINOR, Floats, Network, Ways, of_stretches

USUAL_SIZE, FEWEST, MOST = (60, 40), 6, 300
USUAL_DENSITY = 0.8
BLOCK, METRES_A_DEGREE, RIVER_WIDTH = 110, 111_195, 1.2
STEMS = ["Mill", "Church", "Elm", "Station", "Market", "Orchard", "Castle", "Meadow", "Baker"]
STEMS += ["Well", "Park", "Tanner", "Hill", "Ash"]
ENDINGS = ["Street", "Lane", "Row", "Way", "Close", "Walk", "Terrace"]
SIDE_STREET, HIGH_STREET, RING = (MINOR, 30.0), (MAIN, 50.0), (FAST, 90.0)

Crossing = tuple[int, int]
Road = tuple[str, tuple[int, float], bool]
"""A road is its name, its kind and speed, and whether it goes both ways."""


def generate(size: tuple[int, int], seed: int, density: float | None = None) -> RoadLayout:
    """Make a town whose flags face each other across the river, between two bridges."""
    percent = round(100 * (USUAL_DENSITY if density is None else density))
    network, (across, down) = town(*size, seed, percent), size
    numbers = network.ids - 1
    column, row, reach = numbers % across, numbers // across, max(down // 5, 1)
    start, goal = (
        int(network.ids[(np.abs(column - x) + np.abs(row - y)).argmin()])
        for x, y in ((across * 0.3, down // 2 - reach), (across * 0.45, down // 2 + reach))
    )
    return RoadLayout(Roads(network), start, goal, name=f"Town {seed}")


@lru_cache(maxsize=2)
def town(across: int, down: int, seed: int, percent: int) -> Network:
    if not (FEWEST <= across <= MOST and FEWEST <= down <= MOST):
        sizes = f"{FEWEST} to {MOST} streets each way, and this one is {across} × {down}"
        raise LabError(f"a town can be {sizes}")
    dice = Dice(seed)
    degrees, river = _crossings(across, down, dice)
    roads: dict[frozenset[Crossing], tuple[Crossing, Crossing, Road]] = {}
    for one, other, road in _streets(across, down, dice, percent):
        roads[frozenset((one, other))] = one, other, road
    ends, way_of, listed = [], [], list[Road]()
    for road, stretches in groupby(roads.values(), key=lambda stretch: stretch[2]):
        for (x, y), (far_x, far_y), _ in stretches:
            ends.append((y * across + x, far_y * across + far_x))
            way_of.append(len(listed))
        listed.append(road)
    names, sorts, both = zip(*listed, strict=True)
    kinds, speeds = np.array(sorts).T
    ways = Ways(names, kinds.astype(np.uint8), speeds, np.array(both))
    ids, pairs, of_way = np.arange(1, across * down + 1), np.array(ends), np.array(way_of)
    whole = of_stretches(ids, degrees, pairs, of_way, ways)
    kept = np.isin(pairs + 1, whole.ids[whole.main_component]).all(1)
    made = of_stretches(ids, degrees, pairs[kept], of_way[kept], ways)
    return replace(made, recipe=f"town {across}x{down} {seed} {percent}", river=river)


def _wander(dice: Dice, at: Floats, every: int) -> Floats:
    """Return a smooth curve between −1 and 1, which turns about once in so many blocks."""
    turns = dice.rolls(int(at.max()) // every + 3) / SIDES * 2 - 1
    whole, part = (at // every).astype(int), at % every / every
    before, after = turns[whole], turns[whole + 1]
    return np.asarray(before + (after - before) * part * part * (3 - 2 * part))


def _crossings(across: int, down: int, dice: Dice) -> tuple[Floats, Floats]:
    """Return the latitudes and longitudes of the crossings and the river. Streets bend with it."""
    y, x = np.indices((down, across), float)
    bends, sway = _wander(dice, x, 9) * 2.2, _wander(dice, y, 8) * 1.1
    nudges = dice.rolls(2, down, across) / SIDES * 0.44 - 0.22
    south = y + bends / (1 + np.abs(y - down // 2 + 0.5) / 9) + RIVER_WIDTH * (y >= down // 2)
    plain = np.stack([-south, x + sway], -1) * (BLOCK / METRES_A_DEGREE)
    places = plain + nudges.transpose(1, 2, 0) * (BLOCK / METRES_A_DEGREE)
    river = (plain[down // 2 - 1] + plain[down // 2]) / 2
    return np.rint(places.reshape(-1, 2) * DEGREE), river


def _streets(
    across: int, down: int, dice: Dice, percent: int
) -> Iterator[tuple[Crossing, Crossing, Road]]:
    """Yield each stretch of road. A later one replaces any between the same crossings."""
    bank, chances = down // 2, dice.rolls(2, down, across) % 100

    def out(x: float, y: float) -> float:
        """Return how far out a crossing is: 0 in the middle, and 1 at the edge of town."""
        east, south = 2 * x / (across - 1) - 1, 2 * y / (down - 1) - 1
        return east * east + south * south

    main_columns = {across // 2, across // 4, across - 1 - across // 4} if across > 11 else set()
    main_rows = {down // 3, down - 1 - down // 3} if down > 11 else set()
    for upright, count, length in ((False, down, across), (True, across, down)):
        for line in range(count):
            stem = STEMS[dice.between(0, len(STEMS) - 1)]
            name = f"{stem} {ENDINGS[dice.between(0, len(ENDINGS) - 1)]}"
            for step in range(length - 1):
                (x, y), other = ((line, n) if upright else (n, line) for n in (step, step + 1))
                crosses = upright and other[1] == bank
                is_built = chances[int(upright), y, x] < percent * (1.25 - 0.55 * out(x, y))
                if line in (main_columns if upright else main_rows):
                    if not crosses or line == across // 2:
                        main_name = f"{stem} {'Bridge' if crosses else 'Road'}"
                        yield (x, y), other, (main_name, HIGH_STREET, True)
                elif not crosses and is_built:
                    two_way = out(x, y) > 0.1
                    one, other = ((x, y), other) if two_way or line % 2 else (other, (x, y))
                    if out(x, y) < 1.15:
                        yield one, other, (name, SIDE_STREET, two_way)
    yield from ((*pair, ("Ring Road", RING, True)) for pair in pairwise(_ring(across, down)))


def _ring(across: int, down: int) -> list[Crossing]:
    """Return the ring road: an octagon whose slanting sides cut across the blocks."""
    left, top, cut = across // 7, down // 7, min(across, down) // 5
    right, bottom = across - 1 - left, down - 1 - top
    corners = [(right - cut, top), (right, top + cut), (right, bottom - cut), (right - cut, bottom)]
    corners += [(left + cut, bottom), (left, bottom - cut), (left, top + cut), (left + cut, top)]
    ring = [corners[-1]]
    for far_x, far_y in corners:
        while ring[-1] != (far_x, far_y):
            x, y = ring[-1]
            ring.append((x + (far_x > x) - (far_x < x), y + (far_y > y) - (far_y < y)))
    return ring
