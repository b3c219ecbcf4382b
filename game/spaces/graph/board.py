"""A graph that can be edited, zoomed and pointed at."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import dist
from typing import cast

import numpy as np
import pygame

from core.spaces.graph import edits
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.generators import generate
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import Edge, Graph
from core.teaching.search_tree import round_at
from game.documents.editor import Editor
from game.shell.bindings import Actions, Command
from game.spaces.board import Board, Legend, Pane, Spot
from game.spaces.camera import Camera
from game.spaces.graph import drawing, forms, hits, preview
from game.spaces.graph.figure import Lettering
from game.spaces.graph.figure import draw as draw_figure
from game.spaces.graph.forms import Selection
from game.spaces.graph.plot import Plot
from game.spaces.graph.pointer import Press
from game.spaces.graph.tools import GraphTools
from game.spaces.graph.tree import TreeBeside
from game.spaces.graph.view import MARGINS, Bounds, extent
from game.spaces.parts import Display, KioskControls, Opening, Samples, Toolbar
from game.spaces.picture import Picture
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Drag, Ui

NARROW = 680
"""A figure that is narrower than this has smaller margins."""
NUDGE = 14
"""Shift and an arrow key move a node by this many points."""
HINT = "Click to add a node, or click one to type its name and h. With Edge, drag between nodes."


def _random(aspect: float, seed: int) -> GraphLayout:
    return generate((max(round(2.8 * aspect), 3), 3), seed)


def _blank() -> GraphLayout:
    graph = Graph.of([], places={"S": (0, 0), "G": (12 * UNIT, 0)})
    return GraphLayout(graph, "S", "G", name="New graph", note=HINT)


class GraphPane(Pane):
    board: "GraphBoard"
    layout: GraphLayout
    plot: Plot
    tip = (
        "The graph. Arrow keys pick a node or an edge, and Enter uses the tool on it. "
        "Shift+arrows move a node, and Shift+Enter adds one"
    )
    _plotted_for: object = None
    _marked: Sequence[Selection | None] = ()
    tree: TreeBeside | None = None
    _lettering: Lettering | None = None
    """The words of a pane's later figures stand where those of its first one do."""

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        rest = self._place_tree(paint, box, picture, whole=False)
        self._place_graph(paint, rest, picture, is_tight=paint.enlarged > 1 or rest != box)

    def _place_tree(self, paint: Painter, box: Box, picture: Picture, whole: bool) -> Box:
        """Give the search tree its part of a box, if it is shown, and return the rest."""
        if not (picture.show.tree and (run := picture.run) and run.guide.grows_a_tree):
            self.tree = None
            return box
        if not (self.tree and self.tree.is_of(run)):
            self.tree = TreeBeside(paint, run, round_at(run, run.state.cursor), picture.places)
        return self.tree.place(box, whole)

    def _place_graph(self, paint: Painter, box: Box, picture: Picture, is_tight: bool) -> None:
        layout, shown = self.layout, cast(Graph, picture.layout.ground)
        # A robot's walk that is rewound is shown on the edges of that time.
        graph = layout.graph if shown.searches_like(layout.graph) else shown
        margins = min(MARGINS[0], box.w / 9 if is_tight else box.w), min(MARGINS[1], box.h / 9)
        self.box, self.framing = box, self.board.bounds(graph).framing(box, graph, margins)
        view, self._landmarks = self.board.camera.view(self.framing), picture.landmarks
        flags = [*map(graph.node, layout.flags)]
        if self._plotted_for != (
            key := (box, view.scale, view.middle, flags, paint.scale, id(graph))
        ):
            last = self.plot if self._plotted_for else None
            self.plot, self._plotted_for, self._lettering = (
                Plot(paint, view, flags, last),
                key,
                None,
            )

    def follow(self, ui: Ui, picture: Picture) -> None:
        tools = self.board.tools
        self.board.follow_form(ui)
        under, self._pointer = self.under(ui), None if ui.focus == self.name else ui.pointer
        self.pointed = under if isinstance(under, str) else None
        self._marked = under, tools.form.now if tools.form else None, tools.source

    def under(self, ui: Ui) -> Selection | None:
        """Return the node or edge that the keyboard or the pointer is on in this pane."""
        board = self.board
        if ui.focus == self.name:
            return board.tools.selected
        if (
            ui.hovered == self.name
            and ui.pointer
            and not (ui.drag or board.touch or board.tools.form)
        ):
            under = hits.under(self.plot, ui.pointer)
            return None if board.pick and isinstance(under, Edge) else under
        return None

    def draw(self, paint: Painter, picture: Picture) -> None:
        rings = [(thing, "accent") for thing in self._marked if isinstance(thing, str)]
        drawing.draw(paint, self.plot, replace(picture, rings=rings + picture.rings))
        if self.tree:
            with paint.clipped(self.tree.box):
                self.tree.draw(paint, picture)

    def draw_tool(self, paint: Painter) -> None:
        """Outline the marked edges, and draw the edge that is being dragged out."""
        plot, tools, accent = self.plot, self.board.tools, paint.theme.accent
        with paint.clipped(self.box):
            for edge in self._marked:
                if isinstance(edge, Edge) and (index := hits.index_of(plot, edge)) is not None:
                    box = plot.costs.get(index) or Box(*hits.point_of(plot, edge), 0, 0).inset(-4)
                    paint.fill(box.inset(-4), None, 6, accent, 2)
            if tools.source and self.name == self.board.last_used:
                begin = plot.view.point(tools.source)
                end = self._pointer or hits.point_of(plot, tools.selected)
                if (length := dist(begin, end)) > plot.radius:
                    rim = begin + np.subtract(end, begin) * plot.radius * 0.8 / length
                    paint.segments(np.array([[rim, end]]), accent, 2)

    def add_controls(self, ui: Ui) -> None:
        super().add_controls(ui)
        if self.tree:
            self.tree.add_control(ui, f"{self.name}.tree")
        if (tools := self.board.tools).form and self.name == self.board.last_used:
            delete = partial(tools.delete, tools.form.now)
            tools.form.draw(ui, self.plot.view, self.plot.radius + 9, tools.finish, delete)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        rest = self._place_tree(figure.ruler, box, picture, whole=True)
        self._place_graph(figure.ruler, rest, picture, is_tight=rest.w < NARROW)
        self._lettering = draw_figure(figure, self.plot, picture, self._lettering)
        if self.tree:
            self.tree.draw(figure, picture)

    def legend(self, paint: Painter, picture: Picture) -> Legend:
        return Legend(
            drawing.signs_on_edges(paint.theme, self.plot, picture),
            drawing.footnote(self.plot, picture),
        )

    def spot(self, paint: Painter, place: str) -> Spot | None:
        tools, point = self.board.tools, self.plot.view.point(place)
        quiet = tools.form or tools.source or not self.box.holds(point)
        return None if quiet else Spot(point, self.plot.radius, crowded=self.plot.labelled)

    def grab(self, ui: Ui, point: Point, button: int) -> Drag | None:
        board = self.board
        board.last_used, board.by_key = self.name, False
        if board.pick and button != pygame.BUTTON_MIDDLE:
            if button == pygame.BUTTON_LEFT and isinstance(
                node := hits.under(self.plot, point, self.finger), str
            ):
                board.pick(node)
            return None
        camera = None if board.touch else board.camera
        press = Press(board.tools, camera, self.plot, point, self.finger)
        return press.begin(button, self._landmarks, ui.shift)

    def key(self, event: pygame.Event) -> bool:
        board, tools, plot, pick = self.board, self.board.tools, self.plot, self.board.pick
        board.last_used, board.by_key = self.name, True
        selected, shift = tools.selected, event.mod & pygame.KMOD_SHIFT
        if event.key in ARROWS:
            if shift and isinstance(selected, str) and not pick:
                point = tuple(np.multiply(ARROWS[event.key], NUDGE) + plot.view.point(selected))
                tools.move(plot.view, selected, point)
                self.editor.history.commit()
            else:
                with_edges = self.editor.tool in ("node", "erase") and not pick
                tools.selected = hits.next_towards(plot, selected, ARROWS[event.key], with_edges)
                point = hits.point_of(plot, tools.selected)
            if not self.box.inset(12).holds(point):
                board.camera.bring_into(self.box.inset(*MARGINS), plot.view, point)
        elif event.key in ENTER_KEYS and not shift and pick:
            pick(selected if isinstance(selected, str) else selected.tail)
        elif event.key in ENTER_KEYS and not pick and (not shift or self.editor.tool == "goal"):
            tools.use(selected, bool(shift))
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and not pick:
            tools.delete(selected)
        elif event.key == pygame.K_ESCAPE and tools.source:
            tools.source = None
        else:
            return False
        return True


