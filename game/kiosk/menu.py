"""Everything in the playlist, as large tiles."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from core.play.level import Level
from core.teaching.lesson import Lesson
from game.kiosk.exhibits import Exhibit
from game.play.shelves import thumbnail
from game.shell.scene import Scene
from game.spaces.table import board_type
from game.theme import BANNER, BODY, GAP, LARGE, MARGIN, TITLE, TOUCH
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.painter import Painter
from game.widgets.ui import Ui

ACROSS, DOWN = 4, 3


class KioskMenu(Scene):
    def __init__(
        self,
        playlist: Sequence[Exhibit],
        pick: Callable[[int], object],
        draw_own: Callable[[], object],
    ) -> None:
        self.playlist, self.pick, self.draw_own = playlist, pick, draw_own
        self.page, self.pages = 0, ceil(len(playlist) / (ACROSS * DOWN))
        self._pictures: dict[int, Callable[[Painter, Box], None]] = {}

    def _next_page(self) -> None:
        self.page = (self.page + 1) % self.pages

    def draw(self, ui: Ui) -> None:
        paint = ui.paint
        head, rest = paint.box.inset(MARGIN).cut_top(TOUCH, GAP)
        place, head = head.cut_right(220, GAP)
        button(ui, "own", place, "Draw your own", "", self.draw_own, style=TITLE)
        if self.pages > 1:
            place, head = head.cut_right(200, GAP)
            label = f"More ({self.page + 1} of {self.pages})"
            button(ui, "more", place, label, "", self._next_page, style=TITLE)
        paint.text("Pick one", head, BANNER)
        places = [place for row in rest.rows(DOWN, GAP) for place in row.columns(ACROSS, GAP)]
        indices = range(self.page * len(places), len(self.playlist))
        for index, place in zip(indices, places, strict=False):
            self._draw_tile(ui, index, place)

    def _draw_tile(self, ui: Ui, index: int, box: Box) -> None:
        paint, exhibit = ui.paint, self.playlist[index]
        subject = exhibit.subject
        if isinstance(subject, Level):
            kind, self._pictures[index] = subject.rules.title, partial(thumbnail, level=subject)
        else:
            layout = subject.pages[0].layout if isinstance(subject, Lesson) else subject
            kind = "Watch" if isinstance(subject, Lesson) else "Change it, and watch"
            if index not in self._pictures:
                self._pictures[index] = board_type(layout.space).samples.thumbnail(layout)
        button(ui, f"exhibit.{index}", box, "", "", partial(self.pick, index))
        words, picture = box.inset(12, 10).cut_bottom(44, 6)
        self._pictures[index](paint, picture)
        upper, lower = words.rows(2)
        paint.caption(exhibit.title, "", upper, LARGE)
        paint.text(kind, lower, BODY, paint.theme.muted)
