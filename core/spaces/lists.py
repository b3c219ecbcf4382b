"""Cleaning up lists of nodes as students type them."""

import html
import re

TAG = re.compile(r"</?(?:p|br|div|span|ol|ul|li|b|i|u|em|strong|pre|code)\b[^<>]*+>", re.I)
ARROW = re.compile(r"(?<!=)=++>|[⇒⟶⟹➔➜➝➞↦»•]|➡\ufe0f?")
TITLE = re.compile(
    r"\A\s*+(?:(?:the|my|final|order|of|answer|expansions?|expanded|visited|closed|list|set|nodes"
    r"|cells|path|route|is)\b\s*+)++[:=]",
    re.IGNORECASE,
)
QUOTED = re.compile(r"""(?<![\w'’])['"‘“]([^'"‘’“”\n]++'?)['"’”](?![\w'’])""")
JOINER = re.compile(r"(?<=[\s,])(?:and|then|to|finally|And|Then|Finally|&)(?=[\s,])")
STEP = re.compile(r"\([^()]*+\)|(?<![^\s,;])(?:[Ss]tep ?)?(\d{1,4})([.):])(?=[^\d,;.)])")
"""This matches an item's number, or else a pair of brackets, so that it skips what they hold."""
SUM = r"(?:\b[fgh] *+[=:] *+)?\d[\d.]*+(?: *+[+=] *+\d[\d.]*+){0,3}"
NAMED_SUMS = rf"(?=[fgh] *+[=:]){SUM}(?:[,; ]++{SUM}){{0,3}}"
VALUE = re.compile(
    rf"(?<=[\w)\]'’]) ?[(\[] ?(?:{NAMED_SUMS}|{SUM}) ?[)\]]"
    rf"|(?<=[\w)\]'’])(?: ?[:=] ?| (?=[fgh] ?=)){SUM}(?![\w:]|,\d)"
)


def bare(text: str) -> str:
    """Return a list without its markup, title, quotes, numbering and words such as "and"."""
    text = html.unescape(TAG.sub(" ", text)) if "<" in text or "&" in text else text
    text = TITLE.sub("", ARROW.sub(" ", text))
    return _without_numbering(JOINER.sub(" ", QUOTED.sub(r" \1 ", text)).strip())


def _without_numbering(text: str) -> str:
    steps = [found for found in STEP.finditer(text) if found[1]]
    if not steps or steps[0].start() or int(steps[0][1]) != 1:
        return text
    ends = [*(step.start() for step in steps[1:]), len(text)]
    items = [text[step.end() : end] for step, end in zip(steps, ends, strict=True)]
    # A colon may also stand between a numbered node and its f, so those numbers must count up.
    counts = all(step[2] != ":" or int(step[1]) == n for n, step in enumerate(steps, 1))
    return " ".join(items) if counts and all(map(str.strip, items)) else text


def without_values(text: str) -> str:
    """Return a list without the figures that follow its nodes, as in `S(7)` or `A: f=3+4`."""
    return VALUE.sub(" ", text)
