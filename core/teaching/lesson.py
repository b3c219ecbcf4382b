"""Lessons: pages of text over live searches. Every figure in the text comes from a search."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

import numpy as np

from core.analysis.yardstick import shortest_cost
from core.layout import Layout, Place, Settings
from core.methods.guides.replanning import repairs
from core.replay.marks import Mark
from core.runs.run import Run
from core.search.cost import number
from core.search.events import EXPAND, GOAL, IMPROVE, OPEN, Kind
from core.search.outcome import OverBudget, Refused
from core.search.problem import Changes
from core.teaching.practice.session import Aids

OF_A_SEARCH = "steps", "cost", "expanded", "scanned", "prepared", "weight"
NAMES = (*OF_A_SEARCH, *(f"versus_{it}" for it in OF_A_SEARCH), "shortest", "repaired", "afresh")
FIGURE = re.compile(rf"\$({'|'.join(NAMES)})\b", re.ASCII)
"""Only ASCII letters continue a name, since Chinese and Japanese put no space after a figure."""


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...] = ()
    answer: int = 0
    explain: str = ""
    kind: str = "next"
    """A question with no choices asks for this: the page's `ask`, or 'until'."""
    feedback: tuple[str, ...] = ()
    """There is feedback for each choice or, with no choices, for any wrong answer."""
    predict: bool = False
    """If this is set, the search waits for an answer, and then plays."""
    rule: str = ""
    """This is the figure that is the answer, or the condition to be met."""
    at: Place | None = None

    @property
    def asks(self) -> str:
        return "choice" if self.choices else self.kind


@dataclass(frozen=True)
class Page:
    """One page of a lesson. Most fields are the keys of the same names in docs/lessons.md."""

    layout: Layout
    text: str
    title: str = ""
    show: str = "end"
    after: int | None = None
    versus: Settings | None = None
    question: Question | None = None
    numbers: str = "auto"
    heat: str = ""
    arrows: bool = False
    shortest: bool = False
    changes: Changes = field(default_factory=dict)
    """These are the changes to the ground that a robot meets on its way."""
    then: str = ""
    """This text is shown once the question or the turn is over."""
    turn: str = ""
    """If this names a level of practice, the student runs the search by hand."""
    edit: bool | None = None
    """True invites an edit, and False puts the tools away."""
    audit: bool = False
    aids: Aids = Aids()
    word: str = ""
    """This is the new word that the page brings in."""
    plain: bool = False
    """If this is set, no caption or reply uses a term that the lesson may not have taught."""
    legend: bool = True
    becomes: Layout | None = None
    """This layout takes the place of the page's own once the question is over."""

    @property
    def final_layout(self) -> Layout:
        changes = self.changes
        return self.layout.on(changes[max(changes)]) if changes else self.layout


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    pages: tuple[Page, ...]
    recap: tuple[str, ...] = ()
    name: str = ""
    """Only a shipped lesson has one."""


def figures(
    run: Run, shortest: int | None, versus: Run | None = None, settled: bool = True
) -> dict[str, str]:
    """Return the figures that a page's text can name, with '…' for any that is not yet known."""
    shown = run.layout.amount if run.layout.among else run.layout.shown  # As its captions do.
    known = {"shortest": "(no path)" if settled else "…"}
    if shortest is not None:
        known["shortest"] = shown(shortest)
    for prefix, side in (("", run), ("versus_", versus)):
        if side:
            known[f"{prefix}steps"] = str(side.found.steps) if side.found else _absent(side)
            known[f"{prefix}cost"] = shown(side.found.cost) if side.found else _absent(side)
            work = {"expanded": side.expanded, "scanned": side.scanned}
            work |= {"prepared": side.preparation.work}
            known |= {f"{prefix}{name}": str(n) if side.done else "…" for name, n in work.items()}
            weight = side.method.weights(side.layout.settings.weight)[0]
            known[f"{prefix}weight"] = number(weight, 6)
    if Kind.MOVE in run.guide.lines:
        totals = repairs(run.timeline)
        for name, total in (("repaired", totals["expanded"]), ("afresh", totals["afresh"])):
            known[name] = str(total) if run.done else "…"
    return known


