"""Changes to a graph. Each gives a new layout, or an `EditError` that says why it cannot be made.

Each first fixes the places of any nodes that the program laid out, so that nothing jumps.
"""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase
from typing import Any

import numpy as np

from core.derived import inherit
from core.errors import EditError
from core.search.cost import INFINITE, Numbers
from core.spaces.graph import fixed_point
from core.spaces.graph.fixed_point import UNIT, Amount
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import (
    BOTH,
    COST,
    FURTHEST,
    HEAD,
    MAX_EDGES,
    MAX_NODES,
    NONE,
    TAIL,
    Edge,
    Graph,
    name_order,
    node_numbers,
)
from core.spaces.graph.problem import adjacency

Place = tuple[int, int]


def _changed(layout: GraphLayout, **arrays: Any) -> GraphLayout:
    """Return the layout with new arcs, h values or places. What is cached stays if it holds."""
    old = layout.graph
    new = inherit(replace(old, **{"places": old.positions, **arrays}), old, node_numbers)
    return layout.on(new if "arcs" in arrays else inherit(new, old, adjacency, same_costs=True))


def _within(place: Place) -> Numbers:
    return np.clip(place, -FURTHEST * UNIT, FURTHEST * UNIT)


def move_node(layout: GraphLayout, name: str, place: Place) -> GraphLayout:
    places = layout.graph.positions.copy()
    places[layout.graph.node(name)] = _within(place)
    return _changed(layout, places=places)


