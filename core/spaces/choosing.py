"""Choosing the method that searches a layout, and the settings that it follows."""

from dataclasses import replace

from core.errors import LabError
from core.layout import Layout, Settings
from core.methods.catalog import METHODS, Method
from core.spaces import goals
from core.spaces.table import SPACES, space_of


def every_method() -> dict[str, Method]:
    """Return the methods of all spaces, by key."""
    own = {key: each for space in SPACES.values() for key, each in space.methods.own.items()}
    return METHODS | {key: each for key, each in own.items() if key not in METHODS}


def method_of(layout: Layout) -> Method:
    """Return the layout's method. It may be another space's, so that it can be refused by name."""
    key = layout.settings.algorithm
    return space_of(layout).methods.get(key) or every_method()[key]


def methods_for(layout: Layout) -> dict[str, Method]:
    """Return the methods that are offered for a layout, by key."""
    table, is_manifold = space_of(layout).methods.table(), layout.other_goals or layout.has_states
    return {
        key: method
        for key, method in table.items()
        if method.is_offered(layout) and not (method.needs_one_goal and is_manifold)
    }


def objection(layout: Layout) -> str | None:
    """Explain in one sentence why a layout cannot be searched as its settings ask."""
    method, space = method_of(layout), space_of(layout)
    if not space.methods.get(layout.settings.algorithm):
        return f"{method.name} cannot search {space.title.lower()}."
    if method.needs_one_goal and layout.other_goals:
        return f"{method.name} needs a single goal, and this layout has {len(layout.goals):,}."
    if method.needs_one_goal and layout.has_states:
        return f"{method.name} needs one state for each {layout.noun}, and here there are several."
    reason = goals.objection(layout) or space.methods.objection(layout) or method.objection(layout)
    return reason or (space.heuristic(layout).objection(layout) if method.informed else None)


def check(layout: Layout) -> None:
    """Raise a `LabError` if a layout cannot be searched as its settings ask."""
    if reason := objection(layout):
        raise LabError(reason)


def effective(layout: Layout, settings: Settings | None = None) -> Settings:
    """Return settings as the search will use them, so that equal searches have equal settings."""
    layout = layout.but(settings=settings) if settings else layout
    own, method, space = layout.settings, method_of(layout), space_of(layout)
    formula = own.formula if method.informed else ""
    heuristic: str | None = "none"
    if method.informed:
        heuristic = None if formula else layout.heuristic_used
    unused = {
        name: getattr(Settings, name)
        for name in ("ties", "revisit", "goal_test")
        if getattr(own, name) not in method.conventions
    }
    if own.revisit == "never" and heuristic and space.heuristics_of(layout)[heuristic].proven:
        unused["revisit"] = None  # With such a heuristic, that is what it comes to anyway.
    return replace(
        own,
        heuristic=heuristic,
        formula=formula,
        weight=own.weight if method.informed and method.weighted else 1.0,
        landmarks=own.landmarks if heuristic == "alt" else (),
        **unused,
    )
