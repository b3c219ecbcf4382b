"""Other ways of typing a graph, rewritten line for line as its own lines or as a table's rows."""

import re

from core.spaces.graph.formats import lines
from core.spaces.graph.formats.columns import named_ends
from core.spaces.graph.formats.sheets import Lines

NAME, NUMBER = r"[^\W\d]\w*+", r"\d[\d.]*+"
MOST_TYPED = 1000
"""A longer file is gone through only if this many lines show that it needs to be."""
RULE = re.compile(r"[|+: ]*+-[-|+: ]*+|\(\d+ rows?\)")
"""This matches the lines that frame a table in Markdown, or as a database prints it."""
END = re.compile(r"(?i)end|end of (?:input|file)|eof")
BRACKETED = re.compile(
    r"""(?:[\w.]++\(|\((?=['"]?[^\W\d]))([^()\[\]{},]++(?:,[^()\[\]{},]++){1,2})\)[.,;]?"""
)
"""This matches a row such as `('A', 'B', 4),` or `road(a, b, 4).`"""
DIRECTED = re.compile(
    r"(?i)[#%/]++ *+(?:asym|(?:weighted,? )?directed)\b(?![ :=]*+(?:false|no|0|or)\b).*"
    r"|(?:weighted,? )?directed(?:,? weighted)?(?: graph|: *+(?:true|yes))?:?"
)
EDGE = re.compile(rf"({NAME})(?: ?- ?| ++)({NAME})[ ,:=(]++({NUMBER})\)?")
NEIGHBOUR = rf"{NAME}(?:[ :=]++{NUMBER}| ?\({NUMBER}\))?"
NEIGHBOURS = re.compile(rf"({NAME}) ?: *+({NEIGHBOUR}(?:, ?{NEIGHBOUR})*+)?")
VALUE = re.compile(rf"([^\W\d][\w ]{{0,80}}?) ?[ :=] ?({NUMBER})")
HEADING = re.compile(r"(?i)(?:(heuristics?|h)(?: values| ?\(n\))?|edges|graph):?")


def as_rows(body: Lines) -> Lines:
    """Return a table without its frame, the brackets round its rows, or its closing word."""
    if len(body) > 2 and END.fullmatch(body[-1][1]):
        body = body[:-1]
    if body and "|" in body[0][1] and all(named_ends(body[0][1].split("|"))):
        rows = ((number, line) for number, line in body if not RULE.fullmatch(line))
        return [(number, line.strip("|").replace("|", "\t")) for number, line in rows]
    if all(BRACKETED.fullmatch(line) for _, line in body):
        rows = ((number, BRACKETED.sub(r"\1", line)) for number, line in body)
        return [(number, re.sub(r"'([^',\"]*+)'", r"\1", row)) for number, row in rows]
    return body


def says_directed(filled: Lines) -> bool:
    """Return whether a remark or a title at the top says that the edges go one way."""
    return any(DIRECTED.fullmatch(line) for _, line in filled[:20])


def as_own_lines(body: Lines, arrow: str) -> Lines:
    """Rewrite `S-A 3`, `S: A 3, B 1`, and the values under a heading such as `Heuristics`.

    Return no lines if the text has none of these, mixes them, or has a line that is something else.
    """
    if len(body) > MOST_TYPED and not as_own_lines(body[:MOST_TYPED], arrow):
        return ()
    own, forms, tails, heads = [], set[str](), set[str](), set[str]()
    has_h, heading = False, None
    for number, line in body:
        if found := HEADING.fullmatch(line):
            heading = found
            continue
        if line.startswith(("#", "//")) or DIRECTED.fullmatch(line):
            continue
        is_under_h, value = heading and heading[1], VALUE.fullmatch(line)
        if lines.is_edge_or_fact(line):
            forms |= {"arrows"} if lines.ARROW.search(line) else set()
            has_h |= not lines.ARROW.search(line)
        elif value and (is_under_h or value[1] in heads):
            has_h = True  # With no heading, the line is left as it is for a fault to name.
            line = f"{value[1]} h={value[2]}" if is_under_h else line
        elif edge := EDGE.fullmatch(line):
            forms.add("hyphens" if "-" in line else "rows")
            heads.update(edge.groups()[:2])
            line = f"{edge[1]} {arrow} {edge[2]} {edge[3]}"
        elif listed := NEIGHBOURS.fullmatch(line):
            forms.add("lists")
            tails.add(listed[1])
            heads.update(re.findall(NAME, listed[2] or ""))
            line = f"{listed[1]} -> {listed[2]}" if listed[2] else f'"{listed[1]}"'
        else:
            return ()
        own.append((number, line))
    is_needed = {"arrows": heading, "hyphens": True, "rows": has_h, "lists": tails & heads}
    return own if len(forms) == 1 and is_needed[forms.pop()] else ()
