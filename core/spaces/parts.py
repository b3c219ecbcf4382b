"""The small parts that a space is made of. Each field that is a function is given a layout."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from re import Pattern
from typing import Any, NamedTuple, Protocol

from core.jobs import Job
from core.layout import Layout, Place
from core.search.cost import Flags, Numbers
from core.search.outcome import Found
from core.search.walk import ExpansionCounter
from core.spaces.dice import Dice

Size = tuple[int, int]


class Prepared(NamedTuple):
    """The words for what a heuristic works out before any search."""

    name: str
    doing: str


@dataclass(frozen=True)
class Heuristic:
    name: str
    idea: str
    """Menus show this one sentence."""
    proven: bool = False
    """This is true if `overestimate_factor` holds on every layout. If not, each is checked."""
    overestimate_factor: Callable[[Any], float] = lambda layout: 1.0
    """This gives the most that h falls over a step, as a multiple of the step's cost."""
    objection: Callable[[Any], str | None] = lambda layout: None
    """This explains in one sentence why the heuristic cannot be used on a layout."""
    prepared: Prepared | None = None


NO_HEURISTIC = Heuristic("None", "No heuristic: h is 0 everywhere.", True, lambda layout: 0.0)
TYPED = Heuristic("Formula", "A formula of your own.")
MEASURING = Prepared("the landmarks", "Measuring the way from every node to each landmark.")


@dataclass(frozen=True)
class Generator:
    """A kind of layout that is made from a size, a seed and a density."""

    make: Callable[[Size, int, float | None], Layout]
    size: Size
    density: float
    """This size and this density are the defaults."""
    density_label: str
    about: str
    size_of: Callable[[Any], Size] | None = None
    """This gives the size of an existing layout, to offer for one that replaces it."""


class Entrant(NamedTuple):
    """A row of a table that sets methods side by side, each with a heuristic of its own."""

    label: str
    algorithm: str
    heuristic: str = ""
    """This is empty for the usual one."""


@dataclass(frozen=True)
class Comparison:
    """What the table and a race compare, until the user chooses."""

    heuristics: Callable[[Any], tuple[Sequence[str], str]] | None = None
    """This gives the table's heuristics, and the one that the slider weights. None shows all."""
    entrants: Sequence[Entrant] = ()
    """If these are given, the table compares them instead of heuristics."""
    rival: str = "dijkstra"
    """A* races the method with this key."""
    own_heuristics: Callable[[Any], Mapping[str, Heuristic]] | None = None
    """Where each layout brings heuristics of its own, this gives them in place of the space's."""


def names_along(layout: Layout, path: Sequence[int]) -> str:
    """Return a path as names with arrows between them, or as a question if there is none."""
    ends = layout.label(layout.start), "?", layout.label(layout.goal)
    return " → ".join(map(layout.name_of, path) if path else ends) + "\n"


@dataclass(frozen=True)
class Reports:
    """How nodes, paths and results are written for people and for programs."""

    printed: Callable[[Any, Sequence[int]], str] = names_along
    """This writes a path, which may be empty, for a terminal."""
    as_json: Callable[[Any, int], object] = Layout.name_of
    fields: Callable[[Any, int], Sequence[object]] = lambda layout, node: [layout.name_of(node)]
    """This writes a node as cells of a CSV file."""
    columns: tuple[Sequence[str], Sequence[str]] = (("node",), ("parent",))
    """These are the headings of those cells, for a node and for its parent."""
    path_columns: Sequence[str] = ()
    """These are the headings for a path, if it is written as coordinates and a node is not."""
    along: Callable[[Any, Sequence[int]], Sequence[Sequence[object]]] | None = None
    """If a path curves between its nodes, this gives the points that programs get for it."""
    has_names: bool = False
    """This is true if people name the nodes, so that a list of them is worth reading."""
    figures: Callable[[Any, Found | None], Mapping[str, float | None]] = lambda problem, found: {}
    """This gives the fields to add to a result, from the problem that was searched."""
    nearest: Callable[[Any, Flags], Place] | None = None
    """This picks, from the nodes that were reached, the one that lies closest to the goal."""
    about: Callable[[Any], Mapping[str, str]] = lambda layout: {}
    """This gives the paragraphs with which the About tab begins, by heading."""
    rules: Callable[[Any], str] = lambda layout: ""
    """This names any of the space's own settings on which a claim about a heuristic depends."""

    def listed(self, layout: Layout, path: Sequence[int]) -> Sequence[object]:
        """Return a path as JSON has it."""
        return self.along(layout, path) if self.along else [self.as_json(layout, n) for n in path]


