"""The words of a lesson's page, and its question."""

from functools import partial

from game.activities.live_page import LivePage
from game.activities.quiz import Quiz
from game.theme import BODY, CONTROL, CONTROL_RADIUS, LABEL, LARGE, SMALL, TITLE, Theme, Type
from game.views import turn_card
from game.views.turn_card import Paragraph
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.scroll import scrolling
from game.widgets.ui import Ui

GAP, WORD = 10, 30
FIELD = "number"


def _above(theme: Theme, live: LivePage, body: Type) -> list[Paragraph]:
    page = live.page
    parts = [(page.title, TITLE if body == LARGE else LARGE.strong, theme.ink)]
    parts += [(text, body, theme.ink) for text in page.text.split("\n\n")]
    if live.edited and not page.edit:
        changed = f"You changed the {page.layout.space}. "
        changed += "The figures follow it, but the words may no longer fit."
        parts.append((changed, SMALL, theme.muted))
    return [*parts, (page.question.text if page.question else "", body.strong, theme.accent)]


def _below(theme: Theme, live: LivePage, body: Type) -> list[Paragraph]:
    quiz, parts = live.quiz, list[Paragraph]()
    small = BODY if body == LARGE else LABEL
    if live.watching:
        return [("Watch what happens.", LABEL, theme.muted)]
    if quiz and quiz.reply:
        right, why = quiz.reply
        words = f"{'Right.' * (right and not quiz.revealed)} {why}".strip()
        parts.append((words, small, theme.good if right else theme.warning))
    elif quiz and quiz.question.asks == "until":
        shut = live.search.run.done and not live.search.run.found
        hints = ["There is no path now. Leave a gap."] if shut else quiz.question.feedback
        parts += [(text, small, theme.muted) for text in hints]
    if live.turn and live.is_done:
        summary = turn_card.summary(theme, live.turn.practice)
        # A beginner has put each mistake right already, and need not meet it again.
        parts += summary[:1] if live.page.plain and not live.turn.practice.is_exam else summary
    return parts + [(text, body, theme.ink) for text in live.page.then.split("\n\n")] * live.is_done


def draw(ui: Ui, box: Box, live: LivePage) -> Box:
    """Draw a page's words, and return the room that is left under them."""
    paint, theme, quiz, width = ui.paint, ui.paint.theme, live.quiz, box.w - 10
    roomy, tight = (LARGE, BODY) if live.page.plain else (BODY, LABEL)
    body = roomy if box.w > 340 else tight
    if live.page.word:
        row, box = box.cut_top(WORD, GAP)
        _new_word(ui, row, live.page.word)
    above, below = (
        [(live.filled(text), style, ink) for text, style, ink in made(theme, live, body) if text]
        for made in (_above, _below)
    )
    choices = [live.filled(choice) for choice in quiz.question.choices] if quiz else []
    heights = [paint.height(choice, LABEL, width - 24) + 12 for choice in choices]
    answering = bool(quiz and (quiz.pointing or quiz.typing))
    height = sum(paint.height(text, style, width) + GAP for text, style, _ in above + below)
    height += sum(heights) + 6 * len(heights) + (CONTROL + GAP) * answering + 4
    if ui.scrolled_for.get("lesson") != (showing := (id(live), quiz and quiz.reply, live.is_done)):
        # A new page is read from its top, and a new reply must be in sight.
        answered = live.turn or (quiz and quiz.reply)
        ui.scrolled_for["lesson"], ui.scrolled["lesson"] = (
            showing,
            height if below and answered else 0,
        )
        if quiz and quiz.typing:
            ui.focus, ui.reveal = FIELD, True

    with scrolling(ui, "lesson", box, height, "This page. The arrow keys scroll") as area:
        rest = area._replace(w=width)
        for text, style, colour in above:
            rest = rest.cut_top(paint.paragraph(text, rest, style, colour), GAP)[1]
        for index, choice in enumerate(choices):
            assert quiz is not None
            place, rest = rest.cut_top(heights[index], 6)
            _choice(ui, place, live, quiz, index)
            paint.paragraph(choice, place.inset(12, 6), LABEL)
        if quiz and answering:
            row, rest = rest.cut_top(CONTROL, GAP)
            _answer_row(ui, row, live, quiz)
        rest = rest.cut_top(4)[1]
        for text, style, colour in below:
            rest = rest.cut_top(paint.paragraph(text, rest, style, colour), GAP)[1]
    return box.cut_top(min(height, box.h))[1]


def _new_word(ui: Ui, row: Box, word: str) -> None:
    paint, theme, label = ui.paint, ui.paint.theme, "New word"
    widths = paint.width(label, SMALL), paint.width(word, LARGE.strong)
    pill = row._replace(w=min(sum(widths) + 36, row.w))
    paint.fill(pill, theme.selected, WORD / 2)
    left, right = pill.inset(13, 0).cut_left(widths[0], 8)
    paint.text(label, left, SMALL, theme.ink)
    paint.text(word, right, LARGE.strong, theme.accent)


def _choice(ui: Ui, box: Box, live: LivePage, quiz: Quiz, index: int) -> None:
    theme, press = ui.paint.theme, partial(quiz.choose, index) if live.ready else None
    button(ui, f"choice{index + 1}", box, "", "", press)
    edge = None
    if live.watching:
        edge = theme.accent if index == quiz.chosen else None
    elif quiz.is_over and index == quiz.question.answer:
        edge = theme.good
    elif index == quiz.chosen:
        edge = theme.warning
    if edge:
        ui.paint.fill(box, None, CONTROL_RADIUS, edge, 2)


def _answer_row(ui: Ui, row: Box, live: LivePage, quiz: Quiz) -> None:
    reveal, row = row.cut_right(92, 6)
    if quiz.typing:
        field, enter = row.row_of([60, 44], 6, 14)
        give = quiz.enter if live.ready else None
        quiz.number.draw(ui, FIELD, field, "Type a number, and press Enter", give)
        ui.controls[FIELD].keeps_focus = True
        button(ui, "enter", enter, "Enter", "Give this answer (Enter)", give, "primary")
    elif not live.locked:
        arm = partial(setattr, live.board, "pick", live.point_at)
        tip = "Make your next click the answer, instead of an edit"
        look: Look = "on" if live.board.pick else "plain"
        button(ui, "answer", row, "Click to answer", tip, arm, look)
    button(ui, "reveal", reveal, "Show me", "Show the answer", quiz.reveal if live.ready else None)
