"""Make a level: paint it on the game's own board, name it, and choose its game."""

from collections.abc import Callable
from functools import partial

import pygame

from core.files import layout_text
from core.layout import Layout, Place
from core.play import level as level_file
from core.play import making
from core.play.level import GAMES, GRID
from core.play.rivals import rival_of
from core.spaces import goals
from core.spaces.grid import edits
from core.spaces.grid.layout import GridLayout
from core.spaces.history import History
from game.documents.progress import Progress
from game.play import art, drawing, level_view, plates, scenery
from game.play.areas import StreetArea, square
from game.play.boards import NAME, THUMBNAILS, TIP
from game.play.level_view import Button
from game.play.theme import BUTTON, LOOKS, NIGHT, PATCHES, PLATE_HEIGHT, world_of
from game.widgets.box import Box, Point
from game.widgets.field import Field
from game.widgets.keyboard import ARROWS
from game.widgets.menu import Item, open_menu
from game.widgets.ui import ENTER_KEYS, Control, Drag, Ui

COSTS = {"tree": 0, "grass": 1, "sand": 2, "mud": 4, "water": 9}
FLAGS = ("fox", "flag")
CLUES = {
    "steps": "The way so far",
    "distance": "The distance to the flag",
    "both": "Both of those",
}
WALL_COUNTS = (1, 2, 3, 4, 6, 8)


