"""Longest way and Fool the robot: place the walls, and then send the rival off."""

import numpy as np

from core.errors import LabError
from core.play import debrief, scoring
from core.play.debrief import Result
from core.play.level import Level
from core.spaces.grid.model import Cell
from core.words import capitalised
from game.play.round import LINE_SECONDS, LONGEST_THOUGHT, Ghost, Line, Round, Script, looks_of
from game.shell.effects import Effects

NONE_LEFT = "No crates are left. Take one of yours back to move it."


def refusal(cell: Cell, error: LabError) -> Ghost:
    if not isinstance(error, scoring.Sealed):
        return Ghost(cell, refusal=f"{capitalised(str(error).replace('wall', 'crate'))}.")
    timeline, ground = error.run.timeline, error.run.layout.ground
    reached = map(ground.place, np.unique(timeline.node[: len(timeline)]).tolist())
    words = "Not there! Nobody could ever reach the flag."
    return Ghost(cell, refusal=words, shut_in=list(reached))


def gain(change: float) -> str:
    return f"{'−' if change < 0 else '+'}{debrief.figure(abs(change))}"


class WallRound(Round):
    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self._history: list[list[Cell]] = [[]]
        self.verdict = scoring.judge(level)

    @property
    def walls(self) -> list[Cell]:
        return self._history[-1]

    @property
    def score(self) -> float:
        return self.verdict.score

    @property
    def has_begun(self) -> bool:
        return len(self._history) > 1

    @property
    def lines(self) -> list[Line]:
        robot, exact = self.verdict.robot, self.verdict.exact
        if self.phase == "thought" and self.is_busy:
            return []
        label = debrief.figure(debrief.cost_of(robot)) * (self.phase == "moves")
        lines = [Line(scoring.way_of(robot), "rival", self.progress(robot, LINE_SECONDS), label)]
        is_fooled = self.level.game == "fool" and self.score
        shortest = Line(
            scoring.way_of(exact), "other", label=debrief.figure(debrief.cost_of(exact))
        )
        return [shortest, *lines] if is_fooled else lines

    def toggle_search(self) -> None:
        """Show where the rival would look, which follows the walls, or hide it."""
        looks = () if self.seen else looks_of(self.verdict.robot)
        self.seen = {place: seen for changes in looks for place, seen in changes.items()}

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
            self._feel("puzzled" if ghost and ghost.shut_in else "calm")

    def drag(self, cell: Cell) -> None:
        self.point(None)

    def press(self, cell: Cell) -> None:
        if not self.level.layout.grid.is_open(cell):
            return
        if (ghost := self._ghost(cell)).refusal:
            self._refuse(ghost)
        else:
            self.effects.sound("lift" if cell in self.walls else "wall")
            self._history.append(self._toggled(cell))
            self._animate(cell)
            self._changed()

    def undo(self) -> None:
        self._history.pop()
        self._changed()

    def go_back(self) -> None:
        """Return to the player's phase, with the walls where they are."""
        self._rewind()

    def _changed(self) -> None:
        shows_search = self.phase == "moves" and self.seen
        self._rewind()
        was, self.verdict = self.verdict, scoring.judge(self.level, self.walls)
        self.ghost = None
        if shows_search:
            self.toggle_search()
        if scoring.way_of(was.robot) != scoring.way_of(self.verdict.robot):
            self._animate(self.verdict.robot)

    def _run(self) -> Script:
        self.seen = {}
        yield from self._glance(self.verdict.robot)
        yield from self._walk(self.searched, [], scoring.way_of(self.verdict.robot))

    def _thought(self) -> Script:
        return self._show_search(self.verdict.robot, LONGEST_THOUGHT)

    def _prompt(self) -> tuple[str, str]:
        if len(self.walls) == self.level.walls:
            return "fox", "That is every crate. Press Go, or click one to move it."
        return super()._prompt()

    def _result(self) -> Result:
        if self.level.game == "fool":
            return debrief.of_trap(self.level, self.verdict, self.stars)
        return debrief.of_walls(self.level, self.score, self.stars, debrief.reason(self.verdict))
