"""What a search is called, with its estimate and any unusual convention."""

from core.layout import TOUR_HEURISTICS, Layout
from core.search.cost import number
from core.spaces.choosing import method_of
from core.spaces.table import space_of

CONVENTIONS = {
    "smaller-g": "smaller g",
    "name": "ties by name",
    "first": "ties by age",
    "route": "ties by route",
    "cheaper": "reopening",
    "acyclic": "tree",
    "always": "tree with loops",
    "reached": "early goal test",
}


def describe(layout: Layout) -> str:
    """Return the name of a layout's search, such as 'A* (Manhattan)' or 'Dijkstra'."""
    method, settings = method_of(layout), layout.settings
    notes = [estimate_name(layout)] if method.informed else []
    revisit = settings.revisit if settings.revisit != type(settings).revisit else None
    chosen = (settings.ties, revisit, settings.goal_test)
    notes += [
        CONVENTIONS[each]
        for each in chosen
        if each and each in CONVENTIONS.keys() & method.conventions
    ]
    return f"{method.name} ({', '.join(notes)})" if notes else method.name


def weight_name(layout: Layout) -> str:
    """Return the weight as text: '2' or, if it falls round by round, '3→1'."""
    first, *later = method_of(layout).weights(layout.settings.weight)
    return "→".join(number(weight, 6) for weight in (first, *later[-1:]))


def estimate_name(layout: Layout) -> str:
    """Return the heuristic's name with its weight, such as '2 × Manhattan'."""
    name, weight = space_of(layout).heuristic(layout).name, weight_name(layout)
    if layout.visits_all and layout.heuristic_used not in ("none", "given", *TOUR_HEURISTICS):
        name += " to nearest"
    return name if weight == "1" or layout.heuristic_used == "none" else f"{weight} × {name}"
