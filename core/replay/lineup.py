"""The open set at a cursor, in the order that the search itself would give."""

import numpy as np

from core.replay.marks import Mark
from core.replay.state import State
from core.search.cost import Numbers
from core.search.events import EXPAND
from core.search.order import RANKS, route_name


def ranks(state: State, order: str, events: Numbers, bases: Numbers | None) -> tuple[Numbers, ...]:
    """Return the sort keys of events that opened or improved nodes. Tree searches give `bases`."""
    timeline = state.timeline
    names = timeline.node[events] if bases is None else bases[timeline.node[events]]
    if order == "route":
        names = np.unique(_route_names(state, events, bases), return_inverse=True)[1]
    return RANKS[order](timeline.f[events], timeline.g[events], names, events)


def lineup(
    state: State, order: str, mark: Mark = Mark.OPEN, bases: Numbers | None = None
) -> Numbers:
    """Return the index of each open node's latest event, in the order of their taking."""
    return _in_order(state, order, state.events(mark), bases)


def front(state: State, ties: str, mark: Mark, bases: Numbers | None) -> Numbers:
    """Return the part of `lineup` that ties for the lowest f."""
    f = state.timeline.f[events := state.events(mark)]
    return _in_order(state, ties, events[f == f.min()] if len(f) else events, bases)


def _in_order(state: State, order: str, events: Numbers, bases: Numbers | None) -> Numbers:
    return events[np.lexsort(ranks(state, order, events, bases)[::-1])] if len(events) else events


def _route_names(state: State, events: Numbers, bases: Numbers | None) -> np.ndarray:
    """Return each event's route name by replaying the events, since parents can change."""
    timeline, wanted = state.timeline, dict.fromkeys(events.tolist(), "")
    kinds, nodes = timeline.kind[: max(wanted) + 1], timeline.node[: max(wanted) + 1]
    letters = nodes if bases is None else bases[nodes]
    names, taken = dict[int, str](), ""
    rows = zip(kinds.tolist(), nodes.tolist(), letters.tolist(), strict=True)
    for index, (kind, node, letter) in enumerate(rows):
        if kind == EXPAND:
            taken = names.pop(node)
        else:
            names[node] = route_name(taken, letter)
            if index in wanted:
                wanted[index] = names[node]
    return np.array(list(wanted.values()), object)
