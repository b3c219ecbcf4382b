"""Stop the robot: it walks by itself, or a step at a time, and thinks again at each wall."""

from core.errors import LabError
from core.play import debrief, scoring
from core.play.chase import Chase
from core.play.debrief import Result
from core.play.level import Level
from core.search.cost import counted
from core.spaces.grid.model import Cell
from game.play.round import LINE_SECONDS, Actor, Ghost, Line, Round, Script, Seen, ticks, wait
from game.play.walls import gain, refusal
from game.shell.effects import Effects
from game.shell.scheduler import TICK

STEP_SECONDS, HURRIED_SECONDS, GLIDE_SECONDS, THINK_SECONDS = 0.45, 0.12, 0.2, 0.8


class ChaseRound(Round):
    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.chase = Chase(level)
        self.running = False
        self._wait = 0.0
        self._recalled = 0
        """While the rival's thinking is replayed, this counts the walls that it has met."""
        self._pointed: Cell | None = None

    @property
    def walls(self) -> list[Cell]:
        return self.chase.walls[: self._recalled if self.phase == "thought" else None]

    @property
    def score(self) -> float:
        return self.chase.score

    @property
    def has_begun(self) -> bool:
        return bool(self.chase.drops)

    @property
    def lines(self) -> list[Line]:
        chase = self.chase
        if self.phase == "thought":
            return [Line(chase.thoughts[self._recalled][1], "rival")]
        label = debrief.figure(self.score) * (self.phase == "moves")
        plan = Line(chase.plan, "rival", self.progress("plan", LINE_SECONDS), label)
        return [Line(chase.walked, "other"), plan]

    def _ghost(self, cell: Cell) -> Ghost:
        chase = self.chase
        if len(self.walls) == self.level.walls:
            return Ghost(cell, refusal="No crates are left.")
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
        if not self.chase.layout.grid.is_open(cell):
            return
        if (ghost := self._ghost(cell)).refusal:
            self._refuse(ghost)
            return
        before = self.chase.plan
        self.chase.drop(cell)
        self.ghost, self.seen = None, dict.fromkeys(self.chase.rethought, Seen(True))
        self._animate(cell)
        self.effects.sound("wall" if self.chase.plan == before else "think")
        if self.chase.plan != before:
            self._wait = THINK_SECONDS
            self._animate("plan")
            self._feel("puzzled")

    def undo(self) -> None:
        """Go back to the moment before the last wall was dropped."""
        *kept, last = self.chase.drops
        self._begin(Chase(self.level, kept))
        while self.chase.steps < last.steps:
            self.chase.step()
        self.rival = Actor(self.chase.robot, self.chase.robot)

    def _begin(self, chase: Chase) -> None:
        self._rewind()
        self.chase, self.running, self.ghost = chase, False, None
        self.ages.clear()

    def go(self) -> None:
        if self.phase == "moves":
            self.running, self._wait = not self.running, min(self._wait, STEP_SECONDS)
        else:
            self.skip()

    def start(self, after: float) -> None:
        self.running, self._wait = True, after

    def pause(self) -> None:
        self.running = False

    def time_up(self) -> None:
        """Hurry the rival to the goal, a step on each call."""
        self.step()

    def turn_by_turn(self) -> None:
        self.running = False
        self.step()

    def step(self) -> None:
        chase = self.chase
        chase.step()
        self._animate("step")
        self.seen, self.rival = (
            {},
            Actor(chase.walked[-2], chase.robot, self.progress("step", GLIDE_SECONDS)),
        )
        self.effects.closing_in(*(self._to_go(cell) for cell in (chase.robot, chase.walked[0])))
        self.point(self._pointed)
        if chase.arrived:
            self.running = False
            super().go()

    def _to_go(self, cell: Cell) -> int:
        goal = self.level.layout.goal
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    def _run(self) -> Script:
        """Only finish the last step, since the rival has already walked to the goal."""
        yield from wait(GLIDE_SECONDS)
        self.rival = self.rival and self.rival._replace(share=1)

    def _thought(self) -> Script:
        for count, (cells, _) in enumerate(self.chase.thoughts):
            self._recalled = count
            for share in ticks(THINK_SECONDS * 1.5):
                self.seen = dict.fromkeys(cells[: round(share * len(cells))], Seen(True))
                yield
            yield from wait(THINK_SECONDS)

    def tick(self) -> bool:
        moved = super().tick()
        if self.rival:
            self.rival = self.rival._replace(share=self.progress("step", GLIDE_SECONDS))
        if self.running:
            self._wait -= TICK
        if self.running and self._wait <= 0:
            pace = STEP_SECONDS if len(self.walls) < self.level.walls else HURRIED_SECONDS
            self.step()
            self._wait = pace * self.chase.layout.grid[self.chase.robot]
            return True
        return moved

    @property
    def speech(self) -> tuple[str, str]:
        if not self.seen or self.ghost and self.ghost.refusal:
            return super().speech
        thoughts = self.chase.thoughts[self._recalled if self.phase == "thought" else -1]
        cells = counted(len(set(thoughts[0])), "cell")
        if self.phase == "thought" and not self._recalled:
            return self.character.name, f"For my first plan I looked at {cells}."
        return self.character.name, f"A crate! I think again, about {cells}."

    def _result(self) -> Result:
        turns = counted(len(self.chase.drops), "time")
        why = f"It thought again {turns}, mending its old search instead of starting afresh."
        why = why if self.chase.drops else "Nothing got in its way, so its first plan held."
        return debrief.of_walls(self.level, self.score, self.stars, why)
