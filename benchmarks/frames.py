"""The window, driven by input events in real time. Each measurement has a process to itself.

python -m benchmarks.frames NAME [MAPS]
"""

import gc
import json
import math
import random
import resource
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pygame

from benchmarks.searches import longest
from core.runs.run import Run
from core.spaces.grid.generators import generate
from game.activities.playback import SPEEDS
from tests.driver import Driver


class Timed(Driver):
    """Records how long every frame takes: input, search, drawing and the flip, but no sleep."""

    def __init__(self, *arguments: str) -> None:
        super().__init__(list(arguments), time.perf_counter)
        self.times: list[float] = []
        frame = self.app.frame

        def timed() -> bool:
            began, last = time.perf_counter(), self.ui.paint
            busy = frame()
            if busy or self.ui.paint is not last:  # An idle turn of the loop is no frame.
                self.times.append(1000 * (time.perf_counter() - began))
            return busy

        self.app.frame = timed
        self.settle()
        gc.freeze()  # As `launch.window` does.

    def settle(self) -> None:
        while self.app.frame():
            pass

    def taken(self) -> dict[str, float]:
        times, self.times = self.times, []
        return {"median": float(np.median(times)), "p99": float(np.percentile(times, 99))}

    def playing(self, speed: int, frames: int) -> dict[str, float]:
        """Time so many frames of the search playing, again and again, at some events a second."""
        self.search.playback.set_speed(SPEEDS.index(speed))
        self.taken()
        while len(self.times) < frames:
            if not self.search.playback.playing:
                self.key("space")
            time.sleep(1 / 60)
            self.app.frame()
        return self.taken()

    def scribble(self, name: str, frames: int) -> None:
        """Strokes across the middle of a grid, with a pause after each."""
        box = self.lab.page.board.panes[name].view.area(0, 0, *self.layout.grid.cells.shape[::-1])
        for stroke in range(frames // 30):
            turn = [stroke * 2.4 + step * 0.02 for step in range(20)]
            reach = box.h * (0.05 + 0.35 * (stroke * 0.37 % 1))
            pixels = [
                (box.centerx + reach * math.cos(a), box.centery + reach * math.sin(a)) for a in turn
            ]
            self.down(pixels[0])
            for pixel in pixels:
                self.move(pixel, held=1)
            self.up(pixels[-1])
            for _ in range(7):
                self.app.frame()


def city(maps: Path, name: str, *more: str) -> Timed:
    row = longest(maps, name, 1)[0]
    flags = ["--start", "{},{}".format(*row.start), "--goal", "{},{}".format(*row.goal)]
    return Timed(str(maps / f"{name}.map"), *flags, *more, "--window", "1920x1080")


def exercise(app: Timed) -> dict[str, dict[str, float]]:
    found, rng = {}, random.Random(1)
    app.taken()
    app.scribble("board", 600)
    found["painting"] = app.taken()
    while app.lab.document.history.can_undo:
        app.key("ctrl+z")
    app.key("1")  # The row with the most events.
    app.settle()
    found["playing"] = app.playing(500_000, 400)
    app.down(app.at("scrubber"))
    for _ in range(400):
        app.move(app.at("scrubber", rng.random()), held=1)
    app.up(app.at("scrubber", 1))
    found["scrubbing"] = app.taken()
    for _ in range(10):
        view = app.lab.page.board.panes["board"].view
        app.move(
            (view.rect.centerx + rng.randint(-200, 200), view.rect.centery + rng.randint(-200, 200))
        )
        for notch in [1] * 20 + [-1] * 20:
            app.post(pygame.MOUSEWHEEL, y=notch, precise_y=notch)
    found["zooming"] = app.taken()
    return found


def frames(maps: Path) -> dict:
    return exercise(city(maps, "Berlin_0_1024"))


def largest(maps: Path) -> dict:
    from core.files import share

    code = share.write(generate("caves", (2048, 2048), 1, 0.42))
    return exercise(Timed(code, "--window", "1920x1080"))


def edit(maps: Path) -> dict:
    """From a click that walls off a cell of the path, to the flip that shows the new path."""
    app, waits = city(maps, "Berlin_0_512"), []
    for index in range(20):
        path = app.search.run.found.path
        pixel = app.at(app.layout.grid.cell(path[len(path) * (index + 2) // 24]))
        app.move(pixel)
        old, began = app.search.run, time.perf_counter()
        app.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
        while not app.search.run.done:
            app.app.frame()
        waits.append(1000 * (time.perf_counter() - began))
        assert app.search.run is not old
        app.up(pixel)
        app.key("ctrl+z")
        app.settle()
    return {"median": float(np.median(waits)), "worst": max(waits)}


def memory(maps: Path) -> dict:
    app = city(maps, "Berlin_0_1024")
    for row in "123456":
        app.key(row)
        app.settle()
    return {"peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000}


def rest(maps: Path) -> dict:
    app = city(maps, "Berlin_0_1024")
    threading.Timer(10, app.app.quit).start()
    began, used = time.perf_counter(), time.process_time()
    app.app.run()
    return {"percent": 100 * (time.process_time() - used) / (time.perf_counter() - began)}


def presets(maps: Path) -> dict:
    app = Timed("walls", "--window", "1366x768")
    app.scribble("board", 600)
    found = {"painting": app.taken()}
    app.click("layouts", "tile.walls", "page.race", "add-lane", "add-lane", "last")
    app.taken()
    app.scribble("board1", 600)
    return found | {"race": app.taken()}


def flat(maps: Path) -> dict:
    """Time and memory for each event, with the snapshots that scrubbing needs."""
    import tracemalloc

    found = {}
    for side in (256, 512, 1024, 2048):
        layout = generate("scatter", (side, side)).searched_with(heuristic="none")
        seconds = []
        for _ in range(5):
            began = time.perf_counter()
            events = len(Run(layout).finish().timeline)
            seconds.append(time.perf_counter() - began)
        tracemalloc.start()
        run = Run(layout).finish()
        run.state.seek(events)
        found[side] = {
            "ns": 1e9 * min(seconds) / events,
            "bytes": tracemalloc.get_traced_memory()[0] / events,
        }
        tracemalloc.stop()
    return found


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]))))
