"""Layouts and folders as tiles. Thumbnails are read in the background, as they come into sight."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

import pygame

from core.errors import LabError
from core.files import opening
from core.guest.parsing import defines_problem
from core.jobs import Job
from core.layout import Layout
from core.spaces.hints import GUESS
from game.documents import storage, unsaved
from game.shell.background import on_thread
from game.shell.scheduler import Scheduler
from game.spaces.table import board_type
from game.theme import LABEL, SMALL, TINY, Type
from game.widgets.box import Box
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.scroll import scrolling
from game.widgets.ui import Control, Ui

HEIGHT, HEADING, BAR = 118, 30, 8
QUICK_BYTES = 100_000
"""A map of roads no larger than this is read for its thumbnail like any other file."""


@dataclass(frozen=True)
class Tile:
    label: str
    """An empty label stands for the layout's own name."""
    tip: str
    press: Callable[[], object]
    load: Callable[[], Layout] | None = None
    icon: str = "folder"
    name: str = ""
    """This names the tile's control. With no name, its number does."""
    current: bool = False


@dataclass(frozen=True)
class Thumbnail:
    name: str
    draw: Callable[[Painter, Box], None]


def loader(path: Path) -> Callable[[], Layout] | None:
    """Return what reads a file for its thumbnail, or None if that would take too long."""
    if defines_problem(path):
        return None
    is_large = (storage.stamp(path) or (0, 0))[1] > QUICK_BYTES
    if is_large and (kind := opening.file_format(path)) and kind.is_slow:
        return None
    return lambda: opening.from_file(path, GUESS).layout(place=True)


def icon_of(path: Path) -> str:
    """Return the icon for a file that has no thumbnail."""
    return "code" if path.suffix.lower() == ".py" else "menu"


def of_unsaved(file: Path, press: Callable[[], object]) -> Tile:
    written = time.localtime((storage.stamp(file) or (0, 0))[0] / 1e9)
    tip = time.strftime("Left unsaved on %d %B %Y at %H:%M", written)
    return Tile("", tip, press, lambda: unsaved.read(file).layout)


def _read(load: Callable[[], Layout]) -> Thumbnail | str:
    try:
        layout = load()
    except LabError as error:
        return str(error)
    return Thumbnail(layout.name, board_type(layout.space).samples.thumbnail(layout))


def _up_or_down(ui: Ui, rows: list[list[str]], name: str, event: pygame.Event) -> bool:
    """Move the focus to the tile above or below, and return whether there is one."""
    row = next(index for index, names in enumerate(rows) if name in names)
    down = ARROWS.get(event.key, (0, 0))[1]
    if not (down and 0 <= row + down < len(rows)):
        return False
    ui.move_focus(rows[row + down][: rows[row].index(name) + 1][-1])
    return True


class Tiles:
    def __init__(self, jobs: Scheduler, across: int) -> None:
        self.jobs, self.across = jobs, across
        self._made: dict[Tile, Thumbnail | str] = {}
        """Each tile that has been read has a thumbnail, or the reason why there is none."""
        self._reading = False

    def height(self, groups: Mapping[str, Sequence[Tile]]) -> float:
        rows = sum(ceil(len(tiles) / self.across) for tiles in groups.values())
        return rows * HEIGHT + sum(map(bool, groups)) * HEADING

    def draw(self, ui: Ui, box: Box, groups: Mapping[str, Sequence[Tile]]) -> None:
        """Draw each group of tiles under its heading, if it has one."""
        paint, count, rows = ui.paint, 0, list[list[str]]()
        with scrolling(ui, "tiles", box, self.height(groups)) as rest:
            for heading, tiles in groups.items():
                row, rest = rest.cut_top(HEADING if heading else 0)
                paint.text(heading, row.inset(4, 0), LABEL.strong, paint.theme.muted)
                for first in range(0, len(tiles), self.across):
                    row, rest = rest.cut_top(HEIGHT)
                    places = row.cut_right(BAR)[1].columns(self.across)
                    near = row.inset(0, -HEIGHT - HEADING).within(paint.visible).h
                    rows += [[]] if near else []
                    for tile, place in zip(tiles[first:], places, strict=False):
                        if near:
                            rows[-1].append(name := f"tile.{tile.name or count}")
                            self._tile(ui, name, place.inset(4), tile)
                            ui.controls[name].key = partial(_up_or_down, ui, rows, name)
                        count += 1

    def _tile(self, ui: Ui, name: str, box: Box, tile: Tile) -> None:
        paint, theme, made = ui.paint, ui.paint.theme, self._made.get(tile)
        edge = theme.accent if tile.current or ui.hovered == name else theme.line
        paint.fill(box, theme.card, 6, edge, 2 if tile.current else 1)
        words, picture = box.inset(8, 6).cut_bottom(18, 4)
        if tile.load is None:
            paint.icon(tile.icon, picture.cx, picture.cy, 44, theme.muted)
        elif isinstance(made, Thumbnail):
            made.draw(paint, picture)
        else:
            paint.text("Cannot be read" if made else "…", picture, SMALL, theme.muted, "centre")
            if made is None and not self._reading:
                self._reading = True
                self.jobs.start("", self._load(tile, tile.load), lane="thumbnail")
        label = tile.label or (made.name if isinstance(made, Thumbnail) else "") or "Untitled"
        style = SMALL if paint.width(label, SMALL.strong) <= box.w - 4 else Type(TINY.size - 0.5)
        paint.text(label, words.inset(-7, 0), style._replace(bold=tile.current), align="centre")
        ui.add(Control(name, box, made if isinstance(made, str) else tile.tip, tile.press))
        ui.controls[name].current = tile.current

    def _load(self, tile: Tile, load: Callable[[], Layout]) -> Job[None]:
        self._made[tile] = yield from on_thread(partial(_read, load))
        self._reading = False
