"""What is said after a round. Every figure and every reason comes from the searches in it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from core.jobs import finish
from core.layout import Layout, Place
from core.play import scoring
from core.play.level import GRID, ROUNDING, Level
from core.play.rivals import rival_of
from core.play.scoring import Verdict
from core.play.scout import Scout
from core.replay.marks import MEANINGS
from core.runs.distances import distances
from core.runs.run import Run
from core.search.cost import counted, number

Feeling = Literal["calm", "gloating", "tired", "dizzy"]
GROUNDS = ("wall", "grass", "sand", *["mud"] * 6, "water")
"""This names the ground of a cell, by its cost."""
RING = " You went wrong at the ring."


class Result(NamedTuple):
    title: str
    detail: str
    is_won: bool
    feeling: Feeling
    """The rival feels this way about it."""


def figure(score: float) -> str:
    return number(score, 2)


def amount(level: Level, cost: float) -> str:
    """Return a cost in steps or moves if each costs 1, and else as a bare figure."""
    layout = level.any_layout
    is_level = layout.space == GRID and layout.steps_are_equal and level.layout.grid.steepest == 1
    counts_steps = is_level or level.game in ("chase", "slide")
    return counted(round(cost), layout.step) if counts_steps else figure(cost)


def looks(layout: Layout, count: int) -> str:
    return counted(count, "cell" if layout.space == GRID else "place")


def cost_of(run: Run) -> float:
    return scoring.found_by(run).cost / run.layout.unit


def aim(level: Level, verdict: Verdict | None = None) -> str:
    """Return what the player is to do. Nobody is asked to beat a rival who cannot be beaten."""
    name = rival_of(level.rivals_layout).name
    if level.game == "route" and verdict and cost_of(verdict.robot) == verdict.score:
        return f"Draw a way as quick as {name}’s"
    if level.game == "park" and verdict and cost_of(verdict.robot) == verdict.score:
        return f"Park in as short a way as {name}"
    return level.rules.aim.format(name)


def wrong_turn(level: Level, path: Sequence[Place]) -> int | None:
    """Return the index of the place at which a path first left every shortest way, if it did."""
    layout, steps_from = level.any_layout, scoring.steps_of(level.any_layout)
    to_go, node = finish(distances(layout, layout.goal, towards=True)), layout.ground.node
    for index, (here, there) in enumerate(zip(path, path[1:], strict=False)):
        if steps_from(here)[there] + to_go[node(there)] > to_go[node(here)]:
            return index
    return None


def _dear_ground(verdict: Verdict) -> str:
    """Name the ground that costs the rival most, if that is all that makes its way the longer."""
    own, best = scoring.found_by(verdict.robot), scoring.found_by(verdict.exact)
    layout = verdict.robot.layout
    if layout.space != GRID or own.steps > best.steps:
        return ""
    costs = np.asarray(verdict.robot.preparation.problem.terrain)[own.nodes[1:]]
    dearest = int(np.bincount(costs, costs - 1).argmax())
    return GROUNDS[dearest] if dearest > 1 else ""


def _too_high(verdict: Verdict) -> Place | None:
    """Return a place on a shortest way where the rival's own guess is too high, if there is one."""
    layout, way = verdict.robot.layout, scoring.way_of(verdict.exact)
    costs, estimate = scoring.costs_along(layout, way), verdict.robot.preparation.problem.estimate
    scale = min(layout.settings.weight, 1) / layout.unit
    guesses = (estimate(layout.ground.node(place)) * scale for place in way)
    rows = zip(way, guesses, costs, strict=True)
    return next((place for place, h, g in rows if h > costs[-1] - g + ROUNDING), None)


def _looked_at(run: Run) -> int:
    """Count the places that were expanded. Some searches expand a place more than once."""
    taken = (event.node for event in run.timeline if MEANINGS[event.kind].word == "expand")
    return len(set(map(run.preparation.searched.base, taken)))


def reason(verdict: Verdict) -> str:
    """Say in one sentence why the rival's way is a shortest one, or why it is not."""
    run, layout = verdict.robot, verdict.robot.layout
    algorithm, weight = layout.settings.algorithm, layout.settings.weight
    name = rival_of(layout).name
    looked = f"{name} looked at {looks(layout, _looked_at(run))}"
    if cost_of(run) == cost_of(verdict.exact):
        if run.bound != 1:
            return f"{looked}, and this time its haste did no harm."
        if algorithm not in ("astar", "dijkstra", "bfs"):
            return f"{looked}, with a search that always finds the best way."
        if layout.heuristic_used == "none":
            return f"{looked}, spreading out evenly, so no quicker way could hide."
        return f"{looked}, counting the way so far as well as the distance left."
    if algorithm == "greedy" and layout.heuristic_used != "none":
        ignored = f"the {ground}" if (ground := _dear_ground(verdict)) else "the way so far"
        return f"{name} only asks which way is nearer the flag, so it never counts {ignored}."
    if algorithm == "bfs":
        return f"{name} counts its steps, and not what each one costs."
    if algorithm == "astar" and (place := _too_high(verdict)) is not None:
        return f"{name}’s guess at {layout.label(place)} is too high, so it missed the best way."
    if algorithm == "astar" and weight > 1:
        return f"{name} multiplied its guess by {number(weight)}, which made it too high."
    return f"{looked}, with a search that does not promise the best way."


