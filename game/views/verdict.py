"""Draws the result of testing a person's search."""

import numpy as np

from core.tester.parting import Parting
from core.tester.report import HEADLINES, Report
from core.words import printable
from game.spaces.board import Board
from game.spaces.picture import Layers, picture_of
from game.theme import BODY, LABEL, PAD, SMALL
from game.views.panes import GAP
from game.widgets.box import Box
from game.widgets.painter import Painter

HEIGHT = 116


def summary(paint: Painter, box: Box, title: str, report: Report) -> None:
    theme = paint.theme
    foot, rest = box.cut_bottom(2 * SMALL.leading)
    cause = f" Likely cause: {report.cause}" if report.cause else ""
    head = f"{printable(title)}: {HEADLINES[report.verdict].lower()}."
    colour = theme.warning if report.fault else theme.good
    paint.caption(head, printable(report.detail + cause), rest, BODY, colour)
    paint.caption("Read as", printable(report.reading) + ".", foot, SMALL)


def message(paint: Painter, box: Box, words: str) -> None:
    for index, line in enumerate(words.splitlines()):
        indent = 6 * (len(line) - len(line.lstrip()))
        style, place = BODY if index else BODY.strong, box.cut_left(indent)[1]
        height = paint.paragraph(printable(line.strip()), place, style)
        box = box.cut_top(max(height, style.leading), 4)[1]


def panes(paint: Painter, box: Box, board: Board, parting: Parting, step: int) -> None:
    """Draw their search beside ours, with the paths that they end on where they part or end."""
    theme, report = paint.theme, parting.report
    did = "Expanded" if report.conventions.on_graphs else "Looked at"
    count = parting.theirs.state.expanded or parting.looked(step)
    looked = "Not watched" if report.looks is None else f"{did} {count}"
    ours = f"A* with {parting.heuristic_name} · expanded {parting.ours.state.expanded}"
    stopped = {"crash": "crashed", "never-ends": "no answer"}.get(report.verdict)
    lanes = (
        ("Yours", looked, parting.theirs, "off", report.path, stopped, bool(report.fault)),
        ("Ours", ours, parting.ours, "auto", parting.replay.path, None, False),
    )
    for card, (name, counts, run, numbers, path, ending, is_wrong) in zip(
        box.columns(2, GAP), lanes, strict=True
    ):
        paint.card(card)
        head, room = card.inset(PAD, 8).cut_top(26, 8)
        ending = ending or parting.ending(path)
        place, head = head.cut_right(paint.width(ending, LABEL.strong), 6)
        paint.text(ending, place, LABEL.strong, theme.warning if is_wrong else theme.good)
        paint.caption(name, counts, head, LABEL)
        picture = picture_of(run, Layers(numbers))
        if step in (parting.length, parting.parted):
            picture.path = np.array(parting.nodes(path), np.int64)
        if run is parting.ours and 0 < step <= len(parting.replay.steps):
            picture.current = parting.nodes([parting.replay.steps[step - 1].node])[0]
        if step == parting.length != parting.parted:
            picture.current = None
        board.pane().paint(paint, room, picture)
