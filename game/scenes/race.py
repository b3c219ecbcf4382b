"""Two to four searches of the user's layout, on one clock."""

from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from core.analysis.comparison import heuristic_rows, table_heuristics
from core.errors import LabError
from core.layout import Settings
from core.runs.naming import describe
from core.spaces.choosing import effective, methods_for
from core.spaces.table import space_of
from game.activities.live_race import LiveRace
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.shell.buttons import command_button
from game.shell.scene import PageScene
from game.spaces.picture import Layers, Picture, picture_of
from game.spaces.table import board_for
from game.theme import CONTROL, GAP, LARGE, Theme
from game.views import legend, panes, poster, show_menu, toolbar, transport
from game.views.arrangement import WIDE_TOOLS
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.menu import Item, dropdown
from game.widgets.ui import Ui

FEWEST, MOST = 2, 4
OPTIONS = 640
"""A tool's options take this much of the legend's row."""
Entry = dict[str, Any]
"""An entry holds the settings in which a lane differs from plain A* with the layout's rules."""

PICKED = ("algorithm", "heuristic", "weight", "formula", "ties", "revisit", "goal_test")


class RacePage(PageScene):
    in_parts = True

    def __init__(self, editor: Editor, lanes: dict[str, list[Entry]]) -> None:
        self.editor = editor
        self.board = board_for(editor)
        self.show = Layers()
        self._lanes = lanes
        """This holds the lanes that were chosen in each space. They outlast this page."""
        self.racing = LiveRace(editor.layout, self._entrants())
        self.racing.playback.play()
        self._room = (1.0, 1.0)

    @property
    def entries(self) -> list[Entry]:
        return self._lanes.setdefault(self.editor.layout.space, self._usual()[:2])

    def _usual(self) -> list[Entry]:
        """Return the default lanes: A*, its rival, another method, and weighted A*."""
        layout, offered = self.editor.layout, methods_for(self.editor.layout)
        rival = space_of(layout).comparison.rival
        third = next(key for key in offered if key not in (Settings.algorithm, rival))
        return [{}, {"algorithm": rival}, {"algorithm": third}, {"weight": 2.0}]

    def _settings(self, entry: Entry) -> Settings:
        layout = self.editor.layout
        plain = replace(layout.settings.estimating(None), algorithm=Settings.algorithm)
        return effective(layout, replace(plain, **entry))

    def _entrants(self) -> list[Settings]:
        return [self._settings(entry) for entry in self.entries]

    def follow(self) -> None:
        self.board = board_for(self.editor, self.board)
        self.racing.follow(self.editor.layout, self._entrants())
        self.racing.playback.suggest(
            self.board.display.speed(self.editor.layout) * self.board.display.race_speedup
        )
        self.racing.catch_up()

    def fit(self) -> None:
        self.board.fit()

    def work(self) -> bool:
        return self.racing.work()

    def tick(self, seconds: float) -> bool:
        return self.racing.tick()

    def _add(self) -> None:
        self.entries.append(next(entry for entry in self._usual() if entry not in self.entries))

    def _differ(self) -> None:
        tick = self.racing.race.first_difference()
        if tick is None:
            so_far = "" if self.racing.race.done else " so far"
            raise LabError(f"These searches expand in the same order{so_far}.")
        self.racing.playback.seek(tick)

    def actions(self, ui: Ui) -> Actions:
        return {
            **self.board.actions(ui),
            **self.racing.playback.actions(),
            "add-lane": self._add if len(self.entries) < MOST else None,
            "differ": self._differ,
            **({"halt": self.racing.race.stop} if self.racing.is_long else {}),
        }

    def _choices(self, index: int) -> list[Item]:
        layout = self.editor.layout
        own, space = layout.settings, space_of(layout)

        def item(entry: Entry, tip: str, label: str = "") -> Item:
            settings = self._settings(entry)
            choose = partial(self.entries.__setitem__, index, entry)
            ticked = settings == self.racing.entrants[index] and not label
            name = label or describe(layout.but(settings=settings))
            return Item(name, layout.worded(tip), choose, ticked)

        items = [Item("A* with each heuristic")]
        for row in heuristic_rows(layout.searched_with(algorithm=Settings.algorithm))[1:]:
            chosen = row.settings.heuristic
            heuristic = None if chosen == layout.default_heuristic else chosen
            items.append(item({"heuristic": heuristic, "weight": row.settings.weight}, row.about))
        if "alt" in space.heuristics.keys() - table_heuristics(layout)[0]:
            items.append(item({"heuristic": "alt"}, space.heuristics["alt"].idea))
        items.append(item({"ties": "smaller-g"}, "Among equal f, the nearer the start is first"))
        items.append(Item("Other methods"))
        for _, key, heuristic in space.comparison.entrants:
            if heuristic == "none" and (method := methods_for(layout)[key]).informed:
                items.append(item({"algorithm": key, "heuristic": heuristic}, method.idea))
        others = methods_for(layout).items()
        items += [
            item({"algorithm": key}, m.idea) for key, m in others if key != Settings.algorithm
        ]
        picked = {key: getattr(own, key) for key in PICKED}
        return [*items, item(picked, describe(layout), "As picked in Explore")]

    def panes(self) -> list[tuple[str, Picture]]:
        return [(lane.name, picture_of(lane.run, self.show)) for lane in self.racing.race.lanes]

    def snapshot(self, theme: Theme) -> pygame.Surface:
        return poster.of_race(self.racing, self.board, self.show, theme, self._room)

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        tools, rest = box.cut_top(CONTROL, 10)
        side = min(box.w * 0.303, 440)
        foot, rest = rest.cut_bottom(transport.HEIGHT, 10)
        strip, rest = rest.cut_bottom(26, 6)
        self._room = rest.w, rest.h

        own, shared = tools.cut_right(side, GAP)
        if shared.w < WIDE_TOOLS - 90:
            shared, (own, strip) = tools, strip.cut_right(side, GAP)

        def bars() -> None:
            ui.paint.wipe(own)
            rules = partial(toolbar.convention_items, self.editor, any_method=True)
            layers = partial(show_menu.items, self.board, self.show, partial(setattr, self, "show"))
            toolbar.draw(ui, shared, self.board, actions, rules, layers)
            for name, place in zip(("add-lane", "differ"), own.columns(2, 6), strict=True):
                command_button(ui, name, place, actions)

        def header(index: int, place: Box) -> None:
            if len(self.entries) > FEWEST:
                cross, place = place.cut_right(place.h, 4)
                remove = partial(self.entries.pop, index)
                button(
                    ui, f"remove{index + 1}", cross, "", "Remove this pane", remove, "bare", "close"
                )
            name, choices = self.racing.race.lanes[index].name, partial(self._choices, index)
            place = place._replace(w=min(place.w, 300))
            dropdown(ui, f"lane{index + 1}", place, name, "Choose this pane's search", choices)

        drawn = panes.draw(ui, rest, self.racing, self.board, self.show, header)
        ui.part("tools", bars, toolbar.facts(self.board, actions))
        ui.paint.wipe(strip)
        strip, options = toolbar.view_controls(ui, strip, self.board, actions), self.board.options()
        place, strip = strip.cut_right(min(strip.w, OPTIONS), 30) if options else (strip, strip)
        legend.draw_shared(ui.paint, strip, drawn)
        if options:
            options(ui, place)
        graph, foot = foot.cut_right(side, GAP)
        transport.draw(ui, foot, self.racing.caption, self.racing.playback, actions, "tick")
        panes.chart(ui.paint, graph, self.racing.race, self.racing.playback.position)

    def project(self, ui: Ui, box: Box, actions: Actions) -> None:
        foot, rest = box.cut_bottom(transport.PROJECTED, 8)
        panes.draw(ui, rest, self.racing, self.board, self.show, style=LARGE)
        transport.draw(ui, foot, self.racing.caption, self.racing.playback, actions, "tick")
