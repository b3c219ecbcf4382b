"""Measure exactly 4 litres with a 3-litre jug and a 5-litre jug."""

SIZES = (3, 5)
start = (0, 0)  # The litres in each jug.


def is_goal(jugs):
    return 4 in jugs


def neighbours(jugs):
    """Fill a jug, empty one, or pour one into the other. Each of those costs 1."""
    a, b = jugs
    into_b, into_a = min(a, SIZES[1] - b), min(b, SIZES[0] - a)
    filled = [(SIZES[0], b), (a, SIZES[1])]
    emptied = [(0, b), (a, 0)]
    poured = [(a - into_b, b + into_b), (a + into_a, b - into_a)]
    return [(after, 1) for after in filled + emptied + poured if after != jugs]


def heuristic(jugs):
    """Anything but a goal needs at least one more move."""
    return 0 if is_goal(jugs) else 1


def heuristic_litres(jugs):
    """How far the large jug is from 4. One move can shift several litres: see the Audit tab."""
    return abs(jugs[1] - 4)


def show(jugs):
    return "\n".join("●" * has + "·" * (size - has) for has, size in zip(jugs, SIZES, strict=True))
