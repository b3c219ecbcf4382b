"""A draft is what a reader found in a file, before options are applied to make a layout."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import partial
from typing import Any, ClassVar, NamedTuple, Protocol

from core.errors import LabError, fault, quoted
from core.layout import Layout, Place, Settings
from core.spaces.goals import MOST_GOALS, VISITS
from core.spaces.hints import Hints
from core.spaces.values import choice

LAYOUT_KEYS = ("start", "goal", "visit", "name", "note")
"""These keys are a layout's own fields. The others are its settings."""


class Original(Protocol):
    """Another program's file, parsed once, to be read in whichever way the user says."""

    def draft(self, hints: Hints) -> "Draft": ...


class Goals(tuple[Place, ...]):
    """The value of the key `goal`, where it names more than one place."""


class Choice(NamedTuple):
    """One of several ways in which a file could be read."""

    original: Original
    hints: Hints
    """These hints give this draft, with nothing left to guess."""


@dataclass
class Draft(ABC):
    space: ClassVar[str]
    layout_type: ClassVar[Any]
    settings_type: ClassVar[type[Settings]] = Settings
    newer_keys: ClassVar[tuple[str, ...]] = ()
    """A file from before these keys had a meaning may use them, so a senseless value is kept."""

    source: str
    ground: Any
    keys: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    """This holds the line of each key or flag and, under 'body', the first line after them."""
    extras: tuple[tuple[str, str], ...] = ()
    warnings: list[str] = field(default_factory=list)
    imported: bool = False
    """This is set for another program's file, such as a picture. It is never saved over."""
    own_form: bool = False
    """This is set if the file is as a save would write it: no spreadsheet, title or other marks."""
    choice: "Choice | None" = None
    """This is set if the file could have been read in another way."""
    cost_column: str | None = None
    """If the file is a table, this is the heading of the column that gave the costs."""
    account: str = ""
    """This says in a sentence or two which parts of another program's file were used."""

    @classmethod
    def of(cls, layout: Layout) -> "Draft":
        """Turn a layout back into a draft, so that options can be applied again."""
        keys = {key: getattr(layout, key) for key in LAYOUT_KEYS}
        keys |= {"goal": Goals(layout.goals)} if layout.other_goals else {}
        return cls(layout.name, layout.ground, keys | vars(layout.settings), extras=layout.extras)

    @abstractmethod
    def locate(self, what: str, place: Place) -> Place:
        """Return where a flag or a landmark is on the ground, or raise `LabError` if it is not."""

    @abstractmethod
    def default_flags(self) -> Mapping[str, Place]:
        """Return a start and a goal, if this is a kind of file that need not have them."""

    @abstractmethod
    def missing(self, flag: str) -> LabError:
        """Return the error that says how to supply a missing start or goal."""

    def settings(self, options: Mapping[str, Any]) -> Settings:
        """Return the file's settings, overridden by options. A heuristic overrides a formula."""
        names = [setting.name for setting in fields(self.settings_type)]
        for key in options.keys() - {*names, *LAYOUT_KEYS}:
            near = get_close_matches(key, [*names, *LAYOUT_KEYS], 1)
            hint = f"; did you mean {quoted(near[0])}?" if near else ""
            raise LabError(f"{quoted(key)} is not a setting of {self.source}{hint}")
        keys = {**self.keys, **({"formula": ""} if "heuristic" in options else {}), **options}
        if keys.get("formula"):
            keys["heuristic"] = None
        if "landmarks" in keys:
            with self._blamed("landmarks", options):
                keys["landmarks"] = tuple(self.locate("landmark", p) for p in keys["landmarks"])
        return self.settings_type(**{name: keys[name] for name in names if name in keys})

    def layout(self, options: Mapping[str, Any] | None = None, place: bool = False) -> Layout:
        """Make the layout. Options override the file's keys, and `place` supplies missing flags.

        >>> from core.files.opening import preset
        >>> layout = preset("romania").layout({"start": "Lugoj", "weight": 2})
        >>> layout.start, layout.goal, layout.settings.weight
        ('Lugoj', 'Bucharest', 2)
        """
        options = options or {}
        keys = {**self.keys, **options}
        if place and not {"start", "goal"} <= keys.keys():
            with self._blamed("", options):
                keys = {**self.default_flags(), **keys}
        for flag, locate in (("start", partial(self.locate, "start")), ("goal", self.goals_in)):
            if flag not in keys:
                raise self.missing(flag)
            with self._blamed(flag, options):
                keys[flag] = locate(keys[flag])
        goal, *others = keys["goal"]
        several: dict[str, Any] = {"other_goals": tuple(others)} if others else {}
        if choice("visit", keys.get("visit", "any"), VISITS) == "all":
            several["visit"] = "all"
        if several.keys() - {each.name for each in fields(self.layout_type)}:
            raise LabError(f"{self.source}: a layout of this kind can have only one goal")
        words = keys.get("name", ""), keys.get("note", ""), self.extras
        made: Layout = self.layout_type(
            self.ground, keys["start"], goal, self.settings(options), *words, **several
        )
        return made

    def goals_in(self, value: Place | Goals) -> list[Place]:
        """Return the places that the key `goal` names, in name order and without repeats."""
        if not isinstance(value, Goals):
            return [self.locate("goal", value)]
        if len(value) > MOST_GOALS:
            raise LabError(f"there can be at most {MOST_GOALS:,} goals, not {len(value):,}")
        places = [*dict.fromkeys(place for each in value for place in self.goals_in(each))]
        return sorted(places, key=self.ground.node) if places[1:] else places

    @contextmanager
    def _blamed(self, key: str, options: Mapping[str, Any]) -> Iterator[None]:
        """Add the file's name to any error and, unless an option is at fault, the line."""
        try:
            yield
        except LabError as error:
            if key in options or key not in self.lines:
                raise LabError(f"{self.source}: {error}") from error
            raise fault(self.source, self.lines[key], str(error)) from error
