"""The trace as schools write it: a column for each node, with old values struck out."""

from collections.abc import Callable, Sequence
from functools import partial

from core.runs.run import Run
from core.search.events import GOAL, NO_PARENT
from core.teaching import decimals, trace
from core.teaching.conventions import ranked_by
from game.theme import CONTROL, LABEL, SMALL, TINY, mix
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.dialog import Dialog
from game.widgets.painter import Painter
from game.widgets.scroll import scrolling
from game.widgets.ui import Control, Ui

ROW, HEAD, STUB, CHROME, WIDEST = 28, 36, 56, 124, 100


class SchoolForm(Dialog):
    first_focus = "dialog.cancel"

    def __init__(
        self, ui: Ui, run: Run, rows: Sequence[trace.Row], go: Callable[[int], object] | None
    ) -> None:
        super().__init__(ui)
        self.run, self.rows, self.go = run, rows, go
        self.places = decimals.on_screen(run)
        self.nodes, self.lines = trace.school_form(rows)
        self.parents = {n: each.now.parent for line in self.lines for n, each in line.items()}
        self.first_column = 0

    def _words(self, figures: trace.Figures) -> tuple[str, str]:
        shown = partial(self.run.layout.shown, places=self.places)
        return shown(figures.struck.f) if figures.struck else "", shown(figures.now.f)

    def _width(self, paint: Painter, node: int) -> float:
        texts = ["  ".join(self._words(line[node])) for line in self.lines if node in line]
        texts += self._name(node).split() + self._name(self.parents[node]).split()
        return min(max(paint.width(text, SMALL.strong) for text in texts) + 14, WIDEST)

    def _name(self, node: int) -> str:
        return "–" if node == NO_PARENT else self.run.layout.name_of(node)

    def _go(self, cursor: int) -> None:
        assert self.go is not None
        self.attempt(partial(self.go, cursor))

    def draw(self, ui: Ui) -> None:
        paint, theme, layout = ui.paint, ui.paint.theme, self.run.layout
        widths, room = dict[int, float](), paint.box.w - 80 - STUB
        for node in self.nodes[self.first_column :]:
            if (room := room - (width := self._width(paint, node))) < 0:
                break
            widths[node] = width
        paged = len(widths) < len(self.nodes)
        wide = paint.box.w - 30 if paged else max(sum(widths.values()) + STUB + 50, 620)
        height = min(len(self.rows) * ROW + 2 * HEAD + CHROME, paint.box.h - 24)
        inside = self.frame(ui, paint.box.centred(wide, height), f"The trace, by {layout.noun}")
        foot, inside = inside.cut_bottom(CONTROL, 10)
        head, inside = inside.cut_top(HEAD)
        last, body = inside.cut_bottom(HEAD)

        def cells(line: Box, stub: str) -> dict[int, Box]:
            words, line = line.cut_left(STUB)
            paint.text(stub, words.inset(4, 0), SMALL, theme.muted)
            boxes = line.cut_right(10)[1].row_of([*widths.values()], 0, 20)
            return dict(zip(widths, boxes, strict=True))

        for line, stub, named in ((head, "Step", {}), (last, "Parent", self.parents)):
            for node, cell in cells(line, stub).items():
                lines = paint.wrap(self._name(named.get(node, node)), TINY.strong, cell.w - 2)[:2]
                places = cell.centred(cell.w, 15 * len(lines)).rows(len(lines))
                for words, place in zip(lines, places, strict=True):
                    paint.text(words, place, TINY if named else TINY.strong, align="centre")
        with scrolling(ui, "school", body, len(self.rows) * ROW) as area:
            for index, line in enumerate(area.rows(len(self.rows))):
                if not line.inset(0, -2 * ROW).within(body).h:
                    continue
                name, row = f"school.{index + 1}", self.rows[index]
                if ui.hovered == name:
                    paint.fill(line, mix(theme.card, theme.ink, 0.04))
                paint.rule(line.x, line.y, line.w)
                stub = "Goal" if row.taken.kind == GOAL else str(index + 1)
                for node, cell in cells(line, stub).items():
                    if figures := self.lines[index].get(node):
                        self._cell(paint, cell, figures)
                if self.go:
                    go = partial(self._go, row.end)
                    ui.add(Control(name, line, "Go to this step", go, quiet=True))
        paint.rule(last.x, last.y, last.w)
        rest = self.buttons(ui, foot, None, "Close")
        if paged:
            onward = self.first_column + len(widths)
            place, rest = rest.cut_right(120, 8)
            turn = partial(setattr, self, "first_column", onward % len(self.nodes))
            label = "More columns" if onward < len(self.nodes) else "First columns"
            button(ui, "school.more", place, label, "Not all of the columns fit at once", turn)
        key = f"Each {ranked_by(layout)} is struck out when improved, and boxed when taken."
        paint.caption("", key, rest, LABEL)

    def _cell(self, paint: Painter, cell: Box, figures: trace.Figures) -> None:
        theme, (old, new) = paint.theme, self._words(figures)
        style = SMALL.strong if figures.taken else SMALL
        struck = paint.width(old, SMALL)
        place = cell.centred(struck + (6 if old else 0) + paint.width(new, style), ROW - 8)
        if figures.taken:
            paint.fill(place.inset(-5, 0), theme.expanded, 4, theme.ink)
        if old:
            paint.text(old, place, SMALL, theme.muted)
            paint.fill(Box(place.x - 1, place.cy, struck + 2, 1.2), theme.warning)
        paint.text(new, place, style, align="right")
