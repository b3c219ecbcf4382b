"""A graph as it is being read, before it is known to have its flags."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np

from core.errors import LabError, fault, quoted
from core.spaces.draft import Draft
from core.spaces.graph.formats import words
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import MAX_EDGES, MAX_NODES, Edge, Graph
from core.spaces.layout import Layout

USUAL_FLAGS = {"start": ("S", "Start", "start"), "goal": ("G", "Goal", "goal")}


class GraphDraft(Draft):
    space = GraphLayout.space
    layout_type = GraphLayout

    def located(self, what: str, place: str) -> str:
        """In any letter case, if that leaves no doubt."""
        if place in self.ground:
            return place
        alike: list[str] = [n for n in self.ground.names if n.casefold() == place.casefold()]
        if len(alike) == 1:
            return alike[0]
        near = get_close_matches(place, self.ground.names[:2000], 1)
        hint = f"; did you mean {quoted(near[0])}?" if near else ""
        raise LabError(f"the {what} {quoted(place)} is not a node of the graph{hint}")

    def placed_flags(self) -> Mapping[str, str]:
        """On S and G if there are such nodes, or else furthest to the left and right."""
        x, names = self.ground.positions[:, 0], self.ground.names
        ends = {"start": names[int(np.argmin(x))], "goal": names[int(np.argmax(x))]}
        return {
            flag: next((name for name in USUAL_FLAGS[flag] if name in self.ground), end)
            for flag, end in ends.items()
        }

    def missing(self, flag: str) -> LabError:
        cause = f"the graph has no {flag}: add a line '{flag}: NAME', or give --{flag} NAME"
        return fault(self.source, self.lines.get("body", 1), cause)

    def layout(self, options: Mapping[str, Any] | None = None, place: bool = False) -> Layout:
        if place:
            self.ground.positions  # noqa: B018 (laid out now, while reading, not while drawing)
        return super().layout(options, place)


class Parts:
    """What a reader has found so far. Each method raises a `LabError` with just the cause."""

    def __init__(self, draft: GraphDraft) -> None:
        self.draft = draft
        self.edges: list[Edge] = []
        self.lines: dict[str, int] = {}
        """On which each node is first named."""
        self.facts: dict[str, dict[str, Any]] = {"h": {}, "at": {}}
        self._told: dict[tuple[str, str], int] = {}
        self._warned: set[str] = set()
        self._marked: dict[str, str] = {}
        """The first number with a decimal comma, and the first whose point may mark thousands."""

    def warn(self, line: int, cause: str) -> None:
        """Once for each cause."""
        if cause not in self._warned:
            self._warned.add(cause)
            self.draft.warnings.append(f"{self.draft.source}, line {line}: {cause}")

    def node(self, line: int, name: str) -> str:
        self.lines.setdefault(name, line)
        if len(self.lines) > MAX_NODES:
            raise LabError(f"too many nodes: a graph can have {MAX_NODES:,}")
        return name

    def amount(self, line: int, what: str, text: str) -> Any:
        value = words.amount(what, text)
        if "," in text:
            self._marked.setdefault(",", text)
        elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
            self._marked.setdefault(".", text)
        if len(self._marked) == 2:
            comma, point = self._marked[","], self._marked["."]
            raise LabError(
                f"{comma} has a decimal comma, so {point} could be {point.replace('.', '')}; "
                "write every number the same way, with no mark for thousands"
            )
        return value

    def edge(self, line: int, edge: Edge) -> None:
        if self.node(line, edge.tail) == self.node(line, edge.head):
            self.warn(line, "an edge from a node to itself is left out: no shortest path takes it")
        elif len(self.edges) == MAX_EDGES:
            raise LabError(f"too many edges: a graph can have {MAX_EDGES:,}")
        else:
            self.edges.append(edge)

    def fact(self, line: int, name: str, kind: str, value: Any) -> None:
        first = self._told.setdefault((kind, self.node(line, name)), line)
        if self.facts[kind].setdefault(name, value) != value:
            twice = "two h values" if kind == "h" else "two places"
            raise LabError(f"{quoted(name)} has {twice}: the other is on line {first}")

    def finish(self) -> GraphDraft:
        if not self.lines:
            raise LabError(f"{self.draft.source}: there is no graph; type edges such as A -- B 3")
        spellings: dict[str, str] = {}
        for name, line in self.lines.items():
            if (other := spellings.setdefault(name.casefold(), name)) != name:
                self.warn(line, f"{quoted(name)} and {quoted(other)} are two different nodes")
                break
        self.draft.lines["body"] = min(self.lines.values())
        self.draft.ground = Graph.of(self.edges, self.facts["h"], self.facts["at"], self.lines)
        return self.draft
