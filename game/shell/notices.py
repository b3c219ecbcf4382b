"""One line of news at a time.

Good news fades; a problem or an offer stays until it is clicked or replaced. The refusal of an
edit lasts until the next click or key.
"""

from collections.abc import Callable

from game.shell.scheduler import Scheduler, Task
from game.theme import LABEL, TOP_BAR, mix
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.ui import Control, Ui

SECONDS = 5.0
MOST_LINES = 6

Offer = tuple[str, Callable[[], object]]
"""An offer is the label and the action of a button in a notice."""


class Notices:
    def __init__(self) -> None:
        self.text = ""
        self.problem = False
        self.offer: Offer | None = None
        self.changed = False
        self._seconds_left = 0.0
        self._refusal = False

    def tell(self, text: str, problem: bool = False, offer: Offer | None = None) -> None:
        self.text, self.problem, self.offer = text, problem, offer
        self.changed, self._seconds_left, self._refusal = True, SECONDS, False

    def refuse(self, text: str) -> None:
        self.tell(text, problem=True)
        self._refusal = True

    def move_on(self) -> None:
        if self._refusal:
            self.clear()

    def clear(self) -> None:
        self.tell("")

    @property
    def _stays(self) -> bool:
        return self.problem or self.offer is not None

    def tick(self, seconds: float) -> bool:
        self._seconds_left -= seconds
        if self.text and not self._stays and self._seconds_left <= 0:
            self.clear()
            return True
        return False

    def _accept(self) -> None:
        offer = self.offer
        self.clear()
        if offer:
            offer[1]()

    def draw(self, ui: Ui, jobs: Scheduler) -> None:
        """Draw the notice, or a long job's progress. A job that can be stopped always shows."""
        self.changed, task, progress = False, jobs.shown, jobs.progress
        if task and task.stoppable:
            _draw_task(ui, task, jobs.cancel)
            return
        text = self.text if self.text and (self._stays or not progress) else progress
        if not text:
            return
        paint, theme = ui.paint, ui.paint.theme
        offered = paint.width(self.offer[0], LABEL) + 24 if self.offer else 0
        beside = 32 + offered + (26 if self._stays else 0) + (10 if offered else 0)
        lines = paint.wrap(text[:1000], LABEL, _room(ui).w - beside)[:MOST_LINES]
        width = max(paint.width(line, LABEL) for line in lines) + beside
        box = _placed(ui, width, len(lines) * LABEL.leading + 12)
        paint.fill(box, theme.warning if self.problem else theme.ink, 8)
        for line, row in zip(
            lines, box.centred(box.w - 30, len(lines) * LABEL.leading).rows(len(lines)), strict=True
        ):
            paint.text(line, row, LABEL, theme.card)
        if self._stays:
            paint.icon("close", box.right - 20, box.cy, 16, theme.card)
            ui.add(Control("notice", box, "Close this message", self.clear))
        if self.offer:
            place = box.cut_right(38)[1].cut_right(offered)[0].centred(offered, 25)
            button(ui, "notice.offer", place, self.offer[0], self.offer[0], self._accept)


def _room(ui: Ui) -> Box:
    """Return where news goes: over the page's caption or, if it has none, along the top."""
    top = ui.paint.box.inset(4).cut_top(TOP_BAR - 8)[0]
    return ui.news if ui.news and not ui.layers else top.centred(min(top.w, 720), top.h)


def _placed(ui: Ui, width: float, height: float) -> Box:
    room = _room(ui)
    box = room.centred(room.w if room is ui.news else width, max(room.h, height))
    return box._replace(y=min(room.y, ui.paint.box.bottom - box.h - 4))


def _draw_task(ui: Ui, task: Task, cancel: Callable[[], object]) -> None:
    paint, theme = ui.paint, ui.paint.theme
    box = _placed(ui, 400, 46)
    paint.fill(box, theme.ink, 8)
    place, rest = box.inset(15, 5).cut_right(76, 14)
    bar, words = rest.cut_bottom(14)
    paint.text(f"{task.label}…", words, LABEL, theme.card)
    paint.fill(bar := bar.centred(bar.w, 6), mix(theme.ink, theme.card, 0.3), 3)
    paint.fill(bar._replace(w=max(bar.w * (task.progress or 0), 6)), theme.card, 3)
    button(ui, "notice.cancel", place.centred(76, 28), "Cancel", "Stop this (Esc)", cancel)
