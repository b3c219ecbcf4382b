"""The lessons as tiles, and the recap with which one ends."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.search.cost import counted
from core.teaching.lesson import Lesson
from game.theme import BODY, LABEL, LARGE, PAD, SMALL, TITLE
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.scroll import scrolling
from game.widgets.ui import DEFAULT_BUTTON, Ui

TILE, HEADING, WAY, AWARD = 80, 34, 40, 190


class LessonTile(NamedTuple):
    title: str
    summary: str
    begin: Callable[[], object]
    finished: bool = False


def draw(ui: Ui, box: Box, groups: dict[str, list[LessonTile]]) -> None:
    paint, theme, number = ui.paint, ui.paint.theme, 0
    across = 3 if box.w > 900 else 2
    rows = {heading: -(-len(tiles) // across) for heading, tiles in groups.items() if tiles}
    height = sum(HEADING + count * (TILE + 10) for count in rows.values()) + 20
    with scrolling(ui, "lessons", box, height) as area:
        rest = area.cut_right(10)[1]
        for heading, count in rows.items():
            head, rest = rest.cut_top(HEADING - 4, 4)
            paint.text(heading, head.inset(4, 0), LARGE.strong)
            block, rest = rest.cut_top(count * (TILE + 10) - 10, 10)
            places = (place for row in block.rows(count, 10) for place in row.columns(across, 10))
            for tile, place in zip(groups[heading], places, strict=False):
                number += 1
                button(ui, f"lesson{number}", place, "", "", tile.begin, radius=10)
                mark, words = place.inset(PAD, 8).cut_left(32, 10)
                paint.dot(mark.cx, mark.cy, 16, theme.selected)
                if tile.finished:
                    paint.icon("tick", mark.cx, mark.cy, 20, theme.good)
                else:
                    paint.text(str(number), mark, BODY.strong, theme.accent, "centre")
                first, second = words.cut_top(26)
                paint.caption(tile.title, "", first)
                paint.caption("", tile.summary, second, SMALL)
        hint = "Your own lesson file opens too: drop it on the window, or use the File menu."
        paint.text(hint, rest._replace(h=20).inset(4, 0), LABEL, theme.muted)


def recap(
    ui: Ui,
    box: Box,
    lesson: Lesson,
    ways: Sequence[tuple[str, str, Callable[[], object]]],
    skipped: int,
) -> Box:
    """Draw a recap, with a button for each (name, label, action). Enter presses the first.

    Return the room for an award, which has no height if the recap needs it all.
    """
    paint, theme, width = ui.paint, ui.paint.theme, min(box.w, 700)
    heights = [paint.height(point, LARGE, width - 100) + 14 for point in lesson.recap]
    needed = sum(heights) + 196
    award = AWARD if needed + AWARD <= box.h else 0
    card = box.centred(width, min(needed + award, box.h))
    paint.card(card)
    top, rest = card.inset(28, 22).cut_top(award)
    head, rest = rest.cut_top(56, 18)
    paint.caption("", lesson.title, head.cut_top(22)[0], LABEL)
    title = f"You skipped {counted(skipped, 'page')}" if skipped else "What you know now"
    paint.text(title, head.cut_top(22)[1], TITLE)
    row, rest = rest.cut_bottom(WAY, 12)
    with scrolling(ui, "recap", rest, sum(heights), "The recap") as area:
        for point, height in zip(lesson.recap, heights, strict=True):
            line, area = area.cut_top(height)
            if skipped:
                paint.dot(line.x + 11, line.y + LARGE.leading / 2, 3, theme.muted)
            else:
                paint.icon("tick", line.x + 11, line.y + LARGE.leading / 2, 20, theme.good)
            paint.paragraph(point, line.cut_left(34)[1]._replace(w=width - 100), LARGE)
    widths = [paint.width(label, LABEL.strong) for _, label, _ in ways]
    for index, ((name, label, go), place) in enumerate(
        zip(ways, row.row_of(widths, 8, 18), strict=True)
    ):
        button(
            ui,
            name if index else DEFAULT_BUTTON,
            place,
            label,
            label,
            go,
            "plain" if index else "primary",
        )
    return top
