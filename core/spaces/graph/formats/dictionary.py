"""A graph as programs keep it, in JSON or Python: neighbours by node, links, or a matrix."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from core.errors import LabError, quoted
from core.spaces.graph.formats import matrix
from core.spaces.graph.formats.attributes import Attributed
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.formats.literals import (
    Data,
    Figure,
    Pairs,
    Variable,
    as_attributes,
    as_text,
    variables,
)
from core.spaces.graph.formats.parts import Parts, on_line
from core.spaces.hints import Hints
from core.spreadsheets import Row, listed

OPENING = re.compile(
    r"""(?:["'\d)]\s*+:|=)\s*+(?:[\[{(]\s*+["'\[({\d]|dict\(|set\()|\A\s*+\[\s*+[\[{(]"""
)
NEIGHBOURS = re.compile(
    r"""["'][^"'\n]{1,80}+["']\s*+:\s*+[\[{]\s*+[\[(]?["']\w+["']\s*+[,:]\s*+\d"""
)
"""Matches a node with a neighbour and a cost, so that a syntax error is not blamed on a grid."""
LONG_ROW = re.compile(r"\[(?:\s*+-?\d++,){100}")
"""Matches the tiles of a large map, which would be slow to parse for nothing."""
FIRST_END, SECOND_END = ("source", "from", "src", "u"), ("target", "to", "dst", "dest", "v")
NEIGHBOUR = (*SECOND_END, "node", "neighbour", "neighbor", "id", "name")
HEURISTIC = re.compile(r"(?i)h|h_.*|.*heuristic.*|.*_h")


@lru_cache(maxsize=1)
def _variables(text: str, source: str) -> list[Variable]:
    """Return the file's data, and each value in a dictionary that is not itself a graph."""
    found = variables(text, source)
    for whole in found[:1]:
        if not whole.name and isinstance(whole.data, Pairs) and not _is_graph(whole.data):
            found = found + [whole._replace(name=as_text(k), data=inner) for k, inner in whole.data]
    return found


def _field(pairs: Data, names: Sequence[str]) -> Data | None:
    own = {as_text(key).lower(): value for key, value in pairs} if isinstance(pairs, Pairs) else {}
    return next((own[name] for name in names if name in own), None)


def _links(data: Data) -> list[Pairs] | None:
    """Return the edges of node-link data, which NetworkX and D3 write."""
    links = _field(data, ("links", "edges")) if isinstance(data, Pairs) else data
    if isinstance(links, str | Pairs) or not links:
        return None
    ended = [
        link
        for link in links
        if isinstance(link, Pairs)
        and None not in (_field(link, FIRST_END), _field(link, SECOND_END))
    ]
    return ended if len(ended) == len(links) else None


def _neighbours(
    data: Data, nodes: set[str], cost_first: bool
) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each neighbour in one node's entry, with the attributes of the edge to it."""
    if isinstance(data, Pairs):
        for name, value in data:
            own = as_attributes(value) if isinstance(value, Pairs) else {"weight": as_text(value)}
            yield as_text(name), own
        return
    for entry in data:
        if isinstance(entry, str) or as_text(entry) in nodes:
            yield as_text(entry), {}
        elif isinstance(entry, Pairs) and (end := _field(entry, NEIGHBOUR)) is not None:
            yield as_text(end), as_attributes(Pairs(pair for pair in entry if pair[1] is not end))
        elif not isinstance(entry, Pairs) and len(entry) == 2:
            name, cost = entry[::-1] if cost_first else entry
            yield as_text(name), {"weight": as_text(cost)}
        else:
            raise LabError(f"{quoted(as_text(entry))} must be a neighbour, or one and its cost")


def _is_cost_first(graph: Pairs, nodes: set[str]) -> bool:
    """Return whether pairs are written (cost, neighbour), as they are for a heap."""
    entries = [entry for _, data in graph if isinstance(data, list) for entry in data]
    pairs = [entry for entry in entries if isinstance(entry, list) and len(entry) == 2]
    if any(not isinstance(first, Figure) for first, _ in pairs):
        return False
    if any(not isinstance(second, Figure) for _, second in pairs):
        return True
    firsts, seconds = ({as_text(pair[side]) for pair in pairs} for side in (0, 1))
    return seconds <= nodes and len(firsts - nodes) > 1


def _is_graph(data: Data, start: str | None = None) -> bool:
    """Return whether data is links, or a dictionary in which nodes name each other."""
    if _links(data):
        return True
    if not isinstance(data, Pairs) or any(isinstance(value, str) for _, value in data):
        return False
    nodes = {as_text(key) for key, _ in data}
    with suppress(LabError):
        order = _is_cost_first(some := Pairs(data.pairs[:200]), nodes)
        named = [name for _, entry in some for name, _ in _neighbours(entry, nodes, order)]
        return bool(named) and (start in nodes or 4 * sum(n in nodes for n in named) >= len(named))
    return False


def _rows(variable: Variable) -> list[Row]:
    """Return the rows of a list of lists of values, which may be a matrix or a list of edges."""
    data = variable.data
    if not isinstance(data, list) or not all(isinstance(row, list) for row in data):
        return []
    return [Row(variable.line, [*map(as_text, row)]) for row in data if isinstance(row, list)]


def _graphs(text: str, source: str, hints: Hints) -> list[Variable]:
    """Return the variables that are graphs. A list of lists is one only if the user says so."""
    found = _variables(text, source)
    graphs = [each for each in found if _is_graph(each.data)]
    graphs = graphs or [each for each in found if _is_graph(each.data, hints.start)]
    if not graphs and _is_wanted(hints):
        graphs = [each for each in found if len({len(row.cells) for row in _rows(each)}) == 1]
    asked = [each for each in graphs if each.name == hints.layer]
    return graphs if hints.layer is None else asked


def _is_wanted(hints: Hints) -> bool:
    names_a_node = hints.start is not None and not re.search("[,; ]", hints.start)
    return hints.space == "graph" or names_a_node


def recognises(text: str, hints: Hints) -> bool:
    head = text[:100_000]
    if not OPENING.search(head) or not ("{" in head or "dict(" in head or _is_wanted(hints)):
        return False
    if LONG_ROW.search(head) and not (_is_wanted(hints) or re.search(r'\d"?\s*+:', head)):
        return False
    try:
        if _graphs(text, "", hints):
            return True
    except LabError:
        return bool(NEIGHBOURS.search(head))
    _variables.cache_clear()
    return False


def read(text: str, draft: GraphDraft, hints: Hints) -> GraphDraft:
    try:
        graphs, everything = _graphs(text, "", hints), _variables(text, "")
    except LabError as error:
        raise LabError(f"{draft.source}{error}") from error
    finally:
        _variables.cache_clear()
    chosen = graphs[0]
    with on_line(draft.source, chosen.line):
        if len(graphs) > 1:
            names = listed([each.name for each in graphs])
            raise LabError(f"it has the graphs {names}; say which with --layer, or keep only one")
        if chosen.is_changed:
            raise LabError(f"the program goes on to change {chosen.name}, and no file is run")
    if (rows := _rows(chosen)) and matrix.is_bare(rows):
        matrix.read_bare(rows, parts := Parts(draft), hints.directed)
        return parts.finish()
    graph = Attributed(draft, ("key",))
    with on_line(draft.source, chosen.line):
        if links := _links(chosen.data):
            _read_links(chosen, links, graph, hints)
        elif isinstance(chosen.data, Pairs):
            _read_neighbours(chosen, chosen.data, graph, hints)
        elif len(rows[0].cells) not in (2, 3):
            raise LabError("a list of lists must be a square matrix, or rows of from, to and cost")
        for line, (tail, head, *cost) in rows:
            graph.edge(line, tail, head, not hints.directed, {"weight": "".join(cost)})
        _read_companions(everything, graph)
    return graph.read(hints)


def _read_neighbours(variable: Variable, data: Pairs, graph: Attributed, hints: Hints) -> None:
    nodes = {as_text(key) for key, _ in data}
    cost_first, both = _is_cost_first(data, nodes), variable.is_two_way or hints.directed is False
    for key, _ in data:
        if as_text(key) in graph.nodes:
            raise LabError(f"{quoted(as_text(key))} is a key twice, and only one would count")
        graph.node(variable.line, as_text(key))
    for key, entry in data:
        found = list(_neighbours(entry, nodes, cost_first))
        if isinstance(entry, Pairs) and len(dict(found)) < len(found):
            raise LabError(
                f"{quoted(as_text(key))} has a neighbour twice, and only one would count"
            )
        for name, own in found:
            if own.get("weight", "").lower() not in matrix.INFINITE:
                graph.edge(variable.line, as_text(key), name, both, own)


def _read_links(variable: Variable, links: list[Pairs], graph: Attributed, hints: Hints) -> None:
    said, nodes = _field(variable.data, ("directed",)), _field(variable.data, ("nodes",))
    both = said != "true" if said else not hints.directed
    for index, node in enumerate(nodes if isinstance(nodes, list) else ()):
        own = as_attributes(node) if isinstance(node, Pairs) else {"id": as_text(node)}
        graph.node(variable.line, own.get("id", str(index)), own)
    for link in links:
        ends = [_field(link, names) or "" for names in (FIRST_END, SECOND_END)]
        rest = Pairs(
            pair for pair in link if as_text(pair[0]).lower() not in FIRST_END + SECOND_END
        )
        graph.edge(variable.line, as_text(ends[0]), as_text(ends[1]), both, as_attributes(rest))


def _read_companions(everything: Sequence[Variable], graph: Attributed) -> None:
    """Take the flags, and a dictionary of h values, from the variables beside the graph."""
    tables = []
    for name, _, data, *_ in everything:
        if name.lower() in ("start", "goal") and as_text(data) in graph.nodes:
            graph.about({name: as_text(data)})
        elif HEURISTIC.fullmatch(name) and isinstance(data, Pairs) and data.pairs:
            tables.append((name, as_attributes(data)))
    if len(tables) > 1:
        names = listed([name for name, _ in tables])
        graph.draft.warnings.append(f"{graph.draft.source}: of {names}, the first gives h")
    for name, values in tables[:1]:
        for node, h in values.items():
            if node not in graph.nodes:
                raise LabError(f"{name} has an h for {quoted(node)}, which is not a node")
            graph.node(0, node, {"h": h})
