"""The parts that make up the space of polygons."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.jobs import Job
from core.layout import Layout
from core.search.cost import INFINITE, Numbers
from core.search.outcome import Found
from core.search.problem import LowerBound
from core.search.rules import Rules
from core.spaces import parts, values
from core.spaces.draft import Draft
from core.spaces.formats import Export, Files, Format, Likeness
from core.spaces.hints import Hints
from core.spaces.parts import Entrant, Heuristic, Patch, Whole
from core.spaces.polygons import boulders, cells, mesh_file, obj_file, points, text
from core.spaces.polygons.land import Land
from core.spaces.polygons.layout import PolygonLayout
from core.spaces.polygons.methods import METHODS
from core.spaces.polygons.polyanya import polyanya
from core.spaces.polygons.problem import MeshProblem
from core.spaces.space import Space
from core.spaces.values import Option, Parsers

QUICK = 4000
"""Undo keeps a mesh only if it has more vertices than this, and so would be slow to make again."""
MOST_AUDITED = 1000


@dataclass(frozen=True)
class Unmeshed:
    """A layout's fields, without all that was worked out from them."""

    fields: Mapping[str, Any]

    @classmethod
    def of(cls, layout: PolygonLayout) -> "Unmeshed":
        return cls(vars(layout) | {"land": layout.land.but()})

    def applied_to(self, source: Layout) -> PolygonLayout:
        land = self.fields["land"]
        same = isinstance(source, PolygonLayout) and source.land == land
        return PolygonLayout(**{**self.fields, "land": source.ground if same else land.but()})


def _likeness(words: str, hints: Hints) -> int:
    has_obstacles = text.OBSTACLE.search(words[:100_000].replace("\r", "\n"))
    is_mesh = mesh_file.BEGINNING.match(words.removeprefix("\ufeff"))
    if is_mesh or (has_obstacles and text.SIZE_KEY.search(words[:5000])):
        return Likeness.CERTAIN
    return Likeness.POSSIBLE if has_obstacles else Likeness.NONE


def _read_obj(words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
    mesh, warnings = obj_file.read(words, source)
    return text.PolygonDraft(source, Land(mesh), warnings=warnings, imported=True)


def _for_cells(name: str, idea: str) -> Heuristic:
    refusal = f"{name} applies to cells, not to polygons."
    return Heuristic(name, idea, True, objection=lambda it: None if it.noun == "cell" else refusal)


def _problem(layout: PolygonLayout, landmarks: LowerBound | None) -> Job[MeshProblem]:
    yield from ()
    return MeshProblem(layout if layout.land.trip.flags else layout.afresh())


def _patch(source: Layout, target: PolygonLayout) -> Patch:
    return Whole(target) if len(target.land.mesh.dots) > QUICK else Unmeshed.of(target)


def _audited(layout: PolygonLayout) -> PolygonLayout:
    own = layout.settings
    return layout.searched_with(
        algorithm="astar", heuristic="none" if own.heuristic == "none" else "euclidean"
    )


def _too_many_to_audit(layout: PolygonLayout) -> str | None:
    if (count := len(layout.land.mesh)) <= MOST_AUDITED:
        return None
    return f"Each of {count:,} polygons would need a search; the audit takes {MOST_AUDITED:,}."


def _distances(problem: MeshProblem) -> Job[Numbers]:
    """Return the true cost from a point of each polygon, which Polyanya finds."""
    true = np.full(problem.size, INFINITE)
    exact = problem.layout.searched_with(algorithm="polyanya", heuristic=None)
    for polygon in next(each for each in problem.mesh.islands() if problem.goal in each):
        if (start := points.point_of(problem.sample(polygon))) not in problem.land:
            continue  # A sliver too thin to hold a point of its own.
        search = polyanya(MeshProblem(exact.but(start=start).afresh()), Rules())
        try:
            while True:
                for _ in range(100):
                    next(search)
                yield None
        except StopIteration as end:
            true[polygon] = end.value.cost if isinstance(end.value, Found) else INFINITE
        yield None
    return true


def _as_json(layout: PolygonLayout, node: int) -> object:
    return [each if each % 1 else int(each) for each in points.point_of(layout.land.shown(node))]


def _about(layout: PolygonLayout) -> Mapping[str, str]:
    return {
        "The mesh": (
            f"The ground is cut into {len(layout.land.mesh):,} convex pieces. Within one, any "
            "two points can be joined by a straight line, so only the edges need searching."
        )
    }


def _simpler(layout: PolygonLayout) -> Iterator[PolygonLayout]:
    land, all_ = layout.land, layout.land.obstacles
    return (layout.on(land.but(obstacles=all_[:n] + all_[n + 1 :])) for n in range(len(all_)))


POLYGONS = Space(
    title="Polygons",
    one="mesh",
    draft=text.PolygonDraft,
    files=Files(
        text.write,
        [
            Format("typed obstacles, .mesh", (".mesh",), _likeness, text.read),
            Format(
                "OBJ",
                (".obj",),
                lambda words, _: Likeness.CERTAIN if obj_file.recognises(words) else Likeness.NONE,
                _read_obj,
            ),
        ],
        exports={
            ".mesh": Export(
                "Mesh",
                lambda layout: mesh_file.write(layout.land.mesh),
                lambda _: (
                    "A mesh holds the walkable polygons, but no flags, obstacles or settings."
                ),
            )
        },
    ),
    options={
        "start": Option(points.point, "NODE", "a point, X,Y"),
        "goal": Option(points.point, "NODE", "a point, X,Y"),
        "size": Option(text.size),
        "radius": Option(
            lambda key, words: values.decimal(key, words, points.FURTHEST),
            "R",
            "how far the character keeps from every obstacle",
        ),
        "moves": Option(
            lambda key, words: int(values.choice(key, words, ("4", "8"))),
            "4|8",
            "those of the grid that it was made from",
        ),
    },
    problem=_problem,
    methods=METHODS,
    heuristics={
        "none": parts.NO_HEURISTIC,
        "euclidean": Heuristic(
            "Euclidean", "Straight to the goal, as if nothing were in the way.", True
        ),
        "manhattan": _for_cells("Manhattan", "For cells: columns plus rows."),
        "octile": _for_cells("Octile", "For cells: diagonally, and then straight on."),
    },
    presets=("courtyard", "wrong-corridor", "narrow-squeeze"),
    generators={
        "boulders": parts.Generator(
            boulders.generate,
            boulders.USUAL_SIZE,
            boulders.USUAL_DENSITY,
            "Boulders",
            "Polygons: rocks of all shapes, with ways between them.",
        )
    },
    comparison=parts.Comparison(
        lambda layout: (("none", layout.usual_heuristic), layout.usual_heuristic),
        [Entrant(METHODS.own[key].name, key) for key in ("cells", "astar", "funnel", "polyanya")],
        rival="polyanya",
    ),
    reports=parts.Reports(as_json=_as_json, path_columns=("x", "y"), about=_about),
    editing=parts.Editing(
        _patch, resembles=lambda layout, model: layout.land.obstacles == model.land.obstacles
    ),
    auditing=parts.Auditing(_too_many_to_audit, _audited, _distances),
    counterexamples=parts.Counterexamples(
        lambda seed, like: boulders.generate((56, 32), seed).but(settings=like.settings), _simpler
    ),
    scenarios=parts.Scenarios(tolerance=0.001),
    conversion=parts.Conversion(
        "grid",
        "mesh",
        "Turn a grid into polygons, and compare the two",
        lambda grid: (cells.meshed(grid), cells.left_behind(grid)),
    ),
)
