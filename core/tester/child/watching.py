"""Mazes that note each cell that is read, so that a search can be watched without changing it."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

MOST_LOOKS = 50_000


def note(looks: list[Any], node: Any) -> None:
    if len(looks) < MOST_LOOKS and isinstance(node, str | tuple):
        looks.append(node)


def _note_cell(looks: list[Any], x: Any, y: Any) -> None:
    if isinstance(x, Integral) and isinstance(y, Integral):
        note(looks, (int(x), int(y)))


def maze(rows: Any, looks: list[Any]) -> Any:
    """Return a maze of the same kind, whether that is lists, strings or an array."""
    if not isinstance(rows, list):
        return _array(rows, looks)

    class Row(type(rows[0])):  # type: ignore[misc]
        def __getitem__(self, x: Any) -> Any:
            _note_cell(looks, x, self.y)
            return super().__getitem__(x)

        def __iter__(self) -> Iterator[Any]:
            return (self[x] for x in range(len(self)))

    watched = [*map(Row, rows)]
    for y, row in enumerate(watched):
        row.y = y
    return watched


def _array(rows: Any, looks: list[Any]) -> Any:
    class Array(type(rows)):  # type: ignore[misc]
        y = None

        def __getitem__(self, key: Any) -> Any:
            found = super().__getitem__(key)
            if self is not whole:
                _note_cell(looks, key, self.y)
            elif isinstance(key, tuple):
                _note_cell(looks, key[-1], key[0])
            elif isinstance(key, Integral):
                found.y = key
            return found

    whole = rows.view(Array)
    return whole


def walls(cells: set[Any], way: int, looks: list[Any]) -> set[Any]:
    """Return a set of walls. `way` is 1 if they are (row, column), and -1 if they are (x, y)."""

    class Walls(set[Any]):
        def __contains__(self, cell: Any) -> bool:
            _note_cell(looks, *cell[::-way])
            return super().__contains__(cell)

    return Walls(cells)