def _with_unit_for(layout: GraphLayout, costs: list[Amount], given: list[Amount]) -> GraphLayout:
    """Return the layout with a unit that also suits these new costs and h values."""
    graph = layout.graph
    longest = int(np.sort(graph.edges[:, COST])[-graph.size :].sum())
    most = graph.amount(max(longest, int(graph.finite_given.max()))) + sum(costs)
    unit = fixed_point.unit_for(costs, given, most, graph.unit)
    if unit == graph.unit:
        return layout
    arcs, h = graph.arcs.copy(), graph.finite_given
    if unit > graph.unit:
        arcs[:, COST], h = arcs[:, COST] * (unit // graph.unit), h * (unit // graph.unit)
    else:
        step = graph.unit // unit
        if ((arcs[:, COST] % step > 0) & (arcs[:, COST] < step * UNIT)).any():
            raise EditError("That is too large to add to this graph's smallest costs.")
        arcs[:, COST], h = -(-arcs[:, COST] // step), h // step
    h = np.where(np.isin(graph.given, (NONE, INFINITE)), graph.given, h)
    return layout.on(Graph(graph.names, arcs, h, graph.positions, unit))


def set_given(layout: GraphLayout, name: str, h: Amount | None) -> GraphLayout:
    layout = layout if h is None else _with_unit_for(layout, [], [h])
    given, node = layout.graph.given.copy(), layout.graph.node(name)
    given[node] = NONE if h is None else fixed_point.whole_h(h, layout.unit)
    unchanged = given[node] == layout.graph.given[node]
    return layout if unchanged else _changed(layout, given=given)


def free_name(graph: Graph) -> str:
    return next(n for n in chain(ascii_uppercase, map("n{}".format, count(1))) if n not in graph)


def _renumbered(graph: Graph, names: list[str], old: Numbers) -> Graph:
    """Return a graph with these nodes. `old` has each one's old number, or −1 if it is new."""
    new = np.full(graph.size + 1, -1)
    new[old] = np.arange(len(names))
    arcs = graph.arcs.copy()
    arcs[:, [TAIL, HEAD]] = new[arcs[:, [TAIL, HEAD]]]
    given = np.where(old < 0, NONE, graph.given[old])
    kept = _in_order(arcs[(arcs[:, [TAIL, HEAD]] >= 0).all(axis=1)], len(names))
    return Graph(tuple(names), kept, given, graph.positions[old], graph.unit)


def _in_order(arcs: Numbers, size: int) -> Numbers:
    return np.asarray(arcs[np.argsort(arcs[:, TAIL] * size + arcs[:, HEAD], kind="stable")])


def _with_name(graph: Graph, name: str, replacing: int = -1) -> Graph:
    if name in graph:
        raise EditError(f"There is already a node called {name}.")
    names, old = list(graph.names), np.arange(graph.size)
    if replacing >= 0:
        del names[replacing]
        old = np.delete(old, replacing)
    index = bisect(names, name_order(name), key=name_order)
    names.insert(index, name)
    return _renumbered(graph, names, np.insert(old, index, replacing))


def add_node(layout: GraphLayout, name: str, place: Place) -> GraphLayout:
    if layout.graph.size >= MAX_NODES:
        raise EditError(f"A graph can have at most {MAX_NODES:,} nodes.")
    return move_node(layout.on(_with_name(layout.graph, name)), name, place)


def rename(layout: GraphLayout, old: str, new: str) -> GraphLayout:
    if new == old:
        return layout

    def renamed(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    graph = _with_name(layout.graph, new, layout.graph.node(old))
    start, *goals = renamed(layout.flags)
    layout = layout.searched_with(landmarks=renamed(layout.settings.landmarks))
    return layout.with_goals(goals, ground=graph, start=start)


def delete_node(layout: GraphLayout, name: str) -> GraphLayout:
    graph = layout.graph
    for flag, names in (("start", [layout.start]), ("goal", [*layout.goals])):
        if names == [name]:
            raise EditError(f"{name} is the {flag}. Move the flag to another node first.")
    names = [other for other in graph.names if other != name]
    smaller = _renumbered(graph, names, np.delete(np.arange(graph.size), graph.node(name)))
    landmarks = tuple(other for other in layout.settings.landmarks if other != name)
    goals = {*layout.goals} - {name}
    return layout.with_goals(goals, ground=smaller).searched_with(landmarks=landmarks)


def _without(graph: Graph, tail: int, head: int, both: bool) -> Numbers:
    """Return the arcs without an edge. If one of two ways goes, the other stays as an arrow."""
    arcs = graph.arcs.copy()
    ahead = (arcs[:, TAIL] == tail) & (arcs[:, HEAD] == head)
    back = (arcs[:, TAIL] == head) & (arcs[:, HEAD] == tail)
    arcs[back, BOTH] = 0
    return np.asarray(arcs[~(ahead | (back & both))])


def connect(layout: GraphLayout, edge: Edge) -> GraphLayout:
    """Add an edge, in place of any that went the same way between its nodes."""
    graph = layout.graph
    if graph.edge(edge.tail, edge.head) == edge:
        return layout
    if edge.tail == edge.head:
        raise EditError("An edge must join two different nodes.")
    layout = _with_unit_for(layout, [edge.cost], [])
    graph, cost = layout.graph, fixed_point.whole_cost(edge.cost, layout.unit)
    tail, head = graph.node(edge.tail), graph.node(edge.head)
    rows = [(tail, head, cost, edge.both), (head, tail, cost, edge.both)]
    arcs = np.concatenate((_without(graph, tail, head, edge.both), rows[: 1 + edge.both]))
    changed = _changed(layout, arcs=_in_order(arcs, graph.size))
    if len(changed.graph.edges) > MAX_EDGES:
        raise EditError(f"A graph can have at most {MAX_EDGES:,} edges.")
    return changed


def disconnect(layout: GraphLayout, edge: Edge) -> GraphLayout:
    graph = layout.graph
    arcs = _without(graph, graph.node(edge.tail), graph.node(edge.head), edge.both)
    return _changed(layout, arcs=arcs)


def lay_out(layout: GraphLayout) -> GraphLayout:
    """Give every node a new place."""
    unplaced = replace(layout.graph, places=np.full_like(layout.graph.places, NONE))
    return _changed(layout, places=unplaced.positions)
