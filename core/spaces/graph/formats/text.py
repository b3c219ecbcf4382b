"""A graph's layout file: `key: value` lines, and then its own lines or the rows of a table."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress

from core.errors import LabError, fault
from core.spaces import head
from core.spaces.graph import fixed_point
from core.spaces.graph.formats import lines, sheets, spellings, words
from core.spaces.graph.formats.columns import WAYS
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.formats.lines import ARROW, FACT, LONGEST_LINE
from core.spaces.graph.formats.parts import Parts
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import MAX_EDGES, MAX_NODES, NONE
from core.spaces.hints import Hints
from core.spaces.source import lines_of
from core.spaces.values import Parsers

MOST_LINES = 2 * MAX_EDGES + MAX_NODES
USUAL_KEYS = ("space", "name", "note", "start", "goal", "visit")
SAMPLE = 60_000
"""This many characters are looked at to tell what a text is."""


def _without_padding(line: str) -> str:
    """Take off what a spreadsheet adds to a line of one cell: empty cells, and quotes."""
    line = line.strip()
    if found := re.fullmatch(r'"((?:start|goal|name|note):(?:[^"]|"")*+)"[,;\t ]++', line, re.I):
        return found[1].replace('""', '"')
    line = re.sub(r"^(start|goal|space):[,;\t]", r"\1: ", line, flags=re.I)
    return line if re.match(r"(?i)(name|note):", line) else line.rstrip(",;\t ")


def _is_key(line: str, keys: Collection[str], is_table: bool) -> bool:
    """Return whether a line is `key: value`, and not an edge whose first name has a colon."""
    if not (found := head.KEY_LINE.fullmatch(line)):
        return False
    if found[1].strip().lower() in keys:
        return True
    if is_table:
        return found[2][:1] in ("", " ") and not re.search(r"[,;\t].*\d$|[,;\t].*[,;\t]", line)
    is_in_name = found[2][:1] not in ("", " ") and lines.is_edge_or_fact(line)
    return not (is_in_name or ARROW.search(found[1]) or FACT.match(found[2]))


def _filled(text: str, source: str) -> list[tuple[int, str]]:
    """Return the numbered lines that hold anything, but for the fences of a chat."""
    numbered = enumerate(lines_of(text, source, MOST_LINES), 1)
    trimmed = ((number, line.strip(" \u00a0")) for number, line in numbered)
    return [(n, line) for n, line in trimmed if line.strip() and not line.startswith("```")]


def _sample(text: str) -> sheets.Lines:
    """Return the first lines that are not keys."""
    filled = _filled(text[:SAMPLE], "")[: -1 if len(text) > SAMPLE else None]
    body = [row for row in filled if not _is_key(_without_padding(row[1]), USUAL_KEYS, True)]
    return _respelt(filled, "--") or spellings.as_rows(body)


def _respelt(filled: sheets.Lines, arrow: str, keys: Collection[str] = USUAL_KEYS) -> sheets.Lines:
    """Return the graph's lines if they are in another spelling, and else none."""
    body = [(n, line) for n, line in filled if line.partition(":")[0].strip().lower() not in keys]
    return spellings.as_own_lines(body, arrow)


def _share_of_own_lines(sample: sheets.Lines) -> float:
    """Return how much of a text is edges and facts. An arrow in a cell of its own is neither."""
    body = [line for _, line in sample if not line.startswith(("#", "//", "%"))][-200:]
    cells = (re.split(r"\s*[,;]\s*", line[:LONGEST_LINE]) for line in body)
    own = sum(
        lines.is_edge_or_fact(line) and not WAYS.keys() & set(c)
        for line, c in zip(body, cells, strict=True)
    )
    return own / max(len(body), 1)


