"""What a press on a graph begins: a click, or the drag of a node, a flag, an edge or the view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist

import numpy as np
import pygame

from game.spaces.camera import SLIP, Camera, drag_or_click
from game.spaces.geometry import clamped
from game.spaces.graph import aim
from game.spaces.graph.hand import Hand
from game.spaces.graph.plan import Plan
from game.spaces.signs import FLAGS
from game.widgets.box import Point
from game.widgets.ui import Drag

Move = Callable[[Point], object]


@dataclass(frozen=True)
class Press:
    hand: Hand
    camera: Camera
    plan: Plan
    """As it was at the press."""
    point: Point
    finger: float
    """The radius of what presses; 0 for a mouse."""

    def begin(self, button: int, landmarks: Sequence[str]) -> Drag | None:
        hand, tool, form = self.hand, self.hand.editor.tool, self.hand.form
        under = aim.under(self.plan, self.point, self.finger)
        # A click away from a form only ends it, unless nodes are being added one after another.
        adding = not form or (not form.fault and hand.is_new(form.old))
        hand.finish()
        under = under if hand.is_there(under) else None
        if button == pygame.BUTTON_RIGHT:
            if under:
                hand.delete(under)
            return None
        pan = self.camera.panning(self.plan.view, self.point)
        if button == pygame.BUTTON_MIDDLE or tool == "pan":
            return self._gesture(pan)
        if carrying := self._carrying(landmarks):
            return self._gesture(carrying, partial(hand.use, under) if under else None)
        if isinstance(under, str) and tool == "edge":
            return self._drawing_an_edge(under)
        if under:
            movable = isinstance(under, str) and tool == "node"
            move = self._moving(str(under)) if movable else lambda to: None
            return self._gesture(move, partial(hand.use, under))

        def click() -> None:
            hand.source = None
            if tool == "node" and adding:
                hand.open(hand.add(self.plan.view, self.point))

        return self._gesture((lambda to: None) if self.finger else pan, click)

    def _gesture(self, move: Move, click: Callable[[], object] | None = None) -> Drag:
        """Return a drag that makes one undo step, or is a click if the pointer hardly moves."""
        drag = Drag(move, self.hand.editor.history.commit)
        return drag_or_click(self.point, drag, click, max(SLIP, self.finger / 2))

    def _moving(self, name: str) -> Move:
        view = self.plan.view
        offset, room = np.subtract(view.point(name), self.point), view.box.inset(8)
        return lambda to: self.hand.move(view, name, tuple(clamped(offset + to, room)))

    def _carrying(self, landmarks: Sequence[str]) -> Move | None:
        """A flag or a landmark jumps to the nearest node."""
        plan, hand = self.plan, self.hand

        def is_pressed(node: int, badge: int) -> bool:
            reach = max(plan.badge_radius, self.finger * 0.8)
            return dist(plan.badge(node, badge), self.point) <= reach

        def carry_flag(flag: str, to: Point) -> None:
            hand.carry(flag, aim.nearest_node(plan, to))

        def carry_landmark(moved: str, to: Point) -> None:
            now = (aim.nearest_node(plan, to) if each == moved else each for each in landmarks)
            hand.editor.history.show(hand.layout.searched_with(landmarks=(*dict.fromkeys(now),)))

        for index, flag in enumerate(FLAGS):
            if is_pressed(plan.flags[index], index):
                return partial(carry_flag, flag)
        for landmark in landmarks:
            if is_pressed(plan.view.graph.node(landmark), 2):
                return partial(carry_landmark, landmark)
        return None

    def _drawing_an_edge(self, tail: str) -> Drag:
        """To another node, or to a new one where the drag ends. Two clicks do as well."""
        hand, plan, last = self.hand, self.plan, self.point

        def move(point: Point) -> None:
            nonlocal last
            hand.source, last = tail, point

        def end() -> None:
            hand.source, node = None, aim.node_at(plan, last, plan.radius + 12)
            if node is not None and plan.view.graph.names[node] != tail:
                hand.join(tail, plan.view.graph.names[node])
            elif node is None and plan.view.box.holds(last):
                hand.join(tail, hand.add(plan.view, last))

        return drag_or_click(self.point, Drag(move, end), partial(hand.use, tail))
