"""Longest way and Fool the robot: place the walls, and then send the robot off."""

from dataclasses import replace

import numpy as np

from core.errors import LabError
from core.play import debrief, scoring
from core.play.level import Level
from core.runs.run import Run
from core.spaces.grid.model import Cell
from core.words import capitalised
from game.play.round import LINE_SECONDS, Ghost, Line, Round, Script, Words, wait
from game.shell.effects import Effects

NONE_LEFT = "No walls are left. Take one of yours back to move it."


def refusal(cell: Cell, error: LabError) -> Ghost:
    if not isinstance(error, scoring.Sealed):
        return Ghost(cell, refusal=f"{capitalised(str(error))}.")
    timeline, ground = error.run.timeline, error.run.layout.ground
    reached = map(ground.place, np.unique(timeline.node[: len(timeline)]).tolist())
    words = "Not there! The robot could never reach the flag."
    return Ghost(cell, refusal=words, shut_in=list(reached))


def gain(change: float) -> str:
    return f"{'−' if change < 0 else '+'}{debrief.figure(abs(change))}"


class WallRound(Round):
    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self._history: list[list[Cell]] = [[]]
        self.verdict = scoring.judge(level)
        self._checking = False
        """This is true once plain A* has begun to try the player's trap."""

    @property
    def walls(self) -> list[Cell]:
        return self._history[-1]

    @property
    def score(self) -> float:
        return self.verdict.score

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def lines(self) -> list[Line]:
        robot, sure = self.verdict.robot, self.verdict.exact
        ways = [(robot, Line([], "path", label="The robot’s way"))]
        if self.level.game == "fool" and self.score:
            ways.append((sure, Line([], "ink", "thin", label="The shortest way")))
        run, events = self.search or (None, 0)
        return [
            replace(line, cells=scoring.way_of(its), drawn=self.progress(its, LINE_SECONDS))
            for its, line in ways
            if its is not run or events == len(its.timeline)
        ]

    @property
    def shading(self) -> tuple[Run, float] | None:
        run = self.verdict.robot
        if self.phase == "robot" or (self.phase == "result" and self._checking):
            return self.search
        return (run, len(run.timeline)) if self.showing_search else None

    def _toggled(self, cell: Cell) -> list[Cell]:
        others = [wall for wall in self.walls if wall != cell]
        return others if cell in self.walls else [*others, cell]

    def _ghost(self, cell: Cell) -> Ghost:
        if len(self._toggled(cell)) > self.level.walls:
            return Ghost(cell, refusal=NONE_LEFT)
        try:
            verdict = scoring.judge(self.level, self._toggled(cell))
        except LabError as error:
            return refusal(cell, error)
        return Ghost(cell, gain(verdict.score - self.score), scoring.way_of(verdict.robot))

    def point(self, cell: Cell | None) -> None:
        """Preview a wall. The only refusal shown before the click is for sealing off the goal."""
        usable = cell is not None and self.level.layout.grid.is_open(cell) and self.phase == "moves"
        ghost = self._ghost(cell) if cell and usable else None
        self.ghost = ghost if ghost and (ghost.shut_in or not ghost.refusal) else None
        if self.phase == "moves":
            self.pose = self.pose._replace(mood="puzzled" if ghost and ghost.shut_in else "still")

    def drag(self, cell: Cell) -> None:
        self.point(None)

    def press(self, cell: Cell) -> None:
        if self.phase == "robot":
            self.skip()
        elif not self.level.layout.grid.is_open(cell):
            return
        elif (ghost := self._ghost(cell)).refusal:
            self._rewind()
            self._refuse(ghost)
        else:
            self.effects.sound("lift" if cell in self.walls else "wall")
            self._history.append(self._toggled(cell))
            self._animate(cell)
            self._changed()

    def undo(self) -> None:
        self._history.pop()
        self._changed()

    def _changed(self) -> None:
        self._rewind()
        was, self.verdict = self.verdict, scoring.judge(self.level, self.walls)
        self.ghost = None
        if scoring.way_of(was.robot) != scoring.way_of(self.verdict.robot):
            self._animate(self.verdict.robot)

    def _turn(self) -> Script:
        self._checking = False
        yield from self._play_search(self.verdict.robot)
        yield from self._walk(scoring.way_of(self.verdict.robot))
        if self.level.game == "fool":
            yield from wait(0.4)
            self._checking = True
            yield from self._play_search(self.verdict.exact)

    def _prompt(self) -> Words:
        if self.phase == "robot" and self._checking:
            return "Now plain A* tries your trap.", ""
        if self.phase == "robot":
            return "The robot searches, and then walks what it has found.", ""
        if self.stars == 3 and self.walls:
            return "That is worth three stars. Send the robot off!", ""
        return super()._prompt()

    def _debrief(self) -> Words:
        if self.level.game == "fool":
            return debrief.of_trap(self.level, self.verdict)
        return debrief.of_walls(self.level, self.score)
