"""A graph's layout file: `key: value` lines, edges such as `A -- B 3`, and `A h=4 at=0,2`."""

import re
from collections import Counter
from collections.abc import Iterable

from core.errors import LabError, fault, quoted
from core.spaces import head
from core.spaces.graph import fixed_point
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.formats import tables, words
from core.spaces.graph.formats.draft import GraphDraft, Parts
from core.spaces.graph.formats.words import QUOTED
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import MAX_EDGES, MAX_NODES, NONE, Edge
from core.spaces.source import lines_of
from core.spaces.values import Parsers

MOST_LINES, LONGEST_LINE = MAX_EDGES + MAX_NODES + 100_000, 1000
ARROW = re.compile(r"<-++>|↔|-++>|→|[–—]>|<-++|←|--++|(?<=\s)[–—](?=\s)")
"""Dashes count too, since word processors make them of two hyphens."""
FACT = re.compile(r"(?:^|[\s,;:]++)(h|at)\s*+=\s*+", re.IGNORECASE)
H_OF = re.compile(r"\bh ?\(([^()]++)\)\s*+[=:]\s*+([^\s,;]++(?:,\d++)?)[,;\s]*+", re.IGNORECASE)
"""As textbooks write it: h(A) = 4."""
COST_AT_END = re.compile(r"(?P<name>.*?\S)(?:\s*+[:=;]\s*+|,?\s++)\(?(?P<cost>[^\s()]++)\)?")
EXPECTED = "expected an edge such as 'A -- B 3' or 'A -> B', or a node such as 'A h=4 at=0,2'"


def _masked(line: str) -> str:
    """With what stands in quotes blanked out, so that it is not taken for an arrow or an h."""
    return (
        re.sub(QUOTED, lambda found: '"' * len(found[0]), line)
        if '"' in line or "“" in line
        else line
    )


def _is_key(line: str, keys: Parsers) -> bool:
    if not (found := head.KEY_LINE.fullmatch(line)):
        return False
    known = found[1].strip().lower() in keys
    return known or not (ARROW.search(found[1]) or FACT.match(found[2]))


def has_edges(text: str) -> bool:
    """Whether the lines are plainly edges: a title with dashes above a grid is not enough."""
    lines = [line.strip() for line in text[-20_000:].splitlines()]
    lines = [line for line in lines if line and not tables.REMARK.match(line)]
    body = [line for line in lines if not head.KEY_LINE.match(line) or ARROW.search(line)]
    edges = sum(bool(re.search(rf"\w.*(?:{ARROW.pattern}).*\w", line[:200])) for line in body)
    facts = sum(bool(FACT.search(line[:200]) or H_OF.match(line[:200])) for line in body)
    return edges + facts > len(body) / 2


def read(text: str, source: str, keys: Parsers, directed: bool = False) -> GraphDraft:
    draft, body, remarks = GraphDraft(source, None), [], False
    for number, line in enumerate(lines_of(text, source, MOST_LINES), 1):
        key = tables.without_padding(line := line.strip(" \u00a0"))
        if tables.REMARK.match(line):
            remarks = True
        elif key.lower().startswith("h:"):
            raise fault(
                source, number, "give each h on a line of its own, as 'A h=4' or 'h(A) = 4'"
            )
        elif _is_key(key, keys):
            key = line.strip() if key.partition(":")[0].strip().lower() not in keys else key
            head.read_key(draft, number, key, keys)
        elif len(line) > LONGEST_LINE and not tables.separator([line]):
            raise fault(source, number, f"the line is longer than {LONGEST_LINE} characters")
        elif key:
            body.append((number, line))
    parts, last = Parts(draft), [_masked(line[:LONGEST_LINE]) for _, line in body[-20:]]
    if tables.separator(last) and not any(
        ARROW.search(n) or FACT.search(n) or H_OF.match(n) for n in last
    ):
        draft.imported = True
        tables.read(body, parts, directed)
        for words_key in {"name", "note"} & draft.keys.keys():
            draft.keys[words_key] = draft.keys[words_key].rstrip(",;\t ")
    else:
        _read_lines([(n, tables.without_padding(line)) for n, line in body], parts)
    draft.keys.pop("space", None)
    draft.own_form &= not remarks
    return parts.finish()


def _read_lines(lines: list[tuple[int, str]], parts: Parts) -> None:
    draft, titles, costless = parts.draft, [], []
    draft.own_form = True
    for number, line in lines:
        masked = _masked(line[: LONGEST_LINE + 1])
        try:
            if line.startswith(("#", "//")):
                draft.own_form = False
            elif len(line) > LONGEST_LINE:
                raise LabError(f"the line is longer than {LONGEST_LINE} characters")
            elif arrow := ARROW.search(masked):
                if name := _read_edge(parts, number, line, masked, arrow):
                    costless.append((number, name))
            elif not H_OF.sub("", line).strip(",; "):
                draft.own_form = False
                for name, h in H_OF.findall(line):
                    parts.fact(number, words.name("", name), "h", parts.amount(number, "h", h))
            elif FACT.search(masked):
                _read_facts(parts, number, line, masked)
            elif not masked.strip('"') or (parts.lines and words.PLAIN_WORD.fullmatch(line)):
                parts.node(number, words.name("", line))
            elif parts.lines:
                raise LabError(EXPECTED)
            else:
                titles.append((number, line))
        except LabError as error:
            raise fault(draft.source, number, str(error)) from error
    for number, title in titles:  # A mistyped first edge must not vanish.
        first, *rest = re.findall(r"[^\s,;>=-]+", title) or [""]
        if rest and (first in parts.lines or re.search(r"\s[-=>]+\s.*\d$", title)):
            raise fault(draft.source, number, EXPECTED)
        draft.keys.setdefault("name", title)
        draft.own_form = False
    _doubt_names(parts, costless)