def of_route(level: Level, score: float, verdict: Verdict) -> Result:
    name, theirs = rival_of(verdict.robot.layout).name, cost_of(verdict.robot)
    took = f"You took {amount(level, score)} and {name} took {figure(theirs)}. {reason(verdict)}"
    if score < theirs:
        return Result(f"You win by {figure(theirs - score)}!", took, True, "dizzy")
    if score > theirs:
        return Result(f"{name} wins by {figure(score - theirs)}", took + RING, False, "gloating")
    both = f"You both took {amount(level, score)}. {reason(verdict)}"
    if score > verdict.score:
        return Result("A tie, but there is a quicker way", both + RING, False, "calm")
    worked_hard = verdict.robot.expanded > 2 * scoring.found_by(verdict.robot).steps
    return Result("Nobody can do better!", both, True, "tired" if worked_hard else "calm")


def of_scout(level: Level, scout: Scout, verdict: Verdict) -> Result:
    layout, rival = level.any_layout, rival_of(level.rivals_layout)
    if not scout.is_shortest:
        own, best = figure(scout.g[layout.goal] / layout.unit), figure(verdict.score)
        why = "You took the flag before you had looked all along the dotted way."
        detail = f"Your way costs {own}, and the best {best}. {why}"
        return Result("There is a quicker way", detail, False, "gloating")
    assert level.par is not None
    detail = f"You looked at {looks(layout, scout.score)}. "
    detail += f"Up to {figure(level.par)} earns three stars. "
    if cost_of(verdict.robot) > verdict.score:
        detail += reason(verdict)
    else:
        detail += f"{rival.name} always looks at the lowest number: {rival.number}."
    if scout.score > level.par:
        is_near = scout.score <= scoring.thresholds(level, level.par)[1]
        return Result("The best way, in too many looks", detail, is_near, "gloating")
    is_quicker = scout.score < verdict.robot.expanded or cost_of(verdict.robot) > verdict.score
    return Result("A perfect scout!", detail, True, "dizzy" if is_quicker else "calm")


def of_walls(level: Level, score: float, stars: int, why: str) -> Result:
    """Compare a score for walls with the par. `why` is a sentence on the rival's search."""
    assert level.par is not None
    name, par = rival_of(level.any_layout).name, figure(level.par)
    walk = f"{name} took {amount(level, score)}"
    if level.beats(score, level.par):
        title, walk = f"You beat the {level.standing}!", f"{walk}, and it stood at {par}"
    elif level.reaches(score, level.par):
        title = "That is par!" if level.standing == "par" else f"The {level.standing}!"
    else:
        title = f"You slowed {name} down!" if stars else f"{name} strolls home"
        walk = f"{walk}, and {level.standing} is {par}"
    return Result(title, f"{walk}. {why}", stars > 0, "tired" if stars else "gloating")


def of_trap(level: Level, verdict: Verdict, stars: int) -> Result:
    name, walked = rival_of(level.any_layout).name, amount(level, cost_of(verdict.robot))
    if verdict.score < ROUNDING:
        detail = f"{name} took {walked}, and no way is quicker. {reason(verdict)}"
        return Result(f"{name} is not fooled", detail, False, "gloating")
    detail = f"{name} took {walked}, where {figure(cost_of(verdict.exact))} would do."
    title = f"Fooled by {figure(verdict.score)}!"
    return Result(title, f"{detail} {reason(verdict)}", stars > 0, "dizzy")


def can_be_beaten(level: Level, score: float) -> bool:
    return not (level.standing == "best possible" and level.reaches(score, level.par or 0))


def dare(level: Level, score: float) -> str:
    """Return a score as a challenge, which asks only to be matched if it is proven the best."""
    return f"{figure(score)} to {'beat' if can_be_beaten(level, score) else 'match'}"


def against_friend(level: Level, score: float) -> str:
    """Return a sentence that compares a score with that of whoever sent the level."""
    if level.beat is None:
        return ""
    theirs = f"your friend’s {figure(level.beat)}"
    if level.beats(score, level.beat):
        return f"You beat {theirs}!"
    if level.beats(level.beat, score):
        return f"Short of {theirs}"
    return f"Level with {theirs}" if can_be_beaten(level, score) else f"You matched {theirs}!"
