"""Graphs on paper: exercises, and lists of nodes as people write them."""

import re
from dataclasses import replace

import numpy as np

from core.errors import LabError, quoted
from core.spaces.dice import Dice
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.generators import generate
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import COST, HEAD, TAIL
from core.spaces.layout import Settings

SIZE, DENSITY, SHRINK, TOLLS = (4, 3), 0.55, 4, 5
WORD = re.compile(r"[^\s,;()\[\]{}→>\-–—/|.]+")
MOST_WORDS = 12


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
    """Names in any letter case, with anything between them. Single letters may run together."""
    graph = layout.graph
    if text.strip() in graph:
        return [text.strip()]
    if "by words" not in graph.memo:
        graph.memo["by words"] = {}
        for name in graph.names:
            graph.memo["by words"].setdefault((*WORD.findall(name.casefold()),), []).append(name)
    known, words, found = graph.memo["by words"], WORD.findall(text), list[str]()

    def named(part: list[str]) -> list[str]:
        alike: list[str] = known.get(tuple(word.casefold() for word in part), [])
        exact = [name for name in alike if WORD.findall(name) == part] or alike
        if len(exact) > 1:
            raise LabError(f"{quoted(' '.join(part))} could be {' or '.join(exact[:3])}")
        return exact

    at = 0
    while at < len(words):
        sizes = range(min(MOST_WORDS, len(words) - at), 0, -1)
        if size := next((size for size in sizes if named(words[at : at + size])), 0):
            found += named(words[at : at + size])
        elif all(letters := [named([letter]) for letter in words[at]]):
            found += [name for (name,) in letters]
        else:
            raise LabError(f"there is no node {quoted(words[at])}")
        at += size or 1
    return found