def _read_edge(parts: Parts, number: int, line: str, masked: str, arrow: re.Match[str]) -> str:
    """Returns the second name if its last word could have been meant for a cost."""
    rest, cost = line[arrow.end() :].strip(), ""
    if ARROW.search(masked, arrow.end()):
        raise LabError("a line can hold one edge; put a name with an arrow in it in double quotes")
    if FACT.search(masked):
        raise LabError("h= and at= go on a line of their own, after a node's name")
    found = COST_AT_END.fullmatch(_masked(rest))
    if found and (_is_cost(found["cost"]) or not found["name"].strip('"')):
        rest, cost = rest[: found.end("name")], rest[slice(*found.span("cost"))]
    ends = words.name("", line[: arrow.start()]), words.name("", rest)
    sign = arrow[0].strip("-–—")
    value = parts.amount(number, "a cost", cost) if cost else UNIT
    tail, head_ = ends[::-1] if sign in ("<", "←") else ends
    parts.edge(number, Edge(tail, head_, value, sign in ("", "↔") or "<-" in sign))
    return "" if cost or not _masked(rest).strip('"') else ends[1]


def _is_cost(word: str) -> bool:
    """Or an attempt at one, such as -3, 1.2.3 or 5km."""
    return bool(re.match(r"[-+−]?[.,]?\d", word)) or word.lower().lstrip("+-") in words.NO_NUMBERS


def _doubt_names(parts: Parts, costless: list[tuple[int, str]]) -> None:
    """`A -- B five` has a bad cost, though `A -- New York` has none."""
    uses = Counter(name for edge in parts.edges for name in edge[:2])
    flags = {parts.draft.keys.get(flag) for flag in ("start", "goal")}
    others_have_costs = len(costless) < len(parts.edges)
    for number, name in costless:
        shorter, _, last = name.rpartition(" ")
        alone = (
            uses[name] == 1
            and name not in flags
            and not any(name in f for f in parts.facts.values())
        )
        if shorter and alone:
            lost_flag = shorter in flags and shorter not in parts.lines
            if lost_flag or (others_have_costs and shorter in parts.lines):
                cause = f"a cost must be a number, not {quoted(last)}"
                hint = f"if {quoted(name)} is a name, put it in double quotes"
                raise fault(parts.draft.source, number, f"{cause}; {hint}")
            if others_have_costs:
                parts.warn(number, f"{quoted(name)} was read as a name, and its edge costs 1")


def _read_facts(parts: Parts, number: int, line: str, masked: str) -> None:
    found = list(FACT.finditer(masked))
    name = words.name("", line[: found[0].start()])
    for fact, end in zip(found, [*(each.start() for each in found[1:]), None], strict=True):
        text = line[fact.end() : end].strip()
        if fact[1].lower() == "h":
            parts.fact(number, name, "h", parts.amount(number, "h", text))
        elif (
            len(pair := re.split(r"\s*;\s*" if ";" in text else r"\s*,\s*", text.strip("()"))) == 2
        ):
            parts.fact(number, name, "at", tuple(map(words.coordinate, pair)))
        else:
            raise LabError(f"a place is written at=X,Y, such as at=3,5, not {quoted(text)}")


def write(layout: GraphLayout) -> str:
    """Text that reads back as exactly this layout."""
    graph, figure = layout.graph, fixed_point.written
    names = [*map(words.written, graph.names)]

    def listed(places: Iterable[str]) -> str:
        return ", ".join(map(words.written, places))

    edges = [
        f"{names[tail]} {'--' if both else '->'} {names[end]} {figure(cost, graph.unit)}\n"
        for tail, end, cost, both in zip(*graph.edges.T.tolist(), strict=True)
    ]
    nodes, joined = [], set(graph.edges[:, :2].reshape(-1).tolist())
    for node, (h, x, y) in enumerate(
        zip(graph.given.tolist(), *graph.places.T.tolist(), strict=True)
    ):
        facts = "" if h == NONE else f" h={figure(h, graph.unit)}"
        facts += "" if x == NONE else f" at={figure(x)},{figure(y)}"
        if facts:
            nodes.append(f"{names[node]}{facts}\n")
        elif node not in joined:
            nodes.append(f"{words.in_quotes(graph.names[node])}\n")
    keys = f"space: {layout.space}\n" + head.written(layout, ("start", "goal"), listed)
    return "\n".join(filter(None, (keys, "".join(edges), "".join(nodes))))
