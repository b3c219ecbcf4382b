"""A graph that can be edited, zoomed and pointed at."""

from functools import partial
from math import dist
from typing import cast

import numpy as np
import pygame

from core.spaces.graph import edits
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.generators import generate
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import COST, Edge, Graph
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces.board import ZOOM_STEP, Board, Spot
from game.spaces.camera import Camera, Framing
from game.spaces.graph import aim, drawing, forms, preview
from game.spaces.graph.figure import draw as draw_figure
from game.spaces.graph.forms import Selection
from game.spaces.graph.hand import Hand
from game.spaces.graph.plan import Plan
from game.spaces.graph.pointer import Press
from game.spaces.graph.view import MARGINS, Bounds, GraphView, extent
from game.spaces.parts import Display, KioskControls, Opening, Samples, Toolbar
from game.spaces.picture import Picture
from game.theme import FINGER
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Control, Drag, Ui

TIP = (
    "The graph. Arrow keys pick a node or an edge, and Enter uses the tool on it. "
    "Shift+arrows move a node, and Shift+Enter adds one"
)
NUDGE = 14
"""How far a key moves a node."""
HINT = "Click to add a node, or click one to type its name and h. With Edge, drag between nodes."


def _random(aspect: float, seed: int) -> GraphLayout:
    return generate((max(round(2.8 * aspect), 3), 3), seed)


def _blank() -> GraphLayout:
    graph = Graph.of([], places={"S": (0, 0), "G": (12 * UNIT, 0)})
    return GraphLayout(graph, "S", "G", name="New graph", note=HINT)


