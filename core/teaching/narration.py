"""What a search is doing, in words."""

from dataclasses import replace
from itertools import pairwise
from math import inf

from core.analysis.comparison import cost_is_steps, excess, promise
from core.methods.guides.guide import Caption
from core.replay.state import State
from core.runs.run import Run
from core.search.cost import counted, within
from core.search.outcome import Found, Halted, Impossible, OverBudget, Refused
from core.search.rules import Rules, weighted
from core.search.tables import step_cost
from core.spaces.table import space_of

WHY_REVISIT = "It may revisit nodes, since h is admissible but not consistent."
EVIDENCE = 200
"""This many of a path's last steps are looked at for an overestimate."""


def caption(run: Run, state: State, shortest: int | None) -> Caption:
    """Return the words that explain the event at the cursor, or else the search's progress."""
    if state.cursor == len(run.timeline):
        if run.done:
            return ending(run, shortest)
        share = f" {run.progress:.0%}" if run.progress else ""
        if not state.cursor and (prepared := space_of(run.layout).heuristic(run.layout).prepared):
            return Caption(f"Preparing…{share}", run.layout.worded(prepared.doing))
        if run.method.prepare and not state.cursor:
            return Caption(f"Preparing…{share}", "This is done once, and then serves every trip.")
        if run.preparation.rules.overestimate_factor == inf and not state.cursor:
            return Caption("Preparing…", f"Checking the heuristic at every {run.layout.noun}.")
        return Caption("Searching…", f"{_work(run)} so far.")
    if state.cursor == 0:
        return Caption("Nothing has happened yet.", "Play the search, or step through it.")
    head, detail, warning = run.guide.explain(run.moment(state))
    return Caption(run.layout.worded(head), run.layout.worded(detail), warning)


def status(run: Run, state: State) -> str:
    words = run.layout.worded(run.guide.status(run.moment(state))) if state.cursor else ""
    if run.tour and not words:
        return f"A state is a {run.layout.noun} and, in braces, the goals collected on the way."
    return words or ("Drag a diamond to move that landmark." if run.preparation.landmarks else "")


def ending(run: Run, shortest: int | None) -> Caption:
    """Return the result in words. A path is called shortest only by its bound or a comparison."""
    outcome = run.outcome
    if isinstance(outcome, Refused):
        return Caption("It cannot search this.", outcome.reason, warning=True)
    if isinstance(outcome, Impossible):
        return Caption("There is no solution.", outcome.reason, warning=True)
    if isinstance(outcome, Halted):
        return Caption(outcome.cause, outcome.remedy, warning=True)
    if isinstance(outcome, OverBudget):
        spent = f"That is its budget, spent on {_work(run)}; there may still be a path."
        words = Caption(f"Gave up after {outcome.budget:,} events.", spent, warning=True)
    else:
        words = _found(run, outcome, shortest) if isinstance(outcome, Found) else _no_path(run)
    ending = run.layout.worded(run.guide.ending(run.timeline, run.layout))
    more = [
        words.detail,
        _goals_met(run),
        ending,
        run.layout.worded(WHY_REVISIT) * run.chose_to_revisit,
    ]
    if run.preparation.work:
        if run.method.prepare:
            more = [words.detail, f"Preparing took {run.preparation.work:,} more.", ending]
        elif prepared := space_of(run.layout).heuristic(run.layout).prepared:
            more.append(f"Preparing {prepared.name} took {run.preparation.work:,} more.")
    return words._replace(detail=" ".join(filter(None, more)))


def _goals_met(run: Run) -> str:
    """Say at which of several goals the path ends or, on a tour, in what order it meets them."""
    if not (run.found and run.layout.other_goals):
        return ""
    if not run.layout.visits_all:
        return f"It ends at {run.layout.name_of(run.found.path[-1])}."
    return f"Its order is {', '.join(run.moment(run.state).goal_names(run.goals_in_order))}."


def _work(run: Run) -> str:
    nodes = counted(run.expanded, run.layout.searched_noun)
    if run.scanned:
        return f"{nodes} expanded and {run.scanned:,} scanned"
    return f"{nodes} expanded" if run.expands_each_once else counted(run.expanded, "expansion")


def _no_path(run: Run) -> Caption:
    if run.changes:
        return Caption("The robot is cut off.", "Open a way, and it will go on.", warning=True)
    detail = f"It took {_work(run)} to be sure."
    if run.expands_each_once:
        every = f"Every reachable {run.layout.searched_noun}"
        detail = f"{every} had to be expanded to be sure: {run.expanded:,} in all."
    if run.nearest:
        detail += f" The one nearest the goal, {run.layout.label(run.nearest)}, is outlined."
    return Caption(f"There is no path{run.layout.among}.", detail, warning=True)


def _found(run: Run, found: Found, shortest: int | None) -> Caption:
    steps = counted(found.steps, run.layout.step)
    if not found.steps:
        return Caption(
            f"The start is {run.layout.a_goal}.", f"The path has {steps}, and nothing was expanded."
        )
    cost = (
        ""
        if cost_is_steps(run)
        else f", {run.layout.costing.format(run.layout.amount(found.cost))}"
    )
    if run.changes:
        return Caption(f"The robot arrived in {steps}{cost}.")
    head, work, among = f"Found a path of {steps}{cost}.", _work(run), run.layout.among
    if run.layout.measure:
        head = f"Found a route of {run.layout.amount(found.cost)}."
    if run.bound == 1 and run.layout.measure:
        return Caption(head, f"None is better; {work}.")
    if run.bound == 1:
        return Caption(head, f"It is a shortest one{among}, with {work}.")
    if shortest is None:
        return Caption(head, f"With {work}; {promise(run)}.")
    best = run.layout.best_bound
    if found.cost < shortest and among:
        less = run.layout.amount(shortest - found.cost)
        return Caption(head, f"That is {less} less than the shortest{among}, with {work}.")
    if extra := excess(run, shortest):
        more = "at least " * (best > 1) + run.layout.amount(extra)
        return Caption(head, f"That is {more} more than the shortest{among}: {_why(run, found)}.")
    if best > 1:
        return Caption(head, f"It is {within(best)} of the shortest, with {work}.")
    luck = f"It is a shortest one{among or ' here'}, though that was not guaranteed"
    return Caption(head, f"{luck}; {work}.")


def _why(run: Run, found: Found) -> str:
    """Explain why a path is longer than the shortest."""
    layout, rules, problem = run.layout, run.preparation.rules, run.preparation.problem
    if run.method.bound(layout, Rules()) is None:
        return run.method.why_longer
    if rules.goal_test == "reached":
        sure = run.method.bound(layout, replace(rules, goal_test="taken")) == 1
        return "it stopped as soon as it reached the goal" if sure else "nothing was guaranteed"
    weight = run.method.weights(rules.weight)[-1]
    overestimates, to_go = (
        rules.overestimate_factor == inf and not rules.admissible and weight >= 1,
        0,
    )
    path = [*run.tour.states_along(found.path)] if run.tour else found.path
    for there, here in pairwise(path[: -EVIDENCE - 1 : -1]):
        to_go += step_cost(problem, here, there)
        if overestimates or weighted(weight)(0, problem.estimate(here)) > to_go:
            return "this heuristic overestimates"
    return "this heuristic is not consistent"
