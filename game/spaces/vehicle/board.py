"""A grid on which a car and its parking place can be dragged and turned."""

from functools import partial
from math import atan2, cos, dist, sin

import numpy as np
import pygame

from core.spaces.grid.model import Cell
from core.spaces.vehicle import edits
from core.spaces.vehicle.layout import VehicleLayout
from game.shell.bindings import Actions, Command
from game.spaces.board import Legend, Spot, Swatch
from game.spaces.grid import cells, drawing, robot
from game.spaces.grid.board import GridBoard, GridPane
from game.spaces.grid.figure import GridFigure
from game.spaces.parts import Display, KioskControls, Opening, Samples, Toolbar
from game.spaces.picture import Picture
from game.spaces.signs import FLAGS, colour_of
from game.spaces.vehicle import controls
from game.spaces.vehicle.drawing import EXPANDED, OPEN, Scene, Shade, cell_colours, tones, view_of
from game.theme import mix
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.painter import Painter
from game.widgets.ui import Drag, Ui

KNOB = 5


class VehiclePane(GridPane):
    board: "VehicleBoard"
    layout: VehicleLayout
    has_traveller = True

    def __init__(self, board: "VehicleBoard", name: str) -> None:
        super().__init__(board, name)
        self.shade, self._is_driving = Shade(), False

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        super().place(paint, box, picture)
        left, top, size = np.divide((self.view.left, self.view.top, self.view.scale), paint.scale)
        self._is_driving = picture.travelled is not None
        assert isinstance(picture.layout, VehicleLayout)
        self.scene = Scene(paint, view_of(self.box, (left, top), size), picture.layout)

    def draw(self, paint: Painter, picture: Picture) -> None:
        if not self.board.touch:
            drawing.draw_rulers(paint, self.view)
        run, state, node = picture.run, picture.state, None
        if run and state and self.pointed and self.layout.grid.is_open(self.pointed):
            node = run.moment(state).shown_node(self.layout.ground.node(self.pointed))
            start = self.layout.node_of("start") if self.pointed == self.layout.start else None
            node = node if state.marks[node] else start
        with paint.clipped(self.box.inset(-1)):
            part = partial(cells.cropped, self.view)
            faint = mix(paint.theme.card, paint.theme.ink, 0.14)  # The moves are thin lines too.
            cells.show(paint, self.view, cell_colours(picture, self.shade, part), faint)
            self.scene.search(picture, node)

    def draw_tool(self, paint: Painter) -> None:
        if not (self.pointed and self.board.flag_at(self.pointed)):
            super().draw_tool(paint)
        with paint.clipped(self.box):
            for flag in () if self.board.pick or self._is_driving else FLAGS:
                paint.dot(*self.scene.handle(flag), KNOB + 1, colour_of(paint.theme, flag))
                paint.dot(*self.scene.handle(flag), KNOB - 1, paint.theme.card)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        assert isinstance(picture.layout, VehicleLayout)
        ground = GridFigure(figure, box, Picture(picture.layout))
        ground.colours = cell_colours(
            picture, Shade(), partial(np.reshape, shape=ground.grid.cells.shape)
        )
        ground.draw_ground()
        Scene(figure, view_of(ground.area, ground.area[:2], ground.size), picture.layout).search(
            picture
        )
        ground.draw_rulers()

    def legend(self, paint: Painter, picture: Picture) -> Legend:
        theme, own = paint.theme, tones(paint.theme)
        swatches = list(super().legend(paint, Picture(picture.layout)).swatches)
        is_hybrid = picture.run and picture.run.layout.settings.algorithm == "hybrid"
        if is_hybrid and picture.current is not None:  # No shot is drawn at the end.
            swatches.insert(0, Swatch(theme.series[3], "Shot"))
        colours = {theme.open: own[OPEN], theme.expanded: own[EXPANDED]}
        return Legend(swatches, "Dashed: backwards.", colours)

    def spot(self, paint: Painter, place: Cell) -> Spot | None:
        spot = super().spot(paint, (place[0], place[1]))
        return spot._replace(crowded=True) if spot else None

    def grab(self, ui: Ui, point: Point, button: int) -> Drag | None:
        history, scene, tool = self.editor.history, self.scene, self.editor.tool
        if button != pygame.BUTTON_LEFT or self.board.pick or tool in ("pan", "select"):
            return super().grab(ui, point, button)

        def turn(flag: str, to: Point) -> None:
            x, y = np.subtract(to, scene.view.point_at(getattr(self.layout, flag)))
            history.show(edits.facing(self.layout, flag, atan2(-y, x)))

        def carry(flag: str, held: np.ndarray, to: Point) -> None:
            x, y = np.rint(scene.view.place_at(to) - held).astype(int).tolist()
            history.show(edits.moved(self.layout, flag, (x, y)))

        reach, place = max(KNOB + 4, self.finger), scene.view.place_at(point)
        for flag in FLAGS[::-1]:
            if dist(scene.handle(flag), point) <= reach:
                return Drag(partial(turn, flag), history.commit)
        if flag_held := self.board.flag_at(place, 2 * reach / scene.view.scale):
            held = np.subtract(place, getattr(self.layout, flag_held))
            return Drag(partial(carry, flag_held, held), history.commit)
        if tool in FLAGS:
            carry(tool, np.zeros(2), point)
            return Drag(partial(carry, tool, np.zeros(2)), history.commit)
        return super().grab(ui, point, button)


class VehicleBoard(GridBoard):
    space = VehicleLayout.space
    layout: VehicleLayout
    pane_type = VehiclePane
    commands = {"Draw": {"no-car": Command("Take the car away", "Search the cells of this grid")}}
    toolbar = Toolbar(
        hint="Drag the car or its parking place, and turn either by its knob or with A and Z.",
        tools=("wall", "erase", "start", "goal"),
        other_tools=("pan", "select"),
        edits=("swap", "clear", "resize", "no-car"),
        edits_tip="Change the whole grid at once",
        rules=controls.rules,
    )
    samples = Samples(drawing.thumbnail)
    display = Display(speed=lambda layout: 200, walk_seconds=4, one_number="")
    opening = Opening()
    kiosk = KioskControls(("wall", "erase", "clear"), "Drag the car or its parking place.")

    @property
    def has_headings(self) -> bool:
        return True

    def turned(self, flag: str, way: int) -> VehicleLayout:
        return edits.turned(self.layout, flag, way)

    def flag_at(self, cell: Point | None, least: float = 1) -> str | None:
        """Return the flag whose body covers a place, if it is taken to be at least so large."""
        for flag in FLAGS[::-1] if cell else ():
            dx, dy = np.subtract(cell or 0, getattr(self.layout, flag))
            turn = np.radians(self.layout.heading_of(flag) or 0)
            away = abs(dx * cos(turn) - dy * sin(turn)), abs(dx * sin(turn) + dy * cos(turn))
            if (np.maximum(self.layout.body, least) / 2 >= away).all():
                return flag
        return None

    def dials(self) -> list[robot.Dial]:
        """A layout's note keeps the sliders' place until there is an edit or a flag's tool."""
        is_new = self.layout.note and not self.editor.history.can_undo
        return [] if is_new and self.editor.tool not in FLAGS else controls.dials(self.layout)

    def actions(self, ui: Ui) -> Actions:
        actions = {
            **super().actions(ui),
            "no-car": partial(self.editor.change, edits.without_the_car),
        }
        return {name: action for name, action in actions.items() if name != "flatten"}
