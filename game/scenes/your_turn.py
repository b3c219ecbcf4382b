"""The student runs the search by hand, on the layout that Explore has."""

from collections.abc import Callable
from functools import partial

import pygame

from core.layout import Layout
from core.methods.guides.guide import Caption
from core.search.cost import counted
from core.spaces.table import BY_HAND
from core.teaching import conventions, trace
from core.teaching.practice.mistakes import KINDS
from core.teaching.practice.session import LEVELS, Practice
from game.activities.turn import Turn
from game.dialogs.school_form import SchoolForm
from game.documents.editor import Editor
from game.documents.progress import Progress
from game.scenes import award
from game.shell.bindings import Actions
from game.shell.scene import PageScene
from game.spaces.board import Board
from game.spaces.picture import Picture
from game.theme import CONTROL, LABEL, LARGE, SMALL, TITLE, Theme
from game.views import poster, turn_card, turn_strip
from game.views.arrangement import columns, tabbed
from game.views.tabs import about, code
from game.views.tabs import trace as trace_tab
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.menu import Item, dropdown
from game.widgets.scroll import paragraphs
from game.widgets.ui import Ui

METHOD, AWARD = 30, 130
CARD = 10 + 2 * (CONTROL + 6) + 3 * turn_card.STEP + 6 + METHOD + 42
TABS = [
    ("trace", "Trace", "What you have taken, and the open set after each"),
    ("rules", "Rules", "All that you need in order to do it"),
    ("code", "Code", "The method line by line"),
    ("about", "About", "How it works, what it guarantees, and its history"),
]
SUMMARY = ("summary", "Summary", "How it went, by kind of mistake")


