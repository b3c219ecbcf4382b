"""The main screen: edit a layout, watch its search, compare the heuristics."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from core.analysis.audit import Audit, audit
from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Place
from core.spaces.table import space_of
from core.teaching import steps
from core.teaching.readings import lit_lines
from core.teaching.trace import has_school_form
from game.activities.live_search import LiveSearch
from game.activities.table_rows import TableRows
from game.activities.trace_table import TraceTable
from game.dialogs.school_form import SchoolForm
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.shell.effects import Effects
from game.shell.scene import PageScene
from game.spaces.picture import Layers, Picture, picture_of_audit, usual_layers
from game.spaces.table import board_for
from game.theme import Theme
from game.views import comparison, legend, poster, projector, show_menu, stage, toolbar, transport
from game.views.arrangement import areas, card_areas, tabbed
from game.views.flourish import Flourish
from game.views.formula_row import FormulaRow
from game.views.tabs import about, code, flowchart, growth, open_set
from game.views.tabs import audit as audit_tab
from game.views.tabs import trace as trace_tab
from game.widgets.box import Box
from game.widgets.ui import Ui

LEAST_FOR_TABS = 244
TABS = [
    ("growth", "Growth", "How the work grows with f"),
    ("code", "Code", "The method line by line, with the current line lit"),
    ("trace", "Trace", "A row for each expansion, with the open set after it"),
    ("open", "Open set", "What is waiting, first in line first"),
    ("flowchart", "Flowchart", "The method as a flowchart"),
    ("about", "About", "How it works, what it guarantees, and its history"),
    ("audit", "Audit", "Hold the heuristic against the true cost from everywhere"),
]


class Explore(PageScene):
    in_parts = True

    def __init__(
        self, editor: Editor, effects: Effects, find_counterexample: Callable[[], object]
    ) -> None:
        self.editor = editor
        self.find_counterexample = find_counterexample
        self.board = board_for(editor)
        self.search = LiveSearch(editor.layout)
        self.table_rows = TableRows(editor)
        self.trace = TraceTable(self.search.run)
        self.formula = FormulaRow(self.table_rows)
        self.show = Layers(shortest=self.board.display.shows_shortest)
        self.kept = ""
        """The projector view keeps this tab beside the board, if it names one."""
        self.flourish = Flourish(effects)
        self.tab = self.board.display.tabs[0]
        self.audit: Audit | str | None = None
        """This is the finished audit, or the reason why there can be none."""
        self._auditing: Job[Audit] | None = None
        self._followed: tuple[Layout, bool] | None = None
        self._is_edited = self._waited = False
        self._pointed: Place | None = None
        self._board_box = Box(0, 0, 1, 1)

    def follow(self) -> None:
        layout, rows, was = self.editor.layout, self.table_rows, self._followed
        if not was or was[0] is not layout or was[1] != rows.by_algorithm:
            old, self.board = self.board, board_for(self.editor, self.board)
            if self.board.display.shows_shortest != old.display.shows_shortest:
                self.show = replace(self.show, shortest=self.board.display.shows_shortest)
            if (tree := usual_layers(layout).tree) != bool(was and usual_layers(was[0]).tree):
                self.show = replace(self.show, tree=tree)
            if self.board.display.tabs != old.display.tabs:
                self.tab = self.board.display.tabs[0]
            self.search.playback.suggest(self.board.display.speed(layout))
            rows.follow()
            self._followed, self._is_edited = (layout, rows.by_algorithm), True
            self.search.follow(layout, [row.settings for row in rows.rows])
            self.audit = self._auditing = self._pointed = None
            if self.trace.run is not self.search.run:
                self.trace = TraceTable(self.search.run)
        self.search.catch_up()

    def fit(self) -> None:
        self.board.fit()

    def work(self) -> bool:
        if self.tab == "audit" and not self.audit and self.search.run.done:
            self._auditing = self._auditing or audit(self.editor.layout)
            try:
                next(self._auditing)
            except StopIteration as end:
                self.audit = end.value
            except LabError as error:
                self.audit = str(error)
            return True
        return (self.tab == "trace" and self.trace.work()) or self.search.work()

    def waiting(self) -> bool:
        return not self.search.run.done

    def tick(self, seconds: float) -> bool:
        if self.tab == "audit" and self.search.playback.playing:  # The audit hides the search.
            self.tab = self.board.display.tabs[0]
        return self.search.tick() | self.flourish.tick(seconds)

    def _show_tab(self, tab: str) -> None:
        self.tab = tab
        if tab == "audit":
            self.search.playback.to_end()

    def pause_after(self, expansions: int | None) -> None:
        """Show the trace after so many expansions, or at the end. The search must be short."""
        run, playback, self.tab = self.search.run.finish(), self.search.playback, "trace"
        playback.reach(len(run.timeline), True)
        count = run.expanded + 1 if expansions is None else expansions
        playback.seek(steps.after(run, count, None).cursor)

    def _run_to(self) -> None:
        """Run to the node that is pointed at or, if there is none, to the next one clicked."""
        if self._pointed is not None:
            self._run_to_place(self._pointed)
        else:
            self.board.pick = None if self.board.pick else self._run_to_place

    def _run_to_place(self, place: Place) -> None:
        self.board.pick = None
        self.search.run_to(place)

    def actions(self, ui: Ui) -> Actions:
        count, choose = len(self.table_rows.rows), self.table_rows.choose
        rows = {f"row{index + 1}": partial(choose, index) for index in range(count)}
        halt = {"halt": self.search.stop} if self.search.is_long else {}
        own: Actions = {"run-to": self._run_to, **halt, **rows}
        return {**self.board.actions(ui), **self.search.playback.actions(), **own}

    def picture(self) -> Picture:
        picture = stage.picture(self.search, self.show)
        if self.tab != "audit":
            return picture
        if self.search.run.changes:  # The audit is of the ground as it is now, not of the walk.
            picture = Picture(self.editor.layout)
        return picture_of_audit(self.audit if isinstance(self.audit, Audit) else None, picture)

    def _dressed(self) -> Picture:
        return self.flourish.dress(self.picture(), self.search.playback)

    def panes(self) -> list[tuple[str, Picture]]:
        return [("", self.picture())]

    def snapshot(self, theme: Theme) -> pygame.Surface:
        """Return a picture of the board as it is now, at two pixels to a point."""
        room = self._board_box.w, self._board_box.h
        return poster.draw(self.board.pane(), self.picture(), self.search.caption, theme, room, 2)

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        paint, search, board = ui.paint, self.search, self.board
        noun, picking = self.editor.layout.noun, bool(board.pick)
        self.formula.settle(ui)
        tools, card, controls, side = areas(box)
        layers = partial(show_menu.items, board, self.show, partial(setattr, self, "show"))
        rules = partial(toolbar.convention_items, self.editor)
        bar = partial(toolbar.draw, ui, tools, board, actions, rules, layers)
        ui.part("tools", bar, toolbar.facts(board, actions))
        note, self._board_box, foot = card_areas(card)
        if board.display.is_opaque:
            paint.card_behind(card, self._board_box)
        else:
            paint.card(card)
        toolbar.note(ui, note, board, f"Click the {noun} to run to." if picking else search.status)
        picture, linked = self._dressed(), open_set.linked(ui, search.run)
        pane = stage.draw(ui, self._board_box, board, picture, linked=linked)
        self._pointed = pane.pointed
        self.flourish.draw(paint, self._board_box, pane)
        foot = toolbar.view_controls(ui, foot, board, actions, picking)
        legend.draw(paint, foot, pane, picture)
        transport.draw(ui, controls, search.caption, search.playback, actions)
        self._draw_side(ui, side)

    def _draw_side(self, ui: Ui, side: Box) -> None:
        search, rows = self.search, self.table_rows
        upper, lower = side.cut_top(
            comparison.height(rows, side.h - min(LEAST_FOR_TABS, side.h * 0.45) - 10), 10
        )
        runs = [search.result_of(row.settings) for row in rows.rows]
        facts = (
            [(run.expanded, run.scanned, run.outcome, run.bound, run.progress) for run in runs],
            [run.preparation.work for run in runs],
            (search.shortest, bool(search.run.changes), search.layout.settings),
            (upper, ui.scrolled.get("table")),
        )
        # The first frame after an edit is the board's. By the next, most rows have their figures.
        waits = self._waited = self._is_edited and not (search.done or self._waited)
        self._is_edited, table = (
            False,
            partial(comparison.draw, ui, upper, rows, search, self.formula),
        )
        ui.part("table", table, facts, waits)
        # These tabs change only with the line that is lit; the others with almost anything.
        lit = lit_lines(search.run) if self.tab in ("code", "flowchart", "about") else object()
        lit = (
            (id(run := search.run), run.layout, run.state.cursor, run.done)
            if self.tab == "growth"
            else lit
        )
        shown = lit, self.tab, search.run.layout.settings, lower, ui.scrolled.get(self.tab)
        ui.part("tabs", partial(self._draw_tabs, ui, lower), shown, waits)

    def _draw_tabs(self, ui: Ui, box: Box) -> None:
        run = self.search.run
        offered = [tab for tab in TABS if tab[0] in self.board.display.tabs]
        body = tabbed(ui, box, offered, self.tab, self._show_tab)
        if self.tab == "growth":
            growth.draw(ui.paint, body, run)
        elif self.tab == "trace":
            self._draw_trace(ui, body)
        elif self.tab == "open":
            open_set.draw(ui, body, run, self.editor, self._pointed, self.search.run_to)
        elif self.tab == "audit":
            found = self.audit or f"Measuring every {run.layout.noun}…"
            find = self.find_counterexample if space_of(run.layout).counterexamples else None
            audit_tab.draw(ui, body, found, self._pointed, find)
        else:
            {"code": code, "flowchart": flowchart, "about": about}[self.tab].draw(ui, body, run)

    def _draw_trace(self, ui: Ui, box: Box) -> None:
        table, playback = self.trace, self.search.playback
        run, rows, form = table.run, table.so_far(), None
        if rows and table.done and table.is_whole and has_school_form(run):

            def form() -> None:
                SchoolForm(ui, run, rows, playback.seek).open()

        is_due = len(rows) < len(table.rows) and (not rows or run.state.cursor >= rows[-1].end)
        current = len(rows) if is_due else len(rows) - 1
        foot = "astar-lab trace --table has the rest." * (
            table.is_cut and len(rows) == len(table.rows)
        )
        trace_tab.draw(
            ui, trace_tab.heading(ui, box, run, form), run, rows, current, playback.seek, foot
        )

    def project(self, ui: Ui, box: Box, actions: Actions) -> None:
        controls, card = box.cut_bottom(transport.PROJECTED, 8)
        card = projector.draw_beside(ui.paint, card, self.kept, self.search.run)
        pane = stage.projected(ui, card, self.board, self._dressed())
        self._pointed = pane.pointed
        self.flourish.draw(ui.paint, card, pane)
        projector.draw_menu(ui, box, self.kept, partial(setattr, self, "kept"))
        transport.draw(ui, controls, self.search.caption, self.search.playback, actions)
