"""The body of a graph's own file: edges such as `A -- B 3`, and nodes such as `A h=4 at=0,2`.

People type these, so many spellings are taken. Whatever is left over would become part of a name,
and so every name that was typed without quotes is looked at again once all of them are known.
"""

import re
from collections import Counter
from collections.abc import Sequence

from core.errors import LabError, fault, on_line, quoted
from core.spaces.graph.formats import words
from core.spaces.graph.formats.amounts import UNITS, looks_numeric
from core.spaces.graph.formats.parts import Parts
from core.spaces.graph.formats.words import QUOTED

LONGEST_LINE = 1000
ARROW = re.compile(r"<-++>|↔|-++>|→|[–—]>|<-++|←|--++|(?<=\s)[–—](?=\s)")
"""This matches an arrow. Dashes count too, since word processors make them of two hyphens."""
FACT = re.compile(r"(?:^|[\s,;:]++)(h|at)\s*+=\s*+", re.IGNORECASE)
H_OF = re.compile(r"\bh ?\(([^()]++)\)\s*+[=:]\s*+([^\s,;]++(?:,\d++)?)[,;\s]*+", re.IGNORECASE)
"""This matches an h as textbooks write it: h(A) = 4."""
COMMENT = re.compile(r"\s(?:#(?!\d)|//)")
COST_AT_END = re.compile(
    r"(?P<name>.*?\S)(?:\s*+[:=;]\s*+|,?\s++|(?=[(\[]))[(\[]?"
    r"(?:(?:cost|weight|distance|length)\b\s*+[:=]?\s*+|[cdw]\s*+=\s*+)?"
    rf"(?P<cost>[^\s()\[\]]++(?:\s(?:{UNITS})\b)?)[)\]]?",
    re.IGNORECASE,
)
BETWEEN_HEADS = re.compile(r"[,;](?=\s*+[^\s\d.+−-])|,(?=\s++\d++\s++\d)")
CELL = re.compile(r"\(-?\d++, ?-?\d++\)")
NUMBERED = re.compile(r"(\D+) \d++")
"""This matches a name such as Room 2."""
HEADING = re.compile(r"(?i)edges|nodes|vertices|heuristics?|graph")
EXPECTED = "expected an edge such as 'A -- B 3' or 'A -> B', or a node such as 'A h=4 at=0,2'"


def masked(line: str) -> str:
    """Blank out what stands in quotes, so that it is not taken for an arrow or an h."""
    if '"' not in line and "“" not in line:
        return line
    return re.sub(QUOTED, lambda found: '"' * len(found[0]), line)


def without_comment(line: str) -> str:
    found = COMMENT.search(masked(line))
    return line[: found.start()].rstrip(",;\t ") if found else line


def is_edge_or_fact(line: str) -> bool:
    """Return whether a line is plainly an edge or a node's h or place."""
    line = masked(line[:200])
    arrow = ARROW.search(line)
    is_edge = arrow and all(re.search(r'[\w"]', end) for end in ARROW.split(line, 1))
    return bool(is_edge or FACT.search(line) or H_OF.match(line))


def read(lines: Sequence[tuple[int, str]], parts: Parts) -> None:
    _Reader(parts).read(lines)


