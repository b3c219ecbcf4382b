"""GraphML, read and written, with the labels and places that yEd keeps in its own elements."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from core.errors import LabError, on_line
from core.spaces.graph import fixed_point
from core.spaces.graph.formats.attributes import Attributed, flags_of
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import NONE
from core.spaces.hints import Hints
from core.spaces.parsing import parse_xml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
DEEPEST = 50


def recognises(text: str, hints: Hints) -> bool:
    return bool(re.match(r"\s*+<", text) and re.search(r"<(?:\w++:)?graphml\b", text[:20_000]))


class _Keys:
    """The declared attributes: the name that each id stands for, and their defaults."""

    def __init__(self, root: "Element") -> None:
        self.names: dict[str | None, str] = {}
        self.defaults: dict[str, dict[str, str]] = {"graph": {}, "node": {}, "edge": {}}
        for key in root.iterfind("key"):
            name = self.names[key.get("id")] = key.get("attr.name") or key.get("id", "")
            for kind, defaults in self.defaults.items():
                if key.get("for", "all") in (kind, "all") and (text := key.findtext("default")):
                    defaults[name] = text

    def of(self, element: "Element") -> dict[str, str]:
        found = dict(self.defaults[element.tag])
        for data in element.iterfind("data"):
            found[self.names.get(data.get("key"), data.get("key", ""))] = data.text or ""
            for inner in data.iter():
                if inner.tag in ("NodeLabel", "EdgeLabel") and (inner.text or "").strip():
                    found["label"] = inner.text or ""
                elif inner.tag == "Geometry":  # yEd's y runs down.
                    y = inner.get("y", "")
                    found |= {"x": inner.get("x", ""), "y": y[1:] if y[:1] == "-" else f"-{y}"}
                elif inner.tag == "Arrows":
                    found["(arrows)"] = f"{inner.get('source')} {inner.get('target')}"
        return found


def _within(graph: "Element", depth: int = 0) -> Iterator[tuple["Element", "Element"]]:
    """Yield each child of a graph and of the graphs nested in it, with the graph that holds it."""
    if depth > DEEPEST:
        raise LabError(f"graphs can be nested at most {DEEPEST} deep")
    for child in graph:
        yield child, graph
        for inner in child.iterfind("graph"):
            yield from _within(inner, depth + 1)


def _way(edge: "Element", graph: "Element", arrows: str) -> tuple[bool, bool]:
    """Return whether an edge goes both ways, and whether it is drawn from its target."""
    if arrows:  # yEd calls every graph directed, and leaves the truth to the arrowheads.
        at_source, at_target = (head != "none" for head in arrows.split()[:2])
        return at_source == at_target, at_source and not at_target
    said = edge.get("directed") or graph.get("edgedefault") or ""
    if said.lower() not in ("true", "1", "directed", "false", "0", "undirected"):
        raise LabError("the graph must say edgedefault='directed' or edgedefault='undirected'")
    return said.lower() in ("false", "0", "undirected"), False


def read(text: str, draft: GraphDraft, hints: Hints) -> GraphDraft:
    root, found = parse_xml(text, draft.source), Attributed(draft, ("edge id", "id"))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # That drops its namespace.
    with on_line(draft.source, 0):
        if len(graphs := root.findall("graph")) != 1:
            raise LabError(f"a file must hold one graph, and this holds {len(graphs)}")
        keys, children = _Keys(root), list(_within(graphs[0]))
        found.about(keys.of(graphs[0]))
        for child, graph in children:
            if child.tag == "hyperedge":
                raise LabError("it has a hyperedge, and an edge here joins exactly two nodes")
            if child.tag == "node" and child.find("graph") is None:
                found.node(0, child.get("id", ""), keys.of(child))
            elif child.tag == "edge":
                own, ends = keys.of(child), (child.get("source", ""), child.get("target", ""))
                both, is_turned = _way(child, graph, own.pop("(arrows)", ""))
                tail, head = ends[::-1] if is_turned else ends
                found.edge(0, tail, head, both, own)
    return found.read(hints)


def write(layout: GraphLayout) -> str:
    """Return the graph as GraphML. Among arrows, a two-way edge is written as two of them."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    graph, figure = layout.graph, fixed_point.written
    root = Element("graphml", xmlns=NAMESPACE)
    for kind, names in (("graph", "name start goal visit"), ("node", "h x y"), ("edge", "weight")):
        for name in names.split():
            form = {"attr.name": name, "attr.type": "string" if kind == "graph" else "double"}
            SubElement(root, "key", {"id": name, "for": kind, **form})

    def add(parent: Element, tag: str, own: dict[str, str], data: dict[str, str]) -> Element:
        element = SubElement(parent, tag, own)
        for key, value in data.items():
            if value:
                SubElement(element, "data", key=key).text = value
        return element

    is_directed = not graph.edges[:, -1].all()
    about = {"name": layout.name, **flags_of(layout)}
    whole = add(root, "graph", {"edgedefault": "directed" if is_directed else "undirected"}, about)
    for name, h, x, y in graph.node_rows():
        data = {"h": figure(h, graph.unit)} if h != NONE else {}
        data |= {"x": figure(x), "y": figure(-y)} if x != NONE else {}
        add(whole, "node", {"id": name}, data)
    for tail, head, cost, _ in (graph.arcs if is_directed else graph.edges).tolist():
        ends = {"source": graph.names[tail], "target": graph.names[head]}
        add(whole, "edge", ends, {"weight": figure(cost, graph.unit)})
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
