"""The ordinary window: a top bar over one of the pages, all on the user's own layout."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from core.analysis import counterexample
from core.errors import LabError
from core.files import opening
from core.jobs import Job
from core.layout import Layout
from core.play import level as level_file
from core.play import levels
from core.play.journey import ISLANDS, Island, Stop
from core.play.level import GRAPH, Level, check_size
from core.spaces.choosing import method_of
from core.spaces.table import DEFAULT_SPACE, SPACES, is_small, space_of
from core.teaching import lesson_file
from core.teaching.lesson import Lesson
from core.teaching.practice import exercises
from game.dialogs.help import HelpDialog
from game.documents import storage
from game.documents.document import Document, Opened, origin_of
from game.documents.editor import Editor
from game.documents.preferences import Preferences
from game.documents.progress import Progress
from game.documents.unsaved import Autosaver
from game.play.boards import NAME as FIELD
from game.scenes import explore, top_bar
from game.scenes.file_commands import FileCommands
from game.scenes.homework_commands import HomeworkCommands
from game.scenes.lessons import Lessons
from game.scenes.play import Play
from game.scenes.race import Entry, RacePage
from game.scenes.welcome import Welcome
from game.scenes.your_turn import YourTurn
from game.shell import log
from game.shell.app import App
from game.shell.bindings import Actions
from game.shell.buttons import command_button
from game.shell.scene import PageScene, Screen
from game.spaces.table import COMMANDS, random_layout
from game.theme import THEMES, scale_for
from game.views import export
from game.views.arrangement import areas, card_areas, page_box
from game.widgets.box import Box
from game.widgets.dialog import Confirm, Message
from game.widgets.keyboard import ARROWS
from game.widgets.ui import Ui

if TYPE_CHECKING:
    from core.tester.probing import Told
    from core.tester.report import Report


class MainWindow(Screen):
    commands = COMMANDS

    def __init__(self, app: App, opened: Opened | None = None) -> None:
        """With nothing opened, show last time's unsaved work, or else a random layout."""
        self.app = app
        autosaver = Autosaver(app.folders.data / "unsaved")
        autosaver.tidy()
        for folder in (app.folders.data, app.folders.documents):
            storage.sweep(folder)
        self.document = Document(opened or self.random(), autosaver, app.folders.documents)
        self.editor = Editor(self.document.history, app.jobs.in_background)
        self.files = FileCommands(
            app,
            self.document,
            self.show_layout,
            self.teach,
            self.play_if_level,
            self._paste_part,
            self.show_test,
        )
        self.homework = HomeworkCommands(app, self.document, self._explore_after)
        self.progress = Progress(app.folders.data / "progress.json")
        self.welcome = Welcome(
            self.progress,
            lambda: self.teach(self.lessons.shipped[0]),
            partial(self.show_page, "play"),
        )
        self.projecting = False
        self._stand_ins: list[Layout] = []
        if opened is None:
            self._resume()
        elif opened.origin.path:
            self.files.offer_edits(opened.origin.path)
        self._make_pages()

    def random(self) -> Opened:
        layout = random_layout(DEFAULT_SPACE.key, self.aspect)
        return Opened(layout, origin_of(layout))

    def _resume(self) -> None:
        back, damage = self.document.resume()
        if damage:
            older = " Your older unsaved work is back." if back else ""
            self.app.notices.tell(f"{damage[0]}.{older}", problem=True)
        elif back:
            self.app.notices.tell("Your unsaved work is back. Press N for a new random layout.")
        else:
            known = self.app.preferences != Preferences() or self.document.autosaved_files()
            self.welcome.showing = self.progress.is_blank and not known

    def _make_pages(self) -> None:
        self.explore = explore.Explore(self.editor, self.app.effects, self._find_counterexample)
        self.lessons = Lessons(
            self.app.folders, self.progress, self.files.open, self.practise, self._after_lesson
        )
        self.pages: dict[str, PageScene] = {"explore": self.explore, "lessons": self.lessons}
        self.page_name = ""
        self.show_page("explore")
        self._entries: dict[str, list[Entry]] = {}

    @property
    def page(self) -> PageScene:
        return self.pages[self.page_name]

    @property
    def is_opaque(self) -> bool:
        return self.page_name == "play"

    @property
    def aspect(self) -> float:
        """This is the ratio of width to height of the room for the board."""
        size = self.app.window.size
        scale = scale_for(size, self.app.preferences.text_size)
        card = areas(page_box(Box(0, 0, size[0] / scale, size[1] / scale)))[1]
        grid = card_areas(card)[1]
        return grid.w / grid.h

    def show_page(self, name: str) -> None:
        """Turn to a page. A race holds many events, so it is kept only while it is on screen."""
        if name == self.page_name == "lessons":
            self.lessons.leave()
        if name != "test":
            self.pages.pop("test", None)
            self.app.jobs.stop("test")
        if name != "race":
            self.pages.pop("race", None)
        elif name not in self.pages:
            self.pages[name] = RacePage(self.editor, self._entries)
        if name == "play" and name not in self.pages:
            self.pages[name] = Play(
                self.app, self.progress, self.editor, self._teach_by_name, self._explore, self._exam
            )
        self.page_name = name

    def play(self, level: Level | None) -> None:
        """Turn to Play, and begin a level whose par is known, if one is given."""
        self.welcome.showing = False
        self.show_page("play")
        if level and isinstance(self.page, Play):
            self.page.begin(level)

    def show_test(
        self,
        file: Path | None,
        name: str = "",
        told: "Told | None" = None,
        report: "Report | None" = None,
    ) -> None:
        """Turn to the verdict on a person's search, which is tested now unless it has been."""
        from game.scenes.your_search import YourSearch

        close = partial(self.show_page, "explore")
        page = self.pages["test"] = YourSearch(
            self.app, file, name, told or {}, self._explore, close
        )
        self.welcome.showing = False
        self.show_page("test")
        if report:
            page.show(report)
        else:
            page.test()

    def _teach_by_name(self, name: str) -> None:
        self.teach(lesson_file.named(name))

    def _explore(self, layout: Layout) -> None:
        """Open a layout in Explore, with its search wound back to be played."""
        self.files.show(layout)
        self.explore.follow()
        self.explore.search.playback.seek(0)

    def _explore_after(self, layout: Layout, expansions: int | None) -> None:
        """Open a small layout in Explore, paused after so many expansions or else at its end."""
        self.files.show(layout)
        self.show_page("explore")
        self.explore.follow()
        self.explore.pause_after(expansions)

    def _exam(self) -> None:
        self.progress.choose_level("exam")
        self.practise(GRAPH, like=opening.preset(SPACES[GRAPH].presets[0]).layout())

    def _after_lesson(self, name: str) -> tuple[str, Callable[[], object]] | None:
        """Return the way from one of the islands' lessons to its first level."""

        def go(island: Island) -> None:
            self.play(None)
            assert isinstance(self.page, Play)
            self.page.go_to(Stop(island, 1))

        island = next((each for each in ISLANDS if each.lesson == name), None)
        return island and (f"Play {island.title}", partial(go, island))

    def play_if_level(self) -> None:
        """Play the layout if it is a level. A faulty one stays in Explore, to be mended."""

        def job(layout: Layout) -> Job[None]:
            try:
                check_size(level := level_file.read(layout))
                level = yield from levels.ready(level)
            except LabError as error:
                raise LabError(f"This level cannot be played: {error}") from error
            self.play(level)

        if level_file.is_level(self.document.layout):
            self.app.jobs.start("Working out the par", job(self.document.layout), lane="level")

    def take_turn(self) -> None:
        """Let the student run the search by hand, or go on with an unfinished turn."""
        layout, last = self.editor.layout, self.pages.get("turn")
        if not is_small(layout):
            words = f"Here is a {layout.space} small enough to do by hand."
            self.practise(layout.space, words=f"{words} Close this to have yours back.")
            return
        if not (isinstance(last, YourTurn) and last.is_of(layout) and last.turn.practice.asks):
            self.pages["turn"] = YourTurn(
                self.editor, self.progress, self.practise, self._leave_turn
            )
        self.show_page("turn")

    def _choose_tab(self, name: str) -> None:
        if name == "explore":
            self._leave_turn()
        else:
            self.show_page(name)

    def _leave_turn(self) -> None:
        """Go back to Explore, and undo any exercises that stood in for a large layout."""
        history = self.document.history
        while self._stand_ins and self._stand_ins.pop() == self.editor.layout:
            history.undo()
        self._stand_ins.clear()
        self.show_page("explore")

    def practise(
        self, key: str, weakest: str = "", words: str = "", like: Layout | None = None
    ) -> None:
        """Begin a turn on a new exercise in a space, with the rules of this layout or `like`."""

        def job() -> Job[None]:
            space, seed = SPACES[key], random.randrange(1, 1_000_000)
            rules = exercises.rules_like(like or self.editor.layout, space)
            fresh = yield from exercises.fresh(space, rules, seed, weakest)
            stands_in = words or self.editor.layout in self._stand_ins[-1:]
            self.files.show(fresh)
            self._stand_ins = [*self._stand_ins, self.editor.layout] if stands_in else []
            self.take_turn()
            if isinstance(self.page, YourTurn):
                self.page.turn.message = words

        self.app.jobs.start("Making an exercise", job())

    def teach(self, lesson: Lesson) -> None:
        self.welcome.showing = False
        self.show_page("lessons")
        self.lessons.begin(lesson)

    def intercept(self, event: pygame.Event) -> bool:
        ui, escape = self.app.ui, event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if escape and not (ui.layers or ui.focus):
            self.projecting = False
        arrow = event.type == pygame.KEYDOWN and event.key in ARROWS
        is_typing = (focused := ui.controls.get(ui.focus or "")) and focused.typed
        if arrow and FIELD in ui.controls and not (ui.layers or is_typing):
            ui.focus = FIELD
        return self.welcome.showing and self.welcome.intercept(ui, event)

    def _find_counterexample(self) -> None:
        like = self.document.layout
        if reason := counterexample.why_impossible(like):
            Message(self.app.ui, "No counterexample exists", reason).open()
            return

        def find() -> Job[None]:
            layout = yield from counterexample.find(like)
            self.document.load(Opened(layout, origin_of(layout, new=True)))
            self.explore.show = replace(self.explore.show, shortest=True)
            self.show_layout()

        self.app.jobs.start("Looking for a counterexample", find())

    def show_layout(self) -> None:
        """Bring a newly opened layout into sight."""
        for page in self.pages.values():
            page.fit()
        if self.page.own_layout:
            self.show_page("explore")

    def follow(self) -> None:
        if isinstance(self.page, YourTurn) and not self.page.is_of(layout := self.editor.layout):
            self.show_page("explore")
            if is_small(layout) and method_of(layout).open_set:
                self.take_turn()
        self.projecting &= self.page.has_board
        self.in_parts = self.page.in_parts and not (self.projecting or self.welcome.showing)
        effects, preferences = self.app.effects, self.app.preferences
        effects.audible = getattr(preferences, self._sound_preference)
        effects.moving = not preferences.reduce_motion
        self.page.follow()

    @property
    def _sound_preference(self) -> str:
        return "sound_in_play" if self.page_name == "play" else "sound_elsewhere"

    def _mute(self) -> None:
        self.app.toggle(self._sound_preference)
        self.follow()
        self.app.notices.tell(f"Sound is {'on' if self.app.effects.audible else 'off'}.")

    def autosave(self) -> None:
        self.files.autosave()

    def work(self) -> bool:
        return self.page.work()

    def waiting(self) -> bool:
        return self.page.waiting()

    def tick(self, seconds: float) -> bool:
        return self.files.tick(seconds) | self.page.tick(seconds)

    def _paste_part(self, words: str) -> bool:
        return isinstance(self.page, explore.Explore | RacePage) and self.page.board.paste(words)

    def dropped(self, path: Path) -> None:
        self.files.open(path)

    def recover(self) -> None:
        """Start the pages again after an unexpected error, keeping the layout and its history."""
        self.app.ui.drag = None
        self.document.history.commit()
        self._make_pages()
        where = log.path_in(self.app.folders.data)
        self.app.notices.tell(f"Something went wrong. Your work is kept. Details: {where}", True)

    def may_quit(self) -> bool:
        self._end_edit()
        return self.files.may_quit()

    def close(self) -> None:
        self._end_edit()
        self.files.close()

    def _end_edit(self) -> None:
        """Commit whatever is half dragged or half typed, so that it is not lost."""
        self.app.ui.let_go()
        self.document.history.commit()

    def _export_png(self) -> None:
        theme = THEMES[self.app.preferences.theme]
        self.files.export("Save a picture", ".png", lambda: export.png(self.page.snapshot(theme)))

    def _export_svg(self) -> None:
        page, theme = self.page, THEMES[self.app.preferences.theme]
        assert isinstance(page, explore.Explore | RacePage | YourTurn)
        self.files.export("Save a figure", ".svg", lambda: export.svg(page.panes(), theme))

    def _export_gif(self) -> None:
        theme = THEMES[self.app.preferences.theme]
        run = self.explore.search.run
        make = partial(export.gif, run.layout, theme, None, self.explore.show, run.changes)
        self.files.export("Save an animation", ".gif", make)

    def _export_slides(self) -> None:
        from game.views import slides  # Jinja2 is slow to load.

        run, theme = self.explore.search.run, THEMES[self.app.preferences.theme]
        most = slides.most_steps(run.layout)
        make = partial(slides.page, run.layout, theme, most, self.explore.show, run.changes)
        save = partial(self.files.export, "Save slides", ".html", make)
        if run.expanded <= most:
            save()
            return
        words = (
            f"A page of slides can hold {most} of this search's {run.expanded:,} expansions. For "
            "all of a search, move the flags closer or choose a better heuristic."
        )
        Confirm(self.app.ui, "This search is long", words, f"Save the first {most}…", save).open()

    def actions(self, ui: Ui) -> Actions:
        app, files = self.app, self.files.actions()
        by_hand = space_of(self.editor.layout).exercises
        exports = {
            "random": lambda: self.files.new_random(self.aspect),
            "png": self._export_png,
            "svg": self._export_svg,
            **self.homework.actions(),
            "gif": self._export_gif if self.page is self.explore else None,
            "slides": self._export_slides if self.page is self.explore else None,
        }
        return {
            "help": lambda: HelpDialog(ui, self.actions(ui)).open(),
            "fullscreen": app.toggle_fullscreen,
            "projector": self._project if self.page.has_board else None,
            "quit": app.quit,
            "mute": self._mute,
            "calm": partial(app.toggle, "reduce_motion"),
            **({"paste": files["paste"]} if self.page_name == "play" else {}),
            **({"turn": self.take_turn} if self.page is self.explore and by_hand else {}),
            **({"open": files["open"]} if self.page.own_layout else {**files, **exports}),
            **self.page.actions(ui),
        }

    def _project(self) -> None:
        self.projecting = not self.projecting

    def draw(self, ui: Ui) -> None:
        actions, title = self.actions(ui), "• " * self.document.modified + self.document.title[:99]
        if self.projecting:
            self.page.project(ui, ui.paint.box.inset(8), actions)
            corner = ui.paint.box.inset(12).cut_top(26)[0].cut_right(26)[0]
            command_button(ui, "projector", corner, actions, "bare", "close")
            return
        tab = "explore" if self.page_name in ("turn", "test") else self.page_name
        bar = partial(top_bar.draw, self.app, tab, self._choose_tab, title, actions)
        if not self.page.fills_window:
            ui.part("top", bar, title)
        self.page.draw(ui, page_box(ui.paint.box), actions)
        if self.welcome.showing:
            self.welcome.draw(ui, areas(page_box(ui.paint.box))[1])
