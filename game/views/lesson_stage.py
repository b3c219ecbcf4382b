"""The search of a lesson's page: one board, a race, or the student's turn."""

from core.teaching.questions import TYPED
from game.activities.live_page import LivePage
from game.shell.bindings import Actions
from game.spaces.picture import NO_ROUTE, Picture, picture_of_audit
from game.views import legend, panes, stage, toolbar, transport, turn_strip
from game.views.arrangement import card_areas
from game.widgets.box import Box
from game.widgets.ui import Ui


def picture(live: LivePage) -> Picture:
    made, quiz = stage.picture(live.search, live.show), live.quiz
    if live.page.audit and live.is_done:
        made = picture_of_audit(live.audit, made)
    if live.plain and not live.is_done:  # It may be the answer.
        made.rival = NO_ROUTE
    if live.holding or not live.has_controls:  # Its ring would look like a hint.
        made.current = None
    if quiz and quiz.question.asks in TYPED and quiz.question.at is not None:
        made.rings.append((quiz.question.at, "accent"))
    if quiz and quiz.reply and quiz.pointed is not None:
        made.rings.append((quiz.pointed, "good" if quiz.reply[0] else "warning"))
    return made


def draw(ui: Ui, box: Box, live: LivePage, actions: Actions, projected: bool = False) -> None:
    paint, board = ui.paint, live.board
    if live.turn:
        turn_strip.draw(ui, box, live.turn, actions, live.page.legend)
        return
    controls, card = box.cut_bottom(transport.PROJECTED if projected else transport.HEIGHT, 10)
    card = card if live.has_controls else box
    if live.racing:
        if board.options():
            note, card = card.cut_top(26, 6)
            toolbar.note(ui, note, board)
        panes.draw(ui, card, live.racing, board, live.show)
    elif projected and live.page.legend:
        stage.projected(ui, card, board, picture(live))
    else:
        paint.card(card)
        (note, room, foot), shown = card_areas(card), picture(live)
        if words := live.search.status or live.title:
            toolbar.note(ui, note, board, words)
        elif live.search.run.guide.is_best_first:  # It will have nothing to say there.
            room = room._replace(y=note.y + 8, h=room.bottom - note.y - 8)
        # While a question waits, pointing at a node must not tell its values.
        inspect = not (live.plain or (live.locked and live.holding))
        pane = stage.draw(ui, room, board, shown, inspect=inspect)
        if not (live.locked or live.plain):
            foot = toolbar.view_controls(ui, foot, board, actions)
        has_marks = live.playback.position or shown.audit or not live.locked
        if has_marks and live.page.legend:
            legend.draw(paint, foot, pane, shown)
    if live.has_controls:
        unit = "tick" if live.racing else "event"
        transport.draw(ui, controls, live.caption, live.playback, actions, unit)
