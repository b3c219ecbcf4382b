"""The guides to the searches of a navigation mesh."""

from dataclasses import replace

from core.layout import Layout
from core.methods.guides import steps
from core.methods.guides.astar import ASTAR
from core.methods.guides.guide import Caption, Guide, OwnStep, Step
from core.methods.guides.moment import Moment
from core.replay.marks import Mark
from core.replay.timeline import Timeline
from core.search.cost import counted
from core.search.events import EXPAND, GOAL, IMPROVE, NO_PARENT, OPEN, Kind
from core.spaces.polygons.funnel import FIX, HOLD, NARROW

CORRIDOR = (
    "open the polygon that holds the start",
    "while the open set is not empty:",
    "  take the polygon with the lowest f",
    "  if it holds the goal: {}",
    "  for each neighbour not yet expanded:",
    "    measure g and h at the shared edge's middle",
    "    if it is new, or its f is lower: open it",
)
CORRIDOR_LINES = {OPEN: (7, 5, 6), IMPROVE: (7, 5, 6), EXPAND: (3, 2, 4)}
RECAST = "Game engines search this way, among them Detour, Mikko Mononen's companion to Recast."


def _explain_corridor(moment: Moment) -> Caption:
    event, here = moment.event, moment.here
    if event.kind == OPEN and event.parent == NO_PARENT:
        return Caption(
            f"Opened {here}, which holds the start.", f"There g = 0, and {moment.sum(event)}."
        )
    if event.kind == OPEN:
        reached = f"To the middle of its edge {steps.how_reached(moment)}"
        return Caption(f"Opened {here}.", f"{reached}, and {moment.sum(event)}.")
    if event.kind == IMPROVE and moment.before:
        lower = f"{moment.sum(event)}, down from {moment.shown(moment.before.f)}"
        return Caption(
            f"Improved {here}.", f"By its edge with {moment.name(event.parent)}, {lower}."
        )
    if event.kind == EXPAND:
        return Caption(f"Expanded {here}: {moment.sum(event)}.", steps.why_first(moment))
    return Caption(
        f"Took {here}, which holds the goal.", f"The path is {moment.shown(event.g)} long."
    )


MIDDLES = Guide(
    (*(line.format("join the edges' middles") for line in CORRIDOR), "there is no path"),
    {**CORRIDOR_LINES, GOAL: (4, 2, 3)},
    (
        Step("Open the start's polygon", (1,)),
        Step("Open set empty?", (2,), yes=Step("No path", (8,))),
        Step("Take the lowest f", (3,)),
        Step("Does it hold the goal?", (4,), yes=Step("Path found", (4,))),
        Step("Open or improve neighbours", (5, 6, 7), then=1),
    ),
    {
        "How it works": (
            "It is A* from one convex piece to the next. A piece has no one place, so it is "
            "measured at the middle of the edge by which it is entered. The path joins those."
        ),
        "Its guarantee": (
            "A path, if there is one. A long edge's middle can be far from where a walker would "
            "cross it, so the path zigzags, and may even go round the wrong side of an obstacle."
        ),
        "When to choose it": "To pick a corridor quickly. The funnel then straightens the path.",
        "Time and space": "That of A*, on a few large pieces in place of many small cells.",
        "History": RECAST,
    },
    _explain_corridor,
)


def _explain_funnel(moment: Moment) -> Caption:
    kind = moment.event.kind
    if kind not in (Kind.PATH, Kind.STEP):
        return _explain_corridor(moment)
    milestone, figures = moment.milestone, moment.milestone.figures
    if kind == Kind.PATH:
        zigzag = f"Through the edges' middles it is {moment.shown(milestone.cost)} long."
        corridor = counted(int(figures["polygons"]), "node")
        return Caption(f"A* has chosen a corridor of {corridor}.", f"{zigzag} Now pull it tight.")
    tip, is_goal = moment.name(milestone.path[0]), figures["portal"] > figures["portals"]
    portal = "the goal" if is_goal else f"edge {figures['portal']:,} of {figures['portals']:,}"
    if milestone.name == FIX:
        why = f"To reach {portal}, one side would cross the other, so the path must bend."
        why = why if milestone.path[3:] else f"From {tip}, {portal} is seen only end on."
        return Caption(f"Fixed a corner at {moment.name(int(figures['corner']))}.", why)
    if is_goal:
        return Caption("The goal is between the two sides.", f"It can be seen from {tip}.")
    if milestone.name == HOLD:
        return Caption("The sides stay.", f"Moving them to {portal} would not narrow the funnel.")
    if not figures["sides"]:
        return Caption(f"A funnel opens at {tip}.", f"Its two sides go to the ends of {portal}.")
    moved = "One side narrows" if figures["sides"] == 1 else "Both sides narrow"
    return Caption(f"{moved}, to {portal}.", f"All between them can still be seen from {tip}.")