class Maker:
    """The level is kept with the player's progress at every change, so none is ever unsaved."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.history = History(making.kept(progress.draft), None)
        self.tool, self.cursor = "tree", self.layout.start
        self.name = Field(self.layout.name, self._rename)
        self._backdrop = scenery.Backdrop()
        self._kept = self.layout
        self._outlook: tuple[Layout | None, str, bool] = None, "", False

    @property
    def layout(self) -> Layout:
        return self.history.layout

    @property
    def outlook(self) -> tuple[str, bool]:
        if self._outlook[0] is not self.layout:
            self._outlook = self.layout, *making.outlook(self.layout)
        return self._outlook[1:]

    def keep(self) -> None:
        """Write the level to the progress file if it has changed, and follow its name."""
        if (layout := self.history.committed[0]) is not self._kept:
            self._kept = layout
            self.progress.keep_draft(layout_text.write(layout))
        if self.name.text.strip() != layout.name:
            self.name.reset(layout.name)

    def _rename(self) -> None:
        self.history.change(self.layout.but(name=self.name.text.strip()))

    def _stroke(self, cell: Place) -> Callable[[Place], None]:
        """Begin to use the tool on a cell. A flag that is pressed is carried, whatever the tool."""
        layout, last = self.layout, cell
        assert isinstance(layout, GridLayout)
        held = layout.flags.index(cell) if cell in layout.flags else None
        if (index := FLAGS.index(self.tool) if self.tool in FLAGS else held) is not None:
            moved, other = goals.carrying(layout, index), layout.flags[1 - index]
            return lambda to: self.history.show(self.layout if to == other else moved(to))
        is_there = cell in layout.grid and layout.grid[cell] == COSTS[self.tool]
        cost = COSTS["grass" if is_there else self.tool]

        def paint(to: Place) -> None:
            nonlocal last, layout
            cells, last = [it for it in edits.line(last, to) if it not in layout.flags], to
            assert isinstance(layout, GridLayout)
            self.history.show(layout := edits.paint(layout, cells, cost))

        return paint

    def _grab(self, point: Point, button: int) -> Drag:
        place_at = self._backdrop.area.place_at
        (stroke := self._stroke(cell := place_at(point)))(cell)
        return Drag(lambda to: stroke(place_at(to)), self.history.commit)

    def _key(self, event: pygame.Event) -> bool:
        if event.key in ARROWS:
            self.cursor = self._backdrop.area.beside(self.cursor, ARROWS[event.key])
        elif event.key in ENTER_KEYS:
            self._stroke(self.cursor)(self.cursor)
            self.history.commit()
        return event.key in (*ARROWS, *ENTER_KEYS)

    def _change(self, edit: Callable[..., Layout], **how: object) -> Callable[[], None]:
        """Return what makes an edit, unless that leaves no level, as if the flags met."""
        return lambda: self.history.change(level_file.read(edit(self.layout, **how)).as_layout())

    def _game_items(self) -> list[Item]:
        level, changed = level_file.read(self.layout), partial(self._change, making.changed)
        items = [Item("Game")]
        for key, game in GAMES.items():
            if self.layout.space in game.spaces:
                aim = game.aim.format("the robot")
                items.append(Item(game.title, aim, changed(game=key), key == level.game))
        if level.game == "route":
            items.append(Item("Rival"))
            for name, method in making.RIVALS.items():
                racing = self.layout.but(settings=self.layout.settings.plain())
                racing = racing.searched_with(algorithm=method)
                choose = partial(self.history.change, racing)
                items.append(Item(name, rival_of(racing).boast, choose, racing == self.layout))
        if level.game == "scout":
            items.append(Item("Clue"))
            for clue, label in CLUES.items():
                items.append(Item(label, "Show this", changed(clue=clue), clue == level.clue))
        if level.rules.has_walls:
            items.append(Item("Crates"))
            for count in WALL_COUNTS:
                tip = "The player has this many"
                items.append(Item(str(count), tip, changed(walls=count), count == level.walls))
        return items

    def _board_items(self, source: Layout, explore: Callable[[Layout], object]) -> list[Item]:
        items = [Item("Size")] * (self.layout.space == GRID)
        for name, (width, height) in making.SIZES.items() if items else ():
            resize = self._change(edits.resize, width=width, height=height, anchor=(0.5, 0.5))
            items.append(Item(name, f"{width} × {height} cells", resize))
        blank, bring = (
            self._change(f) for f in (lambda _: making.blank(), lambda _: making.brought(source))
        )
        return [
            *items,
            Item("Level"),
            Item("Start afresh", "Clear the island. Undo brings it back", blank),
            Item("Bring Explore’s layout", "Put it on this board, in place of yours", bring),
            Item(
                "Open in Explore", "There it can be saved as a file", partial(explore, self.layout)
            ),
        ]

    def _draw_board(self, ui: Ui, room: Box) -> None:
        paint, layout = ui.paint, self.layout
        level = level_file.read(layout)
        if own := THUMBNAILS.get(level.game):
            own(paint, room, level)
            return
        area = self._backdrop.draw(paint, room, layout, scenery.look_of(level))
        if isinstance(area, StreetArea):
            drawing.streets(paint, area)
            drawing.signposts(paint, area, area.places)
            drawing.names(paint, area, area.places)
        else:
            ui.add(Control(NAME, area.box, TIP, grab=self._grab, key=self._key, quiet=True))
        drawing.flag(paint, area)
        art.stand(paint, "fox", area.centre(layout.start), max(area.size * 1.1, 22))
        self.cursor = self.cursor if self.cursor in layout.ground else layout.start
        if ui.focus == NAME:
            drawing.cursor(paint, square(area, self.cursor))

    def _draw_tools(self, ui: Ui, row: Box) -> Box:
        paint, side = ui.paint, min(PLATE_HEIGHT, row.w / 18)
        for tool in (*COSTS, *FLAGS) if self.layout.space == GRID else ():
            place, row = row.cut_left(side, 5)
            tip = (
                f"Paint {tool}: a step costs {COSTS[tool]}"
                if COSTS.get(tool)
                else f"Place a {tool}"
            )
            take, is_held = partial(setattr, self, "tool", tool), tool == self.tool
            place = place._replace(y=place.y - 6 * is_held)
            plates.button(
                ui, f"tool.{tool}", place, "", tip, take, "done" if is_held else "plain", 12
            )
            if COSTS.get(tool):
                ground = PATCHES[tool].fill if tool in PATCHES else LOOKS["meadow"].ground
                paint.fill(place.centred(side - 14, side - 14), ground, 8)
                drawing.pill(paint, (place.cx, place.cy), 21, str(COSTS[tool]), NIGHT)
            else:
                art.stand(paint, tool, (place.cx, place.cy + 3), side * 0.9)
        return row.cut_left(5)[1]

    def draw(
        self,
        ui: Ui,
        buttons: tuple[Button, Button, Button],
        source: Layout,
        explore: Callable[[Layout], object],
    ) -> None:
        """Draw the maker, given buttons to go back, undo and test, and Explore's layout."""
        paint, (back, undo, test) = ui.paint, buttons
        top, middle, bottom = level_view.rooms(paint.box)
        self.keep()
        scenery.sea(paint, paint.box, middle)
        self._draw_board(ui, middle)
        top = level_view.row_of_buttons(ui, top, [back])
        menus: list[tuple[str, str, str, Callable[[], list[Item]]]] = [
            (
                "board",
                "Board",
                "Its size, and Explore",
                partial(self._board_items, source, explore),
            ),
            (
                "game",
                level_file.read(self.layout).rules.title,
                "The game and its rules",
                self._game_items,
            ),
        ]
        for name, label, tip, items in menus:
            place, top = top.cut_right(plates.width_for(paint, label) + 14, 10)
            ink = plates.button(
                ui, name, place, f"{label}   ", tip, partial(open_menu, ui, place, items)
            )
            paint.icon("down", place.right - 16, place.cy, 14, ink)
        plates.plate(paint, place := top.centred(min(top.w, 400), top.h))
        before, place = place.inset(14, 9).cut_left(56)
        paint.text("Name", before, BUTTON, world_of(paint.theme).ink)
        self.name.draw(ui, "name", place, "The level’s name")
        bottom = level_view.row_of_buttons(ui, self._draw_tools(ui, bottom), [undo])
        words, is_playable = self.outlook
        plates.speech(
            paint, level_view.main_button(ui, bottom, test), "fox", words, not is_playable
        )