class Patch(Protocol):
    def applied_to(self, source: Any) -> Layout: ...


class Whole(NamedTuple):
    """A patch that is simply the layout to go back to."""

    layout: Layout

    def applied_to(self, source: Layout) -> Layout:
        return self.layout


@dataclass(frozen=True)
class Editing:
    """How changes to a layout are noticed and undone."""

    patch: Callable[[Layout, Any], Patch] = lambda source, target: Whole(target)
    """This makes what undo keeps, to get from a layout of any space to one of this space."""
    digest: Callable[[Any], object] = lambda layout: hash(layout.ground)
    """This gives a small value that differs for different ground."""
    resembles: Callable[[Any, Any], bool] = lambda layout, model: layout.same_problem(model)
    """This tells whether a layout is still so like a preset that the preset's note suits it."""


@dataclass(frozen=True)
class Auditing:
    """What the audit must do differently in a space."""

    objection: Callable[[Any], str | None] = lambda layout: None
    """This explains why a layout has too many nodes to audit."""
    subject: Callable[[Any], Layout] = lambda layout: layout
    """This gives the layout with the settings under which it is audited."""
    distances: Callable[[Any], Job[Numbers] | None] = lambda problem: None
    """This gives the true cost from each node of a problem to its goal, if a flood would not."""
    has_ranges: bool = False
    """This is true if people give each node its h, and so may ask what else it could be."""


@dataclass(frozen=True)
class LandmarkPlacement:
    """How the heuristic `alt` places its landmarks."""

    pick: Callable[[Any, Flags], tuple[tuple[Place, ...], Flags]]
    """This picks far-apart places from those that the start reaches, and the starts they suit."""
    is_symmetric: Callable[[Any], bool] = lambda layout: False
    """This tells whether every step costs the same both ways, so that one table serves for two."""


@dataclass(frozen=True)
class Walking:
    """How the ground may change under a robot that walks its path."""

    can_meet: Callable[[Any, Any], bool]
    """This tells whether a layout's ground could become some other ground while a robot walks."""
    block: Callable[[Any, Place, Place], Any]
    """This gives the ground with the way between two places blocked."""
    counter: ExpansionCounter | None = None
    planner: Callable[[Any, Any, Any], Job[None] | None] = lambda planner, rules, timeline: None
    """Where it can, this makes a planner's first plan in a kernel."""


@dataclass(frozen=True)
class Exercises:
    """What it takes to run a search by hand, on screen or on paper."""

    make: Callable[[Dice, Any], Layout]
    """This makes a random layout with given settings, small enough to work through."""
    is_small: Callable[[Any], bool]
    """This tells whether every node's numbers can be read with all of the layout in sight."""
    steps_in_words: Callable[[Any], str]
    """This says what a step is and what it costs, for a worksheet."""
    places_in: Callable[[Any, str], list[Any]]
    """This reads a list of nodes as a person wrote it."""
    unfit: Sequence[str] = ()
    """A new exercise does not take these of the space's own settings from another layout."""


@dataclass(frozen=True)
class Counterexamples:
    """Where to look for a small layout on which a search misses the shortest path."""

    make: Callable[[int, Any], Layout]
    """This makes a layout from a seed, with another's settings. Later ones may be larger."""
    simpler: Callable[[Any], Iterable[Layout]] = lambda layout: ()
    """This gives the layout with one thing taken away, in every possible way."""


@dataclass(frozen=True)
class Scenarios:
    """How the command `check` compares trips with their known lengths."""

    tolerance: float = 0.01
    """A length must come this near. Some files round theirs to two decimals."""


class Adoption(NamedTuple):
    """Some keys are enough to make a layout of another space one of this space."""

    keys: Sequence[str]
    in_text: Pattern[str]
    """This finds one of the keys in a layout file."""
    adopted: Callable[[Any], Any]
    """This takes a draft of the other space, for when one of the keys is an option."""


@dataclass(frozen=True)
class Conversion:
    """How a layout of another space is turned into one of this space."""

    source: str
    """This is the key of the other space."""
    name: str
    """This names the result, and also `convert`'s option."""
    idea: str
    convert: Callable[[Any], tuple[Layout, str]]
    """This gives the new layout, and a sentence on anything that was lost."""
    adoption: Adoption | None = None
