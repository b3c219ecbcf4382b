"""A space is one kind of world to search, such as grids or roads, described by its parts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.errors import LabError
from core.jobs import Job
from core.layout import FORMULA, Layout, Settings
from core.spaces import parts
from core.spaces.draft import Draft
from core.spaces.formats import Files
from core.spaces.methods import Methods
from core.spaces.parts import Generator, Heuristic
from core.spaces.values import Option


@dataclass(frozen=True, eq=False, kw_only=True)
class Space:
    """All that the rest of the program knows of a space. A part that is None is one it lacks."""

    title: str
    """The title is plural, as in "Grids"."""
    one: str
    """This is the word for the ground of one layout, such as "grid"."""
    draft: type[Draft]
    files: Files
    options: Mapping[str, Option]
    """These are the keys that it adds to a layout file, with `start` and `goal` among them."""

    problem: Callable[[Any, Any], Job[Any]]
    """This makes the problem that a search sees, from a layout and any measured landmarks."""
    methods: Methods
    heuristics: Mapping[str, Heuristic]
    formula: Heuristic | None = None
    """This describes a typed formula as a heuristic, if the space takes one."""

    presets: Sequence[str] = ()
    generators: Mapping[str, Generator] = field(default_factory=dict)
    comparison: parts.Comparison = parts.Comparison()
    reports: parts.Reports = parts.Reports()
    editing: parts.Editing = parts.Editing()
    auditing: parts.Auditing = parts.Auditing()

    landmarks: parts.LandmarkPlacement | None = None
    walking: parts.Walking | None = None
    exercises: parts.Exercises | None = None
    counterexamples: parts.Counterexamples | None = None
    scenarios: parts.Scenarios | None = None
    conversion: parts.Conversion | None = None

    @property
    def key(self) -> str:
        """This is the value of a layout file's `space` key."""
        return self.draft.space

    @property
    def settings(self) -> Settings:
        """These are the settings of a layout in which nothing is chosen."""
        return self.draft.settings_type()

    def heuristics_of(self, layout: Layout) -> Mapping[str, Heuristic]:
        own = self.comparison.own_heuristics
        return own(layout) if own else self.heuristics

    def heuristic(self, layout: Layout) -> Heuristic:
        """Return the heuristic that a layout uses. One that the space lacks has an objection."""
        if layout.heuristic_used != FORMULA:
            return self.heuristics_of(layout)[layout.heuristic_used]
        refusal = f"A formula does not apply to {self.title.lower()}."
        return self.formula or Heuristic("Formula", "", objection=lambda layout: refusal)


def exercises_of(space: Space) -> parts.Exercises:
    """Return a space's exercises, or refuse if it has none."""
    if space.exercises is None:
        raise LabError(f"{space.title.lower()} have too many nodes to search by hand")
    return space.exercises
