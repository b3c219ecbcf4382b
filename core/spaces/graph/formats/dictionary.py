"""A graph as programs keep it, in JSON or Python: neighbours by node, links, or a matrix."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from core.errors import LabError, on_line, prefixed, quoted
from core.spaces.draft import Goals
from core.spaces.graph.formats import matrix
from core.spaces.graph.formats.amounts import is_measure
from core.spaces.graph.formats.attributes import Attributed
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.formats.literals import (
    Data,
    Numeral,
    Pairs,
    Variable,
    as_attributes,
    as_text,
    variables,
)
from core.spaces.graph.formats.parts import Parts
from core.spaces.hints import Hints
from core.spreadsheets import Row, listed

OPENING = re.compile(
    r"""(?:["'\d)]\s*+:|=)\s*+(?:[\[{(]\s*+["'\[({\d]|dict\(|set\()|\A\s*+\[\s*+[\[{(]"""
)
NEIGHBOURS = re.compile(
    r"""["'][^"'\n]{1,80}+["']\s*+:\s*+[\[{]\s*+[\[(]?["']\w+["']\s*+[,:]\s*+\d"""
)
"""This matches a node, a neighbour and a cost, so that a syntax error is not blamed on a grid."""
NAMED_EDGE = re.compile(r"""\w["'], ?["'][^"'\n]{1,80}+["'], ?[\d.]++[)\]]""")
LONG_ROW = re.compile(r"\[(?:\s*+-?\d++,){100}")
"""This matches the tiles of a large map, which would be slow to parse for nothing."""
FIRST_END, SECOND_END = ("source", "from", "src", "u"), ("target", "to", "dst", "dest", "v")
NEIGHBOUR = (*SECOND_END, "node", "neighbour", "neighbor", "id", "name")
HEURISTIC = re.compile(r"(?i)hn?|h_.*|hval.*|.*_h|.*(?:heur|estimate|straight|sld).*")
PLACES = re.compile(r"(?i)(?:.*_)?(?:pos|positions?|coords?|coordinates|locations?)")
GRID = re.compile(r"(?i).*(?:maze|grid|board|tiles).*")
FLAG = re.compile(r"(?i)(start|goal)(?:_?(?:node|state|city|vertex))?s?")
EXPECTED = "write each node's neighbours as {'B': 4}, [('B', 4)] or ['B'], with nothing beside them"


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
    ends = (_field(link, names) for link in links for names in (FIRST_END, SECOND_END))
    return None if None in ends else [link for link in links if isinstance(link, Pairs)]


def _neighbours(
    data: Data, nodes: set[str], cost_first: bool
) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each neighbour in one node's entry, with the attributes of the edge to it."""
    if isinstance(data, Pairs):
        for name, value in data:
            own = as_attributes(value) if isinstance(value, Pairs) else {"weight": as_text(value)}
            yield as_text(name), own
        return
    for entry in () if data == "none" else data:
        if isinstance(entry, str) or as_text(entry) in nodes:
            yield as_text(entry), {}
        elif isinstance(entry, Pairs) and (end := _field(entry, NEIGHBOUR)) is not None:
            yield as_text(end), as_attributes(Pairs(pair for pair in entry if pair[1] is not end))
        elif not isinstance(entry, Pairs) and len(entry) == 2:
            name, cost = entry[::-1] if cost_first else entry
            yield as_text(name), {"weight": as_text(cost)}
        else:
            raise LabError(EXPECTED)


def _is_cost_first(graph: Pairs, nodes: set[str]) -> bool:
    """Return whether pairs are written (cost, neighbour), as they are for a heap."""
    entries = [entry for _, data in graph if isinstance(data, list) for entry in data]
    pairs = [entry for entry in entries if isinstance(entry, list) and len(entry) == 2]
    if any(not isinstance(first, Numeral) for first, _ in pairs):
        return False
    if any(not isinstance(second, Numeral) for _, second in pairs):
        return True
    firsts, seconds = ({as_text(pair[side]) for pair in pairs} for side in (0, 1))
    return seconds <= nodes and len(firsts - nodes) > 1


def _is_graph(data: Data, start: str | None = None) -> bool:
    """Return whether data is links, or a dictionary in which nodes name each other."""
    if _links(data):
        return True
    if not isinstance(data, Pairs) or any(isinstance(v, str) and v != "none" for _, v in data):
        return False
    nodes = {as_text(key) for key, _ in data}
    with suppress(LabError):
        order = _is_cost_first(some := Pairs(data.pairs[:200]), nodes)
        named = [name for _, entry in some for name, _ in _neighbours(entry, nodes, order)]
        return bool(named) and (start in nodes or 4 * sum(n in nodes for n in named) >= len(named))
    return False


def _words_in(data: Data) -> set[str]:
    """Return every text in some data, however deep, but for numbers."""
    if isinstance(data, str):
        return set() if isinstance(data, Numeral) else {data}
    parts = chain(*data) if isinstance(data, Pairs) else data
    return {word for inner in parts for word in _words_in(inner)}


def _is_like_a_graph(data: Data) -> bool:
    """Return whether most keys of a dictionary are named in the entries of others."""
    if not isinstance(data, Pairs) or any(isinstance(value, str) for _, value in data):
        return False
    named = {word for key, entry in data for word in _words_in(entry) - {as_text(key)}}
    return 2 * sum(as_text(key) in named for key, _ in data) >= len(data.pairs) > 1


def _rows(variable: Variable) -> list[Row]:
    """Return the rows of a list of lists, or of a dictionary such as `{('A', 'B'): 4}`."""
    data = variable.data
    if isinstance(data, Pairs):
        data = [[*key, value] if isinstance(key, list) else key for key, value in data]
    rows = [row for row in data if isinstance(row, list) and row and isinstance(row[-1], str)]
    return [Row(variable.line, [*map(as_text, row)]) for row in rows if len(rows) == len(data)]


def _are_named_edges(rows: Sequence[Row]) -> bool:
    """Return whether each row is two different names and a number, as no row of tiles is."""
    return bool(rows) and all(
        len(cells) == 3
        and cells[0] != cells[1]
        and all(name[:1].isalpha() for name in cells[:2])
        and is_measure(cells[2])
        for _, cells in rows
    )


def _is_like_a_grid(variable: Variable) -> bool:
    is_array = len(_rows(variable)) > 1 or GRID.fullmatch(variable.name)
    return isinstance(variable.data, list) and bool(is_array)


def _has_costs(data: Data) -> bool:
    """Return whether a dictionary holds more than lists of names."""
    entries = [entry for _, entry in data] if isinstance(data, Pairs) else []
    return any(not isinstance(inner, str) for entry in entries for inner in entry)


def _graphs(text: str, source: str, hints: Hints) -> list[Variable]:
    """Return the variables that are graphs, of the plainest kind that the file has."""
    found = [each for each in _variables(text, source) if not PLACES.fullmatch(each.name)]
    is_wanted = _is_wanted(hints)
    if not is_wanted and any(map(_is_like_a_grid, found)):  # Its moves may be in a dictionary.
        found = [each for each in found if _has_costs(each.data) or isinstance(each.data, list)]
    graphs = (
        [each for each in found if _is_graph(each.data)]
        or [each for each in found if _is_graph(each.data, hints.start)]
        or [each for each in found if _are_named_edges(_rows(each))]
        or [each for each in found if _is_like_a_graph(each.data)]
        or [each for each in found if is_wanted and len({len(r.cells) for r in _rows(each)}) == 1]
    )
    return [each for each in graphs if hints.layer in (None, each.name)]


def _is_wanted(hints: Hints) -> bool:
    names_a_node = hints.start is not None and not re.search("[,; ]", hints.start)
    return hints.space == "graph" or names_a_node


def recognises(text: str, hints: Hints) -> bool:
    head = text[:100_000]
    may_be_graph = "{" in head or "dict(" in head or NAMED_EDGE.search(head) or _is_wanted(hints)
    if not (may_be_graph and OPENING.search(head)):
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
        with prefixed(draft.source):
            graphs, everything = _graphs(text, "", hints), _variables(text, "")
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
    said = [as_text(each.data) == "true" for each in everything if each.name == "directed"]
    if hints.directed is None and (said or "DiGraph(" in text):
        hints = hints.but(directed=all(said))
    with on_line(draft.source, chosen.line):
        if links := _links(chosen.data):
            _read_links(chosen, links, graph)
        elif isinstance(chosen.data, Pairs) and not rows:
            _read_neighbours(chosen, chosen.data, graph, everything, hints)
        elif len(rows[0].cells) not in (2, 3):
            raise LabError("a list of lists must be a square matrix, or rows of from, to and cost")
        for line, (tail, head, *cost) in rows:
            graph.edge(line, tail, head, None, {"weight": "".join(cost)})
        _read_companions(everything, graph)
    return graph.read(hints)


def _read_neighbours(
    variable: Variable, data: Pairs, graph: Attributed, everything: Sequence[Variable], hints: Hints
) -> None:
    """Read a dictionary of neighbours. Its costs may be kept apart, by pairs of nodes."""
    if not _is_graph(data, hints.start):
        raise LabError(EXPECTED)
    nodes = {as_text(key) for key, _ in data}
    cost_first, both = _is_cost_first(data, nodes), variable.is_two_way or hints.directed is False
    rows = (row.cells for each in everything if isinstance(each.data, Pairs) for row in _rows(each))
    apart = {tuple(ends): cost for *ends, cost in rows}
    for key, _ in data:
        if as_text(key) in graph.nodes:
            raise LabError(f"{quoted(as_text(key))} is a key twice, and only one would count")
        graph.node(variable.line, as_text(key))
    for key, entry in data:
        tail, found = as_text(key), list(_neighbours(entry, nodes, cost_first))
        if isinstance(entry, Pairs) and len(dict(found)) < len(found):
            raise LabError(f"{quoted(tail)} has a neighbour twice, and only one would count")
        for head, own in found:
            own = own or {"weight": apart.get((tail, head)) or apart.get((head, tail), "")}
            if own.get("weight", "").lower() not in matrix.INFINITE:
                graph.edge(variable.line, tail, head, both, own)


def _read_links(variable: Variable, links: list[Pairs], graph: Attributed) -> None:
    said, nodes = _field(variable.data, ("directed",)), _field(variable.data, ("nodes",))
    both = said != "true" if said else None
    is_by_index = isinstance(_field(links[0], FIRST_END), Numeral)
    for index, node in enumerate(nodes if isinstance(nodes, list) else ()):
        own = as_attributes(node) if isinstance(node, Pairs) else {"name": as_text(node)}
        name = str(index) if is_by_index and not isinstance(node, Numeral) else own.get("name")
        if name := own.get("id", name):
            graph.node(variable.line, name, own)
    for link in links:
        ends = [_field(link, names) or "" for names in (FIRST_END, SECOND_END)]
        own = as_attributes(link)
        rest = {key: own[key] for key in own if key.lower() not in FIRST_END + SECOND_END}
        graph.edge(variable.line, as_text(ends[0]), as_text(ends[1]), both, rest)


def _read_companions(everything: Sequence[Variable], graph: Attributed) -> None:
    """Take the flags, the h values and the places from the variables beside the graph."""
    tables = []
    for name, _, data, *_ in everything:
        if (flag := FLAG.fullmatch(name)) and as_text(data) in graph.nodes:
            graph.about({flag[1]: as_text(data)})
        elif flag and flag[1].lower() == "goal" and isinstance(data, list):
            graph.draft.keys |= {"goal": Goals(map(as_text, data))} if data else {}
        elif PLACES.fullmatch(name) and isinstance(data, Pairs):
            for key, place in data:
                if as_text(key) in graph.nodes and isinstance(place, list):
                    graph.node(0, as_text(key), dict(zip("xy", map(as_text, place), strict=False)))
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
