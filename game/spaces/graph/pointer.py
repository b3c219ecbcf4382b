"""What a press on a graph begins: a click, or the drag of a node, a flag, an edge or the view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist

import numpy as np
import pygame

from core.spaces import goals
from core.spaces.graph.layout import GraphLayout
from game.spaces.camera import Camera, drag_or_click
from game.spaces.geometry import clamped
from game.spaces.graph import hits
from game.spaces.graph.plot import Plot
from game.spaces.graph.tools import GraphTools
from game.widgets.box import Point
from game.widgets.ui import Drag

Move = Callable[[Point], object]


@dataclass(frozen=True)
class Press:
    tools: GraphTools
    camera: Camera | None
    plot: Plot
    point: Point
    finger: float
    """This is the radius of the finger, or 0 for a mouse."""

    def begin(self, button: int, landmarks: Sequence[str], shift: bool) -> Drag | None:
        tools, tool, form = self.tools, self.tools.editor.tool, self.tools.form
        under = hits.under(self.plot, self.point, self.finger)
        # A click away from a form only ends it, unless nodes are being added one after another.
        adding = not form or (not form.fault and tools.is_new(form.old))
        tools.finish()
        under = under if tools.is_there(under) else None
        if button == pygame.BUTTON_RIGHT:
            if under:
                tools.delete(under)
            return None
        pan = self.camera.panning(self.plot.view, self.point) if self.camera else lambda to: None
        if button == pygame.BUTTON_MIDDLE or tool == "pan":
            return self._gesture(pan)
        if carrying := self._carrying(landmarks):
            return self._gesture(carrying, partial(tools.use, under, shift) if under else None)
        if isinstance(under, str) and tool == "edge":
            return self._drawing_an_edge(under)
        if under:
            movable = isinstance(under, str) and tool == "node"
            move = self._moving(str(under)) if movable else lambda to: None
            return self._gesture(move, partial(tools.use, under, shift))

        def click() -> None:
            tools.source = None
            if tool == "node" and adding:
                tools.open(tools.add(self.plot.view, self.point))

        return self._gesture(pan, click)

    def _gesture(self, move: Move, click: Callable[[], object] | None = None) -> Drag:
        """Return a drag that makes one undo step, or is a click if the pointer hardly moves."""
        drag = Drag(move, self.tools.editor.history.commit)
        return drag_or_click(self.point, drag, click, self.finger)

    def _moving(self, name: str) -> Move:
        view = self.plot.view
        offset, room = np.subtract(view.point(name), self.point), view.box.inset(8)
        return lambda to: self.tools.move(view, name, tuple(clamped(offset + to, room)))

    def _carrying(self, landmarks: Sequence[str]) -> Move | None:
        """Return the move that carries a pressed flag or landmark to the nearest node."""
        plot, tools = self.plot, self.tools

        def is_pressed(node: int, badge: int) -> bool:
            reach = max(plot.badge_radius, self.finger * 0.8)
            return dist(plot.badge(node, badge), self.point) <= reach

        def carry_flag(moved: Callable[[str], GraphLayout], to: Point) -> None:
            tools.editor.history.show(moved(hits.nearest_node(plot, to)))

        def carry_landmark(moved: str, to: Point) -> None:
            now = (hits.nearest_node(plot, to) if each == moved else each for each in landmarks)
            tools.editor.history.show(tools.layout.searched_with(landmarks=(*dict.fromkeys(now),)))

        for index, node in enumerate(plot.flags):
            if is_pressed(node, min(index, 1)):
                return partial(carry_flag, goals.carrying(tools.layout, index))
        for landmark in landmarks:
            if is_pressed(plot.view.graph.node(landmark), 2):
                return partial(carry_landmark, landmark)
        return None

    def _drawing_an_edge(self, tail: str) -> Drag:
        """Return a drag that joins a node to another, or to a new node where the drag ends."""
        tools, plot, last = self.tools, self.plot, self.point

        def move(point: Point) -> None:
            nonlocal last
            tools.source, last = tail, point

        def end() -> None:
            tools.source, node = None, hits.node_at(plot, last, plot.radius + 12)
            if node is not None and plot.view.graph.names[node] != tail:
                tools.join(tail, plot.view.graph.names[node])
            elif node is None and plot.view.box.holds(last):
                tools.join(tail, tools.add(plot.view, last))

        return drag_or_click(self.point, Drag(move, end), partial(tools.use, tail), self.finger)
