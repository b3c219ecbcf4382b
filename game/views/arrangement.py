"""Where the parts of a page go."""

from collections.abc import Callable, Sequence

from game.theme import CONTROL, GAP, LABEL, MARGIN, PAD, SMALL, TOP_BAR
from game.views import transport
from game.widgets.box import Box
from game.widgets.controls import tabs
from game.widgets.ui import Ui

NOTE, FOOT, TAB_BAR = 36, 32, 38
WIDE_PAGE, WIDE_TOOLS, WIDE_CARD = 980, 740, 600
"""A page, toolbar or card that is narrower than this, as with large text, is packed tightly."""


def page_box(window: Box) -> Box:
    return window.cut_top(TOP_BAR)[1].inset(MARGIN, GAP)


def columns(box: Box) -> tuple[Box, Box]:
    """Return the boxes of a page's main column and its side column."""
    width = min(max(box.w * 0.303, 346), 440) if box.w >= WIDE_PAGE else 322
    side, main = box.cut_right(width, GAP)
    return main, side


def areas(box: Box) -> tuple[Box, Box, Box, Box]:
    """Return the boxes of the toolbar, the board's card, the playback controls and the side."""
    main, side = columns(box)
    tools, main = main.cut_top(CONTROL, 10)
    if tools.w < WIDE_TOOLS:
        tools, side = tools._replace(w=box.w), side.cut_top(CONTROL, 10)[1]
    controls, card = main.cut_bottom(transport.HEIGHT, 10)
    return tools, card, controls, side


def card_areas(card: Box) -> tuple[Box, Box, Box]:
    """Return the boxes of the note, the board and the legend, within the board's card."""
    note, rest = card.inset(PAD, 2).cut_top(NOTE)
    foot, board = rest.cut_bottom(FOOT + 22 * (card.w < WIDE_CARD))
    return note, board, foot.inset(0, 3)


def tabbed(
    ui: Ui,
    box: Box,
    entries: Sequence[tuple[str, str, str]],
    current: str,
    choose: Callable[[str], object],
) -> Box:
    """Draw a card with tabs along its top, and return the room under them."""
    ui.paint.card(box)
    bar, body = box.cut_top(TAB_BAR)
    ui.paint.rule(bar.x, bar.bottom, bar.w)
    needed = sum(ui.paint.width(label, LABEL.strong) + 14 for _, label, _ in entries)
    tabs(ui, "tab", bar.inset(4, 0), entries, current, choose, LABEL if needed < bar.w else SMALL)
    return body.inset(10, 8)
