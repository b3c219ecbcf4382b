"""A puzzle whose tiles can be slid and swapped, and whose tree can be pointed at."""

from functools import partial

import pygame

from core.errors import EditError
from core.spaces.puzzle import edits, shuffling, text
from core.spaces.puzzle.frame import BLANK, Tiles, tile_slid
from core.spaces.puzzle.layout import PuzzleLayout
from game.documents.editor import Editor
from game.shell.bindings import Actions, Command, by_name
from game.shell.buttons import command_button
from game.spaces.board import Board, Pane, Spot, instruction
from game.spaces.parts import Display, KioskControls, Samples, Thumbnail, Toolbar, Widget
from game.spaces.picture import Picture
from game.spaces.puzzle import controls, tiles
from game.spaces.puzzle.panel import Panel
from game.spaces.puzzle.solution import Solution
from game.spaces.puzzle.tiles import Highlights, Sliding, Tray
from game.spaces.signs import Pen
from game.spaces.tree import TreeCursor
from game.widgets.box import Box, Point
from game.widgets.controls import Look
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Ui

MAIN = "board"
"""A pane of this name is alone, and so has room for a button."""


def _thumbnail(layout: PuzzleLayout) -> Thumbnail:
    frame, shown = layout.frame, Sliding(layout.start)
    return lambda paint, box: tiles.draw_large(paint, Tray.inside(box, frame), shown, Highlights())


class PuzzlePane(Pane):
    board: "PuzzleBoard"
    layout: PuzzleLayout
    tip = "The board. Arrow keys slide a tile. With Swap two they pick one, and Enter lifts it"

    def __init__(self, board: Board, name: str) -> None:
        super().__init__(board, name)
        self.tree_cursor, self.sliding = TreeCursor(f"{name}.tree"), Sliding()

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        solution, self._watched = self.board.solution, None
        if self.name in (MAIN, f"{MAIN}1"):
            solution.follow(picture)
            self._watched = solution.watched
        scroll = self.tree_cursor.scroll_for(picture)
        self.panel = Panel(box, picture, solution.moves_made - 1 if self._watched else scroll)
        self.box, self._shown = self.panel.tray.box, Sliding(self.panel.board)
        self._title = self.panel.title if self.panel.is_searching else "The start"
        self._highlights = Highlights()
        self._ringed: Tiles | None = None

    def follow(self, ui: Ui, picture: Picture) -> None:
        panel, self.pointed = self.panel, self.tree_cursor.follow(ui, self.panel.tree)
        linked = next((place for place, colour in picture.rings if colour == "accent"), None)
        other = self.pointed or (None if linked == panel.board else linked)
        self._ringed, self._shown = other or self._watched, self.sliding
        title = self.board.solution.title if self._watched else panel.title
        self._title = "The board pointed at" if other else title
        tiles = self._ringed or panel.board
        self.sliding.show(tiles, not (ui.calm or other or panel.is_searching))
        hovered = ui.hovered == self.name and not self.board.touch
        cell, theme = panel.tray.cell_at(ui.pointer) if hovered else None, ui.paint.theme
        if self.editor.tool == "swap-tiles":
            cell = min(self.board.cursor, len(tiles) - 1) if ui.focus == self.name else cell
            lifted = self.board.lifted or BLANK
            ringed = [lifted] if cell is None else [lifted, tiles[cell]]
            rings = dict.fromkeys(ringed, theme.accent)
            self._highlights = Highlights({lifted: theme.selected}, rings)
        elif cell is not None and tiles[cell] != BLANK:
            self._highlights = Highlights(way=(cell, panel.target().index(tiles[cell])))

    def draw(self, paint: Pen, picture: Picture) -> None:
        self.panel.draw(paint, self._shown, self._highlights, self._title, self._ringed)

    def add_controls(self, ui: Ui) -> None:
        super().add_controls(ui)
        board, row = self.board, self.panel.buttons
        ui.motions.add(board.tick)
        if self.name == MAIN and row and not (board.touch or board.pick):
            look: Look = "on" if self._watched else "plain"
            commands, place = by_name(board.commands), row._replace(w=80)
            command_button(ui, "watch", place, board.actions(ui), look, commands=commands)
        if not board.touch:
            self.tree_cursor.add_control(ui, board.pick)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        self.place(figure.ruler, box, picture)
        self.draw(figure, picture)

    def spot(self, paint: Painter, place: Tiles) -> Spot | None:
        return self.tree_cursor.spot(place)

    def _use(self, cell: int) -> None:
        """Use the tool on the position that is on show, which then becomes the start."""
        board, tiles, layout = self.board, self.sliding.board, self.layout
        if board.pick or tiles not in layout.boards or (tile := tiles[cell]) == BLANK:
            return
        if self.panel.is_searching and tiles != layout.start and not board.solution.watched:
            raise EditError("That board is the search's. Go to its end to have your own back.")
        if self.editor.tool == "slide":
            self.editor.history.change(edits.slide(layout, tiles, tile))
        elif board.lifted and board.lifted != tile and board.lifted in tiles:
            lifted, board.lifted = board.lifted, None
            self.editor.history.change(edits.swap(layout, tiles, lifted, tile))
        else:
            board.lifted = None if board.lifted == tile else tile

    def grab(self, ui: Ui, point: Point, button: int) -> None:
        cell = self.panel.tray.cell_at(point)
        if button == pygame.BUTTON_LEFT and cell is not None:
            if not (self.board.touch or self.board.pick):  # The arrow keys go on from here.
                ui.focus, self.board.cursor = self.name, cell
            self._use(cell)

    def key(self, event: pygame.Event) -> bool:
        board, frame, slides = self.board, self.panel.layout.frame, self.editor.tool == "slide"
        board.cursor = min(board.cursor, frame.cells - 1)
        if event.key in ARROWS and slides:
            if (cell := frame.pushed(self.sliding.board, *ARROWS[event.key])) is not None:
                self._use(cell)
        elif event.key in ARROWS:
            onward = frame.towards(board.cursor, *ARROWS[event.key])
            board.cursor = board.cursor if onward is None else onward
        elif event.key in ENTER_KEYS and not slides:
            self._use(board.cursor)
        return event.key in (*ARROWS, *ENTER_KEYS) and not board.pick


