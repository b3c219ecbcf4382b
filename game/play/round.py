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
"""What the robot does, a tick at a time."""
Words = tuple[str, str]
"""A bold opening, and what follows it."""

POP_SECONDS, LINE_SECONDS, SEARCH_SECONDS, STAR_SECONDS, MOOD_SECONDS = 0.22, 0.3, 1.5, 0.35, 1.0
STEPS_A_SECOND, LONGEST_WALK = 9, 3.5


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    colour: str
    """The name of one of the theme's."""
    look: Literal["bold", "thin", "dotted"] = "bold"
    drawn: float = 1
    """How much of it, from 0 to 1."""
    label: str = ""


@dataclass(frozen=True)
class Ghost:
    """What a click on a cell would do."""

    cell: Cell
    label: str = ""
    way: list[Cell] = field(default_factory=list)
    refusal: str = ""
    shut_in: list[Cell] = field(default_factory=list)
    """All that the robot could still reach."""


class Round(ABC):
    def __init__(self, level: Level, effects: Effects) -> None:
        self.level, self.effects = level, effects
        self.base = levels.base_score(level)
        self.on_result: Callable[[float], object] = lambda score: None
        self.phase: Literal["moves", "robot", "result"] = "moves"
        self.ghost: Ghost | None = None
        self.showing_search = False
        self.search: tuple[Run, float] | None = None
        """One that is spreading, and how many of its events have happened."""
        self.robot: Point = level.any_layout.start
        self.pose = Pose()
        self.landed = 0.0
        """How many stars have landed, counting one that is on its way as a part."""
        self.ages: dict[object, float] = {}
        """The seconds since each thing appeared, for as long as that shows."""
        self._script: Script | None = None

    # What each game says for itself

    @property
    @abstractmethod
    def score(self) -> float: ...

    @property
    @abstractmethod
    def lines(self) -> list[Line]: ...

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @abstractmethod
    def press(self, cell: Cell) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def _turn(self) -> Script: ...

    @abstractmethod
    def _debrief(self) -> Words: ...

    @property
    def walls(self) -> list[Cell]:
        return []

    @property
    def counts(self) -> bool:
        """Whether the score is one that could stand."""
        return True

    @property
    def shading(self) -> tuple[Run, float] | list[Cell] | None:
        """A search up to some event, or just the cells that one expanded."""
        return self.search

    @property
    def ring(self) -> Cell | None:
        return None

    def point(self, cell: Cell | None) -> None:
        """The pointer, or the keyboard's cursor, is over this."""
        self.ghost = None

    def drag(self, cell: Cell) -> None:
        self.point(cell)

    def release(self) -> None:
        """The end of a press or a drag."""
        return

    def pause(self) -> None:
        """Stop anything that would go on without the player, who is leaving the level."""
        return

    def _prompt(self) -> Words:
        return self.level.aim, self.level.any_layout.note

    # What they share

    @property
    def stars(self) -> int:
        return scoring.stars(self.level, self.score, self.base) if self.counts else 0

    @property
    def words(self) -> Words:
        if self.ghost and self.ghost.refusal:
            return self.ghost.refusal, ""
        return self._said if self.phase == "result" else self._prompt()

    def share(self, thing: object, seconds: float) -> float:
        """How far something has come in appearing, from 0 to 1."""
        return min(self.ages.get(thing, seconds) / seconds, 1)

    def _appear(self, thing: object) -> None:
        if self.effects.moving:
            self.ages[thing] = 0

    def _feel(self, mood: Mood) -> None:
        self.pose = Pose(mood, 0, self.pose.facing)
        self._appear("mood")

    def _refuse(self, ghost: Ghost) -> None:
        self.ghost = ghost
        self.effects.sound("no")
        self._feel("puzzled")

    def go(self) -> None:
        """The robot's turn or, if it is at it, the end of that."""
        if self.phase == "robot":
            self.skip()
            return
        self._rewind()
        self.phase, self.ghost, self._script = "robot", None, self._to_the_end()
        if self.counts:
            self.on_result(self.score)
        if not self.effects.moving:
            self.skip()

    def time_up(self) -> None:
        self.go()

    def _to_the_end(self) -> Script:
        yield from self._turn()
        title, detail = self._debrief()
        if self.counts and (duel := debrief.against_friend(self.level, self.score)):
            title, detail = duel, f"{title} {detail}"
        self.phase, self._said = "result", (title, detail)
        self._feel("cheering")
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
        """Back to the player's moves, which stay as they were."""
        self.phase, self._script, self.search, self.landed = "moves", None, None, 0
        self.robot, self.pose = self.level.any_layout.start, Pose()

    def _spread(self, run: Run) -> Script:
        timeline = run.timeline
        for share in ticks(min(SEARCH_SECONDS, len(timeline) / 30)):
            self.search = run, share * len(timeline)
            self.effects.closing_in(timeline.h[int(share * (len(timeline) - 1))], timeline.h[0])
            yield
        self._appear(run)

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
        """One fixed step of time. Returns whether the picture has changed."""
        moved = bool(self.ages or self._script)
        self.ages = {thing: age + TICK for thing, age in self.ages.items() if age < MOOD_SECONDS}
        if self.pose.mood in ("cheering", "puzzled"):
            self.pose = self.pose._replace(seconds=self.ages.get("mood", 0))
        if self._script and not self.effects.moving:
            self.skip()
        if self._script and next(self._script, True):
            self._script = None
        return moved


def ticks(seconds: float) -> Iterator[float]:
    """For each tick of a time, how much of it has gone: the last is exactly 1."""
    count = max(round(seconds / TICK), 1)
    return (tick / count for tick in range(1, count + 1))
