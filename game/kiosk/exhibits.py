"""What a playlist holds."""

from dataclasses import dataclass, replace

from core.analysis.comparison import table_heuristics
from core.layout import Layout
from core.play.level import Level
from core.spaces.table import space_of
from core.teaching.lesson import Lesson, Page

RACE_TEXT = """\
Two ways to search. A* guesses how far away the flag is. Dijkstra does not.

A* tries $expanded nodes, and Dijkstra tries $versus_expanded."""
OTHER_RACE_TEXT = "Two ways to search. One finds a way $cost long, and the other $versus_cost."


@dataclass(frozen=True)
class Exhibit:
    title: str
    subject: Level | Layout | Lesson

    @property
    def lesson(self) -> Lesson | None:
        """Return the lesson that the show plays. A layout becomes a race, and a level has none."""
        if isinstance(self.subject, Level):
            return None
        return self.subject if isinstance(self.subject, Lesson) else race_on(self.subject)


def race_on(layout: Layout) -> Lesson:
    ours = layout.but(settings=layout.settings.plain(), note="")
    if ours.heuristic_used == "none":  # Then the two would be the same search.
        ours = ours.searched_with(heuristic=table_heuristics(ours)[1])
    versus = replace(layout.settings.plain(), algorithm=space_of(layout).comparison.rival)
    words = ours.worded(RACE_TEXT) if versus.algorithm == "dijkstra" else OTHER_RACE_TEXT
    return Lesson("A race", "", (Page(ours, words, layout.name, "race", versus=versus),))
