"""Play's world and Explore's animation, in real time with the sound on.

python -m benchmarks.play NAME
"""

import json
import os
import sys
import time
from collections.abc import Callable

from benchmarks.frames import Timed
from core.play import levels
from core.play.journey import STOPS
from game.shell import log
from tests.playing import board_of, pixel_of, recorded, round_of, scroll_to

LEVELS = (
    *("highlands", "rush-hour", "the-summit", "old-town"),
    *("boulder-field", "grand-tour", "open-country", "the-full-fifteen", "back-in"),
)
"""These are the largest of each game on a grid, and of each that is also played on a graph."""
REST_SECONDS = 10


def until(app: Timed, over: Callable[[], object]) -> None:
    while not over():
        time.sleep(1 / 120)
        app.app.frame()


def linger(app: Timed, seconds: float) -> None:
    end = time.perf_counter() + seconds
    until(app, lambda: time.perf_counter() > end)


def win(app: Timed) -> None:
    """Point at every place, make the moves that reach par, and watch the run and the confetti."""
    round_, game = round_of(app), round_of(app).level.game
    for place in board_of(app).area.places if game not in ("slide", "park") else ():
        app.move(pixel_of(app, place))
    if game == "chase":
        app.key("space")
    for move in recorded(round_.level):
        if game == "chase":
            steps, move = move
            app.move(app.at(move))
            until(app, lambda steps=steps: round_.chase.steps == steps)
        app.tap(pixel_of(app, move))
        linger(app, 0.1)
    if game in ("route", "longest", "fool"):
        app.key("space")
    until(app, lambda: round_.phase == "result" and not (round_.is_busy or round_.ages))
    assert round_.landed == 3


def tour(app: Timed) -> dict:
    """Point at each stop of the map, and scroll through All games and back."""
    app.click("page.play")
    app.taken()  # `opening` times the first frame.
    for stop in STOPS * 3:
        app.move(app.at(f"stop.{stop.name}"))
        linger(app, 0.05)
    found = {"the map": app.taken()}
    app.click("all-games")
    app.taken()
    for notches in ([-0.5] * 60 + [0.5] * 60) * 2:
        app.scroll("games", notches)
    return found | {"scrolling All games": app.taken()}


def games(size: str) -> dict:
    app = Timed("walls", "--window", size)
    app.key("m", "escape")
    app.taken()
    for _ in range(2):
        app.key("space")
        linger(app, 9)
    found = {"Explore’s animation": app.taken()} | tour(app)
    for level in map(levels.shipped().get, LEVELS):
        app.lab.play(level)
        app.words()
        app.taken()
        win(app)
        app.click("search")
        until(app, lambda: not round_of(app).is_busy)
        found[level.rules.title + " on a graph" * (level.any_layout.space == "graph")] = app.taken()
    assert not log.path_in(app.app.folders.data).exists()
    return {f"{doing}, {size.replace('x', '×')}": times for doing, times in found.items()}


def laptop() -> dict:
    return games("1366x768")


def large() -> dict:
    return games("1920x1080")


def opening() -> dict:
    """Milliseconds from a click to the end of the first frame, for two screens and each level."""

    def wait(control: str, shows: str) -> float:
        app.down(pixel := app.at(control))
        assert shows not in app.ui.controls
        began = time.perf_counter()
        app.up(pixel)
        assert shows in app.ui.controls
        return 1000 * (time.perf_counter() - began)

    app = Timed("walls", "--window", "1920x1080")
    screens = {"the map": wait("page.play", "daily"), "All games": wait("all-games", "games")}
    waits = {name: wait(scroll_to(app, name), "field") for name in levels.shipped()}
    return {"screens": screens, "levels": waits}


def share_of_a_core(app: Timed) -> float:
    """Let the window's own loop run, with no input."""
    linger(app, 1.5)
    frame, began, used = app.app.frame, time.perf_counter(), time.process_time()

    def frame_or_stop() -> bool:
        app.app.running = time.perf_counter() < began + REST_SECONDS
        return frame()

    app.app.frame = frame_or_stop
    app.app.run()
    return 100 * (time.process_time() - used) / (time.perf_counter() - began)


def rest() -> dict:
    found = {}
    for where, arguments in (
        ("on the map", ["play"]),
        ("in a level", ["play", "the-summit"]),
        ("after a game", ["play", "narrow-gate"]),
    ):
        app = Timed(*arguments, "--window", "1920x1080")
        if where == "after a game":
            win(app)
        found[where] = share_of_a_core(app)
        app.destroy()
    return found


if __name__ == "__main__":
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    print(json.dumps(globals()[sys.argv[1]]()))
