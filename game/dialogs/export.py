"""Saving the layout, or its path, for another program."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.files import export
from core.spaces.formats import Export
from game.dialogs.browser import SaveDialog
from game.documents.document import Document
from game.shell.app import App
from game.theme import LABEL, SMALL
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.ui import Ui


class ExportDialog(SaveDialog):
    extra_rows = 1

    def __init__(
        self,
        app: App,
        document: Document,
        write: Callable[[Path, Export], None],
        of_path: list[Export],
    ) -> None:
        """`of_path` has an export of the path for each of `export.PATH_SUFFIXES`."""
        self.of_path = of_path
        self.forms = [*export.forms(document.layout).items()]
        self.forms += zip(export.PATH_SUFFIXES, of_path, strict=True)
        suffix, self.form = self.forms[0]
        title = "Export for another program"
        super().__init__(app, document, title, suffix, lambda path, _: write(path, self.form))

    def _choose(self, suffix: str, form: Export) -> None:
        if self.name.text in (self._suggested, f"{self._suggested} path"):
            self.name.reset(f"{self._suggested} path" if form in self.of_path else self._suggested)
        self.suffixes, self.form = (suffix,), form
        self.enter(self.document.folder)

    def draw_extra(self, ui: Ui, row: Box, beside_buttons: Box) -> None:
        words, row = row.cut_left(52)
        ui.paint.text("As", words, LABEL, ui.paint.theme.muted)
        widths = [ui.paint.width(form.title, LABEL.strong) for _, form in self.forms]
        for (suffix, form), place in zip(self.forms, row.row_of(widths, 6, 14), strict=True):
            press, on = partial(self._choose, suffix, form), form is self.form
            name, tip = f"form.{form.title}", f"A {suffix} file"
            button(ui, name, place, form.title, tip, press, "on" if on else "plain")
        if not self.fault:
            about = "Every step from start to goal." if self.form in self.of_path else ""
            about = about or self.form.remark(self.document.layout) or "It opens again as it is."
            ui.paint.caption("", about, beside_buttons, SMALL)
