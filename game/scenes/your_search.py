"""The verdict on a person's own search, which is shown beside ours."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.spaces.history import History
from core.tester.examination import examine
from core.tester.parting import Parting
from core.tester.probing import Told
from core.tester.report import Report
from game.activities.playback import Playback
from game.documents import storage
from game.documents.editor import Editor
from game.shell.app import App
from game.shell.background import reporting
from game.shell.bindings import Actions
from game.shell.scene import PageScene
from game.spaces.table import board_for
from game.theme import CONTROL, GAP, PAD
from game.views import transport, verdict
from game.widgets import clipboard
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.ui import Ui

LANE = "test"
POLL_SECONDS = 0.5


class YourSearch(PageScene):
    own_layout = True

    def __init__(
        self,
        app: App,
        file: Path | None,
        name: str,
        told: Told,
        explore: Callable[[Layout], object],
        close: Callable[[], object],
    ) -> None:
        """With no file, `name` is a command. Otherwise it is the function's, or is empty."""
        self.app, self.file, self.name, self.told = app, file, name, told
        self.explore, self.close = explore, close
        self.title = file.name if file else name
        self.parting: Parting | None = None
        self.refusal = ""
        self.playback = Playback()
        self._stamp = file and storage.stamp(file)
        self._since_poll = 0.0

    @property
    def has_board(self) -> bool:
        return self.parting is not None

    def test(self) -> None:
        def job() -> Job[None]:
            try:
                test = partial(examine, self.file, self.name, self.told, time.monotonic)
                self.show((yield from reporting(test)))
            except LabError as error:
                self.parting, self.refusal = None, str(error)

        self._stamp = self.file and storage.stamp(self.file)
        self.app.jobs.start(f"Testing {self.title}", job(), LANE, stoppable=True)

    def show(self, report: Report) -> None:
        self.parting, self.refusal = Parting(report), ""
        self.board = board_for(Editor(History(self.parting.layout, None)))
        self.playback.reach(self.parting.length, True)
        self.playback.suggest(2)
        self.playback.seek(self.parting.parted or self.parting.length)

    def follow(self) -> None:
        self.work()

    def work(self) -> bool:
        return bool(self.parting and self.parting.seek(self.playback.position))

    def tick(self, seconds: float) -> bool:
        self._since_poll += seconds
        if self.file and self._since_poll >= POLL_SECONDS:
            self._since_poll = 0
            if storage.stamp(self.file) not in (None, self._stamp):
                self.test()
        return self.playback.tick()

    def actions(self, ui: Ui) -> Actions:
        if not self.parting:
            return {}
        parted = self.parting.parted
        differ = partial(self.playback.seek, parted) if parted else None
        return {**self.playback.actions(), "differ": differ}

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        head, rest = box.cut_top(verdict.HEIGHT, GAP) if self.parting else (box, box)
        ui.paint.card(head)
        side, words = head.inset(PAD, 10).cut_right(150, GAP)
        first, second = side.cut_top(2 * CONTROL + 6)[0].rows(2, 6)
        button(ui, "close", first, "Close", "Go back to your layout", self.close)
        if not self.parting:
            is_going = LANE in self.app.jobs.tasks
            waiting = f"Testing {self.title}…" if is_going else "The test was stopped."
            verdict.message(ui.paint, words, self.refusal or waiting)
            if advice := self.refusal.partition("\n\n")[2]:
                copy = partial(clipboard.copy, advice)
                button(
                    ui, "copy-wrapper", second, "Copy the function", "To paste into your file", copy
                )
            return
        explore = partial(self.explore, self.parting.layout)
        button(ui, "explore-it", second, "Open in Explore", "Edit or save this layout", explore)
        verdict.summary(ui.paint, words, self.title, self.parting.report)
        self._stage(ui, rest, actions, transport.HEIGHT)

    def project(self, ui: Ui, box: Box, actions: Actions) -> None:
        self._stage(ui, box, actions, transport.PROJECTED)

    def _stage(self, ui: Ui, box: Box, actions: Actions, height: float) -> None:
        assert self.parting
        step = self.playback.position
        foot, rest = box.cut_bottom(height, 10)
        verdict.panes(ui.paint, rest, self.board, self.parting, step)
        transport.draw(ui, foot, self.parting.caption(step), self.playback, actions, "step")
