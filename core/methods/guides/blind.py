"""The guides to searches that use no estimate."""

from core.methods.guides import steps
from core.methods.guides.guide import Caption
from core.methods.guides.loop import Loop
from core.methods.guides.moment import Moment
from core.search.events import IMPROVE, NO_PARENT, OPEN


def _explain_dijkstra(moment: Moment) -> Caption:
    return steps.explain_with(moment, f"g = {moment.shown(moment.event.g)}", "g")


def _explain_in_turn(moment: Moment, why: str, joins: str) -> Caption:
    event = moment.event
    if event.kind == IMPROVE:
        route = f"It takes the newer route, through {moment.name(event.parent)}"
        head = f"Moved {moment.here} to the top of the stack."
        return Caption(head, f"{route}: g = {moment.shown(event.g)}.")
    if event.kind != OPEN:
        return Caption(f"Expanded {moment.here}, at g = {moment.shown(event.g)}.", why)
    if event.parent == NO_PARENT:
        return Caption(f"Opened the start, {moment.here}.", "It costs nothing to reach: g = 0.")
    return steps.opened(moment, "." if moment.at_goal else f". {joins}")


DIJKSTRA = Loop("with the lowest g", "the lowest g").guide(
    {
        "How it works": (
            "It is A* with no heuristic. It always expands the open node that is cheapest to "
            "reach, so it spreads evenly in every direction until it meets the goal."
        ),
        "Its guarantee": "Always a shortest path, because no step makes a route cheaper.",
        "When to choose it": (
            "When there is no good heuristic, when any of several goals will do, or when you want "
            "the distance to every node."
        ),
        "Time and space": (
            "O(e log n) time and O(n) space, for n nodes and e edges nearer than the goal."
        ),
        "History": "Edsger Dijkstra published it in 1959.",
    },
    _explain_dijkstra,
)

BREADTH_FIRST = Loop(
    "that has waited longest",
    "the oldest node",
    "if it is not open already",
    "Open its new neighbours",
).guide(
    {
        "How it works": (
            "The open set is a queue. Every node one step from the start is expanded, then every "
            "node two steps away, and so on. What a step costs plays no part."
        ),
        "Its guarantee": (
            "A path with the fewest steps. That is a shortest path only when every step costs the "
            "same. Otherwise nothing is guaranteed."
        ),
        "When to choose it": "When all steps cost the same and simple code matters most.",
        "Time and space": "O(n + e) for n nodes and e edges; a queue needs no sorting.",
        "History": "Edward Moore published it in 1959, as a way through a maze.",
    },
    lambda moment: _explain_in_turn(
        moment, "It had waited longest; cost plays no part.", "It joins the back of the queue."
    ),
    order="oldest",
)

DEPTH_FIRST = Loop(
    "that was opened last", "the newest node", "", "Put its neighbours on top"
).guide(
    {
        "How it works": (
            "The open set is a stack. The search goes on from the node just expanded to a "
            "neighbour, even one that was already waiting, and goes back to an older node only "
            "at a dead end. Neither cost nor the goal plays a part."
        ),
        "Its guarantee": "A path, if there is one. It may wind through most of the nodes.",
        "When to choose it": (
            "To learn whether there is a path at all, or in a maze that has only one."
        ),
        "Time and space": "O(n + e) for n nodes and e edges; a stack needs no sorting.",
        "History": (
            "Charles Trémaux walked mazes this way in the 1800s. Robert Tarjan built fast graph "
            "algorithms on it in 1972."
        ),
    },
    lambda moment: _explain_in_turn(
        moment, "It was the newest open node; cost plays no part.", "It goes on top of the stack."
    ),
    order="newest",
)
