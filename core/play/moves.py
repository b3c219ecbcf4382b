"""Moves as they are typed: X,Y for a cell, X,Y@N for a wall dropped after N steps, and others."""

import re
from collections.abc import Iterable

from core.errors import LabError, quoted
from core.layout import Place
from core.play import levels, parking, scoring, sliding
from core.play.chase import Chase, Drop
from core.play.level import GRAPH, Level
from core.play.scout import Scout
from core.spaces.grid.formats.keys import cell
from core.spaces.space import exercises_of
from core.spaces.table import space_of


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


def places(level: Level, words: Iterable[str]) -> list[Place]:
    """Parse typed cells or, on a graph, names."""
    if (layout := level.any_layout).space == GRAPH:
        return exercises_of(space_of(layout)).places_in(layout, " ".join(words))
    moves = read(words)
    if any(move.steps for move in moves):
        raise LabError("only the walls of a chase take @ and a number of steps")
    return [move.cell for move in moves]


def played(level: Level, words: Iterable[str]) -> tuple[float, int]:
    """Return the score and the stars of typed moves, or raise a `LabError` if one is illegal."""
    score: float
    is_shortest = True
    if level.game == "slide":
        score = sliding.score(level.puzzle, words)
    elif level.game == "park":
        score = parking.score(level.vehicle, words)
    elif level.game == "chase":
        drops = read(words)
        scoring.check_walls(level, [drop.cell for drop in drops])
        score = Chase(level, drops).score
    elif level.game == "scout":
        if not (scout := Scout(level, places(level, words))).arrived:
            raise LabError(
                f"the picks must end at the goal, {scout.layout.label(scout.layout.goal)}"
            )
        score, is_shortest = scout.score, scout.is_shortest
    elif level.game == "route":
        score = scoring.route_score(level, places(level, words))
    else:
        score = scoring.judge(level, places(level, words)).score
    return score, scoring.stars(level, score, levels.base_score(level), is_shortest)
