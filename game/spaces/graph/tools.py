"""What each tool does to a graph, whether by the pointer or by the keyboard."""

from math import dist

import numpy as np

from core.spaces import goals
from core.spaces.graph import edits
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import COST, HEAD, LARGEST, TAIL, Edge
from game.documents.editor import Editor
from game.spaces.editing import Editing
from game.spaces.graph.forms import EdgeForm, Form, NodeForm, Selection
from game.spaces.graph.view import GraphView
from game.widgets.box import Point


class GraphTools(Editing):
    """A new node or edge, with all that is then typed for it, is one undo step."""

    layout: GraphLayout

    def __init__(self, editor: Editor, has_keyboard: bool) -> None:
        super().__init__(editor)
        self.has_keyboard = has_keyboard
        self.selected: Selection = editor.layout.start
        self.form: Form | None = None
        self.source: str | None = None
        """An edge is being drawn from this node."""

    def is_there(self, thing: Selection | None) -> bool:
        graph = self.layout.graph
        if isinstance(thing, Edge):
            return thing.tail in graph and thing.head in graph and graph.edge(*thing[:2]) == thing
        return thing in graph

    def is_new(self, thing: Selection) -> bool:
        return isinstance(thing, str) and thing not in self.editor.history.committed[0].ground

    def drop_stale(self) -> None:
        """Forget a form or a selection that an undo, or another layout, has taken away."""
        if self.form and self.form.shown is not self.editor.layout:
            self.form = None
        self.selected = self.form.now if self.form else self.selected
        if not self.is_there(self.selected):
            self.selected = self.layout.start
        self.source = self.source if self.is_there(self.source) else None

    def finish(self) -> None:
        self.drop_stale()
        if self.form and self.form.fault:
            self.form.cancel()
            self.selected = self.form.now
        self.form = None
        self.editor.history.commit()

    def open(self, thing: Selection) -> None:
        self.selected = thing
        if not self.has_keyboard:
            self.editor.history.commit()
        elif isinstance(thing, Edge):
            self.form = EdgeForm(self.editor, thing)
        else:
            self.form = NodeForm(self.editor, thing)

    def add(self, view: GraphView, point: Point) -> str:
        name = edits.free_name(self.layout.graph)
        self.editor.history.show(edits.add_node(self.layout, name, view.rounded_place(point)))
        return name

    def move(self, view: GraphView, name: str, point: Point) -> None:
        self.editor.history.show(edits.move_node(self.layout, name, view.rounded_place(point)))

    def _place_flag(self, flag: str, name: str, toggle: bool) -> None:
        """Move the start, or the nearest goal, to a node. With `toggle`, add or remove a goal."""
        layout, graph = self.layout, self.layout.graph
        if flag == "goal" and toggle:
            self.editor.history.change(goals.toggled(layout, name))
            return
        away = graph.positions[[*map(graph.node, layout.goals)]] - graph.positions[graph.node(name)]
        index = 0 if flag == "start" else 1 + int(np.hypot(*away.T).argmin())
        self.editor.history.change(goals.carrying(layout, index)(name))

    def join(self, tail: str, head: str) -> None:
        """Add an edge between two nodes unless they have one, and open its form."""
        graph = self.layout.graph
        if not (edge := graph.edge(tail, head)):
            one_way = self.editor.choices.get("one way", len(graph.edges) == len(graph.arcs) > 0)
            both = not (one_way or graph.edge(head, tail))
            edge = Edge(tail, head, self._likely_cost(tail, head), both)
            self.editor.history.show(edits.connect(self.layout, edge))
        self.open(edge)

    def _likely_cost(self, tail: str, head: str) -> int:
        """Return a cost for a new edge that suits its length, as the other edges' costs do."""
        graph = self.layout.graph
        places, edges = graph.positions, graph.edges[:1000]
        lengths = np.hypot(*(places[edges[:, TAIL]] - places[edges[:, HEAD]]).T).sum()
        own = dist(places[graph.node(tail)], places[graph.node(head)])
        cost = own * edges[:, COST].sum(dtype=float) / lengths / graph.unit if lengths else 1
        return min(max(round(cost), 1), LARGEST) * UNIT

    def delete(self, thing: Selection) -> None:
        self.finish()
        if isinstance(thing, Edge):
            self.editor.history.change(edits.disconnect(self.layout, thing))
            self.selected = thing.tail
        else:
            self.editor.history.change(edits.delete_node(self.layout, thing))

    def use(self, thing: Selection, shift: bool = False) -> None:
        """Use the selected tool on a node or an edge."""
        tool, self.selected = self.editor.tool, thing
        if tool == "erase":
            self.delete(thing)
        elif isinstance(thing, Edge) or tool == "node":
            self.open(thing)
        elif tool in ("start", "goal"):
            self._place_flag(tool, thing, shift)
        elif tool == "edge":
            source, self.source = self.source, None if self.source else thing
            if source and source != thing:
                self.join(source, thing)
