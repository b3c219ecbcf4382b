"""Explains a wrong answer with the student's own numbers, without giving the right one away."""

from typing import NamedTuple

from core.search.events import NO_PARENT, Event
from core.search.order import criteria
from core.teaching.conventions import f_is, first_in_line, ranked_by, tie_rule
from core.teaching.practice.desk import STOP, Desk, Verdict

KINDS = {
    "lowest-h": "Took the lowest h",
    "lowest-g": "Took the lowest g",
    "not-first": "Took a node out of turn",
    "tie": "Broke a tie the other way",
    "expanded": "Went back to an expanded node",
    "unreached": "Took a node that was not open",
    "early-stop": "Stopped too soon",
    "late-stop": "Went on after the end",
    "missed-improvement": "Missed an improvement",
    "false-improvement": "Improved with no cheaper route",
    "verdict": "Mixed up open, improve and leave",
    "parent-g": "Forgot the parent's g",
    "step": "Added the wrong step",
    "parent-f": "Started from the parent's f",
    "parent-h": "Used the parent's h",
    "sum": "Slipped in a sum",
    "parent": "Followed the wrong parent",
}


class Mistake(NamedTuple):
    kind: str
    head: str
    detail: str

    def __str__(self) -> str:
        return f"{self.head} {self.detail}"


def of_pick(desk: Desk, base: int, any_tie: bool = False, rival: str = "") -> Mistake | None:
    """Return the mistake in picking one of the layout's nodes or `STOP`, or None if it is right.

    Given a `rival`, the words are for a beginner, and have no coordinates and no method's name.
    """
    if base == STOP:
        return _of_stopping(desk, any_tie)
    layout, name, method = desk.layout, desk.layout.name_of(base), desk.run.method.name
    if desk.arrived:
        done = f"The goal has been {layout.settings.goal_test}, at g = {desk.shown(desk.arrived.g)}"
        return Mistake(
            "late-stop", f"{done}, and that ends the search.", f"It does not go on to {name}."
        )
    name = f"That {layout.noun}" if rival else name
    only = layout.worded("Only an open node can be taken.")
    if not layout.ground.is_open(layout.ground.place(base)):
        return Mistake("unreached", f"{name} is a wall.", only)
    if (picked := desk.event_of(base)) is None:
        return Mistake("unreached", f"{name} has not been reached yet.", only)
    if not desk.is_open(picked.node):
        at = "" if rival else f", at g = {desk.shown(picked.g)}"
        return Mistake("expanded", f"{name} was expanded already{at}.", only)
    line, by_value = desk.waiting.lineup(), desk.run.guide.order == "f"
    if picked == line[0] or (any_tie and by_value and picked.f == line[0].f):
        return None
    if by_value and picked.f == line[0].f:
        return _of_tie(desk, picked, line[0])
    if desk.problem.is_goal(picked.node):
        return _too_soon(desk, picked)
    has = _against_the_others(desk, picked)
    rule = f"{rival} takes {first_in_line(layout)}." if rival else ""
    for letter in ("h", "g"):
        values = [getattr(event, letter) for event in line]
        if by_value and getattr(picked, letter) == min(values) < getattr(line[0], letter):
            takes = f"{method} takes the lowest {ranked_by(layout)}"
            head = f"{name} has the lowest {letter}, but {takes}."
            return Mistake(f"lowest-{letter}", rule or head, has)
    head = f"{name} is open, but {method} takes {first_in_line(layout)}."
    return Mistake("not-first", rule or head, has)


def _against_the_others(desk: Desk, picked: Event) -> str:
    line, order = desk.waiting.lineup(), desk.run.guide.order
    ahead = sum(event.f < picked.f for event in line) if order == "f" else line.index(picked)
    others = desk.layout.worded("One open node has" if ahead == 1 else f"{ahead} open nodes have")
    if order != "f":
        return f"{others} waited {'longer' if order == 'oldest' else 'less long'}."
    less = "One open node has less" if ahead == 1 else f"There are {ahead} open nodes with less"
    own = f"Its {ranked_by(desk.layout)} is {desk.worked_priority(picked)}"
    return f"{own}. {desk.layout.worded(less)}."


