"""The parts that make up the space of graphs."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.search.cost import Flags
from core.search.hierarchy import climb
from core.search.problem import LowerBound
from core.search.rules import REVISITS, TIES
from core.spaces import goals, parts
from core.spaces.arcs import searches
from core.spaces.arcs.method import contraction
from core.spaces.graph import by_hand, edits, generators
from core.spaces.graph.arranging import hops_from
from core.spaces.graph.formats import table, words
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import BOTH, COST, Graph, is_to_scale
from core.spaces.graph.problem import GraphProblem, adjacency, estimates
from core.spaces.methods import Methods, with_kernels
from core.spaces.parts import Heuristic
from core.spaces.space import Space
from core.spaces.values import Option

MOST_LANDMARKS = 3


def _problem(layout: GraphLayout, landmarks: LowerBound | None) -> Job[GraphProblem]:
    yield from ()
    return GraphProblem(layout, estimates(layout), landmarks)


def _from_places(name: str, idea: str) -> Heuristic:
    """Describe a heuristic that is measured between the nodes' places."""

    def objection(layout: GraphLayout) -> str | None:
        if not len(unplaced := layout.graph.unplaced):
            return None
        lacking = layout.graph.names[unplaced[0]]
        return f"{name} needs a place for every node, and {lacking} has no at=X,Y."

    return Heuristic(name, idea, objection=objection)


def _compared(layout: GraphLayout) -> tuple[Sequence[str], str]:
    rows = ["given"] if layout.has_given and not layout.visits_all else []
    if is_to_scale(layout.graph):
        rows.append("euclidean")
    rows = rows or ["alt"]
    return ["none", *rows], rows[0]


def _patch(source: Layout, target: GraphLayout) -> parts.Whole:
    """Keep a whole graph, which shares every array that an edit left alone."""
    graph = target.graph
    return parts.Whole(target if len(graph.unplaced) else target.on(replace(graph)))


def _digest(layout: GraphLayout) -> object:
    graph = layout.graph
    arrays = b"".join(each.tobytes() for each in (graph.arcs, graph.given, graph.places))
    return hash(graph.names), graph.unit, zlib.crc32(arrays)


def _resembles(layout: GraphLayout, model: GraphLayout) -> bool:
    now, first = (
        {(graph.names[tail], graph.names[head]) for tail, head in graph.arcs[:, :2].tolist()}
        for graph in (layout.graph, model.graph)
    )
    return 2 * len(now ^ first) <= len(first)


def _landmarks(layout: GraphLayout, reached: Flags) -> tuple[tuple[str, ...], Flags]:
    """Pick each landmark as many edges as can be from the start and from those before it."""
    graph = layout.graph
    arcs = adjacency(graph, False)
    firsts, ends = arcs.firsts.tolist(), arcs.ends.tolist()
    onward = [ends[begin:end] for begin, end in zip(firsts, firsts[1:], strict=False)]
    picked, nearest = [graph.node(layout.start)], np.where(reached, graph.size, -1)
    for _ in range(min(MOST_LANDMARKS, graph.size // 4 + 1)):
        hops = np.array(hops_from(onward, picked[-1]))
        nearest = np.where(hops < 0, nearest, np.minimum(nearest, hops))
        picked.append(int(nearest.argmax()))
    places = tuple(graph.names[node] for node in dict.fromkeys(picked[1:]))
    return places, np.arange(graph.size) == picked[0]


def _can_meet(layout: GraphLayout, ground: Graph) -> bool:
    """Allow only changed edges, none of them free: round those, stale values keep each other up."""
    old = layout.graph
    arrays = (old.given, ground.given), (old.positions, ground.positions)
    same_nodes = (old.names, old.unit) == (ground.names, ground.unit)
    same_nodes = same_nodes and all(np.array_equal(*pair) for pair in arrays)
    return same_nodes and bool(old.arcs[:, COST].all() and ground.arcs[:, COST].all())


def _block(layout: GraphLayout, begin: str, end: str) -> Graph:
    if not (edge := layout.graph.edge(begin, end)):
        raise LabError(f"a surprise takes away an edge, and there is none from {begin} to {end}")
    if not _can_meet(layout, layout.graph):
        raise LabError("a surprise needs every cost to be above 0")
    return edits.disconnect(layout, edge).graph


def _is_small(layout: GraphLayout) -> bool:
    return layout.graph.size <= 30 and len(layout.graph.edges) <= 90


def _steps_in_words(layout: GraphLayout) -> str:
    one_way = "" if layout.graph.arcs[:, BOTH].all() else " An arrow goes one way only."
    return f"A step costs the number on its edge.{one_way}"


def _printed(layout: GraphLayout, path: Sequence[int]) -> str:
    return " → ".join(map(layout.name_of, path) if path else (layout.start, "?")) + "\n"


GRAPHS = Space(
    title="Graphs",
    one="graph",
    draft=GraphDraft,
    files=table.FILES,
    options={
        "start": Option(words.name, "NODE", "a node's name"),
        "goal": Option(words.name_or_list, "NODE", "a node's name, or several as 'A, B'"),
        **goals.OPTIONS,
        "landmarks": Option(words.names, "NODES", "names for alt to measure from, as 'A, B'"),
    },
    problem=_problem,
    methods=Methods(
        GraphProblem,
        {"ch": contraction(_is_small)},
        with_kernels({climb: searches.climb}),
        TIES,
        REVISITS,
    ),
    heuristics={
        "none": parts.NO_HEURISTIC,
        "given": Heuristic("Given", "The h that is written beside each node."),
        "euclidean": _from_places(
            "Euclidean", "The straight line to the goal, from the nodes' places."
        ),
        "manhattan": _from_places(
            "Manhattan", "Across plus down to the goal, from the nodes' places."
        ),
        "alt": Heuristic(
            "Landmarks", "ALT: from true distances to a few nodes.", True, prepared=parts.MEASURING
        ),
        **goals.HEURISTICS,
    },
    formula=_from_places(parts.TYPED.name, parts.TYPED.idea),
    presets=("romania", "second-thoughts", "lure", "too-soon", "tunnel"),
    generators={
        "graph": parts.Generator(
            generators.generate,
            (5, 3),
            generators.USUAL_DENSITY,
            "Extra edges",
            "Towns and roads, with a consistent h",
        )
    },
    comparison=parts.Comparison(_compared),
    reports=parts.Reports(_printed, has_names=True),
    editing=parts.Editing(_patch, _digest, _resembles),
    auditing=parts.Auditing(has_ranges=True),
    landmarks=parts.LandmarkPlacement(_landmarks),
    walking=parts.Walking(_can_meet, _block),
    exercises=parts.Exercises(by_hand.exercise, _is_small, _steps_in_words, by_hand.nodes_in),
    counterexamples=parts.Counterexamples(
        lambda seed, like: generators.small_layout(seed, like.settings), generators.simpler
    ),
)