def likeness(text: str, hints: Hints) -> int:
    """Return 2 if a text is plainly a graph, 1 if it could be one, and else 0."""
    with suppress(LabError):
        sample = _sample(text)
        if start := re.search(
            r"(?im)^start:[ ,;\t]*+(\d++,\d++|[^\W\d][^,;\t\r\n]*+)", text[:SAMPLE]
        ):
            hints = hints.but(start=hints.start or start[1].strip())
        share = _share_of_own_lines(sample)
        return 2 if share > 0.5 else max(sheets.likeness(sample[:400], hints), share > 0.2)
    return 0


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GraphDraft:
    draft, body, filled = GraphDraft(source, None), [], _filled(text, source)
    directed = hints.directed
    if directed is None and spellings.says_directed(filled):
        directed = True
    if own := _respelt(filled, "->" if directed else "--", keys):
        known = [row for row in filled if row[1].partition(":")[0].strip().lower() in keys]
        filled, hints = sorted([*known, *own]), hints.but(directed=None)
    rest = [row for row in filled[-400:] if not _is_key(_without_padding(row[1]), keys, True)]
    is_table = not own and _is_table(spellings.as_rows(rest))
    for number, line in filled:
        key = _without_padding(line) if ":" in line else ""
        if key.lower().startswith("h:"):
            cause = "give each h on a line of its own, as 'A h=4' or 'h(A) = 4'"
            raise fault(source, number, cause)
        if is_table and spellings.DIRECTED.fullmatch(line):
            continue
        if not _is_key(key, keys, is_table):
            body.append((number, line))
        elif (name := key.partition(":")[0].strip().lower()) not in keys:
            head.read_key(draft, number, line.strip(), keys)
        elif name in ("name", "note"):
            head.read_key(draft, number, key.rstrip(",;\t ") if is_table else key, keys)
        else:
            head.read_key(draft, number, lines.without_comment(key), keys)
    is_declared = draft.keys.pop("space", None)
    if is_table and body:
        return sheets.read(spellings.as_rows(body), draft, hints.but(directed=directed))
    hints.allow_only()
    if hints.directed is not None:
        raise LabError(f"{source} has arrows of its own, so --directed does not apply")
    draft.own_form = "```" not in text and not own
    unpadded = ((number, _without_padding(line)) for number, line in body)
    lines.read([(number, line) for number, line in unpadded if line], parts := Parts(draft))
    for key, value in () if is_declared else draft.extras:  # A saved file may keep any key.
        if key in parts.lines or (lines.is_edge_or_fact(value) and value.split()[0] in parts.lines):
            number = next(
                n for n, line in filled if line.lstrip().startswith(key) and value in line
            )
            raise fault(source, number, lines.EXPECTED)
    return parts.finish()


def _is_table(body: sheets.Lines) -> bool:
    """Return whether lines are rows of cells. A stray arrow in a table is only part of a name."""
    is_separated = sheets.separator_of(body) != " "
    if share := _share_of_own_lines(body):
        return share < 0.5 and is_separated and sheets.likeness(body, Hints()) == 2
    return is_separated or any(len(lines.masked(line).split()) > 1 for _, line in body[-20:])


def write(layout: GraphLayout) -> str:
    """Return text that reads back as exactly this layout."""
    graph, figure = layout.graph, fixed_point.written
    names = [*map(words.written, graph.names)]

    def listed(places: Iterable[str]) -> str:
        return words.as_list([*places], graph)

    edges = [
        f"{names[tail]} {'--' if both else '->'} {names[end]} {figure(cost, graph.unit)}\n"
        for tail, end, cost, both in zip(*graph.edges.T.tolist(), strict=True)
    ]
    nodes, joined = [], set(graph.edges[:, :2].reshape(-1).tolist())
    for node, (name, h, x, y) in enumerate(graph.node_rows()):
        facts = "" if h == NONE else f" h={figure(h, graph.unit)}"
        facts += "" if x == NONE else f" at={figure(x)},{figure(y)}"
        if facts:
            nodes.append(f"{names[node]}{facts}\n")
        elif node not in joined:
            nodes.append(f"{words.in_quotes(name)}\n")
    keys = f"space: {layout.space}\n" + head.write(layout, ("start", "goal"), listed)
    return "\n".join(filter(None, (keys, "".join(edges), "".join(nodes))))
