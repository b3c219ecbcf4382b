"""One page of a lesson as it runs, on a copy of the page's layout."""

from collections.abc import Callable
from dataclasses import replace

from core.analysis.audit import Audit, audit
from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Place
from core.methods.guides.guide import Caption
from core.play.rivals import rival_of
from core.runs.naming import describe
from core.search.cost import counted
from core.search.events import EXPAND
from core.spaces.history import History
from core.spaces.table import space_of
from core.teaching import lesson
from core.teaching.lesson import Page
from core.teaching.practice.session import Practice
from game.activities.live_race import LiveRace
from game.activities.live_search import LiveSearch
from game.activities.playback import SPEEDS, Playback
from game.activities.quiz import Quiz
from game.activities.turn import LAYERS, Turn
from game.documents.editor import Editor
from game.spaces.picture import Layers
from game.spaces.table import board_for

PLAY_SECONDS = 10
"""A page plays at the slowest speed that ends within this time."""


class LivePage:
    def __init__(self, page: Page, finished: Callable[[Practice], object] | None = None) -> None:
        self.page = page
        self.editor = Editor(History(page.final_layout, None))
        self.show = Layers(page.numbers, page.heat, page.arrows, page.shortest)
        self.turn: Turn | None = None
        if page.turn:
            show = replace(self.show, by_hand=page.numbers == "auto") if page.plain else LAYERS
            aids = page.aids._replace(rival=rival_of(page.layout).name) if page.plain else page.aids
            self.turn = Turn(page.layout, page.turn, finished, aids, show)
        self.board = self.turn.board if self.turn else board_for(self.editor)
        self.locked = page.edit is False or bool(self.turn)
        """A locked page shows no editing tools."""
        self.plain = page.plain
        """A plain page has no toolbar and no technical captions, until it is unlocked."""
        self.search = LiveSearch(page.final_layout)
        if page.changes:
            self.search.surprise(page.layout, page.changes)
        self.racing: LiveRace | None = None
        if page.show == "race" and page.versus:
            self.racing = LiveRace(page.layout, [page.layout.settings, page.versus])
        self.quiz: Quiz | None = None
        self.audit: Audit | None = None
        self.ready = False
        """The page is ready once the searches have ended and the cursor is where it should be."""
        self._auditing: Job[Audit] | None = None
        self._followed: Layout | None = None
        if page.show != "end" or page.after is not None:
            self.playback.seek(0)
        self._ask()

    def _ask(self) -> None:
        question = self.page.question
        self.quiz = (
            Quiz(question, self.search, self.figures, self._answered, self.page.plain)
            if question
            else None
        )
        wants_a_click = self.quiz and self.quiz.pointing and not self.edited
        if not self.turn and (self.locked or wants_a_click):
            self.board.pick = self.point_at

    @property
    def playback(self) -> Playback:
        return (self.racing or self.search).playback

    @property
    def caption(self) -> Caption:
        if self.holding:
            return Caption("", "The search waits for your answer.")
        if self.plain and self.playback.position:
            return self._tally
        if self.quiz and self.quiz.is_over and not self.playback.position:
            return Caption("Now watch the search.", "Play it, or step through it.")
        return (self.racing or self.search).caption

    @property
    def _tally(self) -> Caption:
        run = self.search.run
        if self.racing:
            return Caption("")
        count = run.timeline.count([EXPAND], 0, self.playback.position)
        return Caption(f"{counted(count, run.layout.noun)} expanded.")

    @property
    def has_controls(self) -> bool:
        """Return whether the search can be played. On a plain page, it must be meant to be."""
        predicts = bool(self.quiz and self.quiz.question.predict)
        return not self.plain or predicts or self.page.show in ("play", "race")

    @property
    def title(self) -> str:
        layout = self.search.run.layout
        rules = filter(None, (describe(layout), space_of(layout).reports.rules(layout)))
        ground = "map" if layout.measure else space_of(layout).one
        return (
            ""
            if self.locked or self.plain
            else f"{', '.join(rules)}. The {ground} is yours to change."
        )

    @property
    def edited(self) -> bool:
        return self.editor.layout != self.page.final_layout

    @property
    def holding(self) -> bool:
        """Return whether the cursor must stay put, since moving it would give the answer away."""
        quiz = self.quiz
        if not quiz or quiz.is_over or quiz.question.asks == "until":
            return False
        unplayed = self.locked and self.page.show == "start"
        return quiz.question.predict or unplayed or not quiz.question.choices

    @property
    def is_answered(self) -> bool:
        if self.turn:
            return not self.turn.practice.asks
        return not self.quiz or self.quiz.is_over

    @property
    def is_done(self) -> bool:
        """Return whether the page's task is done, and any playback that it began has ended."""
        return self.is_answered and not self.watching

    @property
    def watching(self) -> bool:
        """Return whether the search is playing to test the student's prediction."""
        return bool(self.quiz and self.quiz.question.predict and self.playback.playing)

    def unlock(self) -> None:
        self.locked, self.plain, self.board.pick = False, False, None

    def follow(self) -> None:
        layout, page = self.editor.layout, self.page
        if layout is not self._followed:
            first, self._followed = self._followed is None, layout
            waiting = self.playback.waits_at_start
            self.search.follow(layout, [page.versus] if page.versus else [])
            if self.racing:
                self.racing.follow(layout, [layout.settings, *self.racing.entrants[1:]])
            wanted = page.audit or (page.question and page.question.asks == "too-high")
            self.audit, self._auditing = None, audit(layout) if wanted else None
            if page.after is not None and not first:
                self.ready = False
                self._ask()
            if waiting:  # An edit must not skip what has yet to be played.
                self.playback.seek(0)
        (self.racing or self.search).catch_up()

    def tick(self) -> bool:
        return (self.racing or self.search).tick()

    def work(self) -> bool:
        if self.search.work() or (self.racing and self.racing.work()):
            return True
        if self._auditing:
            self._audit(self._auditing)
            return True
        if self.quiz:
            before, self.quiz.audit = self.quiz.reply, self.audit
            self.quiz.check()
            if before != self.quiz.reply:
                return True
        if self.ready:
            return False
        self._cue_playback()
        return True

    def _audit(self, job: Job[Audit]) -> None:
        try:
            next(job)
        except StopIteration as end:
            self.audit, self._auditing = end.value, None
        except LabError:
            self._auditing = None

    def _cue_playback(self) -> None:
        self.ready, page, playback = True, self.page, self.playback
        needed = playback.length / PLAY_SECONDS
        playback.set_speed(next(index for index, speed in enumerate(SPEEDS) if speed >= needed))
        if page.after is not None:
            playback.seek(lesson.pause_after(self.search.run, page.after))
        elif page.show in ("play", "race") and not self.holding:
            playback.play()

    def _answered(self) -> None:
        """Show what the question was about."""
        assert self.quiz is not None
        question, run, playback = self.quiz.question, self.search.run, self.playback
        if self.board.pick and not self.locked:  # A second click must not paint.
            self.board.take("pan")
        if layout := self.page.becomes:
            self._become(layout)
        elif question.asks == "next":
            onward = lesson.pause_after(run, (self.page.after or 0) + 1)
            playback.seek(max(onward, playback.position + 1))
        elif question.asks in ("g", "f"):
            playback.seek((lesson.next_given(run, playback.position, question.at) or 0) + 1)
        elif question.predict or (not question.choices and self.page.show in ("play", "race")):
            playback.play()

    def _become(self, layout: Layout) -> None:
        self.page = replace(self.page, layout=layout, becomes=None)
        self.editor = Editor(History(layout, None))
        self.board, self.ready = board_for(self.editor), False
        if self.locked:
            self.board.pick = self.point_at
        self.follow()

    def point_at(self, place: Place) -> None:
        if self.ready and self.quiz:
            self.quiz.point_at(place)

    def figures(self) -> dict[str, str]:
        search, versus = self.search, self.page.versus
        other = search.result_of(versus) if versus else None
        return lesson.figures(search.run, search.shortest, other, search.done)

    def filled(self, text: str) -> str:
        return lesson.fill(text, self.figures())