class PuzzleBoard(Board):
    layout: PuzzleLayout
    space = PuzzleLayout.space
    pane_type = PuzzlePane
    commands = {
        "Puzzles": {
            "slide": Command("Slide", "Slide tiles, by click or with the arrow keys", ("V",)),
            "swap-tiles": Command("Swap two", "Lift out two tiles, and swap them", ("X",)),
            "next-move": Command(
                "Next move", "Make the next move of the solution", ("H",), True, in_parts=True
            ),
            "watch": Command("Solve it", "Watch the solution slide, or stop", ("W",)),
            "shuffle": Command("Shuffle", "Shuffle the tiles", ("S",)),
            "shuffle-to": Command(
                "From a seed…", "Shuffle from a seed, to a depth that you choose"
            ),
            "position": Command("Type a position…", "Type the board, or its goal", ("T",)),
            "in-order": Command("Put in order", "Make the board its goal"),
        },
    }
    toolbar = Toolbar(
        hint="Click a tile beside the blank to slide it. Point at one to see its way home.",
        tools=("slide", "swap-tiles"),
        other_tools=(),
        edits=("shuffle", "shuffle-to", "position", "in-order", "next-move", "watch"),
        edits_tip="Shuffle, or type a position",
        edits_label="Shuffle",
        rules=controls.rules,
    )
    samples = Samples(_thumbnail, lambda _, seed: shuffling.generate(shuffling.USUAL_SIZE, seed))
    display = Display(
        speed=lambda layout: 2,
        race_speedup=50,
        tabs=("growth", "code", "open", "about", "audit"),
        numbers=("g, h and f", "Under each board of the tree"),
        one_number="Only {}",
    )
    kiosk = KioskControls(
        ("shuffle", "next-move", "watch"), "Touch a tile beside the gap to slide it.", presets=3
    )

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.solution = Solution()
        self.lifted: int | None = None
        """This is the first of two tiles to swap."""
        self.cursor = 0

    def room(self, widest: int, tallest: int) -> tuple[int, int]:
        return widest, min(tallest, 470)

    def tick(self, seconds: float) -> bool:
        moved = [pane.sliding.tick(seconds) for pane in self.panes.values()]
        return self.solution.tick(seconds) or any(moved)

    def options(self) -> Widget | None:
        words = "Now click the other." if self.lifted else "Click two tiles to swap them."
        return instruction(words) if self.editor.tool == "swap-tiles" and not self.pick else None

    def take(self, tool: str) -> None:
        super().take(tool)
        self.lifted = None

    def _next_move(self) -> None:
        start, after = self.solution.first_move(self.layout)
        self.editor.history.change(edits.slide(self.layout, start, tile_slid(start, after)))

    def paste(self, words: str) -> bool:
        """Take a bare position of the same size as the start, and keep the goal."""
        if not text.may_be_a_board(words):
            return False
        frame, board = text.typed("the pasted board", words, self.layout.frame)
        if frame == self.layout.frame:
            self.editor.history.change(edits.with_tiles(self.layout, board))
        return frame == self.layout.frame

    def actions(self, ui: Ui) -> Actions:
        layout, editor = self.layout, self.editor
        unsolved = layout.start != layout.goal
        in_order = partial(editor.change, lambda it: edits.with_tiles(it, it.goal))
        return {
            **super().actions(ui),
            "next-move": self._next_move if unsolved else None,
            "watch": partial(self.solution.watch, layout) if unsolved else None,
            "shuffle": partial(editor.change, controls.shuffled),
            "shuffle-to": partial(controls.shuffle, ui, editor),
            "position": partial(controls.position, ui, editor),
            "in-order": in_order if unsolved else None,
        }
