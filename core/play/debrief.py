"""What is said after a round. Every figure comes from the searches that were shown."""

from collections.abc import Sequence

from core.jobs import finish
from core.play import scoring
from core.play.level import ROUNDING, Level
from core.play.scoring import Verdict
from core.runs.distances import distances
from core.search.cost import counted, number
from core.spaces.choosing import effective
from core.spaces.grid.model import Cell


def counts_steps(level: Level) -> bool:
    if level.game in ("chase", "slide"):
        return True
    return level.layout.steps_are_equal and level.layout.grid.steepest == 1


def unit(level: Level, score: float) -> str:
    """Return the unit that a level's score is counted in, such as 'steps'."""
    noun = level.any_layout.step + "s" * (score != 1) if counts_steps(level) else "cost"
    return f"extra {noun}" if level.game == "fool" else noun


def amount(level: Level, cost: float) -> str:
    step = level.any_layout.step
    return counted(round(cost), step) if counts_steps(level) else f"a cost of {figure(cost)}"


def figure(score: float) -> str:
    return number(score, 2)


def wrong_turn(level: Level, path: Sequence[Cell]) -> int | None:
    """Return the index of the cell at which a path first left every shortest way, if it did."""
    layout = level.layout
    to_go = finish(distances(layout, layout.goal, towards=True))
    for index, (here, there) in enumerate(zip(path, path[1:], strict=False)):
        step = scoring.steps_from(layout, here)[there]
        if step + to_go[layout.grid.node(there)] > to_go[layout.grid.node(here)]:
            return index
    return None


def of_route(level: Level, path: Sequence[Cell], verdict: Verdict) -> tuple[str, str]:
    """Return the heading and the detail that follow a round of Beat the robot."""
    score, best = scoring.route_score(level, path), amount(level, verdict.score)
    if score > verdict.score:
        lost = figure(score - verdict.score)
        return f"The robot wins by {lost}.", f"A* found {best}. Your way went wrong at the ring."
    same = list(path) == scoring.way_of(verdict.exact)
    how = "the very same way" if same else "another way that is just as good"
    return "Nobody can do better!", f"A* found {how}: {best}."


def of_walls(level: Level, score: float) -> tuple[str, str]:
    """Return the heading and the detail that compare a score for walls with the par."""
    assert level.par is not None
    walk, par = f"The robot needed {amount(level, score)}.", figure(level.par)
    if level.beats(score, level.par):
        return f"You beat the {level.standing}!", f"{walk} It stood at {par}."
    if level.reaches(score, level.par):
        return "That is par!" if level.standing == "par" else f"That is the {level.standing}!", walk
    return walk, f"{level.standing.capitalize()} is {par}."


def of_trap(level: Level, verdict: Verdict) -> tuple[str, str]:
    """Return the heading and the detail that follow a round of Fool the robot."""
    layout, settings = level.layout, effective(level.layout)
    walked, best = (
        scoring.found_by(run).cost / layout.unit for run in (verdict.robot, verdict.exact)
    )
    if verdict.score < ROUNDING:
        return "Not fooled.", f"The robot’s way is as short as any: {amount(level, best)}."
    if settings.algorithm == "greedy":
        why = "it also counts the way already walked, which this robot ignores"
    elif settings.algorithm == "astar" and settings.weight > 1:
        why = f"it does not multiply its guess by {number(settings.weight)}, as this robot does"
    else:
        why = "it takes the lowest g + h first, and its h is never too high"
    fooled = f"Fooled! It took {amount(level, walked)}, where {figure(best)} would do."
    return fooled, f"Plain A* is not fooled: {why}."


def against_friend(level: Level, score: float) -> str:
    """Return a sentence that compares a score with that of whoever sent the level."""
    if level.beat is None:
        return ""
    theirs = f"your friend’s {figure(level.beat)}"
    if level.beats(score, level.beat):
        return f"You beat {theirs}!"
    return f"Short of {theirs}." if level.beats(level.beat, score) else f"Level with {theirs}."
