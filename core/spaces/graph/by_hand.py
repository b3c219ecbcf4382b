"""Graphs on paper: exercises, and lists of nodes as people write them."""

import re
from contextlib import suppress
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from core.derived import cached
from core.errors import LabError, quoted
from core.layout import Settings
from core.spaces import lists
from core.spaces.dice import Dice
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.generators import generate
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import COST, HEAD, TAIL, Graph

SIZE, DENSITY, SHRINK, TOLLS = (4, 3), 0.55, 4, 5
WORD = re.compile(r"[^\s,;()\[\]{}→>\-–—/|.]+")


def exercise(dice: Dice, settings: Settings) -> GraphLayout:
    """Make a graph with a consistent h, and numbers small enough to add in the head."""
    graph = generate(SIZE, int(dice.rolls(1)[0]), DENSITY).graph
    arcs, tolls = graph.arcs.copy(), dice.rolls(graph.size, graph.size) % TOLLS
    toll = np.triu(tolls) + np.triu(tolls, 1).T
    rounded_up = -(-arcs[:, COST] // (SHRINK * UNIT))
    arcs[:, COST] = (rounded_up + toll[arcs[:, TAIL], arcs[:, HEAD]]) * UNIT
    given, places = graph.given // (SHRINK * UNIT) * UNIT, graph.places // SHRINK
    small = replace(graph, arcs=arcs, given=given, places=places)
    return GraphLayout(small, "S", "G", settings)


def nodes_in(layout: GraphLayout, text: str) -> list[str]:
    """Read a list of names in any letter case. Single letters may run together."""
    graph, text = layout.graph, normalize("NFC", text)
    if text.strip() in graph:
        return [text.strip()]
    readings = [lists.without_values(bare := lists.bare(text)), bare, text]
    first, *others = readings[::-1] if _names_look_like_remarks(graph) else readings
    try:
        return _nodes_in(graph, first)
    except LabError:
        for reading in others:
            with suppress(LabError):
                return _nodes_in(graph, reading)
        raise


@cached
def _names_look_like_remarks(graph: Graph) -> bool:
    """Return whether tidying a list would damage some name, as it would `Gate (2)` or `to`."""
    listed = (f"A {name} A" for name in graph.names)
    return any(lists.without_values(lists.bare(each)) != each for each in listed)


@cached
def _names_by_words(graph: Graph) -> tuple[dict[tuple[str, ...], list[str]], int]:
    """Return the graph's names by their lower-case words, and the most words that a name has."""
    names: dict[tuple[str, ...], list[str]] = {}
    for name in graph.names:
        names.setdefault(tuple(WORD.findall(name.casefold())), []).append(name)
    return names, max(map(len, names))


def _nodes_in(graph: Graph, text: str) -> list[str]:
    (known, most_words), words, found = _names_by_words(graph), WORD.findall(text), list[str]()

    def named(part: list[str]) -> list[str]:
        alike = known.get(tuple(word.casefold() for word in part), [])
        exact = [name for name in alike if WORD.findall(name) == part] or alike
        if len(exact) > 1:
            raise LabError(f"{quoted(' '.join(part))} could be {' or '.join(exact[:3])}")
        return exact

    at = 0
    while at < len(words):
        sizes = range(min(most_words, len(words) - at), 0, -1)
        if size := next((size for size in sizes if named(words[at : at + size])), 0):
            found += named(words[at : at + size])
        elif all(letters := [named([letter]) for letter in words[at]]):
            found += [name for (name,) in letters]
        else:
            raise LabError(f"there is no node {quoted(words[at])}")
        at += size or 1
    return found
