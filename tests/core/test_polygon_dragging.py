"""The mesh that is patched in the middle of a drag, against one that is made afresh."""

import random

import pytest

from core.errors import LabError
from core.runs.run import Run
from core.spaces.polygons import boulders, edits
from core.spaces.polygons.land import Land
from core.spaces.polygons.layout import PolygonLayout


def polygons(layout):
    mesh = layout.land.mesh
    return {frozenset(mesh.dots[corner] for corner in each) for each in mesh.polygons}


def steps(layout, rng, offset):
    """Yield each step of some drags, with the same layout meshed afresh."""
    for index in rng.sample(range(len(layout.land.obstacles)), 3):
        step = edits.dragging(layout, index)
        for _ in range(8):
            dx, dy = offset(), offset()
            outline = [(x + dx, y + dy) for x, y in layout.land.obstacles[index]]
            try:
                fresh = edits.with_obstacle(layout, index, outline)
            except LabError:
                with pytest.raises(LabError):
                    step(outline)
            else:
                yield step(outline), fresh


@pytest.mark.parametrize("seed", range(3))
def test_among_boulders_a_drag_shows_the_polygons_that_it_will_leave(seed):
    rng, layout = random.Random(seed), boulders.generate((100, 60), seed)
    pairs = list(steps(layout, rng, lambda: round(rng.uniform(-15, 15), 3)))
    assert all(polygons(patched) == polygons(fresh) for patched, fresh in pairs)
    assert any(patched.land.mesh != fresh.land.mesh for patched, fresh in pairs)
    assert all(edits.settled(patched).land.mesh == fresh.land.mesh for patched, fresh in pairs)


@pytest.mark.parametrize("seed", range(6))
def test_among_boxes_that_touch_a_drag_shows_the_shortest_path(seed):
    rng = random.Random(seed)
    corners = [(rng.randrange(1, 9), rng.randrange(-1, 8)) for _ in range(14)]
    boxes = [edits.box((x, y), (x + rng.randint(1, 2), y + rng.randint(1, 2))) for x, y in corners]
    layout = PolygonLayout(Land((12.0, 8.0), tuple(boxes)), (0.5, 4.5), (11.5, 3.5))
    for pair in steps(layout, rng, lambda: rng.randint(-3, 3)):
        patched, fresh = (Run(each).result()["cost"] for each in pair)
        assert patched == pytest.approx(fresh)
