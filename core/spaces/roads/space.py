"""The parts that make up the space of roads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np

from core.jobs import Job
from core.layout import Layout
from core.search.best_first import astar, dijkstra
from core.search.bidirectional import bidirectional
from core.search.cost import Flags, number
from core.search.hierarchy import climb
from core.search.outcome import Stale
from core.search.problem import LowerBound
from core.spaces import parts, values
from core.spaces.arcs import searches
from core.spaces.arcs.method import contraction
from core.spaces.draft import Draft
from core.spaces.formats import FileFormat, Files, Format, Likeness
from core.spaces.hints import Hints
from core.spaces.methods import Methods, with_kernels
from core.spaces.parts import Entrant, Heuristic
from core.spaces.roads import town
from core.spaces.roads.formats import dimacs, draft, osm, text
from core.spaces.roads.formats.draft import RoadDraft
from core.spaces.roads.layout import RoadLayout, Roads
from core.spaces.roads.network import UNIT
from core.spaces.roads.problem import RoadProblem, costs_to_goal
from core.spaces.space import Space
from core.spaces.values import Option, Parsers

BEARINGS = ((2, 0), (1, 2), (-1, 2), (-2, 0), (-1, -2), (1, -2))
"""A landmark stands furthest out in each of these directions."""
SPLIT = (
    "Near a banned turn or a barrier, where you may go next depends on how you came. So the search "
    "keeps each way of arriving at such a node apart, and may expand more than one of them."
)


@dataclass(frozen=True)
class Patch:
    """What undo keeps: a layout, which shares its network with every other."""

    layout: RoadLayout

    def applied_to(self, source: Layout) -> RoadLayout:
        """Return the layout, with whatever has been worked out on the same roads."""
        if isinstance(source, RoadLayout) and source.roads == self.layout.roads:
            return self.layout.on(source.roads)
        return self.layout.on(replace(self.layout.roads))


def _read_osm_text(words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
    return RoadDraft(source, Roads(osm.read_text(words, source, hints.progress)), imported=True)


def _read_file(path: Path, hints: Hints) -> Draft:
    is_dimacs = path.name.lower().endswith((".gr", ".gr.gz")) and not osm.is_in_file(path)
    network = (dimacs if is_dimacs else osm).read(path, hints.progress)
    made = RoadDraft(str(path), Roads(network), imported=True)
    if not network.is_to_scale:
        lack = f"{path} has no {dimacs.places_names(path)[-1]}.co beside it"
        made.warnings.append(f"{lack}, so its routes are right but its map is made up")
    return made


def _problem(layout: RoadLayout, landmarks: LowerBound | None) -> Job[RoadProblem]:
    yield from ()
    return RoadProblem(layout, landmarks)


def _stale(layout: RoadLayout) -> Stale | None:
    if (roads := layout.roads).closures == roads.prepared_for:
        return None
    change = f"a road was {'closed' if roads.closures - roads.prepared_for else 'opened'}"
    remedy = "Its shortcuts may be wrong, so choose Edit, Prepare again."
    return Stale(f"Stale: {change}. {remedy}", change)


def _landmarks(layout: RoadLayout, reached: Flags) -> tuple[tuple[int, ...], Flags]:
    network = layout.roads.network
    nodes = np.flatnonzero(network.main_component)
    x, y = network.points[nodes].T
    picked = (int(nodes[(x * east + y * south).argmax()]) for east, south in BEARINGS)
    return tuple(map(layout.roads.place, dict.fromkeys(picked))), np.ones(network.size, bool)


def _printed(layout: RoadLayout, path: Sequence[int]) -> str:
    network = layout.roads.network
    nodes = network.turns.originals[np.asarray(path, np.int64)].astype(np.int64)
    names = (network.ways.names[way] for way in network.way_between(nodes[:-1], nodes[1:]))
    along = [name for name, _ in groupby(filter(None, names))] if path else ["?"]
    return " → ".join([str(layout.start), *along, str(layout.goal)]) + "\n"


def _about(layout: RoadLayout) -> Mapping[str, str]:
    about = {"Why is a node expanded twice?": SPLIT} if layout.roads.network.turns.copies else {}
    if layout.heuristic_used != "euclidean":
        return about
    rate = layout.roads.network.scale(layout.settings.cost) / UNIT
    words = "The straight line knows nothing of rivers, bends or one-way streets."
    if layout.settings.cost == "time" and rate:
        speed = f"{number(3.6 / rate, 0)} km/h, the speed of the fastest road here"
        words += f" So as never to overestimate, it is also taken at {speed}."
    return {"Why so many streets?": f"{words} Landmarks measure real costs beforehand."} | about


def _digest(layout: RoadLayout) -> object:
    network = layout.roads.network
    return network.recipe or id(network), layout.roads.closures


ROADS = Space(
    title="Roads",
    one="road network",
    draft=RoadDraft,
    files=Files(
        text.write,
        [
            Format("", (), lambda words, hints: Likeness.NONE, text.read),
            Format(
                "",
                (".xml", ".json"),
                lambda words, _: Likeness.CERTAIN * osm.is_in_text(words),
                _read_osm_text,
            ),
        ],
        [
            FileFormat(
                "OpenStreetMap, DIMACS",
                (".osm", ".pbf", ".osm.gz", ".osm.bz2", ".gr", ".gr.gz"),
                _read_file,
                recognises=osm.is_in_file,
                is_slow=True,
            )
        ],
    ),
    options={
        "start": Option(draft.where, "NODE", "a node's id, or LAT,LON"),
        "goal": Option(draft.where, "NODE", "a node's id, or LAT,LON"),
        "landmarks": Option(draft.several, "NODES", "ids for alt to measure from"),
        "cost": values.one_of(
            ("distance", "time"), "KIND", "distance in metres, or time in seconds"
        ),
    },
    problem=_problem,
    methods=Methods(
        RoadProblem,
        {"ch": replace(contraction(lambda layout: False), stale=_stale)},
        with_kernels(
            {
                astar: searches.astar,
                dijkstra: searches.astar,
                bidirectional: searches.bidirectional,
                climb: searches.climb,
            }
        ),
    ),
    heuristics={
        "none": parts.NO_HEURISTIC,
        "euclidean": Heuristic(
            "Straight line", "To the goal, at the lowest rate of any road here.", True
        ),
        "alt": Heuristic(
            "Landmarks",
            "An estimate from true costs to a few nodes.",
            True,
            prepared=parts.MEASURING,
        ),
    },
    presets=("riverside",),
    generators={
        "town": parts.Generator(
            town.generate,
            town.USUAL_SIZE,
            town.USUAL_DENSITY,
            "Streets",
            "A river with a few bridges, a ring road, main roads and one-way streets",
        )
    },
    comparison=parts.Comparison(
        entrants=(
            Entrant("Dijkstra", "dijkstra", "none"),
            Entrant("Bidirectional", "bidirectional", "none"),
            Entrant("A*, straight line", "astar", "euclidean"),
            Entrant("A*, landmarks", "astar", "alt"),
            Entrant("Contraction hierarchies", "ch", "none"),
        )
    ),
    reports=parts.Reports(
        _printed,
        as_json=lambda layout, node: layout.roads.place(node),
        fields=lambda layout, node: [layout.roads.place(node)],
        about=_about,
    ),
    editing=parts.Editing(
        lambda source, target: Patch(target.on(replace(target.roads))),
        _digest,
        lambda layout, model: layout.roads.network.recipe == model.roads.network.recipe,
    ),
    auditing=parts.Auditing(distances=lambda problem: costs_to_goal(problem.layout)),
    landmarks=parts.LandmarkPlacement(_landmarks),
    counterexamples=parts.Counterexamples(
        lambda seed, like: town.generate((8 + seed % 7, 8), seed).but(settings=like.settings)
    ),
    scenarios=parts.Scenarios(),
)
