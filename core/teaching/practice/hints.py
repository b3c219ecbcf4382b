"""What is being asked, and three hints: the rule, where to look, and the answer."""

from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from core.methods.guides.guide import Caption
from core.search.cost import counted, decimals_for
from core.search.events import EXPAND, IMPROVE, NO_PARENT
from core.teaching import decimals
from core.teaching.conventions import GOAL_TESTS, f_is, first_in_line, ranked_by, tie_rule
from core.teaching.practice.desk import STOP, Desk, Verdict
from core.teaching.practice.mistakes import how_to_work_out
from core.words import enumerated

MOST_NAMED = 4


class Hint(NamedTuple):
    words: str
    nodes: tuple[int, ...] = ()


def prompt(desk: Desk) -> Caption:
    """Return the question that the student is being asked, or the result if it is over."""
    noun, run = desk.layout.noun, desk.run
    if desk.ask is None:
        if not run.found:
            return Caption("You found no path.", f"You expanded {counted(run.expanded, noun)}.")
        head = f"You found a path that costs {desk.shown(run.found.cost)}."
        return Caption(head, f"It took {counted(run.expanded, 'expansion')}.")
    what, node, step, g = desk.ask
    if what == "pick" and desk.arrived:
        done = f"The goal has been {desk.layout.settings.goal_test}."
        return Caption(f"{done} What now?", f"Take another {noun}, or end the search.")
    if what == "pick":
        return Caption(
            f"Which {noun} is taken next?", _news(desk) or "Click it, or end the search."
        )
    name = desk.name(node)
    if what == "parent":
        return Caption(f"Follow the parents back from {name}.", f"Click the {noun} it came from.")
    costs = f"The step from {desk.name(desk.taken.node)} costs {_shown(desk, step)}."
    if what == "verdict":
        return Caption(f"What should happen to {name}?", costs + _unrounded(desk))
    if what == "g":
        return Caption(f"What is g for {name}?", costs)
    h = _shown(desk, desk.open_set.estimate(node))
    return Caption(f"What is f for {name}?", f"Its g is {_shown(desk, g)}, and its h is {h}.")


def _shown(desk: Desk, cost: int) -> str:
    """Return a cost with two decimals, or with as many as the board has."""
    return desk.layout.shown(cost, max(decimals.on_screen(desk.run), 2))


def _unrounded(desk: Desk) -> str:
    """Give the new route's cost, if the rounded numbers on show would misjudge it."""
    layout, (_, node, step, _) = desk.layout, desk.question
    if not (old := desk.values.get(node)) or desk.is_closed(node) or desk.run.guide.order != "f":
        return ""
    places, g = decimals.on_screen(desk.run), desk.taken.g + step
    parent, known = (Decimal(layout.shown(cost, places)) for cost in (desk.taken.g, old.g))
    if (parent + Decimal(_shown(desk, step)) < known) == (g < old.g):
        return ""
    places = max(places, decimals_for(abs(g - old.g), layout.unit) if g != old.g else 0)
    new, before = (layout.shown(cost, places) for cost in (g, old.g))
    return f" Rounded only at the end, this route costs {new}, and the old one {before}."


def _news(desk: Desk) -> str:
    """Return a sentence that says what the last expansion opened and improved."""
    last, changed = desk.taken.node, {"opened": list[str](), "improved": list[str]()}
    if last == NO_PARENT or desk.arrived:
        return ""
    for event in takewhile(lambda event: event.kind != EXPAND, reversed([*desk.run.timeline])):
        changed["improved" if event.kind == IMPROVE else "opened"].insert(0, desk.name(event.node))
    news = [f"{verb} {enumerated(names)}" for verb, names in changed.items() if names]
    if sum(map(len, changed.values())) > MOST_NAMED:
        news = [f"{verb} {len(names)}" for verb, names in changed.items() if names]
    return f"Expanding {desk.name(last)} {', and '.join(news) or 'changed nothing'}."


def hints(desk: Desk, any_tie: bool = False) -> tuple[Hint, Hint, Hint]:
    """With `any_tie`, the hints say nothing of the rule for ties."""
    if desk.question.what == "pick":
        return _to_pick(desk, any_tie)
    makers = {"verdict": _to_judge, "parent": _to_go_back}
    return makers.get(desk.question.what, _to_work_out)(desk)


