"""A search told one expansion at a time, as a lecture tells it."""

from typing import NamedTuple

import numpy as np

from core.methods.guides.guide import Caption
from core.replay.marks import EXPANDS, MEANINGS, Mark
from core.runs.run import Run
from core.search.events import GOAL, Event, Kind
from core.teaching import decimals
from core.teaching.narration import caption
from core.words import enumerated

MOST_NAMED = 4
ENDS_A_STEP = np.array(
    [
        EXPANDS[kind] or kind in (GOAL, Kind.LEAVE) or MEANINGS[kind].mark == Mark.NONE
        for kind in Kind
    ]
)


class Step(NamedTuple):
    cursor: int
    caption: Caption
    taken: Event | None = None
    """This node has just been expanded. There is none before the first, or at the end."""
    begin: int = 0
    """The step's own events lie between this cursor and the other."""


def after(run: Run, expansions: int, shortest: int | None) -> Step:
    """Return a search after so many expansions, or at its end if it has fewer.

    The run must have ended, or else have gone beyond that many. Its cursor is moved to the step.
    """
    kinds = run.timeline.kind[: len(run.timeline)]
    takes = np.flatnonzero(EXPANDS.take(kinds))
    if expansions > len(takes):
        begin = int(takes[-1]) + 1 if len(takes) else 0
        return Step(len(kinds), caption(run, run.state.seek(len(kinds)), shortest), None, begin)
    if not expansions:
        cursor = int(takes[0]) if len(takes) else min(len(kinds), 1)
        return Step(cursor, caption(run, run.state.seek(cursor), shortest))
    begin = int(takes[expansions - 1]) + 1
    cursor = begin + int(np.append(ENDS_A_STEP.take(kinds[begin:]), True).argmax())
    head, detail, _ = run.guide.explain(run.moment(run.state.seek(begin)))
    words = Caption(run.layout.worded(head), run.layout.worded(detail))
    run.state.seek(cursor)
    words = words._replace(detail=f"{words.detail} {_changes(run, begin, cursor)}".strip())
    return Step(cursor, words, run.timeline[begin - 1], begin)


def _changes(run: Run, begin: int, end: int) -> str:
    """Say what an expansion did to its neighbours."""
    name, places, done = run.moment(run.state).name, decimals.on_screen(run), dict[str, list[str]]()
    for event in map(run.timeline.__getitem__, range(begin, end)):
        word = "cut" if event.kind == Kind.CUT else MEANINGS[event.kind].word
        if verb := {"open": "opens", "improve": "improves", "cut": "cuts off"}.get(word):
            words = f"{name(event.node)} ({run.layout.shown(event.f, places)})"
            done.setdefault(verb, []).append(words)
    parts = [f"{verb} {_listed(names)}" for verb, names in done.items()]
    return f"It {', and '.join(parts)}." if parts else "It opens nothing." * run.guide.is_best_first


def _listed(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"]
    return enumerated(names)
