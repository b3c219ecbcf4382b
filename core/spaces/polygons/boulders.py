"""Scattered obstacles, from a seed."""

from core.errors import LabError
from core.spaces.dice import SIDES, Dice
from core.spaces.polygons.land import Land, Obstacle
from core.spaces.polygons.layout import PolygonLayout

USUAL_SIZE = (100, 60)
SMALLEST, LARGEST, PLOT, LANE = 20, 1000, 14, 6
WAYS = ((6, 0), (5, 3), (3, 5), (0, 6), (-3, 5), (-5, 3))
"""These are half of a clock's face, in whole numbers so that a seed is the same everywhere."""
USUAL_DENSITY = 0.7


def _boulder(dice: Dice, x: int, y: int) -> Obstacle:
    """Make an outline with one corner in each equal sector, so that it cannot cross itself."""
    ways, count = [*WAYS, *((-dx, -dy) for dx, dy in WAYS)], (4, 4, 6, 6, 3)[dice.between(0, 4)]
    gap, turn, corners = len(ways) // count, dice.between(0, 11), []
    for index in range(count):
        (dx, dy), reach = ways[(turn + index * gap + dice.between(0, 1)) % 12], dice.between(7, 12)
        corners.append((float(x + round(dx * reach / 12)), float(y + round(dy * reach / 12))))
    return tuple(corners)


def generate(size: tuple[int, int], seed: int, density: float | None = None) -> PolygonLayout:
    """Scatter boulders, each within its own plot, and leave a lane at each end for a flag."""
    (width, height), dice = size, Dice(seed)
    if not all(SMALLEST <= each <= LARGEST for each in size):
        raise LabError(f"boulders need a size of {SMALLEST} to {LARGEST} each way")
    across, down = max((width - 2 * LANE) // PLOT, 1), max(height // PLOT, 1)
    share, obstacles = USUAL_DENSITY if density is None else density, []
    for column in range(across):
        shift = dice.between(-5, 5)
        for row in range(down):
            x = (width - across * PLOT) // 2 + column * PLOT + PLOT // 2
            boulder = _boulder(dice, x, (2 * row + 1) * height // (2 * down) + shift)
            if dice.rolls(1)[0] < share * SIDES:
                obstacles.append(boulder)
    start, goal = ((float(x), float(dice.between(3, height - 3))) for x in (3, width - 3))
    land = Land((float(width), float(height)), tuple(obstacles))
    return PolygonLayout(land, start, goal, name=f"Boulders {seed}")
