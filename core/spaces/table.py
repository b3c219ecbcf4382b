"""`SPACES` holds every space by its key. A new layout is made in the first.

>>> SPACES["grid"].title, "manhattan" in SPACES["grid"].heuristics
('Grids', True)
"""

from core.layout import Layout
from core.spaces.graph.space import GRAPHS
from core.spaces.grid.space import GRIDS
from core.spaces.parts import Adoption, Conversion, Generator
from core.spaces.polygons.space import POLYGONS
from core.spaces.puzzle.space import PUZZLES
from core.spaces.python.space import PYTHON
from core.spaces.roads.space import ROADS
from core.spaces.space import Space
from core.spaces.vehicle.space import VEHICLES

SPACES: dict[str, Space] = {
    space.key: space
    for space in (
        GRIDS,
        GRAPHS,
        ROADS,
        PUZZLES,
        POLYGONS,
        VEHICLES,
        PYTHON,
    )
}
DEFAULT_SPACE = next(iter(SPACES.values()))
BY_HAND = {key: space for key, space in SPACES.items() if space.exercises}


def space_of(layout: Layout) -> Space:
    return SPACES[layout.space]


def generators() -> dict[str, Generator]:
    """Return the generators of all spaces, by kind."""
    return {kind: each for space in SPACES.values() for kind, each in space.generators.items()}


def conversions(source: str) -> list[Conversion]:
    """Return the ways in which a layout of one space can be turned into one of another."""
    every = filter(None, (space.conversion for space in SPACES.values()))
    return [conversion for conversion in every if conversion.source == source]


def adoptions() -> list[tuple[Space, str, Adoption]]:
    """Return each space that takes over another's layouts, with that other's key, and how."""
    every = ((space, space.conversion) for space in SPACES.values())
    return [(space, it.source, it.adoption) for space, it in every if it and it.adoption]


def is_small(layout: Layout) -> bool:
    """Return whether a layout can be searched by hand, with all of its numbers in sight."""
    exercises = space_of(layout).exercises
    return exercises is not None and exercises.is_small(layout) and not layout.has_states
