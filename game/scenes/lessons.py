"""The list of lessons, and the player. Neither touches the user's own layout."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from core.analysis.comparison import excess
from core.errors import LabError
from core.play.rivals import rival_of
from core.teaching import lesson_file
from core.teaching.lesson import Lesson
from core.teaching.practice.session import Practice
from game.activities.live_page import LivePage
from game.documents import storage
from game.documents.progress import Progress
from game.documents.storage import SETTINGS_FILE, Folders
from game.play import art
from game.scenes import award
from game.shell.bindings import Actions
from game.shell.buttons import command_button
from game.shell.scene import PageScene
from game.spaces.board import Board
from game.theme import CONTROL, LABEL, PAD, SMALL
from game.views import lesson_card, lesson_list, lesson_stage, show_menu, toolbar
from game.views.arrangement import areas, columns
from game.views.lesson_list import LessonTile
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.ui import Ui

PORTRAIT = 140
GROUPS = {1: "Start here", 6: "More about A*", 14: "Its relatives"}
"""This maps the number of a lesson to the heading that begins there."""


class Lessons(PageScene):
    own_layout = True

    def __init__(
        self,
        folders: Folders,
        progress: Progress,
        open_file: Callable[[Path], object],
        practise: Callable[[str], object],
        onward: Callable[[str], tuple[str, Callable[[], object]] | None],
    ) -> None:
        """`onward` takes a lesson's name, and may return a label and an action to end it with."""
        self.folders, self.progress = folders, progress
        self.open_file, self.practise, self.onward = open_file, practise, onward
        self.lesson: Lesson | None = None
        self.live: LivePage | None = None
        """This is the page on show. It is None in the list of lessons and at a recap."""
        self.index = 0
        self.answered: set[int] = set()
        """These are the pages of this lesson that were not skipped."""
        self.files: list[Path] = []
        self.leave()

    @cached_property
    def shipped(self) -> list[Lesson]:
        """These come with the program. Any that needs a space that it lacks is left out."""
        lessons = []
        for name in lesson_file.shipped():
            with suppress(LabError):
                lessons.append(lesson_file.named(name))
        return lessons

    @property
    def board(self) -> Board | None:
        return self.live.board if self.live else None

    @property
    def has_board(self) -> bool:
        return self.live is not None

    def begin(self, lesson: Lesson) -> None:
        self.lesson, self.live, self.answered = lesson, None, set()
        self.turn_to(0)

    def turn_to(self, index: int) -> None:
        assert self.lesson is not None
        if self.live and self.live.is_answered:
            self.answered.add(self.index)
        self.index, self.live = index, None
        if index < len(self.lesson.pages):
            self.live = LivePage(self.lesson.pages[index], self._practised)
            return
        if self.lesson.name and not self.skipped:
            self.progress.finish_lesson(self.lesson.name)
        if not self.lesson.recap:
            self.leave()

    @property
    def skipped(self) -> list[int]:
        pages = self.lesson.pages if self.lesson else ()
        return [index for index in range(len(pages)) if index not in self.answered]

    def _practised(self, practice: Practice) -> None:
        self.progress.finish_exercise(practice.tally, practice.is_flawless)

    def leave(self) -> None:
        self.lesson = self.live = None
        places = (self.folders.documents, self.folders.beside_program)
        found = (path for place in places for path in storage.listing(place, (".toml",)))
        self.files = [path for path in found if path.name != SETTINGS_FILE]

    def follow(self) -> None:
        if self.live:
            self.live.follow()

    def work(self) -> bool:
        return bool(self.live and self.live.work())

    def tick(self, seconds: float) -> bool:
        return bool(self.live and self.live.tick())

    def actions(self, ui: Ui) -> Actions:
        if not self.lesson:
            return {}
        back = {"previous-page": partial(self.turn_to, self.index - 1) if self.index else None}
        if not (live := self.live):
            return {**back, "next-page": self._ways_on(self.lesson)[0][2]}
        # Nobody should leave a prediction without learning how it turned out.
        onward = live.playback.to_end if live.watching else partial(self.turn_to, self.index + 1)
        paging: Actions = {**back, "next-page": onward}
        if live.turn:
            return {**live.turn.actions(), **paging}
        moving = live.playback.actions()
        return {
            **(live.board.view_actions() if live.locked else live.board.actions(ui)),
            **(dict.fromkeys(moving) if live.holding or not live.has_controls else moving),
            **paging,
        }

    def _ways_on(self, lesson: Lesson) -> list[tuple[str, str, Callable[[], object]]]:
        """Return a name, a label and an action for each button of a recap, the main one first."""
        ways: list[tuple[str, str, Callable[[], object]]] = []
        if lesson.name and (way := self.onward(lesson.name)):
            ways.append(("levels", way[0], partial(self._leave_for, way[1])))
        for before, after in zip(self.shipped, self.shipped[1:], strict=False):
            if before.name == lesson.name:
                label = "Next lesson" if ways else f"Next: {after.title}"
                ways.append(("onward", label, partial(self.begin, after)))
        if skipped := self.skipped:
            ways.append(("skipped", "Do what I skipped", partial(self.turn_to, skipped[0])))
        whole_turns = [page for page in lesson.pages if page.turn and page.aids.way_back]
        for page in [] if skipped else whole_turns[-1:]:
            ways.append(("practise", "Practise more", partial(self.practise, page.layout.space)))
        return [*ways, ("leave", "All lessons", self.leave)]

    def _leave_for(self, go: Callable[[], object]) -> None:
        self.leave()
        go()

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        if self.lesson and self.live:
            self._player(ui, box, self.lesson, self.live, actions)
        elif self.lesson:
            ways, skipped = self._ways_on(self.lesson), len(self.skipped)
            if (top := lesson_list.recap(ui, box, self.lesson, ways, skipped)).h:
                award.draw(ui.paint, top, self.lesson.pages[-1].layout, won=not skipped)
        else:
            lesson_list.draw(ui, box, self._groups())

    def _groups(self) -> dict[str, list[LessonTile]]:
        groups, heading = dict[str, list[LessonTile]](), ""
        for number, each in enumerate(self.shipped, 1):
            heading = GROUPS.get(number, heading)
            finished = each.name in self.progress.lessons
            tile = LessonTile(each.title, each.summary, partial(self.begin, each), finished)
            groups.setdefault(heading, []).append(tile)
        own = [
            LessonTile(path.stem, path.name, partial(self.open_file, path)) for path in self.files
        ]
        return {**groups, "Your own": own}

    def project(self, ui: Ui, box: Box, actions: Actions) -> None:
        assert self.live is not None
        lesson_stage.draw(ui, box, self.live, actions, projected=True)

    def _progress(self, ui: Ui, box: Box, count: int, live: LivePage) -> None:
        """Draw a bar with a piece for each page: filled if it is done, and taller if it is this."""
        paint, theme = ui.paint, ui.paint.theme
        for index, piece in enumerate(box.columns(count, min(4, box.w / count / 3))):
            here = index == self.index
            done = index in self.answered or (here and live.is_answered)
            colour = theme.good if done else theme.accent if here else None
            paint.fill(piece.inset(0, -2 * here), colour, 3, colour or theme.muted)

    def _portrait(self, ui: Ui, box: Box, live: LivePage) -> None:
        """Draw the rival whose search this is. It is dizzy once it is seen to have been fooled."""
        name, search = rival_of(live.page.layout).name, live.search
        is_seen = live.is_done and (live.turn or live.playback.at_end)
        mood = "dizzy" if is_seen and excess(search.run, search.shortest) else "calm"
        label, rest = box.cut_bottom(LABEL.leading)
        art.stand(ui.paint, name.lower(), (rest.cx, rest.bottom - 0.4 * PORTRAIT), PORTRAIT, mood)
        ui.paint.text(name, label, LABEL.strong, ui.paint.theme.muted, "centre")

    def _player(self, ui: Ui, box: Box, lesson: Lesson, live: LivePage, actions: Actions) -> None:
        paint, theme = ui.paint, ui.paint.theme
        main, side = columns(box)
        if not (live.locked or live.plain):
            tools, _, _, side = areas(box)
            layers = partial(show_menu.items, live.board, live.show, partial(setattr, live, "show"))
            toolbar.draw(ui, tools, live.board, actions, None, layers)
            main = main.cut_top(CONTROL, 10)[1]
        lesson_stage.draw(ui, main, live, actions)

        paint.card(side)
        head, rest = side.inset(PAD, 10).cut_top(CONTROL, 8)
        cross, head = head.cut_right(CONTROL, 4)
        pencil, head = head.cut_right(CONTROL, 4)
        paint.caption("", lesson.title, head, SMALL)
        bar, rest = rest.cut_top(6, 14)
        self._progress(ui, bar, len(lesson.pages), live)
        foot, rest = rest.cut_bottom(CONTROL, 10)
        spare = lesson_card.draw(ui, rest, live)
        if live.plain and spare.h >= PORTRAIT + LABEL.leading:
            self._portrait(ui, spare, live)
        back, middle, onward = foot.columns(3, 6)
        last = self.index + 1 == len(lesson.pages)
        label = "Skip" if not live.is_answered else "Finish" if last else "Next"
        label = "Result" if live.watching else label
        look: Look = "primary" if live.is_done else "plain"
        button(ui, "next-page", onward, label, "Go on (PageDown)", actions["next-page"], look)
        command_button(ui, "previous-page", back, actions)
        if live.edited and not (live.plain and live.is_done):
            reset = partial(self.turn_to, self.index)
            button(ui, "reset", middle, "Reset", "Put this page back as it was", reset)
        else:
            count = f"{self.index + 1} of {len(lesson.pages)}"
            paint.text(count, middle, LABEL, theme.muted, "centre")
        if (live.locked or live.plain) and not live.turn:
            tip = f"Bring out the tools, to change this {live.page.layout.space}"
            button(ui, "unlock", pencil, "", tip, live.unlock, "bare", "turn")
        button(ui, "leave", cross, "", "Back to the list of lessons", self.leave, "bare", "close")
