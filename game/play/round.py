"""One go at a level: the player's moves, the run, the result, and how the rival thought."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from core.layout import Layout, Place
from core.play import debrief, levels, scoring
from core.play.debrief import Result
from core.play.level import GRAPH, Level
from core.play.rivals import rival_of
from core.replay.marks import MEANINGS
from core.runs.run import Run
from game.shell.effects import Effects
from game.shell.scheduler import TICK

Script = Iterator[None]
"""A script is an animation that pauses after each tick."""

POP_SECONDS, LINE_SECONDS, STAR_SECONDS, PARTY_SECONDS = 0.22, 0.3, 0.35, 2.2
GLANCE_SECONDS, LOOK_SECONDS, LONGEST_THOUGHT = 1.1, 0.3, 9.0
COST_SECONDS, LONGEST_WALK = 0.16, 4.5
"""A step takes this long for each unit of its cost, unless the whole walk would be too long."""


class Actor(NamedTuple):
    """The fox or the rival, who has gone some share of the way from one place to another."""

    here: Place
    there: Place
    share: float = 0
    mood: str = "calm"

    @property
    def place(self) -> Place:
        return self.there if self.share >= 0.5 else self.here


def walked(way: Sequence[Place], costs: Sequence[float], spent: float) -> Actor:
    """Return where a walker is after spending some cost. `costs` has the total at each place."""
    if len(way) == 1:
        return Actor(way[0], way[0])
    step = min(bisect_right(costs, spent), len(way) - 1)
    length = costs[step] - costs[step - 1]
    return Actor(
        way[step - 1], way[step], min((spent - costs[step - 1]) / length, 1) if length else 1
    )


@dataclass(frozen=True)
class Line:
    places: Sequence[Place]
    whose: Literal["fox", "rival", "other", "preview"]
    drawn: float = 1
    """This share of the line has appeared."""
    label: str = ""
    """This is written in a disc at the end of the fox's or the rival's, and amid any other."""


@dataclass(frozen=True)
class Ghost:
    """A ghost previews what a click on a place would do."""

    place: Place
    label: str = ""
    way: list[Place] = field(default_factory=list)
    refusal: str = ""
    shut_in: list[Place] = field(default_factory=list)
    """If the wall would seal the goal off, these are the cells that the rival could reach."""


class Seen(NamedTuple):
    """What a search holds for a place: whether it has been expanded, and the number it goes by."""

    is_expanded: bool
    number: str = ""


def looks_of(run: Run) -> Iterator[dict[Place, Seen]]:
    """Yield, for each expansion of a finished run, the places that it changes."""
    layout, base, changes = run.layout, run.preparation.searched, dict[Place, Seen]()
    has_number, expanded = bool(rival_of(layout).number), set[Place]()
    for event in run.timeline:
        if word := MEANINGS[event.kind].word:
            is_taken = word in ("expand", "goal")
            if is_taken and changes:
                yield changes
                changes = {}
            place = layout.ground.place(base.base(event.node))
            if is_taken:
                expanded.add(place)
            number = layout.shown(event.f, 1) * has_number
            if layout.space == GRAPH and number and 0 < event.h == event.f - event.g < event.f:
                number = f"{layout.shown(event.g, 1)} + {layout.shown(event.h, 1)} = {number}"
            changes[place] = Seen(place in expanded, number)
    yield changes


class Round(ABC):
    go_label = "Go!"
    undoes = True
    ends_itself = False
    """If this is true, the last move starts the run, and no button is needed for that."""

    def __init__(self, level: Level, effects: Effects) -> None:
        self.level, self.effects = level, effects
        self.base = levels.base_score(level)
        self.character = rival_of(level.rivals_layout)
        self.on_result: Callable[[], object] = lambda: None
        self.phase: Literal["moves", "run", "result", "thought"] = "moves"
        self.ghost: Ghost | None = None
        self.result = Result("", "", False, "calm")
        self.ages: dict[object, float] = {}
        """This holds the seconds since each thing appeared, for as long as it is animated."""
        self._script: Script | None = None
        self._rewind()

    def _rewind(self) -> None:
        """Return to the player's phase, and keep their moves."""
        start = self.level.any_layout.start
        self.phase, self._script = "moves", None
        self.fox: Actor | None = None if self.level.rules.has_walls else Actor(start, start)
        self.rival: Actor | None = Actor(start, start)
        self.seen: dict[Place, Seen] = {}
        """This is as much of the rival's search as is on show."""
        self.landed = 0.0
        """This counts the stars that have landed. One that is on its way counts as a fraction."""
        self.ages.pop("party", None)

    # Each game defines these.

    @property
    @abstractmethod
    def score(self) -> float:
        """This is the score of the moves so far."""

    @property
    @abstractmethod
    def has_begun(self) -> bool:
        """This is true once the player has made a move."""

    @abstractmethod
    def press(self, place: Place) -> None:
        """Make the move that a click on a place stands for."""

    @abstractmethod
    def _run(self) -> Script:
        """Play out the player's moves against the rival, a tick at a time."""

    @abstractmethod
    def _result(self) -> Result: ...

    @abstractmethod
    def _thought(self) -> Script:
        """Replay the rival's search, slowly enough to follow."""

    @property
    def aim(self) -> str:
        return debrief.aim(self.level)

    @property
    def searched(self) -> Layout:
        """This is the layout as the rival searches it, with the player's walls."""
        return scoring.walled(self.level, self.walls) if self.walls else self.level.rivals_layout

    @property
    def lines(self) -> list[Line]:
        return []

    @property
    def walls(self) -> list[Place]:
        return []

    @property
    def is_complete(self) -> bool:
        """This is true if the player's moves make a complete attempt, which can be scored."""
        return True

    @property
    def counts(self) -> bool:
        """This is true if the score can be set beside others. A scout's way must be a shortest."""
        return self.is_complete

    @property
    def clues(self) -> dict[Place, dict[str, str]]:
        """For some places, this has the "steps" so far, the "distance" to the flag, or both."""
        return {}

    @property
    def ring(self) -> Place | None:
        return None

    def undo(self) -> None:
        """Take back the last move, in a game that `undoes`."""
        return

    def point(self, place: Place | None) -> None:
        """Preview the place that is under the pointer or the keyboard's cursor."""
        self.ghost = None

    def drag(self, place: Place) -> None:
        self.point(place)

    def pause(self) -> None:
        """Stop anything that would go on without the player, who is leaving the level."""
        return

    def _prompt(self) -> tuple[str, str]:
        note = self.level.any_layout.note
        return ("fox", note) if note else (self.character.name, self.character.boast)

    # All games share these.

    @property
    def stars(self) -> int:
        return scoring.stars(self.level, self.score, self.base, self.counts) * self.is_complete

    @property
    def speech(self) -> tuple[str, str]:
        """This is who speaks, and what they say."""
        name, boast, number = self.character
        if self.ghost and self.ghost.refusal:
            return "fox", self.ghost.refusal
        if self.phase == "thought":
            return name, f"I always look next at the lowest number: {number}." if number else boast
        return (name, boast) if self.phase == "run" else self._prompt()

    @property
    def is_busy(self) -> bool:
        return self._script is not None

    def progress(self, thing: object, seconds: float) -> float:
        """Return how far a thing's animation has come, from 0 to 1."""
        return min(self.ages.get(thing, seconds) / seconds, 1)

    def _animate(self, thing: object) -> None:
        if self.effects.moving:
            self.ages[thing] = 0

    def _feel(self, mood: str) -> None:
        self.rival = self.rival and self.rival._replace(mood=mood)

    def _refuse(self, ghost: Ghost) -> None:
        self.ghost = ghost
        self.effects.sound("no")

    def go(self) -> None:
        """Start the run or, if it is under way, skip to its end."""
        if self.phase != "moves":
            self.skip()
            return
        self.phase, self.ghost = "run", None
        if self.is_complete:
            self.on_result()
        self._play(self._to_the_end())

    def time_up(self) -> None:
        self.go()

    def think(self) -> None:
        """Replay the rival's search in place of the result."""
        self.skip()
        self.phase, self.ghost, self.seen = "thought", None, {}
        self._play(self._thought())

    def stop_thinking(self) -> None:
        """Go back to the result or, if the player only asked to be shown, to their own moves."""
        self.skip()
        self.phase, self.seen = "result", {}
        if not self.is_complete:
            self._rewind()

    def _play(self, script: Script) -> None:
        self._script = script
        if not self.effects.moving:
            self.skip()

    def _to_the_end(self) -> Script:
        yield from self._run()
        self.result = result = self._result()
        if self.counts and (duel := debrief.against_friend(self.level, self.score)):
            self.result = result._replace(title=duel)
        self._feel(result.feeling)
        self.fox = self.fox and self.fox._replace(mood="cheering" if result.is_won else "sad")
        self.effects.sound("arrive" if result.is_won else "no")
        if result.is_won:
            self._animate("party")
        yield from wait(0.5)
        self.phase = "result"
        for star in range(1, self.stars + 1):
            for share in ticks(STAR_SECONDS):
                self.landed = star - 1 + share
                yield
            self.effects.sound(f"star{star}")

    def skip(self) -> None:
        """Bring any animation to its end at once."""
        was, audible, self.effects.audible = self.phase, self.effects.audible, False
        for _ in self._script or ():
            pass
        self._script, self.effects.audible = None, audible
        if was == "run":
            self.effects.sound(f"star{self.stars}" if self.stars else "no")

    def _show_search(self, run: Run, most_seconds: float) -> Script:
        """Show a search, an expansion at a time, or several if it would take too long."""
        looks, timeline, shown = [*looks_of(run)], run.timeline, 0
        for share in ticks(min(LOOK_SECONDS * len(looks), most_seconds)):
            if (due := round(share * len(looks))) > shown:
                self.effects.closing_in(timeline.h[int(share * (len(timeline) - 1))], timeline.h[0])
            for changes in looks[shown:due]:
                self.seen |= changes
            shown = due
            yield

    def _glance(self, run: Run) -> Script:
        """Let the rival think for a moment before it sets off."""
        yield from self._show_search(run, GLANCE_SECONDS)
        yield from wait(0.25)
        self.seen = {}

    def _walk(self, layout: Layout, fox: Sequence[Place], rival: Sequence[Place]) -> Script:
        """Walk one way or both at the speed that the ground allows, until the first arrives."""
        own, theirs = (way and scoring.costs_along(layout, way) for way in (fox, rival))
        total = min(costs[-1] for costs in (own, theirs) if costs)
        for share in ticks(min(max(total * COST_SECONDS, 1.5), LONGEST_WALK)):
            self.fox = walked(fox, own, share * total) if fox else self.fox
            self.rival = walked(rival, theirs, share * total) if rival else self.rival
            yield

    def tick(self) -> bool:
        """Advance by one fixed step of time. Return whether the picture has changed."""
        moved = bool(self.ages or self._script)
        self.ages = {
            thing: age + TICK
            for thing, age in self.ages.items()
            if age < (PARTY_SECONDS if thing == "party" else LINE_SECONDS)
        }
        if self._script and not self.effects.moving:
            self.skip()
        if self._script and next(self._script, True):
            self._script = None
        return moved


def wait(seconds: float) -> Script:
    return (None for _ in ticks(seconds))


def ticks(seconds: float) -> Iterator[float]:
    """Yield the share of a duration that has passed at each tick. The last is exactly 1."""
    count = max(round(seconds / TICK), 1)
    return (tick / count for tick in range(1, count + 1))
