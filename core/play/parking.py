"""Park it: string a vehicle's moves together, from its start to its parking place."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, radians

from core.errors import LabError, prefixed, quoted
from core.play import scoring
from core.play.debrief import Result, figure
from core.play.level import Level
from core.play.rivals import rival_of
from core.search.cost import counted, number
from core.spaces.grid.formats.metres import IN_CELLS
from core.spaces.vehicle import paths
from core.spaces.vehicle.layout import NEAR_ENOUGH, VehicleLayout


def cost_of(layout: VehicleLayout, nodes: Sequence[int]) -> float:
    """Return the cost of a way, to the three decimals that a level's file keeps."""
    problem = paths.problem_of(layout)
    return round(sum(problem.step_between(*ends).cost for ends in pairwise(nodes)) / layout.unit, 3)


def par(level: Level) -> float:
    return cost_of(level.vehicle, scoring.found_by(scoring.shortest(level.vehicle)).path)


def read(layout: VehicleLayout, words: Iterable[str]) -> list[int]:
    """Return the nodes of a way, given the pose at the end of each move as X,Y,HEADING."""
    problem, ground, nodes = paths.problem_of(layout), layout.ground, [layout.node_of("start")]
    for count, word in enumerate(" ".join(words).split(), 1):
        with prefixed(f"at move {count}, "):
            if not ((match := IN_CELLS.fullmatch(word)) and match[3]):
                raise LabError(f"a move is written X,Y,HEADING, not {quoted(word)}")
            cell, heading = (int(match[1]), int(match[2])), float(match[3])
            for node, _ in problem.neighbours(nodes[-1]):
                *there, own = ground.place(node)
                if tuple(there) == cell and cos(radians(own - heading)) > cos(radians(NEAR_ENOUGH)):
                    nodes.append(node)
                    break
            else:
                raise LabError(f"no clear move leads from {layout.called(nodes[-1])} to {word}")
    return nodes


def score(layout: VehicleLayout, words: Iterable[str]) -> float:
    if (nodes := read(layout, words))[-1] != layout.node_of("goal"):
        ends, goal = layout.called(nodes[-1]), layout.called(layout.node_of("goal"))
        raise LabError(f"the car is not parked: these moves end at {ends}, and not {goal}")
    return cost_of(layout, nodes)


def result(level: Level, own: float, verdict: scoring.Verdict) -> Result:
    """Compare the cost of the player's way with the rival's, and say how the rival found its."""
    layout, name, robot = level.vehicle, rival_of(level.vehicle).name, verdict.robot
    best = cost_of(layout, scoring.found_by(verdict.exact).path)
    theirs, weight = cost_of(layout, scoring.found_by(robot).path), layout.settings.weight
    why = f"{name} tried {counted(robot.expanded, 'pose')}, and no string of moves costs less."
    if own >= theirs > best:
        why = f"Even {name}’s is not the best: one way costs {figure(best)}."
    elif theirs > best:
        why = f"{name} multiplied its guess by {number(weight)}, which made it too high."
    took = f"Your way costs {figure(own)}, and {name}’s {figure(theirs)}. {why}"
    if own < theirs:
        return Result(f"You win by {figure(theirs - own)}!", took, True, "dizzy")
    if own > theirs:
        return Result(f"Parked, but {name} wins by {figure(own - theirs)}", took, False, "gloating")
    title = "Nobody can do better!" if own == best else "A tie, but there is a cheaper way"
    return Result(title, took, own == best, "calm")
