"""Reads an answer as a path, and says what is wrong with it, if anything."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf, isclose
from typing import NamedTuple

from core.search.cost import number
from core.tester.conventions import PRINTED, ROW_COLUMN, Conventions
from core.tester.subject import Answer
from core.tester.trials import Maze, Moves, Node, Trial, distances, shortest

Case = tuple[Trial, Answer]


class Fault(NamedTuple):
    verdict: str
    words: str
    """This sentence says what happened, which is not yet why."""


def path_of(trial: Trial, answer: Answer, conventions: Conventions) -> list[Node]:
    """Return the path from its start to its goal, with cells as (x, y). Empty means no path."""
    listed = answer.paths.get(conventions.path_in, answer.paths.get("result"))
    if listed is None:
        return []
    path = listed[:: -1 if conventions.path_order == "backward" else 1]
    if isinstance(trial, Maze) and conventions.path_axes == ROW_COLUMN:
        path = [cell[::-1] for cell in path]
    if not path and conventions.ends != "neither":
        return []
    if path[1:] and path[0] == path[1]:  # A well-known recipe lists the start twice.
        path = path[1:]
    if conventions.ends in ("goal", "neither") and path[:1] != [trial.start]:
        path = [trial.start, *path]
    if conventions.ends in ("start", "neither") and path[-1:] != [trial.goal]:
        path = [*path, trial.goal]
    return _filled(path) if conventions.waypoints else path


def _filled(corners: list[Node]) -> list[Node]:
    cells = corners[:1]
    for (x, y), (to_x, to_y) in pairwise(corners):
        dx, dy = to_x - x, to_y - y
        steps = max(abs(dx), abs(dy))
        if 0 < steps < 100 and {abs(dx), abs(dy)} <= {0, steps}:
            cells += [(x + dx // steps * n, y + dy // steps * n) for n in range(1, steps)]
        cells.append((to_x, to_y))
    return cells


def misstep(trial: Trial, path: Sequence[Node], moves: Moves) -> str:
    """Say where a path first breaks the rules. Return nothing if it joins the flags by them."""
    if path[0] != trial.start:
        return f"begins at {trial.name(path[0])}, which is not the start"
    for here, there in pairwise(path):
        if there not in trial.nodes:
            return f"goes to {trial.name(there)}, which is a wall or is outside the layout"
        if there not in trial.steps(here, moves):
            return f"goes from {trial.name(here)} to {trial.name(there)}, which is not a step"
    return "" if path[-1] == trial.goal else f"ends at {trial.name(path[-1])}, short of the goal"


def cost_of(trial: Trial, path: Sequence[Node], moves: Moves) -> float:
    """Return a path's cost, which is infinite if there is no path or it breaks the rules."""
    if not path or misstep(trial, path, moves):
        return inf
    return sum(trial.steps(here, moves)[there] for here, there in pairwise(path))


def judge(trial: Trial, answer: Answer, conventions: Conventions, moves: Moves) -> Fault | None:
    if answer.ending == "late":
        return Fault("never-ends", f"It was still running{answer.place}, and was stopped.")
    if answer.ending == "crashed":
        return Fault("crash", f"It stopped{answer.place}: {answer.words}.")
    path = path_of(trial, answer, conventions)
    if (
        conventions.path_in == PRINTED
        and answer.ending == "returned"
        and shortest(trial, moves) in (0, inf)
    ):
        return None  # Whatever it prints then is a message, and no path.
    if trial.start == trial.goal and set(path) <= {trial.start}:
        says_none = answer.words.lstrip("([").startswith(("None", "False", "null", "false"))
        refused = answer.ending == "raised" or (says_none and conventions.ends == "both")
        if path or not refused:
            return None
    best = shortest(trial, moves)
    if path and (wrong := misstep(trial, path, moves)):
        if best == inf and _gives_up(trial, answer, path, conventions, moves):
            return None
        if answer.paths.get(conventions.path_in) != []:
            return Fault("illegal-path", f"Its path {wrong}.")
        path = []
    if not path and best < inf:
        if answer.ending == "raised":
            said = f"raised {answer.words}{answer.place}"
        else:
            said = f"returned {answer.words}"
        return Fault("missed-path", f"It {said}, but there is a path that costs {number(best)}.")
    if path and not isclose(cost := cost_of(trial, path, moves), best):
        words = f"Its path costs {number(cost)}, and the shortest costs {number(best)}."
        return Fault("not-shortest", words)
    return None


def _gives_up(
    trial: Trial, answer: Answer, path: list[Node], conventions: Conventions, moves: Moves
) -> bool:
    """Return whether a path is a way of saying that there is none, as games often have.

    It stays on the start, or goes as near to the goal as it can by some usual measure.
    """
    if conventions.ends in ("start", "neither"):
        listed = answer.paths.get(conventions.path_in, [])
        if (trial.goal[::-1] if conventions.path_axes == ROW_COLUMN else trial.goal) in listed:
            return False
        path = path[:-1]  # The goal was only added by us.
    if path == [trial.start]:
        return True
    if not isinstance(trial, Maze) or misstep(Maze(trial.rows, trial.start, path[-1]), path, moves):
        return False
    reachable = distances(trial, moves, trial.start)
    return any(
        trial.estimate(path[-1], measure) == min(trial.estimate(n, measure) for n in reachable)
        for measure in (Moves(), Moves(8), Moves(8, diagonal=1))
    )
