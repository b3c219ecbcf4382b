"""How the method works, what it promises and where it came from."""

from core.runs.run import Run
from core.spaces.table import space_of
from game.theme import LABEL
from game.widgets.box import Box
from game.widgets.scroll import scrolling
from game.widgets.ui import Ui

GAP = 10


def draw(ui: Ui, box: Box, run: Run) -> None:
    paint = ui.paint
    told = {**space_of(run.layout).reports.about(run.layout), **run.guide.about}
    sections = {heading: run.layout.worded(text) for heading, text in told.items()}
    width = box.w - 20
    height = sum(
        paint.height(text, LABEL, width) + LABEL.leading + GAP for text in sections.values()
    )
    with scrolling(ui, "about", box, height, "About this method. The arrow keys scroll") as area:
        rest = area.inset(6, 0)._replace(w=width)
        for heading, text in sections.items():
            rest = rest.cut_top(paint.paragraph(heading, rest, LABEL.strong))[1]
            rest = rest.cut_top(paint.paragraph(text, rest, LABEL, paint.theme.muted), GAP)[1]
