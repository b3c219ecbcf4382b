"""Choosing what goes on the worksheets, and which class to mark."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.runs.naming import describe
from core.spaces import values
from core.spaces.dice import Dice
from core.spaces.space import exercises_of
from core.spaces.table import BY_HAND
from core.teaching import conventions
from core.teaching.practice import exercises
from core.words import capitalised
from game.dialogs.browser import OpenDialog
from game.documents.document import Document
from game.shell.app import App
from game.theme import CONTROL, LABEL, SMALL
from game.widgets.controls import Look, button
from game.widgets.dialog import Dialog, labelled
from game.widgets.field import Field
from game.widgets.ui import Ui

OWN = "own"


class WorksheetDialog(Dialog):
    first_focus = "count"

    def __init__(
        self, ui: Ui, layout: Layout, make: Callable[[str, Job[list[Layout]]], object]
    ) -> None:
        """`make` is given a name for the folder, and the job of choosing the exercises."""
        super().__init__(ui)
        self.layout, self.make = layout, make
        self.source = layout.space if layout.space in BY_HAND else next(iter(BY_HAND))
        self.count = Field(str(exercises.USUAL_SHEETS), keypad=" ")
        self.seed = Field(str(random.randrange(1, 100_000)), keypad=" ")

    def _own(self) -> Job[list[Layout]]:
        yield None
        return [self.layout]

    def _make(self) -> None:
        if self.source == OWN:
            if reason := exercises.why_no_sheet(self.layout):
                raise LabError(capitalised(reason))
            self.make("Worksheet", self._own())
            return
        count = exercises.sheet_count("The number", self.count.text)
        seed, space = values.seed("The seed", self.seed.text), BY_HAND[self.source]
        settings = exercises.rules_like(self.layout, space)
        self.make(f"Worksheets {seed}", exercises.make(space, settings, count, seed))

    def _example(self) -> Layout:
        if self.source == OWN:
            return self.layout
        space = BY_HAND[self.source]
        settings = exercises.rules_like(self.layout, space)
        example: Layout = exercises_of(space).make(Dice(0), settings)
        return example

    def draw(self, ui: Ui) -> None:
        paint, make = ui.paint, partial(self.attempt, self._make)
        rest = self.frame(ui, paint.box.centred(500, 350), "Worksheets")
        row, rest = labelled(ui, rest, "Exercises")
        sources = {key: (BY_HAND[key].title, "A different one on each sheet") for key in BY_HAND}
        sources[OWN] = "This layout", "One sheet, from the layout on screen"
        places = row.columns(len(sources), 6)
        for (key, (label, tip)), place in zip(sources.items(), places, strict=True):
            choose = partial(setattr, self, "source", key)
            look: Look = "on" if key == self.source else "plain"
            button(ui, f"source.{key}", place, label, tip, choose, look)
        fields = [
            ("Count", self.count, f"From 1 to {exercises.MOST_SHEETS}"),
            ("Seed", self.seed, "The same seed and rules always give the same sheets"),
        ]
        for label, field, tip in [] if self.source == OWN else fields:
            place, rest = labelled(ui, rest, label)
            place, beside = place.cut_left(90, 10)
            field.draw(ui, label.lower(), place, tip, make)
            paint.caption("", tip, beside, SMALL)
        place, rest = labelled(ui, rest, "Rules")
        example = self._example()
        paint.caption(describe(example), conventions.in_brief(example), place.inset(0, -4), LABEL)
        row, rest = rest.cut_bottom(CONTROL, 6)
        words = "The rules are those set in Explore. The sheets, their answers and a table for "
        self.show_fault(ui, rest, f"{words}marking go into a new folder in My layouts.")
        self.buttons(ui, row, ("Make", "Make the worksheets", make))


class ClassDialog(OpenDialog):
    title = "Mark a class"
    suffixes = no_thumbnail = (".csv", ".tsv")
    hint = "Choose the CSV of names, sheets and orders, in the folder of its worksheets."

    def __init__(self, app: App, document: Document, mark: Callable[[Path], object]) -> None:
        super().__init__(app, document, mark, mark)

    def places(self) -> dict[str, Callable[[], None]]:
        return {label: go for label, go in super().places().items() if label != "Unsaved"}
