"""Moves as they are typed: X,Y for a cell, X,Y@N for a wall dropped after N steps, or a tile."""

import re
from collections.abc import Iterable, Sequence

from core.errors import LabError, quoted
from core.play import scoring, sliding
from core.play.chase import Chase, Drop
from core.play.level import Level
from core.spaces.grid.formats.keys import cell


def read(words: Iterable[str]) -> list[Drop]:
    """Parse typed moves. One word may hold several, with spaces between them."""
    moves = []
    for word in re.sub(r",\s+", ",", " ".join(words)).split():
        place, timed, steps = word.partition("@")
        if timed and not re.fullmatch(r"\d{1,9}", steps, re.ASCII):
            raise LabError(f"after @ comes a number of steps, as in 3,5@12, not {quoted(word)}")
        moves.append(Drop(int(steps or 0), cell("each move", place)))
    return moves


def written(moves: Iterable[Drop]) -> str:
    return " ".join(f"{x},{y}@{steps}" if steps else f"{x},{y}" for steps, (x, y) in moves)


def score_typed(level: Level, words: Iterable[str]) -> float:
    """Return the score of typed moves in any game, or raise a `LabError` if one is illegal."""
    if level.game == "slide":
        return sliding.score(level.puzzle, words)
    return score(level, read(words))


def score(level: Level, moves: Sequence[Drop]) -> float:
    cells = [move.cell for move in moves]
    if level.game == "chase":
        scoring.check_walls(level, cells)
        return Chase(level, moves).score
    if any(move.steps for move in moves):
        raise LabError("only the walls of a chase take @ and a number of steps")
    if level.rules.has_walls:
        return scoring.judge(level, cells).score
    return scoring.route_score(level, cells)