def _of_tie(desk: Desk, picked: Event, first: Event) -> Mistake:
    layout, letter = desk.layout, ranked_by(desk.layout)
    head = f"{desk.name(picked.node)} ties for the lowest {letter}, {desk.shown(picked.f)}"
    detail = f"Among equals, take {tie_rule(layout)}."
    if "g" in criteria(desk.waiting.order) and letter != "g":
        other = "the same" if first.g == picked.g else f"g = {desk.shown(first.g)}"
        earlier = ", and comes first" * (first.g == picked.g)
        own = f" Its g is {desk.shown(picked.g)}."
        detail += own + layout.worded(f" Another node has {other}{earlier}.")
    return Mistake("tie", f"{head}, but loses the tie.", detail)


def _too_soon(desk: Desk, goal: Event) -> Mistake:
    head = "The goal has been reached, but the search ends only when it is taken."
    return Mistake("early-stop", head, _against_the_others(desk, goal))


def _of_stopping(desk: Desk, any_tie: bool) -> Mistake | None:
    """Return the mistake in stopping now. With the goal first in line, stopping takes it."""
    if desk.arrived or not desk.waiting:
        return None
    if goal := desk.goal_event:
        return of_pick(desk, desk.problem.base(goal.node), any_tie)
    count = len(desk.waiting)
    left = desk.layout.worded("One node is" if count == 1 else f"{count} nodes are")
    return Mistake("early-stop", "The goal has not been reached yet.", f"{left} still open.")


def of_verdict(desk: Desk, verdict: Verdict) -> Mistake | None:
    right, node = desk.right(), desk.question.node
    if verdict == right:
        return None
    name, parent, old = desk.name(node), desk.name(desk.taken.node), desk.values.get(node)
    if old is None:
        if desk.run.bases is not None:
            return Mistake("verdict", f"This route to {name} is new.", "Each route is opened.")
        nothing = "It has no g to improve on" if verdict == Verdict.IMPROVE else "It needs a g"
        head = f"{name} has not been reached before."
        return Mistake("verdict", head, f"{nothing}, and a place in the open set.")
    g = desk.taken.g + desk.question.step
    route = f"{desk.shown(desk.taken.g)} + {desk.shown(desk.question.step)} = {desk.shown(g)}"
    costs = f"Its g is {desk.shown(old.g)}, and the route through {parent} costs {route}."
    if desk.is_closed(node):
        closed = desk.layout.worded("An expanded node is closed for good.")
        return Mistake("expanded", f"{name} was expanded already.", closed)
    if desk.run.guide.order == "newest":
        takes = f"{desk.run.method.name} search gives it the newer route, whatever that costs."
        kind = "missed-improvement" if verdict == Verdict.LEAVE else "verdict"
        return Mistake(kind, f"{name} is waiting already.", takes)
    if verdict == Verdict.LEAVE:
        return Mistake("missed-improvement", f"This route to {name} is cheaper.", costs)
    if right == Verdict.IMPROVE:
        return Mistake("verdict", f"{name} has been reached before.", costs)
    if g < old.g:
        keeps = f"{desk.run.method.name} keeps the first route, whatever it costs."
        return Mistake("false-improvement", f"{name} has been reached before.", keeps)
    return Mistake("false-improvement", f"This route to {name} is not cheaper.", costs)


