"""A search as a PNG, an SVG or an animated GIF."""

import io
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from core.analysis.yardstick import Yardstick
from core.jobs import Job
from core.layout import Layout
from core.runs.run import Run
from core.search.problem import Changes
from core.spaces.history import History
from core.teaching.narration import caption
from game.documents.editor import Editor
from game.shell.background import on_thread
from game.spaces.board import Board
from game.spaces.picture import Layers, Picture, picture_of
from game.spaces.table import board_for
from game.theme import GAP, LARGE, Theme
from game.views import poster
from game.widgets.figure import Figure

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_FRAMES = 120
MOVING_MS, SLOWEST_MS, HOLD_MS = 10_000, 400, 2_500
"""The frames share MOVING_MS, and the last is held, so no GIF is longer than 12.5 s."""


def _searched(layout: Layout, changes: Changes | None = None) -> Job[tuple[Run, int | None]]:
    run = Run(layout, changes=changes)
    while not run.done:
        run.advance()
        yield None
    run.raise_if_refused()
    yardstick = Yardstick(layout, [run])
    while yardstick.advance():
        yield None
    return run, yardstick.cost


def _board(layout: Layout) -> Board:
    return board_for(Editor(History(layout, None)))


def _image(surface: pygame.Surface) -> "Image":
    from PIL import Image  # Slow to load, and most launches never need it.

    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _encoded(image: "Image", kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png(surface: pygame.Surface) -> Job[bytes]:
    image = _image(surface)
    return (yield from on_thread(lambda: _encoded(image, "PNG")))


def png_of_end(layout: Layout, theme: Theme) -> Job[bytes]:
    run, shortest = yield from _searched(layout)
    board, words = _board(layout), caption(run, run.state.seek(len(run.timeline)), shortest)
    room = board.room(840, 560)
    return (yield from png(poster.draw(board.pane(), picture_of(run), words, theme, room, 2)))


def svg_of_end(layout: Layout, theme: Theme) -> Job[bytes]:
    run, _ = yield from _searched(layout)
    run.state.seek(len(run.timeline))
    return (yield from svg([("", picture_of(run))], theme))


def svg(panes: Sequence[tuple[str, Picture]], theme: Theme) -> Job[bytes]:
    """Return an SVG of one whole picture, or of several with their titles, two to a row."""
    board, across = _board(panes[0][1].layout), min(len(panes), 2)
    width, height = board.room(840, 560)
    title = 30 * (len(panes) > 1)
    down, tall = -(-len(panes) // across), height + title + 2 * GAP
    figure = Figure(across * (width + 2 * GAP), down * tall, theme)
    boxes = (box for row in figure.box.rows(down) for box in row.columns(across))
    for (name, picture), box in zip(panes, boxes, strict=False):
        head, rest = box.inset(GAP).cut_top(title)
        figure.text(name, head, LARGE.strong, align="centre")
        board.pane().figure(figure, rest, picture)
    yield None
    return figure.svg().encode()


def gif(
    layout: Layout, theme: Theme, show: Layers | None = None, changes: Changes | None = None
) -> Job[bytes]:
    run, shortest = yield from _searched(layout, changes)
    events, board = len(run.timeline), _board(layout)
    room, pane = board.room(810, 540), board.pane()
    count = min(events, MOST_FRAMES)
    frames: list[Image] = []
    for index in range(1, count + 1):
        words = caption(run, run.state.seek(events * index // count), shortest)
        yield index / count
        image = _image(poster.draw(pane, picture_of(run, show), words, theme, room))
        frames.append((yield from on_thread(partial(_indexed, image))))
    each = min(MOVING_MS // count // 10 * 10, SLOWEST_MS)  # A GIF counts in hundredths.
    times = [each] * (count - 1) + [HOLD_MS]
    options = {"save_all": True, "append_images": frames[1:], "duration": times, "loop": 0}
    return (yield from on_thread(lambda: _encoded(frames[0], "GIF", **options)))


def _indexed(image: "Image") -> "Image":
    from PIL import Image

    return image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
