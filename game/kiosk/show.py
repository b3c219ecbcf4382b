"""The looping show: levels, races and lessons, with captions for the back of the room."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.errors import LabError
from core.play.level import Level
from core.teaching.lesson import Page
from game.activities.live_page import LivePage
from game.kiosk.demo import INVITATION, Demo
from game.kiosk.exhibits import Exhibit
from game.kiosk.scores import DayScores
from game.shell.effects import Effects
from game.shell.scene import Scene
from game.theme import BANNER, GAP, HALL, LARGE, MARGIN, PAD, Type
from game.views import legend, lesson_stage, panes
from game.widgets.ui import Ui

LETTERS_A_SECOND, LEAST_SECONDS, HOLD_SECONDS = 14, 3.0, 3.0


def captions(page: Page) -> list[str]:
    """Split a page into paragraphs. A question is left out, since nobody is there to answer."""
    parts = f"{page.text}\n\n{page.then}".split("\n\n")
    said = [" ".join(part.split()) for part in parts if part.strip()]
    return [part for part in said if not (page.question and part.endswith("?"))] or [""]


def unattended(page: Page) -> Page | None:
    """Adapt a page for the show: a turn is played, and a wait for an edit gives None."""
    if page.question and page.question.asks == "until":
        return None
    words = "This is the search that a student would do by hand."
    return replace(page, turn="", show="play", text=words) if page.turn else page


def pages_of(exhibit: Exhibit) -> list[Page | None]:
    """Return an exhibit's pages for the show. A level has a single page, which is None."""
    if not (lesson := exhibit.lesson):
        return [None]
    return [fit for page in lesson.pages if (fit := unattended(page))] or [*lesson.pages]


class Show(Scene):
    def __init__(
        self, playlist: Sequence[Exhibit], effects: Effects, scores: DayScores, first: int = 0
    ) -> None:
        self.effects, self.scores = effects, scores
        self.pages = [(exhibit, page) for exhibit in playlist for page in pages_of(exhibit)]
        self._turn_to(first)

    def _turn_to(self, index: int) -> None:
        self.index = index % len(self.pages)
        exhibit, page = self.pages[self.index]
        self.level = exhibit.subject if isinstance(exhibit.subject, Level) else None
        self.live: Demo | LivePage
        if self.level:
            self.live = Demo(self.level, self.effects)
        elif page:
            self.live, self._captions = LivePage(page), captions(page)
        self._caption_index, self._seconds, self._still_seconds = 0, 0.0, 0.0

    @property
    def caption(self) -> str:
        live = self.live
        if isinstance(live, Demo):
            return live.caption(self.scores.of(live.round.level))
        return live.filled(self._captions[self._caption_index]) or " ".join(live.caption[:2])

    def follow(self) -> None:
        if isinstance(self.live, LivePage):
            self.live.follow()

    def work(self) -> bool:
        return isinstance(self.live, LivePage) and self.live.work()

    def tick(self, seconds: float) -> bool:
        live = self.live
        if isinstance(live, Demo):
            moved = live.tick()
            if live.over:
                self._turn_to(self.index + 1)
            return moved or live.over
        if not live.ready:
            return False
        moved = live.tick()
        self._seconds += seconds
        self._still_seconds = 0 if live.playback.playing else self._still_seconds + seconds
        if (
            self._seconds
            < LEAST_SECONDS + len(self._captions[self._caption_index]) / LETTERS_A_SECOND
        ):
            return moved
        if live.quiz and self._caption_index == 0 and not live.quiz.reply:
            with suppress(LabError):  # A teacher's question may have no answer.
                live.quiz.reveal()
                self._still_seconds, moved = 0, True
        if self._caption_index + 1 < len(self._captions):
            self._caption_index, self._seconds = self._caption_index + 1, 0
        elif self._still_seconds >= HOLD_SECONDS:
            self._turn_to(self.index + 1)
        else:
            return moved
        return True

    def draw(self, ui: Ui) -> None:
        paint, theme, live = ui.paint, ui.paint.theme, self.live
        if isinstance(live, Demo):
            live.draw(ui, self.caption)
            return
        head, rest = paint.box.inset(MARGIN + 8, MARGIN).cut_top(52, GAP)
        pill, head = head.cut_right(paint.width(INVITATION, HALL.strong) * 0.85 + 40, GAP)
        paint.fill(pill, theme.accent, 26)
        paint.text(INVITATION, pill, Type(HALL.size * 0.85, True), theme.on_accent, "centre")
        paint.caption(live.page.title or self.pages[self.index][0].title, "", head, BANNER)
        words, rest = rest.cut_bottom(3 * HALL.leading + 8, GAP)
        paint.caption(self.caption, "", words, HALL)
        if live.racing:
            panes.draw(ui, rest, live.racing, live.board, live.show, style=LARGE._replace(size=20))
            return
        paint.card(rest)
        foot, box = rest.inset(PAD, 10).cut_bottom(28, 6)
        picture, pane = lesson_stage.picture(live), live.board.pane("show")
        pane.paint(paint, box, picture)
        if live.page.legend:
            legend.draw(paint, foot, pane, picture, LARGE)
