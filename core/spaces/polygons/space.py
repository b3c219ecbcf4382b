"""Polygons, as the rest of the program knows them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.jobs import Job
from core.layout import Layout
from core.replay.timeline import Timeline
from core.search.cost import INFINITE, Numbers
from core.search.events import Search
from core.search.outcome import Found, Outcome
from core.search.problem import LowerBound
from core.search.rules import Rules
from core.spaces import values
from core.spaces.draft import Draft
from core.spaces.hints import Hints
from core.spaces.polygons import boulders, cells, mesh_file, obj_file, points, text
from core.spaces.polygons.land import Land
from core.spaces.polygons.layout import PolygonLayout, PolygonSettings
from core.spaces.polygons.polyanya import polyanya
from core.spaces.polygons.problem import MeshProblem
from core.spaces.space import NO_HEURISTIC, Entrant, Form, Named, Patch, Space, Whole
from core.spaces.values import Parsers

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


class PolygonSpace(Space[PolygonLayout]):
    key = PolygonLayout.space
    title = "Polygons"
    one = "mesh"
    settings = PolygonSettings()
    draft_type = text.PolygonDraft
    problem_type = MeshProblem
    heuristics = {
        "none": NO_HEURISTIC,
        "euclidean": Named(
            "Euclidean", "Straight to the goal, as if nothing were in the way.", True
        ),
        "manhattan": Named("Manhattan", "For cells: columns plus rows.", True),
        "octile": Named("Octile", "For cells: diagonally, and then straight on.", True),
    }
    revisits = ("never",)
    keys = {
        "start": points.point,
        "goal": points.point,
        "size": text.size,
        "radius": lambda key, words: values.decimal(key, words, points.FURTHEST),
        "moves": lambda key, words: int(values.choice(key, words, ("4", "8"))),
    }
    presets = ("courtyard", "wrong-corridor", "narrow-squeeze")
    generators = boulders.GENERATORS
    usual_size = boulders.USUAL_SIZE
    opens = "typed obstacles, .mesh, OBJ"
    other_texts = (".mesh", ".obj")
    entrants = (
        Entrant("A* over cells", "cells", ""),
        Entrant("A*, edge middles", "astar", ""),
        Entrant("Funnel", "funnel", ""),
        Entrant("Polyanya", "polyanya", ""),
    )
    surest = rival = "polyanya"
    checks_pairs = True
    tolerance = 0.001
    forms = {
        ".mesh": Form(
            "Mesh",
            lambda layout: mesh_file.write(layout.land.mesh),
            lambda layout: (
                "A mesh holds the walkable polygons, but no flags, obstacles or settings."
            ),
        )
    }

    def read(self, words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
        hints.allow_only()
        if obj_file.claims(words):
            mesh, warnings = obj_file.read(words, source)
            return text.PolygonDraft(source, Land(mesh), warnings=warnings, imported=True)
        return text.read(words, source, keys)

    def is_declared(self, words: str, hints: Hints) -> bool:
        is_mesh = mesh_file.BEGINNING.match(words.removeprefix("\ufeff"))
        is_typed = text.SIZE_KEY.search(words[:5000]) and self.recognises(words)
        return bool(is_mesh or is_typed) or obj_file.claims(words)

    def recognises(self, words: str) -> bool:
        return bool(text.OBSTACLE.search(words[:100_000].replace("\r", "\n")))

    def write(self, layout: PolygonLayout) -> str:
        return text.write(layout)

    def generate(
        self, kind: str, size: tuple[int, int], seed: int, density: float | None
    ) -> PolygonLayout:
        return boulders.generate(size, seed, density)

    def patch(self, source: Layout, target: PolygonLayout) -> Patch:
        return Whole(target) if len(target.land.mesh.dots) > QUICK else Unmeshed.of(target)

    def resembles(self, layout: PolygonLayout, model: PolygonLayout) -> bool:
        return layout.land.obstacles == model.land.obstacles

    def offers(self, layout: PolygonLayout, algorithm: str) -> bool:
        return algorithm != "cells" or bool(layout.settings.moves)

    def problem(self, layout: PolygonLayout, floor: LowerBound | None = None) -> Job[MeshProblem]:
        yield from ()
        return MeshProblem(layout if layout.land.trip.flags else layout.afresh())

    def conduct(
        self,
        method: Callable[[Any, Rules], Search],
        problem: MeshProblem,
        rules: Rules,
        timeline: Timeline,
    ) -> Job[Outcome] | None:
        return cells.search(problem, rules, timeline) if problem.layout.noun == "cell" else None

    def objection(self, layout: PolygonLayout) -> str | None:
        if (used := layout.heuristic_used) in ("manhattan", "octile") and layout.noun != "cell":
            return f"{self.heuristics[used].name} applies to cells, not to polygons."
        return super().objection(layout)

    def audited(self, layout: PolygonLayout) -> PolygonLayout:
        own = layout.settings
        return layout.searched_with(
            algorithm="astar", heuristic="none" if own.heuristic == "none" else "euclidean"
        )

    def unlistable(self, layout: PolygonLayout) -> str | None:
        if (count := len(layout.land.mesh)) <= MOST_AUDITED:
            return None
        return f"Each of {count:,} polygons would need a search; the audit takes {MOST_AUDITED:,}."

    def distances(self, problem: MeshProblem) -> Job[Numbers]:
        """From a point of each polygon, by Polyanya."""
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

    def compared(self, layout: PolygonLayout) -> tuple[Sequence[str], str]:
        return ("none", layout.usual_heuristic), layout.usual_heuristic

    def as_json(self, layout: PolygonLayout, node: int) -> object:
        return [
            each if each % 1 else int(each) for each in points.point_of(layout.land.shown(node))
        ]

    def why_longer(self, layout: PolygonLayout) -> str:
        return {
            "astar": "it goes by the middles of edges",
            "funnel": "A* chose the wrong corridor",
        }.get(layout.settings.algorithm, "it keeps to the grid")

    def path_rows(self, layout: PolygonLayout, path: Sequence[int]) -> list[Sequence[object]]:
        return [("x", "y"), *(layout.name_of(node).split(",") for node in path)]

    def printed(self, layout: PolygonLayout, path: Sequence[int]) -> str:
        ends = layout.label(layout.start), "?", layout.label(layout.goal)
        return " → ".join(map(layout.name_of, path) if path else ends) + "\n"

    def about(self, layout: PolygonLayout) -> Mapping[str, str]:
        return {
            "The mesh": (
                f"The ground is cut into {len(layout.land.mesh):,} convex pieces. Within one, any "
                "two points can be joined by a straight line, so only the edges need searching."
            )
        }

    def small_layout(self, seed: int, like: PolygonLayout) -> PolygonLayout:
        return boulders.generate((56, 32), seed).but(settings=like.settings)

    def simpler(self, layout: PolygonLayout) -> Iterator[PolygonLayout]:
        land, all_ = layout.land, layout.land.obstacles
        return (layout.on(land.but(obstacles=all_[:n] + all_[n + 1 :])) for n in range(len(all_)))
