"""The colours of marks, heat maps and warnings, which every space shares."""

from core.analysis.audit import LEVELS
from core.replay.marks import Mark
from game.theme import Colour, Theme, mix


def is_dark(theme: Theme) -> bool:
    return sum(theme.card) < sum(theme.ink)


def mark_colour(theme: Theme, mark: Mark) -> Colour:
    return {
        Mark.NONE: theme.card,
        Mark.SEEN: mix(theme.card, theme.open_back, 0.85),
        Mark.EARLIER: theme.earlier,
        Mark.OPEN_BACK: theme.open_back,
        Mark.OPEN: theme.open,
        Mark.ASIDE: theme.expanded_back,
        Mark.EXPANDED_BACK: theme.expanded_back,
        Mark.EXPANDED: theme.expanded,
        Mark.TAKEN: mix(theme.card, theme.path, 0.25),
    }[mark]


def heat_colour(theme: Theme, level: int) -> Colour:
    return mix(theme.heat_low, theme.heat_high, (level - 1) / (LEVELS - 1))


def alert_colour(theme: Theme) -> Colour:
    return mix(theme.card, theme.goal, 0.3)
