"""Graphviz's DOT language, read and written.

It has a parser of its own because pydot takes seconds for a thousand edges, and time exponential
in the depth of subgraphs. The tests hold the two to the same edges.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from core.errors import LabError, fault, quoted
from core.spaces.graph import fixed_point
from core.spaces.graph.formats.attributes import Attributed, flags_of
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import MAX_EDGES, NONE
from core.spaces.hints import Hints

SKIPPED = r"(?:\s++|//.*+|#.*+|/\*(?s:.*?)\*/)*+"
STRING = r'"(?:[^"\\]++|\\(?s:.))*+"'
BEGINNING = re.compile(
    rf"{SKIPPED}(?:strict\s++)?(?:di)?graph\b{SKIPPED}(?:{STRING}|[\w.]++)?{SKIPPED}\{{", re.I
)
TOKEN = re.compile(
    rf"{SKIPPED}(?:(?P<string>{STRING})|(?P<word>-?(?:\.\d|\d)[\w.]*+|[\w\x80-\U0010ffff]++)"
    r"|(?P<mark>--|->|\S)|\Z)"
)
KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
STYLES = (
    *("color", "colorscheme", "fillcolor", "style", "penwidth", "constraint", "minlen", "dir"),
    *("fontname", "fontsize", "fontcolor", "labelfontname", "labelfontsize", "labelfontcolor"),
    *("arrowhead", "arrowtail", "arrowsize", "labelangle", "labeldistance", "labelfloat"),
    *("pos", "lp", "xlp", "head_lp", "tail_lp", "headport", "tailport", "lhead", "ltail"),
    *("samehead", "sametail", "samearrowhead", "samearrowtail", "headclip", "tailclip"),
    *("decorate", "layer", "class", "id", "key"),
)
"""These attributes of an edge only say how Graphviz is to draw it."""
DEEPEST = 50


class Token(NamedTuple):
    kind: str
    """The kind is a keyword, a mark such as `->`, `id` for a name or a value, or `end`."""
    text: str
    line: int


def recognises(text: str, hints: Hints) -> bool:
    return bool(BEGINNING.match(text))


def _tokens(text: str, source: str) -> Iterator[Token]:
    at = counted_to = 0
    line = 1
    while (found := TOKEN.match(text, at)) and (kind := found.lastgroup):
        word, at = found[kind], found.end()
        line, counted_to = line + text.count("\n", counted_to, found.start(kind)), found.start(kind)
        if word == "<":  # An HTML string, which ends where its brackets balance.
            depth = 1
            for bracket in re.compile("[<>]").finditer(text, at):
                if not (depth := depth + (1 if bracket[0] == "<" else -1)):
                    word, at = re.sub("<[^<>]*+>", "", text[at : bracket.start()]), bracket.end()
                    break
            else:
                raise fault(source, line, "this < is never closed")
            yield Token("id", word, line)
        elif kind == "string":
            yield Token("id", re.sub(r'\\(?:\n|(["\\]))', r"\1", word[1:-1]), line)
        elif kind == "word":
            yield Token(word.lower() if word.lower() in KEYWORDS else "id", word, line)
        else:
            yield Token(word, word, line)
    while True:
        yield Token("end", "", line)


class _Parser:
    """Follows the grammar in Graphviz's manual, with a method for each of its rules."""

    def __init__(self, text: str, graph: Attributed) -> None:
        self.graph, self._tokens = graph, _tokens(text, graph.draft.source)
        self.next = next(self._tokens)
        self.is_strict = bool(self.take("strict"))
        self.arrow = "->" if self.expect("graph", "digraph").kind == "digraph" else "--"
        self.edges: dict[object, tuple[int, str, str, dict[str, str]]] = {}
        self.subgraphs: dict[str, dict[str, None]] = {}

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        taken, self.next = self.next, next(self._tokens)
        return taken

    def expect(self, *kinds: str) -> Token:
        if taken := self.take(*kinds):
            return taken
        wanted = {"id": "a name", "end": "the end of the file"}.get(kinds[0], kinds[0])
        found = quoted(self.next.text) if self.next.kind != "end" else "the end of the file"
        raise self.fault(f"this is not whole DOT: expected {wanted}, not {found}")

    def fault(self, cause: str) -> LabError:
        return fault(self.graph.draft.source, self.next.line, cause)

    def name(self) -> str:
        text = self.expect("id").text
        while self.take("+"):
            text += self.expect("id").text
        return text

    def attributes(self) -> dict[str, str]:
        found = {}
        while self.take("["):
            while not self.take("]"):
                key = self.name()
                found[key] = self.name() if self.take("=") else "true"
                self.take(",", ";")
        return found

    def block(self, outer: dict[str, dict[str, str]], depth: int) -> dict[str, None]:
        """Read statements in braces, and return the nodes that they name."""
        if depth > DEEPEST:
            raise self.fault(f"subgraphs can be nested at most {DEEPEST} deep")
        defaults = {kind: dict(attributes) for kind, attributes in outer.items()}
        named: dict[str, None] = {}
        self.expect("{")
        while not self.take("}"):
            if keyword := self.take("graph", "node", "edge"):
                defaults[keyword.kind] |= self.attributes()
            elif not self.take(";"):
                named |= self.statement(defaults, depth)
        if not depth:  # With no goal beside it, `start` is the seed of Graphviz's own layout.
            about = defaults["graph"]
            self.graph.about(about if "goal" in about else about | {"start": ""})
        return named

    def statement(self, defaults: dict[str, dict[str, str]], depth: int) -> dict[str, None]:
        line, is_node = self.next.line, self.next.kind == "id"
        first = self.name() if is_node else None
        if first is not None and self.take("="):
            defaults["graph"][first] = self.name()
            return {}
        groups = [self.nodes(defaults, depth, first)]
        while self.next.kind in ("--", "->"):
            self.expect(self.arrow)
            groups.append(
                self.nodes(defaults, depth, self.name() if self.next.kind == "id" else None)
            )
        own = self.attributes()
        for name in groups[0] if is_node and len(groups) == 1 else ():
            self.graph.node(line, name, _with_place(own))
        for tails, heads in pairwise(groups):
            if len(self.edges) + len(tails) * len(heads) > 2 * MAX_EDGES:
                raise self.fault(f"too many edges: a graph can have {MAX_EDGES:,}")
            for pair in product(tails, heads):
                same = pair if self.arrow == "->" else frozenset(pair)
                key = same if self.is_strict else len(self.edges)  # A strict graph has one of each.
                self.edges.setdefault(key, (line, *pair, dict(defaults["edge"])))[3].update(own)
        return {name: None for group in groups for name in group}

    def nodes(
        self, defaults: dict[str, dict[str, str]], depth: int, name: str | None
    ) -> dict[str, None]:
        """Read one end of an edge: a subgraph, or nodes with commas between them."""
        if name is None:
            if self.next.kind not in ("subgraph", "{"):
                self.expect("id")
            title = self.name() if self.take("subgraph") and self.next.kind == "id" else ""
            members = self.subgraphs.setdefault(title, {}) if title else {}
            members |= self.block(defaults, depth + 1) if self.next.kind == "{" else {}
            return dict(members)
        names: dict[str, None] = {}
        while True:
            if name not in self.graph.nodes:
                self.graph.node(self.next.line, name, defaults["node"])
            names[name] = None
            while self.take(":"):  # A port only says where on the node an edge is drawn.
                self.name()
            if not self.take(","):
                return names
            name = self.name()


