"""The guide to bidirectional search."""

from core.layout import Layout
from core.methods.guides import steps
from core.methods.guides.guide import Caption, Guide, Step
from core.methods.guides.moment import Moment
from core.replay.marks import MEANINGS, SECOND_LAYER, Mark
from core.replay.timeline import Timeline
from core.search.events import NO_PARENT, Kind


def _explain(moment: Moment) -> Caption:
    event, here = moment.event, moment.here
    if event.kind == Kind.PATH:
        if moment.so_far(Kind.PATH) > 1:
            return Caption(
                f"A cheaper meeting, at {here}.", f"This path costs {moment.shown(event.g)}."
            )
        return Caption(
            f"The two searches meet at {here}.",
            f"That makes a path costing {moment.shown(event.g)}. It need not be a shortest one, "
            "so they stop only when their open nodes cannot beat it.",
        )
    back, word = moment.mark in SECOND_LAYER, MEANINGS[event.kind].word
    side, f = "From the goal" if back else "From the start", moment.sum(event)
    if word == "expand":
        why = steps.why_first(moment, mark=Mark.OPEN_BACK if back else Mark.OPEN)
        if met := moment.latest(Kind.PATH):
            why += f" A path under {moment.shown(met.cost)} may still exist."
        return Caption(f"{side}, expanded {here}: {f}.", why)
    if event.parent == NO_PARENT:
        aim = "the start" if back else "the goal"
        return Caption(f"{side}, opened {here}.", f"This search estimates the way to {aim}: {f}.")
    how, verb = ("First reached", "opened") if word == "open" else ("Cheaper", "improved")
    return Caption(f"{side}, {verb} {here}.", f"{how} {steps.how_reached(moment)}, and {f}.")


def _queue(moment: Moment) -> tuple[Mark, str]:
    """Return the mark and the name of the open set that changed last."""
    if moment.state.cursor and moment.mark in SECOND_LAYER:
        return Mark.OPEN_BACK, "from the goal"
    return Mark.OPEN, "from the start"


def _status(moment: Moment) -> str:
    met = moment.latest(Kind.PATH)
    if not met or moment.event.kind == Kind.DONE:
        return ""
    return f"They have met, with a path costing {moment.shown(met.cost)}. Can an open node beat it?"


def _ending(timeline: Timeline, layout: Layout) -> str:
    if not (places := timeline.places(Kind.PATH)):
        return ""
    first, last = (timeline.milestones[places[end]].cost for end in (0, -1))
    words = f"Stopping at the first meeting would have cost {layout.shown(first)}."
    return words if first > last else ""


BIDIRECTIONAL = Guide(
    (
        "open the start and the goal, each with g = 0",
        "while neither open set is empty:",
        "  if no open node can beat the best path: stop",
        "  change sides, and expand the lowest f",
        "  open or improve its neighbours",
        "  if the other side has reached one too:",
        "    join the two routes, and keep the best",
        "the best path is the answer, if there is one",
    ),
    {
        **dict.fromkeys((Kind.OPEN, Kind.IMPROVE, Kind.OPEN_BACK, Kind.IMPROVE_BACK), (5,)),
        **dict.fromkeys((Kind.EXPAND, Kind.EXPAND_BACK), (4, 2, 3)),
        Kind.PATH: (7, 6),
        Kind.DONE: (8, 3),
    },
    (
        Step("Open both flags", (1,)),
        Step("Nothing can beat the best?", (2, 3), yes=Step("Done", (8,))),
        Step("Expand on the other side", (4,)),
        Step("Open or improve neighbours", (5,)),
        Step("Keep the best meeting", (6, 7), then=1),
    ),
    {
        "How it works": (
            "One A* runs from the start and another from the goal, taking turns. A node that both "
            "have reached joins two routes into a path. With no heuristic, this is bidirectional "
            "Dijkstra."
        ),
        "Its guarantee": (
            "That of A*, but only because the first meeting is not the end. It stops when the best "
            "path costs no more than the lowest f of one side or, with no heuristic, than the two "
            "lowest g added together."
        ),
        "When to choose it": (
            "When there is no good heuristic: two small floods often cover less than one large "
            "one. With a good heuristic the two searches can pass each other, and do more "
            "work than one."
        ),
        "Time and space": "The same as for A*.",
        "History": "Ira Pohl described bidirectional heuristic search in 1971.",
    },
    _explain,
    legend={
        Mark.EXPANDED: "From the start",
        Mark.EXPANDED_BACK: "From the goal",
        Mark.OPEN: "Open",
        Mark.OPEN_BACK: "Open back",
    },
    status=_status,
    queue=_queue,
    ending=_ending,
)
