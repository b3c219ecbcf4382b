"""Someone who clicks, drags, types and resizes at random."""

import os
import random
import shutil
from pathlib import Path

import pygame

from tests.playing import pixel_of
from tests.support import INPUTS

SIZES = [(1024, 640), (1366, 768), (1280, 1024), (1920, 1080), (1100, 700)]
KEYS = [
    *"wetalsgbnrdfpyoihmmx123456-+qukvvjc",
    *("ctrl+a", "ctrl+x"),
    *("space", "left", "right", "up", "down", "home", "end", "tab", "tab", "return", "escape"),
    *(
        "f1",
        "f5",
        "delete",
        "page up",
        "page down",
        "shift+tab",
        "ctrl+z",
        "ctrl+y",
        "ctrl+c",
        "ctrl+v",
    ),
    *("ctrl+s", "ctrl+o", "ctrl+q", "ctrl+l", "shift+return", "shift+left", "backspace"),
]
# These would wander out of the test's own folders.
OUT_OF_BOUNDS = ("place.Home", "place.up")


class Visitor:
    def __init__(self, app, seed):
        self.app, self.rng = app, random.Random(seed)
        # Copies, since a visitor may save over whatever is open.
        self.files = Path(os.environ["ASTAR_LAB_HOME"], "dropped")
        shutil.copytree(INPUTS, self.files, dirs_exist_ok=True)

    def _pixel(self):
        width, height = self.app.app.window.size
        return self.rng.randrange(-20, width + 20), self.rng.randrange(-20, height + 20)

    def _target(self):
        names = list(self.app.ui.controls)
        page = getattr(self.app.lab, "scene", None) or self.app.lab.page
        if (plot := getattr(self.app.pane, "plot", None)) and self.rng.random() < 0.4:
            nodes = self.rng.choices(plot.view.graph.names, k=self.rng.choice([1, 1, 2]))
            return self.app.at("@" + "/".join(nodes))
        board = getattr(page, "game_board", None) if "field" in names else None
        if board and board.round.level.game != "slide" and self.rng.random() < 0.6:
            round_, layout = board.round, board.round.level.any_layout
            places = [place for line in round_.lines for place in line.places]
            if round_.level.game == "scout":
                places += round_.scout.open
            elif layout.space == "graph":
                places += board.area.places
            return pixel_of(self.app, self.rng.choice([*places, layout.goal]))
        if names and self.rng.random() < 0.7:
            return self.app.at(self.rng.choice(names), self.rng.random())
        return self._pixel()

    def _allowed(self, pixel):
        scale = self.app.ui.paint.scale
        near = self.app.ui.controls.values()
        point = (pixel[0] / scale, pixel[1] / scale)
        return not any(c.name in OUT_OF_BOUNDS and c.box.inset(-3).holds(point) for c in near)

    def act(self):
        app, rng, roll = self.app, self.rng, self.rng.random()
        if roll < 0.65:
            pixel, button = self._target(), rng.choice([1, 1, 1, 1, 1, 2, 3])
            if not self._allowed(pixel):
                return
            app.finger = roll < 0.25
            app.down(pixel, button)
            for _ in range(rng.choice([0, 0, 0, 1, 3])):
                app.move(pixel := self._pixel(), button)
            if rng.random() < 0.05:  # A key in the middle of a drag, and no release.
                app.key(rng.choice(KEYS))
            else:
                app.up(pixel, button)
        elif roll < 0.9:
            if app.ui.focus not in OUT_OF_BOUNDS:
                app.key(rng.choice(KEYS))
        elif roll < 0.95:
            app.post(pygame.MOUSEWHEEL, y=round(rng.uniform(-4, 4)))
        elif roll < 0.955:
            app.drop(self.files / self.rng.choice(sorted(INPUTS.iterdir())).name)
            app.finish_jobs()
        elif roll < 0.98:
            app.type(rng.choice(["7", "x", "é", "9x7"]))
        else:
            app.resize(rng.choice(SIZES))
        app.wait(rng.choice([0, 0.25, 0.5]), fps=4)
