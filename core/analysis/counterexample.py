"""Finding a small layout on which a search does not give a shortest path."""

from dataclasses import replace

from core.analysis.comparison import excess
from core.analysis.yardstick import shortest_cost
from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Settings
from core.runs.naming import describe, estimate_name
from core.runs.preparation import rules_of
from core.runs.run import Run
from core.spaces.choosing import check, effective, method_of
from core.spaces.parts import Counterexamples
from core.spaces.table import space_of

TRIES = 3000
MOST_EVENTS = 5000
"""A layout that takes more events than this is too hard to make a clear example."""


def _part(like: Layout) -> Counterexamples:
    if part := space_of(like).counterexamples:
        return part
    raise LabError(f"no counterexample can be made of {space_of(like).title.lower()}")


def why_impossible(like: Layout) -> str | None:
    """Explain why these settings find a shortest path on every layout, or else return None."""
    space, method = space_of(like), method_of(like)
    sample = _part(like).make(TRIES - 1, like.but(settings=effective(like)))
    if method.bound(sample, rules_of(sample)) != 1:
        return None
    weight = method.weights(sample.settings.weight)[-1]
    name = estimate_name(sample.searched_with(algorithm=Settings.algorithm, weight=weight))
    why = f"With {rules}, {name}" if (rules := space.reports.rules(sample)) else name
    why += (
        f" never falls by more than a step costs, on any {space.one}, and so never overestimates."
    )
    if sample.heuristic_used == "none":
        why = "With no heuristic, f is just the cost so far."
    if not method.guide.is_best_first:
        return f"There is none. {why} This method stops only when no cheaper path can remain."
    return (
        f"There is none. {why} So some {like.noun} of a shortest path is always open, with an f no "
        "higher than that path's cost, and the goal cannot be taken by a dearer route."
    )


def find(like: Layout) -> Job[Layout]:
    """Find a small counterexample for a layout's settings. They always give the same one."""
    space, like = space_of(like), like.searched_with(landmarks=())
    if _part(like).make(0, like).heuristic_used != like.heuristic_used:
        like = like.but(settings=replace(like.settings, heuristic=like.heuristic_used))
    check(_part(like).make(0, like))
    if reason := why_impossible(like):
        raise LabError(reason)
    for seed in range(TRIES):
        layout: Layout = _part(like).make(seed, like)
        if (yield from _misses_shortest(layout, seed / TRIES)):
            break
    else:
        tried = f"{TRIES:,} small {space.title.lower()}"
        raise LabError(f"None of {tried} fooled it. That proves nothing: a larger one may.")
    shrinking = True
    while shrinking:
        shrinking = False
        for smaller in _part(like).simpler(layout):
            if (yield from _misses_shortest(smaller, None)):
                layout, shrinking = smaller, True
                break
    run = Run(layout, keep=False)
    extra = layout.shown(excess(run, shortest_cost(run)))
    line = " (thin line)" if layout.has_map else ""
    note = f"Here {describe(layout)} finds a path {extra} longer than the shortest{line}."
    return layout.but(name="Counterexample", note=note)


def _misses_shortest(layout: Layout, progress: float | None) -> Job[bool]:
    run = Run(layout, keep=False)
    while not run.done and run.timeline.total < MOST_EVENTS:
        run.advance()
        yield progress
    return bool(run.found) and excess(run, shortest_cost(run)) > 0
