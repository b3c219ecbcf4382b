"""The guide to D* Lite."""

from collections.abc import Mapping

from core.layout import Layout
from core.methods.guides.guide import Caption, Guide, Step
from core.methods.guides.moment import Moment
from core.replay.marks import Mark
from core.replay.timeline import Timeline
from core.search.cost import counted
from core.search.events import NO_PARENT, Kind


def repairs(timeline: Timeline) -> dict[str, int]:
    """Total the work of every repair that found a path, and of searching afresh instead."""
    plans = [timeline.milestones[place].figures for place in timeline.places(Kind.PATH)[1:]]
    names = ("expanded", "afresh", "astar")
    return {name: int(sum(plan.get(name, 0) for plan in plans)) for name in names}


def _work_compared(figures: Mapping[str, float]) -> str:
    took = f"took {counted(int(figures['expanded']), 'expansion')}"
    if "afresh" not in figures:  # It is still being counted.
        return f"{took}."
    afresh, astar = int(figures["afresh"]), int(figures["astar"])
    return f"{took}; searching afresh from the robot takes {afresh:,}, or {astar:,} with A*."


def _explain(moment: Moment) -> Caption:
    event, here = moment.event, moment.here
    g, key = moment.shown(event.g), f"Its key is {moment.shown(event.f)}."
    through = f"by way of {moment.name(event.parent)}"
    match event.kind:
        case Kind.MOVE:
            return Caption(
                f"The robot is at {here}.",
                "It steps to the neighbour that it reckons cheapest. Try blocking its way.",
            )
        case Kind.PATH if moment.latest(Kind.ROUND):
            repair = f"The repair {_work_compared(moment.milestone.figures)}"
            return Caption(f"A new plan, costing {g} from here.", repair)
        case Kind.PATH:
            return Caption(
                f"A plan, costing {g}.", "No open key is below the robot's, so it sets off."
            )
        case Kind.ROUND:
            kept = "Every g is kept. Only nodes whose neighbours now disagree with it are opened."
            return Caption(f"The {moment.layout.space} has changed.", kept)
        case Kind.EXPAND:
            why = f"{key} No open node has a lower one, so its neighbours can build on it."
            return Caption(f"Expanded {here}: {g} from the goal.", why)
        case Kind.RAISE:
            why = f"Its way to the goal no longer costs {g}, so nodes that relied on it look again."
            return Caption(f"Raised {here}.", why)
        case Kind.DROP:
            return Caption(f"Dropped {here}.", "Its g and its neighbours agree: nothing to repair.")
        case Kind.REQUEUE:
            return Caption(f"Moved {here} in the open set.", f"Its old key was out of date. {key}")
        case Kind.IMPROVE:
            return Caption(f"Improved {here}.", f"It is now {g} from the goal, {through}. {key}")
    if moment.state.cursor == 1:
        why = "The search runs from the goal, so that its values stay true as the robot moves."
        return Caption(f"Opened the goal, {here}.", why)
    before = moment.before
    if event.parent == NO_PARENT or (before and before.kind == Kind.EXPAND and before.g == event.g):
        return Caption(f"Opened {here}.", f"Its way to the goal, costing {g}, is gone. {key}")
    return Caption(f"Opened {here}.", f"It is {g} from the goal, {through}. {key}")


def _status(moment: Moment) -> str:
    if (plan := moment.latest(Kind.PATH)) and moment.so_far(Kind.PATH) > 1:
        return f"The last repair {_work_compared(plan.figures)}"
    return "Press Play, and block the robot's way as it walks."


def _ending(timeline: Timeline, layout: Layout) -> str:
    count = len(timeline.places(Kind.PATH)) - 1
    return f"{counted(count, 'repair')} {_work_compared(repairs(timeline))}" if count > 0 else ""


REPLANNING = Guide(
    (
        "open the goal, with rhs = 0",
        "until the robot is at the goal:",
        "  while an open key is below the robot's:",
        "    if its rhs is below its g: g = rhs",
        "    else raise it: g = ∞",
        "    open nodes whose g and rhs now differ",
        "  step to the cheapest neighbour",
        "  if the map changed: update rhs near there",
        "if the robot's rhs is ∞, there is no path",
    ),
    {
        Kind.EXPAND: (4, 3),
        Kind.RAISE: (5, 3),
        **dict.fromkeys((Kind.OPEN, Kind.IMPROVE, Kind.REQUEUE, Kind.DROP), (6,)),
        Kind.PATH: (3,),
        Kind.MOVE: (7,),
        Kind.ROUND: (8,),
        Kind.DONE: (2,),
    },
    (
        Step("Open the goal", (1,)),
        Step("Robot at the goal?", (), yes=Step("Arrived", (2,))),
        Step("Lower or raise open nodes", (3, 4, 5, 6)),
        Step("Robot cut off?", (), yes=Step("No path", (9,))),
        Step("Take a step", (7,)),
        Step("Open nodes near any change", (8,), then=1),
    ),
    {
        "How it works": (
            "It searches from the goal back to a robot. Each node has g, its cost to the goal when "
            "last expanded, and rhs, the best that its neighbours offer now. When the map "
            "changes, only nodes where the two differ are opened, and only those that could "
            "matter to the robot are expanded. A node's key is its f, plus an allowance for how "
            "far the robot has come; ties go to the smaller g."
        ),
        "Its guarantee": (
            "Every plan has the guarantee of A*, from where the robot stands on the map as it is "
            "then. The whole walk has none once the map has changed under it."
        ),
        "When to choose it": (
            "When the map changes or is discovered on the way, and changes are near the robot. "
            "A change near the goal can cost more to repair than searching afresh."
        ),
        "Time and space": (
            "With a consistent heuristic, a repair expands a node at most twice. It keeps O(n) "
            "values between plans. Its tie rule often makes the first plan more work than A*."
        ),
        "History": (
            "Anthony Stentz published D* in 1994. Sven Koenig and Maxim Likhachev published this "
            "simpler way to the same behaviour in 2002."
        ),
    },
    _explain,
    order="key",
    legend={
        Mark.OPEN: "Open",
        Mark.EXPANDED: "This plan",
        Mark.EARLIER: "Reused",
        Mark.ASIDE: "Raised",
    },
    status=_status,
    ending=_ending,
)
