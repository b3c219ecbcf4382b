"""Beside the board, in the student's turn: the three steps and, at the end, how it went."""

from core.search.cost import counted
from core.teaching import conventions
from core.teaching.practice.mistakes import KINDS
from core.teaching.practice.session import Practice
from game.theme import BODY, CONTROL_RADIUS, LABEL, SMALL, Colour, Theme, Type, mix
from game.widgets.box import Box
from game.widgets.painter import Painter

STEP = 36
MOST_LISTED = 30

Paragraph = tuple[str, Type, Colour]


def steps(paint: Painter, box: Box, practice: Practice) -> None:
    theme, desk, layout = paint.theme, practice.desk, practice.desk.layout
    sums = "g and f" if desk.run.method.informed else "g"
    texts = (
        f"Pick the open {layout.noun} to expand",
        "Its neighbours are done for you"
        if practice.level == "pick"
        else f"Work out {sums} for each neighbour",
        f"Goal {layout.settings.goal_test}? Follow the parents back",
    )
    now = {"pick": 0, "parent": 2, "": None}.get(practice.asks, 1)
    for index, (text, row) in enumerate(zip(texts, box.rows(3), strict=True)):
        on = index == now
        if on:
            paint.fill(row.inset(0, 1), theme.selected, CONTROL_RADIUS)
        mark, words = row.inset(8, 0).cut_left(24, 10)
        paint.dot(mark.cx, mark.cy, 12, theme.accent if on else mix(theme.card, theme.ink, 0.07))
        paint.text(
            str(index + 1), mark, SMALL.strong, theme.on_accent if on else theme.muted, "centre"
        )
        paint.caption(text * on, text * (not on), words.centred(words.w, 22), BODY, theme.accent)


def rules(theme: Theme, practice: Practice) -> list[Paragraph]:
    return [(rule, LABEL, theme.ink) for rule in conventions.in_full(practice.layout)]


def summary(theme: Theme, practice: Practice) -> list[Paragraph]:
    """Return how a turn went, with the commonest kind of mistake first."""
    moves, alone = len(practice.moves), practice.unaided
    if practice.is_flawless:
        return [
            (f"All {counted(moves, 'answer')} were right, with no help.", BODY.strong, theme.good)
        ]
    parts = [
        (f"{alone} of {counted(moves, 'answer')} right at the first try.", BODY.strong, theme.ink)
    ]
    for kind, count in practice.tally.most_common():
        times = f" ({count} times)" * (count > 1)
        parts.append((practice.layout.worded(KINDS[kind]) + times, LABEL.strong, theme.warning))
        slips = [slip for slip in practice.slips if slip.mistake.kind == kind]
        for slip in slips[: MOST_LISTED if practice.is_exam else 1]:
            parts.append((f"Step {slip.row}: {slip.mistake}", SMALL, theme.muted))
    if practice.helped:
        parts.append(
            (f"You were shown {counted(len(practice.helped), 'answer')}.", LABEL, theme.muted)
        )
    return parts
