"""Where a board's h comes from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.search.cost import counted
from core.spaces.puzzle.frame import BLANK, Tiles
from core.spaces.puzzle.heuristics import Relaxation
from core.spaces.puzzle.patterns import Patterns


class Explanation(NamedTuple):
    terms: Sequence[int]
    """The terms add up to h."""
    words: str
    badges: Mapping[int, int] = {}
    """This is what each tile adds by itself."""
    pairs: Sequence[tuple[int, int]] = ()
    """These tiles are in each other's way."""
    groups: Sequence[Tiles] = ()
    """These are the tiles that each term is for."""


def explain(
    name: str, relaxation: Relaxation, board: Tiles, patterns: Patterns | None
) -> Explanation:
    ways = {tile: relaxation.ways[tile][cell] for cell, tile in enumerate(board) if tile != BLANK}
    away = {tile: moves for tile, moves in ways.items() if moves}
    if name == "misplaced":
        words = "One for each tile that is not home, as if it could jump there."
        return Explanation([len(away)], words, dict.fromkeys(away, 1))
    if name == "manhattan":
        words = "Each tile’s moves to its own place, as if it could slide through the others."
        return Explanation([*away.values()], words, away)
    if name == "conflict":
        conflicts = relaxation.conflicts(board)
        pairs = [pair for conflict in conflicts for pair in conflict.pairs]
        words = "Manhattan alone: no two tiles in their home row or column are in the wrong order."
        if leaving := sum(conflict.leaving for conflict in conflicts):
            words = "Linked tiles cannot pass in their home line, so "
            words += f"{counted(leaving, 'tile')} must step out and back, for 2 moves each."
        return Explanation([sum(away.values()), *[2] * leaving], words, away, pairs)
    if name == "patterns" and patterns:
        parts = patterns.parts(board)
        words = "Each colour’s fewest moves, counting only its own tiles, looked up in a table."
        return Explanation([p.cost for p in parts], words, groups=[p.tiles for p in parts])
    return Explanation([], "With no heuristic, every board looks as good as any other.")
