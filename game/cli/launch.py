"""Opening the window from the command line. pygame is loaded only once it is needed."""

import gc
import os
import signal
import time
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.errors import LabError
from core.files import layout_text, opening
from core.jobs import finish
from core.layout import Layout
from core.play import levels
from core.play.level import check_size
from core.spaces import values
from core.spaces.draft import Draft
from core.spaces.table import DEFAULT_SPACE
from core.teaching import lesson_file
from game.cli import reading
from game.documents import storage
from game.documents.storage import Folders
from game.kiosk import config
from game.theme import SMALLEST

if TYPE_CHECKING:
    from game.scenes.main_window import MainWindow
    from game.shell.app import App

LARGEST = (7680, 4320)


def window_size(text: str) -> tuple[int, int]:
    width, height = size = values.dimensions("--window", text)
    if not (SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]):
        limits = "{}x{} to {}x{}".format(*SMALLEST, *LARGEST)
        raise LabError(f"--window must be from {limits}, not {width}x{height}")
    return size


def _load_the_window() -> None:
    """Import the window's code. That leaves no garbage, so looking for any is put off."""
    gc.disable()
    try:
        import game.scenes.main_window  # noqa: F401
    finally:
        gc.freeze()
        gc.enable()


def window(options: Namespace) -> int:
    _load_the_window()
    return _run(build(options))


def window_for(options: Namespace, begin: Callable[["MainWindow"], object]) -> int:
    """Open the ordinary window for a command, which `begin` turns to a page of its own."""
    _load_the_window()
    from game.scenes.main_window import MainWindow
    from game.shell.app import App
    from game.shell.window import open_window

    app = App(open_window(options.window, False), Folders.usual(), time.perf_counter)
    app.screen = lab = MainWindow(app)
    if not app.notices.problem:
        app.notices.clear()
    begin(lab)
    return _run(app)


def _run(app: "App") -> int:
    if os.environ.get("ASTAR_LAB_FIRST_FRAME"):  # For timing and testing a build.
        app.frame()
        print("drawn", flush=True)
        return 0
    gc.freeze()  # What is loaded by now stays, so no collection need look at it again.
    signal.signal(signal.SIGTERM, lambda *_: app.stop_running())  # Even a kiosk must obey this.
    app.run()
    return 0


def build(options: Namespace, clock: Callable[[], float] = time.perf_counter) -> "App":
    """Make the app. Everything is read before the window opens, so that an error opens nothing."""
    from game.documents.document import opened_from
    from game.scenes.main_window import MainWindow
    from game.shell.app import App
    from game.shell.window import open_window
    from game.spaces.table import board_type

    folders, name = Folders.usual(), options.layout
    if options.playing:
        level = finish(levels.opened(reading.layout(options))) if name is not None else None
        if level:
            check_size(level)
        app = App(open_window(options.window, False), folders, clock)
        app.screen = lab = MainWindow(app)
        if not app.notices.problem:
            app.notices.clear()
        lab.play(level)
        return app
    if options.runs_code and (name is None or options.kiosk or options.config):
        raise LabError("--run needs a Python file, and does not apply to a kiosk")
    taught = name if name and name.lower().endswith(".toml") else options.lesson
    lesson = lesson_file.named(taught) if taught else None
    path = opening.as_path(name) if name is not None else None
    stamp = storage.stamp(path) if path else None
    hints = reading.hints(options)
    guess = not (hints.given or options.start or options.goal or options.kiosk or options.config)
    draft = None if name is None or lesson else reading.draft(options, guess)
    said = reading.search_options(options, draft.space) if draft else {}
    preview = board_type(draft.space).opening.preview if draft and draft.choice and guess else None
    layout = draft.layout(said, place=True) if draft and not preview else None
    # With no layout named, the options are for a new one, or for work that comes back.
    search = {} if draft else reading.search_options(options, DEFAULT_SPACE.key)
    # A file dropped on the program is the owner at work, even beside a kiosk's settings.
    wanted = options.kiosk or options.config or not (draft or lesson)
    chosen = config.load(options.config or folders.settings if wanted else None)
    kiosk = options.kiosk or chosen.kiosk
    playlist = [config.of_lesson(lesson)] if lesson else chosen.playlist
    first = config.of_layout(layout, "A layout") if kiosk and layout else None
    if kiosk and not playlist:
        playlist = [config.item(entry) for entry in config.PLAYLIST]
        first = first or config.item(config.FIRST_GAME)

    app = App(open_window(options.window, kiosk), folders, clock)
    if kiosk:
        from game.kiosk.screen import Kiosk

        app.preferences.theme = chosen.theme or app.preferences.theme
        app.preferences.text_size = chosen.text_size or app.preferences.text_size
        app.preferences.sound_in_play = chosen.sound
        if chosen.reduce_motion is not None:
            app.preferences.reduce_motion = chosen.reduce_motion
        app.screen = Kiosk(app, playlist, options.idle or chosen.idle, first)
        return app
    opened = None
    if draft and layout:
        opened = opened_from(draft, layout, path, stamp)
        if words := " ".join(filter(None, [draft.account, *draft.warnings[:1]])):
            app.notices.tell(words, problem=bool(draft.warnings))
    app.screen = lab = MainWindow(app, opened)
    if search:
        lab.welcome.showing = False
        if lab.document.layout.space != DEFAULT_SPACE.key:
            lab.document.load(lab.random())
        lab.document.history.change(layout_text.draft_of(lab.document.layout).layout(search))
    if lesson:
        if not app.notices.problem:  # News of unsaved work is about a page that is not on show.
            app.notices.clear()
        lab.teach(lesson)
    elif opened:
        lab.play_if_level()
    elif draft and preview and path:

        def accept(draft: Draft, layout: Layout) -> None:
            lab.files.take_file(path, stamp, draft, layout_text.draft_of(layout).layout(said))

        lab.welcome.showing = False
        preview(app, draft, accept)
    return app
