"""The guide to ARA*."""

from core.layout import Layout
from core.methods.guides import steps
from core.methods.guides.guide import Caption, Guide, Step
from core.methods.guides.moment import Moment
from core.replay.marks import Mark
from core.replay.timeline import Timeline
from core.search.cost import counted, guarantee, number
from core.search.events import Event, Kind


def _weight(moment: Moment) -> float:
    begun = moment.latest(Kind.ROUND)
    assert begun is not None
    return begun.figures["weight"]


def _priority(moment: Moment, event: Event) -> str:
    return moment.sum(event, _weight(moment))


def _promise(bound: float) -> str:
    return "a shortest path" if bound == 1 else guarantee(bound)


def _explain(moment: Moment) -> Caption:
    event, here, weight = moment.event, moment.here, number(_weight(moment), 6)
    f = _priority(moment, event)
    match event.kind:
        case Kind.ROUND if moment.so_far(Kind.ROUND) == 1:
            return Caption(f"The weight begins at {weight}.", "A high weight hurries to a path.")
        case Kind.ROUND:
            kept = "Every g and parent is kept, so the round goes on from the open set."
            return Caption(f"The weight falls to {weight}.", kept)
        case Kind.PATH:
            figures = moment.milestone.figures
            work = counted(int(figures["expanded"]), "node")
            return Caption(
                f"A path costing {moment.shown(event.g)}: {_promise(figures['bound'])}.",
                f"The goal has the lowest f, so the round ends. It expanded {work}.",
            )
        case Kind.REQUEUE:
            return Caption(f"Moved {here} in the open set.", f"With the new weight, {f}.")
        case Kind.REOPEN:
            return Caption(f"Opened {here} again.", f"It was set aside last round. Now {f}.")
        case Kind.SET_ASIDE:
            return Caption(
                f"Set {here} aside.",
                f"It is cheaper {steps.how_reached(moment)}, but has been expanded in this round, "
                "so it waits for the next.",
            )
        case Kind.OPEN | Kind.IMPROVE if moment.before:
            cheaper = (
                f"Cheaper {steps.how_reached(moment)}, down from {moment.shown(moment.before.g)}"
            )
            verb = "Improved" if event.kind == Kind.IMPROVE else "Reopened"
            return Caption(f"{verb} {here}.", f"{cheaper}; {f}.")
    return steps.explain_with(moment, f)


def _status(moment: Moment) -> str:
    best = moment.latest(Kind.PATH)
    path = "No path yet."
    if best:
        path = (
            f"The best so far costs {moment.shown(best.cost)}: {_promise(best.figures['bound'])}."
        )
    return f"Round {moment.so_far(Kind.ROUND)}, weight {number(_weight(moment), 6)}. {path}"


def _ending(timeline: Timeline, layout: Layout) -> str:
    if not (places := timeline.places(Kind.PATH)):
        return ""
    first = timeline.milestones[places[0]]
    work = int(first.figures["expanded"])
    words = f"Round 1 took {work:,}, for a path costing {layout.shown(first.cost)}."
    return words if first.cost else ""


ANYTIME = Guide(
    (
        "open the start, with a high weight",
        "repeat:",
        "  until the goal has the lowest f:",
        "    expand the lowest f = g + weight × h",
        "    open or improve its neighbours, but",
        "    set aside any expanded in this round",
        "  show the path",
        "  if the weight is 1: stop",
        "  lower it; redo each f; open those set aside",
        "if the open set runs out, there is no path",
    ),
    {
        Kind.EXPAND: (4, 3),
        Kind.OPEN: (5,),
        Kind.IMPROVE: (5,),
        Kind.SET_ASIDE: (6, 5),
        Kind.PATH: (7, 3),
        Kind.DONE: (8,),
        **dict.fromkeys((Kind.ROUND, Kind.REQUEUE, Kind.REOPEN), (9,)),
    },
    (
        Step("Open the start", (1,)),
        Step("Open set empty?", (2,), yes=Step("No path", (10,))),
        Step("Expand until the goal is first", (3, 4, 5, 6)),
        Step("Show the path", (7,)),
        Step("Is the weight 1?", (), yes=Step("Done", (8,))),
        Step("Lower the weight, reopen", (9,), then=1),
    ),
    {
        "How it works": (
            "Anytime Repairing A* runs weighted A* in rounds. The weight begins at 3, or at yours "
            "if that is above 1, and falls by 0.5 each round, down to 1. Each round keeps the g "
            "values of the last, and expands only what they leave unsettled."
        ),
        "Its guarantee": (
            "With a consistent heuristic, the path after each round costs at most that round's "
            "weight times the shortest. The last round has weight 1, so its path is a shortest one."
        ),
        "When to choose it": (
            "When you may be asked for the answer at any moment, and a fair one now is worth more "
            "than the best one later."
        ),
        "Time and space": (
            "Each round expands a node at most once. All the rounds together usually expand more "
            "than one A*, and fewer than starting each afresh. Space is O(n), as for A*."
        ),
        "History": "Maxim Likhachev, Geoff Gordon and Sebastian Thrun published it in 2003.",
    },
    _explain,
    priority=_priority,
    legend={
        Mark.OPEN: "Open",
        Mark.EXPANDED: "This round",
        Mark.EARLIER: "Reused",
        Mark.ASIDE: "Set aside",
    },
    status=_status,
    ending=_ending,
)