def _ending(timeline: Timeline, layout: Layout) -> str:
    loose = timeline.latest(Kind.PATH, timeline.total)
    return f"Before it was pulled tight, it was {layout.amount(loose.cost)}." if loose else ""


FUNNEL = Guide(
    (
        "open the polygon that holds the start",
        "run A* from polygon to polygon",
        "keep its corridor; the tip is the start",
        "for each edge along it, and then the goal:",
        "  move each side to its end, if that narrows",
        "  if a side would cross the other:",
        "    fix a corner there, and begin again from it",
        "the corners are the path",
        "if A* found no corridor, there is no path",
    ),
    {
        **dict.fromkeys(CORRIDOR_LINES, (2,)),
        Kind.PATH: (3,),
        Kind.STEP: (4,),
        GOAL: (8,),
    },
    (
        Step("A* picks a corridor, if any", (1, 2, 3, 9)),
        Step("Past the goal?", (4,), yes=Step("Path found", (8,))),
        Step("Would the sides cross?", (6,), yes=Step("Fix a corner", (7,), then=1)),
        Step("Narrow the sides", (5,), then=1),
    ),
    {
        "How it works": (
            "A* picks a corridor. From the last corner, two sides then bound all that can be seen "
            "through each of its edges in turn. When they would cross, the path must bend."
        ),
        "Its guarantee": (
            "The shortest path within that corridor. But A* chose the corridor by the middles of "
            "edges, so a shorter path may lie in another. That is why a game's path can look wrong."
        ),
        "When to choose it": "When a natural path, found quickly, matters more than the shortest.",
        "Time and space": "That of A*, and at worst a walk along the corridor for each corner.",
        "History": RECAST,
    },
    _explain_funnel,
    ending=_ending,
    steps={NARROW: OwnStep((5, 4), 0.5), HOLD: OwnStep((4,), 0.5), FIX: OwnStep((7, 4, 6), 0.9)},
)


def _explain_polyanya(moment: Moment) -> Caption:
    event, here = moment.event, moment.here
    if event.kind == EXPAND:
        return Caption(f"Expanded {here}: {moment.sum(event)}.", steps.why_first(moment))
    if event.kind == Kind.DROP:
        return Caption(
            f"Dropped {here}.", "A shorter way to its root has been found since it was opened."
        )
    if event.kind == GOAL:
        return Caption(f"Took {here}, which sees the goal.", "No open node has a lower f.")
    parent = moment.state.values(event.parent) if event.parent != NO_PARENT else None
    how = "Its root is the start"
    if parent and parent.g == event.g:
        how = f"It looks on from the root of {moment.name(parent.node)}"
    elif parent:
        how = f"It bends round a corner, which is its root: g = {moment.shown(event.g)}"
    return Caption(f"Opened {here}.", f"{how}. By way of its interval, {moment.sum(event)}.")


POLYANYA = Guide(
    (
        "open a wedge from the start to each edge",
        "while the open set is not empty:",
        "  take the wedge with the lowest f",
        "  if it ends at the goal: its roots are the path",
        "  if its root has a shorter way now: drop it",
        "  push it across the next polygon:",
        "    open what its root can see",
        "    open what is hidden, from the corner",
        "there is no path",
    ),
    {OPEN: (6, 7, 8), EXPAND: (3, 2), Kind.DROP: (5, 3), GOAL: (4, 2, 3)},
    (
        Step("Open the start's wedges", (1,)),
        Step("Open set empty?", (2,), yes=Step("No path", (9,))),
        Step("Take the lowest f", (3, 5)),
        Step("Does it end at the goal?", (4,), yes=Step("Path found", (4,))),
        Step("Push it across a polygon", (6, 7, 8), then=1),
    ),
    {
        "How it works": (
            "A wedge is a root and an interval: a point, and a stretch of an edge that is all in "
            "sight from it. g is the way to the root. h goes on through the interval to the goal. "
            "What a corner hides gets a new wedge, with that corner as its root."
        ),
        "Its guarantee": (
            "The shortest path over the ground, at any angle. A wedge stands for every way across "
            "its interval at once, and its f is never more than the best of them. With a radius, "
            "each curve is made of short straight sides, so the path can be a little longer."
        ),
        "When to choose it": "When the path must be the shortest, and there is no time to prepare.",
        "Time and space": "Many wedges can cross one edge, so it usually expands more than A*.",
        "History": "Michael Cui, Daniel Harabor and Alban Grastien published it in 2017.",
    },
    _explain_polyanya,
    legend={Mark.OPEN: "Open", Mark.EXPANDED: "Expanded", Mark.EARLIER: "Dropped"},
)

CELLS = replace(
    ASTAR,
    about={
        "How it works": "It is A* on the grid that this mesh was made from, for comparison.",
        "Its guarantee": (
            "The shortest path from cell to cell. That keeps to the grid's few directions, so a "
            "path at any angle is usually shorter."
        ),
    },
)
