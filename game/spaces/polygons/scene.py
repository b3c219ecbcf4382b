"""What is on the ground at one moment of a search, as areas, lines and dots to draw."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from core.analysis.audit import LEVELS
from core.replay.marks import Mark
from core.search.cost import Bytes, Numbers
from core.search.events import NO_PARENT, Kind, Milestone
from core.spaces.polygons.funnel import FIX
from core.spaces.polygons.land import BENDS, START, Piece
from core.spaces.polygons.layout import PolygonLayout
from core.spaces.polygons.points import GRAIN, dot_of
from game.spaces.camera import View
from game.spaces.colours import alert_colour, heat_colour, mark_colour
from game.spaces.geometry import nearest_on, segments
from game.spaces.picture import Picture
from game.spaces.polygons.shapes import Shapes
from game.theme import Colour, Theme, mix
from game.widgets.box import Point

PAPER, OBSTACLE, MARGIN, GROUND, EARLIER, OPEN, EXPANDED, CORRIDOR, HEAT = range(9)
HEAT_TONES, ALERT = 6, 14
MARKS = [Mark.EARLIER, Mark.OPEN, Mark.EXPANDED, Mark.TAKEN]
TONE_OF = np.full(len(Mark), GROUND, np.uint8)
TONE_OF[MARKS] = EARLIER, OPEN, EXPANDED, CORRIDOR
MOST_WEDGES, MOST_INTERVALS, LONGEST_TRAIL, REACH = 300, 1200, 400, 7


@lru_cache(maxsize=4)
def colours(theme: Theme) -> list[Colour]:
    marks = [mark_colour(theme, mark) for mark in MARKS]
    marks[2] = mix(theme.card, marks[2], 0.7)  # It covers far more ground than on a grid.
    heat = [heat_colour(theme, round(level)) for level in np.linspace(1, LEVELS, HEAT_TONES)]
    ground = [theme.card, theme.wall, mix(theme.card, theme.wall, 0.22), theme.card]
    return [*ground, *marks, *heat, alert_colour(theme), theme.card]


class Stroke(NamedTuple):
    ends: np.ndarray
    colour: Colour
    thickness: float


class MeshScene:
    def __init__(self, picture: Picture, theme: Theme) -> None:
        self.picture, self.theme, self.layout = picture, theme, cast(PolygonLayout, picture.layout)
        self.land, self.shapes = self.layout.land, Shapes.of(self.layout.land)
        self.noun = self.land.trip.noun if picture.state else "polygon"
        self.funnel: Milestone | None = None
        self.corridor: list[int] = []
        run, state = picture.run, picture.state
        if run and state and state.latest and self.noun == "polygon":
            self.funnel = run.moment(state).milestone if state.latest.kind == Kind.STEP else None
            chosen = state.timeline.latest(Kind.PATH, state.cursor)
            if chosen or state.latest.kind == Kind.GOAL:
                self.corridor = state.route(chosen.node if chosen else state.latest.node)

    def tones(self) -> Bytes:
        """Return a tone for each node of the search, and at least for each polygon or cell."""
        picture = self.picture
        if heat := picture.heat:
            table = HEAT + np.arange(LEVELS) * (HEAT_TONES - 1) // (LEVELS - 1)
            tones = np.array([GROUND, *table], np.uint8).take(heat.levels)
            return np.where(picture.audit.over, np.uint8(ALERT), tones) if picture.audit else tones
        if not picture.state:
            return np.full(len(self.shapes.mesh), GROUND, np.uint8)
        tones = TONE_OF.take(picture.marks)
        tones[self.corridor] = CORRIDOR
        return tones

    def corner_places(self, numbers: Sequence[int] | Numbers) -> np.ndarray:
        dots = [self.land.dot(int(number)) for number in numbers]
        return np.asarray(np.array(dots, float).reshape(-1, 2) / GRAIN)

    def wedges(self, nodes: Numbers | Sequence[int]) -> np.ndarray:
        """Return each wedge's root and the two ends of its interval."""
        every = np.frombuffer(self.land.trip.wedges).reshape(-1, 3, 2)
        return np.asarray(every.take(np.asarray(nodes, np.intp), 0) / GRAIN)

    def latest(self, mark: Mark, most: int) -> Numbers:
        """Return the last nodes to have been given a mark, up to `most` of them."""
        state = self.picture.state
        assert state is not None
        return np.asarray(state.timeline.node[np.sort(state.events(mark))[-most:]], np.int64)

    def place_of(self, node: int) -> np.ndarray:
        """Return the place from which the search measures a node, or else the node's middle."""
        if self.noun == "wedge":
            return np.asarray(self.wedges([node])[0, 1:].mean(0))
        if self.noun == "cell":
            return np.asarray(self.corner_places([self.land.middle_of_cell(node)])[0])
        if not (event := self.picture.state.values(node) if self.picture.state else None):
            return np.asarray(self.shapes.middles[node])
        first = event.parent == NO_PARENT
        portal = START if first else self.land.middle_of_portal(event.parent, node)
        return np.asarray(self.corner_places([portal])[0])

    def piece_at(self, view: View, point: Point) -> Piece | None:
        """Return the node at a point. Wedges overlap, so each is found by its interval."""
        if self.noun == "wedge":
            nodes = np.hstack([self.latest(m, MOST_INTERVALS) for m in (Mark.OPEN, Mark.EXPANDED)])
            near = nodes[nearest_on(view.points(self.wedges(nodes)[:, 1:]), point)[0] <= REACH]
            return Piece("wedge", int(near[0])) if len(near) else None
        if not (polygons := self.shapes.mesh.holding(dot_of(place := view.place_at(point)))):
            return None
        return Piece(self.noun, polygons[0] if self.noun == "polygon" else self.land.node(place))

    def _way_to(self, route: Sequence[int]) -> np.ndarray:
        if self.noun == "wedge":
            return self.wedges(route)[:, 0]
        return np.array([*map(self.place_of, route[-LONGEST_TRAIL:])]).reshape(-1, 2)

    def subject(self) -> int | None:
        """Return the node that is pointed at, or else that of the latest event."""
        picture = self.picture
        if len(picture.trail):
            return int(picture.trail[-1])
        return None if self.funnel or picture.current is None or self.corridor else picture.current

    def shaded(self) -> np.ndarray | None:
        """Return the corners of the funnel or the wedge that the search is at, if there is one."""
        if self.funnel and len(self.funnel.path) > 3:
            return self.corner_places(self.funnel.path)[[0, 3, 4]]
        node = self.subject() if self.noun == "wedge" else None
        return None if node is None else self.wedges([node])[0]

    def strokes(self) -> Iterator[Stroke]:
        picture, theme, state = self.picture, self.theme, self.picture.state
        if self.noun == "wedge":
            done, waiting = (self.latest(m, MOST_INTERVALS) for m in (Mark.EXPANDED, Mark.OPEN))
            yield Stroke(self.wedges(done)[:, 1:], mix(theme.expanded, theme.ink, 0.25), 1.2)
            yield Stroke(self.wedges(waiting)[:, 1:], mix(theme.open, theme.accent, 0.6), 3)
        if picture.show.arrows:
            nodes, parents = (each.tolist() for each in picture.parents(most=LONGEST_TRAIL))
            ends = [[*map(self.place_of, pair)] for pair in zip(parents, nodes, strict=True)]
            yield Stroke(np.array(ends).reshape(-1, 2, 2), theme.muted, 1)
        if state and (node := self.subject()) is not None:
            yield Stroke(segments(self._way_to(state.route(node, 50_000))), theme.ink, 1.8)
            if self.noun != "cell":
                ring = self.wedges([node])[0] if self.noun == "wedge" else self.shapes.polygon(node)
                yield Stroke(segments(np.vstack([ring, ring[:1]])), theme.ink, 1.2)
        path = segments(self.corner_places(picture.path[picture.path >= BENDS]))
        if self.funnel:
            yield Stroke(path, theme.muted, 1.2)
            yield from self._funnel(self.funnel)
        else:
            yield Stroke(path, theme.path, 4)
            yield Stroke(segments(self.corner_places(picture.rival)), theme.accent, 2)

    def _funnel(self, step: Milestone) -> Iterator[Stroke]:
        state, theme = self.picture.state, self.theme
        assert state is not None
        places = (place for place in state.timeline.places(Kind.STEP) if place < state.cursor)
        steps = map(state.timeline.milestones.__getitem__, places)
        corners = [int(each.figures["corner"]) for each in steps if each.name == FIX]
        tip, *door_and_sides = self.corner_places(step.path)
        yield Stroke(np.array([door_and_sides[:2]]), theme.ink, 3)
        yield Stroke(np.array([[tip, end] for end in door_and_sides[2:]]), theme.accent, 2.4)
        if step.name == FIX:  # Where the side that crossed would have gone.
            own = door_and_sides[corners[-1] == step.path[3]] if step.path[3:] else tip
            yield Stroke(np.array([[tip, own]]), theme.warning, 2)
        yield Stroke(segments(self.corner_places([START, *corners])), theme.path, 4)
