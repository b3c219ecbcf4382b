"""The methods that search a navigation mesh. None of the catalog's can."""

from core.layout import Layout
from core.methods.catalog import TIES_BY_NODE, Method
from core.search.best_first import astar
from core.search.rules import Rules
from core.spaces.methods import Methods, with_kernels
from core.spaces.polygons import cells, guides, kernel
from core.spaces.polygons.corridor import through_middles
from core.spaces.polygons.funnel import funnel
from core.spaces.polygons.polyanya import polyanya


def _no_bound(layout: Layout, rules: Rules) -> None:
    return None


OWN = {
    "astar": Method(
        "A*, edge middles",
        through_middles,
        _no_bound,
        guides.MIDDLES,
        "Goes from polygon to polygon, through the middles of their edges.",
        brief="A*, middles",
        why_longer="it goes by the middles of edges",
        conventions=TIES_BY_NODE,
    ),
    "funnel": Method(
        "Funnel",
        funnel,
        _no_bound,
        guides.FUNNEL,
        "Takes A*'s corridor of polygons, and pulls the path tight.",
        why_longer="A* chose the wrong corridor",
        conventions=TIES_BY_NODE,
    ),
    "polyanya": Method(
        "Polyanya",
        polyanya,
        lambda layout, rules: layout.best_bound,
        guides.POLYANYA,
        "Searches wedges of what can be seen, and finds the shortest path at any angle.",
        weighted=False,
        conventions=TIES_BY_NODE,
    ),
    "cells": Method(
        "A* over cells",
        astar,  # Over the grid that `cells.search` makes of the mesh.
        _no_bound,
        guides.CELLS,
        "The same trip on the grid that the mesh was made from.",
        conventions=TIES_BY_NODE,
        objection=cells.objection,
        is_offered=lambda layout: bool(layout.settings.moves),
        why_longer="it keeps to the grid",
    ),
}
RECORD = with_kernels({astar: cells.search, polyanya: kernel.polyanya})
METHODS = Methods(None, OWN, RECORD, revisits=("never",), exact="polyanya")
