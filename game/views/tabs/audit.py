"""The audit's findings in words. The board shows them node by node."""

from collections.abc import Callable
from itertools import islice

from core.analysis.audit import RANGES_MEAN, Audit
from core.layout import Place
from core.runs.preparation import rules_of
from core.spaces.table import space_of
from game.theme import LABEL, SMALL
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.scroll import paragraphs
from game.widgets.ui import Ui

MOST_FAULTS = 60


def draw(
    ui: Ui, box: Box, audit: Audit | str, pointed: Place | None, find: Callable[[], object] | None
) -> None:
    """Draw an audit's findings or, if `audit` is a string, that reason why there are none."""
    theme = ui.paint.theme
    if find:
        place, box = box.cut_bottom(28, 6)
        tip = "Look for a small layout on which this search misses the shortest path"
        button(ui, "counterexample", place.inset(6, 0), "Find a counterexample", tip, find)
    subject = "The heuristic" if isinstance(audit, str) else audit.subject
    parts = [(f"{subject} against the true cost", LABEL.strong, theme.ink)]
    if isinstance(audit, str):
        parts.append((audit, SMALL, theme.muted))
    else:
        layout, named = audit.layout, list(islice(audit.faults(), MOST_FAULTS + 1))
        if pointed is not None or not named:
            about = next(it for it in (pointed, audit.worst, layout.start) if it is not None)
            parts.append((audit.explain(about), SMALL, theme.ink))
        faults = (audit.overestimated, audit.inconsistent, 0)
        for finding, fault in zip(audit.findings(), faults, strict=True):
            parts.append((finding, SMALL, theme.warning if fault else theme.muted))
        named[MOST_FAULTS:] = ["… and more: astar-lab audit lists them all."] * len(
            named[MOST_FAULTS:]
        )
        parts[-1:-1] = [(line, SMALL, theme.ink) for line in named]
        if rules_of(layout).inflation == 1 and not any(faults):
            rules = (space := space_of(layout)).reports.rules(layout)
            every = f"every {space.one}{rules and f' with {rules}'}"
            always = f"It is admissible and consistent on {every}, not just here."
            parts.append((always, SMALL, theme.muted))
        if table := audit.range_table()[1:]:
            parts.append((RANGES_MEAN, SMALL.strong, theme.ink))
        for name, _, admissible, consistent in table:
            words = f"{name}: admissible {admissible}, consistent {consistent}"
            parts.append((words, SMALL, theme.ink))
    paragraphs(ui, "audit", box, parts, "What the audit found", 4)
