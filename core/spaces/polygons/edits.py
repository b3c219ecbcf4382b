"""Changes to the ground. Each raises `LabError` if the result could not be searched."""

from collections.abc import Callable, Sequence

from core.spaces.polygons.land import SIDES, Obstacle
from core.spaces.polygons.layout import PolygonLayout
from core.spaces.polygons.points import FURTHEST, Point, dot_of, point_of, side


def rounded(point: Point) -> Point:
    """Return a point as a file would keep it: within the limits, and to six decimals."""
    x, y = (min(max(each, -FURTHEST), FURTHEST) for each in point)
    return point_of(dot_of((x, y)))


def with_obstacle(layout: PolygonLayout, index: int, outline: Sequence[Point]) -> PolygonLayout:
    """Replace the obstacle at an index, or add one beyond the last. No outline removes it."""
    old, new = layout.land.obstacles, [tuple(map(rounded, outline))] if outline else []
    return layout.on(layout.land.but(obstacles=(*old[:index], *new, *old[index + 1 :])))


def dragging(layout: PolygonLayout, index: int) -> Callable[[Sequence[Point]], PolygonLayout]:
    """Return a `with_obstacle` for the steps of one drag, which meshes less of the ground.

    Its meshes number their polygons in another way, so the last must be `settled`.
    """
    land = layout.land
    before, after = land.obstacles[:index], land.obstacles[index + 1 :]
    dragged = None if land.radius else (index, land.but(obstacles=before + after))

    def step(outline: Sequence[Point]) -> PolygonLayout:
        obstacles = (*before, tuple(map(rounded, outline)), *after)
        return layout.on(land.but(obstacles=obstacles, dragged=dragged))

    return step


def settled(layout: PolygonLayout) -> PolygonLayout:
    """Return the layout as its file would give it, with none of the short cuts of a drag."""
    return layout.on(layout.land.but(most_sides=SIDES))


def with_radius(layout: PolygonLayout, radius: float) -> PolygonLayout:
    radius = round(radius, 6)
    return layout if radius == layout.land.radius else layout.on(layout.land.but(radius=radius))


def with_sides(layout: PolygonLayout, sides: int) -> PolygonLayout:
    """Return the layout with a finer or a rougher margin: this many sides to a circle."""
    same = sides == layout.land.most_sides
    return layout if same else layout.on(layout.land.but(most_sides=sides))


def cleared(layout: PolygonLayout) -> PolygonLayout:
    return layout.on(layout.land.but(obstacles=()))


def box(one: Point, other: Point) -> Obstacle:
    return one, (other[0], one[1]), other, (one[0], other[1])


def contains(outline: Obstacle, point: Point) -> bool:
    """Return whether a point is inside an outline, by counting the edges that a ray crosses."""
    crossings = (
        (a[1] > point[1]) != (b[1] > point[1]) and (side(a, b, point) > 0) == (a[1] < b[1])
        for a, b in zip(outline, [*outline[1:], outline[0]], strict=True)
    )
    return sum(crossings) % 2 == 1
