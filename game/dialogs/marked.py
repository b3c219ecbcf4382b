"""How a class did: its commonest mistakes, each of which opens a sheet at that step."""

from collections.abc import Callable, Sequence
from functools import partial

from core.search.cost import counted
from core.teaching.practice import classes
from core.teaching.practice.class_table import sheet_number
from core.teaching.practice.classes import Common, Result
from game.theme import BODY, CONTROL, CONTROL_RADIUS, LABEL, SMALL, mix
from game.widgets.box import Box
from game.widgets.dialog import Dialog
from game.widgets.scroll import paragraphs
from game.widgets.ui import Control, Ui

WIDTH, ROW, MOST_MISTAKES, MOST_FAULTS, TALLEST_FAULTS = 580, 38, 6, 50, 110


class MarkedDialog(Dialog):
    first_focus = "dialog.cancel"

    def __init__(
        self, ui: Ui, results: Sequence[Result], file: str, show: Callable[[Result], object]
    ) -> None:
        super().__init__(ui)
        self.show, self.common = show, classes.commonest(results)[:MOST_MISTAKES]
        right, wrong = (sum(each.correct is way for each in results) for way in (True, False))
        self.summary = f"{right} right, and {wrong} with a mistake. The marks are in {file}."
        unmarked = [each.reason for each in results if each.correct is None]
        self.faults = [f"{words}." for words in classes.repeated_names(results)[:MOST_FAULTS]]
        if unmarked:
            self.faults += [f"{counted(len(unmarked), 'row')} could not be marked."]
            self.faults += unmarked[:MOST_FAULTS]

    def draw(self, ui: Ui) -> None:
        paint, theme = ui.paint, ui.paint.theme
        summary = paint.height(self.summary, BODY, WIDTH - 40)
        faults = sum(paint.height(words, SMALL, WIDTH - 60) + 2 for words in self.faults)
        faults = min(faults, TALLEST_FAULTS)
        listed = (len(self.common) * ROW + 30) * bool(self.common)
        inside = self.frame(ui, paint.box.centred(WIDTH, summary + faults + listed + 130), "Marked")
        paint.paragraph(self.summary, inside)
        place, rest = inside.cut_top(summary, 8)[1].cut_top(faults)
        parts = [(words, SMALL, theme.warning) for words in self.faults]
        paragraphs(ui, "faults", place.inset(-6, 0), parts, "Rows to look at", 2)
        if self.common:
            head, rest = rest.cut_top(30)
            paint.text(
                "The commonest mistakes, by their likeliest cause", head, SMALL.strong, theme.muted
            )
        for index, common in enumerate(self.common):
            row, rest = rest.cut_top(ROW)
            self._draw_row(ui, f"mistake.{index + 1}", row.inset(0, 2), common)
        self.buttons(ui, inside.cut_bottom(CONTROL)[0], None, "Close")

    def _draw_row(self, ui: Ui, name: str, box: Box, common: Common) -> None:
        paint, theme, example = ui.paint, ui.paint.theme, common.example
        is_lit = name in (ui.hovered, ui.focus)
        paint.fill(box, theme.selected if is_lit else theme.page, CONTROL_RADIUS, theme.line)
        count, rest = box.inset(10, 0).cut_left(34, 12)
        link, words = rest.cut_right(140, 6)
        bar = Box(words.x, box.bottom - 7, words.w * common.rows / self.common[0].rows, 3)
        paint.fill(bar, mix(theme.card, theme.warning, 0.6), 1.5)
        paint.text(f"{common.rows:,}", count, LABEL.strong, align="right")
        paint.text(common.kind, words.cut_bottom(5)[1], LABEL)
        step = f"step {example.first_mistake}" if example.first_mistake else "the end"
        where = f"Sheet {sheet_number(example.sheet)}, {step}"
        paint.text(where, link, LABEL, theme.accent, "right")
        press = ui.closing(self, partial(self.show, example))
        ui.add(Control(name, box, "Open that sheet, just before the mistake", press))
