"""The search of a lesson's page: one board, a race, or the student's turn."""

from core.teaching.questions import TYPED
from game.activities.live_page import LivePage
from game.shell.bindings import Actions
from game.spaces.board import Pane
from game.spaces.picture import NO_ROUTE, Picture, picture_of_audit
from game.theme import LARGE, PAD
from game.views import legend, panes, stage, toolbar, transport, turn_strip
from game.views.arrangement import card_areas
from game.widgets.box import Box
from game.widgets.painter import Painter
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
        made.rings.append((quiz.question.at, "good" if quiz.is_over else "accent"))
    if quiz and quiz.value and quiz.question.rule == "$shortest" and not live.has_controls:
        best = live.search.shorter_path or live.search.run.found
        made.path = best.nodes if best and not len(made.path) else made.path
    if quiz and quiz.reply and quiz.pointed is not None:
        made.rings.append((quiz.pointed, "good" if quiz.reply[0] else "warning"))
    return made


def _answer_tag(paint: Painter, pane: Pane, live: LivePage) -> None:
    """Write the right answer on the ringed node, unless the search now shows it there."""
    quiz = live.quiz
    if not (quiz and quiz.value) or quiz.question.at is None:
        return
    if quiz.question.asks in ("g", "f") or live.has_controls:
        return
    if spot := pane.spot(paint, quiz.question.at):
        words = f"h = {quiz.value}" if quiz.question.asks == "h" else quiz.value
        x, y = spot.centre
        is_empty = spot.crowded and not live.playback.position and live.show.numbers != "h"
        middle = Box(x, y if is_empty else y - spot.radius, 0, 0)
        tag = middle.inset(-paint.width(words, LARGE.strong) / 2 - PAD, -LARGE.leading * 0.65)
        paint.fill(tag, paint.theme.good, tag.h / 2)
        paint.text(words, tag, LARGE.strong, paint.theme.card, "centre")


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
        _answer_tag(paint, pane, live)
        if not (live.locked or live.plain):
            foot = toolbar.view_controls(ui, foot, board, actions)
        has_marks = live.playback.position or shown.audit or not live.locked
        if has_marks and live.page.legend:
            legend.draw(paint, foot, pane, shown)
    if live.has_controls:
        unit = "tick" if live.racing else "event"
        transport.draw(ui, controls, live.caption, live.playback, actions, unit)
