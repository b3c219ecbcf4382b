"""Which node of a search is under the pointer."""

import numpy as np

from core.replay.marks import Mark
from core.spaces.polygons.land import Piece
from core.spaces.polygons.points import dot_of
from game.spaces.camera import View
from game.spaces.geometry import nearest_on
from game.spaces.polygons.scene import MOST_INTERVALS, Scene
from game.widgets.box import Point

REACH = 7
"""In points."""


def piece_at(scene: Scene, view: View, point: Point) -> Piece | None:
    """A wedge is pointed at by its interval, since many overlap."""
    place = view.place_at(point)
    if scene.noun == "wedge":
        nodes = np.concatenate(
            [scene.latest(m, MOST_INTERVALS) for m in (Mark.OPEN, Mark.EXPANDED)]
        )
        near = np.flatnonzero(
            nearest_on(view.points(scene.wedges(nodes)[:, 1:]), point)[0] <= REACH
        )
        return Piece("wedge", int(nodes[near[0]])) if len(near) else None
    if not (polygons := scene.shapes.mesh.holding(dot_of(place))):
        return None
    node = polygons[0] if scene.noun == "polygon" else scene.land.node(place)
    return Piece(scene.noun, node)
