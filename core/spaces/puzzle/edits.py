"""Changes to a puzzle."""

import re

from core.errors import EditError
from core.spaces.puzzle.frame import BLANK, Frame, Tiles, swapped
from core.spaces.puzzle.layout import Boards, PuzzleLayout

OUR_NOTE = re.compile(r"Seed \d+: (exactly|at most) \d+ move|Here .* longer than the shortest\.$")


def with_tiles(layout: PuzzleLayout, start: Tiles, goal: Tiles | None = None) -> PuzzleLayout:
    """Change the boards, and drop any note that a shuffle or a counterexample left."""
    changed = layout.but(start=start, goal=goal or layout.goal)
    return changed.but(note="") if changed != layout and OUR_NOTE.match(layout.note) else changed


def slide(layout: PuzzleLayout, board: Tiles, tile: int) -> PuzzleLayout:
    if layout.frame.distance(board.index(tile), board.index(BLANK)) != 1:
        raise EditError("Only a tile beside the blank can slide.")
    return with_tiles(layout, layout.frame.slid(board, tile))


def swap(layout: PuzzleLayout, board: Tiles, one: int, other: int) -> PuzzleLayout:
    return with_tiles(layout, swapped(board, board.index(one), board.index(other)))


def solved(layout: PuzzleLayout, frame: Frame, blank_first: bool) -> PuzzleLayout:
    """Return a solved puzzle in a frame, with the blank first or last."""
    goal = tuple(range(frame.cells)) if blank_first else frame.in_order
    name = layout.name if frame == layout.frame else f"{frame} puzzle"
    return layout.on(Boards(frame), start=goal, goal=goal, name=name)
