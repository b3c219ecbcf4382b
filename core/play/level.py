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
from core.spaces.table import is_small
from core.spaces.vehicle.layout import VehicleLayout

WIDEST, TALLEST = 96, 64
ROUNDING = 0.0005
"""A file gives a score to three decimal places."""


GRID, GRAPH = GridLayout.space, "graph"


@dataclass(frozen=True)
class Game:
    title: str
    aim: str
    """The aim tells the player what to do, in plain words. `{}` stands for the rival's name."""
    has_walls: bool = True
    """If the player places walls, a higher score is better. Otherwise a lower one is."""
    spaces: tuple[str, ...] = (GRID,)


GAMES = {
    "route": Game("Beat the robot", "Draw a quicker way than {}", False, (GRID, GRAPH)),
    "scout": Game("Scout", "Find the best way in few looks", False, (GRID, GRAPH)),
    "longest": Game("Longest way", "Make {}’s walk as long as you can"),
    "fool": Game("Fool the robot", "Trick {} into missing the short way"),
    "chase": Game("Stop the robot", "Keep {} walking as long as you can"),
    "slide": Game("Solve it yourself", "Slide the tiles into order", False, (PuzzleLayout.space,)),
    "park": Game("Park it", "Park in a shorter way than {}", False, (VehicleLayout.space,)),
}


@dataclass(frozen=True)
class Level:
    any_layout: Layout
    """This is a layout of any space, whose settings are those of the level's search."""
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
    clue: str = "both"
    """A scout is shown the "steps" so far, the "distance" to the flag, or "both"."""

    @property
    def layout(self) -> GridLayout:
        assert isinstance(self.any_layout, GridLayout)
        return self.any_layout

    @property
    def puzzle(self) -> PuzzleLayout:
        assert isinstance(self.any_layout, PuzzleLayout)
        return self.any_layout

    @property
    def vehicle(self) -> VehicleLayout:
        assert isinstance(self.any_layout, VehicleLayout)
        return self.any_layout

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def rivals_layout(self) -> Layout:
        """This is the layout with the rival's search. A scout's rival has only the same clue."""
        is_greedy = self.game == "scout" and self.clue == "distance"
        return self.any_layout.searched_with(algorithm="greedy") if is_greedy else self.any_layout

    @property
    def title(self) -> str:
        return self.any_layout.name or "A level of your own"

    @cached_property
    def key(self) -> str:
        """Two levels have the same key if the same moves get the same score on both."""
        layout = self.any_layout
        is_any_rival = self.game in ("route", "longest", "park")
        settings = layout.settings.plain() if is_any_rival else layout.settings
        bare = layout.but(name="", note="", extras=(), settings=effective(layout, settings))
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
        keys += [("clue", self.clue)] * (self.clue == "distance")
        others = [pair for pair in self.any_layout.extras if pair[0].lower() not in LEVEL_KEYS]
        return self.any_layout.but(extras=(("game", self.game), *keys, *others))


def is_level(layout: Layout) -> bool:
    """Return whether a layout names one of the games. It may still be unplayable."""
    named = (text for key, text in layout.extras if key.lower() == "game")
    return any(text.lower() in GAMES for text in named)


def level_on(layout: Layout, game: str, walls: int = 0, clue: str = "both") -> Level:
    """Return a level of a game on this layout, or raise a `LabError` that says why not."""
    rules = GAMES[game]
    if layout.space not in rules.spaces:
        raise LabError(f"this game is played on {'s and '.join(rules.spaces)}s")
    if layout.other_goals:
        raise LabError(f"a level has one goal, and this layout has {len(layout.goals):,}")
    if isinstance(layout, GridLayout) and (layout.settings.radius or layout.settings.turn_cost):
        raise LabError("a level cannot have a radius or a cost for turning")
    if isinstance(layout, VehicleLayout):
        return Level(_for_parking(layout), game)
    if layout.start == layout.goal:
        raise LabError("the start is on the goal, so there is nothing to play for")
    if rules.has_walls and not walls:
        raise LabError(f"a level of {game} needs 'walls: N', the number that may be placed")
    if game == "scout":
        plain = layout.but(settings=layout.settings.plain())
        if clue == "steps" or "none" in (effective(layout).heuristic, plain.heuristic_used):
            return Level(plain.searched_with(heuristic="none"), game, clue="steps")
        return Level(plain, game, clue=clue)
    if game == "fool" and (reason := objection(layout)):
        raise LabError(reason)
    if not _keeps_its_search(layout, game):
        algorithm = "dstar-lite" if game == "chase" else "astar"
        layout = layout.but(settings=replace(layout.settings.plain(), algorithm=algorithm))
    return Level(layout, game, walls * rules.has_walls)


def _for_parking(layout: VehicleLayout) -> VehicleLayout:
    """Return a vehicle's layout with A* as its search, which may keep its weight."""
    layout = layout.but(settings=replace(layout.settings.plain(), weight=layout.settings.weight))
    if None in (layout.settings.start_heading, layout.settings.goal_heading):
        raise LabError("the car and its parking place each need a heading, as in 'start: 3,5,0'")
    if reason := objection(layout):
        raise LabError(reason)
    if layout.node_of("start") == layout.node_of("goal"):
        raise LabError("the car is parked already, so there is nothing to play for")
    return layout


def _keeps_its_search(layout: Layout, game: str) -> bool:
    """Return whether the layout's own search can be the rival in a game."""
    if game == "longest":  # The rival must find a shortest way, wherever the walls go.
        return layout.settings == replace(layout.settings.plain(), algorithm="dijkstra")
    return game in ("route", "fool") and not objection(layout)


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
    level = level_on(layout, keys["game"], keys.get("walls", 0), keys.get("clue", "both"))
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
    if level.any_layout.space == GRAPH and not is_small(level.any_layout):
        raise LabError("a level is played with all of it in sight, and this graph is too large")
    if not isinstance(level.any_layout, GridLayout):
        return
    grid = level.layout.grid
    if grid.width > WIDEST or grid.height > TALLEST:
        raise LabError(
            f"a level is played with all of it in sight, so it can be {WIDEST} × {TALLEST} cells "
            f"at most, and this is {grid.width} × {grid.height}; resize the grid first"
        )
