"""Five kinds of ground. Changing what any seed gives would break layouts that people have noted."""

import numpy as np

from core.search.cost import Bytes, Flags, Numbers
from core.spaces.dice import SIDES, Dice
from core.spaces.grid.model import PLAIN, STEEPEST, WALL


def _chance(dice: Dice, width: int, height: int, share: float) -> Flags:
    return dice.rolls(height, width) < int(share * SIDES)


def scatter(dice: Dice, width: int, height: int, density: float) -> Bytes:
    """Make each cell a wall by chance. For one seed, a higher density only adds walls."""
    return (~_chance(dice, width, height, density)).astype(np.uint8)


def maze(dice: Dice, width: int, height: int, density: float) -> Bytes:
    """Dig corridors depth first. At density 1 there are no loops; lower, walls are knocked out."""
    across, down = (width + 1) // 2, (height + 1) // 2
    # Junctions are two cells apart. A margin that counts as dug saves testing for the edge.
    stride = 2 * across + 3
    padded = np.ones((2 * down + 3, stride), np.uint8)
    padded[2:-2, 2:-2] = WALL
    dug = padded.reshape(-1).data
    rolls = iter(dice.rolls(across * down).data)
    trail = [2 * stride + 2]
    dug[trail[0]] = PLAIN
    while trail:
        here = trail[-1]
        ways = [way for way in (-stride, -1, 1, stride) if not dug[here + 2 * way]]
        if ways:
            way = ways[next(rolls) % len(ways)]
            dug[here + way] = dug[here + 2 * way] = PLAIN
            trail.append(here + 2 * way)
        else:
            trail.pop()
    cells = np.zeros((height, width), np.uint8)
    cells[: 2 * down - 1, : 2 * across - 1] = padded[2:-2, 2:-2]
    between_junctions = np.add.outer(np.arange(height), np.arange(width)) % 2 == 1
    cells[between_junctions & ~_chance(dice, width, height, density)] = PLAIN
    return cells


def rooms(dice: Dice, width: int, height: int, density: float) -> Bytes:
    """Split rooms again and again by walls with a door. A higher density makes smaller rooms."""
    cells = np.full((height, width), PLAIN, np.uint8)
    longest = 4 + int((1 - density) * 12) + max(width, height) // 64
    unsplit = [(cells, 0, 0, width, height)]
    while unsplit:
        view, left, top, right, bottom = unsplit.pop()
        if right - left < bottom - top:  # Always split the longer side, by turning the room.
            view, left, top, right, bottom = view.T, top, left, bottom, right
        if right - left <= longest:
            continue
        # Walls stand on odd lines and doors on even ones, so that no wall can block a door.
        margin = (right - left) // 4
        wall = dice.between(left + margin, right - 3 - margin) | 1
        view[top:bottom, wall] = WALL
        view[dice.between(top, bottom - 1) & ~1, wall] = PLAIN
        unsplit += [(view, left, top, wall, bottom), (view, wall + 1, top, right, bottom)]
    return cells


def caves(dice: Dice, width: int, height: int, density: float) -> Bytes:
    """Smooth random noise, by letting each cell follow the majority of the nine around it."""
    rock = _chance(dice, width, height, density).astype(np.uint8)
    for _ in range(4):
        edged = np.pad(rock, 1, mode="edge")
        around = sum(edged[y : y + height, x : x + width] for y in range(3) for x in range(3))
        rock = (np.asarray(around) >= 5).astype(np.uint8)
    return 1 - rock


def hills(dice: Dice, width: int, height: int, density: float) -> Bytes:
    """Make rolling terrain with no walls. The density is the share that rises above the plain."""
    span = max(4, max(width, height) // 5)
    land = 3 * _slopes(dice, width, height, span) + _slopes(dice, width, height, span // 2)
    plain_below = min(int((1 - density) * land.size), land.size - 1)
    shore = int(np.partition(land.reshape(-1), plain_below)[plain_below])
    rise = np.maximum(land - shore, 0)
    top = max(int(rise.max()), 1)
    return np.asarray(PLAIN + (rise * (STEEPEST - PLAIN) + top - 1) // top, np.uint8)


def _slopes(dice: Dice, width: int, height: int, span: int) -> Numbers:
    """Return random heights `span` cells apart, joined by straight slopes."""
    posts = dice.rolls(height // span + 2, width // span + 2) >> 15
    for length in (height, width):
        post, past = np.divmod(np.arange(length), span)
        posts = (posts[post].T * (span - past) + posts[post + 1].T * past) // span
    return posts
