"""Makes a failing layout as small and plain as it can be, while it still fails."""

from collections.abc import Callable
from math import prod

from core.tester.judging import Case
from core.tester.trials import Maze, Trial


def size(case: Case) -> tuple[int, int]:
    """Order cases by their number of cells or nodes, and then by their number of walls."""
    trial = case[0]
    return prod(trial.size) if isinstance(trial, Maze) else len(trial.nodes), -len(trial.nodes)


def shrunk(case: Case, fails: Callable[[Trial], Case | None], has_time: Callable[[], bool]) -> Case:
    """Take one simpler layout after another, until none of the next ones fails."""
    while True:
        for trial in case[0].simpler():
            if not has_time():
                return case
            if simpler := fails(trial):
                case = simpler
                break
        else:
            return case
