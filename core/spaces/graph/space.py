"""Graphs, as the rest of the program knows them."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Settings
from core.search.cost import Flags
from core.search.problem import LowerBound
from core.search.rules import REVISITS, TIES
from core.spaces.dice import Dice
from core.spaces.draft import Draft
from core.spaces.graph import by_hand, edits, generators
from core.spaces.graph.arranging import hops_from
from core.spaces.graph.formats import documents, dot, graphml, text, words
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.generators import GENERATORS, USUAL_SIZE
from core.spaces.graph.layout import FROM_PLACES, GraphLayout
from core.spaces.graph.model import BOTH, COST, Graph
from core.spaces.graph.problem import GraphProblem, adjacency, estimates
from core.spaces.hints import NO_HINTS, Hints
from core.spaces.space import NO_HEURISTIC, Form, Named, Space
from core.spaces.values import Parsers

MOST_LANDMARKS = 3
LEFT_OUT = "It holds the graph, its flags, h and places, but no search settings or note."


@dataclass(frozen=True)
class Whole:
    """Undo keeps a whole graph, which shares every array that an edit left alone."""

    layout: GraphLayout

    def applied_to(self, source: Layout) -> GraphLayout:
        return self.layout


class GraphSpace(Space[GraphLayout]):
    key = GraphLayout.space
    title = "Graphs"
    one = "graph"
    settings = Settings()
    draft_type = GraphDraft
    problem_type = GraphProblem
    by_hand = takes_formulas = True
    heuristics = {
        "none": NO_HEURISTIC,
        "given": Named("Given", "The h that is written beside each node."),
        "euclidean": Named("Euclidean", "The straight line to the goal, from the nodes' places."),
        "manhattan": Named("Manhattan", "Across plus down to the goal, from the nodes' places."),
        "alt": Named("Landmarks", "ALT: from true distances to a few nodes.", proven=True),
    }
    ties = TIES
    revisits = REVISITS
    keys = {"start": words.name, "goal": words.name, "landmarks": words.names}
    presets = ("romania", "second-thoughts", "lure", "too-soon", "tunnel")
    generators = GENERATORS
    usual_size = USUAL_SIZE
    has_names = True
    opens = "lines such as A -- B 3, tables of edges, matrices, DOT, GraphML, Mermaid, dictionaries"
    other_texts = (".dot", ".gv", ".graphml", ".mmd", ".edgelist", ".edges", ".mtx")
    forms = {
        ".dot": Form("DOT", dot.write, lambda layout: LEFT_OUT),
        ".graphml": Form("GraphML", graphml.write, lambda layout: LEFT_OUT),
    }

    def read(self, words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
        if kind := documents.format_of(words, hints):
            return documents.read(kind, words, source, hints)
        hints.allow_only("column")
        return text.read(words, source, keys, hints)

    def is_declared(self, words: str, hints: Hints) -> bool:
        return documents.format_of(words, hints) is not None

    def claims(self, words: str, hints: Hints) -> bool:
        return text.likeness(words, hints) == 2

    def recognises(self, words: str) -> bool:
        return text.likeness(words, NO_HINTS) > 0

    def write(self, layout: GraphLayout) -> str:
        return text.write(layout)

    def generate(
        self, kind: str, size: tuple[int, int], seed: int, density: float | None
    ) -> GraphLayout:
        return generators.generate(size, seed, density)

    def patch(self, source: Layout, target: GraphLayout) -> Whole:
        graph = target.graph
        return Whole(target if len(graph.unplaced) else target.on(replace(graph)))

    def resembles(self, layout: GraphLayout, model: GraphLayout) -> bool:
        now, first = (
            {(graph.names[tail], graph.names[head]) for tail, head in graph.arcs[:, :2].tolist()}
            for graph in (layout.graph, model.graph)
        )
        return 2 * len(now ^ first) <= len(first)

    def digest(self, layout: GraphLayout) -> object:
        graph = layout.graph
        arrays = b"".join(each.tobytes() for each in (graph.arcs, graph.given, graph.places))
        return hash(graph.names), graph.unit, zlib.crc32(arrays)

    def problem(self, layout: GraphLayout, floor: LowerBound | None = None) -> Job[GraphProblem]:
        yield from ()
        return GraphProblem(layout, estimates(layout), floor)

    def objection(self, layout: GraphLayout) -> str | None:
        graph = layout.graph
        if layout.heuristic_used in FROM_PLACES and len(graph.unplaced):
            name, lacking = self.heuristic(layout).name, graph.names[graph.unplaced[0]]
            return f"{name} needs a place for every node, and {lacking} has no at=X,Y."
        return None

    def compared(self, layout: GraphLayout) -> tuple[Sequence[str], str]:
        rows = ["given"] * layout.has_given + ["euclidean"] * (not len(layout.graph.unplaced))
        rows = rows or ["alt"]
        return ["none", *rows], rows[0]

    def landmarks(self, layout: GraphLayout, reached: Flags) -> tuple[tuple[str, ...], Flags]:
        """Each is as many edges as can be from the start and from those before it."""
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

    def can_meet(self, layout: GraphLayout, ground: Graph) -> bool:
        """A repair cannot cope with free edges, round which stale values hold each other up."""
        old = layout.graph
        arrays = (old.given, ground.given), (old.positions, ground.positions)
        same_nodes = (old.names, old.unit) == (ground.names, ground.unit)
        same_nodes = same_nodes and all(np.array_equal(*pair) for pair in arrays)
        return same_nodes and bool(old.arcs[:, COST].all() and ground.arcs[:, COST].all())

    def printed(self, layout: GraphLayout, path: Sequence[int]) -> str:
        return " → ".join(map(layout.name_of, path) if path else (layout.start, "?")) + "\n"

    def blocked(self, layout: GraphLayout, begin: str, end: str) -> Graph:
        if not (edge := layout.graph.edge(begin, end)):
            raise LabError(
                f"a surprise takes away an edge, and there is none from {begin} to {end}"
            )
        if not self.can_meet(layout, layout.graph):
            raise LabError("a surprise needs every cost to be above 0")
        return edits.disconnect(layout, edge).graph

    def exercise(self, dice: Dice, settings: Settings) -> GraphLayout:
        return by_hand.exercise(dice, settings)

    def is_small(self, layout: GraphLayout) -> bool:
        return layout.graph.size <= 30 and len(layout.graph.edges) <= 90

    def steps_in_words(self, layout: GraphLayout) -> str:
        one_way = "" if layout.graph.arcs[:, BOTH].all() else " An arrow goes one way only."
        return f"A step costs the number on its edge.{one_way}"

    def places_in(self, layout: GraphLayout, text: str) -> list[str]:
        return by_hand.nodes_in(layout, text)

    def small_layout(self, seed: int, like: GraphLayout) -> GraphLayout:
        return generators.small_layout(seed, like.settings)

    def simpler(self, layout: GraphLayout) -> Iterator[GraphLayout]:
        return generators.simpler(layout)
