"""Graphs on paper: exercises, and lists of nodes as people write them."""

import re
from contextlib import suppress
from dataclasses import replace
from unicodedata import normalize

import numpy as np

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
    """A generated graph, with numbers small enough to add in the head. Its h stays consistent."""
    graph = generate(SIZE, int(dice.rolls(1)[0]), DENSITY).graph
    arcs, tolls = graph.arcs.copy(), dice.rolls(graph.size, graph.size) % TOLLS
    toll = np.triu(tolls) + np.triu(tolls, 1).T
    rounded_up = -(-arcs[:, COST] // (SHRINK * UNIT))
    arcs[:, COST] = (rounded_up + toll[arcs[:, TAIL], arcs[:, HEAD]]) * UNIT
    given, places = graph.given // (SHRINK * UNIT) * UNIT, graph.places // SHRINK
    small = replace(graph, arcs=arcs, given=given, places=places, memo={})
    return GraphLayout(small, "S", "G", settings)


def nodes_in(layout: GraphLayout, text: str) -> list[str]:
    """Read a list of names in any letter case. Single letters may run together."""
    graph, text = layout.graph, normalize("NFC", text)
    if text.strip() in graph:
        return [text.strip()]
    if "look like remarks" not in graph.memo:
        graph.memo["look like remarks"] = any(map(_looks_like_a_remark, graph.names))
    readings = [lists.without_values(bare := lists.bare(text)), bare, text]
    first, *others = readings[::-1] if graph.memo["look like remarks"] else readings
    try:
        return _nodes_in(graph, first)
    except LabError:
        for reading in others:
            with suppress(LabError):
                return _nodes_in(graph, reading)
        raise


def _looks_like_a_remark(name: str) -> bool:
    """Return whether tidying a list would damage this name, as it would `Gate (2)` or `to`."""
    listed = f"A {name} A"
    return lists.without_values(lists.bare(listed)) != listed


def _nodes_in(graph: Graph, text: str) -> list[str]:
    if "by words" not in graph.memo:
        graph.memo["by words"] = {}
        for name in graph.names:
            graph.memo["by words"].setdefault((*WORD.findall(name.casefold()),), []).append(name)
        graph.memo["most words"] = max(map(len, graph.memo["by words"]))
    known, words, found = graph.memo["by words"], WORD.findall(text), list[str]()

    def named(part: list[str]) -> list[str]:
        alike: list[str] = known.get(tuple(word.casefold() for word in part), [])
        exact = [name for name in alike if WORD.findall(name) == part] or alike
        if len(exact) > 1:
            raise LabError(f"{quoted(' '.join(part))} could be {' or '.join(exact[:3])}")
        return exact

    at = 0
    while at < len(words):
        sizes = range(min(graph.memo["most words"], len(words) - at), 0, -1)
        if size := next((size for size in sizes if named(words[at : at + size])), 0):
            found += named(words[at : at + size])
        elif all(letters := [named([letter]) for letter in words[at]]):
            found += [name for (name,) in letters]
        else:
            raise LabError(f"there is no node {quoted(words[at])}")
        at += size or 1
    return found