def is_near(desk: Desk, typed: int, value: int) -> bool:
    """Return whether a typed number is close enough, allowing for the board's rounded values."""
    unit, ask = desk.layout.unit, desk.question
    parts = (value, desk.taken.g, ask.step, desk.open_set.estimate(ask.node))
    last = 0.1 ** len(desk.layout.shown(unit // 3, 1).partition(".")[2])  # The board's last digit.
    exact = all(abs(part / unit / last - round(part / unit / last)) < 1e-3 for part in parts)
    slack = 0.04 if exact else 0.6 * (2 + desk.layout.settings.weight * (ask.what == "f"))
    return abs(typed - value) <= slack * last * unit


def of_number(desk: Desk, typed: int) -> Mistake | None:
    right = desk.right()
    assert isinstance(right, int)
    if is_near(desk, typed, right):
        return None
    slips = _slips_in_g(desk) if desk.question.what == "g" else _slips_in_f(desk)
    kind, words = next(
        ((kind, words) for value, kind, words in slips if is_near(desk, typed, value)),
        ("sum", "too high" if typed > right else "too low"),
    )
    return Mistake(kind, f"{desk.shown(typed)} is {words}.", how_to_work_out(desk))


def how_to_work_out(desk: Desk) -> str:
    what, node, step, g = desk.question
    if what == "g":
        parent = f"{desk.name(desk.taken.node)} has g = {desk.shown(desk.taken.g)}"
        return f"The parent {parent}. Add the step, which costs {desk.shown(step)}."
    own = (
        f"its own g is {desk.shown(g)}, and its own h is {desk.shown(desk.open_set.estimate(node))}"
    )
    return f"f = {f_is(desk.layout)}, where {own}."


LikelySlip = tuple[int, str, str]
"""A slip has the number that it gives, its kind, and words for what that number is."""


def _slips_in_g(desk: Desk) -> list[LikelySlip]:
    (_, node, step, _), taken, shown = desk.question, desk.taken, desk.shown
    h = desk.open_set.estimate(node)
    from_f = f"what you get if you start from the parent's f, {shown(taken.f)}, not its g"
    slips = [
        (step, "parent-g", "only the last step: it leaves out the parent's g"),
        (taken.g, "step", "the parent's own g: it leaves out the step"),
        (taken.f + step, "parent-f", from_f),
        (taken.g + step + h, "sum", "g + h, but h is no part of g"),
        (taken.g + desk.layout.unit, "step", f"{shown(taken.g)} + 1, but this step costs more"),
    ]
    old = desk.values.get(node)
    return slips + ([(old.g, "missed-improvement", "its old g")] if old else [])


def _slips_in_f(desk: Desk) -> list[LikelySlip]:
    (_, node, step, g), taken, shown = desk.question, desk.taken, desk.shown
    h, f = desk.open_set.estimate(node), desk.open_set.priority
    return [
        (f(g, taken.h), "parent-h", f"what you get with the parent's h, {shown(taken.h)}"),
        (g, "sum", "its g alone"),
        (h, "sum", "its h alone"),
        (f(step, h), "parent-g", f"what you get with the last step, {shown(step)}, in place of g"),
        (g + h, "sum", f"plain {shown(g)} + {shown(h)}"),
    ]


def of_parent(desk: Desk, base: int) -> Mistake | None:
    child = desk.values[desk.question.node]
    if child.parent != NO_PARENT and desk.problem.base(child.parent) == base:
        return None
    name, own, other = desk.layout.name_of(base), desk.name(child.node), desk.event_of(base)
    head = f"{name} is not the parent of {own}."
    detail = f"Its parent is the {desk.layout.noun} that gave it its g, {desk.shown(child.g)}."
    step = step_between(desk, base, child.node)
    if other and step is not None:
        through = f"{desk.shown(other.g)} + {desk.shown(step)} = {desk.shown(other.g + step)}"
        later = ", but another route was there first" * (other.g + step == child.g)
        detail += f" Through {name} it is {through}{later}."
    return Mistake("parent", head, detail)


def step_between(desk: Desk, base: int, node: int) -> int | None:
    """Return the cost of the step from a layout's node to a search's node, if there is one."""
    steps: dict[int, int] = dict(desk.run.preparation.problem.neighbours(base))
    return steps.get(desk.problem.base(node))
