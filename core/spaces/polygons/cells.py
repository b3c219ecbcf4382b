"""Turning a grid into polygons, and back again to search the same trip over cells."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

import numpy as np

from core.derived import cached
from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.replay.recording import record
from core.replay.timeline import Timeline
from core.search.best_first import astar
from core.search.outcome import Found, Outcome
from core.search.rules import Rules
from core.spaces.grid import kernel
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import MAX_SIDE, Grid
from core.spaces.grid.problem import GridProblem
from core.spaces.polygons.land import TOO_MANY, Land, Obstacle
from core.spaces.polygons.layout import PolygonLayout, PolygonSettings
from core.spaces.polygons.mesh import WALL, Mesh
from core.spaces.polygons.points import GRAIN, MOST_CORNERS
from core.spaces.polygons.problem import MeshProblem

NOTE = "The same trip over polygons. Pick the table's first row to see it over cells."


def _without_holes(shape: Any) -> Iterator[Any]:
    """Cut a shape until no piece has a hole, since an obstacle is a single outline."""
    import shapely

    if not shape.interiors:
        yield shape
        return
    west, north, east, south = shape.bounds
    cut = sorted(hole.bounds[0] for hole in shape.interiors)[len(shape.interiors) // 2]
    for half in (shapely.box(west, north, cut, south), shapely.box(cut, north, east, south)):
        for part in shapely.get_parts(shape & half):
            yield from _without_holes(part) if part.area else ()


def _obstacles(walls: np.ndarray) -> Iterator[Obstacle]:
    import shapely

    padded, sides = np.pad(walls, 1), []
    for axis, way in ((0, (1, 0)), (1, (0, 1))):
        corners = np.argwhere(np.diff(padded, axis=axis))[:, ::-1] - way
        sides.append(np.stack([corners, corners + way], axis=1))
    lines: Any = shapely.linestrings(np.concatenate(sides))
    faces = shapely.get_parts(shapely.polygonize(lines))
    x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    shapes = faces[walls[y, x]]
    has_holes = shapely.get_num_interior_rings(shapes) > 0
    parts = [*shapes[~has_holes], *chain.from_iterable(map(_without_holes, shapes[has_holes]))]
    rings = shapely.simplify(shapely.normalize(np.array(parts, object)), 0)
    points, owners = shapely.get_coordinates(rings, return_index=True)
    listed, ends = [*map(tuple, points.tolist())], np.bincount(owners).cumsum().tolist()
    return (tuple(listed[begin : end - 1]) for begin, end in pairwise([0, *ends]))


def meshed(layout: Layout) -> PolygonLayout:
    """Turn a grid's walls into obstacles, and put each flag in the middle of its cell."""
    if not isinstance(layout, GridLayout):
        raise LabError("only a grid can be turned into a mesh")
    if layout.other_goals:
        raise LabError(f"a mesh has one goal, and this grid has {len(layout.goals):,}")
    walls = layout.grid.cells == 0
    around = np.diff(np.diff(np.pad(walls, 1).astype(np.int8), axis=0), axis=1)
    if (corners := int(np.abs(around).sum())) > MOST_CORNERS:
        raise LabError(f"this grid's walls have {corners:,} corners, and {TOO_MANY}")
    size = float(layout.grid.width), float(layout.grid.height)
    land = Land(size, tuple(sorted(_obstacles(walls))))
    start, goal = ((x + 0.5, y + 0.5) for x, y in (layout.start, layout.goal))
    settings = PolygonSettings(layout.settings.moves)
    return PolygonLayout(land, start, goal, settings, layout.name, NOTE)


def left_behind(layout: Layout) -> str:
    """Say what a mesh cannot keep of a grid."""
    assert isinstance(layout, GridLayout)
    lost = ["Terrain becomes plain ground."] if layout.grid.steepest > 1 else []
    if layout.settings.moves == 8 and layout.settings.corners != "never":
        lost.append("No step may cut a corner.")
    if layout.settings.king_moves:
        lost.append("A diagonal costs its true length.")
    if layout.settings.radius or layout.settings.turn_cost:
        lost.append("The radius and the cost of turning are left behind.")
    return " ".join(lost)


def _wall_ends(land: Land) -> np.ndarray:
    """Return the two ends of every edge of the mesh that has no polygon beyond it."""
    mesh = land.mesh
    return np.asarray(mesh.places[np.stack([mesh.corners, mesh.onward])[:, mesh.beyond == WALL]])


@cached
def _follows_a_grid(land: Land) -> bool:
    ends, floor = _wall_ends(land), land.floor
    fits = not isinstance(floor, Mesh) and all(s % 1 == 0 and s <= MAX_SIDE for s in floor)
    return fits and not (ends % GRAIN).any() and bool((ends[0] == ends[1]).any(1).all())


def objection(layout: PolygonLayout) -> str | None:
    if not layout.settings.moves:
        return "To search cells, give moves 4 or 8."
    if not _follows_a_grid(layout.land):
        return "There are no cells to search: the ground's edges no longer follow a grid."
    if any(each % 1 != 0.5 for each in (*layout.start, *layout.goal)):
        return "To search cells, each flag must stand in the middle of one."
    return None


@cached
def grid_of(land: Land) -> Grid:
    """Return the grid that the ground follows, by summing its upright edges along each row."""
    ends, (width, height) = _wall_ends(land) // GRAIN, map(round, land.bounds[1])
    changes = np.zeros((height + 1, width + 1), np.int8)
    upright = ends[:, ends[0, :, 0] == ends[1, :, 0]].astype(np.int64)
    for (xs, ys), sign in zip(upright.transpose(0, 2, 1), (-1, 1), strict=True):
        np.add.at(changes, (ys, xs), sign)
    return Grid(changes.cumsum(0, np.int8).cumsum(1, np.int8)[:-1, :-1].view(np.uint8))


def search(problem: MeshProblem, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    """Run the grid's own A*, and return its path as the points at which it bends."""
    layout = problem.layout
    settings = GridSettings(layout.settings.moves, heuristic=layout.heuristic_used)
    start, goal = ((int(x), int(y)) for x, y in (layout.start, layout.goal))
    own = GridProblem(GridLayout(grid_of(layout.land), start, goal, settings))
    compiled = kernel.record_if_able(own, rules, timeline)
    outcome = yield from compiled or record(astar(own, rules), timeline)
    if not isinstance(outcome, Found):
        return outcome
    steps = np.diff(cells := outcome.nodes)
    bends = cells[[0, *(np.flatnonzero(np.diff(steps)) + 1), -1][: len(cells)]]
    return Found([*map(layout.land.middle_of_cell, bends.tolist())], outcome.cost)
