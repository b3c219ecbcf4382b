"""A few rows of a search tree, for any space that can draw one of its states."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from core.derived import Latest
from core.layout import Place
from core.replay.marks import EXPANDING
from core.search.cost import counted
from core.search.events import NO_PARENT
from game.spaces.board import Spot
from game.spaces.branches import Branches, TreeNode
from game.spaces.colours import alert_colour, heat_colour, mark_colour
from game.spaces.picture import Picture
from game.spaces.signs import Pen, lines, ruler
from game.theme import TINY, Colour, Theme, mix
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.ui import Control, Ui

GAP, LABEL, MARGIN = 20, 17, 18
SHORTEST_EDGE, LONGEST_EDGE = 20, 52
MOST_ACROSS = 5
BEND = np.array([(t * t * (3 - 2 * t), t * (1.5 - 1.5 * t + t * t)) for t in np.linspace(0, 1, 9)])
"""An edge passes through these shares of the way across and of the way down."""


class StateArt(NamedTuple):
    """A space tells the tree how to draw one of its states."""

    fit: Callable[[Box], Box]
    """This returns the box that a state needs, given the most room that it can have."""
    draw: Callable[[Pen, Box, Place, Colour, Colour | None], object]
    """This draws a state in a box, with a colour for its background and perhaps one for its rim."""
    needs_names: bool = True
    """If this is true, each state is labelled with the name that captions give it."""


class PlacedNode(NamedTuple):
    node: TreeNode
    state: Place
    box: Box
    parent: "PlacedNode | None"
    on_route: bool

    def at(self, x: float) -> "PlacedNode":
        node, state, (_, y, w, h), parent, on_route = self
        return PlacedNode(node, state, Box(x - w / 2, y, w, h), parent, on_route)


_PIXELS = Latest[pygame.Surface]()


class Tree:
    """Only the rows that fit are shown, so the states stay legible however large the search."""

    def __init__(self, box: Box, branches: Branches, art: StateArt, scroll: int = 0) -> None:
        """`scroll` counts rows from the start of a solution, or from the end of any other route."""
        self.box, self.branches, self.art, self.picture = box, branches, art, branches.picture
        route, state, height = branches.route, self.picture.state, box.h - 2 * MARGIN
        self._size = art.fit(Box(0, 0, box.w / 4 - 8, (height - SHORTEST_EDGE) / 2 - LABEL))
        self._pitch, tall = min(max(self._size.w, 48) + GAP, box.w / 4), self._size.h + LABEL
        self._across = int(min(box.w / self._pitch + 0.01, MOST_ACROSS))
        least = 2 if height >= 2 * tall + SHORTEST_EDGE / 2 else 1
        count = max(int((height + SHORTEST_EDGE * 1.5) / (tall + SHORTEST_EDGE * 1.5)), least)
        self._drop = tall + min((height - count * tall) / max(count - 1, 1), LONGEST_EDGE)
        event = state.latest if state and not branches.is_solution else None
        spare = bool(
            event and event.kind in EXPANDING and count > 1
        )  # Its children will need a row.
        last = max(len(route) + spare - count, 0)
        usual = 0 if branches.is_solution else last
        self.top = min(max(usual + scroll, 0), last)
        self.scroll = self.top - usual
        self.rows: list[list[PlacedNode]] = []
        self._left_out: dict[TreeNode, int] = {}
        """Each of these nodes has so many more children than there is room for."""
        if route:
            self.rows.append([self._placed(route[self.top], None, True).at(box.cx)])
        while 0 < len(self.rows) < count and (row := self._next_row()):
            self.rows.append(row)

    @property
    def nodes(self) -> list[PlacedNode]:
        return [placed for row in self.rows for placed in row]

    def _placed(self, node: TreeNode, parent: PlacedNode | None, on_route: bool) -> PlacedNode:
        box = self._size._replace(y=self.box.y + MARGIN + len(self.rows) * self._drop)
        state = self.picture.layout.ground.place(node.event.node)
        return PlacedNode(node, state, box, parent, on_route)

    def _family(self, parent: PlacedNode) -> list[PlacedNode]:
        """Place a node's children. Each move has a slot, so a new child pushes no other aside."""
        branches, event, depth = self.branches, parent.node.event, self.top + len(self.rows)
        onward = branches.route[depth:][: parent.on_route]
        children = branches.children(parent.node, depth - 1 if parent.on_route else None)
        known = {child.event.node: child for child in children + onward}
        slots = [n for n, _ in branches.neighbours(event.node) if n != event.parent or n in known]
        if len(slots) > self._across:  # Keep the child that is on the route, and the first others.
            first = [*dict.fromkeys([*(each.event.node for each in onward), *known])]
            slots = [node for node in known if node in first[: self._across]]
            self._left_out[parent.node] = len(known) - len(slots)
        if not slots:
            return []
        pitch = self._pitch if parent.parent else min(self.box.w / len(slots), 2.4 * self._pitch)
        xs = (parent.box.cx + (index - (len(slots) - 1) / 2) * pitch for index in range(len(slots)))
        filled = [(known[node], x) for node, x in zip(slots, xs, strict=True) if node in known]
        return [self._placed(child, parent, child in onward).at(x) for child, x in filled]

    def _next_row(self) -> list[PlacedNode]:
        """Return as many whole families as there is room for, the nearest to the route first."""
        above, box, pitch = self.rows[-1], self.box, self._pitch
        middle = next((each.box.cx for each in above if each.on_route), box.cx)
        row: list[PlacedNode] = []
        for parent in sorted(above, key=lambda each: abs(each.box.cx - middle)):
            if len(row) + len(family := self._family(parent)) <= self._across:
                row += family
        row.sort(key=lambda each: (each.parent.box.cx if each.parent else 0, each.box.cx))
        # Nodes do not overlap if their positions, less a pitch for each node before, never fall.
        steps = np.arange(len(row)) * pitch
        wanted = np.array([each.box.cx for each in row]) - steps
        level = (np.maximum.accumulate(wanted) + np.minimum.accumulate(wanted[::-1])[::-1]) / 2
        level = level.clip(box.x + pitch / 2, box.right - pitch * (len(row) - 0.5))
        return [each.at(x) for each, x in zip(row, (level + steps).tolist(), strict=True)]

    def draw(self, pen: Pen, ringed: Place | None = None) -> None:
        """Draw the tree or, on a screen where it has not changed, copy its last pixels."""
        picture = self.picture
        if isinstance(pen, Figure) or picture.audit or picture.heat or not picture.state:
            self._draw(pen, ringed)
            return
        rect, state = pen.rect(self.box).clip(pen.surface.get_clip()), picture.state
        moment = state.cursor, len(state.timeline), picture.current, self.branches.is_solution
        key = rect, pen.theme, pen.scale, picture.show, ringed, self.top, moment
        if pen.over and (kept := _PIXELS.get(state, key)):
            pen.surface.blit(kept, rect)
        else:
            self._draw(pen, ringed)
            _PIXELS.put(state, pen.surface.subsurface(rect).copy(), key)

    def _edges(self, on_route: bool) -> np.ndarray:
        """Return the points of a curve to each node from its parent."""
        ends = [
            (parent.box.cx, parent.box.bottom + LABEL + 2, box.cx, box.y - 2)
            for _, _, box, parent, is_on in self.nodes
            if parent and is_on == on_route
        ]
        above, below = np.reshape(ends, (-1, 2, 1, 2)).swapaxes(0, 1)
        return np.asarray(above + (below - above) * BEND)

    def _draw(self, pen: Pen, ringed: Place | None) -> None:
        theme, is_solution = pen.theme, self.branches.is_solution
        bold = theme.path if is_solution else theme.ink
        lines(pen, self._edges(on_route=False), mix(theme.line, theme.muted, 0.3), 1.2)
        lines(pen, self._edges(on_route=True), bold, 2.4)
        parents = [each.parent for each in self.nodes]
        for each in self.nodes:
            is_current = each.node == self.branches.route[-1] and self.picture.current is not None
            rim = bold if is_current or (each.on_route and is_solution) else None
            rim = theme.accent if each.state == ringed else rim
            self.art.draw(pen, each.box, each.state, self._colour(theme, each), rim)
            self._draw_labels(pen, each)
            if (more := self._left_out.get(each.node)) and each in parents:
                words = f"{more:,} more {'child' if more == 1 else 'children'}"
                beside = Box(self.box.x, each.box.bottom, each.box.x - self.box.x - 4, LABEL)
                pen.text(words, beside, TINY, theme.muted, "right")
        self._draw_ends(pen)

    def _colour(self, theme: Theme, placed: PlacedNode) -> Colour:
        audit, heat = self.picture.audit, self.picture.heat
        node = audit.layout.ground.node(placed.state) if audit else placed.node.event.node
        if audit and audit.over[node]:
            return alert_colour(theme)
        if heat and (level := heat.levels[node]):
            return heat_colour(theme, int(level))
        return mark_colour(theme, placed.node.mark)

    def _draw_labels(self, pen: Pen, placed: PlacedNode) -> None:
        picture, event, box = self.picture, placed.node.event, placed.box
        layout, shown, numbers = (
            picture.layout,
            partial(picture.layout.shown, places=1),
            picture.show.numbers,
        )
        g, h, f = map(shown, event[2:5])
        quiet, bold = (f"{g}+{h}=" if event.f == event.g + event.h else "f = "), f
        if audit := picture.audit:
            node = audit.layout.ground.node(placed.state)
            quiet, bold = f"{shown(int(audit.estimate[node]))} vs ", shown(int(audit.true[node]))
        elif numbers == "off" or not picture.state:
            return
        elif numbers in ("g", "h", "f"):
            quiet, bold = f"{numbers} = ", shown(getattr(event, numbers))
        elif layout.heuristic_used == "none":
            quiet, bold = "g = ", g
        width, theme = ruler(pen).width, pen.theme
        if width(quiet + bold, TINY) > self._pitch - 2:
            quiet = ""
        first, second = width(quiet, TINY), width(bold, strong := TINY.strong)
        x, y = box.cx - (first + second) / 2, box.bottom + 3
        pen.text(quiet, Box(x, y, first + 2, LABEL - 2), TINY, theme.muted)
        pen.text(bold, Box(x + first, y, second + 2, LABEL - 2), strong, theme.ink)
        is_named = self.art.needs_names and picture.current is not None and self._pitch > 60
        if is_named and placed.state != layout.goal:
            name, above = layout.called(event.node), Box(0, box.y - 17, box.x + box.w * 0.25, 13)
            pen.fill(corner := above.cut_right(width(name, TINY) + 4)[0], theme.card, 3)
            pen.text(name, corner, TINY, theme.muted, "centre")
        state = None if self.branches.is_counting else picture.state
        if numbers == "visits" and state and state.visits[event.node] > 1:
            times = f"×{state.visits[event.node]}"
            badge = Box(box.right, box.y - 9, 0, 0).centred(width(times, TINY) + 8, 15)
            pen.fill(badge, theme.ink, 7.5)
            pen.text(times, badge, TINY, theme.card, "centre")

    def _draw_ends(self, pen: Pen) -> None:
        """Say how much of the route lies above the first row and below the last."""
        branches, layout, muted = self.branches, self.picture.layout, pen.theme.muted
        if self.rows and (first := self.rows[0][0]).node.event.parent != NO_PARENT:
            end = "goal" if branches.is_backward else "start"
            far = ("" if layout.steps_are_equal else "cost ") + layout.amount(first.node.event.g)
            words, left = f"{far} from the {end}", first.box.right + 12
            beside = first.box._replace(x=left, w=self.box.right - left)
            pen.text(
                words if ruler(pen).width(words, TINY) <= beside.w else "…", beside, TINY, muted
            )
        if (below := branches.length - self.top - len(self.rows)) > 0:
            words = counted(below, f"more {layout.step}") + " to the goal" * branches.is_solution
            row = self.box._replace(y=self.rows[-1][0].box.bottom + LABEL + 3, h=MARGIN - 4)
            pen.text(words, row, TINY, muted, "centre")


