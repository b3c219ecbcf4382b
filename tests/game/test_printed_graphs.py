"""On paper, no word of a graph touches an edge or another word, and none is left out."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from shapely import LineString, MultiLineString, Point, STRtree, box

from core.files import layout_text, opening
from core.jobs import finish
from core.spaces.graph.generators import generate
from core.spaces.table import SPACES
from core.teaching.practice import exercises
from game.theme import PAPER, Type
from game.views import export, worksheets
from game.widgets.painter import Painter

GRAPH = SPACES["graph"]
ONE_WAY = """start: S\ngoal: G\nS -> A 1.25\nA -> S 3\nS -> B 10\nA -> B 2\nB -> G 7\nS -> G 30
S h=4 at=0,0\nA h=3.5 at=3,-2\nB h=2 at=4,0\nG at=9,0"""


class Drawn:
    """The shapes of an SVG, read from its text alone."""

    def __init__(self, svg):
        ruler = Painter(pygame.Surface((1, 1)), 1, PAPER)
        self.words, self.edges, self.bodies, self.plates, self.notes = [], [], [], [], ""
        for part in [*ElementTree.fromstring(svg)][1:]:
            tag, get = part.tag.partition("}")[2], part.get
            if tag == "text" and part.text.startswith("Key:"):
                continue
            if tag == "text" and (self.notes or part.text.startswith("Also:")):
                self.notes += f" {part.text}"
            elif tag == "text":
                x, y, size = (float(get(name)) for name in ("x", "y", "font-size"))
                half = ruler.width(part.text, Type(100, bool(get("font-weight")))) * size / 200
                low = 0.2 * size * bool(re.search("[gjpqy]", part.text))
                self.words.append((part.text, box(x - half, y - 0.73 * size, x + half, y + low)))
            elif tag == "path" and get("stroke"):
                for line in get("d").split("M")[1:]:
                    points = [[*map(float, each.split())] for each in line.split("L")]
                    self.edges.append((LineString(points), float(get("stroke-width"))))
            elif tag == "rect" and float(get("x")):
                x, y, w, h = (float(get(name)) for name in ("x", "y", "width", "height"))
                r = min(float(get("rx", 0)), w / 2 - 0.01)
                shape = box(x + r, y + r, x + w - r, y + h - r).buffer(r)
                (self.bodies if get("stroke") else self.plates).append(shape)

    def node_at(self, shape):
        found = np.flatnonzero(shape.centroid.within(self.bodies))
        return self.bodies[found[0]] if len(found) else None

    def check_clear(self):
        assert not self.plates
        lines = MultiLineString([line for line, _ in self.edges])
        for text, shape in self.words:
            if body := self.node_at(shape):
                assert body.buffer(0.5).contains(shape), text
            else:
                assert shape.distance(lines) > max(thick for _, thick in self.edges) / 2, text
                assert not shape.intersects(self.bodies).any(), text
        shapes = [shape for _, shape in self.words]
        assert STRtree(shapes).query(shapes, "intersects").shape[1] == len(shapes)

    def graph(self):
        """What a student reads: each cost goes with the nearest edge, and each name with a node."""

        def name_at(end):
            body = min(self.bodies, key=lambda body: body.centroid.distance(Point(end)))
            return next(text for text, shape in self.words if body.contains(shape.centroid))

        costs = {}
        for text, shape in self.words:
            if not self.node_at(shape):
                line = min((line for line, _ in self.edges), key=shape.distance)
                costs[frozenset(map(name_at, (line.coords[0], line.coords[-1])))] = text
        return costs


def figures(layouts):
    """Each exercise's sheet, and then each one's answer."""
    files = finish(worksheets.files(layouts))
    pages = files["sheets.html"] + files["answers.html"]
    return [*map(Drawn, re.findall(r"<svg.*?</svg>", pages, re.DOTALL))]


def edges_of(layout):
    names = layout.graph.names
    return [
        (names[a], names[b], layout.shown(cost)) for a, b, cost, _ in layout.graph.edges.tolist()
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_a_new_sheet_reads_back_as_its_graph_and_nothing_touches(seed):
    layouts = finish(exercises.make(GRAPH, GRAPH.settings, 10, seed))
    for layout, drawn in zip(layouts * 2, figures(layouts), strict=True):
        drawn.check_clear()
        assert drawn.graph() == {frozenset((a, b)): cost for a, b, cost in edges_of(layout)}
        flags = drawn.bodies[-2:]
        assert not drawn.notes and not any(f.intersects(e) for f in flags for e, _ in drawn.edges)


def test_each_node_of_a_new_sheet_holds_its_name_and_its_h():
    (layout,) = finish(exercises.make(GRAPH, GRAPH.settings, 1, 7))
    sheet, graph = figures([layout])[0], layout.graph
    inside = [[t for t, shape in sheet.words if body.contains(shape)] for body in sheet.bodies[:-2]]
    assert inside == [
        [n, f"h {layout.shown(h)}"] for n, h in zip(graph.names, graph.given, strict=True)
    ]


def crowded(seed):
    layout = generate((10, 6), seed, 1.0)
    names = tuple(f"Town number {node:02}" for node in range(layout.graph.size))
    return layout.on(replace(layout.graph, names=names), start=names[0], goal=names[-1])


OWN = {
    **{name: opening.preset(name).layout for name in GRAPH.presets},
    "one way": layout_text.read(ONE_WAY).layout,
    "24 nodes": lambda: generate((6, 4), 3, 0.8),
    "60 nodes": lambda: generate((10, 6), 3),
    "60 long names": lambda: crowded(1),
}


@pytest.mark.parametrize("name", OWN)
def test_a_teachers_own_graph_has_every_number_on_the_drawing_or_under_it(name):
    layout = OWN[name]()
    sheet, answer = figures([layout])
    sheet.check_clear()
    answer.check_clear()
    texts = [text for text, _ in sheet.words]
    assert all(node in texts or f" {node} " in sheet.notes for node in layout.graph.names)
    for tail, head, cost in edges_of(layout):
        if not re.search(rf" {tail} . {head} costs {cost}\b", sheet.notes):
            texts.remove(cost)
    if layout.heuristic_used != "none":
        given = sum(text.startswith("h ") for text in texts) + sheet.notes.count(" has h ")
        assert given == layout.graph.size
    assert not sheet.notes or layout.graph.size == 60


@pytest.mark.parametrize("algorithm", ["astar", "ch"])
def test_an_exported_figure_is_as_clear(algorithm):
    layout = opening.preset("romania").layout({"algorithm": algorithm})
    Drawn(finish(export.still_svg(layout, PAPER))).check_clear()
