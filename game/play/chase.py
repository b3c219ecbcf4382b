"""Stop the robot: it walks by itself, or a step at a time, and thinks again at each wall."""

from core.errors import LabError
from core.play import debrief, scoring
from core.play.chase import Chase
from core.play.level import Level
from core.search.cost import counted
from core.spaces.grid.model import Cell
from game.play.round import LINE_SECONDS, Ghost, Line, Round, Script, Words
from game.play.walls import gain, refusal
from game.shell.effects import Effects
from game.shell.scheduler import TICK
from game.widgets.easing import along
from game.widgets.robot import Pose

STEP_SECONDS, HURRIED_SECONDS, GLIDE_SECONDS, THINK_SECONDS = 0.45, 0.12, 0.12, 0.8


class ChaseRound(Round):
    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.chase = Chase(level)
        self.running = False
        self._wait = 0.0
        self._just_replanned = False
        """This is true from when a wall is dropped until the robot's next step."""
        self._pointed: Cell | None = None

    @property
    def walls(self) -> list[Cell]:
        return self.chase.walls

    @property
    def score(self) -> float:
        return self.chase.score

    @property
    def can_undo(self) -> bool:
        return bool(self.chase.drops)

    @property
    def lines(self) -> list[Line]:
        walked = Line(self.chase.walked, "muted", "thin", label="Walked")
        drawn = self.progress("plan", LINE_SECONDS)
        return [walked, Line(self.chase.plan, "path", "bold", drawn, "Its plan")]

    @property
    def shading(self) -> list[Cell] | None:
        return self.chase.rethought if self._just_replanned or self.showing_search else None

    def _ghost(self, cell: Cell) -> Ghost:
        chase = self.chase
        if len(self.walls) == self.level.walls:
            return Ghost(cell, refusal="No walls are left.")
        try:
            chase.check(cell)
        except LabError as error:
            return refusal(cell, error)
        if not self.level.layout.steps_are_equal:  # Ways of equal cost may differ in their steps.
            return Ghost(cell, "+")
        ahead = scoring.walled(self.level, [*self.walls, cell]).but(start=chase.robot)
        steps = scoring.found_by(scoring.shortest(ahead)).steps
        return Ghost(cell, gain(steps + 1 - len(chase.plan)))

    def point(self, cell: Cell | None) -> None:
        self._pointed = cell
        usable = cell is not None and self.chase.layout.grid.is_open(cell) and self.phase == "moves"
        ghost = self._ghost(cell) if cell and usable else None
        self.ghost = ghost if ghost and (ghost.shut_in or not ghost.refusal) else None

    def press(self, cell: Cell) -> None:
        if self.phase != "moves" or not self.chase.layout.grid.is_open(cell):
            return
        if (ghost := self._ghost(cell)).refusal:
            self._refuse(ghost)
            return
        before = self.chase.plan
        self.chase.drop(cell)
        self.ghost, self._just_replanned = None, True
        self._animate(cell)
        self.effects.sound("wall" if self.chase.plan == before else "think")
        if self.chase.plan != before:
            self._wait, self.robot = THINK_SECONDS, self.chase.robot
            self._animate("plan")
            self._set_mood("puzzled")

    def undo(self) -> None:
        """Go back to the moment before the last wall was dropped."""
        *kept, last = self.chase.drops
        self._begin(Chase(self.level, kept))
        while self.chase.steps < last.steps:
            self.chase.step()
        self.robot = self.chase.robot

    def _begin(self, chase: Chase) -> None:
        self._rewind()
        self.chase, self.running, self._just_replanned, self.ghost = chase, False, False, None
        self.ages.clear()

    def go(self) -> None:
        if self.phase == "moves":
            self.running, self._wait = not self.running, min(self._wait, STEP_SECONDS)
        else:
            self._begin(Chase(self.level))
            self.start(after=STEP_SECONDS)

    def start(self, after: float) -> None:
        self.running, self._wait = True, after

    def pause(self) -> None:
        self.running = False

    def time_up(self) -> None:
        """Hurry the robot to the goal, a step on each call."""
        self.step()

    def turn_by_turn(self) -> None:
        self.running = False
        self.step()

    def step(self) -> None:
        chase = self.chase
        chase.step()
        self._just_replanned, self.pose = False, Pose(facing=self.pose.facing)
        self.robot = chase.robot
        self._animate("step")
        self._glide()
        self.effects.closing_in(*(self._to_go(cell) for cell in (chase.robot, chase.walked[0])))
        self.point(self._pointed)
        if chase.arrived:
            self.running = False
            super().go()
            self.tick()

    def _to_go(self, cell: Cell) -> int:
        goal = self.level.layout.goal
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    def _glide(self) -> None:
        share = self.progress("step", GLIDE_SECONDS)
        if share < 1:
            self.robot = self.chase.walked[-2]
            self._move_to(along(self.chase.walked[-2:], share + 1e-6), share / 3)
        elif self.pose.mood == "walking":
            self.robot, self.pose = self.chase.robot, Pose(facing=self.pose.facing)

    def _turn(self) -> Script:
        """Play nothing, since the robot has already walked to the goal."""
        self.robot = self.chase.robot
        return iter(())

    def tick(self) -> bool:
        moved = super().tick()
        if self.phase == "moves" and self.pose.mood == "walking":
            self._glide()
        if self.running:
            self._wait -= TICK
        if self.running and self._wait <= 0:
            self._wait = STEP_SECONDS if len(self.walls) < self.level.walls else HURRIED_SECONDS
            self.step()
            return True
        return moved

    def _prompt(self) -> Words:
        if self._just_replanned:
            cells = counted(len(set(self.chase.rethought)), "cell")
            return "It thinks again.", f"Its search, D* Lite, mends the plan by looking at {cells}."
        return super()._prompt()

    def _debrief(self) -> Words:
        return debrief.of_walls(self.level, self.score)
