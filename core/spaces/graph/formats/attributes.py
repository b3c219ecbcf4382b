"""A graph whose nodes and edges carry named attributes, as in DOT, GraphML and JSON."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from core.errors import LabError, on_line
from core.spaces.graph.formats import words
from core.spaces.graph.formats.amounts import is_measure
from core.spaces.graph.formats.columns import BOTH, FORWARD, Columns
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.formats.edge_table import EdgeTable
from core.spaces.graph.formats.parts import TOO_MANY_EDGES, Parts
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import MAX_EDGES, MAX_NODES
from core.spaces.hints import Hints
from core.spreadsheets import Row

Attributes = Mapping[str, str]
OWN_COLUMNS = {"from": "(from)", "to": "(to)", "direction": "(direction)"}
MOST_ATTRIBUTES = 100
COST_WORD = re.compile(r"(?i)^(?:cost|weight|distance|[cdw]) ?[:=] ?")
H_IN_LABEL = re.compile(r"(?:\b|(?<=\\n))h(?:\(\w*+\))? ?[=:] ?(\d++(?:\.\d++)?|inf\b|∞)")
"""This matches the h in a node's label, such as `A (h=4)`."""


def flags_of(layout: GraphLayout) -> dict[str, str]:
    """Return the attributes of a whole graph that say where its path begins and ends."""
    goal = words.as_list(layout.goals, layout.graph) if layout.other_goals else layout.goal
    return {"start": layout.start, "goal": goal, **({"visit": "all"} if layout.visits_all else {})}


class Attributed:
    """Gathers nodes and edges. A cost is a `weight`, or else a `label` that is a number."""

    def __init__(self, draft: GraphDraft, styles: Collection[str] = ()) -> None:
        """`styles` are the attributes that only say how an edge is drawn."""
        self.draft, self.styles = draft, styles
        self.nodes: dict[str, tuple[int, dict[str, str]]] = {}
        self.edges: list[tuple[int, str, str, bool | None, Attributes]] = []
        self._headings: dict[str, None] = {}

    def node(self, line: int, name: str, attributes: Attributes | None = None) -> None:
        self.nodes.setdefault(name, (line, {}))[1].update(_lowered(attributes or {}))
        if len(self.nodes) > MAX_NODES:
            raise LabError(f"too many nodes: a graph can have {MAX_NODES:,}")

    def edge(
        self, line: int, tail: str, head: str, both: bool | None, attributes: Attributes
    ) -> None:
        """Add an edge. `both` is None in a file that does not say which way its edges go."""
        kept = {key: text for key, text in _lowered(attributes).items() if key not in self.styles}
        if "label" in kept:
            kept["label"] = COST_WORD.sub("", kept["label"])
        self._headings.update(dict.fromkeys(kept))
        if len(self._headings) > MOST_ATTRIBUTES:
            raise LabError(f"edges can have at most {MOST_ATTRIBUTES} kinds of attribute")
        if len(self.edges) == 2 * MAX_EDGES:
            raise LabError(TOO_MANY_EDGES)
        self.node(line, tail)
        self.node(line, head)
        self.edges.append((line, tail, head, both, kept))

    def about(self, attributes: Attributes) -> None:
        """Take the flags and the name from the attributes of the whole graph."""
        said = _lowered(attributes)
        said.setdefault("name", said.get("label", ""))
        for key in ("start", "goal", "visit", "name"):
            with suppress(LabError):
                is_list = key == "goal" and words.listed(said.get(key, ""))[1:]
                self.draft.keys[key] = said[key] if is_list else words.clean(said.get(key, ""))

    def read(self, hints: Hints) -> GraphDraft:
        headings = [*OWN_COLUMNS.values(), *self._headings]
        ways = {True: BOTH, False: FORWARD, None: ""}
        rows = [
            Row(line, [tail, head, ways[both], *(own.get(h, "") for h in headings[3:])])
            for line, tail, head, both, own in self.edges
        ]
        columns = Columns(headings, rows)
        fixed = dict(OWN_COLUMNS)
        if rows and not columns.values(2):
            del fixed["direction"]
        weight, label = (headings.index(h) if h in headings else None for h in ("weight", "label"))
        is_labelled = label is not None and any(map(is_measure, columns.values(label)))
        if weight and label:
            for _, cells in rows:
                if not cells[weight] and is_measure(cells[label]):
                    cells[weight] = cells[label]
        usual = weight or (label if is_labelled else None)
        costs = [usual] if usual else columns.candidates(fixed)["cost"]
        if costs == [None] and label and any(re.search(r"\d", n) for n in columns.values(label)):
            costs = [None, label]  # A label such as "toll 4" may be meant for a cost.
        return EdgeTable(self.draft, columns, ",", fixed, costs, self._add_nodes).draft(hints)

    def _add_nodes(self, parts: Parts) -> None:
        ids: dict[str, str] = {}
        for typed, (line, own) in self.nodes.items():
            with on_line(self.draft.source, line):
                name = parts.node(line, words.clean(typed))
                if ids.setdefault(name, typed) != typed:
                    raise LabError(f"two nodes called {name!r} differ only in their spaces")
                written = H_IN_LABEL.search(own.get("label", "") + " " + own.get("xlabel", ""))
                if h := own.get("h") or own.get("heuristic") or (written and written[1]):
                    parts.h(line, name, h)
                with suppress(KeyError, LabError):  # A node without a usable place is laid out.
                    x, y = (words.coordinate(own[axis]) for axis in "xy")
                    parts.place(line, name, (x, -y))
            with suppress(LabError):
                label = words.clean(own.get("label") or own.get("name") or "")
                parts.draft.labels.setdefault(label.casefold(), set()).add(name)


def _lowered(attributes: Attributes) -> dict[str, str]:
    return {key.lower(): text.strip() for key, text in attributes.items() if text.strip()}
