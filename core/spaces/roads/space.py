"""Roads, as the rest of the program knows them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np

from core.jobs import Job
from core.layout import Layout
from core.replay.timeline import Timeline
from core.search.cost import Flags, Numbers, number
from core.search.outcome import Outcome, Refused, Stale
from core.search.problem import LowerBound
from core.search.rules import Rules
from core.spaces import values
from core.spaces.arcs import searches
from core.spaces.draft import Draft
from core.spaces.hints import Hints
from core.spaces.roads import town
from core.spaces.roads.formats import dimacs, draft, osm, text
from core.spaces.roads.formats.draft import RoadDraft
from core.spaces.roads.layout import RoadLayout, Roads, RoadSettings
from core.spaces.roads.network import UNIT
from core.spaces.roads.problem import RoadProblem, costs_to_goal
from core.spaces.space import NO_HEURISTIC, Entrant, Named, Space
from core.spaces.values import Parsers

BEARINGS = ((2, 0), (1, 2), (-1, 2), (-2, 0), (-1, -2), (1, -2))
"""A landmark stands furthest out in each of these directions."""
SPLIT = (
    "Near a banned turn or a barrier, where you may go next depends on how you came. So the search "
    "keeps each way of arriving at such a node apart, and may expand more than one of them."
)


@dataclass(frozen=True)
class Whole:
    """Undo keeps a layout, which shares its network with every other."""

    layout: RoadLayout

    def applied_to(self, source: Layout) -> RoadLayout:
        """What has been worked out on the same roads is kept."""
        if isinstance(source, RoadLayout) and source.roads == self.layout.roads:
            return self.layout.on(source.roads)
        return self.layout.on(replace(self.layout.roads))


class RoadSpace(Space[RoadLayout]):
    key = RoadLayout.space
    title = "Roads"
    one = "road network"
    settings = RoadSettings()
    draft_type = RoadDraft
    problem_type = RoadProblem
    heuristics = {
        "none": NO_HEURISTIC,
        "euclidean": Named(
            "Straight line", "To the goal, at the lowest rate of any road here.", proven=True
        ),
        "alt": Named("Landmarks", "An estimate from true costs to a few nodes.", proven=True),
    }
    keys = {
        "start": draft.where,
        "goal": draft.where,
        "landmarks": draft.several,
        "cost": lambda key, words: values.choice(key, words, ("distance", "time")),
    }
    presets = ("riverside",)
    generators = town.GENERATORS
    usual_size = town.USUAL_SIZE
    opens = "OpenStreetMap, DIMACS"
    other_texts = (".xml", ".json")
    large_files = (".osm", ".pbf", ".osm.gz", ".osm.bz2", ".gr", ".gr.gz")
    checks_pairs = True
    entrants = (
        Entrant("Dijkstra", "dijkstra", "none"),
        Entrant("Bidirectional", "bidirectional", "none"),
        Entrant("A*, straight line", "astar", "euclidean"),
        Entrant("A*, landmarks", "astar", "alt"),
        Entrant("Contraction hierarchies", "ch", "none"),
    )

    def read(self, words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
        if not osm.is_in_text(words):
            return text.read(words, source, keys)
        return RoadDraft(source, Roads(osm.read_text(words, source, hints.progress)), imported=True)

    def is_declared(self, words: str, hints: Hints) -> bool:
        return osm.is_in_text(words)

    def claims_file(self, path: Path) -> bool:
        return osm.is_in_file(path)

    def read_large(self, path: Path, hints: Hints) -> Draft:
        is_dimacs = path.name.lower().endswith((".gr", ".gr.gz")) and not osm.is_in_file(path)
        network = (dimacs if is_dimacs else osm).read(path, hints.progress)
        made = RoadDraft(str(path), Roads(network), imported=True)
        if not network.is_to_scale:
            lack = f"{path} has no {dimacs.places_names(path)[-1]}.co beside it"
            made.warnings.append(f"{lack}, so its routes are right but its map is made up")
        return made

    def write(self, layout: RoadLayout) -> str:
        return text.write(layout)

    def generate(
        self, kind: str, size: tuple[int, int], seed: int, density: float | None
    ) -> RoadLayout:
        return town.generate(size, seed, density)

    def patch(self, source: Layout, target: RoadLayout) -> Whole:
        return Whole(target.on(replace(target.roads)))

    def digest(self, layout: RoadLayout) -> object:
        network = layout.roads.network
        return network.recipe or id(network), layout.roads.shut

    def resembles(self, layout: RoadLayout, model: RoadLayout) -> bool:
        return layout.roads.network.recipe == model.roads.network.recipe

    def problem(self, layout: RoadLayout, floor: LowerBound | None = None) -> Job[RoadProblem]:
        yield from ()
        return RoadProblem(layout, floor)

    def compiled(
        self, problem: RoadProblem, rules: Rules, timeline: Timeline
    ) -> Job[Outcome] | None:
        return searches.astar(problem, rules, timeline)

    def distances(self, problem: RoadProblem) -> Job[Numbers]:
        return costs_to_goal(problem.layout)

    def stale(self, layout: RoadLayout) -> Refused | None:
        if (roads := layout.roads).shut == roads.prepared_for:
            return None
        change = f"a road was {'closed' if roads.shut - roads.prepared_for else 'opened'}"
        remedy = "Its shortcuts may be wrong, so choose Edit, Prepare again."
        return Stale(f"Stale: {change}. {remedy}", change)

    def landmarks(self, layout: RoadLayout, reached: Flags) -> tuple[tuple[int, ...], Flags]:
        network = layout.roads.network
        nodes = np.flatnonzero(network.main)
        x, y = network.points[nodes].T
        picked = (int(nodes[(x * east + y * south).argmax()]) for east, south in BEARINGS)
        return tuple(map(layout.roads.place, dict.fromkeys(picked))), np.ones(network.size, bool)

    def fields(self, layout: RoadLayout, node: int) -> Sequence[object]:
        return [layout.roads.place(node)]

    def as_json(self, layout: RoadLayout, node: int) -> object:
        return layout.roads.place(node)

    def printed(self, layout: RoadLayout, path: Sequence[int]) -> str:
        network = layout.roads.network
        nodes = network.turns.originals[np.asarray(path, np.int64)].astype(np.int64)
        names = (network.ways.names[way] for way in network.way_between(nodes[:-1], nodes[1:]))
        along = [name for name, _ in groupby(filter(None, names))] if path else ["?"]
        return " → ".join([str(layout.start), *along, str(layout.goal)]) + "\n"

    def about(self, layout: RoadLayout) -> Mapping[str, str]:
        about = (
            {"Why is a node expanded twice?": SPLIT} if layout.roads.network.turns.copies else {}
        )
        if layout.heuristic_used != "euclidean":
            return about
        rate = layout.roads.network.scale(layout.settings.cost) / UNIT
        words = "The straight line knows nothing of rivers, bends or one-way streets."
        if layout.settings.cost == "time" and rate:
            speed = f"{number(3.6 / rate, 0)} km/h, the speed of the fastest road here"
            words += f" So as never to overestimate, it is also taken at {speed}."
        return {"Why so many streets?": f"{words} Landmarks measure real costs beforehand."} | about

    def small_layout(self, seed: int, like: RoadLayout) -> RoadLayout:
        return town.generate((8 + seed % 7, 8), seed).but(settings=like.settings)
