"""The rows of the comparison table, and which of them is on show."""

from dataclasses import replace

from core.analysis.comparison import (
    FIRST_WEIGHT,
    Row,
    algorithm_rows,
    heuristic_rows,
    row_of,
    table_heuristics,
)
from core.layout import Layout, Settings
from core.runs.naming import describe, estimate_name
from core.spaces import formula
from core.spaces.choosing import effective, method_of
from core.spaces.formula import FormulaError
from core.spaces.space import Space
from core.spaces.table import space_of
from game.documents.editor import Editor

FIRST_FORMULA = "max(dx, dy) + 0.4 * min(dx, dy)"


class TableRows:
    """The selected row is whichever one matches the layout's settings."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.by_algorithm = False
        self.weight = FIRST_WEIGHT
        self.formula = ""
        """This is the last valid formula. Its row stays while other rows are looked at."""
        self.fault: FormulaError | None = None
        """This is the error in the formula as it is being typed."""
        self.rows: list[Row] = []
        self.selected = 0
        self._space: Space | None = None
        self._weighted = 0
        self._on_weighted_row = False

    def _follow_space(self) -> None:
        """On moving to or from a space with its own list of algorithms, switch what is compared."""
        space = space_of(self.editor.layout)
        if self._space is not space and (
            space.comparison.entrants or (self._space and self._space.comparison.entrants)
        ):
            self.by_algorithm = bool(space.comparison.entrants)
        self._space = space

    def follow(self) -> None:
        self._follow_space()
        layout, informed = self.editor.layout, self._informed()
        own, used = layout.settings, effective(layout)
        self.formula = (own.formula or self.formula) if space_of(layout).formula else ""
        if self.by_algorithm:
            self.rows = algorithm_rows(layout)
        else:
            if used.heuristic == table_heuristics(layout)[1] and used.weight != 1:
                self.weight = used.weight
            self.rows = heuristic_rows(informed, self.weight)
            self._weighted = len(self.rows) - 1
            if self.formula:
                self.rows.append(row_of(informed, self._with_formula(self.formula)))
            if informed is not layout:
                self.rows = [replace(row, label=f"A*: {row.label}") for row in self.rows]
        matches = [i for i, row in enumerate(self.rows) if effective(layout, row.settings) == used]
        if not matches:
            method, matches = method_of(layout), [len(self.rows)]
            label = estimate_name(layout.but(settings=used)) if informed is layout else method.name
            label = describe(layout) if self.by_algorithm else label
            self.rows.append(Row(label, own, "The search picked in the menus above."))
        self.selected = matches[-1 if self._on_weighted_row else 0]

    def _informed(self) -> Layout:
        """Return the layout, set to use A* if its own method has no heuristic."""
        layout = self.editor.layout
        usual = Settings.algorithm
        return layout if method_of(layout).informed else layout.searched_with(algorithm=usual)

    def _with_formula(self, text: str) -> Settings:
        own = self._informed().settings
        return replace(own, heuristic=None, formula=text, weight=own.weight if own.formula else 1.0)

    @property
    def formula_row(self) -> int | None:
        return self._weighted + 1 if self.formula and not self.by_algorithm else None

    def type_formula(self, text: str) -> None:
        """Preview a formula, with no undo step. If it is invalid, the last valid one stays."""
        try:
            good = formula.checked("formula", text)
        except FormulaError as error:
            self.fault = error
        else:
            self.fault, self.by_algorithm = None, False
            self._preview(self._with_formula(good))

    def drop_formula(self) -> None:
        own, self.formula, self.fault = self.editor.layout.settings, "", None
        self.use(own.estimating(None) if own.formula else replace(own))

    @property
    def _slider_sets_layout_weight(self) -> bool:
        return self.by_algorithm or self.selected == self.formula_row

    @property
    def slider(self) -> float:
        return (
            self.editor.layout.settings.weight if self._slider_sets_layout_weight else self.weight
        )

    @property
    def slider_sets(self) -> str:
        if self._slider_sets_layout_weight:
            return "every row" if self.by_algorithm else "the formula's row"
        return f"row {self._weighted + 1}"

    def choose(self, index: int) -> None:
        self._on_weighted_row = index == self._weighted
        self.use(self.rows[index].settings)

    def use(self, settings: Settings) -> None:
        self._preview(settings)
        self.editor.history.commit()

    def set_weight(self, tenths: int) -> None:
        if self._slider_sets_layout_weight:
            self._preview(replace(self.editor.layout.settings, weight=tenths / 10))
        else:
            self.weight, self._on_weighted_row = tenths / 10, True
            self._preview(heuristic_rows(self._informed(), self.weight)[-1].settings)

    def _preview(self, settings: Settings) -> None:
        layout = self.editor.layout.but(settings=settings)
        # The usual heuristic is left unnamed, so that it follows a change of moves.
        if settings.heuristic == layout.default_heuristic:
            layout = layout.searched_with(heuristic=None)
        self.editor.history.show(layout)
