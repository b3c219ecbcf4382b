"""What a search needs to know of a problem, wherever its functions are running."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

from core.search.numbering import NO_GOAL, Numbering
from core.search.problem import Problem
from core.spaces.python.scale import Scale
from core.spaces.states import MOST_STATES, Full


@dataclass(frozen=True, eq=False)
class World:
    start: Hashable
    is_goal: Callable[[Any], object]
    steps: Callable[[Any], Iterable[tuple[Any, Any]]]
    heuristics: Mapping[str, Callable[[Any], float]]
    scale: Scale


class WorldProblem(Problem):
    """One search's view of a world. It numbers the states in the order that it finds them."""

    def __init__(self, world: World, heuristic: str, numbering: Numbering[Any]) -> None:
        self.world, self.numbering = world, numbering
        self._estimate = world.heuristics.get(heuristic)
        self.start, self.goal = numbering.number(world.start), NO_GOAL

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        states, number = self.numbering.states, self.numbering.numbers.setdefault
        scale, count, steps = self.world.scale, len(states), []
        for state, cost in self.world.steps(states[node]):
            if cost != inf:
                if (there := number(state, count)) == count:
                    states.append(state)
                    count += 1
                steps.append((there, scale[cost]))
        if count > MOST_STATES:
            raise Full
        return steps

    def estimate(self, node: int) -> int:
        own = self._estimate
        return self.world.scale.estimate(own(self.numbering.states[node])) if own else 0

    def is_goal(self, node: int) -> bool:
        return bool(self.world.is_goal(self.numbering.states[node]))
