"""The field in which a heuristic is typed."""

from game.activities.table_rows import FIRST_FORMULA, TableRows
from game.theme import LABEL
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.field import Field
from game.widgets.ui import Ui

NAME = "formula"
TIP = "h from dx, dy, x, y and cross, with + - * / ^ abs min max sqrt"


class FormulaRow:
    def __init__(self, rows: TableRows) -> None:
        self.rows = rows
        self.field = Field("", lambda: rows.type_formula(self.field.text))
        self._typing = False
        self._good = ""

    def begin(self, ui: Ui) -> None:
        self.field.reset(self.rows.formula or FIRST_FORMULA)
        self.rows.type_formula(self.field.text)
        ui.focus, self._typing = NAME, True

    @property
    def fault(self) -> str:
        return f"It {self.rows.fault.cause}" if self.rows.fault else ""

    def settle(self, ui: Ui) -> None:
        """Once the field has been left, make all that was typed one undo step."""
        if self._typing and ui.focus != NAME:
            self.rows.editor.history.commit()
        self._typing = ui.focus == NAME
        # What is faulty stays, with its mark, until it is put right or the formula is replaced.
        if not self._typing and self._good != self.rows.formula:
            self.field.reset(self.rows.formula)
            self.rows.fault = None
        self._good = self.rows.formula

    def draw(self, ui: Ui, box: Box) -> None:
        cross, box = box.cut_right(box.h, 2)
        words, box = box.cut_left(26)
        ui.paint.text("h =", words, LABEL, ui.paint.theme.muted)
        at = self.rows.fault.at if self.rows.fault else None
        self.field.draw(
            ui, NAME, box, TIP, lambda: setattr(ui, "focus", NAME if self.fault else None), at
        )
        button(
            ui,
            "formula.drop",
            cross,
            "",
            "Remove this row",
            self.rows.drop_formula,
            "bare",
            "close",
        )