def _with_place(attributes: dict[str, str]) -> dict[str, str]:
    x, _, y = attributes.get("pos", "").rstrip("!").partition(",")
    return attributes | {"x": x, "y": y} if y else attributes


def read(text: str, draft: GraphDraft, hints: Hints) -> GraphDraft:
    parser = _Parser(text.replace("\r\n", "\n").replace("\r", "\n"), Attributed(draft, STYLES))
    parser.take("id")
    parser.block({"graph": {}, "node": {}, "edge": {}}, 0)
    parser.take(";")
    parser.expect("end")
    if not all("len" in own for *_, own in parser.edges.values()):  # Then it is a layout hint.
        parser.graph.styles = (*STYLES, "len")
    hidden = 0
    for line, tail, head, own in parser.edges.values():
        way = own.get("dir", "forward" if parser.arrow == "->" else "none")
        if "invis" in own.get("style", ""):
            hidden += 1
        else:
            ends = (head, tail) if way == "back" else (tail, head)
            parser.graph.edge(line, *ends, way in ("none", "both"), own)
    if hidden:
        draft.warnings.append(f"{draft.source}: invisible edges are left out ({hidden:,} of them)")
    return parser.graph.read(hints)


def write(layout: GraphLayout) -> str:
    """Return the graph as DOT, with its flags, its h and its places as attributes."""
    graph, figure = layout.graph, fixed_point.written

    def string(text: str) -> str:
        return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))

    edges = graph.edges.tolist()
    is_directed = not all(both for *_, both in edges)
    lines = [f"{key}={string(value)}" for key, value in flags_of(layout).items()]
    lines += [f"label={string(layout.name)}"] if layout.name else []
    for name, h, x, y in graph.node_rows():
        given = f"h={figure(h, graph.unit)}"
        own = [given, f'label="\\N\\n{given}"'] if h != NONE else []
        own += ["style=bold"] if name == layout.start else []
        own += ["peripheries=2"] if name in layout.goals else []
        own += [f'pos="{figure(x)},{figure(-y)}"'] if x != NONE else []
        lines.append(f"{string(name)} [{', '.join(own)}]" if own else string(name))
    kind, arrow = ("digraph", "->") if is_directed else ("graph", "--")
    for tail, head, cost, both in edges:
        ends = f"{string(graph.names[tail])} {arrow} {string(graph.names[head])}"
        amount, way = figure(cost, graph.unit), ", dir=none" if both and is_directed else ""
        lines.append(f"{ends} [weight={amount}, label={amount}{way}]")
    return f"{kind} {{\n" + "".join(f"  {line};\n" for line in lines) + "}\n"
