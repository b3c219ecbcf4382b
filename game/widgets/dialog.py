"""The base class of dialogs, and the two simplest: a message and a confirmation."""

from collections.abc import Callable

from core.errors import LabError
from game.theme import BODY, CONTROL, LABEL, LARGE, SHADE, SMALL
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.ui import DEFAULT_BUTTON, Control, Ui

Choice = tuple[str, str, Callable[[], object] | None]
"""A button is given as its label, tip and action."""


def labelled(ui: Ui, box: Box, label: str) -> tuple[Box, Box]:
    """Draw a row's label. Return the room for its control, and what is left below the row."""
    row, rest = box.cut_top(CONTROL, 10)
    words, place = row.cut_left(96)
    ui.paint.text(label, words, LABEL, ui.paint.theme.muted)
    return place, rest


class Dialog:
    first_focus: str | None = None

    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.fault = ""

    def open(self) -> None:
        self.ui.open(self, self.first_focus)

    def dismiss(self) -> None:
        """Undo whatever the dialog was previewing."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def attempt(self, action: Callable[[], object]) -> None:
        """Run an action and close the dialog. If the action fails, stay open and say why."""
        try:
            action()
        except LabError as error:
            self.fault = str(error)
        else:
            self.ui.close(self)

    def frame(
        self,
        ui: Ui,
        box: Box,
        title: str,
        shade: bool = True,
        outside: Callable[[], object] | None = None,
    ) -> Box:
        """Draw the card, and return the room inside it."""
        if shade:
            ui.paint.shade(SHADE)
        ui.add(Control("outside", ui.paint.box, press=outside))
        ui.add(Control("dialog", box))
        ui.paint.card(box)
        head, inside = box.inset(20, 16).cut_top(28, 10)
        ui.paint.text(title, head, LARGE.strong)
        return inside

    def buttons(self, ui: Ui, row: Box, main: Choice | None, cancel: str = "Cancel") -> Box:
        """Draw Cancel and the main button at the right of a row. Return the rest of the row."""

        def width(label: str) -> float:
            return max(84, ui.paint.width(label, LABEL.strong) + 28)

        if main:
            right, row = row.cut_right(width(main[0]), 8)
        left, row = row.cut_right(width(cancel), 8)
        button(ui, "dialog.cancel", left, cancel, f"{cancel} (Esc)", ui.dismiss)
        if main:
            button(ui, DEFAULT_BUTTON, right, *main, "primary")
        return row

    def show_fault(self, ui: Ui, box: Box, otherwise: str = "") -> None:
        """Draw what is wrong or, if nothing is, some other words."""
        if self.fault:
            ui.paint.caption(self.fault[:600], "", box, SMALL, ui.paint.theme.warning)
        elif otherwise:
            ui.paint.caption("", otherwise, box, SMALL)


class Message(Dialog):
    first_focus = "dialog.cancel"

    def __init__(self, ui: Ui, title: str, text: str) -> None:
        super().__init__(ui)
        self.title, self.text = title, text

    def foot(self, ui: Ui, row: Box) -> None:
        self.buttons(ui, row, None, "Close")

    def draw(self, ui: Ui) -> None:
        height = ui.paint.height(self.text, BODY, 420) + 122
        inside = self.frame(ui, ui.paint.box.centred(460, height), self.title)
        ui.paint.paragraph(self.text, inside)
        self.foot(ui, inside.cut_bottom(CONTROL)[0])


class Confirm(Message):
    """Ask before an action. `destructive` is a further choice, set apart as it loses something."""

    def __init__(
        self,
        ui: Ui,
        title: str,
        text: str,
        verb: str,
        act: Callable[[], object],
        destructive: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__(ui, title, text)
        self.verb, self.act, self.destructive = verb, act, destructive

    def foot(self, ui: Ui, row: Box) -> None:
        rest = self.buttons(ui, row, (self.verb, self.title, ui.closing(self, self.act)))
        if self.destructive:
            label, act = self.destructive
            place = rest.cut_left(ui.paint.width(label, LABEL) + 28)[0]
            button(ui, "dialog.destructive", place, label, label, ui.closing(self, act))
