"""A guide teaches one method. Its words say "node", which each space replaces by its own word."""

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
"""This says which open node is taken first. D* Lite's key is f, and then the smaller g."""


class Caption(NamedTuple):
    head: str
    detail: str = ""
    warning: bool = False


class Step(NamedTuple):
    """A box of a flowchart. It stands for some lines of the code, and is lit with them."""

    text: str
    lines: tuple[int, ...]
    yes: "Step | None" = None
    """If this is set, the box is a question, and "yes" leads to this one beside it."""
    then: int | None = None
    """Afterwards the chart goes back to the box of this index."""


class OwnStep(NamedTuple):
    """A kind of milestone that only one method has."""

    lines: tuple[int, ...]
    """The first of these lines of code made the step; the others were passed on the way."""
    pause: float
    """Playback lingers on the step for this many seconds."""


class Overlay(NamedTuple):
    """What a method adds to the picture of its marks."""

    shortcuts: Sequence[tuple[int, int, int]] = ()
    """Each shortcut is from, to and cost."""
    subject: int | None = None
    looked: Sequence[int] = ()
    route: Sequence[int] = ()
    leaps: bool = False
    """This is set if a node's parent may be far away, so that the step is drawn as a line."""


@dataclass(frozen=True)
class Guide:
    code: tuple[str, ...]
    lines: Mapping[Kind, tuple[int, ...]]
    """This maps each kind of event to the line of `code` that made it, then any passed on the way.

    Line 1 stands for the first event, and the last line for the ending with no path.
    """
    chart: tuple[Step, ...]
    about: Mapping[str, str]
    explain: Callable[[Moment], Caption]
    order: Order = "f"
    priority: Callable[[Moment, Event], str] = lambda moment, event: moment.sum(event)
    """This shows how an event's f was worked out, with the numbers."""
    legend: Mapping[Mark, str] = field(
        default_factory=lambda: {Mark.OPEN: "Open", Mark.EXPANDED: "Expanded"}
    )
    status: Callable[[Moment], str] = lambda moment: ""
    """This gives a line that stays above the board, for figures that outlast one event."""
    ending: Callable[[Timeline, Layout], str] = lambda timeline, layout: ""
    """This gives a sentence to add to the result, made from the milestones."""
    adapt: Callable[["Guide", Settings], "Guide"] = lambda guide, settings: guide
    """This rewrites a guide for the weight and the conventions of some settings."""
    queue: Callable[[Moment], tuple[Mark, str]] | None = None
    """If there are several open sets, this gives the mark and the name of the one to list."""
    tallies: Mapping[Mark, Kind] = field(default_factory=dict)
    """These entries of the legend count events rather than nodes."""
    numbers: str = "auto"
    """These numbers are written on the nodes, unless the user chooses others."""
    trail: Callable[[State], Numbers] | None = None
    """This gives a route that is always drawn during the search."""
    overlay: Callable[[Moment], Overlay] = lambda moment: Overlay()
    steps: Mapping[str, OwnStep] = field(default_factory=dict)
    """These are the method's own kinds of milestone, by name."""

    @property
    def f_name(self) -> str:
        return "key" if self.order == "key" else "f"

    @property
    def is_best_first(self) -> bool:
        """This is true if the method has only A*'s events: no rounds, scans or second search."""
        return self.lines.keys() <= {OPEN, IMPROVE, EXPAND, GOAL, Kind.REOPEN}

    @property
    def grows_a_tree(self) -> bool:
        """This is true if the method grows one tree from the start, or else one in each round."""
        return self.is_best_first or self.order == "route"

    def queue_order(self, ties: str) -> str:
        """Return the order of the open set, as `core.search.order` names it."""
        return {"f": ties, "key": "smaller-g", "route": "newest"}.get(self.order, self.order)
