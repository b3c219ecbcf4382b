"""A puzzle whose tiles can be slid and swapped, and whose tree can be pointed at."""

from functools import partial

import pygame

from core.errors import EditError
from core.spaces.puzzle import edits, shuffling, text
from core.spaces.puzzle.frame import BLANK, Tiles, tile_slid
from core.spaces.puzzle.layout import PuzzleLayout
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.shell.buttons import command_button
from game.spaces.board import Board, Spot
from game.spaces.parts import Display, KioskControls, Samples, Thumbnail, Toolbar
from game.spaces.picture import Picture
from game.spaces.puzzle import forms, menus, tiles
from game.spaces.puzzle.climber import Climber
from game.spaces.puzzle.pane import Pane
from game.spaces.puzzle.solution import Solution
from game.spaces.puzzle.tiles import Looks, Pen, Sliding, Tray
from game.theme import LABEL
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Control, Ui

TIP = "The board. Arrow keys slide a tile or, to swap two, move to each for Enter"
MAIN = "board"
"""The name of a pane that is alone, and so has room for buttons."""


def _thumbnail(layout: PuzzleLayout) -> Thumbnail:
    frame, shown = layout.frame, Sliding(layout.start)
    return lambda paint, box: tiles.large(paint, Tray.inside(box, frame), shown, Looks())


