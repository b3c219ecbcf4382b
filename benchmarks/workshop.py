"""Importing each kind of file at the grid limit, and large edits.

python -m benchmarks.workshop imports|edits
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pygame
from PIL import Image

from benchmarks.frames import Timed
from core.files import export, layout_text, opening
from core.spaces.grid.generators import generate
from core.spaces.grid.model import MAX_SIDE
from core.spaces.hints import GUESS
from tests import mazes


def milliseconds(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - began)


def files(folder: Path) -> Iterator[tuple[str, str, str | bytes]]:
    """A maze, which has the most walls, corridors and changes of value."""
    layout = generate("maze", (MAX_SIDE - 3,) * 2, 1)
    walls = np.pad(layout.grid.cells, 1) == 0
    numbers = walls * np.random.default_rng(1).integers(1, 100, walls.shape)
    for suffix, form in export.forms(layout).items():
        yield f"exported {form.title}", suffix, form.write(layout)
    yield "other marks", ".txt", mazes.lines(walls, "X", "O")
    yield "tile numbers", ".csv", mazes.lines(walls, "23", "-1", ",")
    rows = "".join(f"  [{row}], // A row\n" for row in mazes.rows(walls, "1", "0", ", "))
    yield "JavaScript", ".js", f"const level = [\n{rows}];"
    yield (
        "Pac-Man",
        ".lay",
        mazes.lines(walls, "%", " ").replace(" ", "P", 1).replace(" ", ".", 2000),
    )
    yield "micromouse", ".txt", mazes.mouse(walls)
    for encoding in ("csv", "", "zlib", "zstd"):
        yield f"TMX, {encoding or 'base64'}", ".tmx", mazes.tmx({"A": numbers}, encoding)
    yield "TMX, infinite", ".tmx", mazes.tmx({"A": numbers}, "zlib", origin=0, chunk=16)
    yield "TMJ", ".tmj", mazes.tmj({"A": numbers})
    for plain in (False, True):
        (folder / "map.pgm").write_bytes(mazes.pgm(np.where(walls, 0, 254), plain))
        yield f"ROS, P{2 if plain else 5}", ".yaml", mazes.ros()
    yield "PNG of pixels", ".png", mazes.saved(Image.fromarray(~walls).convert("RGB"))
    soft = mazes.drawn(mazes.perfect(200, 200), 10.1, 2, marks=True, smooth=2)
    yield "JPEG of lines", ".jpg", mazes.saved(soft, "JPEG", quality=85)


def imports(folder: Path) -> dict:
    """As the window does it: reading, guessing and placing the flags."""
    found = {}
    for kind, suffix, data in files(folder):
        path = folder / f"maze{suffix}"
        path.write_bytes(data.encode() if isinstance(data, str) else data)

        def read(path: Path = path) -> None:
            assert opening.from_file(path, GUESS).layout(place=True).ground.size > 400**2

        found[kind] = median(milliseconds(read) for _ in range(3))
    return found


def edits(folder: Path) -> dict:
    """From the pointer's event to the flip that shows the change."""
    found = {}
    for kind in ("caves", "maze", "scatter"):
        (path := folder / "a.txt").write_text(layout_text.write(generate(kind, (MAX_SIDE,) * 2, 1)))
        app, times = Timed(str(path), "--window", "1920x1080"), {"fill": [], "move": []}
        before, view = app.layout, app.lab.page.board.panes["board"].view
        centre = (view.rect.centerx + n for n in range(99))
        pixel = next(
            p for x in centre if before.grid[view.cell_at(p := (x + 0.5, view.rect.centery + 0.5))]
        )
        pixel = int(pixel[0]), int(pixel[1])
        app.key("t", "k")
        for _ in range(5):
            app.move(pixel)
            press = partial(app.post, pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
            times["fill"].append(milliseconds(press))
            app.up(pixel)
            assert app.layout != before
            app.key("ctrl+z")
        app.key("ctrl+a")
        app.down(pixel)
        for step in range(1, 6):
            to = pixel[0] + 9 * step, pixel[1]
            times["move"].append(milliseconds(partial(app.move, to, held=1)))
        assert app.layout != before
        found |= {f"a {edit}, 2048×2048 {kind}": median(each) for edit, each in times.items()}
        app.destroy()
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps({"imports": imports, "edits": edits}[sys.argv[1]](Path(scratch))))
