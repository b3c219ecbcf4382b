"""Solve it yourself: a sliding puzzle, whose par is its fewest moves."""

import re
from collections.abc import Iterable, Sequence

from core.derived import cached
from core.errors import LabError, prefixed, quoted
from core.jobs import Job, finish
from core.runs.run import Run
from core.search.outcome import Impossible
from core.spaces.puzzle.frame import Tiles
from core.spaces.puzzle.layout import Boards, PuzzleLayout


def _search(layout: PuzzleLayout) -> Job[Run]:
    run = Run(layout.but(settings=layout.settings.plain().estimating("conflict")), keep=False)
    while not run.done:
        run.advance()
        yield None
    return run


@cached
def _solutions(boards: Boards) -> dict[tuple[Tiles, Tiles], list[Tiles]]:
    """Return the solutions that have been found so far, by their start and goal."""
    return {}


def solving(layout: PuzzleLayout) -> Job[Sequence[Tiles]]:
    """Return the boards of a shortest solution, or raise a `LabError` if none can be had."""
    known = _solutions(layout.boards)
    if (trip := (layout.start, layout.goal)) not in known:
        run = yield from _search(layout)
        if isinstance(run.outcome, Impossible):
            raise LabError(f"the puzzle has no solution. {run.outcome.reason}")
        if not run.found:
            raise LabError("the puzzle is too hard for the robot; shuffle it less")
        known[trip] = [*map(run.layout.ground.place, run.found.path)]
    return known[trip]


def solution(layout: PuzzleLayout) -> Sequence[Tiles]:
    return finish(solving(layout))


def score(layout: PuzzleLayout, words: Iterable[str]) -> int:
    """Return the number of moves, given the tiles to slide, if they solve the puzzle."""
    board, tiles = layout.start, " ".join(words).replace(",", " ").split()
    for count, tile in enumerate(tiles, 1):
        if not re.fullmatch(r"\d{1,4}", tile, re.ASCII):
            raise LabError(f"each move is the number of a tile, not {quoted(tile)}")
        with prefixed(f"at move {count}, "):
            board = layout.frame.slid(board, int(tile))
    if board != layout.goal:
        raise LabError(f"the puzzle is not solved: these moves end at {layout.label(board)}")
    return len(tiles)


def wrong_turn(layout: PuzzleLayout, boards: Sequence[Tiles]) -> Job[int | None]:
    """Return the first move after which no shortest solution was left, if it can be found."""
    best = yield from solving(layout)
    for moves, board in enumerate(boards):
        if best[moves : moves + 1] != [board]:
            found = (yield from _search(layout.but(start=board))).found
            if not found or moves + found.steps >= len(best):
                return moves if found else None
    return None
