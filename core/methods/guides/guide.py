"""The shape of a guide. Its words say "node", which each space may replace by its own word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from core.layout import Layout, Settings
from core.methods.guides.moment import Moment
from core.replay.marks import Mark
from core.replay.state import State
from core.replay.timeline import Timeline
from core.search.cost import Numbers
from core.search.events import EXPAND, GOAL, IMPROVE, OPEN, Event, Kind

Order = Literal["f", "key", "oldest", "newest", "route"]
"""How the open nodes are lined up. A key is f and then always the smaller g."""


class Caption(NamedTuple):
    head: str
    detail: str = ""
    warning: bool = False


class Step(NamedTuple):
    """A box of a flowchart. It stands for some lines of the code, and is lit with them."""

    text: str
    lines: tuple[int, ...]
    yes: "Step | None" = None
    """Makes this box a question, with this one beside it."""
    then: int | None = None
    """The box to go back to afterwards, counted from 0."""


class OwnStep(NamedTuple):
    """A kind of milestone that only one method has."""

    lines: tuple[int, ...]
    """The line of the code that made it, then any that were passed on the way."""
    pause: float
    """The seconds for which playing lingers on it."""


class Overlay(NamedTuple):
    """What a method adds to the picture of its marks."""

    shortcuts: Sequence[tuple[int, int, int]] = ()
    """From, to and cost."""
    subject: int | None = None
    looked: Sequence[int] = ()
    route: Sequence[int] = ()
    leaps: bool = False
    """Whether a node's parent may be far from it, so that the step needs a line of its own."""


@dataclass(frozen=True)
class Guide:
    code: tuple[str, ...]
    lines: Mapping[Kind, tuple[int, ...]]
    """For each kind of event that it has, the line that made it, then any passed on the way.
    Line 1 is the first event, and the last line is the ending with no path."""
    chart: tuple[Step, ...]
    about: Mapping[str, str]
    explain: Callable[[Moment], Caption]
    order: Order = "f"
    priority: Callable[[Moment, Event], str] = lambda moment, event: moment.sum(event)
    """How an event's f was worked out, with the numbers."""
    legend: Mapping[Mark, str] = field(
        default_factory=lambda: {Mark.OPEN: "Open", Mark.EXPANDED: "Expanded"}
    )
    status: Callable[[Moment], str] = lambda moment: ""
    """A line that stays above the board, for figures that outlast one event."""
    ending: Callable[[Timeline, Layout], str] = lambda timeline, layout: ""
    """A sentence to add to the result, made from the milestones."""
    under: Callable[["Guide", Settings], "Guide"] = lambda guide, settings: guide
    """The same guide, rewritten for a weight and conventions."""
    queue: Callable[[Moment], tuple[Mark, str]] | None = None
    """If it has several open sets: the one to list, and what to call it."""
    tallies: Mapping[Mark, Kind] = field(default_factory=dict)
    """Entries of the legend that count events rather than nodes."""
    numbers: str = "auto"
    """What to write on the nodes unless the user chooses."""
    trail: Callable[[State], Numbers] | None = None
    """A route that is always drawn while it searches."""
    overlay: Callable[[Moment], Overlay] = lambda moment: Overlay()
    steps: Mapping[str, OwnStep] = field(default_factory=dict)
    """Its own kinds of milestone, by name."""

    @property
    def f_name(self) -> str:
        """What an event's f is called."""
        return "key" if self.order == "key" else "f"

    @property
    def is_best_first(self) -> bool:
        """Whether it has only A*'s events, spreading from the start with no rounds or scans."""
        return self.lines.keys() <= {OPEN, IMPROVE, EXPAND, GOAL, Kind.REOPEN}

    def queue_order(self, ties: str) -> str:
        """Its order, as `core.search.order` names it."""
        return {"f": ties, "key": "smaller-g", "route": "newest"}.get(self.order, self.order)
