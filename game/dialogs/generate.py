"""Making a layout from a seed."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.spaces import values
from core.spaces.table import SPACES
from game.documents.document import Document, origin_of
from game.shell.app import App
from game.shell.background import on_thread
from game.theme import CONTROL, LABEL, MARGIN, SMALL, TOP_BAR
from game.views.arrangement import areas
from game.widgets.box import Box
from game.widgets.controls import Look, button, slider
from game.widgets.dialog import Dialog, labelled
from game.widgets.field import Field
from game.widgets.ui import Ui


class GenerateDialog(Dialog):
    """The board beside this dialog previews each change. Keeping it is one undo step."""

    def __init__(self, app: App, document: Document, space: str) -> None:
        super().__init__(app.ui)
        self.jobs, self.history, self.space = app.jobs, document.history, SPACES[space]
        old = document.layout
        self.settings = (
            replace(old.settings, landmarks=()) if old.space == space else self.space.settings
        )
        first = next(iter(self.space.generators.values()))
        size = first.size_of(old) if first.size_of and old.space == space else first.size
        self.size = Field("{}x{}".format(*size), self.refresh, keypad="x")
        self.seed = Field(str(random.randrange(1, 100_000)), self.refresh, keypad=" ")
        self._wanted: Callable[[], Layout] | None = None
        self._making = False
        self.choose(next(iter(self.space.generators)))

    def choose(self, kind: str) -> None:
        self.kind = kind
        self.set_density(round(self.space.generators[kind].density * 100))

    def set_density(self, percent: int) -> None:
        self.percent = percent
        self.refresh()

    def reseed(self) -> None:
        self.seed.reset(str(random.randrange(1, 100_000)))
        self.refresh()

    def refresh(self) -> None:
        try:
            size = values.dimensions("The size", self.size.text)
            seed = values.seed("The seed", self.seed.text)
        except LabError as error:
            self.fault = str(error)
            return
        self.fault = ""
        generator = self.space.generators[self.kind]
        self._wanted = partial(generator.make, size, seed, self.percent / 100)
        if not self._making:
            self._making = True
            self.jobs.start("Generating", self._make(), lane="generate")

    def _make(self) -> Job[None]:
        """Make one layout at a time. Of the options chosen meanwhile, only the latest are used."""
        while make := self._wanted:
            self._wanted = None
            try:
                layout = (yield from on_thread(make)).but(settings=self.settings)
            except LabError as error:
                self.fault = "" if self._wanted else str(error)
                continue
            self.history.show(layout)
            self.history.tag = origin_of(layout, new=True)
        self._making = False

    def dismiss(self) -> None:
        self.jobs.stop("generate")
        self.history.cancel()

    def draw(self, ui: Ui) -> None:
        paint = ui.paint
        side = areas(paint.box.inset(MARGIN))[3]  # As wide as the table that it covers.
        box = Box(side.x, TOP_BAR + 12, side.w, 340)
        rest = self.frame(ui, box, "Generate a layout", shade=False)
        keep = None if self.fault or self._making else partial(self.attempt, self.history.commit)
        row, rest = rest.cut_top(CONTROL, 10)
        widths = [paint.width(kind.capitalize(), SMALL.strong) for kind in self.space.generators]
        for kind, place in zip(self.space.generators, row.row_of(widths, 4, 14), strict=True):
            label, press = kind.capitalize(), partial(self.choose, kind)
            look: Look = "on" if kind == self.kind else "plain"
            tip = self.space.generators[kind].about
            button(ui, f"kind.{kind}", place, label, tip, press, look, style=SMALL)
        place, rest = labelled(ui, rest, "Size")
        self.size.draw(ui, "size", place, "Columns x rows", keep)
        place, rest = labelled(ui, rest, "Seed")
        another, place = place.cut_right(80, 6)
        self.seed.draw(ui, "seed", place, "The same options always give the same layout", keep)
        button(ui, "reseed", another, "Another", "Try another seed", self.reseed)
        dial = self.space.generators[self.kind].density_label
        place, rest = labelled(ui, rest, dial)
        figure, place = place.cut_right(42)
        slider(ui, "density", place, dial, self.percent, 100, self.set_density)
        unit = "" if dial == "Depth" else "%"
        paint.text(f"{self.percent}{unit}", figure, LABEL, align="right")
        row, rest = rest.cut_bottom(CONTROL, 6)
        self.show_fault(ui, rest)
        self.buttons(ui, row, ("Keep", "Keep this layout", keep))