class _Reader:
    def __init__(self, parts: Parts) -> None:
        self.parts, self.draft = parts, parts.draft
        self.unquoted: dict[str, int] = {}
        """This holds the first line of each name of several words that has no quotes."""
        self.sure = {self.draft.keys[flag] for flag in ("start", "goal") if flag in self.draft.keys}
        """These names stand where no cost can have been taken into them."""
        self.stems: set[str] = set()
        """These are the words before the number, in each such name that has no quotes."""

    def read(self, lines: Sequence[tuple[int, str]]) -> None:
        draft, heads, words_alone = self.draft, [], []
        for number, whole in lines:
            try:
                if len(whole) > LONGEST_LINE:
                    raise LabError(f"the line is longer than {LONGEST_LINE} characters")
                line = "" if whole.startswith(("#", "//")) else without_comment(whole)
                draft.own_form &= line == whole
                if not line:
                    continue
                if arrow := ARROW.search(mask := masked(line)):
                    tail = self._tail(number, line, mask, arrow)
                    heads.append((number, tail, arrow[0], line[arrow.end() :].strip(), whole))
                elif not H_OF.sub("", line).strip(",; "):
                    draft.own_form = False
                    for name, h in H_OF.findall(line):
                        self.parts.h(number, self._sure_name(number, name), h)
                elif FACT.search(mask):
                    self._facts(number, line, mask)
                elif not mask.strip('"'):
                    self.parts.node(number, self._sure_name(number, line))
                else:
                    words_alone.append((number, line))
            except LabError as error:
                raise fault(draft.source, number, str(error)) from error
        for number, tail, arrow_text, rest, whole in heads:
            try:
                self._edges(number, tail, arrow_text, rest, whole)
            except LabError as error:
                raise fault(draft.source, number, str(error)) from error
        first = min(self.parts.lines.values(), default=None)
        for number, line in words_alone:
            with on_line(draft.source, number):
                self._words_alone(number, line, is_above=first is None or number < first)
        self._doubt_names()

    def _name(self, number: int, text: str) -> str:
        name = words.name("", text)
        if not name.isalnum() and masked(text.strip()).strip('"'):
            self.unquoted.setdefault(name, number)
        return name

    def _sure_name(self, number: int, text: str) -> str:
        self.sure.add(name := self._name(number, text))
        if name in self.unquoted and (numbered := NUMBERED.fullmatch(name)):
            self.stems.add(numbered[1])
        return name

    def _tail(self, number: int, line: str, mask: str, arrow: re.Match[str]) -> str:
        if ARROW.search(mask, arrow.end()):
            raise LabError("a line can hold one edge; put a name with an arrow in it in quotes")
        if FACT.search(mask):
            raise LabError("h= and at= go on a line of their own, after a node's name")
        return self.parts.node(number, self._sure_name(number, line[: arrow.start()]))

    def _edges(self, number: int, tail: str, arrow: str, rest: str, whole: str) -> None:
        sign = arrow.strip("-–—")
        for text, cost in self._heads(rest):
            if cost is None and whole[-1].isdigit() and not whole.endswith(rest):
                raise LabError("the edge has no cost before its comment, which ends in a number")
            ends = tail, self._name(number, text)
            if cost and ends[1] in self.stems and ends[1] not in self.sure:
                cause = f"{quoted(rest)} could be a name, or a name and a cost"
                raise LabError(f"{cause}; put the name in double quotes")
            one, other = ends[::-1] if sign in ("<", "←") else ends
            self.parts.edge(number, one, other, cost, sign in ("", "↔") or "<-" in sign)

    def _heads(self, rest: str) -> list[tuple[str, str | None]]:
        """Return the name and the cost of each node after an arrow, as in `S -> A 1, B 4`."""
        single = _name_and_cost(rest)
        if rest in self.sure and rest in self.unquoted and single[0] not in self.sure:
            return [(rest, None)]  # Its number is part of its name.
        cuts = [found.start() for found in BETWEEN_HEADS.finditer(masked(single[0]))]
        if not cuts or " ".join(single[0].split()) in self.sure:
            return [single]
        spans = zip([-1, *cuts], [*cuts, len(rest)], strict=True)
        several = [_name_and_cost(rest[begin + 1 : end].strip()) for begin, end in spans]
        costed = [cost is not None for _, cost in several]
        known = any(words.name("", text) in self.sure for text, _ in several)
        if all(costed) or (known and not any(costed)):
            self.draft.own_form = False
            return several
        if costed.count(True) == costed[-1] == 1 and not known:
            return [single]
        raise LabError(
            f"{quoted(rest)} could be one node or several; give each node its cost, "
            "or put a name with a comma in it in double quotes"
        )

    def _facts(self, number: int, line: str, mask: str) -> None:
        found = list(FACT.finditer(mask))
        name = self._sure_name(number, line[: found[0].start()])
        for fact, end in zip(found, [*(each.start() for each in found[1:]), None], strict=True):
            text = line[fact.end() : end].strip()
            if fact[1].lower() == "h":
                self.parts.h(number, name, text)
            elif len(pair := re.split(";" if ";" in text else ",", text.strip("()"))) == 2:
                x, y = map(words.coordinate, pair)
                self.parts.place(number, name, (x, y))
            else:
                raise LabError(f"a place is written at=X,Y, such as at=3,5, not {quoted(text)}")

    def _words_alone(self, number: int, line: str, is_above: bool) -> None:
        """Take a line with no arrow and no fact for a title, a heading or a node."""
        first, *rest = re.findall(r"[^\s,;>=-]+", line) or [""]
        self.draft.own_form = False
        if line in self.parts.lines or HEADING.fullmatch(line):
            return
        if is_above and not (rest and first in self.parts.lines):
            if re.search(r"\s[-=>]+\s.*\d$", line):  # A mistyped first edge must not vanish.
                raise LabError(EXPECTED)
            self.draft.add_title(line)
        elif rest:
            raise LabError(EXPECTED)
        elif line in self.sure or re.fullmatch(r"[^\W\d_]\d*|\d+", line):
            self.parts.node(number, words.clean(line))
        else:
            raise LabError(
                f"put {quoted(line)} in double quotes for a node, or after # for a remark"
            )

    def _doubt_names(self) -> None:
        """Refuse a name that has swallowed a cost, a unit, a mark or another name."""
        parts = self.parts
        uses = Counter(name for edge in parts.edges for name in (edge.tail, edge.head))
        costless = {edge.head for edge in parts.edges if edge.cost is None}
        has_costs = any(edge.cost is not None for edge in parts.edges)
        for name, number in self.unquoted.items():
            hint = f"if {quoted(name)} is a name, put it in double quotes"
            shorter, _, last = name.rpartition(" ")
            if shorter and name in costless and name not in self.sure and uses[name] == 1:
                lost_flag = shorter in self.sure and shorter not in parts.lines
                if lost_flag or (has_costs and shorter in parts.lines):
                    cause = f"a cost must be a number, not {quoted(last)}"
                    raise fault(self.draft.source, number, f"{cause}; {hint}")
                if has_costs:
                    parts.warn(number, f"{quoted(name)} was read as a name, and its edge costs 1")
            if self._is_doubtful(name):
                raise fault(self.draft.source, number, f"{EXPECTED}; {hint}")

    def _is_doubtful(self, name: str) -> bool:
        """Return whether a name has a mark of syntax, a stray number or another node in it."""
        if all(map(words.PLAIN_WORD.fullmatch, name.split())):  # A save writes these unquoted.
            return False
        if re.search(r'[=\[\]{}|<>"]|^[-*•+] ', name):
            return True
        if CELL.fullmatch(name):
            return False
        is_usual = name in self.sure or (self.stems and NUMBERED.fullmatch(name))
        if not is_usual and re.search(r"[\s(:]\W?\d+([.,]\d+)?(?![^\W\d]{2})", name):
            return True
        pieces = re.split(r"\s*[,;:(]\s*|\s+(?=[-+−#]?\d)|(?<=\d[.)])\s+", name)
        return len(pieces) > 1 and any(p in self.parts.lines or p in self.sure for p in pieces)


def _name_and_cost(text: str) -> tuple[str, str | None]:
    found = COST_AT_END.fullmatch(masked(text))
    if found and (looks_numeric(found["cost"]) or not found["name"].strip('"')):
        return text[: found.end("name")], text[slice(*found.span("cost"))]
    return text, None
