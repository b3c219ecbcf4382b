"""The nodes and edges that a reader has found, and the graph that they make."""

import unicodedata
from typing import NamedTuple

from core.errors import LabError, fault, on_line, quoted
from core.spaces.graph.fixed_point import UNIT, Amount
from core.spaces.graph.formats.amounts import Amounts
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.model import MAX_EDGES, MAX_NODES, Edge, Graph

TOO_MANY_EDGES = f"too many edges: a graph can have {MAX_EDGES:,}"


class Written(NamedTuple):
    """An edge whose cost is still the text that the file has."""

    line: int
    """This is 0 in a format whose parser does not count lines."""
    tail: str
    head: str
    cost: str | None
    """This is None for an edge that counts as one step."""
    both: bool


class Parts:
    """Gathers a graph. Its methods raise a `LabError` with only the cause, but for `finish`."""

    def __init__(self, draft: GraphDraft) -> None:
        self.draft = draft
        self.edges: list[Written] = []
        self.lines: dict[str, int] = {}
        """This holds the line on which each node is first named."""
        self.given: list[tuple[int, str, str]] = []
        """This holds the line, the node and the text of each h."""
        self.places: dict[str, tuple[int, int]] = {}
        self._placed_on: dict[str, int] = {}
        self._warned: set[str] = set()

    def warn(self, line: int, cause: str) -> None:
        """Add a warning, unless one has been given for the same cause."""
        if cause not in self._warned:
            self._warned.add(cause)
            self.draft.warnings.append(str(fault(self.draft.source, line, cause)))

    def node(self, line: int, name: str) -> str:
        self.lines[name] = min(line, self.lines.get(name, line))
        if len(self.lines) > MAX_NODES:
            raise LabError(f"too many nodes: a graph can have {MAX_NODES:,}")
        return name

    def edge(self, line: int, tail: str, head: str, cost: str | None, both: bool) -> None:
        if len(self.edges) == 2 * MAX_EDGES:  # Each may be written once for each way.
            raise LabError(TOO_MANY_EDGES)
        self.edges.append(Written(line, self.node(line, tail), self.node(line, head), cost, both))

    def h(self, line: int, name: str, text: str) -> None:
        self.given.append((line, self.node(line, name), text))

    def place(self, line: int, name: str, place: tuple[int, int]) -> None:
        first = self._placed_on.setdefault(self.node(line, name), line)
        if self.places.setdefault(name, place) != place:
            raise LabError(f"{quoted(name)} has two places: the other is on line {first}")

    def finish(self, separator: str = ",") -> GraphDraft:
        """Make the graph. In another program's file, equal arrows both ways become one edge."""
        draft = self.draft
        if not self.lines:
            raise LabError(f"{draft.source}: there is no graph; type edges such as A -- B 3")
        texts = [edge.cost or "" for edge in self.edges] + [text for _, _, text in self.given]
        amounts = Amounts(texts, separator)
        edges, given = self._costed(amounts), self._estimates(amounts)
        spellings: dict[str, str] = {}
        for name, line in sorted(self.lines.items(), key=lambda named: named[1]):
            if (other := spellings.setdefault(_look_of(name), name)) != name:
                self.warn(line, f"{quoted(name)} and {quoted(other)} are two different nodes")
                break
        if draft.imported:
            arrows = {edge[:3] for edge in edges}
            edges = [Edge(a, b, cost, both or (b, a, cost) in arrows) for a, b, cost, both in edges]
        draft.lines["body"] = min(self.lines.values())
        with on_line(draft.source, 0):
            draft.ground = Graph.of(edges, given, self.places, self.lines)
        if len(draft.ground.edges) > MAX_EDGES:
            raise fault(draft.source, self.edges[MAX_EDGES].line, TOO_MANY_EDGES)
        return draft

    def _costed(self, amounts: Amounts) -> list[Edge]:
        known: dict[str | None, Amount] = {None: UNIT}
        edges = []
        for line, tail, head, text, both in self.edges:
            if text not in known:
                try:
                    known[text] = amounts.read("a cost", text or "")
                except LabError as error:
                    where = "" if line else f"from {quoted(tail)} to {quoted(head)}, "
                    raise fault(self.draft.source, line, f"{where}{error}") from error
            if tail != head:
                edges.append(Edge(tail, head, known[text], both))
            elif known[text]:
                loop = "an edge from a node to itself is left out: no shortest path takes it"
                self.warn(line, loop)
        return edges

    def _estimates(self, amounts: Amounts) -> dict[str, Amount]:
        given: dict[str, Amount] = {}
        first_line: dict[str, int] = {}
        for line, name, text in self.given:
            with on_line(self.draft.source, line):
                h, first = amounts.read("h", text, is_cost=False), first_line.setdefault(name, line)
                if given.setdefault(name, h) != h:
                    raise LabError(f"{quoted(name)} has two h values: the other is on line {first}")
        return given


def _look_of(name: str) -> str:
    """Return what is left of a name without its letter case, its width and a last full stop."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
