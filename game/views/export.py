"""A search as a PNG, an SVG or an animated GIF."""

import io
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from core.analysis.yardstick import Yardstick
from core.jobs import Job
from core.layout import Layout
from core.methods.guides.guide import Caption
from core.runs.run import Run
from core.search.problem import Changes
from core.spaces.history import History
from core.teaching import steps
from core.teaching.narration import caption
from core.teaching.steps import Step
from game.documents.editor import Editor
from game.shell.background import on_thread
from game.spaces.board import Board
from game.spaces.picture import Layers, Picture, picture_of, usual_layers
from game.spaces.table import board_for
from game.theme import GAP, LARGE, Theme
from game.views import poster
from game.widgets.figure import Figure

if TYPE_CHECKING:
    from PIL.Image import Image

WITH_TREE = 1.7
MOST_FRAMES = 120
MOVING_MS, SLOWEST_MS, HOLD_MS = 10_000, 400, 2_500
"""The frames share MOVING_MS, and the last is held, so no GIF is longer than 12.5 s."""


def searched(
    layout: Layout, changes: Changes | None = None, after: int | None = None
) -> Job[tuple[Run, int | None]]:
    """Return a run and, if it has ended, the shortest cost. It may stop past `after` expansions."""
    run = Run(layout, changes=changes)
    while not run.done and (after is None or run.expanded <= after):
        run.advance()
        yield None
    run.raise_if_refused()
    yardstick = Yardstick(layout, [run])
    while run.done and yardstick.advance():
        yield None
    return run, yardstick.cost if run.done else None


def picture_at(run: Run, step: Step, show: Layers | None = None) -> Picture:
    """Return the picture of a step, with a ring round the node that it expanded."""
    run.state.seek(step.cursor)
    picture = picture_of(run, show or usual_layers(run.layout))
    if step.taken:
        picture.current = run.moment(run.state).base(step.taken.node)
    return picture


def _still(layout: Layout, after: int | None) -> Job[tuple[Picture, Caption]]:
    run, shortest = yield from searched(layout, after=after)
    step = steps.after(run, run.expanded + 1 if after is None else after, shortest)
    return picture_at(run, step), step.caption


def room_for(board: Board, show: Layers, widest: int, tallest: int) -> tuple[int, int]:
    """Return the size at which to export a board, which is wider if it has its tree beside it."""
    width, height = board.room(widest, tallest)
    return round(width * (WITH_TREE if show.tree and board.display.has_tree else 1)), height


def board_of(layout: Layout) -> Board:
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


def still_png(layout: Layout, theme: Theme, after: int | None = None) -> Job[bytes]:
    """Return a PNG of a search's end, or of how it stands after so many expansions."""
    (picture, words), board = (yield from _still(layout, after)), board_of(layout)
    room = room_for(board, picture.show, 840, 560)
    return (yield from png(poster.draw(board.pane(), picture, words, theme, room, 2)))


def still_svg(layout: Layout, theme: Theme, after: int | None = None) -> Job[bytes]:
    picture, _ = yield from _still(layout, after)
    return (yield from svg([("", picture)], theme))


def svg(panes: Sequence[tuple[str, Picture]], theme: Theme) -> Job[bytes]:
    """Return an SVG of one whole picture, or of several with their titles, two to a row."""
    board, across = board_of(panes[0][1].layout), min(len(panes), 2)
    width, height = room_for(board, panes[0][1].show, 840, 560)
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
    layout: Layout,
    theme: Theme,
    after: int | None = None,
    show: Layers | None = None,
    changes: Changes | None = None,
) -> Job[bytes]:
    run, shortest = yield from searched(layout, changes, after)
    events = len(run.timeline) if after is None else steps.after(run, after, shortest).cursor
    board, show = board_of(layout), show or usual_layers(layout)
    room, pane = room_for(board, show, 810, 540), board.pane()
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
