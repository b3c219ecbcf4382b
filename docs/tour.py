"""Makes the README's animation and the manual's picture, from the window: python -m docs.tour"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from game.widgets.dialog import DEFAULT_BUTTON
from tests import playing
from tests.driver import Driver

HERE, SIZE = Path(__file__).parent, (800, 500)
Scene = Iterator[tuple[Image.Image, int]]
"""A scene yields each frame, with the milliseconds for which it stays."""


def opened(*arguments: str) -> Driver:
    return Driver([*arguments, "--window", "1024x640"])


def shot(app: Driver) -> Image.Image:
    app.move((0, 0))
    surface = app.app.window.get_surface()
    whole = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return whole.resize(SIZE, Image.LANCZOS)


def filmed(app: Driver, frames: int, seconds: float) -> Scene:
    """Let so many seconds pass between frames."""
    for _ in range(frames):
        app.wait(seconds, fps=20)
        yield shot(app), 120


def the_game() -> Scene:
    app = opened("play", "muddy-race")
    yield shot(app), 700
    for step, cell in enumerate(playing.recorded(playing.round_of(app).level)):
        app.click(cell)
        if step % 2:
            yield shot(app), 80
    app.click("main")
    while playing.round_of(app).phase != "result":
        yield from filmed(app, 1, 0.3)
    playing.watch(app)
    yield shot(app), 1800
    app.destroy()


def the_lab() -> Scene:
    app = opened("walls")
    for frame in range(1, 17):
        app.click("scrubber", along=frame / 17)
        yield from filmed(app, 1, 0.5)
    app.key("end")
    app.wait(6, fps=4)
    yield shot(app), 1000
    app.destroy()
    app = opened("three-point-turn")
    app.key("home", "space")
    while app.search.playback.playing:
        app.wait(0.1)
    yield from filmed(app, 18, 0.25)
    app.destroy()


def the_bug() -> Scene:
    file = Path(os.environ["ASTAR_LAB_HOME"], "my_astar.py")
    shutil.copy(HERE.parent / "tests" / "searches" / "squared.py", file)
    app = opened("walls")
    app.drop(file)
    app.finish_jobs()
    app.click(DEFAULT_BUTTON)
    app.finish_jobs()
    app.key("home")
    while not app.says("Here they part."):
        yield shot(app), 320
        app.key("right")
    yield shot(app), 3500
    app.destroy()


def in_one_palette(frames: list[Image.Image]) -> list[Image.Image]:
    """A scene's frames share their colours, so that the file holds only what changes."""
    every = Image.fromarray(np.vstack([*map(np.asarray, [*frames[::4], frames[-1]])]))
    palette = every.quantize(255, Image.Quantize.FASTOCTREE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def tour() -> None:
    frames, times = [], []
    for scene in (the_game, the_lab, the_bug):
        pictures, stays = zip(*scene(), strict=True)
        frames += in_one_palette([*pictures])
        times += stays
    frames[0].save(HERE / "tour.gif", append_images=frames[1:], duration=times, loop=0)


def window() -> None:
    app = Driver(["detour", "--window", "1366x768"])
    app.click("scrubber", along=0.74)
    app.move((0, 0))
    app.wait(1)
    app.screenshot(HERE / "window.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", ASTAR_LAB_HOME=home)
        tour()
        window()
