"""A level is a layout, a game to play on it, and the score to aim for."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.errors import LabError
from core.files import layout_text
from core.layout import Layout
from core.runs.run import Run
from core.search.cost import number
from core.spaces.choosing import effective, objection
from core.spaces.grid.layout import GridLayout
from core.spaces.level_keys import LEVEL_KEYS
from core.spaces.puzzle.layout import PuzzleLayout

WIDEST, TALLEST = 96, 64
ROUNDING = 0.0005
"""A file gives a score to three decimal places."""


@dataclass(frozen=True)
class Game:
    title: str
    aim: str
    """The aim tells the player what to do, in plain words."""
    algorithm: str | None
    """The robot searches with this method or, if it is None, with the level's own."""
    has_walls: bool = True
    """If the player places walls, a higher score is better. Otherwise a lower one is."""
    space: str = GridLayout.space


GAMES = {
    "route": Game("Beat the robot", "Draw the shortest way to the flag.", "astar", False),
    "longest": Game("Longest way", "Make the robot’s walk as long as you can.", "astar"),
    "fool": Game("Fool the robot", "Trick the robot into missing the short way.", None),
    "chase": Game("Stop the robot", "Keep the robot walking as long as you can.", "dstar-lite"),
    "slide": Game(
        "Solve it yourself", "Slide the tiles into order.", "astar", False, PuzzleLayout.space
    ),
}


@dataclass(frozen=True)
class Level:
    any_layout: Layout
    """This is a grid or a puzzle, whose settings are those of the robot's search."""
    game: str
    walls: int = 0
    par: float | None = None
    """The par is None until `levels.ready` has worked it out."""
    beat: float | None = None
    """This is the score of whoever sent the level."""
    standing: str = "par"
    """This says how good the par is: 'best possible', 'best known', or only 'par'."""
    name: str = ""
    """A shipped level is opened by this name."""

    @property
    def layout(self) -> GridLayout:
        assert isinstance(self.any_layout, GridLayout)
        return self.any_layout

    @property
    def puzzle(self) -> PuzzleLayout:
        assert isinstance(self.any_layout, PuzzleLayout)
        return self.any_layout

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def aim(self) -> str:
        """This is the game's aim, which says "cheapest" where steps differ in cost."""
        costly = self.game == "route" and self.layout.grid.steepest > 1
        return self.rules.aim.replace("shortest", "cheapest") if costly else self.rules.aim

    @property
    def title(self) -> str:
        return self.any_layout.name or "A level of your own"

    @cached_property
    def key(self) -> str:
        """Two levels have the same key if the same moves get the same score on both."""
        bare = self.any_layout.but(name="", note="", extras=(), settings=effective(self.any_layout))
        text = f"{self.walls}\n{layout_text.write(bare)}"
        return f"{self.game}-{zlib.crc32(text.encode()):08x}"

    def reaches(self, score: float, target: float) -> bool:
        if self.rules.has_walls:
            return score >= target - ROUNDING
        return score <= target + (0 if target == self.par else ROUNDING)

    def beats(self, score: float, other: float) -> bool:
        return (score - other if self.rules.has_walls else other - score) > ROUNDING

    def as_layout(self) -> Layout:
        """Return the layout with the level's keys, ready to be saved or shared."""
        figures = {"walls": self.walls or None, "par": self.par, "beat": self.beat}
        keys = [(key, number(value)) for key, value in figures.items() if value is not None]
        others = [pair for pair in self.any_layout.extras if pair[0].lower() not in LEVEL_KEYS]
        return self.any_layout.but(extras=(("game", self.game), *keys, *others))


def is_level(layout: Layout) -> bool:
    """Return whether a layout names one of the games. It may still be unplayable."""
    named = (text for key, text in layout.extras if key.lower() == "game")
    return any(text.lower() in GAMES for text in named)


def level_on(layout: Layout, game: str, walls: int = 0) -> Level:
    """Return a level of a game on this layout, or raise a `LabError` that says why not."""
    rules = GAMES[game]
    if layout.space != rules.space:
        raise LabError(f"this game is played on {rules.space}s, so open or make one first")
    if layout.other_goals:
        raise LabError(f"a level has one goal, and this layout has {len(layout.goals):,}")
    if layout.start == layout.goal:
        raise LabError("the start is on the goal, so there is nothing to play for")
    if rules.has_walls and not walls:
        raise LabError(f"a level of {game} needs 'walls: N', the number that may be placed")
    if rules.algorithm:
        layout = layout.but(settings=replace(layout.settings.plain(), algorithm=rules.algorithm))
    elif reason := objection(layout):
        raise LabError(reason)
    return Level(layout, game, walls * rules.has_walls)


def foolable(layout: Layout) -> Layout:
    """Return the layout, with greedy search if its own would always find a shortest path."""
    return layout.searched_with(algorithm="greedy") if Run(layout).bound == 1 else layout


def read(layout: Layout) -> Level:
    """Return the level that a layout's keys describe."""
    keys: dict[str, Any] = {}
    for typed, text in layout.extras:
        if (key := typed.lower()) in LEVEL_KEYS:
            value = LEVEL_KEYS[key](key, text)
            if keys.setdefault(key, value) != value:
                raise LabError(f"{key} is given twice, differently")
    if "game" not in keys:
        raise LabError(f"this is not a level: it needs a game key, one of {', '.join(GAMES)}")
    level = level_on(layout, keys["game"], keys.get("walls", 0))
    return replace(level, par=keys.get("par"), beat=keys.get("beat"))


def without_stale_par(before: Layout, after: Layout) -> Layout:
    """Return an edited level without its par and its friend's score, unless they still hold."""
    others = tuple(pair for pair in after.extras if pair[0].lower() not in ("par", "beat"))
    if others == after.extras or before.extras != after.extras or not is_level(after):
        return after
    with suppress(LabError):
        if read(before).key == read(after).key:
            return after
    return after.but(extras=others)


def check_size(level: Level) -> None:
    """Refuse a level that is too large for the window. A command can score any size."""
    if level.rules.space != GridLayout.space:
        return
    grid = level.layout.grid
    if grid.width > WIDEST or grid.height > TALLEST:
        raise LabError(
            f"a level is played with all of it in sight, so it can be {WIDEST} × {TALLEST} cells "
            f"at most, and this is {grid.width} × {grid.height}; resize the grid first"
        )
