"""Under the board, in the student's turn: the question or its feedback, and the answers."""

from core.teaching.practice.desk import Verdict
from game.activities.turn import Turn
from game.shell.bindings import COMMANDS, Actions
from game.shell.buttons import command_button
from game.theme import BODY, CARD_RADIUS, CONTROL, LABEL, LARGE, PAD
from game.views import legend, stage
from game.views.arrangement import FOOT
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.ui import Ui

HEIGHT = 112
FIELD = "number"


def draw(ui: Ui, box: Box, turn: Turn, actions: Actions, with_legend: bool = True) -> Box:
    """Draw the board and the strip. Return the row for answers, which is empty at the end."""
    paint, theme = ui.paint, ui.paint.theme
    _move_focus(ui, turn)
    strip, card = box.cut_bottom(HEIGHT, 10)
    paint.card(card)
    foot, room = card.inset(PAD, 2).cut_top(8)[1].cut_bottom(FOOT)
    picture = turn.picture()
    pane = stage.draw(ui, room, turn.board, picture, inspect=False)
    if with_legend:
        legend.draw(paint, foot, pane, picture)

    paint.card(strip)
    head, detail, colour = turn.remark
    paint.fill(
        Box(strip.x + 6, strip.y + CARD_RADIUS, 4, strip.h - 2 * CARD_RADIUS),
        getattr(theme, colour),
        2,
    )
    row, words = strip.cut_left(8)[1].inset(PAD, 10).cut_bottom(CONTROL, 6)
    if max(paint.width(head, LARGE.strong), paint.width(detail, BODY)) <= words.w:
        upper, lower = words.rows(2)
        paint.text(head, upper, LARGE.strong)
        paint.text(detail, lower, BODY, theme.muted)
    else:
        paint.caption(head, detail, words.inset(0, -3))
    helps = ["show-me", "hint"] * bool(actions["hint"])
    places = []
    for name in [*helps, "undo"]:
        place, row = row.cut_right(
            CONTROL if name == "undo" else paint.width(COMMANDS[name].label, LABEL) + 22, 6
        )
        places.append((name, place))
    _answers(ui, row, turn, actions)
    for name, place in reversed(places):
        command_button(ui, name, place, actions, icon="undo" * (name == "undo"))
    return row


def _move_focus(ui: Ui, turn: Turn) -> None:
    """Move the focus to where the next answer is typed or, for a keyboard user, picked."""
    asks = turn.practice.asks
    if turn.focused == (question := (len(turn.practice.moves), asks)):
        return
    if turn.focused and turn.focused[1] in ("pick", "parent"):
        turn.by_key = ui.focus is not None
    turn.focused = question
    if asks in ("g", "f"):
        ui.focus = FIELD
    elif ui.focus == FIELD or (turn.by_key and ui.focus not in ("hint", "show-me", "undo")):
        ui.focus = ("open-it" if asks == "verdict" else "board") if turn.by_key else None


def _answers(ui: Ui, row: Box, turn: Turn, actions: Actions) -> None:
    paint, asks, desk = ui.paint, turn.practice.asks, turn.practice.desk
    if asks == "pick" and turn.practice.aids.way_back:
        command_button(ui, "stop", row.cut_left(124)[0], actions)
    elif asks == "verdict":
        names = [f"{verdict.value}-it" for verdict in Verdict]
        widths = [paint.width(COMMANDS[name].label, LABEL.strong) for name in names]
        for name, place in zip(names, row.row_of(widths, 6, 18), strict=True):
            command_button(ui, name, place, actions, "on")
    elif asks in ("g", "f") and desk.ask:
        words, field, enter = row.row_of([22, 64, 42], 6, 10)
        paint.text(f"{asks} =", words, BODY.strong, align="right")
        turn.number.draw(ui, FIELD, field, f"Type {asks}, and press Enter", turn.enter)
        ui.controls[FIELD].keeps_focus = True
        button(ui, "enter", enter, "Enter", "Give this answer (Enter)", turn.enter, "primary")
