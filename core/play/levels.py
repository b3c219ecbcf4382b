"""The shipped levels, the level of the day, and making any other ready to play."""

import tomllib
from dataclasses import replace
from datetime import date
from functools import cache
from importlib import resources
from typing import Any

import numpy as np

from core.files import opening
from core.jobs import Job
from core.layout import Layout
from core.play import level as level_file
from core.play import parking, scoring, sliding, solver
from core.play.chase import Chase
from core.play.level import Level, level_on
from core.runs.run import Run
from core.spaces.dice import SIDES, Dice
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Grid

CELL_TRIALS = 200_000
"""A level with no par gets this many trials, divided by its number of cells."""
QUICKER = 20
"""It gets this many times more if `solver.is_quick` says so."""
LARGEST_CHASE = 1200
DAILY = {"easy": (8, 5, 2, 6), "hard": (12, 7, 4, 10)}
"""Each board of the day has a width, a height, a number of walls, and the least that they gain."""


@cache
def record() -> dict[str, dict[str, Any]]:
    """Return each shipped level's best moves, and whether they are proven, in playing order."""
    text = resources.files("layouts").joinpath("levels/pars.toml").read_text("utf-8")
    return tomllib.loads(text)


@cache
def shipped() -> dict[str, Level]:
    levels = {}
    for name, entry in record().items():
        standing = "best possible" if entry["proven"] else "best known"
        level = level_file.read(opening.preset(name).layout())
        standing = "par" if level.game == "scout" else standing
        levels[name] = replace(level, name=name, standing=standing)
    return levels


def of_game(game: str) -> list[Level]:
    return [level for level in shipped().values() if level.game == game]


def base_score(level: Level) -> float:
    """Return A*'s score, with no walls placed, or raise a `LabError` if it cannot be played."""
    if level.game == "slide":
        return len(sliding.solution(level.puzzle)) - 1
    if level.game == "park":
        return parking.par(level)
    if level.game == "scout":
        scoring.shortest(level.any_layout)
        return Run(level.any_layout, keep=False).finish().expanded
    return Chase(level).score if level.game == "chase" else scoring.judge(level).score


def ready(level: Level) -> Job[Level]:
    """Check a level and give it a par. Only a shipped or a proven par is called the best."""
    if level.game == "slide":
        yield from sliding.solving(level.puzzle)
    base, size = base_score(level), level.any_layout.ground.size
    for ours in shipped().values():
        if ours.key == level.key and level.par in (None, ours.par):
            level = replace(level, par=ours.par, standing=ours.standing, name=ours.name)
    if not level.rules.has_walls:
        return replace(
            level, par=base, standing="par" if level.game == "scout" else "best possible"
        )
    if level.par is not None:
        return level
    if level.game == "chase" and size > LARGEST_CHASE:
        best = yield from solver.solve(replace(level, game="longest"), CELL_TRIALS // size + 1)
        return replace(level, par=Chase(level, best.drops).score)
    trials = CELL_TRIALS * (QUICKER if solver.is_quick(level) else 1) // max(size, 100)
    best = yield from solver.solve(level, trials + 1)
    return replace(level, par=best.score, standing="best possible" if best.proven else "par")


def opened(layout: Layout) -> Job[Level]:
    return (yield from ready(level_file.read(layout)))


def of_the_day(day: date, board: str = "hard") -> Job[Level]:
    """Return a day's level of Longest way: the first random grid with enough proven gain."""
    dice, (width, height, walls, gain) = Dice(day.toordinal()), DAILY[board]
    while True:
        cells = (dice.rolls(height, width) > SIDES // 6).astype(np.uint8)
        start, goal = ((x, dice.between(1, height - 2)) for x in (0, width - 1))
        cells[start[::-1]] = cells[goal[::-1]] = 1
        name, note = f"{board.capitalize()} level of {day}", "The same for everyone today."
        layout = GridLayout(Grid(cells), start, goal, name=name, note=note)
        level = level_on(layout, "longest", walls)
        if empty := solver.flood_trial(level)([]):
            best = yield from solver.exhaust(level, 100_000)
            if best.proven and best.score >= empty[0] + gain:
                break
    return replace(level, par=best.score, standing="best possible")
