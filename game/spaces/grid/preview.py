"""The dialog that shows a file beside the grid that it will become, and asks how to read it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any, cast

from core.errors import LabError
from core.jobs import Job
from core.spaces.draft import Draft
from core.spaces.grid.formats.keys import grid_size
from core.spaces.grid.formats.layers import Layers
from core.spaces.grid.formats.tiles import OUTSIDE
from core.spaces.grid.layout import GridLayout
from core.spaces.hints import AUTO, Hints
from game.shell.app import App
from game.shell.background import on_thread
from game.spaces.camera import Camera
from game.spaces.grid import drawing, sources
from game.spaces.grid.view import framing
from game.spaces.parts import Accept
from game.spaces.picture import Picture
from game.theme import CONTROL, CONTROL_RADIUS, LABEL, SMALL
from game.widgets.box import Box, Point
from game.widgets.controls import button, slider
from game.widgets.dialog import Dialog, labelled
from game.widgets.field import Field
from game.widgets.menu import Item, dropdown
from game.widgets.scroll import scrolling
from game.widgets.ui import Control, Ui

CHIP, MOST_CHIPS, CHOICES = 104, 240, 2 * CONTROL + 10


class ImportPreview(Dialog):
    def __init__(self, app: App, draft: Draft, accept: Accept) -> None:
        super().__init__(app.ui)
        assert draft.choice
        self.jobs, self.accept, self.draft = app.jobs, accept, draft
        self.original, self.hints = draft.choice
        self.layout: GridLayout | None = None
        self.source: sources.Source | None = None
        self.size = Field("", self._type_size, keypad="x")
        self._wanted: Callable[[], Draft] | None = None
        self._making = self._accepted = False
        self._ask(lambda: draft)

    def _choose(self, hints: Hints) -> None:
        self.hints = hints
        self._ask(partial(self.original.draft, hints))

    def _change(self, **changes: Any) -> None:
        self._choose(replace(self.hints, **changes))

    def _ask(self, make: Callable[[], Draft]) -> None:
        self._wanted = make
        if not self._making:
            self._making = True
            self.jobs.start("", self._make(), lane="preview")

    def _make(self) -> Job[None]:
        """Make the grid on another thread, and again for the latest choices made meanwhile."""
        while make := self._wanted:
            self._wanted = None
            try:
                self.draft = yield from on_thread(make)
                assert self.draft.choice
                self.hints = self.hints if self._wanted else self.draft.choice.hints
                self.source = yield from on_thread(
                    partial(sources.source_of, self.draft, self.source)
                )
                made = yield from on_thread(partial(self.draft.layout, place=True))
                self.layout, self.fault = cast(GridLayout, made), ""
            except LabError as error:
                self.layout, self.fault = None, str(error).removeprefix(f"{self.draft.source}: ")
        self._making = False
        if self.layout and self.ui.focus != "size":
            self.size.reset(f"{self.layout.grid.width}x{self.layout.grid.height}")
        if self._accepted:
            self._import()

    def _import(self) -> None:
        """Accept the grid, as soon as it has been made."""
        self._accepted = self._making
        if self.layout and not (self._making or self.fault):
            self.ui.close(self)
            self.accept(self.draft, self.layout)

    def dismiss(self) -> None:
        self.jobs.stop("preview")

    def _type_size(self) -> None:
        try:
            self._change(size=grid_size("The size", self.size.text))
        except LabError as error:
            self.fault = str(error)

    @property
    def _walls(self) -> frozenset[str]:
        """These values are walls, as the user has chosen or else as the file says."""
        if self.hints.wall is None and isinstance(self.source, sources.TileSource):
            return self.source.tiles.walls or frozenset()
        return self.hints.wall or frozenset()

    def _toggle(self, value: str) -> None:
        self._change(wall=self._walls ^ {value})

    def draw(self, ui: Ui) -> None:
        paint, name = ui.paint, PurePath(self.draft.source).name
        box = paint.box.centred(940, 620).within(paint.box.inset(10))
        foot, rest = self.frame(ui, box, "Import").cut_bottom(CONTROL + 6, 6)
        many = isinstance(self.source, sources.TileSource) and len(self.source.tiles.values) > 7
        choices, rest = rest.cut_bottom(CHOICES + (CONTROL + 6) * many, 12)
        left, right = rest.columns(2, 14)
        self._draw_source(ui, self._pane(ui, left, name[:200]))
        self._draw_grid(ui, right)
        if isinstance(self.original, Layers):
            self._draw_values(ui, self._draw_layers(ui, choices, self.original))
        else:
            self._draw_picture_choices(ui, choices)
        go = None if self.fault else self._import
        row = foot.cut_bottom(CONTROL)[0]
        rest = self.buttons(ui, row, ("Import", "Use this grid (Enter)", go))
        self.show_fault(ui, rest := rest.inset(0, -3))
        if self.draft.warnings and not self.fault:
            words = self.draft.warnings[0].replace(self.draft.source, name)
            paint.caption("", words.replace("use --size auto", "choose Maze"), rest, SMALL)

    def _pane(self, ui: Ui, box: Box, title: str, detail: str = "") -> Box:
        head, box = box.cut_top(22, 4)
        ui.paint.caption(title, detail, head, LABEL)
        ui.paint.fill(box, ui.paint.theme.page, CONTROL_RADIUS, ui.paint.theme.line)
        return box.inset(8)

    def _draw_source(self, ui: Ui, box: Box) -> None:
        if source := self.source:

            def pick(point: Point, button: int) -> None:
                if value := source.value_at((point[0] * ui.paint.scale, point[1] * ui.paint.scale)):
                    self._toggle(value)

            source.draw(ui.paint, box)
            ui.add(Control("source", box, grab=pick))

    def _draw_grid(self, ui: Ui, box: Box) -> None:
        if not (layout := self.layout):
            self._pane(ui, box, "The grid")
            return
        placed = [flag for flag in ("start", "goal") if flag not in self.draft.keys]
        detail = f"{layout.grid.width} × {layout.grid.height}"
        detail += f" · {' and '.join(placed)} placed for you" * bool(placed)
        box = self._pane(ui, box, "The grid", detail)
        view = Camera().view(framing(ui.paint.rect(box), layout.grid))
        drawing.draw(ui.paint, box, view, Picture(layout))

    def _draw_layers(self, ui: Ui, box: Box, layers: Layers) -> Box:
        def item(label: str, tip: str, names: list[str], ticked: bool = False) -> Item:
            hints = Hints(layer=",".join(names), guess=True)
            return Item(label, tip, partial(self._choose, hints), ticked)

        def items() -> list[Item]:
            now, tip = layers.named(self.hints.layer or ""), "Take the walls from this layer alone"
            found = [item(name, tip, [name], name in now) for name in layers.names]
            more = [
                item(f"Also {name}", "Add this layer's walls to those on show", [*now, name])
                for name in layers.beside(now[0])
                if name not in now and layers.can_combine
            ]
            return [*found, Item("Several layers"), *more] if more else found

        if len(layers.names) == 1:
            return box
        place, rest = labelled(ui, box, "Layer")
        label, tip = (self.hints.layer or "").replace(",", ", "), "Which layers hold the walls"
        width = max(2 * CHIP + 6, min(ui.paint.width(label, LABEL) + 44, place.w))
        dropdown(ui, "layer", place.cut_left(width)[0], label, tip, items)
        return rest

    def _draw_values(self, ui: Ui, box: Box) -> None:
        if not isinstance(source := self.source, sources.TileSource):
            return
        paint, walls = ui.paint, self._walls
        values = [value for value in source.tiles.counts if value != OUTSIDE][:MOST_CHIPS]
        box = labelled(ui, box, "Values")[0]._replace(h=box.h)
        across = int(box.w - 10) // (CHIP + 6)
        height = -(-len(values) // across) * (CONTROL + 6) - 6
        with scrolling(ui, "values", box, height) as area:
            for index, value in enumerate(values):
                row, column = divmod(index, across)
                x, y = area.x + column * (CHIP + 6), area.y + row * (CONTROL + 6)
                chip = Box(x, y, CHIP, CONTROL)
                wall, count = value in walls, source.tiles.counts[value]
                flag = next((f for f, mark in source.tiles.flags.items() if mark == value), "floor")
                label = f", called {label}" if (label := source.tiles.labels.get(value)) else ""
                tip = f"{count:,} of the cells{label}. Make it {flag if wall else 'wall'}"
                press = partial(self._toggle, value)
                button(ui, f"value.{value}", chip, "", tip, press, "on" if wall else "plain")
                swatch, words = chip.inset(4).cut_left(44, 6)
                source.draw_value(paint, swatch, value)
                paint.text("wall" if wall else flag, words, LABEL.strong if wall else LABEL)

    def _draw_picture_choices(self, ui: Ui, box: Box) -> None:
        def choice(name: str, place: Box, tip: str, on: bool, **change: Any) -> None:
            press = partial(self._change, **change, threshold=None)
            button(ui, name, place, name.split(".")[1], tip, press, "on" if on else "plain")

        size, light = self.hints.size, bool(self.hints.invert)
        place, box = labelled(ui, box, "Size")
        maze, pixels, typed = place.row_of([70, 70, 90], 6, 12)
        tip = "One cell for each wall and each corridor, however thick"
        choice("size.Maze", maze, tip, size == AUTO, size=AUTO)
        choice("size.Pixels", pixels, "One cell for each pixel", size is None, size=None)
        self.size.draw(ui, "size", typed, "Or a size of your own: columns x rows", self._import)
        first, second, rest = labelled(ui, box, "Walls are")[0].row_of([70, 70, 300], 6, 12)
        choice("walls.Dark", first, "What is dark becomes a wall", not light, invert=False)
        choice("walls.Light", second, "What is light becomes a wall", light, invert=True)
        words, rest = rest.cut_left(14)[1].cut_left(76)
        ui.paint.text("Threshold", words, LABEL, ui.paint.theme.muted)
        figure, rest = rest.cut_right(34)
        now, tip = self.hints.threshold or 1, "The shade from which a pixel is light"
        slider(ui, "threshold", rest, tip, now - 1, 254, lambda n: self._change(threshold=n + 1))
        ui.paint.text(str(now), figure, LABEL, align="right")
