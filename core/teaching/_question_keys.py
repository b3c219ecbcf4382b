"""The keys of a lesson's page that make a question."""

from typing import Any

from core.errors import LabError, quoted
from core.files import keys
from core.layout import Layout
from core.spaces import values
from core.spaces.table import space_of
from core.teaching import questions
from core.teaching._tables import as_typed, get, texts
from core.teaching.lesson import Question

MOST_CHOICES = 6
KEYS = {"question", "choices", "answer", "explain", "ask", "feedback", "predict", "at", "until"}
ASKED = {
    "next": "Click the node that is expanded next.",
    "click": "",
    "too-high": "Click a node whose h is too high.",
    "number": "",
    "g": "What g will the ringed node get?",
    "h": "What is h for the ringed node?",
    "f": "What f will the ringed node get?",
}
"""Each kind of `ask` has these words, unless the page gives its own."""


def read(table: dict[str, Any], layout: Layout) -> Question | None:
    """Return the question on a lesson's page, or None if it has none."""
    if not table.keys() & KEYS:
        return None
    if "ask" not in table and "until" not in table:
        return _choices(table)
    kind = "until" if "until" in table else values.choice("ask", get(table, "ask", ""), ASKED)
    own = {"until": "until", "number": "answer", "next": "", "too-high": ""}.get(kind, "at")
    called = "until" if kind == "until" else f'ask = "{kind}"'
    unwanted = {"choices", "answer", "at", "predict", "ask" * (kind == "until")} - {own}
    if stray := table.keys() & (unwanted - {"at"} if kind == "number" else unwanted):
        raise LabError(f"{called} takes no {' or '.join(sorted(stray))}")
    text = get(table, "question", layout.worded(ASKED.get(kind, "")))
    if (own and own not in table) or not text:
        raise LabError(f"{called} needs {own if text else 'a question'}")
    rule, at = as_typed(table[own])[:200] if own in ("until", "answer") else "", None
    if rule or own in ("until", "answer"):
        (questions.holds if kind == "until" else questions.value_of)(rule, {})
    if "at" in table:
        at = keys.of(space_of(layout))["start"]("at", as_typed(table["at"]))
        if not layout.ground.is_open(at):
            raise LabError(f"at must be an open {layout.noun}, not {quoted(as_typed(table['at']))}")
    feedback = texts(table, "feedback", "feedback")
    return Question(text, (), 0, get(table, "explain", ""), kind, feedback, rule=rule, at=at)


def _choices(table: dict[str, Any]) -> Question:
    choices, answer = table.get("choices"), get(table, "answer", 0)
    if not isinstance(choices, list) or not 2 <= len(choices) <= MOST_CHOICES:
        raise LabError(f'a question needs 2 to {MOST_CHOICES} choices, such as ["Yes", "No"]')
    if not 1 <= answer <= len(choices):
        raise LabError(f"answer must be the number of the right choice, from 1 to {len(choices)}")
    if not (asked := get(table, "question", "")):
        raise LabError("choices need a question")
    feedback = texts(table, "feedback", "each feedback")
    if len(feedback) not in (0, len(choices)):
        raise LabError(f"feedback needs a text for each of the {len(choices)} choices")
    choices, explain = texts(table, "choices", "each choice"), get(table, "explain", "")
    predict = get(table, "predict", False)
    return Question(asked, choices, answer - 1, explain, feedback=feedback, predict=predict)
