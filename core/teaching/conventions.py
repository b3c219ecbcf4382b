"""The rules of a search in words, for whoever is to run it by hand."""

from core.layout import Layout
from core.runs.preparation import with_revisit_decided
from core.search.cost import number
from core.search.order import criteria
from core.search.rules import TREE_SEARCHES
from core.spaces.choosing import effective, method_of
from core.spaces.space import exercises_of
from core.spaces.table import space_of

TIES = {
    "larger-g": "larger g",
    "smaller-g": "smaller g",
    "name": "by name",
    "first": "oldest",
    "route": "by route",
}
REVISITS = {
    "never": ("expand each node only once", "An expanded node is closed for good."),
    "cheaper": (
        "expand a node again if it improves",
        "A strictly cheaper route opens an expanded node again.",
    ),
    "acyclic": (
        "tree search",
        "Tree search: each route is an entry of its own, and holds no node twice.",
    ),
    "always": (
        "tree search with loops",
        "Tree search: each route is an entry of its own, even one with a loop.",
    ),
}
GOAL_TESTS = {
    "taken": "Stop when the goal is taken, not when it is first reached.",
    "reached": "Stop as soon as the goal is reached.",
}


def ranked_by(layout: Layout) -> str:
    """Return the letter, f, g or h, whose lowest value the search takes first."""
    method = method_of(layout)
    return "g" if not method.informed else "f" if method.weighted else "h"


def letters(layout: Layout) -> str:
    """Return which of g, h and f a method works out, and so which columns its table needs."""
    return {"g": "g", "h": "gh", "f": "ghf"}[ranked_by(layout)]


def f_is(layout: Layout) -> str:
    """Return the formula for f, such as 'g + h', 'g + 2 × h' or 'h'."""
    weight = effective(layout).weight
    times = "" if weight == 1 else f"{number(weight, 6)} × "
    return f"g + {times}h" if ranked_by(layout) == "f" else ranked_by(layout)


def first_in_line(layout: Layout) -> str:
    """Return which node is taken next, such as 'the open node with the lowest f'."""
    words = {
        "oldest": "the open node that has waited longest",
        "newest": "the open node that was opened last",
    }.get(method_of(layout).guide.order, f"the open node with the lowest {ranked_by(layout)}")
    return layout.worded(words)


def method_in_words(layout: Layout) -> str:
    """Return the method's name as a course would say it, such as 'breadth-first tree search'."""
    method, own = method_of(layout), effective(layout)
    is_tree = own.revisit in TREE_SEARCHES
    if own.algorithm == "dijkstra":
        return "Dijkstra’s algorithm" + ", as a tree search" * is_tree
    if own.algorithm == "astar":
        return "weighted " * (own.weight != 1) + method.name + " tree search" * is_tree
    return f"{method.name.lower()} {'tree ' * is_tree}search"


def open_set_in_words(layout: Layout) -> str:
    """Return what the open set is called, and how it is to be listed."""
    return {
        "oldest": "Queue afterwards, oldest first",
        "newest": "Stack afterwards, top first",
    }.get(method_of(layout).guide.order, f"Open set afterwards, with {ranked_by(layout)}")


def method_in_brief(layout: Layout) -> str:
    """Return the method and its rule, such as 'A* takes the open node with the lowest f.'"""
    return f"{method_of(layout).name} takes {first_in_line(layout)}."


def tie_rule(layout: Layout) -> str:
    """Return the rule for ties, such as 'the larger g, then the first by name', if it has one."""
    ties = effective(layout).ties
    words = {
        "g": f"the {TIES[ties]}",
        "name": "the first by the names along its route" if ties == "route" else layout.name_order,
        "age": "the one that was opened or improved earliest",
    }
    rules = criteria(method_of(layout).guide.queue_order(ties))[1:]
    rules = [rule for rule in rules if rule != "age" or rules == ["age"]]
    return ", then ".join(words[rule] for rule in rules if rule != ranked_by(layout))


def in_brief(layout: Layout) -> str:
    """Return the rules for ties, revisiting and the goal test, in a few words each."""
    own = with_revisit_decided(layout).settings
    ties = TIES["name" if ranked_by(layout) == "g" and own.ties.endswith("-g") else own.ties]
    parts = [f"ties: {ties}"] * bool(tie_rule(layout))
    stop = "stop when you take the goal" if own.goal_test == "taken" else "stop on opening the goal"
    parts += [layout.worded(REVISITS[own.revisit or "never"][0]), stop]
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def in_full(layout: Layout) -> list[str]:
    """Return every rule that a worksheet must state for its exercise to have one answer."""
    layout = with_revisit_decided(layout)
    method, own, space = method_of(layout), layout.settings, space_of(layout)
    rules = [
        exercises_of(space).steps_in_words(layout),
        "g is the cost of the route from the start.",
    ]
    if method.informed:
        h = "the number given with each node" if own.heuristic == "given" else None
        h = h or f"the heuristic ({own.formula or space.heuristic(layout).name})"
        rules[-1] += f" h is {h}" + f", and f = {f_is(layout)}" * method.weighted + "."
    take = f"Take {first_in_line(layout)}."
    if ties := tie_rule(layout):
        take += f" Among equals, take {ties}."
    if not ties or own.ties == "first":
        backward = method.guide.order == "newest" and own.ties in ("name", "route")
        take += f" Of the neighbours, open {layout.name_order} {'last' if backward else 'first'}."
    revisit = REVISITS[own.revisit or "never"][1]
    if own.revisit in ("never", "cheaper"):
        keeps = "keeps the first route that reaches it"
        improves = "takes a new g and parent only if the new route is strictly cheaper"
        if method.guide.order == "newest":
            keeps = "that is reached again takes the new g and parent, and counts as opened last"
        revisit = f"An open node {improves if ties else keeps}. {revisit}"
    return [*rules, take, layout.worded(revisit), GOAL_TESTS[own.goal_test]]
