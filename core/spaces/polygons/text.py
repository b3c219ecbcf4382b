"""Polygons as text: the keys, a line for each obstacle, and last any mesh that is the floor."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.derived import Latest
from core.errors import LabError, fault, quoted
from core.layout import Layout
from core.search.cost import number
from core.spaces import head
from core.spaces.draft import Draft
from core.spaces.hints import Hints
from core.spaces.polygons import mesh_file
from core.spaces.polygons.land import TOO_MANY, Land, Obstacle
from core.spaces.polygons.layout import PolygonLayout, PolygonSettings, check_flag
from core.spaces.polygons.mesh import Mesh
from core.spaces.polygons.points import MOST_CORNERS, Point, coordinate, point_of, points, written
from core.spaces.source import lines_of
from core.spaces.values import Parsers

OBSTACLE = re.compile(r'^[ \t"\ufeff]*obstacle[ \t:,;"]+(?=[-+−.(\[\dni])', re.I | re.M)
SIZE_KEY = re.compile(r"(?:^|[\r\n])[ \t\ufeff]*+size[ \t]*+:", re.I)
MOST_LINES = 1_100_000


def size(key: str, text: str) -> Point:
    if len(sides := re.split(r" *[xX×] *", text.strip())) != 2:
        raise LabError(f"{key} must be written WxH, such as 100x60, not {quoted(text)}")
    width, height = map(coordinate, sides)
    if min(width, height) <= 0:
        raise LabError(f"each side of the {key} must be more than 0")
    return width, height


_WITH_RADIUS = Latest[Land]()


class PolygonDraft(Draft):
    space = PolygonLayout.space
    layout_type = PolygonLayout
    settings_type = PolygonSettings

    def layout(self, options: Mapping[str, Any] | None = None, place: bool = False) -> Layout:
        others, land = dict(options or {}), self.ground
        if (radius := round(others.pop("radius", land.radius), 6)) == land.radius:
            return super().layout(others, place)
        if not (other := _WITH_RADIUS.get(land, radius)):  # `check` asks for every trip.
            other = _WITH_RADIUS.put(land, land.but(radius=radius), radius)
        return replace(self, ground=other).layout(others, place)

    def locate(self, what: str, place: Point) -> Point:
        check_flag(self.ground.fitted_to(place), what, place)
        return place

    def default_flags(self) -> Mapping[str, Point]:
        """Return flags in opposite corners of the largest island."""
        mesh = self.ground.mesh
        if not len(mesh):
            raise LabError("no ground is left to stand on")

        def middle(polygon: int, corner: int) -> Point:
            """Return its middle or, if both flags must share it, a point nearer one corner."""
            corners = sorted(mesh.polygons[polygon], key=lambda vertex: sum(mesh.dots[vertex]))
            if len(order) == 1:
                corners += [corners[corner]] * len(corners)
            x, y = mesh.between(corners)
            return point_of((round(x, -3), round(y, -3)))

        order = sorted(max(mesh.islands(), key=len), key=mesh.boxes.sum(0).tolist().__getitem__)
        rows = (middle(p, 0) for p in order), (middle(p, -1) for p in reversed(order))
        ends = (next(filter(self.ground.is_open, row), None) for row in rows)
        return {flag: end for flag, end in zip(("start", "goal"), ends, strict=True) if end}

    def missing(self, flag: str) -> LabError:
        if self.imported:
            return LabError(f"{self.source} has no flags of its own: give --start X,Y --goal X,Y")
        return LabError(f"{self.source} has no {flag}: add '{flag}: X,Y', or give --{flag} X,Y")


def read(text: str, source: str, keys: Parsers, hints: Hints) -> PolygonDraft:
    draft, lines = PolygonDraft(source, None, own_form=True), lines_of(text, source, MOST_LINES)
    obstacles: dict[int, Obstacle] = {}
    floor: Point | Mesh | None = None
    corners = 0
    for line_number, line in enumerate(lines, 1):
        words = line.strip()
        try:
            if begins := OBSTACLE.match(words):
                corners += max(words.count(","), words.count(" ")) // 2
                outline = () if corners > MOST_CORNERS else tuple(points(words[begins.end() :]))
                if len(outline) < 3:
                    raise LabError(
                        "an obstacle needs three corners or more" if outline else TOO_MANY
                    )
                obstacles[line_number] = outline
            elif re.match(r"mesh(\s|$)", words, re.IGNORECASE):
                floor = mesh_file.read("\n".join(lines[line_number - 1 :]))
                break
            elif not (head.KEY_LINE.fullmatch(words) or words[:1] in ("", "#")):
                raise LabError(f"expected a key or 'obstacle X,Y X,Y X,Y', not {quoted(words)}")
        except LabError as error:
            is_mesh = words[:4].lower() == "mesh"  # Its errors name a vertex or a polygon instead.
            raise fault(source, 0 if is_mesh else line_number, str(error)) from error
        if not begins and head.KEY_LINE.fullmatch(words):
            head.read_key(draft, line_number, words, keys)
        draft.own_form &= not words.startswith("#")
    if floor and "size" in draft.keys:
        raise fault(source, draft.lines["size"], "a mesh has a size of its own")
    draft.imported = bool(floor and not draft.keys)
    if not (floor := floor or draft.keys.get("size")):
        raise LabError(f"{source} has no size: add a line such as 'size: 100x60'")
    draft.ground = Land(floor, tuple(obstacles.values()), round(draft.keys.get("radius", 0), 6))
    try:
        _ = draft.ground.mesh
    except LabError as error:
        index = getattr(error, "index", None)
        raise fault(source, 0 if index is None else [*obstacles][index], str(error)) from error
    return draft


def write(layout: PolygonLayout) -> str:
    land, lines = layout.land, [f"space: {layout.space}"]
    if not isinstance(land.floor, Mesh):
        lines.append(f"size: {written(land.floor).replace(',', 'x')}")
    if land.radius:
        lines.append(f"radius: {number(land.radius, 6)}")
    lines.append(head.write(layout, ("start", "goal"), lambda at: written(next(iter(at)))))
    lines += [" ".join(["obstacle", *map(written, outline)]) for outline in land.obstacles]
    return "\n".join([*lines, mesh_file.write(land.floor) if isinstance(land.floor, Mesh) else ""])
