"""Preparing a contraction hierarchy.

Nodes are taken out one by one, the least important first. Wherever the only shortest way between
two of a node's neighbours went through it, a shortcut takes its place. So the distances between
the nodes that are left never change.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from core.errors import LabError
from core.jobs import Job
from core.search.arcs import Arcs
from core.search.cost import INFINITE
from core.search.events import Kind, Milestone
from core.search.hierarchy import NO_MIDDLE, Hierarchy

PATIENCE = 200
"""A witness search gives up after so many expansions. That can only add a needless shortcut."""
MOST_PAIRS = 40_000
"""A node with more pairs of neighbours than this is left until it has fewer."""
LAST = 1 << 40
TOO_DENSE = "This graph is too densely joined to contract: it would need too many shortcuts."


def most_shortcuts(arcs: Arcs) -> int:
    return 4 * len(arcs.ends) + 20_000


class Link(NamedTuple):
    cost: int
    middle: int = NO_MIDDLE
    """A shortcut bypasses this node. An original arc has none."""


class Witnesses(NamedTuple):
    """The result of a witness search, which starts at a node's neighbour and avoids the node."""

    source: int
    g: dict[int, int]
    parents: dict[int, int]
    expanded: list[int]

    def route(self, node: int) -> list[int]:
        return [node] if node == self.source else [*self.route(self.parents[node]), node]


class Contraction:
    """The graph that is left while nodes are being taken out of it."""

    def __init__(self, arcs: Arcs) -> None:
        self.onward: list[dict[int, Link]] = [{} for _ in range(arcs.size)]
        self.back: list[dict[int, Link]] = [{} for _ in range(arcs.size)]
        self.depth = [0] * arcs.size
        """For each node, this counts the layers of contracted nodes below it."""
        self.work = 0

    def join(self, tail: int, head: int, link: Link) -> None:
        self.onward[tail][head] = self.back[head][tail] = link

    def through(self, source: int, node: int) -> dict[int, int]:
        """Return the cost from one neighbour to each of the others by way of the node."""
        first = self.back[node][source].cost
        return {end: first + link.cost for end, link in self.onward[node].items() if end != source}

    def witnesses(self, source: int, node: int) -> Witnesses:
        """Run Dijkstra's algorithm until each way through the node is matched or cannot be."""
        wanted, found = self.through(source, node), Witnesses(source, {source: 0}, {}, [])
        line, limit = [(0, source)], max(wanted.values(), default=0)
        while line and wanted and len(found.expanded) < PATIENCE:
            g, here = heappop(line)
            if g > found.g[here]:
                continue
            found.expanded.append(here)
            for there, link in self.onward[here].items():
                cost = g + link.cost
                if there != node and cost <= limit and cost < found.g.get(there, INFINITE):
                    found.g[there], found.parents[there] = cost, here
                    heappush(line, (cost, there))
                    if cost <= wanted.get(there, -1):
                        del wanted[there]
        self.work += len(found.expanded)
        return found

    def needed(self, node: int, found: Witnesses) -> dict[int, int]:
        """Return the end and the cost of each shortcut that no witness makes needless."""
        ways = self.through(found.source, node).items()
        return {end: cost for end, cost in ways if found.g.get(end, INFINITE) > cost}

    def importance(self, node: int) -> tuple[int, list[Witnesses]]:
        """Return a node's importance, and the witness searches that it was worked out from.

        A node is unimportant if it needs few shortcuts for its arcs, and is low in the hierarchy.
        """
        sources, ends = self.back[node], self.onward[node]
        if len(sources) * len(ends) > MOST_PAIRS:
            return LAST + len(sources) * len(ends), []
        searches = [self.witnesses(source, node) for source in sorted(sources)]
        added = sum(len(self.needed(node, found)) for found in searches)
        return 600 * self.depth[node] + 4000 * added // max(len(sources) + len(ends), 1), searches

    def remove(self, node: int, searches: list[Witnesses]) -> int:
        """Replace a node by shortcuts, and count them. It keeps its arcs, which all lead up."""
        shortcuts = [(found.source, self.needed(node, found)) for found in searches]
        for source, ends in shortcuts:
            for end, cost in ends.items():
                self.join(source, end, Link(cost, node))
        for own, theirs in ((self.onward, self.back), (self.back, self.onward)):
            for other in own[node]:
                del theirs[other][node]
                self.depth[other] = max(self.depth[other], self.depth[node] + 1)
        return sum(len(ends) for _, ends in shortcuts)

    def story(self, node: int, searches: list[Witnesses]) -> Iterator[Milestone]:
        """Yield the milestones of contracting a node. A two-way route is reported once."""
        told: dict[tuple[int, int], tuple[int, bool]] = {}
        for found in searches:
            source, needed = found.source, self.needed(node, found)
            ways = self.through(source, node)
            told |= {(source, end): (cost, end in needed) for end, cost in ways.items()}
            news = [end for end in sorted(ways) if told.get((end, source)) != told[source, end]]
            if news:
                yield Milestone(Kind.WITNESS, source, 0, found.expanded, {"round": node})
            for end in news:
                figures = {"round": node, "through": ways[end]}
                if end in needed:
                    yield Milestone(Kind.SHORTCUT, end, ways[end], [source, node, end], figures)
                else:
                    yield Milestone(Kind.SPARE, end, found.g[end], found.route(end), figures)


def contract(arcs: Arcs, unit: int = 0) -> Job[Hierarchy]:
    """Build a hierarchy. If the unit of cost is given, keep the story of each step."""
    graph, line, order, added = Contraction(arcs), list[tuple[int, int]](), list[int](), 0
    story: list[Milestone] = []
    for node in range(arcs.size):
        for end, cost in arcs.neighbours(node):
            graph.join(node, end, Link(cost))
        yield 0.0
    for node in range(arcs.size):
        heappush(line, (graph.importance(node)[0], node))
        yield 0.0
    while line:
        node = heappop(line)[1]
        importance, searches = graph.importance(node)  # Its neighbours may have changed.
        if line and (importance, node) > line[0]:
            heappush(line, (importance, node))
        elif importance >= LAST or added > most_shortcuts(arcs):
            raise LabError(TOO_DENSE)
        else:
            order.append(node)
            if unit:
                others = {"neighbours": len(graph.back[node].keys() | graph.onward[node].keys())}
                story.append(Milestone(Kind.CONTRACT, node, len(order) * unit, figures=others))
                story += graph.story(node, searches)
            added += graph.remove(node, searches)
        yield len(order) / arcs.size
    (up, up_middles), (down, down_middles) = _flat(graph.onward), _flat(graph.back)
    ranks = np.argsort(order).astype(np.int32)
    return Hierarchy(ranks, up, down, up_middles, down_middles, graph.work, story)


def _flat(links: list[dict[int, Link]]) -> tuple[Arcs, np.ndarray]:
    rows = [(tail, head, *own[head]) for tail, own in enumerate(links) for head in sorted(own)]
    tails, heads, costs, middles = np.array(rows, np.int64).reshape(-1, 4).T
    return Arcs.of(len(links), tails, heads, costs.copy()), middles.astype(np.int32)
