"""The questions that a lesson can ask, and what is said to an answer."""

import operator
import re
from collections.abc import Mapping

from core.analysis.audit import Audit
from core.errors import EditError, LabError, quoted
from core.layout import Place
from core.runs.run import Run
from core.search.cost import number
from core.spaces import values
from core.teaching.lesson import FIGURE, Question, fill, judge, next_given

CLICKED, TYPED = ("next", "click", "too-high"), ("number", "g", "h", "f")
SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
NUMBER = r"\d{1,9}(?:\.\d{1,9})?"
TERM = re.compile(rf"\s*(?:({NUMBER})\s*[*×]\s*)?({NUMBER}|{FIGURE.pattern})\s*", re.ASCII)
NO_PATH, SLACK = "no path", 0.051

Reply = tuple[bool, str]
"""A reply says whether an answer is right, and why."""


def value_of(term: str, known: Mapping[str, str]) -> float | None:
    """Return the value of '12', '$cost' or '2 * $steps', or None if it is not yet known."""
    if not (match := TERM.fullmatch(term)):
        raise LabError(f"{quoted(term.strip())} must be a number or a figure, such as $cost")
    figure = fill(match[2], known)
    return float(match[1] or 1) * float(figure) if figure[0].isdigit() else None


def holds(condition: str, known: Mapping[str, str]) -> bool:
    """Return whether '$cost > $shortest', 'no path' or the like holds. It is never evaluated."""
    if condition.strip().lower() == NO_PATH:
        return known.get("shortest") == f"({NO_PATH})"
    if len(parts := re.split(r"([<>]=?|=)", condition)) != 3:
        raise LabError('until must be "no path" or one comparison, such as "$cost > $shortest"')
    left, right = value_of(parts[0], known), value_of(parts[2], known)
    return left is not None and right is not None and SIGNS[parts[1]](left, right)


def wanted(question: Question, run: Run, cursor: int, known: Mapping[str, str]) -> float | None:
    """Return the number that a question asks for. A node's g and f are the next that it gets."""
    if question.kind == "number":
        return value_of(question.rule, known)
    node, unit = run.layout.ground.node(question.at), run.layout.unit
    if question.kind == "h" and run.preparation.problem and not run.tour:
        return float(run.preparation.problem.estimate(node) / unit)
    index = next_given(run, cursor, question.at)
    return None if index is None else float(getattr(run.timeline[index], question.kind) / unit)


def of_choice(question: Question, index: int) -> Reply:
    right = index == question.answer
    own = question.feedback[index] if question.feedback else ""
    if right:
        return True, f"{own} {question.explain}".strip()
    if question.predict:  # There is no second try at what has been seen.
        return False, f"{own or 'It turned out otherwise.'} {question.explain}".strip()
    return False, own or f"“{question.choices[index].rstrip('.')}” is not it. Try another."


def of_number(question: Question, text: str, right: float | None) -> Reply:
    try:
        typed = values.decimal("", text, 1e12)
    except LabError as error:
        raise EditError("Type one number, such as 12 or 4.5.") from error
    if right is None:
        raise EditError("This layout has no such number. Press Reset.")
    if abs(typed - right) <= SLACK:
        return True, question.explain
    way = "high" if typed > right else "low"
    return False, " ".join((f"{text.strip()} is too {way}.", *question.feedback))


def restated(question: Question, run: Run, cursor: int, right: float) -> str:
    """Return the right number in a sentence: as a sum, if it is the ringed node's g + h."""
    layout, answer = run.layout, number(right, 2)
    if question.kind == "number" and question.at is not None:
        has = run.moment(run.state.seek(cursor)).values(layout.ground.node(question.at))
        if has and has.g and has.h and layout.shown(has.g + has.h, 2) == answer:
            return f"{layout.shown(has.g, 2)} + {layout.shown(has.h, 2)} = {answer}."
    return f"It is {answer}."


def of_click(
    question: Question,
    run: Run,
    cursor: int,
    audit: Audit | None,
    place: Place,
    plain: bool = False,
) -> Reply:
    """A `plain` reply has only the lesson's own words, and none of the working."""
    if question.kind == "next":
        right, why = judge(run, cursor, place)
    elif audit and question.kind == "too-high":
        right, why = bool(audit.over[run.layout.ground.node(place)]), audit.compare_at(place)
    else:
        right = place == question.at
        why = "" if right else f"It is not {run.layout.label(place)}."
    own = [question.explain] if right else question.feedback
    if plain:
        why = "" if right else "Not that one."
    return right, " ".join((why, *own)).strip()


def to_click(question: Question, run: Run, cursor: int, audit: Audit | None) -> Place | None:
    """Return a place that would be a right answer, if there is one."""
    if question.kind == "next":
        return run.layout.ground.place(run.preparation.searched.base(run.timeline[cursor].node))
    if question.kind == "too-high" and audit and audit.overestimated:
        return audit.layout.ground.place(int(audit.over.argmax()))
    return question.at
