"""Every space. The first is the one that a file with no `space` key is taken for."""

from typing import Any

from core.layout import Layout
from core.spaces.graph.space import GraphSpace
from core.spaces.grid.space import GridSpace
from core.spaces.polygons.cells import left_behind, meshed
from core.spaces.polygons.space import PolygonSpace
from core.spaces.puzzle.space import PuzzleSpace
from core.spaces.roads.space import RoadSpace
from core.spaces.space import Space

SPACES: dict[str, Space[Any]] = {
    space.key: space
    for space in (GridSpace(), GraphSpace(), RoadSpace(), PuzzleSpace(), PolygonSpace())
}
BY_HAND = {key: space for key, space in SPACES.items() if space.by_hand}
DEFAULT_SPACE = next(iter(SPACES.values()))


def as_mesh(layout: Layout) -> tuple[Layout, str]:
    """A grid as polygons, and what it loses by that."""
    return meshed(layout), left_behind(layout)


def space_of(layout: Layout) -> Space[Any]:
    return SPACES[layout.space]


def generators() -> dict[str, Space[Any]]:
    """The space that each kind makes."""
    return {kind: space for space in SPACES.values() for kind in space.generators}
