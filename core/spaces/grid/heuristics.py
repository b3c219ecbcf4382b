"""Estimates of the cost between two cells that are dx columns and dy rows apart."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import sqrt

from core.spaces.grid.cost import DIAGONAL, UNIT
from core.spaces.grid.layout import GridLayout
from core.spaces.parts import MEASURING, NO_HEURISTIC, Heuristic


def none(dx: int, dy: int) -> int:
    """Return 0, which turns A* into Dijkstra's algorithm."""
    return 0


def euclidean(dx: int, dy: int) -> int:
    """Return the straight-line distance. No route is shorter, unless a diagonal costs only 1."""
    return int(sqrt(dx * dx + dy * dy) * UNIT)


def manhattan(dx: int, dy: int) -> int:
    """Return the cost on open ground with 4-way moves. With 8-way moves it can overestimate."""
    return (dx + dy) * UNIT


def octile(dx: int, dy: int) -> int:
    """Return the cost on open ground with 8-way moves: first diagonally, then straight."""
    return min(dx, dy) * DIAGONAL + abs(dx - dy) * UNIT


def chebyshev(dx: int, dy: int) -> int:
    """Return the number of moves that a chess king needs, as if a diagonal cost only 1."""
    return max(dx, dy) * UNIT


def _true_length_factor(layout: GridLayout) -> float:
    """Return the most that a distance overestimates, if it counts a diagonal as √2."""
    return sqrt(2) if layout.settings.king_moves else 1.0


def _manhattan_factor(layout: GridLayout) -> float:
    return 2.0 if layout.settings.king_moves else sqrt(2) if layout.settings.moves == 8 else 1.0


@dataclass(frozen=True, kw_only=True)
class GridHeuristic(Heuristic):
    distance: Callable[[int, int], int] | None = None
    """This gives the estimate from dx and dy. Landmarks have none, since they need more."""


_proven = partial(GridHeuristic, proven=True)
HEURISTICS = {
    "none": GridHeuristic(**vars(NO_HEURISTIC), distance=none),
    "euclidean": _proven(
        "Euclidean",
        "The straight line to the goal.",
        overestimate_factor=_true_length_factor,
        distance=euclidean,
    ),
    "manhattan": _proven(
        "Manhattan",
        "Columns plus rows to the goal.",
        overestimate_factor=_manhattan_factor,
        distance=manhattan,
    ),
    "octile": _proven(
        "Octile",
        "Diagonally while that helps, then straight.",
        overestimate_factor=_true_length_factor,
        distance=octile,
    ),
    "chebyshev": _proven("Chebyshev", "Columns or rows, whichever are more.", distance=chebyshev),
    "alt": _proven(
        "Landmarks", "ALT: from true distances to a few cells you can drag.", prepared=MEASURING
    ),
}
