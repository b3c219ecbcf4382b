"""The code and the flowchart of the one best-first loop, under each convention."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.layout import Settings
from core.methods.guides.guide import Caption, Guide, Step
from core.methods.guides.moment import Moment
from core.search.cost import number
from core.search.events import EXPAND, GOAL, IMPROVE, OPEN, Kind
from core.search.rules import TREE_SEARCHES

NEIGHBOURS = {
    "never": "each neighbour not yet expanded",
    "cheaper": "each neighbour, even if expanded",
    "acyclic": "each neighbour not on this route",
    "always": "each neighbour, even on this route",
}
EFFECTS = {
    "smaller-g": "Among equal f the smaller g comes first, then the name.",
    "name": "Ties go by name alone.",
    "first": "Ties go to whichever was opened or improved earliest.",
    "route": "Ties go by the names along the whole route.",
    "cheaper": "A cheaper route opens an expanded node again, so one may be expanded many times.",
    "acyclic": "This is tree search: each route is an entry of its own, with no node twice.",
    "always": "This is tree search: each route is an entry of its own, so loops may never end.",
    "reached": "The search stops when the goal is first reached, though a cheaper way may remain.",
}


@dataclass(frozen=True)
class Loop:
    """The words in which one best-first search's pseudocode differs from another's.

    >>> code, lines, chart = Loop("with the lowest g", "the lowest g").write(Settings())
    >>> code[2], chart[2].text
    ('  take the node with the lowest g', 'Take the lowest g')
    """

    take: str
    """This ends the line "take the node …". `{h}` stands for h with its weight."""
    box: str
    """This ends the flowchart's box "Take …"."""
    test: str = "if this route to it is cheaper"
    """A neighbour takes the new route on this condition or, if it is empty, always."""
    spread: str = "Open or improve neighbours"
    """This is the flowchart's box for what is done with the neighbours."""

    def guide(
        self, about: Mapping[str, str], explain: Callable[[Moment], Caption], **more: Any
    ) -> Guide:
        """Return a guide with this loop's code and flowchart. `more` sets its other fields.

        >>> from core.methods.guides.steps import explain
        >>> Loop("with the lowest h", "the lowest h").guide({}, explain).code[2]
        '  take the node with the lowest h'
        """
        return Guide(*self.write(Settings()), about, explain, adapt=self.adapt, **more)

    @cached_property
    def _usual_code(self) -> tuple[str, ...]:
        return self.write(Settings())[0]

    def adapt(self, guide: Guide, settings: Settings) -> Guide:
        if guide.code != self._usual_code:  # Someone has given it code of their own.
            return guide
        code, lines, chart = self.write(settings)
        chosen = (settings.ties, settings.revisit, settings.goal_test)
        effects = " ".join(EFFECTS[each] for each in chosen if each in EFFECTS)
        about = {"Your conventions": f"{effects} What follows is for the usual ones."}
        about = {**about, **guide.about} if effects else dict(guide.about)
        return replace(guide, code=code, lines=lines, chart=chart, about=about)

    def write(
        self, settings: Settings
    ) -> tuple[tuple[str, ...], dict[Kind, tuple[int, ...]], tuple[Step, ...]]:
        """Return the pseudocode, the lines for each kind of event, and the flowchart."""
        tree, early = settings.revisit in TREE_SEARCHES, settings.goal_test == "reached"
        h = "h" if settings.weight == 1 else f"{number(settings.weight, 2)} × h"
        h = h if round(settings.weight, 2) == settings.weight else "weight × h"
        test = "" if tree else self.test
        inner = "      " if test else "    "
        finish = "if it is the goal: follow the parents back"
        opening = "record g and parent, open it"
        if tree:
            finish = "if it ends at the goal: it is the path"
            opening = "open the route to it, with its g"
        parts = {
            "start": "put the start in the open set, g = 0",
            "while": "while the open set is not empty:",
            "take": f"  take the {'route' if tree else 'node'} {self.take.format(h=h)}",
            "late": "" if early else f"  {finish}",
            "mark": "" if tree else "  mark it expanded",
            "for": f"  for {NEIGHBOURS[settings.revisit or 'never']}:",
            "test": f"    {test}:" if test else "",
            "open": inner + opening,
            "early": f"{inner}if it is the goal: that is the path" if early else "",
            "none": "there is no path",
        }
        code = {name: line for name, line in parts.items() if line}

        def at(*names: str) -> tuple[int, ...]:
            return tuple(list(code).index(name) + 1 for name in names if name in code)

        lines = dict.fromkeys((OPEN, IMPROVE), at("open", "for", "test"))
        if settings.revisit == "cheaper":
            lines[Kind.REOPEN] = lines[OPEN]
        lines[EXPAND] = at("take", "while", "late", "mark")
        lines[GOAL] = at("early", "open") if early else at("late", "while", "take")
        spread = "Open a route to each neighbour" if tree else self.spread
        goal = at("late", "early")
        found = Step(
            "Reached the goal?" if early else "Is it the goal?", goal, Step("Path found", goal)
        )
        chart = [
            Step("Open the start", at("start")),
            Step("Open set empty?", at("while"), yes=Step("No path", at("none"))),
            Step(f"Take {self.box}", at("take")),
            *([] if early else [found]),
            *([] if tree else [Step("Mark it expanded", at("mark"))]),
            Step(spread, at("for", "test", "open")),
            *([found] if early else []),
        ]
        return tuple(code.values()), lines, (*chart[:-1], chart[-1]._replace(then=1))
