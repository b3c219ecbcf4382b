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
    """Why the node just taken came before those still waiting, naming the rule that decided."""
    taken, state, ties = moment.event, moment.state, moment.layout.settings.ties
    waiting, shown = front(state, ties, mark, moment.bases), moment.shown
    if not len(waiting):
        return "It was the only open node."
    rival = state.timeline[int(waiting[0])]
    other = moment.name(rival.node)
    if rival.f != taken.f:
        own, theirs = moment.shown_apart(taken.f, rival.f)
        against = f" against {own}" * (own != shown(taken.f) or theirs != shown(rival.f))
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
    if also := " and ".join(filter(None, ["g" * ("g" in criteria(ties) and value != "g"), shared])):
        return f"{tie}, and with {other} on {also} too; the {decider} wins."
    return f"{tie}; the {decider} wins, over {other}."


def goal_waits(moment: Moment) -> str:
    if not (goal := moment.goal_waiting):
        return ""
    hope = moment.event.g + moment.event.h < goal.g
    why = "a cheaper route may still reach it" if hope else "it must wait its turn"
    return f" The goal is open at g = {moment.shown(goal.g)}, but {why}."


def how_reached(moment: Moment) -> str:
    event, shown = moment.event, moment.shown
    parent = moment.state.values(event.parent, moment.mark)
    assert parent is not None
    step = shown(event.g - parent.g)
    return f"from {moment.name(event.parent)}: g = {shown(parent.g)} + {step} = {shown(event.g)}"


def opened(moment: Moment, rest: str) -> Caption:
    """For a node other than the start. `rest` ends the sentence that gives its g."""
    first = "First reached" if moment.bases is None else "One more route,"
    detail = f"{first} {how_reached(moment)}{rest}"
    if not moment.at_goal:
        return Caption(f"Opened {moment.here}.", detail)
    if moment.layout.settings.goal_test == "reached":
        return Caption("Reached the goal.", f"{detail} By this convention, that ends the search.")
    wait = "Reaching it is not enough: it must come first in the open set."
    return Caption("Opened the goal.", f"{detail} {wait}")


def explain_with(moment: Moment, f: str, value: str = "f") -> Caption:
    """`f` says how the event's priority was worked out, and `value` is what it is called."""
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
    return Caption(f"Took the goal: {f}.", why_first(moment, value))


def explain(moment: Moment) -> Caption:
    return explain_with(moment, moment.sum(moment.event))
