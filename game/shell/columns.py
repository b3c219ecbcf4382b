"""A dialog that shows a table's first rows, and asks which column is which."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import Generic, NamedTuple, TypeVar

from core.errors import LabError
from core.jobs import Job
from core.spreadsheets import NO_COLUMN, Row, chosen, option_for
from core.words import capitalised, printable
from game.shell.app import App
from game.shell.background import on_thread
from game.theme import CONTROL, CONTROL_RADIUS, LABEL, SMALL
from game.widgets.box import Box
from game.widgets.dialog import Dialog
from game.widgets.menu import Item, dropdown
from game.widgets.ui import Ui

T = TypeVar("T")
ROW, MOST_ROWS = 24, 6


class Role(NamedTuple):
    label: str
    tip: str
    others: Mapping[str, str] = {}
    """These are the answers that name no column, each with its label."""


class Table(NamedTuple):
    source: str
    headings: Sequence[str]
    rows: Sequence[Row]


class ColumnDialog(Dialog, Generic[T]):
    """Reads the table again after every choice, and shows what that gives or why it fails."""

    def __init__(
        self,
        app: App,
        table: Table,
        roles: Mapping[str, Role],
        said: Mapping[str, str],
        read: Callable[[Mapping[str, str]], tuple[T, str]],
        accept: Callable[[T], object],
        verb: str = "Import",
        why: str = "",
    ) -> None:
        """`said` is the first guess, as `--column` would give it, and `why` says what is in doubt.

        `read` is called on another thread. It returns a result and a sentence about it, or raises
        a `LabError`.
        """
        super().__init__(app.ui)
        self.jobs, self.table, self.roles, self.said = app.jobs, table, roles, dict(said)
        self.read, self.accept, self.verb, self.why = read, accept, verb, why
        for role, answer in said.items():  # A guess may give one column to two roles.
            first = next(other for other in said if said[other] == answer)
            if self._column(role) is not None and role != first:
                self.said[role] = NO_COLUMN
        self.made: tuple[T, str] | None = None
        self._is_reading = self._is_accepted = False
        self._reread()

    def _choose(self, role: str, answer: str) -> None:
        """Give a role to a column. A role that had that column takes this one's old column."""
        for other, theirs in self.said.items():
            if theirs == answer and self._column(other) is not None:
                is_column = self._column(role) is not None
                self.said[other] = self.said[role] if is_column else NO_COLUMN
        self.said[role] = answer
        self._reread()

    def _reread(self) -> None:
        if not self._is_reading:
            self._is_reading = True
            self.jobs.start("", self._reading(), lane="preview")

    def _reading(self) -> Job[None]:
        tried = None
        while tried != self.said:  # A choice may be made while the last one is being read.
            tried = dict(self.said)
            try:
                self.made, self.fault = (yield from on_thread(partial(self.read, tried))), ""
            except LabError as error:
                cause = str(error).removeprefix(self.table.source).lstrip(":, ")
                cause = re.sub(r"; [^;]*--[a-z].*", ".", cause)  # Options are for commands.
                self.made, self.fault = None, capitalised(cause)
        self._is_reading = False
        if self._is_accepted:
            self._finish()

    def _finish(self) -> None:
        self._is_accepted = self._is_reading
        if self.made and not self._is_reading:
            self.ui.close(self)
            self.accept(self.made[0])

    def dismiss(self) -> None:
        self.jobs.stop("preview")

    def _column(self, role: str) -> int | None:
        if (answer := self.said[role]) in self.roles[role].others:
            return None
        return chosen(self.table.headings, {role: answer}, [role])[role]

    def _title(self, column: int) -> str:
        heading = printable(self.table.headings[column][:80])
        return heading if heading not in ("", str(column + 1)) else f"Column {column + 1}"

    def draw(self, ui: Ui) -> None:
        rows = self.table.rows[:MOST_ROWS]
        height = (len(rows) + 2) * ROW + 228 + (ROW if self.why else 0)
        box = ui.paint.box.centred(780, height).within(ui.paint.box.inset(10))
        foot, rest = self.frame(ui, box, "Which column is which?").cut_bottom(CONTROL + 14, 8)
        if self.why:
            line, rest = rest.cut_top(ROW)
            ui.paint.text(self.why, line, LABEL, ui.paint.theme.ink)
        head, rest = rest.cut_top(22, 4)
        shown = f"the first {len(rows)} of {len(self.table.rows):,} rows"
        detail = shown if len(rows) < len(self.table.rows) else ""
        ui.paint.caption(PurePath(self.table.source).name[:200], detail, head, LABEL)
        choices, rest = rest.cut_bottom(CONTROL + 22, 12)
        self._draw_rows(ui, rest, rows)
        for role, place in zip(self.roles, choices.columns(len(self.roles), 10), strict=True):
            self._draw_choice(ui, place, role)
        go = self.verb, "Use these columns (Enter)", None if self.fault else self._finish
        words = self.buttons(ui, foot.cut_bottom(CONTROL)[0], go)._replace(y=foot.y, h=foot.h)
        self.show_fault(ui, words, self.made[1] if self.made else "")

    def _draw_rows(self, ui: Ui, box: Box, rows: Sequence[Row]) -> None:
        """Draw the columns that have a role, marked with it, and as many others as fit."""
        paint, theme = ui.paint, ui.paint.theme
        labels = {self._column(key): role.label for key, role in self.roles.items()}
        paint.fill(box, theme.page, CONTROL_RADIUS, theme.line)
        rest, texts, widths = box.inset(6), dict[int, list[str]](), dict[int, float]()
        for column in sorted(range(len(self.table.headings)), key=lambda each: each not in labels):
            own = [self._title(column), *(_cell(cells, column) for _, cells in rows)]
            width = min(max(60, *(paint.width(text, LABEL.strong) for text in own)), 170) + 22
            if column not in labels and sum(widths.values()) + width > rest.w:
                break
            texts[column], widths[column] = own, width
        share = (rest.w + 4) / sum(widths.values())
        for column, (title, *cells) in sorted(texts.items()):
            place, rest = rest.cut_left(widths[column] * share - 4, 4)
            label, ink = labels.get(column), theme.ink if column in labels else theme.muted
            if label:
                paint.fill(place, theme.selected, CONTROL_RADIUS)
            top, heading, *lines = place.inset(8, 0).rows(len(cells) + 2)
            paint.text(label or "", top, SMALL.strong, theme.accent)
            paint.text(title, heading, LABEL.strong, ink)
            for cell, line in zip(cells, lines, strict=True):
                paint.text(cell, line, LABEL, ink)

    def _draw_choice(self, ui: Ui, box: Box, key: str) -> None:
        role, headings, column = self.roles[key], self.table.headings, self._column(key)
        answers = {option_for(headings, i): self._title(i) for i in range(len(headings))}
        now = self.said[key] if column is None else option_for(headings, column)

        def items() -> list[Item]:
            return [
                Item(label, role.tip, partial(self._choose, key, answer), answer == now)
                for answer, label in (dict(role.others) | answers).items()
            ]

        place, words = box.cut_bottom(CONTROL)
        ui.paint.text(role.label, words, SMALL, ui.paint.theme.muted)
        label = (answers | dict(role.others)).get(now, "Choose…")
        dropdown(ui, f"column.{key}", place, label, role.tip, items)


def _cell(cells: list[str], column: int) -> str:
    return printable(cells[column][:80]) if column < len(cells) else ""
