"""The guide to jump point search."""

from core.methods.guides import steps
from core.methods.guides.guide import Caption, Guide, Step
from core.methods.guides.moment import Moment
from core.replay.marks import Mark
from core.search.events import IMPROVE, NO_PARENT, OPEN, Kind


def _explain(moment: Moment) -> Caption:
    event, here = moment.event, moment.here
    if event.kind == Kind.SCAN:
        return Caption(
            f"Scanned {here}, on a line from {moment.name(event.parent)}.",
            "A scan keeps nothing. It goes on until it can go no further, or meets the goal or a "
            "turn that a wall forces.",
        )
    if event.kind != OPEN or event.parent == NO_PARENT or moment.at_goal:
        return steps.explain(moment)
    last_scanned = moment.state.timeline[moment.state.cursor - 2].node
    why = (
        "A wall forces a turn here."
        if last_scanned == event.node
        else f"A scan from here found {moment.name(last_scanned)}."
    )
    reached = f"One jump {steps.how_reached(moment)}, and {moment.sum(event)}."
    return Caption(f"Opened the jump point {here}.", f"{why} {reached}")


JUMP_POINTS = Guide(
    (
        "put the start in the open set, g = 0",
        "while the open set is not empty:",
        "  take the cell with the lowest f = g + h",
        "  if it is the goal: follow the parents back",
        "  for each way a shortest path could go on:",
        "    scan that way, and its side branches",
        "    if the scan finds the goal or a forced turn:",
        "      open or improve that jump point",
        "there is no path",
    ),
    {
        OPEN: (8, 7),
        IMPROVE: (8, 7),
        Kind.EXPAND: (3, 2, 4),
        Kind.GOAL: (4, 2, 3),
        Kind.SCAN: (6, 5),
    },
    (
        Step("Open the start", (1,)),
        Step("Open set empty?", (2,), yes=Step("No path", (9,))),
        Step("Take the lowest f", (3,)),
        Step("Is it the goal?", (4,), yes=Step("Path found", (4,))),
        Step("Scan each useful way", (5, 6)),
        Step("Open the jump points found", (7, 8), then=1),
    ),
    {
        "How it works": (
            "On level ground, many paths are the same steps in another order. This search tries "
            "only one order: diagonals first or, with 4-way moves, left and right first. It scans "
            "along lines and opens just the jump points, where a wall forces another order."
        ),
        "Its guarantee": (
            "That of A*, because some shortest path is always in that order. On terrain the order "
            "of steps changes their cost, so it refuses to search there."
        ),
        "When to choose it": (
            "On large level grids with open spaces, where keeping the open set is A*'s main cost."
        ),
        "Time and space": (
            "It usually expands far fewer cells than A*, but may scan more than A* expands, "
            "and some more than once. A scan is the cheaper of the two; a race counts both alike."
        ),
        "History": "Daniel Harabor and Alban Grastien published it in 2011.",
    },
    _explain,
    legend={Mark.OPEN: "Open", Mark.EXPANDED: "Expanded", Mark.SEEN: "Scanned"},
    tallies={Mark.SEEN: Kind.SCAN},
)
