"""The cheapest way between two poses with nothing in between: a Reeds-Shepp curve.

James Reeds and Lawrence Shepp showed in 1990 that it has at most five legs, in one of a few
patterns. Each pattern is solved here for a car that starts at the origin, faces along x with y to
its left, and has a turning radius of 1. Mirroring a pattern, driving it in the other gear, and
driving its legs in the other order give all the rest. With no reverse gear it is a Dubins curve.
"""

from collections.abc import Iterator
from itertools import product
from math import acos, asin, atan2, cos, floor, inf, pi, sin, sqrt, tau

from core.spaces.vehicle.curves import Leg, Pose

LEFT, STRAIGHT, RIGHT = 1, 0, -1
TINY = 1e-9
Word = tuple[tuple[int, float], ...]
"""A word has the turn and the length of each leg."""


def _words(x: float, y: float, phi: float, in_order: bool) -> Iterator[Word]:
    """Yield each way to a pose that begins with a left turn. Only the first two have an order."""
    # From the start's left circle to the goal's left circle, and to its right circle.
    left_x, left_y = x - sin(phi), y - 1 + cos(phi)
    right_x, right_y = x + sin(phi), y - 1 - cos(phi)
    to_left = sqrt(left_x * left_x + left_y * left_y)
    to_right = sqrt(right_x * right_x + right_y * right_y)
    left_way, right_way = atan2(left_y, left_x) if to_left > TINY else 0.0, atan2(right_y, right_x)
    if to_left >= 2:
        tangent = sqrt(to_left * to_left - 4)
        t = left_way + atan2(tangent, -2)
        yield (LEFT, t), (RIGHT, -pi / 2), (STRAIGHT, 2 - tangent), (LEFT, phi - pi / 2 - t)
    if to_right >= 2:
        t = right_way + pi / 2
        yield (LEFT, t), (RIGHT, -pi / 2), (STRAIGHT, 2 - to_right), (RIGHT, t + pi / 2 - phi)
    if not in_order:
        return
    yield (LEFT, left_way), (STRAIGHT, to_left), (LEFT, phi - left_way)
    if to_left <= 4:
        u = -2 * asin(to_left / 4)
        t = left_way + u / 2 + pi
        yield (LEFT, t), (RIGHT, u), (LEFT, phi - t + u)
    if to_right >= 2 - TINY:
        tangent = sqrt(max(to_right * to_right - 4, 0))
        t = right_way + atan2(2, tangent)
        yield (LEFT, t), (STRAIGHT, tangent), (RIGHT, t - phi)
        t = right_way + atan2(tangent, -2)
        between = (RIGHT, -pi / 2), (STRAIGHT, 4 - tangent), (LEFT, -pi / 2)
        yield (LEFT, t), *between, (RIGHT, t - phi)
    if to_right <= 2:
        u = acos((2 + to_right) / 4)
        t = right_way + pi / 2 + u
        yield (LEFT, t), (RIGHT, u), (LEFT, -u), (RIGHT, t - 2 * u - phi)
    if 2 <= to_right <= 6:
        u = -acos((20 - to_right * to_right) / 16)
        t = right_way - atan2(cos(u) - 2, sin(u))
        yield (LEFT, t), (RIGHT, u), (LEFT, u), (RIGHT, t - phi)


def _driven(turn: int, length: float, reverse: float) -> float:
    """Return a leg's length. An arc can go either way round its circle, and takes the cheaper."""
    if turn:
        length -= tau * floor((length + pi) / tau)
    if -TINY < length < TINY:
        return 0.0
    return length + tau if turn and length < 0 and -length * reverse > length + tau else length


def cheapest(start: Pose, goal: Pose, radius: float, reverse: float) -> tuple[float, list[Leg]]:
    """Return the cost and the legs of a curve, where backing up costs `reverse` times as much."""
    dx, dy = (goal.x - start.x) / radius, (start.y - goal.y) / radius
    x = dx * cos(start.heading) + dy * sin(start.heading)
    y = dy * cos(start.heading) - dx * sin(start.heading)
    phi, least, best = goal.heading - start.heading, inf, list[Leg]()
    for in_order, gear, side in product((True, False), (1, -1), (1, -1)):
        u, v = (x, y) if in_order else (x * cos(phi) + y * sin(phi), x * sin(phi) - y * cos(phi))
        for word in _words(gear * u, side * v, gear * side * phi, in_order):
            legs, cost = [], 0.0
            for turn, length in word:
                if length := _driven(turn, gear * length, reverse):
                    legs.append(Leg(side * turn / radius, length * radius))
                    cost += length if length > 0 else -length * reverse
            if cost < least - TINY:
                least, best = cost, legs if in_order else legs[::-1]
    return least * radius, best
