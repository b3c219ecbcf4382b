"""The guide to IDA*."""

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
    visits = int(moment.state.visits[event.node])
    again = f"This is visit {visits:,} to this node." if visits > 1 else "This is its first visit."
    return Caption(f"Expanded {here}: {moment.sum(event)}.", f"That is within {threshold}. {again}")


def _route(state: State) -> Numbers:
    return np.asarray(state.timeline.node[np.sort(state.events(Mark.OPEN))], np.int64)


def _status(moment: Moment) -> str:
    state, visits = moment.state, moment.state.visits
    round_ = f"Round {moment.so_far(Kind.ROUND):,}, threshold {_threshold(moment)}."
    if counting := moment.latest(Kind.COUNT):
        events = f"{counting.figures['events']:,.0f} events"
        return f"{round_} After {events} it stopped recording, and only counts."
    held = int(visits.sum()) - state.timeline.count([Kind.LEAVE], 0, state.cursor)
    return (
        f"{round_} It remembers {counted(held, 'node')}. "
        f"Visits so far: {int(visits.sum()):,}, and {int(visits.max()):,} to one node."
    )


def _ending(timeline: Timeline, layout: Layout) -> str:
    if not (done := timeline.latest(Kind.DONE, timeline.total)):
        return "With no memory of where it has been, IDA* tries every route within its threshold."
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
