"""The search tree beside a graph. Every branch has its place from the first, so none moves."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

import numpy as np
import pygame

from core.replay.marks import Mark
from core.runs.run import Run
from core.search.events import NO_PARENT
from core.teaching.conventions import ranked_by
from core.teaching.search_tree import MOST_BRANCHES, Branch, SearchTree, round_at
from core.teaching.trace import name_of, worked_out
from game.spaces.graph.drawing import look
from game.spaces.picture import Picture
from game.spaces.signs import Pen, line
from game.theme import GAP, SMALL, TINY, Type, mix
from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import Control, Drag, Ui

HEIGHT, DROP, APART, BADGE, MARGIN = 35, 58, 12, 16, 12
SMALLEST, LARGEST = 0.8, 1.5
"""A tree is scaled within these limits. One that still does not fit follows the search."""
SHARES = 0.3, 0.48
"""The tree takes at least and at most so much of a pane."""
WIDE = 1.6
"""In a pane that is less wide for its height, the tree goes under the graph."""
FOCUS = 0.5, 0.65
"""The route that was taken last is kept this far across and down."""
STRIDE = 60


def tidy(parents: Sequence[int], widths: Sequence[float]) -> list[float]:
    """Return the x of each node, with subtrees packed close and each parent over its children.

    This is the method of Reingold and Tilford. A node must come after its parent.
    """
    children: list[list[int]] = [[] for _ in parents]
    for child, parent in enumerate(parents[1:], 1):
        children[parent].append(child)
    xs, outlines = [0.0] * len(parents), dict[int, list[tuple[float, float]]]()
    for node in reversed(range(len(parents))):
        below: list[tuple[float, float]] = []  # The left and right ends of each row.
        for child in children[node]:
            rows = zip(below, own := outlines.pop(child), strict=False)
            x = xs[child] = max((right - left + APART for (_, right), (left, _) in rows), default=0)
            moved = [(left + x, right + x) for left, right in own]
            below = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(below, moved)]
        middle = xs[children[node][-1]] / 2 if children[node] else 0
        for child in children[node]:
            xs[child] -= middle
        half = widths[node] / 2
        outlines[node] = [
            (-half, half),
            *((left - middle, right - middle) for left, right in below),
        ]
    for child, parent in enumerate(parents[1:], 1):
        xs[child] += xs[parent]
    return xs


def _figures(run: Run, branch: Branch, places: int) -> str:
    if ranked_by(run.layout) == "h":
        return f"h={run.layout.shown(branch.event.h, places)}"
    return worked_out(run, branch.event, places).replace(" + ", "+").replace(" = ", "=")


class TreeBeside:
    """The tree of one run, or of one of its rounds, laid out at its natural size."""

    def __init__(self, ruler: Painter, run: Run, events: range, places: int) -> None:
        self.run, self.events, self.tree = run, events, SearchTree(run, events)
        branches, self.boxes = self.tree.branches, list[Box]()
        self.words = [(name_of(run, it.event.node), _figures(run, it, places)) for it in branches]
        widths = [
            min(max(ruler.width(name, SMALL.strong), ruler.width(figures, TINY), 22) + 14, 150)
            for name, figures in self.words
        ]
        xs = tidy([each.parent for each in branches], widths)
        left = min((x - width / 2 for x, width in zip(xs, widths, strict=True)), default=0)
        for branch, x, width in zip(branches, xs, widths, strict=True):
            top = MARGIN if branch.parent == NO_PARENT else self.boxes[branch.parent].y + DROP
            self.boxes.append(Box(x - width / 2 - left + MARGIN, top, width, HEIGHT))
        corners = [(0, 0), *((box.right, box.bottom) for box in self.boxes)]
        self.size = np.max(corners, axis=0) + MARGIN
        self._panned, self._cursor = np.zeros(2), -1

    def is_of(self, run: Run) -> bool:
        return run is self.run and round_at(run, run.state.cursor) == self.events

    def place(self, box: Box, whole: bool) -> Box:
        """Take a part of a box, and return the rest. With `whole`, all of the tree is fitted."""
        way = int(box.w < WIDE * box.h)  # This is 0 to cut across the width, and 1 the height.
        length, breadth = box[2:][way], box[2:][1 - way]
        scale = min(breadth / self.size[1 - way], 1.2)
        needed = length if self._has_rounds else self.size[way] * scale
        taken = float(np.clip(needed, length * SHARES[0], length * SHARES[1]))
        self.box, rest = box.cut_bottom(taken) if way else box.cut_right(taken, GAP)
        room, cursor = np.array(self.box[2:]), self.run.state.cursor
        self.scale = float(np.clip(min(room / self.size), SMALLEST * (not whole), LARGEST))
        if cursor != self._cursor:
            self._panned, self._cursor = np.zeros(2), cursor
        spare, route = room - self.size * self.scale, self.tree.route_at(cursor)
        focus = self.boxes[route[0] if route else 0] if self.boxes else Box(0, 0, 0, 0)
        usual = (room * FOCUS - np.multiply((focus.cx, focus.cy), self.scale)).clip(spare, 0)
        shift = (usual + self._panned).clip(spare, 0)
        self._panned, self._overflows = shift - usual, bool(spare.min() < -1)
        self._origin = np.where(spare < 0, shift, spare * (0.5, 0.3)) + self.box[:2]
        return rest

    @property
    def _has_rounds(self) -> bool:
        """Each round has a tree of its own size, and the graph must not move for that."""
        return not self.run.guide.is_best_first

    def _on_screen(self, box: Box) -> Box:
        (left, top), (x, y, w, h) = self._origin.tolist(), (each * self.scale for each in box)
        return Box(left + x, top + y, w, h)

    def draw(self, pen: Pen, picture: Picture) -> None:
        theme, cursor, branches = pen.theme, self._cursor, self.tree.branches
        boxes = [*map(self._on_screen, self.boxes[: sum(it.opened < cursor for it in branches)])]
        route = self.tree.route_at(cursor) if cursor <= self.tree.end else []
        bold = theme.path if len(picture.path) else theme.ink
        for index in sorted(range(1, len(boxes)), key=route.__contains__):
            above, box = boxes[branches[index].parent], boxes[index]
            ink, thick = (bold, 2.4) if index in route else (mix(theme.line, theme.muted, 0.5), 1.2)
            line(pen, [(above.cx, above.bottom), (box.cx, box.y)], ink, thick)
        for index, box in enumerate(boxes):
            if min(box.inset(-BADGE).within(self.box)[2:]) > 0:
                self._draw_branch(pen, index, box, index in route[:1])
        if cursor > self.tree.end:
            pen.fill(foot := self.box.cut_bottom(20)[0], theme.card)
            words = f"Only the first {MOST_BRANCHES} routes are drawn."
            pen.text(words, foot, TINY, theme.muted, "centre")

    def _draw_branch(self, pen: Pen, index: int, box: Box, is_current: bool) -> None:
        theme, branch, scale = pen.theme, self.tree.branches[index], self.scale
        fill, rim, square = look(theme, mark := branch.mark(self._cursor), 0, False)
        corner, ink = (5 if square else 13) * scale, theme.ink if mark else theme.muted
        pen.fill(box, fill, corner, theme.ink if is_current else rim, 2 if is_current else 1)
        (name, figures), (upper, lower) = self.words[index], box.inset(1, 2 * scale).rows(2)
        pen.text(name, upper, Type(SMALL.size * scale, bool(mark)), ink, "centre")
        pen.text(figures, lower, Type(TINY.size * scale), ink, "centre")
        if mark == Mark.NONE:
            across = box.inset(4 * scale)
            line(pen, [(across.x, across.bottom), (across.right, across.y)], theme.warning, 1.2)
        elif mark == Mark.EXPANDED:
            turn, size = str(branch.turn), BADGE * scale
            badge = Box(box.x, box.y - scale, 0, 0).centred(size * (0.6 + 0.4 * len(turn)), size)
            pen.fill(badge, theme.ink, size / 2)
            pen.text(turn, badge, Type(size * 0.66, True), theme.card, "centre")

    def add_control(self, ui: Ui, name: str) -> None:
        """Let a tree that does not fit be moved by a drag or the arrow keys."""

        def grab(begin: Point, button: int) -> Drag:
            return Drag(partial(drag, self._panned - begin))

        def drag(offset: np.ndarray, point: Point) -> None:
            self._panned = offset + point

        def key(event: pygame.Event) -> bool:
            self._panned = self._panned - np.multiply(ARROWS.get(event.key, (0, 0)), STRIDE)
            return event.key in ARROWS

        if self._overflows:
            tip = "The search tree. Drag it, or use the arrow keys, to see the rest"
            ui.add(Control(name, self.box, tip, grab=grab, key=key, quiet=True))
