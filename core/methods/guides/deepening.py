"""The guides to IDA* and to iterative deepening."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.layout import Layout
from core.methods.guides.guide import Caption, Guide, Step
from core.methods.guides.moment import Moment
from core.replay.marks import Mark
from core.replay.state import State
from core.replay.timeline import Timeline
from core.search.cost import Numbers, counted
from core.search.events import Kind


def _threshold(moment: Moment) -> str:
    begun = moment.latest(Kind.ROUND)
    assert begun is not None
    return moment.shown(begun.cost)


def _explain(moment: Moment) -> Caption:
    event, here, threshold = moment.event, moment.here, _threshold(moment)
    if event.kind == Kind.ROUND and moment.so_far(Kind.ROUND) == 1:
        return Caption(f"The threshold begins at {threshold}.", "That is the start's own f.")
    if event.kind == Kind.ROUND:
        why = "That is the lowest f that was cut off. All else is forgotten, and it starts again."
        return Caption(f"The threshold rises to {threshold}.", why)
    if event.kind == Kind.COUNT:
        recorded = f"It records {moment.milestone.figures['events']:,.0f} events, and no more."
        return Caption("From here on it only counts.", f"{recorded} The rounds are still shown.")
    if event.kind == Kind.CUT:
        return Caption(f"Cut off at {here}.", f"{moment.sum(event)}, which is over {threshold}.")
    if event.kind == Kind.LEAVE:
        why = "Every way on from it has been tried. It is forgotten, so other routes may come back."
        return Caption(f"Stepped back from {here}.", why)
    within = f"That is within {threshold}. {_visit(moment)}"
    return Caption(f"Expanded {here}: {moment.sum(event)}.", within)


def _visit(moment: Moment) -> str:
    visits = int(moment.state.visits[moment.event.node])
    return f"This is visit {visits:,} to this node." if visits > 1 else "This is its first visit."


def _depth_limit(moment: Moment) -> int:
    return moment.so_far(Kind.ROUND) - 1


def _explain_by_depth(moment: Moment) -> Caption:
    kind, limit = moment.event.kind, _depth_limit(moment)
    if kind == Kind.ROUND and not limit:
        return Caption("The depth limit begins at 0.", "Only the start itself is within that.")
    if kind == Kind.ROUND:
        again = "All else is forgotten, and it starts again."
        return Caption(f"The depth limit rises to {limit}.", again)
    if kind == Kind.CUT:
        deep = f"It is {counted(limit + 1, 'step')} along this route, and the limit is {limit}."
        return Caption(f"Cut off at {moment.here}.", deep)
    if kind == Kind.VISIT:
        within = f"That is within the limit of {limit}. {_visit(moment)}"
        return Caption(f"Expanded {moment.here}, at depth {_held(moment.state) - 1}.", within)
    return _explain(moment)


def _held(state: State) -> int:
    """Count the nodes of the route that is remembered."""
    return int(state.visits.sum()) - state.timeline.count([Kind.LEAVE], 0, state.cursor)


def _route(state: State) -> Numbers:
    return np.asarray(state.timeline.node[np.sort(state.events(Mark.OPEN))], np.int64)


def _status(moment: Moment, by_depth: bool = False) -> str:
    state, visits = moment.state, moment.state.visits
    limit = f"depth limit {_depth_limit(moment)}" if by_depth else f"threshold {_threshold(moment)}"
    round_ = f"Round {moment.so_far(Kind.ROUND):,}, {limit}."
    if counting := moment.latest(Kind.COUNT):
        events = f"{counting.figures['events']:,.0f} events"
        return f"{round_} After {events} it stopped recording, and only counts."
    return (
        f"{round_} It remembers {counted(_held(state), 'node')}. "
        f"Visits so far: {int(visits.sum()):,}, and {int(visits.max()):,} to one node."
    )


def _ending(timeline: Timeline, layout: Layout) -> str:
    if not (done := timeline.latest(Kind.DONE, timeline.total)):
        return "With no memory of where it has been, it tries every route within its limit."
    rounds, held = len(timeline.places(Kind.ROUND)), int(done.figures["held"])
    words = f"In {counted(rounds, 'round')} it never remembered more than {counted(held, 'node')}."
    return words if held else ""


DEEPENING = Guide(
    (
        "threshold = f of the start",
        "repeat, from the start:",
        "  try the next neighbour of the route's end",
        "    if its f is over the threshold: cut it off",
        "    else if it is the goal: the route is the path",
        "    else add it to the route",
        "  with none left: forget the route's end",
        "  with no route left: threshold = lowest f cut",
        "if nothing was cut off, there is no path",
    ),
    {
        Kind.ROUND: (8,),
        Kind.CUT: (4, 3),
        Kind.DONE: (5, 3),
        Kind.VISIT: (6, 3),
        Kind.LEAVE: (7,),
        Kind.COUNT: (2,),
    },
    (
        Step("New threshold, or no path", (1, 8, 9)),
        Step("Every route tried?", (2,), yes=Step("Next round", (), then=0)),
        Step("Next neighbour, or step back", (3, 7)),
        Step("f over the threshold?", (3,), yes=Step("Cut off", (4,), then=2)),
        Step("Is it the goal?", (5,), yes=Step("Path found", (5,))),
        Step("Add it to the route", (6,), then=1),
    ),
    {
        "How it works": (
            "Iterative-deepening A* has no open set. It searches depth-first, and turns back "
            "wherever f is over a threshold. If that fails, it raises the threshold to the lowest "
            "f that was cut off, and starts again. The number on a node counts its visits."
        ),
        "Its guarantee": (
            "That of A*: with a heuristic that never overestimates, the threshold never passes "
            "the cost of a shortest path. Here it has a budget of events, and may give up."
        ),
        "When to choose it": (
            "For puzzles with too many states to remember and few routes to each, such as sliding "
            "tiles. An open grid is a bad case: there are countless routes to each node."
        ),
        "Time and space": (
            "Space for one route only, O(d) for d steps. Time grows with the number of routes "
            "under the threshold, which can be exponential in d."
        ),
        "History": "Richard Korf published it in 1985, and solved the fifteen puzzle with it.",
    },
    _explain,
    order="route",
    legend={
        Mark.OPEN: "Remembered",
        Mark.EXPANDED: "Forgotten",
        Mark.SEEN: "Cut off",
        Mark.EARLIER: "Earlier",
    },
    status=_status,
    numbers="visits",
    trail=_route,
    ending=_ending,
)

BY_DEPTH = replace(
    DEEPENING,
    code=(
        "depth limit = 0",
        *DEEPENING.code[1:3],
        "    if it is deeper than the limit: cut it off",
        *DEEPENING.code[4:7],
        "  with no route left: raise the limit by 1",
        DEEPENING.code[8],
    ),
    chart=(
        DEEPENING.chart[0]._replace(text="New limit, or no path"),
        *DEEPENING.chart[1:3],
        DEEPENING.chart[3]._replace(text="Deeper than the limit?"),
        *DEEPENING.chart[4:],
    ),
    about={
        "How it works": (
            "Iterative deepening has no open set and no heuristic. It searches depth-first, and "
            "turns back at a limit on the number of steps. If that fails, it raises the limit by "
            "one, and starts again. The number on a node counts its visits."
        ),
        "Its guarantee": (
            "That of breadth-first search: the path has the fewest steps, so it is the cheapest "
            "if all steps cost the same. Here it has a budget of events, and may give up."
        ),
        "When to choose it": (
            "When there is no heuristic, and breadth-first search would run out of memory."
        ),
        "Time and space": (
            "Space for one route only, O(d) for d steps. Time is O(bᵈ) in a tree with b branches "
            "at each node, since the last round outweighs all the earlier ones."
        ),
        "History": "Chess programs used it in the 1970s, and Richard Korf analysed it in 1985.",
    },
    explain=_explain_by_depth,
    status=partial(_status, by_depth=True),
)