def _to_pick(desk: Desk, any_tie: bool) -> tuple[Hint, Hint, Hint]:
    layout, right = desk.layout, desk.right()
    ties, letter, line = tie_rule(layout), ranked_by(layout), desk.waiting.lineup()
    breaks_ties = bool(ties) and not any_tie
    rule = f"Take {first_in_line(layout)}." + f" Among equals, take {ties}." * breaks_ties
    if right == STOP:
        why = f"The goal has been {layout.settings.goal_test}" if desk.arrived else "None is open"
        rule = f"{GOAL_TESTS[layout.settings.goal_test]} Stop, too, if nothing is left open."
        look = Hint("Look at the goal.", (desk.arrived.node,)) if desk.arrived else None
        return Hint(rule), look or Hint("Look for an open one."), Hint(f"{why}, so end the search.")
    nodes = tuple(sorted(event.node for event in line[:MOST_NAMED]))
    compare = f"Compare the {letter} of each" if ties else "Remember when you opened each"
    look = Hint(layout.worded(f"{compare} ringed node."), nodes)
    if len(line) == 1:
        look = Hint(layout.worded("Only the ringed node is open."), nodes)
    has = f": its {letter} is {desk.worked_priority(line[0])}" * bool(ties)
    wins = ", and it wins the tie" * (breaks_ties and len(line) > 1 and line[1].f == line[0].f)
    return Hint(rule), look, Hint(f"Take {desk.name(line[0].node)}{has}{wins}.", (line[0].node,))


def _to_judge(desk: Desk) -> tuple[Hint, Hint, Hint]:
    layout, node, right = desk.layout, desk.question.node, desk.right()
    name, old, shown = desk.name(node), desk.values.get(node), desk.shown
    which = "an open" if desk.run.settings.revisit == "never" else "any other"
    rule = (
        f"Open a node that is new. Improve {which} one if this route is cheaper. Else leave it be."
    )
    if desk.run.bases is not None:
        rule = "In a tree search every route is new, and is opened."
    elif desk.run.guide.order == "newest":
        rule = "Open a node that is new. Improve an open one, whatever the cost. Else leave it be."
    elif desk.run.guide.order != "f":
        rule = "Open a node that is new, and leave any other."
    look, why = f"Does {name} have a g yet, by this route or another?", "it is new"
    if desk.is_closed(node):
        look, why = f"Has {name} been expanded?", "it was expanded already"
    elif old:
        step = desk.question.step
        g = desk.taken.g + step
        look = f"Compare its g, {shown(old.g)}, with {shown(desk.taken.g)} + {shown(step)}."
        why = f"{shown(g)} is {'' if g < old.g else 'not '}less than {shown(old.g)}"
        if desk.run.guide.order != "f":  # Costs play no part.
            look, why = f"Is {name} open already?", "it has been reached before"
    assert isinstance(right, Verdict)
    answer = f"{right.value.capitalize()} {name}: {why}."
    return Hint(layout.worded(rule)), Hint(look, (node,)), Hint(answer, (node,))


def _to_work_out(desk: Desk) -> tuple[Hint, Hint, Hint]:
    right = desk.right()
    assert isinstance(right, int)
    rule, source = f"f = {f_is(desk.layout)}, with its own g and its own h.", desk.question.node
    if desk.question.what == "g":
        rule, source = "g is the parent's g, plus the cost of the step.", desk.taken.node
    answer = f"{desk.question.what} = {desk.shown(right)}."
    return Hint(rule), Hint(how_to_work_out(desk), (source,)), Hint(answer)


def _to_go_back(desk: Desk) -> tuple[Hint, Hint, Hint]:
    child = desk.values[desk.question.node]
    rule = desk.layout.worded("A node's parent is the one that last opened or improved it.")
    look = f"The mark beside {desk.name(child.node)} is on the side of its parent."
    answer = f"The parent of {desk.name(child.node)} is {desk.name(child.parent)}."
    return Hint(rule), Hint(look, (child.node,)), Hint(answer, (child.parent,))