class PuzzleBoard(Board):
    layout: PuzzleLayout
    space = PuzzleLayout.space
    toolbar = Toolbar(
        hint="Click a tile beside the blank to slide it. Point at one to see its way home.",
        tools=("slide", "swap-tiles"),
        other_tools=(),
        edits=("shuffle", "shuffle-to", "position", "in-order", "next-move", "watch"),
        edits_tip="Shuffle, or type a position",
        edits_label="Shuffle",
        rules=menus.rules,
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
        self.panes: dict[str, Pane] = {}
        self.solution = Solution()
        self._slidings: dict[str, Sliding] = {}
        self._climbers: dict[str, Climber] = {}
        self._lifted: int | None = None
        """The first of two tiles to swap."""
        self._cursor = 0

    @staticmethod
    def extent(layout: PuzzleLayout) -> tuple[float, float]:
        return 3, 2

    @staticmethod
    def room(layout: PuzzleLayout, widest: int, tallest: int) -> tuple[int, int]:
        return widest, min(tallest, 470)

    def paint(self, paint: Painter, box: Box, picture: Picture) -> None:
        self._still(paint, box, picture)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        self._still(figure, box, picture)

    @staticmethod
    def _still(pen: Pen, box: Box, picture: Picture) -> None:
        pane = Pane(box, picture)
        title = pane.title if pane.is_searching else "The start"
        pane.draw(pen, Sliding(pane.board), Looks(), title, None)

    def place(self, ui: Ui, box: Box, name: str) -> Tiles | None:
        leaf = self._climbers[name].pointed(ui) if name in self._climbers else None
        return leaf.board if leaf and leaf.board in self.layout.boards else None

    def spot(self, paint: Painter, name: str, place: Tiles) -> Spot | None:
        leaf = self._climbers[name].leaf
        if not leaf or leaf.board != place:
            return None
        return Spot((leaf.x, leaf.tray.box.cy), leaf.tray.box.w / 2 - 4)

    def draw(self, ui: Ui, box: Box, picture: Picture, name: str) -> None:
        climber = self._climbers.setdefault(name, Climber(f"{name}.tree"))
        shown, state = self._slidings.setdefault(name, Sliding()), picture.state
        if is_first := name in (MAIN, f"{MAIN}1"):
            self.solution.follow(picture)
        watched = self.solution.watched if is_first else None
        if climber.moment != (moment := (id(picture.layout), state and state.cursor)):
            climber.moment, climber.scroll = moment, 0
        scroll = climber.scroll if watched is None else self.solution.moves_made - 1
        pane = self.panes[name] = Pane(box, picture, scroll)
        pointed = climber.settle(ui, pane.tree)
        linked = next((place for place, colour in picture.rings if colour == "accent"), None)
        board, title = pane.board, pane.title
        if other := pointed or (None if linked == pane.board else linked):
            board, title = other, "The board pointed at"
        elif watched:
            board, title = watched, self.solution.title
        shown.show(board, not (ui.calm or other or pane.is_searching))
        pane.draw(ui.paint, shown, self._looks(ui, pane, name), title, other or watched)
        ui.motions |= {self._tick}
        grab, key = partial(self._grab, ui, name), partial(self._key, name)
        ui.add(Control(name, pane.tray.box, "" if self.touch else TIP, None, grab, key, quiet=True))
        if name == MAIN and pane.buttons and not (self.touch or self.pick):
            self._buttons(ui, pane.buttons)
        if not self.touch:
            climber.add(ui, self.pick)

    def _tick(self, seconds: float) -> bool:
        moved = [each.tick(seconds) for each in self._slidings.values()]
        return self.solution.tick(seconds) or any(moved)

    def _buttons(self, ui: Ui, row: Box) -> None:
        actions, solution = self.own_actions(ui), self.solution
        first, second = row.cut_left(min(row.w * 0.58, 104), 6)
        command_button(ui, "next-move", first, actions)
        second = second._replace(w=min(second.w, 80))
        command_button(ui, "watch", second, actions, "on" if solution.watched else "plain")

    def _looks(self, ui: Ui, pane: Pane, name: str) -> Looks:
        board, theme, looks = self._slidings[name].board, ui.paint.theme, Looks()
        cell = pane.tray.cell_at(ui.pointer) if ui.hovered == name and not self.touch else None
        if self.editor.tool == "swap-tiles":
            cell = min(self._cursor, len(board) - 1) if ui.focus == name else cell
            looks.fills = {self._lifted or BLANK: theme.selected}
            looks.rings = {self._lifted or BLANK: theme.accent}
            looks.rings |= {board[cell]: theme.accent} if cell is not None else {}
        elif cell is not None and board[cell] != BLANK:
            looks.way = cell, pane.aim(board).index(board[cell])
        return looks

    def _use(self, name: str, cell: int) -> None:
        """On the board that is on show, which then becomes the start."""
        board, layout = self._slidings[name].board, self.layout
        if self.pick or board not in layout.boards or (tile := board[cell]) == BLANK:
            return
        if self.panes[name].is_searching and board != layout.start and not self.solution.watched:
            raise EditError("That board is the search's. Go to its end to have your own back.")
        if self.editor.tool == "slide":
            self.editor.history.change(edits.slide(layout, board, tile))
        elif self._lifted and self._lifted != tile and self._lifted in board:
            lifted, self._lifted = self._lifted, None
            self.editor.history.change(edits.swap(layout, board, lifted, tile))
        else:
            self._lifted = None if self._lifted == tile else tile

    def _grab(self, ui: Ui, name: str, point: Point, button: int) -> None:
        cell = self.panes[name].tray.cell_at(point)
        if button == pygame.BUTTON_LEFT and cell is not None:
            if not (self.touch or self.pick):  # So that the arrow keys go on from here.
                ui.focus, self._cursor = name, cell
                ui.hush()
            self._use(name, cell)

    def _key(self, name: str, event: pygame.Event) -> bool:
        frame, board = self.panes[name].layout.frame, self._slidings[name].board
        self._cursor = min(self._cursor, frame.cells - 1)
        if event.key in ARROWS and self.editor.tool == "slide":
            if (cell := frame.pushed(board, *ARROWS[event.key])) is not None:
                self._use(name, cell)
        elif event.key in ARROWS:
            onward = frame.towards(self._cursor, *ARROWS[event.key])
            self._cursor = self._cursor if onward is None else onward
        elif event.key in ENTER_KEYS and self.editor.tool != "slide":
            self._use(name, self._cursor)
        return event.key in (*ARROWS, *ENTER_KEYS) and not self.pick

    @property
    def has_options(self) -> bool:
        return self.editor.tool == "swap-tiles" and not self.pick

    def draw_options(self, ui: Ui, box: Box) -> None:
        words = "Now click the other." if self._lifted else "Click two tiles to swap them."
        ui.paint.caption("", words, box, LABEL)

    def take(self, tool: str) -> None:
        super().take(tool)
        self._lifted = None

    def _next_move(self) -> None:
        start, after = self.solution.first_move(self.layout)
        self.editor.history.change(edits.slide(self.layout, start, tile_slid(start, after)))

    def paste(self, words: str) -> bool:
        """A bare position of the same size keeps the goal."""
        if not text.may_be_one(words):
            return False
        frame, board = text.typed("the pasted board", words, self.layout.frame)
        if frame == self.layout.frame:
            self.editor.history.change(edits.with_tiles(self.layout, board))
        return frame == self.layout.frame

    def own_actions(self, ui: Ui) -> Actions:
        layout, editor = self.layout, self.editor
        unsolved = layout.start != layout.goal
        in_order = partial(editor.change, lambda it: edits.with_tiles(it, it.goal))
        return {
            "next-move": self._next_move if unsolved else None,
            "watch": partial(self.solution.watch, layout) if unsolved else None,
            "shuffle": partial(editor.change, menus.shuffled),
            "shuffle-to": partial(forms.shuffle, ui, editor),
            "position": partial(forms.position, ui, editor),
            "in-order": in_order if unsolved else None,
        }

    def view_actions(self) -> Actions:
        return {}