class GraphBoard(Board):
    space = GraphLayout.space
    layout: GraphLayout
    pane_type = GraphPane
    commands = {
        "Draw": {
            "node": Command("Node", "Add, move and rename a graph's nodes", ("A",), before="start"),
            "edge": Command(
                "Edge", "Join a graph's nodes: drag, or Enter on each", ("L",), before="start"
            ),
            "add-node": Command(
                "Add a node", "Add a node, and type its name", ("Shift+Enter",), before="random"
            ),
            "lay-out": Command("Lay out again", "Let the program place every node"),
        },
    }
    toolbar = Toolbar(
        hint=HINT,
        tools=("node", "edge", "erase", "start", "goal"),
        edits=("swap", "add-node", "lay-out"),
        edits_tip="Add a node, or lay the graph out again",
    )
    samples = Samples(drawing.thumbnail, _random, _blank)
    display = Display(speed=lambda layout: layout.graph.size / 10, has_tree=True)
    opening = Opening(preview=preview.ask)
    kiosk = KioskControls(toolbar.tools, "Drag a flag to another place, or erase a road.")

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.tools = GraphTools(editor, has_keyboard=not touch)
        self.camera: Camera = Camera()
        self.last_used, self.by_key = "", False
        """The form opens in the pane that was used last, and gives a keyboard its focus back."""
        self._bounds: Bounds | None = None
        self._work = editor.history.tag
        self._opened: forms.Form | None = None

    def extent(self) -> tuple[float, float]:
        width, height = extent(self.layout.graph)[1]
        return width + height / 4, height + width / 4

    def room(self, widest: int, tallest: int) -> tuple[int, int]:
        width, height = extent(self.layout.graph)[1]
        return widest, round(min(max(widest * height / width + 2 * MARGINS[1], 240), tallest))

    def bounds(self, graph: Graph) -> Bounds:
        if self.editor.history.tag is not self._work:  # An undo, say, has brought another layout.
            self._work = self.editor.history.tag
            self.fit()
        self._bounds = self._bounds or Bounds(graph)
        return self._bounds

    def fit(self) -> None:
        super().fit()
        self._bounds = None

    def follow_form(self, ui: Ui) -> None:
        """Give a new form the focus, and close a form that has lost it."""
        tools = self.tools
        tools.drop_stale()
        if tools.form and tools.form is not self._opened:
            ui.focus = tools.form.first
        elif tools.form and not (forms.owns(ui.focus) or forms.owns(ui.pressed)):
            tools.finish()
        if self._opened and not tools.form and (ui.focus is None or forms.owns(ui.focus)):
            ui.focus = self.last_used if self.by_key else None
        self._opened = tools.form

    def take(self, tool: str) -> None:
        super().take(tool)
        self.tools.source = None

    def _add_beside(self) -> None:
        self.last_used, self.by_key = min(self.panes), True
        self.tools.finish()
        plot = self.panes[self.last_used].plot
        self.tools.open(self.tools.add(plot.view, hits.free_point_near(plot, self.tools.selected)))

    def actions(self, ui: Ui) -> Actions:
        def delete() -> None:
            if (pane := self.panes.get(ui.hovered or "")) and (thing := pane.under(ui)):
                self.tools.delete(thing)

        slowly = self.editor.change_slowly
        return {
            **super().actions(ui),
            **({"undo": self.editor.history.undo} if self.tools.form else {}),
            "add-node": self._add_beside,
            "lay-out": partial(slowly, "Laying the graph out", edits.lay_out, self.fit),
            "clear": delete,
        }
