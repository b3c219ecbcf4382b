"""Turns a trial into the arguments that a person's search takes."""

from functools import cached_property
from types import ModuleType
from typing import Any

from core.tester.child import watching
from core.tester.conventions import X_Y, Conventions


class _Table(dict[Any, Any]):
    """A dictionary that can also be called, so that either habit works."""

    def __call__(self, state: Any) -> Any:
        return self[state]


class _Estimates(dict[Any, int]):
    def __call__(self, *states: Any) -> int:
        """Take the goal too, before the state or after it. Its own estimate is 0."""
        return max(self[state] for state in states if not callable(state))


class Given:
    """The values for one call. Reads of the maze are added to `looks`, unless that is None."""

    def __init__(
        self, module: ModuleType, conventions: Conventions, trial: Any, looks: list[Any] | None
    ) -> None:
        self.module, self.conventions, self.looks = module, conventions, looks
        self.ground, self.start, self.goal = trial

    def value(self, role: str) -> Any:
        if role in ("start", "goal"):
            return self._node(getattr(self, role))
        if role[-1] in "01":
            return getattr(self, role[:-1])[int(role[-1])]
        plain: dict[str, Any] = {"none": None, "false": False, "one": 1, "list": []}
        return plain[role] if role in plain else getattr(self, role.replace("-", "_"))

    def _node(self, node: Any) -> Any:
        kind = self.conventions.cells
        if self.conventions.on_graphs or kind == "tuple":
            return node
        return list(node) if kind == "list" else getattr(self.module, kind)(*node)

    @cached_property
    def maze(self) -> Any:
        values = {"#": self.conventions.wall, ".": self.conventions.floor}
        rows: Any = [[values[mark] for mark in row] for row in self.ground]
        if self.conventions.maze == "strings":
            rows = ["".join(row) for row in rows]
        elif self.conventions.maze == "numpy":
            import numpy as np

            rows = np.array(rows)
        return rows if self.looks is None else watching.maze(rows, self.looks)

    @property
    def walls(self) -> set[Any]:
        """These include a ring round the maze, since such a search may know of no other edge."""
        way = -1 if self.conventions.axes == X_Y else 1
        cells = {
            (y, x)[::way]
            for y in range(-1, self.height + 1)
            for x in range(-1, self.width + 1)
            if not (0 <= y < self.height and 0 <= x < self.width) or self.ground[y][x] == "#"
        }
        return cells if self.looks is None else watching.walls(cells, way, self.looks)

    @property
    def width(self) -> int:
        return len(self.ground[0])

    @property
    def height(self) -> int:
        return len(self.ground)

    @property
    def size(self) -> tuple[int, ...]:
        return (self.width, self.height)[:: 1 if self.conventions.axes == X_Y else -1]

    @cached_property
    def graph(self) -> Any:
        shapes: dict[str, Any] = {
            "pairs": lambda costs: list(costs.items()),
            "cost-first": lambda costs: [(cost, state) for state, cost in costs.items()],
            "dict": dict,
            "states": list,
        }
        shaped = shapes[self.conventions.neighbours]
        return _Table({state: shaped(costs) for state, costs in self.ground[0].items()})

    def neighbours(self, state: Any) -> Any:
        if self.looks is not None:
            watching.note(self.looks, state)
        return self.graph[state]

    @property
    def heuristic(self) -> Any:
        return _Estimates(self.ground[1]) if self.conventions.on_graphs else self._kings_moves

    def _kings_moves(self, one: Any, other: Any = None) -> Any:
        """Return Chebyshev's distance, which overestimates under no rules."""
        return max(abs(a - b) for a, b in zip(one, other or self.goal, strict=True))

    def is_goal(self, state: Any) -> Any:
        return state == self.goal

    def cost(self, one: Any, other: Any) -> Any:
        return self.ground[0][one][other]

    def callback(self, *_: object, **__: object) -> None:
        pass
