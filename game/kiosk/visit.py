"""The visitor's screen. Everything is a large button, and nothing is kept."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.analysis.comparison import cost_is_steps, excess, table_heuristics
from core.files.opening import preset
from core.layout import Layout
from core.runs.run import Run
from core.search.cost import counted
from core.search.outcome import Unreachable
from core.spaces.history import History
from core.spaces.table import DEFAULT_SPACE, SPACES, space_of
from game.activities.live_search import LiveSearch
from game.activities.table_rows import TableRows
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.shell.effects import Effects
from game.shell.scene import Scene
from game.spaces.picture import Layers
from game.spaces.table import COMMANDS, board_for, board_type, random_layout
from game.theme import BODY, GAP, LABEL, LARGE, MARGIN, PAD, TINY, TITLE, TOUCH
from game.views import legend, stage
from game.views.flourish import Flourish
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.ui import Ui

SPACE, CHOICE = 6, 52


class Visit(Scene):
    def __init__(
        self, effects: Effects, menu: Callable[[], object], layout: Layout | None = None
    ) -> None:
        self.flourish, self.menu = Flourish(effects), menu
        self.presets = {
            key: [preset(name).layout() for name in names]
            for key, space in SPACES.items()
            if (names := space.presets[: board_type(key).kiosk.presets])
        }
        self.editor = Editor(History(layout or self.presets[DEFAULT_SPACE.key][1], None))
        self.board = board_for(self.editor, touch=True)
        self.search = LiveSearch(self.editor.layout)
        self.table_rows = TableRows(self.editor)
        self._followed: Layout | None = None

    def follow(self) -> None:
        if self.editor.layout is not self._followed:
            self._followed = self.editor.layout
            self.board = board_for(self.editor, self.board, touch=True)
            self.search.playback.suggest(self.board.display.speed(self.editor.layout))
            self.table_rows.follow()
            self.search.follow(self.editor.layout, [row.settings for row in self.table_rows.rows])
        self.search.catch_up()

    def work(self) -> bool:
        return self.search.work()

    def tick(self, seconds: float) -> bool:
        return self.search.tick() | self.flourish.tick(seconds)

    def _load(self, layout: Layout | None) -> None:
        old = self.editor.layout
        layout = layout or random_layout(old.space, 30 / 18).but(name="Random")
        # The method is the space's usual one. An estimate that was picked stays, if it has a row.
        settings = layout.settings.plain().estimating(layout.settings.heuristic)
        settings = replace(settings, algorithm=space_of(layout).settings.algorithm)
        if layout.space == old.space:
            rows = table_heuristics(layout.but(settings=old.settings))[0]
            settings = replace(old.settings, landmarks=())
            if settings.heuristic not in rows:
                settings = settings.estimating(layout.settings.heuristic, settings.weight)
        self.editor.history.change(layout.but(settings=settings))
        self.board.fit()

    def actions(self, ui: Ui) -> Actions:
        board, count = self.board.actions(ui), len(self.table_rows.rows)
        return {
            **{name: board[name] for name in self.board.kiosk.commands},
            **{f"row{n + 1}": partial(self.table_rows.choose, n) for n in range(count)},
            "play": self.search.playback.toggle,
        }

    def draw(self, ui: Ui) -> None:
        paint, search, actions = ui.paint, self.search, self.actions(ui)
        side, main = paint.box.inset(MARGIN).cut_right(348, GAP)
        row, main = main.cut_top(TOUCH, GAP)
        *places, play = row.columns(len(self.board.kiosk.commands) + 1, SPACE)
        for name, place in zip(self.board.kiosk.commands, places, strict=True):
            label, on = COMMANDS[name].label, name == self.editor.tool
            button(ui, name, place, label, "", actions[name], "on" if on else "plain", style=LARGE)
        label = "Pause" if search.playback.playing else "Play"
        button(ui, "play", play, label, "", actions["play"], "primary", style=TITLE)
        words, card = main.cut_bottom(2 * TITLE.leading + 22, GAP)
        paint.card(card)
        hint, box = card.inset(PAD, 6).cut_top(30)
        paint.text(self.board.kiosk.hint, hint, LARGE, paint.theme.muted)
        foot, box = box.cut_bottom(28, 4)
        picture = self.flourish.dress(stage.picture(search, Layers()), search.playback)
        pane = stage.draw(ui, box, self.board, picture, inspect=False)
        self.flourish.draw(paint, box, pane)
        legend.draw(paint, foot, pane, picture, BODY)
        place, words = words.cut_left(130, GAP)
        button(ui, "menu", place, "Games", "", self.menu, style=TITLE)
        paint.card(words)
        paint.caption(*search.caption[:2], words.inset(PAD, 8), TITLE._replace(bold=False))
        self._draw_choices(ui, side)

    def _draw_choices(self, ui: Ui, side: Box) -> None:
        paint, theme, rows = ui.paint, ui.paint.theme, self.table_rows.rows[:6]
        now = self.editor.layout
        row, side = side.cut_top(CHOICE, GAP)
        titles = [paint.width(SPACES[key].title, TINY.strong) for key in self.presets]
        widths = [max(title + 6, CHOICE) for title in titles]
        spare = (row.w - sum(widths) - 3 * (len(widths) - 1)) / len(widths)
        for key, width in zip(self.presets, widths, strict=True):
            place, row = row.cut_left(width + spare, 3)
            look: Look = "primary" if key == now.space else "plain"
            first = partial(self._load, self.presets[key][0])
            button(ui, f"space.{key}", place, SPACES[key].title, "", first, look, style=TINY)
        block, side = side.cut_top(3 * CHOICE + 2 * SPACE, GAP)
        places = [place for line in block.rows(3, SPACE) for place in line.columns(2, SPACE)]
        offered = [*self.presets.get(now.space, ()), *[None] * bool(self.board.samples.random)]
        for layout, place in zip(offered, places, strict=False):
            label = layout.name if layout else "Random"
            look = "on" if label == now.name else "plain"
            style = LARGE if paint.width(label, LARGE.strong) < place.w - 8 else BODY
            load = partial(self._load, layout)
            button(ui, f"layout.{label}", place, label, "", load, look, style=style)
        head, side = side.cut_top(26, 2)
        what = "search" if self.table_rows.by_algorithm else "heuristic"
        paint.text(f"Pick a {what}", head, LARGE.strong)
        side = side._replace(h=min(side.h, len(rows) * 90))
        for index, place in enumerate(side.rows(len(rows), SPACE)):
            run, on = self.search.result_of(rows[index].settings), index == self.table_rows.selected
            choose = partial(self.table_rows.choose, index)
            button(ui, f"row{index + 1}", place, "", "", choose, "on" if on else "plain")
            top, second = place.centred(place.w - 2 * PAD, 46).rows(2)
            paint.text(rows[index].label, top, LARGE.strong)
            words = f"{run.expanded:,} expanded"
            if run.found or isinstance(run.outcome, Unreachable):
                words += f" · {_length(run)}"
            elif run.done:
                words += " · gave up"
            if extra := excess(run, self.search.shortest):
                words += f" · {now.amount(extra)} longer"
            paint.text(words, second, LABEL, theme.warning if extra else theme.muted)


def _length(run: Run) -> str:
    if not run.found:
        return "no path"
    layout, cost = run.layout, run.found.cost
    if layout.measure:
        return layout.amount(cost)
    steps = counted(run.found.steps, layout.step)
    return steps if cost_is_steps(run) else layout.costing.format(layout.shown(cost, 1))
