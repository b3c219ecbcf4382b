"""The table of boards, one for each space, and of all their commands."""

import random

from core.errors import LabError
from core.layout import Layout
from game.documents.editor import Editor
from game.shell.bindings import by_name, joined
from game.spaces.board import Board
from game.spaces.graph.board import GraphBoard
from game.spaces.grid.board import GridBoard
from game.spaces.parts import conversion_commands
from game.spaces.polygons.board import PolygonBoard
from game.spaces.puzzle.board import PuzzleBoard
from game.spaces.python.board import PythonBoard
from game.spaces.roads.board import RoadBoard
from game.spaces.tree_board import TreeBoard
from game.spaces.vehicle.board import VehicleBoard

BOARDS: dict[str, type[Board]] = {
    board.space: board
    for board in (
        GridBoard,
        GraphBoard,
        RoadBoard,
        PolygonBoard,
        VehicleBoard,
        PuzzleBoard,
        PythonBoard,
    )
}
GROUPS = joined(
    [
        *(board.commands for board in BOARDS.values()),
        *({"Draw": conversion_commands(space)} for space in BOARDS),
    ]
)
COMMANDS = by_name(GROUPS)


def board_type(space: str) -> type[Board]:
    """Return the board of the space with this key. One that has none is shown as a search tree."""
    return BOARDS.get(space, TreeBoard)


def board_for(editor: Editor, old: Board | None = None, touch: bool = False) -> Board:
    """Return a board for the editor's layout. The old one serves if it is of the right kind."""
    kind = board_type(editor.layout.space)
    return old if old and type(old) is kind else kind(editor, touch)


def random_layout(space: str, aspect: float) -> Layout:
    """Return a random layout of a space, with a note that tells a newcomer what to do."""
    board = board_type(space)
    if not board.samples.random:
        raise LabError("There are no random layouts of this kind.")
    return board.samples.random(aspect, random.randrange(1, 100_000)).but(note=board.toolbar.hint)


def prepared(layout: Layout) -> Layout:
    """Do the slow work that a layout's first frame needs, and return the layout."""
    if prepare := board_type(layout.space).opening.prepare:
        prepare(layout)
    return layout
