"""Moving flags, and drawing, changing and erasing obstacles. Places here are on the ground."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist, floor, log10

import numpy as np

from core.errors import EditError, LabError
from core.spaces.polygons import edits
from core.spaces.polygons.land import SIDES
from core.spaces.polygons.layout import PolygonLayout
from core.spaces.polygons.points import Point
from game.documents.editor import Editor
from game.spaces.editing import Editing, sentence
from game.spaces.polygons.shapes import Shapes
from game.spaces.signs import FLAGS
from game.widgets.ui import Drag

REACH = 9
"""A mouse takes hold of a corner from this many points away."""
LIVE_CORNERS = 1500
"""With more corners than this, the mesh is made again only when a drag ends."""
DRAG_SIDES = {30: SIDES, 150: 16, LIVE_CORNERS: 8}
"""During a drag on ground of up to so many corners, the margin has so many sides to a circle."""
RADIUS_COST = 5
"""With a radius, a corner takes about as long to mesh as this many do without."""

Edit = Callable[[PolygonLayout], PolygonLayout]


def _coarsened(layout: PolygonLayout, radius: float) -> PolygonLayout:
    """Return the layout to edit during a drag, so that the mesh and the path can keep up."""
    fitting = (sides for most, sides in DRAG_SIDES.items() if layout.land.corner_count <= most)
    return edits.with_sides(layout, next(fitting, SIDES)) if radius else layout


class PolygonTools(Editing):
    """A drag shows each valid result, and keeps the last one while its shape is invalid."""

    layout: PolygonLayout

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.scale = 1.0
        self.reach: float = REACH
        self.held: Drag | None = None
        """This is the drag that the keyboard has begun."""
        self.outline: Sequence[Point] = ()
        self.corners: list[Point] = []
        """`outline` is the obstacle being dragged, and `corners` one that is not closed yet."""
        self._fault: tuple[str, object] = "", None
        self._pending: Edit | None = None
        self._before = self.layout

    @property
    def fault(self) -> str:
        """This says why the last change was refused, until anything else changes."""
        words, layout = self._fault
        return words if layout is self.editor.layout else ""

    @fault.setter
    def fault(self, words: str) -> None:
        self._fault = words, self.editor.layout

    def snapped(self, place: Point) -> Point:
        """Round a place to the digits that the pointer can mean, or to whole cells of a grid."""
        step = max(10.0 ** floor(log10(14 / self.scale)), 1e-6)
        step = 1.0 if self.layout.settings.moves else step
        return edits.rounded((round(place[0] / step) * step, round(place[1] / step) * step))

    def obstacle_at(self, place: Point) -> tuple[int, int | None] | None:
        """Return the index of the obstacle at a place, and of its corner there, if any."""
        shapes = Shapes.of(self.layout.land)
        index = shapes.obstacle_at(place)
        corner = shapes.corner_near(place, self.reach / self.scale)
        return corner or (None if index is None else (index, None))

    def begin(self, place: Point, tool: str) -> Drag | None:
        """Use a tool at a place, and return the drag that this begins, if any."""
        self._before, self.fault, obstacles = self.layout, "", self.layout.land.obstacles
        if tool == "erase":
            if found := self.obstacle_at(place):
                self.apply(partial(edits.with_obstacle, index=found[0], outline=()))
            return None
        if tool == "corners":
            self._add_corner(place)
            return None
        away = {flag: dist(getattr(self.layout, flag), place) * self.scale for flag in FLAGS}
        if away[flag := min(away, key=away.__getitem__)] <= self.reach + 5:
            return Drag(partial(self.carry, flag), self.end)
        if tool == "box":
            first = self.snapped(place)
            return self._shaping(len(obstacles), lambda to: edits.box(first, self.snapped(to)))
        if tool == "pan" or not (found := self.obstacle_at(place)):
            return None
        (index, corner), old = found, obstacles[found[0]]

        def changed(to: Point) -> list[Point]:
            dx, dy = self.snapped((to[0] - place[0], to[1] - place[1]))
            moving = range(len(old)) if corner is None else [corner]
            return [(x + dx, y + dy) if n in moving else (x, y) for n, (x, y) in enumerate(old)]

        return self._shaping(index, changed)

    def _shaping(self, index: int, shape: Callable[[Point], Sequence[Point]]) -> Drag:
        self._before = _coarsened(self._before, self._before.land.radius)
        step = edits.dragging(self._before, index)

        def move(to: Point) -> None:
            if (outline := shape(to)) == self.outline:
                return
            self.outline, (low, high) = outline, self.layout.land.bounds
            if (np.max(outline, 0) <= low).any() or (np.min(outline, 0) >= high).any():
                self.fault = "An obstacle must be on the ground, at least in part."
            elif self._is_live:
                self._show(lambda _: step(outline))
            else:
                self._pending = partial(edits.with_obstacle, index=index, outline=outline)

        return Drag(move, self.end)

    def carry(self, flag: str, place: Point) -> None:
        in_a_cell = floor(place[0]) + 0.5, floor(place[1]) + 0.5
        place = in_a_cell if self.layout.settings.moves else self.snapped(place)
        if place != getattr(self.layout, flag):
            self._show(
                lambda _: _coarsened(self.layout, self.layout.land.radius).but(**{flag: place})
            )

    def set_radius(self, radius: float) -> None:
        self._before = self._before if self._pending else _coarsened(self.layout, radius)
        self.attempt(partial(edits.with_radius, radius=radius))

    def attempt(self, edit: Edit) -> None:
        """Show an edit of the layout as it was when the drag began, or put it off if it is slow."""
        if self._is_live:
            self._show(edit)
        else:
            self._pending = edit

    @property
    def _is_live(self) -> bool:
        return self._before.land.corner_count <= LIVE_CORNERS

    def _show(self, edit: Edit) -> None:
        try:
            self.editor.history.show(edit(self._before))
        except LabError as error:
            self.fault = f"Not there: {error}."
        else:
            self.fault = ""

    def end(self) -> None:
        pending, fault, shown = self._pending, self.fault, self.layout
        self._pending, self.outline = None, ()
        if shown.land.most_sides != SIDES or shown.land.dragged:
            self.editor.history.cancel()
            self.apply(lambda _: edits.settled(shown), shown)
        self.editor.history.commit()
        self.fault = fault
        if pending:
            self.apply(pending)

    def put_down(self) -> None:
        held, self.held = self.held, None
        if held:
            held.end()

    def cancel(self) -> None:
        self.held, self._pending, self.outline, self.fault, self.corners = None, None, (), "", []
        self.editor.history.cancel()

    def apply(self, edit: Edit, like: PolygonLayout | None = None) -> None:
        """Make a whole edit, on another thread if its result, or one `like` it, is slow to mesh."""

        def made(layout: PolygonLayout) -> PolygonLayout:
            try:
                Shapes.of((after := edit(layout)).land)
            except LabError as error:
                raise EditError(sentence(error)) from error
            return after

        land = (like or self.layout).land
        if land.corner_count * (RADIUS_COST if land.radius else 1) > LIVE_CORNERS:
            self.editor.change_slowly("Making the mesh", made, lambda: None)
        else:
            self.editor.change(made)

    def undo_corner(self) -> None:
        del self.corners[-1:]

    def _add_corner(self, place: Point) -> None:
        """A click on the first corner, or on the last again, closes the outline."""
        ends = self.corners[:1] + self.corners[-1:]
        if not any(dist(end, place) * self.scale <= self.reach for end in ends):
            self.corners.append(self.snapped(place))
        elif len(self.corners) > 2:
            outline, self.corners, last = self.corners, [], len(self.layout.land.obstacles)
            self.apply(partial(edits.with_obstacle, index=last, outline=outline))
