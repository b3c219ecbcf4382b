"""Ground with two flags on it, and how to search it."""

from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any, Self

from core.derived import Latest, share
from core.errors import LabError
from core.layout import Layout, Settings
from core.spaces.grid.cost import UNIT
from core.spaces.polygons.land import Land, Piece, Trip
from core.spaces.polygons.mesh import Mesh
from core.spaces.polygons.points import Point, dot_of, written

NOUNS = {"polyanya": "wedge", "cells": "cell"}
"""These methods search something other than polygons."""
_FLAGS_CHECKED = Latest[bool]()


@dataclass(frozen=True)
class _Cells:
    moves: int = 0


@dataclass(frozen=True)
class PolygonSettings(Settings, _Cells):
    """Every space's settings, after the moves of the grid that the mesh was made from, if any."""

    algorithm: str = "polyanya"


def check_flag(land: Land, flag: str, point: Point) -> None:
    if point in land:
        return
    (west, north), (east, south) = land.bounds
    cause = "is inside an obstacle"
    if not (west <= point[0] <= east and north <= point[1] <= south):
        span = f"{written((west, north))} to {written((east, south))}"
        cause = f"is off the ground, which runs from {span}"
    elif land.radius and point in land.but(radius=0):
        cause = f"is too near an obstacle or the border for a radius of {land.radius:g}"
    elif isinstance(land.floor, Mesh) and not land.obstacles:
        cause = "is on no polygon of the mesh"
    raise LabError(f"the {flag}, {written(point)}, {cause}")


@dataclass(frozen=True)
class PolygonLayout(Layout):
    space = "polygons"
    step = "leg"
    cost_name, costing = "Length", "{} long"
    name_order = "the one with the lowest number"
    unit = UNIT

    land: Land
    start: Point
    goal: Point
    settings: PolygonSettings = field(default_factory=PolygonSettings)
    name: str = ""
    note: str = ""
    extras: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if not _FLAGS_CHECKED.get(self.land, flags := (self.start, self.goal)):
            object.__setattr__(self, "land", land := self.land.fitted_to(*flags))
            check_flag(land, "start", self.start)
            check_flag(land, "goal", self.goal)
            _FLAGS_CHECKED.put(land, True, flags)

    @property
    def noun(self) -> str:  # type: ignore[override]
        return NOUNS.get(self.settings.algorithm, "polygon")

    @property
    def ground(self) -> Land:
        return self.land

    def on(self, ground: Land, **changes: Any) -> Self:
        return self.but(land=ground, **changes)

    def afresh(self) -> Self:
        flags = self.start, self.goal
        footings = tuple(filter(None, map(self.land.footing, flags)))
        trip = Trip(self.noun, tuple(map(dot_of, flags)), footings)
        return self.on(share(replace(self.land, trip=trip), self.land))

    @property
    def best_bound(self) -> float:
        return ceil(self.land.detour * 1000) / 1000

    @property
    def usual_heuristic(self) -> str:
        if self.noun != "cell":
            return "euclidean"
        return "octile" if self.settings.moves == 8 else "manhattan"

    @property
    def steps_are_equal(self) -> bool:
        return False

    def label(self, place: Piece | Point) -> str:
        if not isinstance(place, Piece):
            return written(place)
        if place.noun == "cell":
            return "{1},{0}".format(*divmod(place.number, round(self.land.bounds[1][0])))
        return f"{place.noun} {place.number}"

    def described(self, place: Piece | Point) -> str:
        return self.label(place).capitalize()

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        return "", "first in reading order" if self.noun == "cell" else "lower number"
