"""One go at a level: the player's moves, then the robot's turn, then the result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from core.play import debrief, levels, scoring
from core.play.level import Level
from core.runs.run import Run
from core.spaces.grid.model import Cell
from game.shell.effects import Effects
from game.shell.scheduler import TICK
from game.widgets.box import Point
from game.widgets.easing import along
from game.widgets.robot import Mood, Pose

Script = Iterator[None]
"""A script is an animation that pauses after each tick."""
Words = tuple[str, str]
"""A message has a bold opening and the words that follow it."""

POP_SECONDS, LINE_SECONDS, SEARCH_SECONDS, STAR_SECONDS, MOOD_SECONDS = 0.22, 0.3, 1.5, 0.35, 1.0
STEPS_A_SECOND, LONGEST_WALK = 9, 3.5


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    colour: str  # The name of a colour of the theme.
    look: Literal["bold", "thin", "dotted"] = "bold"
    drawn: float = 1  # The share of it that has appeared.
    label: str = ""


@dataclass(frozen=True)
class Ghost:
    """A ghost previews what a click on a cell would do."""

    cell: Cell
    label: str = ""
    way: list[Cell] = field(default_factory=list)
    refusal: str = ""
    shut_in: list[Cell] = field(default_factory=list)
    """If the wall would seal the goal off, these are the cells that the robot could reach."""


class Round(ABC):
    def __init__(self, level: Level, effects: Effects) -> None:
        self.level, self.effects = level, effects
        self.base = levels.base_score(level)
        self.on_result: Callable[[float], object] = lambda score: None
        self.phase: Literal["moves", "robot", "result"] = "moves"
        self.ghost: Ghost | None = None
        self.showing_search = False
        self.search: tuple[Run, float] | None = None
        """While a search is animated, this is its run and how many events have happened."""
        self.robot: Point = level.any_layout.start
        self.pose = Pose()
        self.landed = 0.0
        """This counts the stars that have landed. One that is on its way counts as a fraction."""
        self.ages: dict[object, float] = {}
        """This holds the seconds since each thing appeared, for as long as it is animated."""
        self._script: Script | None = None

    # Each game defines these.

    @property
    @abstractmethod
    def score(self) -> float:
        """This is the score of the moves so far."""

    @property
    @abstractmethod
    def lines(self) -> list[Line]:
        """These routes are drawn on the ground."""

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @abstractmethod
    def press(self, cell: Cell) -> None:
        """Make the move that a click on a cell stands for."""

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def _turn(self) -> Script:
        """Play the robot's turn, a frame at a time."""

    @abstractmethod
    def _debrief(self) -> Words:
        """Return the words that explain the result."""

    @property
    def walls(self) -> list[Cell]:
        return []

    @property
    def is_complete(self) -> bool:
        """Return whether the player's moves make a complete attempt, which can be scored."""
        return True

    @property
    def shading(self) -> tuple[Run, float] | list[Cell] | None:
        """Return what to shade: a run up to some event, or a list of expanded cells."""
        return self.search

    @property
    def ring(self) -> Cell | None:
        return None

    def point(self, cell: Cell | None) -> None:
        """Preview the cell that is under the pointer or the keyboard's cursor."""
        self.ghost = None

    def drag(self, cell: Cell) -> None:
        self.point(cell)

    def release(self) -> None:
        """Handle the end of a press or a drag."""
        return

    def pause(self) -> None:
        """Stop anything that would go on without the player, who is leaving the level."""
        return

    def _prompt(self) -> Words:
        return self.level.aim, self.level.any_layout.note

    # All games share these.

    @property
    def stars(self) -> int:
        return scoring.stars(self.level, self.score, self.base) if self.is_complete else 0

    @property
    def words(self) -> Words:
        if self.ghost and self.ghost.refusal:
            return self.ghost.refusal, ""
        return self._said if self.phase == "result" else self._prompt()

    def progress(self, thing: object, seconds: float) -> float:
        """Return how far a thing's animation has come, from 0 to 1."""
        return min(self.ages.get(thing, seconds) / seconds, 1)

    def _animate(self, thing: object) -> None:
        if self.effects.moving:
            self.ages[thing] = 0

    def _set_mood(self, mood: Mood) -> None:
        self.pose = Pose(mood, 0, self.pose.facing)
        self._animate("mood")

    def _refuse(self, ghost: Ghost) -> None:
        self.ghost = ghost
        self.effects.sound("no")
        self._set_mood("puzzled")

    def go(self) -> None:
        """Start the robot's turn or, if it is under way, skip to its end."""
        if self.phase == "robot":
            self.skip()
            return
        self._rewind()
        self.phase, self.ghost, self._script = "robot", None, self._to_the_end()
        if self.is_complete:
            self.on_result(self.score)
        if not self.effects.moving:
            self.skip()

    def time_up(self) -> None:
        self.go()

    def _to_the_end(self) -> Script:
        yield from self._turn()
        title, detail = self._debrief()
        if self.is_complete and (duel := debrief.against_friend(self.level, self.score)):
            title, detail = duel, f"{title} {detail}"
        self.phase, self._said = "result", (title, detail)
        self._set_mood("cheering")
        self.effects.sound("arrive")
        for star in range(1, self.stars + 1):
            for share in ticks(STAR_SECONDS):
                self.landed = star - 1 + share
                yield
            self.effects.sound(f"star{star}")

    def skip(self) -> None:
        audible, self.effects.audible = self.effects.audible, False
        for _ in self._script or ():
            pass
        self._script, self.effects.audible = None, audible
        self.effects.sound(f"star{self.stars}" if self.stars else "arrive")

    def _rewind(self) -> None:
        """Return to the player's phase, and keep their moves."""
        self.phase, self._script, self.search, self.landed = "moves", None, None, 0
        self.robot, self.pose = self.level.any_layout.start, Pose()

    def _play_search(self, run: Run) -> Script:
        timeline = run.timeline
        for share in ticks(min(SEARCH_SECONDS, len(timeline) / 30)):
            self.search = run, share * len(timeline)
            self.effects.closing_in(timeline.h[int(share * (len(timeline) - 1))], timeline.h[0])
            yield
        self._animate(run)

    def _walk(self, way: list[Cell]) -> Script:
        seconds = min(len(way) / STEPS_A_SECOND, LONGEST_WALK)
        for share in ticks(seconds):
            self._move_to(along(way, share * (len(way) - 1)), share * seconds)
            yield
        self.pose = Pose(facing=self.pose.facing)

    def _move_to(self, place: Point, seconds: float) -> None:
        facing = int(np.sign(place[0] - self.robot[0])) or self.pose.facing
        self.robot, self.pose = place, Pose("walking", seconds, facing)

    def tick(self) -> bool:
        """Advance by one fixed step of time. Return whether the picture has changed."""
        moved = bool(self.ages or self._script)
        self.ages = {thing: age + TICK for thing, age in self.ages.items() if age < MOOD_SECONDS}
        if self.pose.mood in ("cheering", "puzzled"):
            self.pose = self.pose._replace(seconds=self.ages.get("mood", 0))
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