class GraphBoard(Board):
    space = GraphLayout.space
    layout: GraphLayout
    toolbar = Toolbar(
        hint=HINT,
        tools=("node", "edge", "erase", "start", "goal"),
        edits=("swap", "add-node", "lay-out"),
        edits_tip="Add a node, or lay the graph out again",
    )
    samples = Samples(drawing.thumbnail, _random, _blank)
    display = Display(speed=lambda layout: layout.graph.size / 10)
    opening = Opening(preview=preview.ask)
    kiosk = KioskControls(toolbar.tools, "Drag a flag to another place, or erase a road.")

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.hand = Hand(editor, types=not touch)
        self.camera = Camera()
        self._bounds: Bounds | None = None
        self._framings: dict[str, Framing[GraphView]] = {}
        self.plans: dict[str, Plan] = {}
        self._keys: dict[str, object] = {}
        self._landmarks: dict[str, tuple[str, ...]] = {}
        self._work = editor.history.tag
        self._pane = ""
        """Where the form, or the edge being drawn, belongs."""
        self._opened: forms.Form | None = None
        self._by_key = False

    @staticmethod
    def extent(layout: GraphLayout) -> tuple[float, float]:
        width, height = extent(layout.graph)[1]
        return width + height / 4, height + width / 4

    @staticmethod
    def room(layout: GraphLayout, widest: int, tallest: int) -> tuple[int, int]:
        width, height = extent(layout.graph)[1]
        return widest, round(min(max(widest * height / width + 2 * MARGINS[1], 240), tallest))

    def _plan(self, paint: Painter, box: Box, name: str, shown: Graph | None = None) -> Plan:
        """`shown` may have other edges, for a robot's walk that is rewound."""
        layout, history = self.layout, self.editor.history
        if history.tag is not self._work:  # Another layout, as by undo or in the generator.
            self._work = history.tag
            self.fit()
        graph = layout.graph if shown is None or shown.searches_like(layout.graph) else shown
        margins = min(MARGINS[0], box.w / 9), MARGINS[1]
        self._bounds = self._bounds or Bounds(graph)
        self._framings[name] = self._bounds.framing(
            box, graph, margins if paint.enlarged > 1 else MARGINS
        )
        view = self.camera.view(self._framings[name])
        flags = [*map(graph.node, (layout.start, layout.goal))]
        key = (view.box, view.scale, view.middle, flags, paint.scale, id(graph))
        if self._keys.get(name) != key:
            costs = graph.edges[:, COST]
            far = max(graph.given.max(), costs.mean() * 3 if len(costs) else 0) // graph.unit
            decimals = "." * bool(graph.decimals) + "0" * graph.decimals
            digits = "0" * len(str(max(int(far), 10 * (graph.decimals < 2)))) + decimals
            self._keys[name] = key
            self.plans[name] = Plan(paint, view, f"{digits} + {digits}", flags)
        return self.plans[name]

    def paint(self, paint: Painter, box: Box, picture: Picture) -> None:
        drawing.draw(paint, self._plan(paint, box, "", cast(Graph, picture.layout.ground)), picture)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        plan = self._plan(figure.ruler, box, "", cast(Graph, picture.layout.ground))
        draw_figure(figure, plan, picture)

    def place(self, ui: Ui, box: Box, name: str) -> str | None:
        self._settle(ui)
        known = self.plans.get(name)
        if not known or known.view.graph.names != self.layout.graph.names:
            self._plan(ui.paint, box, name)
        pointed = self._pointed(ui, name)
        return pointed if isinstance(pointed, str) else None

    def _settle(self, ui: Ui) -> None:
        """A form lasts for as long as it has the focus, and gives that back to the keyboard."""
        hand = self.hand
        hand.settle()
        if hand.form and hand.form is not self._opened:
            ui.focus = hand.form.first
        elif hand.form and not (forms.owns(ui.focus) or forms.owns(ui.pressed)):
            hand.finish()
        if self._opened and not hand.form and (ui.focus is None or forms.owns(ui.focus)):
            ui.focus = self._pane if self._by_key else None
        self._opened = hand.form

    def _pointed(self, ui: Ui, name: str) -> Selection | None:
        if ui.focus == name:
            return self.hand.selected
        if ui.hovered == name and ui.pointer and not (ui.drag or self.touch or self.hand.form):
            under = aim.under(self.plans[name], ui.pointer)
            return None if self.pick and isinstance(under, Edge) else under
        return None

    def draw(self, ui: Ui, box: Box, picture: Picture, name: str) -> None:
        paint, hand = ui.paint, self.hand
        self._settle(ui)
        plan = self._plan(paint, box, name, cast(Graph, picture.layout.ground))
        self._landmarks[name] = picture.landmarks
        marked = self._pointed(ui, name), hand.form and hand.form.now, hand.source
        picture.rings[:0] = [(thing, "accent") for thing in marked if isinstance(thing, str)]
        drawing.draw(paint, plan, picture)
        with paint.clipped(box):
            for edge in (thing for thing in marked if isinstance(thing, Edge)):
                _outline(paint, plan, edge)
            if hand.source and name == self._pane:
                end = None if ui.focus == name else ui.pointer
                _band(paint, plan, hand.source, end or aim.point_of(plan, hand.selected))

        def wheel(point: Point, amount: float) -> None:
            self.camera.zoom_at(self._framings[name], point, ZOOM_STEP**amount)

        ui.add(
            Control(
                name,
                box,
                "" if self.touch else TIP,
                grab=partial(self._grab, name),
                key=partial(self._key, name),
                wheel=None if self.touch else wheel,
                quiet=True,
            )
        )
        if hand.form and name == self._pane:
            delete = partial(hand.delete, hand.form.now)
            hand.form.draw(ui, plan.view, plan.radius + 9, hand.finish, delete)

    def spot(self, paint: Painter, name: str, place: str) -> Spot | None:
        plan = self.plans[name]
        point = plan.view.point(place)
        quiet = self.hand.form or self.hand.source or not plan.view.box.holds(point)
        return None if quiet else Spot(point, plan.radius, crowded=plan.labelled)

    def _grab(self, name: str, point: Point, button: int) -> Drag | None:
        plan, self._pane, self._by_key = self.plans[name], name, False
        if self.pick and button != pygame.BUTTON_MIDDLE:
            if button == pygame.BUTTON_LEFT and isinstance(under := aim.under(plan, point), str):
                self.pick(under)
            return None
        press = Press(self.hand, self.camera, plan, point, FINGER / 2 * self.touch)
        return press.begin(button, self._landmarks.get(name, ()))

    def _key(self, name: str, event: pygame.Event) -> bool:
        hand, plan, shift = self.hand, self.plans[name], event.mod & pygame.KMOD_SHIFT
        self._pane, self._by_key, selected = name, True, hand.selected
        if event.key in ARROWS and shift and isinstance(selected, str) and not self.pick:
            x, y = np.multiply(ARROWS[event.key], NUDGE) + plan.view.point(selected)
            hand.move(plan.view, selected, (x, y))
            self.editor.history.commit()
            self._keep_in_sight(plan.view, (x, y))
        elif event.key in ARROWS:
            with_edges = self.editor.tool in ("node", "erase") and not self.pick
            hand.selected = aim.next_to(plan, selected, ARROWS[event.key], with_edges)
            self._keep_in_sight(plan.view, aim.point_of(plan, hand.selected))
        elif event.key in ENTER_KEYS and shift:
            return False
        elif event.key in ENTER_KEYS and self.pick:
            self.pick(selected if isinstance(selected, str) else selected.tail)
        elif event.key in ENTER_KEYS:
            hand.use(selected)
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and not self.pick:
            hand.delete(selected)
        elif event.key == pygame.K_ESCAPE and hand.source:
            hand.source = None
        else:
            return False
        return True

    def _keep_in_sight(self, view: GraphView, point: Point) -> None:
        if not view.box.inset(12).holds(point):
            self.camera.bring_into(view.box.inset(*MARGINS), view, point)

    def _add_beside(self) -> None:
        self._pane, self._by_key = min(filter(None, self.plans)), True
        self.hand.finish()
        plan = self.plans[self._pane]
        self.hand.open(self.hand.add(plan.view, aim.room_near(plan, self.hand.selected)))

    def _lay_out(self) -> None:
        self.editor.change_slowly("Laying the graph out", edits.lay_out, self.fit)

    def fit(self) -> None:
        self._bounds = None
        self.camera.fit()

    def zoom(self, factor: float) -> None:
        for name in [name for name in self.plans if name][:1]:
            view = self.plans[name].view
            self.camera.zoom_at(self._framings[name], (view.box.cx, view.box.cy), factor)

    def take(self, tool: str) -> None:
        super().take(tool)
        self.hand.source = None

    def footnote(self, picture: Picture) -> str:
        if picture.audit:
            return "In a node: h."
        which = picture.show.main_number
        if not (which and picture.run and any(plan.labelled for plan in self.plans.values())):
            return ""
        if picture.run.method.prepare:
            return "In a node: its rank, or g once reached."
        which = picture.run.guide.f_name if which == "f" else which
        layout = cast(GraphLayout, picture.run.layout)
        if picture.is_informed:
            return f"In a node: {which}. Beside it: g + h."
        other = f" The given h is for the way to {layout.given_is_for}."
        return f"In a node: {which}." + other * (layout.given_is_for != layout.goal)

    def own_actions(self, ui: Ui) -> Actions:
        def delete() -> None:
            if ui.hovered in self.plans and (thing := self._pointed(ui, ui.hovered or "")):
                self.hand.delete(thing)

        own: Actions = {
            "swap": self.swap_flags,
            "add-node": self._add_beside,
            "lay-out": self._lay_out,
            "clear": delete,
        }
        return {**own, "undo": self.editor.history.undo} if self.hand.form else own


def _band(paint: Painter, plan: Plan, source: str, end: Point) -> None:
    """An edge that is being drawn."""
    begin = np.array(plan.view.point(source))
    if (length := dist(plan.view.point(source), end)) > plan.radius:
        rim = begin + (end - begin) * plan.radius * 0.8 / length
        paint.segments(np.array([[rim, end]]), paint.theme.accent, 2)


def _outline(paint: Painter, plan: Plan, edge: Edge) -> None:
    if (index := aim.index_of(plan, edge)) is not None:
        box = plan.costs.get(index) or Box(*aim.point_of(plan, edge), 0, 0).inset(-4)
        paint.fill(box.inset(-4), None, 6, paint.theme.accent, 2)
