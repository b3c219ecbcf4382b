"""The known bugs, each as a small change to our own loop."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import hypot
from typing import Any, NamedTuple

from core.search.cost import number
from core.tester.trials import Maze, Moves, Node, Trial

Estimate = Callable[[Any, Node, Moves], float]
TOO_HIGH = "The heuristic overestimates"
NOT_TAKEN = "A cheaper route to a waiting node is not taken up"
IGNORED = "The queue ignores the priority"
UPDATES = {
    "cheaper": "",
    "closed": "",
    "never": f"{NOT_TAKEN}: the node keeps its first g and parent.",
    "stale": f"{NOT_TAKEN}: its g changes, but not its place in the queue.",
    "always": "A waiting node takes each new route's g and parent, even when that is no cheaper.",
}
"""These say what may happen on another route to a known node. Only `cheaper` reopens one."""


def exact(trial: Trial, node: Node, moves: Moves) -> float:
    return trial.estimate(node, moves)


def _by_offset(formula: Callable[[int, int], float]) -> Estimate:
    return lambda maze, node, moves: formula(node[0] - maze.goal[0], node[1] - maze.goal[1])


def _times(weight: float, h: Estimate) -> Estimate:
    return lambda trial, node, moves: weight * h(trial, node, moves)


MANHATTAN = _by_offset(lambda dx, dy: abs(dx) + abs(dy))
EUCLIDEAN = _by_offset(hypot)
CHEBYSHEV = _by_offset(lambda dx, dy: max(abs(dx), abs(dy)))


class Variant(NamedTuple):
    cause: str = ""
    """Causes that are much alike begin alike, up to a colon, and that much can stand alone."""
    h: Estimate = exact
    update: str = "cheaper"
    order: str = "f"
    """The queue goes by `f`, `h`, `step` + h, `oldest`, `newest`, `node` or `row`."""
    carries_f: bool = False
    stops_early: bool = False


def admissible(trial: Trial, moves: Moves) -> dict[str, Estimate]:
    """Return the usual heuristics that are right under some moves, by their keys in a layout."""
    if not isinstance(trial, Maze):
        return {"given": exact, "none": _times(0, exact)}
    best = "manhattan" if moves.ways == 4 else "chebyshev" if moves.diagonal == 1 else "octile"
    weaker = {} if best == "chebyshev" else {"euclidean": EUCLIDEAN, "chebyshev": CHEBYSHEV}
    return {best: exact, **weaker, "none": _times(0, exact)}


def _wrong_estimates(
    trial: Trial, moves: Moves, weights: Sequence[float]
) -> Iterator[tuple[str, Estimate]]:
    usual = [exact, EUCLIDEAN, MANHATTAN] if isinstance(trial, Maze) else [exact]
    for weight, h in product(weights, usual):
        yield (
            f"{TOO_HIGH}: it behaves as if multiplied by about {number(weight)}.",
            _times(weight, h),
        )
    squared = f"{TOO_HIGH}: it behaves like a squared distance, with no square root."
    for h in usual:
        yield squared, lambda *given, h=h: h(*given) ** 2
    if not isinstance(trial, Maze):
        return
    if moves.ways == 8 and moves.diagonal < 2:
        yield f"{TOO_HIGH}: Manhattan distance counts a diagonal step as two.", MANHATTAN
    if moves.ways == 8 and moves.diagonal == 1:
        words = f"{TOO_HIGH}: it counts a diagonal step as √2, but the step costs 1."
        yield words, EUCLIDEAN
        yield words, lambda maze, node, _: exact(maze, node, Moves(8))
    signs: list[Callable[[int], int]] = [abs, lambda n: n, lambda n: -n]
    words = "The heuristic is missing an abs(), so it is negative on one side of the goal."
    for across, down in list(product(signs, signs))[1:]:
        yield words, _by_offset(lambda dx, dy, a=across, d=down: a(dx) + d(dy))  # type: ignore[misc]
    words = "The heuristic takes abs() of the sum, and not of each difference."
    yield words, _by_offset(lambda dx, dy: abs(dx + dy))


def wrong(trial: Trial, moves: Moves, weights: Sequence[float]) -> Iterator[Variant]:
    """Yield the known bugs that a search of such trials can have."""
    right = admissible(trial, moves).values()
    early = "It stops when the goal is first reached, and not when it is taken from the open set."
    for update in UPDATES:
        for cause, h in _wrong_estimates(trial, moves, weights) if update != "always" else ():
            yield Variant(cause, h, update)
        for order in ("node", "row") if isinstance(trial, Maze) else ("node",):
            yield Variant(
                f"{IGNORED}: nodes come out sorted by their own values.", exact, update, order
            )
        for order, end in (("oldest", "first"), ("newest", "last")):
            cause = f"{IGNORED}: the node that went in {end} comes out first."
            yield Variant(cause, exact, update, order)
        for h in [*right][:-1]:
            yield Variant(
                "The priority is h alone, without g: that is greedy search.", h, update, "h"
            )
            cause = "The priority has the last step's cost in place of g, the whole cost so far."
            if not isinstance(trial, Maze):  # On a maze this cannot be told from greedy search.
                yield Variant(cause, h, update, "step")
            cause = "A node's f is used as its g, so the estimates add up along the path."
            yield Variant(cause, h, update, carries_f=True)
        for h in right:
            if UPDATES[update]:
                yield Variant(UPDATES[update], h, update)
            elif not isinstance(trial, Maze) or moves.ways == 8:
                yield Variant(early, h, update, stops_early=True)
