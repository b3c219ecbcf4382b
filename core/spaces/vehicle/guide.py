"""The guide to Hybrid A*."""

from core.layout import Layout
from core.methods.guides import steps
from core.methods.guides.guide import Caption, Guide, OwnStep, Step
from core.methods.guides.moment import Moment
from core.replay.timeline import Timeline
from core.search.cost import counted
from core.search.events import EXPAND, IMPROVE, OPEN, Kind
from core.spaces.vehicle.hybrid import SHOT


def _explain(moment: Moment) -> Caption:
    if moment.event.kind != Kind.STEP:
        return steps.explain(moment)
    head = f"Tried a shot from {moment.here}."
    if moment.milestone.figures["clear"]:
        total = moment.shown(moment.milestone.cost)
        return Caption(head, f"The curve to the goal is clear. It ends the search, at {total}.")
    return Caption(head, "The cheapest curve to the goal meets a wall, so the search goes on.")


def _ending(timeline: Timeline, layout: Layout) -> str:
    return f"It tried {counted(len(timeline.places(Kind.STEP)), 'shot')} at the goal."


HYBRID = Guide(
    (
        "put the start in the open set, g = 0",
        "while the open set is not empty:",
        "  take the pose with the lowest f = g + h",
        "  now and then, try a curve to the goal:",
        "    if it is clear: that ends the path",
        "  for left, straight and right, in each gear:",
        "    if it is the best in its cell and heading:",
        "      keep that exact pose, and open it",
        "give up",
    ),
    {OPEN: (8, 6, 7), IMPROVE: (8, 6, 7), EXPAND: (3, 2), Kind.DONE: (5, 4)},
    (
        Step("Open the start", (1,)),
        Step("Open set empty?", (2,), yes=Step("Give up", (9,))),
        Step("Take the lowest f", (3,)),
        Step("A clear shot at the goal?", (4, 5), yes=Step("Path found", (5,))),
        Step("Open or improve each move's end", (6, 7, 8), then=1),
    ),
    {
        "How it works": (
            "It drives short arcs from each pose, and keeps the exact pose at the end of each. "
            "The grid serves only to prune: of the poses in one cell with about the same heading, "
            "it keeps the cheapest. Such moves would never land just on the goal, so it shoots a "
            "Reeds-Shepp curve at it, more often as it comes nearer."
        ),
        "Its guarantee": (
            "None, but that its path can be driven. The pose that it pruned may have been the only "
            "way on, and the first clear shot need not be the best. It is tied to no lattice, so "
            "its path can also be shorter than any on one."
        ),
        "When to choose it": "To park a car quickly, in any place and with no control set.",
        "Time and space": "At worst as for A* on a lattice; far less where a shot gets through.",
        "History": (
            "Dmitri Dolgov, Sebastian Thrun, Michael Montemerlo and James Diebel made it for "
            "Stanford's car in the DARPA Urban Challenge of 2007."
        ),
    },
    _explain,
    ending=_ending,
    steps={SHOT: OwnStep((4,), 0.35)},
)
