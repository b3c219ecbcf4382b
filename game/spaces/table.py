"""The board of each space."""

import random

from core.layout import Layout
from game.documents.editor import Editor
from game.spaces.board import Board
from game.spaces.graph.board import GraphBoard
from game.spaces.grid.board import GridBoard
from game.spaces.polygons.board import PolygonBoard
from game.spaces.puzzle.board import PuzzleBoard
from game.spaces.roads.board import RoadBoard

BOARDS: dict[str, type[Board]] = {
    board.space: board for board in (GridBoard, GraphBoard, RoadBoard, PuzzleBoard, PolygonBoard)
}


def board_type(layout: Layout) -> type[Board]:
    return BOARDS[layout.space]


def board_for(editor: Editor, old: Board | None = None, touch: bool = False) -> Board:
    """The old one, unless the layout is now of another space."""
    if old and old.space == editor.layout.space:
        return old
    return board_type(editor.layout)(editor, touch)


def random_layout(space: str, aspect: float) -> Layout:
    """Its note tells a newcomer what to do."""
    board = BOARDS[space]
    return board.random_layout(aspect, random.randrange(1, 100_000)).but(note=board.hint)