def _absent(run: Run) -> str:
    if isinstance(run.outcome, OverBudget | Refused):
        return "(no result)"
    return "(no path)" if run.done else "…"


def figures_of(page: Page) -> dict[str, str]:
    """Run a page's searches to their ends, and return their figures."""
    run = Run(page.layout, keep=False, changes=page.changes).finish()
    other = Run(page.layout.but(settings=page.versus), keep=False) if page.versus else None
    best = shortest_cost(Run(page.final_layout, keep=False) if page.changes else run)
    return figures(run, best, other.finish() if other else None)


def fill(text: str, known: Mapping[str, str]) -> str:
    """Replace names such as `$cost` in a text by their figures. The text is never evaluated."""
    return FIGURE.sub(lambda match: _grouped(known.get(match[1], match[0])), text)


def unfilled(text: str, known: Mapping[str, str]) -> list[str]:
    """Return a remark on each `$name` in a text that seems meant for a figure, and gets none."""
    remarks = []
    for typed, name in dict(re.findall(r"(\$\{?([A-Za-z]\w*+)\}?)", text, re.ASCII)).items():
        if FIGURE.match(typed):
            needs = "a versus table" if name.startswith("versus") else "a robot that walks"
            remarks += [f"${name} has no value without {needs}"] * (name not in known)
        elif near := get_close_matches(name.lower(), NAMES, 1, 0.7):
            remarks.append(f"{typed} is printed as it stands; did you mean ${near[0]}?")
    return remarks


def _grouped(figure: str) -> str:
    return f"{int(figure):,}" if len(figure) > 4 and figure.isdecimal() else figure


def pause_after(run: Run, expansions: int) -> int:
    """Return the cursor just before the next node is taken, or the last if there are fewer."""
    kinds = run.timeline.kind[: len(run.timeline)]
    goal_is_taken = run.layout.settings.goal_test == "taken" or not run.expanded
    takes = np.flatnonzero((kinds == int(EXPAND)) | ((kinds == int(GOAL)) & goal_is_taken))
    return int(takes[min(expansions, len(takes) - 1)]) if len(takes) else 0


def next_given(run: Run, cursor: int, place: Place) -> int | None:
    """Return the index of the next event that gives a node its values."""
    base, node = run.preparation.searched.base, run.layout.ground.node(place)
    events = ((index, run.timeline[index]) for index in range(cursor, len(run.timeline)))
    giving = (OPEN, IMPROVE, Kind.REOPEN)
    return next((i for i, e in events if e.kind in giving and base(e.node) == node), None)


def judge(run: Run, cursor: int, place: Place) -> tuple[bool, str]:
    """Return whether a node could be the one taken at the cursor, and the reason in numbers."""
    layout, moment, taken = run.layout, run.moment(run.state.seek(cursor)), run.timeline[cursor]
    name, values = layout.label(place), moment.values(layout.ground.node(place))
    noun, shown, guide = layout.noun, layout.shown, run.guide
    if not layout.ground.is_open(place):
        return False, f"{name} is a wall. Only an open {noun} can be expanded."
    if values is None:
        return False, f"{name} has not been reached yet. Only an open {noun} can be expanded."
    if run.state.marks[values.node] != Mark.OPEN:
        closed = "stays closed" if run.settings.revisit == "never" else "is not open now"
        return False, f"{name} was expanded already, at g = {shown(values.g)}, and {closed}."
    same = moment.base(values.node) == moment.base(taken.node)
    if guide.order != "f":
        rule = f"this search takes the {guide.order} open {noun}, whatever it costs"
        return same, f"{name} has g = {shown(values.g)}, and {rule}."
    has, letter = f"{name} has {guide.priority(moment, values)}", "f"
    if not run.method.informed:
        has, letter = f"{name} has g = {shown(values.g)}", "g"
    if values.f != taken.f:
        return False, f"{has}, but another open {noun} has {letter} = {shown(taken.f)}."
    if not same:
        return True, f"{has}, tied for the lowest. The tie rules pick {moment.name(taken.node)}."
    return True, f"{has}, and no open {noun} has less."
