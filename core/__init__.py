"""The searches and everything made from them. Nothing here draws, prints or reads a clock."""

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from core.solving import Result


def solve(
    start: Hashable,
    goal: Any,
    neighbours: Callable[[Any], Iterable[tuple[Any, float]]],
    heuristic: Callable[[Any], float] | None = None,
    **settings: Any,
) -> "Result":
    """Search from a state to `goal`, which is a state or a test of one.

    The settings are `algorithm`, `weight`, `ties`, `revisit` and `goal_test`.

    >>> solve(1, 10, lambda n: [(n + 1, 1), (2 * n, 1)]).path
    [1, 2, 4, 5, 10]
    """
    from core import solving  # Here, so that importing any other part of `core` stays quick.

    return solving.solve(start, goal, neighbours, heuristic, **settings)
