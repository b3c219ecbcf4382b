"""Mermaid flowcharts. A node is known by its id, and an edge's label is its cost."""

import re

from core.errors import LabError, fault, on_line, quoted
from core.spaces.graph.formats.attributes import Attributed
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.hints import Hints
from core.spaces.source import lines_of

BEGINNING = re.compile(
    r"\s*+(?:---(?s:.{0,5000}?)---\s*+)?(?:%%\{(?s:.{0,5000}?)\}%%\s*+|%%.*+\s*+)*+"
    r"(?:(?:graph|flowchart)[ \t]++(?:TB|TD|BT|RL|LR)\b|flowchart(?=[ \t]*+[;\r\n])"
    r"|graph(?=[ \t\r]*+\n.*(?:--\w++---|-\||->\|)))"
)
FENCED = re.compile(r"^[ \t]*+```mermaid\b(.*?)(?:```|\Z)", re.MULTILINE | re.DOTALL)
STATEMENT = re.compile(r'(?:"[^"]*+"|\[[^\]]*+\]|\([^)]*+\)|\|[^|]*+\||[^;])++')
NO_EDGES = re.compile(
    r"(?:style|classDef|class|linkStyle|click|direction)\s|acc(?:Title|Descr)\b|end$|%%"
)
SUBGRAPH = re.compile(r"subgraph\s++([^\s\[]++)")
INSIDE = r'(?:"[^"]*+"|[^\])}"])*+'
NODE = re.compile(
    r"\s*+(?P<id>\w++(?:[.-]\w++)*+)"
    rf"(?:@\{{[^}}]*+\}}|\s?[\[({{>]++(?P<label>{INSIDE})[\])}}]++)?(?::::[\w-]++)?\s*+"
)
LINK = re.compile(
    r"(?:\w++@)?(?P<back>[<ox]?)(?:"
    r"(?:--(?![->ox])|==(?![=>ox])|-\.(?![.-]))\s*+(?P<middle>\S.*?)\s*+(?:--+?|==+?|\.++-)(?P<end>[-=]*+[>ox]?)"
    r"|(?P<line>--++|==++|-\.++-|~~~++)(?P<tip>[>ox]?)(?:\s*+\|(?P<piped>[^|]*+)\|)?)"
)
LONGEST_LINE = 2000


def _charts(text: str) -> list[tuple[int, str]]:
    """Return each flowchart, alone or in a Markdown page, with the offset at which it begins."""
    fenced = FENCED.finditer(text) if "```" in text else ()
    blocks = [(found.start(1), found[1]) for found in fenced] or [(0, text)]
    return [(at, block) for at, block in blocks if BEGINNING.match(block)]


def recognises(text: str, hints: Hints) -> bool:
    return bool(_charts(text))


def read(text: str, draft: GraphDraft, hints: Hints) -> GraphDraft:
    graph, groups = Attributed(draft), set[str]()
    (at, chart), *others = _charts(text)
    if others:
        raise LabError(f"{draft.source} has {len(others) + 1} flowcharts; keep only one")
    chart = "\n" * text.count("\n", 0, at) + chart
    body = BEGINNING.sub(lambda found: "\n" * len(found[0].splitlines()[1:]), chart, 1)
    for number, line in enumerate(lines_of(body, draft.source), 1):
        with on_line(draft.source, number):
            if len(line) > LONGEST_LINE:
                raise LabError(f"the line is longer than {LONGEST_LINE} characters")
            for statement in map(str.strip, STATEMENT.findall(line.partition("%%")[0])):
                if group := SUBGRAPH.match(statement):
                    groups.add(group[1])
                elif statement and not NO_EDGES.match(statement):
                    _read_chain(statement, number, graph)
    for number, tail, head, *_ in graph.edges:
        for name in groups & {tail, head}:
            cause = f"{quoted(name)} is a subgraph, and an edge must join two nodes"
            raise fault(draft.source, number, cause)
    return graph.read(hints)


def _read_chain(statement: str, line: int, graph: Attributed) -> None:
    """Read nodes with links between them, as in `A & B -->|4| C --- D`."""
    tails, at = _read_nodes(statement, 0, line, graph)
    while at < len(statement):
        if not (link := LINK.match(statement, at)):
            raise LabError(f"expected a link such as -->|4|, not {quoted(statement[at:])}")
        heads, at = _read_nodes(statement, link.end(), line, graph)
        has_tip = (link["end"] or link["tip"] or "-")[-1] in ">ox"
        label = {"label": (link["middle"] or link["piped"] or "").strip().strip('"')}
        if link["back"] and not has_tip:
            raise LabError(f"{quoted(link[0])} is no link: an arrow points to the right")
        for tail in tails if not (link["line"] or "").startswith("~") else ():  # It is invisible.
            for head in heads:
                graph.edge(line, tail, head, has_tip == bool(link["back"]), label)
        tails = heads


def _read_nodes(statement: str, at: int, line: int, graph: Attributed) -> tuple[list[str], int]:
    """Return the nodes that stand at a place, with & between them, and where they end."""
    names = []
    while True:
        if not (node := NODE.match(statement, at)):
            rest = quoted(statement[at:]) if statement[at:] else "the end of the line"
            raise LabError(f"expected a node such as A or A[Arad], not {rest}")
        graph.node(line, node["id"], {"label": (node["label"] or "").strip('"/\\')})
        names.append(node["id"])
        if not statement.startswith("&", node.end()):
            return names, node.end()
        at = node.end() + 1
