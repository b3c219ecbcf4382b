"""The guide to contraction hierarchies."""

from core.layout import Layout
from core.methods.guides.bidirectional import BIDIRECTIONAL
from core.methods.guides.guide import Caption, Guide, Overlay, Step
from core.methods.guides.moment import Moment
from core.replay.marks import MEANINGS, SECOND_LAYER, Mark
from core.replay.timeline import Timeline
from core.search.cost import counted
from core.search.events import NO_PARENT, Kind, Milestone

PREPARING = (Kind.CONTRACT, Kind.WITNESS, Kind.SHORTCUT, Kind.SPARE)


def _explain_preparation(moment: Moment) -> Caption:
    step, name, shown = moment.milestone, moment.name, moment.shown
    if step.kind == Kind.CONTRACT:
        head = f"Contract {moment.here}: rank {moment.event.g // moment.layout.unit}."
        if (others := int(step.figures["neighbours"])) < 2:
            return Caption(head, f"With {counted(others, 'neighbour')} left, no route needs it.")
        return Caption(head, f"It is taken out, but its {others} neighbours must stay as near.")
    gone = name(int(step.figures["round"]))
    if step.kind == Kind.WITNESS:
        looked = f"A short search for a witness expands {counted(len(step.path), 'node')}."
        return Caption(f"From {moment.here}, is there a way round {gone}?", looked)
    ends, through = f"{name(step.path[0])} and {moment.here}", shown(int(step.figures["through"]))
    if step.kind == Kind.SHORTCUT:
        why = f"The way through {gone} costs {through}, and no way round it is as cheap."
        return Caption(f"A shortcut joins {ends}.", why)
    why = f"The witness costs {shown(step.cost)}, and the way through {gone} costs {through}."
    return Caption(f"No shortcut between {ends}.", why)


def _explain(moment: Moment) -> Caption:
    event, here, shown = moment.event, moment.here, moment.shown
    if event.kind in PREPARING:
        return _explain_preparation(moment)
    if event.kind == Kind.PATH:
        step = moment.milestone
        if count := int(step.figures.get("unfolded", 0)):
            steps = len(step.path) - 1
            halves = f"They give way to the steps they stood for. The path has {steps:,}."
            return Caption(f"Unfolded {counted(count, 'shortcut')}.", halves)
        found = f"That makes a path costing {shown(step.cost)}."
        return Caption(f"They meet at {here}.", f"{found} Each goes on while its g is lower.")
    side = "From the goal" if moment.mark in SECOND_LAYER else "From the start"
    if event.parent == NO_PARENT and MEANINGS[event.kind].word == "open":
        return Caption(f"{side}, opened {here}.", "It will only ever step to a higher rank.")
    if MEANINGS[event.kind].word == "expand":
        why = "That is its side's lowest g. Only higher ranks can be opened from it."
        return Caption(f"{side}, expanded {here}: g = {shown(event.g)}.", why)
    how = f"Up from {moment.name(event.parent)}, with g = {shown(event.g)}."
    verb = "climbed to" if MEANINGS[event.kind].word == "open" else "improved"
    return Caption(f"{side}, {verb} {here}.", how)


def _so_far(moment: Moment, kind: Kind) -> list[Milestone]:
    timeline = moment.state.timeline
    return [timeline.milestones[place] for place in timeline.places(kind)[: moment.so_far(kind)]]


def _overlay(moment: Moment) -> Overlay:
    shortcuts = [(it.path[0], it.node, it.cost) for it in _so_far(moment, Kind.SHORTCUT)]
    if not moment.state.cursor or moment.event.kind not in PREPARING:
        return Overlay(shortcuts, leaps=True)
    step, contracted = moment.milestone, _so_far(moment, Kind.CONTRACT)[-1].node
    if step.kind == Kind.WITNESS:
        return Overlay(shortcuts, contracted, looked=step.path)
    return Overlay(shortcuts, contracted, route=step.path)


def _status(moment: Moment) -> str:
    if moment.event.kind in PREPARING:
        return "Preparing, once for all trips. A contracted node shows its rank."
    return ""


def _ending(timeline: Timeline, layout: Layout) -> str:
    paths = [timeline.milestones[place] for place in timeline.places(Kind.PATH)]
    if not (paths and paths[-1].figures):
        return ""
    packed = next(each for each in reversed(paths) if not each.figures)
    return f"With shortcuts, it was {counted(len(packed.path) - 1, 'step')}."


HIERARCHY = Guide(
    (
        "prepare once, or search from both flags:",
        "  contract the least important node",
        "  search for witnesses: ways round it",
        "  where there is none, add a shortcut",
        "while a side has a g under the best path's:",
        "  expand it, and open higher nodes only",
        "  where the sides meet, keep the best path",
        "unfold its shortcuts, if there is a path",
    ),
    {
        Kind.CONTRACT: (2,),
        Kind.WITNESS: (3,),
        Kind.SPARE: (3,),
        Kind.SHORTCUT: (4,),
        **dict.fromkeys((Kind.OPEN, Kind.IMPROVE, Kind.OPEN_BACK, Kind.IMPROVE_BACK), (6,)),
        **dict.fromkeys((Kind.EXPAND, Kind.EXPAND_BACK), (6, 5)),
        Kind.PATH: (7,),
        Kind.DONE: (8,),
    },
    (
        Step("Rank nodes, add shortcuts", (1, 2, 3, 4)),
        Step("Nothing can beat the best?", (5,), yes=Step("Unfold", (8,))),
        Step("Climb on one side", (6,)),
        Step("Keep the best meeting", (7,), then=1),
    ),
    {
        "How it works": (
            "Beforehand, the nodes are taken out one by one, and shortcuts keep the distances "
            "between the rest. That order is their rank. A search then runs from both flags and "
            "only ever climbs, as a driver goes from side streets to main roads."
        ),
        "Its guarantee": (
            "Always shortest, for the costs that it was prepared with. Change one, and its "
            "shortcuts may be wrong."
        ),
        "When to choose it": (
            "For many trips on a map that seldom changes. Preparing takes far longer than one "
            "search, and a dense graph can need too many shortcuts."
        ),
        "Time and space": "On roads, about as many shortcuts as there were arcs.",
        "History": "Robert Geisberger, Peter Sanders, Dominik Schultes and Daniel Delling, 2008.",
    },
    _explain,
    legend={**BIDIRECTIONAL.legend, Mark.EARLIER: "Contracted"},
    tallies={Mark.EARLIER: Kind.CONTRACT},
    status=_status,
    queue=BIDIRECTIONAL.queue,
    ending=_ending,
    overlay=_overlay,
)
