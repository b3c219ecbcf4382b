"""What a space must say. Nothing outside its folder knows it in any other way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from core.errors import LabError
from core.jobs import Job
from core.layout import FORMULA, Layout, Place, Settings
from core.replay.timeline import Timeline
from core.search.cost import Flags, Numbers
from core.search.events import Search
from core.search.outcome import Found, Outcome, Refused
from core.search.problem import LowerBound
from core.search.rules import Rules
from core.spaces.dice import Dice
from core.spaces.draft import Draft
from core.spaces.hints import Hints
from core.spaces.values import Parsers
from core.words import inert

L = TypeVar("L", bound=Layout)


class Heuristic(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def idea(self) -> str:
        """One sentence, for menus."""

    @property
    def proven(self) -> bool:
        """Whether its stretch is known on every layout. Any other is checked on each."""


@dataclass(frozen=True)
class Named:
    """A heuristic that its space works out for itself."""

    name: str
    idea: str
    proven: bool = False


NO_HEURISTIC = Named("None", "No heuristic: h is 0 everywhere.", proven=True)
TYPED = Named("Formula", "A formula of your own.")


class Generator(Protocol):
    @property
    def density(self) -> float:
        """The density used when none is given."""

    @property
    def dial(self) -> str:
        """What the density means for this kind."""

    @property
    def about(self) -> str: ...


@dataclass(frozen=True)
class Form:
    """A way of writing a layout for another program."""

    title: str
    write: Callable[[Any], str]
    remark: Callable[[Any], str]
    """What it cannot hold of this layout, and how to open it again."""


class Entrant(NamedTuple):
    """A row of a table that sets methods side by side, each with a heuristic of its own."""

    label: str
    algorithm: str
    heuristic: str
    """Empty for the usual one."""


class Prepared(NamedTuple):
    """What a heuristic works out before any search."""

    name: str
    doing: str


class Patch(Protocol):
    def applied_to(self, source: Any) -> Layout: ...


@dataclass(frozen=True)
class Whole:
    """The patch of a layout that is small enough to keep as it is."""

    layout: Layout

    def applied_to(self, source: Any) -> Layout:
        return self.layout


class Space(ABC, Generic[L]):
    key: str
    title: str
    """In the plural, as a heading."""
    one: str
    """What one layout's ground is called."""
    settings: Settings = Settings()
    """As they are where nothing is chosen."""
    draft_type: type[Draft]
    problem_type: type
    """A method is offered only if this is of every kind that the method needs."""
    heuristics: Mapping[str, Heuristic]
    ties: Sequence[str] = ("larger-g", "smaller-g", "name", "first")
    revisits: Sequence[str] = ("never", "cheaper")
    keys: Parsers
    """Its own keys, among them start and goal."""
    presets: Sequence[str] = ()
    generators: Mapping[str, Generator] = {}
    usual_size: tuple[int, int]
    """For its generators."""
    suffixes: Sequence[str] = ()
    """Of the files that it opens, other than text."""
    other_texts: Sequence[str] = ()
    """The suffixes of other programs' text files that it opens."""
    opens: str = "typed"
    """The kinds of file that it reads, as a list within a sentence."""
    large_files: Sequence[str] = ()
    """The endings of the names of files that it reads for itself, within limits of its own."""
    by_hand: bool = False
    """Whether it has exercises to work through."""
    takes_formulas: bool = False
    entrants: Sequence[Entrant] = ()
    """The rows of its table, if heuristics alone are not what is worth comparing."""
    surest: str = Settings.algorithm
    """The method that always finds a shortest path."""
    rival: str = "dijkstra"
    """The method that A* races unless another is chosen."""
    checks_pairs: bool = False
    """Whether `check` takes each trip from two places as they would be typed."""
    tolerance: float = 0.01
    """How near `check` must come to a known length. Some files round to two decimals."""
    forms: Mapping[str, Form] = {}
    """By suffix, besides its own text."""
    has_names: bool = False
    """Whether people name its nodes, so that a list of them is worth reading."""
    columns: tuple[Sequence[str], Sequence[str]] = (("node",), ("parent",))
    """The headings for a node and for its parent in a trace."""

    # Files

    @abstractmethod
    def read(self, words: str, source: str, keys: Parsers, hints: Hints) -> Draft: ...

    @abstractmethod
    def write(self, layout: L) -> str:
        """Text that reads back as exactly this layout."""

    def read_bytes(self, data: bytes, source: str, hints: Hints) -> Draft:
        """For a file with one of its `suffixes`."""
        raise NotImplementedError

    def read_large(self, path: Path, hints: Hints) -> Draft:
        """For one of its `large_files`."""
        raise NotImplementedError

    def is_declared(self, words: str, hints: Hints) -> bool:
        """Return whether a text says what it is, so that no other space need look at it."""
        return False

    def claims_file(self, path: Path) -> bool:
        """Return whether a file's content is for `read_large`, whatever its name."""
        return False

    def claims(self, words: str, hints: Hints) -> bool:
        """Whether text with no `space` key must be of this space."""
        return False

    def recognises(self, words: str) -> bool:
        """Whether text that is not of the default space looks like this one's."""
        return False

    def read_loosely(
        self, words: str, source: str, keys: Parsers, hints: Hints, refusal: LabError
    ) -> Draft:
        """The last resort, for text that the default space has refused and no other recognises."""
        raise refusal

    def generate(self, kind: str, size: tuple[int, int], seed: int, density: float | None) -> L:
        """For one of its `generators`."""
        raise NotImplementedError

    def size_like(self, layout: Layout) -> tuple[int, int]:
        """The size to offer for a generated layout that takes this one's place."""
        return self.usual_size

    def patch(self, source: Layout, target: L) -> Patch:
        """What undo keeps, to get from a layout of any space to one of this."""
        return Whole(target)

    def digest(self, layout: L) -> object:
        """Small, and different for different ground."""
        return hash(layout.ground)

    def resembles(self, layout: L, model: L) -> bool:
        """Whether so little has changed that words about the model still suit it."""
        return layout.same_problem(model)

    # Searching

    def offers(self, layout: L, algorithm: str) -> bool:
        """Whether a method that suits the space is worth showing for this layout."""
        return True

    @abstractmethod
    def problem(self, layout: L, floor: LowerBound | None = None) -> Job[Any]:
        """`floor` comes from landmarks. Raises `LabError` if the heuristic cannot be worked out."""

    def compiled(self, problem: Any, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
        """A faster way to record the very events of `astar`, if there is one for these rules."""
        return None

    def conduct(
        self, method: Callable[[Any, Rules], Search], problem: Any, rules: Rules, timeline: Timeline
    ) -> Job[Outcome] | None:
        """The whole of a search, where a budget of events is not the limit that matters."""
        return None

    def prepared(self, layout: L) -> Prepared | None:
        """Its problem's `work` says how much that took, unless it is landmarks."""
        measuring = f"Measuring the way from every {layout.noun} to each landmark."
        return Prepared("the landmarks", measuring) if layout.heuristic_used == "alt" else None

    def audited(self, layout: L) -> L:
        """With the settings under which its heuristic is audited."""
        return layout

    def distances(self, problem: Any) -> Job[Numbers] | None:
        """The true cost from each node to the goal, if the problem's steps do not give that."""
        return None

    def unlistable(self, layout: L) -> str | None:
        """Why not every node of it can be looked at."""
        return None

    def heuristic(self, layout: L) -> Heuristic:
        return TYPED if layout.heuristic_used == FORMULA else self.heuristics[layout.heuristic_used]

    def stretch(self, layout: L) -> float:
        """Of a proven heuristic, as `Rules` has it."""
        return 0.0 if layout.heuristic_used == "none" else 1.0

    def objection(self, layout: L) -> str | None:
        """Why the layout's heuristic cannot be used on it."""
        if layout.heuristic_used == FORMULA and not self.takes_formulas:
            return f"A formula does not apply to {self.title.lower()}."
        return None

    def stale(self, layout: L) -> Refused | None:
        """Why what a method has prepared no longer holds."""
        return None

    def compared(self, layout: L) -> tuple[Sequence[str], str]:
        """The heuristics of the comparison table, and the one whose weight the slider sets."""
        return list(self.heuristics), layout.usual_heuristic

    def landmarks(self, layout: L, reached: Flags) -> tuple[tuple[Place, ...], Flags]:
        """Far apart among the nodes reached from the start, and the starts that give the same."""
        return (), reached

    def can_meet(self, layout: L, ground: Any) -> bool:
        """Whether a robot on the layout could find that its ground has become this."""
        return False

    def is_symmetric(self, layout: L) -> bool:
        """Whether every step costs the same both ways."""
        return False

    # Results

    def figures(self, problem: Any, found: Found | None) -> Mapping[str, float | None]:
        """What it adds to a result."""
        return {}

    def fields(self, layout: L, node: int) -> Sequence[object]:
        """A node under its `columns`."""
        return [layout.name_of(node)]

    def as_json(self, layout: L, node: int) -> object:
        return layout.name_of(node)

    def why_longer(self, layout: L) -> str:
        """Than the shortest, for a method that guarantees nothing."""
        return "it does not promise a short path"

    def path_rows(self, layout: L, path: Sequence[int]) -> list[Sequence[object]]:
        """For a CSV file, with its heading."""
        return [self.columns[0], *([*map(inert, self.fields(layout, node))] for node in path)]

    @abstractmethod
    def printed(self, layout: L, path: Sequence[int]) -> str:
        """A path, which may be empty, for a terminal."""

    def nearest(self, layout: L, reached: Callable[[], Flags]) -> Place | None:
        """The reached node that lies closest to the goal, where that means anything."""
        return None

    def about(self, layout: L) -> Mapping[str, str]:
        """What the About tab says first, by heading."""
        return {}

    def rules_in_words(self, layout: L) -> str:
        """Any of its own settings that a statement about a heuristic depends on."""
        return ""

    def blocked(self, layout: L, begin: Place, end: Place) -> Any:
        """The ground with the way between two places shut, to surprise a robot."""
        raise LabError(f"a surprise cannot be set on {self.title.lower()}")

    # By hand

    def _not_by_hand(self) -> LabError:
        return LabError(f"{self.title.lower()} have too many nodes to search by hand")

    def exercise(self, dice: Dice, settings: Any) -> L:
        """A random one that is small enough to work through. It need not be worth doing."""
        raise self._not_by_hand()

    def is_small(self, layout: L) -> bool:
        """Whether every node's numbers can be read when all of it is in sight."""
        return False

    def steps_in_words(self, layout: L) -> str:
        """What a step is and what it costs, for a worksheet."""
        raise self._not_by_hand()

    def places_in(self, layout: L, text: str) -> list[Place]:
        """A list of nodes, as a person wrote it."""
        raise self._not_by_hand()

    # Counterexamples

    def small_layout(self, seed: int, like: L) -> L:
        """A random one with the same settings. Later seeds may give larger ones."""
        raise LabError(f"no counterexample can be made of {self.title.lower()}")

    def simpler(self, layout: L) -> Iterator[L]:
        """The layout less one thing, in every way."""
        return iter(())
