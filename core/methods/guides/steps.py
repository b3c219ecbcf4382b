"""Captions for the steps that every best-first search shares."""

import numpy as np

from core.methods.guides.guide import Caption
from core.methods.guides.moment import Moment
from core.replay.lineup import front, ranks
from core.replay.marks import Mark
from core.search.cost import counted
from core.search.events import EXPAND, IMPROVE, NO_PARENT, OPEN, Kind
from core.search.order import criteria


def why_first(moment: Moment, value: str = "f", mark: Mark = Mark.OPEN) -> str:
    """Explain why the node just taken came before the others, naming the rule that decided."""
    taken, state, ties = moment.event, moment.state, moment.layout.settings.ties
    waiting, shown = front(state, ties, mark, moment.bases), moment.shown
    if not len(waiting):
        return "It was the only open node."
    rival = state.timeline[int(waiting[0])]
    other = moment.name(rival.node)
    if rival.f != taken.f:
        own, theirs = moment.shown_apart(taken.f, rival.f)
        against = "" if (own, theirs) == (shown(taken.f), shown(rival.f)) else f" against {own}"
        return f"That is the lowest {value}; the runner-up was {other}, with {theirs}{against}."
    tie = f"It ties on {value} with {counted(len(waiting), 'other node')}"
    pair = ranks(state, ties, np.array([moment.index_before or 0, waiting[0]]), moment.bases)
    rules = zip(criteria(ties), pair, strict=True)
    rule = next((name for name, (own, theirs) in rules if own != theirs), "age")
    if rule == "g":
        larger, both = (
            ties.replace("-", " "),
            " against ".join(moment.shown_apart(taken.g, rival.g)),
        )
        return f"{tie}; the {larger} wins: {both} at {other}."
    if rule == "age":
        return f"{tie}; it has waited longer than the entry for {other}."
    if ties == "route":
        return f"{tie}; by name, its route comes before the one to {other}."
    shared, decider = moment.layout.by_name(moment.base(taken.node), moment.base(rival.node))
    same_g = "g" if "g" in criteria(ties) and value != "g" else ""
    if also := " and ".join(filter(None, [same_g, shared])):
        return f"{tie}, and with {other} on {also} too; the {decider} wins."
    return f"{tie}; the {decider} wins, over {other}."


def goal_waits(moment: Moment) -> str:
    if not (goal := moment.goal_waiting):
        return ""
    hope = moment.event.g + moment.event.h < goal.g
    why = "a cheaper route may still reach it" if hope else "it must wait its turn"
    which = f"goal {moment.name(goal.node)}" if moment.layout.other_goals else "goal"
    return f" The {which} is open at g = {moment.shown(goal.g)}, but {why}."


def how_reached(moment: Moment) -> str:
    event, shown = moment.event, moment.shown
    parent = moment.state.values(event.parent, moment.mark)
    assert parent is not None
    step = shown(event.g - parent.g)
    return f"from {moment.name(event.parent)}: g = {shown(parent.g)} + {step} = {shown(event.g)}"


def _collects(moment: Moment) -> str:
    """Say which goal a step of a tour has collected, if any."""
    tour, event = moment.tour, moment.event
    if not tour or tour.collected[event.node] == tour.collected[event.parent]:
        return ""
    left = len(tour.goals) - len(tour.goals_of(event.node))
    return f" That collects {moment.goal_names([tour.base(event.node)])[0]}, leaving {left}."


def opened(moment: Moment, rest: str) -> Caption:
    """Caption the opening of any node but the start. `rest` ends the sentence that gives its g."""
    is_a_route = moment.bases is not None and not moment.layout.has_states
    first = "One more route," if is_a_route else "First reached"
    detail = f"{first} {how_reached(moment)}{rest}{_collects(moment)}"
    if not moment.at_goal:
        return Caption(f"Opened {moment.here}.", detail)
    if moment.layout.settings.goal_test == "reached":
        return Caption(
            f"Reached {moment.the_goal}.", f"{detail} By this convention, that ends the search."
        )
    wait = "Reaching it is not enough: it must come first in the open set."
    return Caption(f"Opened {moment.the_goal}.", f"{detail} {wait}")


def explain_with(moment: Moment, f: str, value: str = "f") -> Caption:
    """Caption the latest event. `f` shows how its priority was worked out, and `value` names it.

    >>> from core.files.opening import preset
    >>> from core.runs.run import Run
    >>> run = Run(preset("romania").layout()).finish()
    >>> explain_with(run.moment(run.state.seek(2)), "f = 0 + 366").head
    'Expanded Arad: f = 0 + 366.'
    """
    event, here = moment.event, moment.here
    too = "" if value == "g" else f", and {f}"
    if event.kind == OPEN and event.parent == NO_PARENT:
        return Caption(f"Opened the start, {here}.", f"It costs nothing to reach: g = 0{too}.")
    if event.kind == OPEN:
        return opened(moment, f"{too}.")
    if event.kind in (IMPROVE, Kind.REOPEN) and moment.before:
        detail = f"Cheaper {how_reached(moment)}, down from {moment.shown(moment.before.g)}."
        if event.kind == IMPROVE:
            return Caption(f"Improved {here}.", f"{detail} It takes that parent{too}.")
        return Caption(f"Opened {here} again.", f"{detail} It was expanded too soon. Now {f}.")
    if event.kind == EXPAND:
        return Caption(f"Expanded {here}: {f}.", why_first(moment, value) + goal_waits(moment))
    return Caption(f"Took {moment.the_goal}: {f}.", why_first(moment, value))


def explain(moment: Moment) -> Caption:
    return explain_with(moment, moment.sum(moment.event))