class YourTurn(PageScene):
    def __init__(
        self,
        editor: Editor,
        progress: Progress,
        fresh: Callable[[str, str], object],
        leave: Callable[[], object],
    ) -> None:
        """`fresh` is given a space, and a kind of mistake to practise."""
        self.editor, self.progress, self.fresh, self.leave = editor, progress, fresh, leave
        self.begin()

    def begin(self) -> None:
        self.turn = Turn(self.editor.layout, self.progress.level, self._finished)
        self.tab = "trace"

    def is_of(self, layout: Layout) -> bool:
        own = self.turn.practice.layout
        return own is layout or (own.settings == layout.settings and own.same_problem(layout))

    @property
    def board(self) -> Board:
        return self.turn.board

    def _finished(self, practice: Practice) -> None:
        self.progress.finish_exercise(practice.tally, practice.is_flawless)
        self.tab = "summary"

    def _choose(self, level: str) -> None:
        self.progress.choose_level(level)
        self.begin()

    @property
    def weakest(self) -> str:
        """This is the kind of mistake that was made most often in this exercise, or ''."""
        return next((kind for kind, _ in self.turn.practice.tally.most_common()), "")

    def actions(self, ui: Ui) -> Actions:
        another = partial(self.fresh, self.editor.layout.space, self.weakest)
        return {**self.turn.actions(), "turn": self.leave, "random": another}

    def panes(self) -> list[tuple[str, Picture]]:
        return [("", self.turn.picture())]

    def snapshot(self, theme: Theme) -> pygame.Surface:
        words, room = Caption(*self.turn.remark[:2]), self.board.room(840, 560)
        return poster.draw(self.board.pane(), self.turn.picture(), words, theme, room, 2)

    def _items(self) -> list[Item]:
        items, common = [], self.progress.mistakes.most_common(1)
        for key in BY_HAND:
            fresh = partial(self.fresh, key, common[0][0] if common else "")
            items.append(Item(f"On a {key}", "One that practises your commonest mistake", fresh))
        return items

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        paint, practice = ui.paint, self.turn.practice
        main, side = columns(box)
        row = turn_strip.draw(ui, main, self.turn, actions)
        if not practice.asks:
            self._ways_on(ui, row, actions)
        card, lower = side.cut_top(CARD, 10)
        paint.card(card)
        head, rest = card.inset(8, 10).cut_top(CONTROL, 6)
        cross, head = head.cut_right(CONTROL, 4)
        place, head = head.cut_right(136, 4)
        paint.text("Your turn", head.cut_left(8)[1], LARGE.strong)
        dropdown(ui, "fresh", place, "New exercise", "One that you have not seen", self._items)
        button(ui, "leave", cross, "", "Back to Explore (Y)", self.leave, "bare", "close")
        levels, rest = rest.cut_top(CONTROL, 6)
        self._levels(ui, levels)
        steps, foot = rest.cut_top(3 * turn_card.STEP, 6)
        turn_card.steps(paint, steps, practice)
        paint.rule(foot.x + 8, foot.y, foot.w - 16)
        method, foot = foot.cut_top(8)[1].inset(8, 0).cut_top(METHOD + 8, -6)
        paint.caption(conventions.method_in_brief(practice.layout), "", method, LABEL)
        paint.caption("", conventions.in_brief(practice.layout), foot.inset(0, -3), SMALL)
        self._draw_tabs(ui, lower)

    def _levels(self, ui: Ui, row: Box) -> None:
        widths = [ui.paint.width(label, LABEL.strong) for label, _ in LEVELS.values()]
        padding = (row.w - sum(widths) - 4 * (len(widths) - 1)) / len(widths) / 2
        for key, place in zip(LEVELS, row.row_of(widths, 4, padding), strict=True):
            label, tip = LEVELS[key]
            look: Look = "on" if key == self.turn.practice.level else "plain"
            choose = partial(self._choose, key)
            button(ui, f"level.{key}", place, label, f"{tip}. This starts again", choose, look)

    def _ways_on(self, ui: Ui, row: Box, actions: Actions) -> None:
        label, tip = "Another exercise", "A fresh one, under the same rules (N)"
        if self.weakest:
            label, tip = (
                "Practise that",
                f"A fresh exercise for this: {KINDS[self.weakest].lower()} (N)",
            )
        another, again = row.row_of([ui.paint.width(label, LABEL.strong), 40], 6, 16)
        button(ui, "random", another, label, tip, actions["random"], "primary")
        button(ui, "again", again, "Again", "This one, from the start", self.begin)

    def _draw_tabs(self, ui: Ui, box: Box) -> None:
        practice, theme = self.turn.practice, ui.paint.theme
        run, entries = practice.desk.run, TABS if practice.asks else [SUMMARY, *TABS]
        tab = self.tab if practice.asks == "" or self.tab != "summary" else "trace"
        body = tabbed(ui, box, entries, tab, partial(setattr, self, "tab"))
        if tab == "trace":
            rows = self.turn.rows()
            form = (
                (lambda: SchoolForm(ui, run, rows, None).open())
                if rows and trace.has_school_form(run)
                else None
            )
            waiting = practice.asks == "pick" and not practice.desk.arrived
            trace_tab.draw(
                ui, trace_tab.heading(ui, body, run, form), run, rows, len(rows) - (not waiting)
            )
        elif tab == "rules":
            paragraphs(ui, "rules", body, turn_card.rules(theme, practice), "The rules")
        elif tab == "summary":
            done, alone = self.progress.exercises
            so_far = f"So far: {counted(done, 'exercise')}, {alone} with no mistake and no help."
            parts = [*turn_card.summary(theme, practice), (so_far, SMALL, theme.muted)]
            if practice.is_exam and practice.is_flawless:
                top, body = body.cut_top(min(AWARD, body.h * 0.55), 6)
                place, words = top.cut_left(top.h, 10)
                award.draw(ui.paint, place, practice.layout)
                ui.paint.text("Exam passed!", words, TITLE, theme.good)
            paragraphs(ui, "summary", body, parts, "How it went")
        else:
            {"code": code, "about": about}[tab].draw(ui, body, run)

    def project(self, ui: Ui, box: Box, actions: Actions) -> None:
        row = turn_strip.draw(ui, box, self.turn, actions)
        if not self.turn.practice.asks:
            self._ways_on(ui, row, actions)