class TreeCursor:
    """This keeps a tree's scroll from frame to frame, and finds the node that is pointed at."""

    tree: Tree

    def __init__(self, name: str) -> None:
        self.name = name
        self.pointed: PlacedNode | None = None
        self._moment: object = None
        self._scroll = self._row = self._aside = 0

    def scroll_for(self, picture: Picture) -> int:
        """Return the scroll in rows, which goes back to 0 whenever the search moves."""
        if self._moment != (moment := (id(picture.layout), picture.state and picture.state.cursor)):
            self._moment, self._scroll = moment, 0
        return self._scroll

    def follow(self, ui: Ui, tree: Tree) -> Place | None:
        """Take up this frame's tree, and return the state that is pointed at in it."""
        self.tree, self._scroll, self.pointed = tree, tree.scroll, None
        if ui.focus == self.name and tree.rows:
            self._row = min(self._row, len(tree.rows) - 1)
            row = tree.rows[self._row]
            middle = next((index for index, each in enumerate(row) if each.on_route), 0)
            self._aside = min(max(self._aside, -middle), len(row) - 1 - middle)
            self.pointed = row[middle + self._aside]
        elif ui.hovered == self.name and (point := ui.pointer):
            self.pointed = next((it for it in tree.nodes if it.box.inset(-4).holds(point)), None)
        return self.pointed.state if self.pointed else None

    def spot(self, state: Place) -> Spot | None:
        """Return where a state is drawn, if it is the one that is pointed at."""
        node = self.pointed
        if not node or node.state != state:
            return None
        return Spot((node.box.cx, node.box.cy), node.box.w / 2 - 4)

    def add_control(self, ui: Ui, pick: Callable[[Place], object] | None) -> None:
        box, noun = self.tree.box, self.tree.picture.layout.noun
        tip = f"The tree. Arrow keys go from {noun} to {noun}, and along the route"
        press = partial(pick, self.pointed.state) if pick and self.pointed else None
        if self.tree.rows:
            ui.add(Control(self.name, box, tip, press, None, self._key, self._wheel, quiet=True))

    def _wheel(self, point: Point, amount: float) -> None:
        self._scroll -= round(amount)

    def _key(self, event: pygame.Event) -> bool:
        across, down = ARROWS.get(event.key, (0, 0))
        self._aside = 0 if down else self._aside + across
        if 0 <= self._row + down < len(self.tree.rows):
            self._row += down
        else:
            self._scroll += down
        return event.key in ARROWS
