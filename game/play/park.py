"""Park it: the player strings moves together, and then both cars drive their ways."""

from functools import cached_property
from typing import NamedTuple

from core.play import debrief, parking, scoring
from core.play.debrief import Result
from core.play.level import Level
from core.spaces.vehicle import paths
from core.spaces.vehicle.curves import Poses
from game.play.round import LONGEST_THOUGHT, LONGEST_WALK, Ghost, Round, Script, ticks, wait
from game.shell.effects import Effects

MOVE_SECONDS, EVENT_SECONDS = 0.3, 0.06


class Choice(NamedTuple):
    """A move that the car could make next. If a wall blocks it, it leads to no node."""

    poses: Poses
    is_backward: bool
    node: int | None


class ParkRound(Round):
    ends_itself = True

    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.layout, self.verdict = level.vehicle, scoring.judge(level)
        self.problem = paths.problem_of(self.layout)
        self.nodes = [self.problem.start]
        self.spent = 0.0
        """While the cars drive, each has gone as far as this cost allows."""

    @cached_property
    def rivals_nodes(self) -> list[int]:
        return list(scoring.found_by(self.verdict.robot).path)

    @property
    def choices(self) -> list[Choice]:
        """These go forwards and then backwards, each from the driver's left to their right."""
        here, lattice = (*self.layout.ground.place(self.nodes[-1])[:2], 0), self.problem.lattice
        found = [
            Choice(lattice.poses(step) + here, step.is_backward, node)
            for step, node in self.problem.options(self.nodes[-1])
        ]

        def place(it: Choice) -> tuple[bool, float]:
            turn = it.poses[-1, 2] - it.poses[0, 2]
            return it.is_backward, turn if it.is_backward else -turn

        return sorted(found, key=place)

    @property
    def score(self) -> float:
        return parking.cost_of(self.layout, self.nodes)

    @property
    def is_complete(self) -> bool:
        return self.nodes[-1] == self.problem.goal

    @property
    def has_begun(self) -> bool:
        return len(self.nodes) > 1

    @property
    def aim(self) -> str:
        return debrief.aim(self.level, self.verdict)

    def press(self, choice: Choice) -> None:
        """Make a move. One that only retraces the last takes that back."""
        self.ghost = None
        if choice.node is None:
            self._refuse(Ghost(choice.node, refusal="That move would hit something."))
        elif [choice.node] == self.nodes[-2:-1]:
            self.undo()
        else:
            self.nodes.append(choice.node)
            self._animate("move")
            self.effects.sound("lift" if choice.is_backward else "wall")
        if self.is_complete:
            self.go()

    def undo(self) -> None:
        self._rewind()
        self.nodes, self.ghost = self.nodes[:-1], None
        self.ages.pop("move", None)

    def _run(self) -> Script:
        self.spent = 0
        if self.is_complete:
            yield from wait(2 * MOVE_SECONDS)
            total = max(self.score, parking.cost_of(self.layout, self.rivals_nodes))
            for share in ticks(LONGEST_WALK):
                self.spent = share * total
                yield

    def _thought(self) -> Script:
        run = self.verdict.robot
        for share in ticks(min(EVENT_SECONDS * len(run.timeline), LONGEST_THOUGHT)):
            run.state.seek(round(share * len(run.timeline)))
            yield

    def _result(self) -> Result:
        if not self.is_complete:
            return Result("Time is up", "The car is not parked yet.", False, "gloating")
        return parking.result(self.level, self.score, self.verdict)
