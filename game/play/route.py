"""Beat the robot: draw a way, and then race the level's rival along it."""

from core.layout import Place
from core.play import debrief, scoring
from core.play.debrief import Result
from core.play.level import GRID, Level
from core.spaces.grid.edits import line
from game.play.round import LONGEST_THOUGHT, Ghost, Line, Round, Script
from game.shell.effects import Effects


class RouteRound(Round):
    go_label = "Race!"

    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.layout = level.any_layout
        self.path = [self.layout.start]
        self.verdict = scoring.judge(level)
        self._way = scoring.way_of(self.verdict.robot)
        self._steps_from = scoring.steps_of(self.layout)
        self._wrong_turn: Place | None = None
        self._score = 0.0

    @property
    def aim(self) -> str:
        return debrief.aim(self.level, self.verdict)

    @property
    def score(self) -> float:
        return self._score

    @property
    def is_complete(self) -> bool:
        return bool(self.path[-1] == self.layout.goal)

    @property
    def has_begun(self) -> bool:
        return len(self.path) > 1

    @property
    def lines(self) -> list[Line]:
        """The rival's way stays hidden until it has walked it, or has thought it out."""
        if self.phase == "thought":
            return [] if self.is_busy else [Line(self._way, "rival")]
        label = debrief.figure(self.score) * (self.has_begun and self.phase == "moves")
        lines = [Line(self.path, "fox", label=label)]
        if self.rival and self.phase != "moves":
            behind = self._way[: self._way.index(self.rival.there) + 1]
            drawn = (len(behind) - 2 + self.rival.share) / max(len(behind) - 1, 1)
            lines.append(Line(behind, "rival", max(drawn, 0)))
        return lines

    @property
    def clues(self) -> dict[Place, dict[str, str]]:
        """In a town, a rival that can be misled by its guesses has them on show."""
        run, layout = self.verdict.robot, self.layout
        if layout.space == GRID or run.bound == 1 or run.layout.heuristic_used == "none":
            return {}
        guess = run.preparation.problem.estimate
        places = {layout.ground.place(node): node for node in range(layout.ground.size)}
        hidden = {*self.path, layout.goal}
        return {
            place: {"distance": layout.shown(guess(node), 1)}
            for place, node in places.items()
            if place not in hidden
        }

    @property
    def ring(self) -> Place | None:
        return self._wrong_turn if self.phase == "result" and not self.result.is_won else None

    def _towards(self, place: Place) -> list[Place]:
        """Return as much of a straight line from the end of the path as can be walked."""
        wanted, added = [place], list[Place]()
        if self.layout.space == GRID:
            (x, y), (dx, dy) = (end := self.path[-1]), (place[0] - end[0], place[1] - end[1])
            wanted, count = line(end, place)[1:], max(abs(dx), abs(dy))
            if self.level.layout.settings.moves == 8:
                shares = [step / count for step in range(1, count + 1)]
                wanted = [(x + round(dx * share), y + round(dy * share)) for share in shares]
        for there in wanted:
            here = (added or self.path)[-1]
            if here == self.layout.goal or there not in self._steps_from(here):
                break
            added.append(there)
        return added

    def _set_path(self, path: list[Place]) -> None:
        self._rewind()
        self.path, self.ghost = path, None
        self._score = scoring.costs_along(self.layout, path)[-1]
        estimate, node = self.verdict.exact.preparation.problem.estimate, self.layout.ground.node
        self.effects.closing_in(estimate(node(path[-1])), estimate(node(path[0])))

    def point(self, place: Place | None) -> None:
        is_new = place is not None and self.phase == "moves" and place not in self.path
        way = self._towards(place) if is_new else []
        self.ghost = Ghost(way[-1], way=[self.path[-1], *way]) if way else None

    def press(self, place: Place) -> None:
        """Cut the path back to a place that is on it, or extend it towards any other."""
        if place in self.path or self._towards(place):
            self.drag(place)
        elif self.is_complete:
            self._refuse(Ghost(place, refusal="To change your way, go back along it first."))
        else:
            refusal = "There is no straight way there from the end of your line."
            self._refuse(Ghost(place, refusal=refusal))

    def drag(self, place: Place) -> None:
        path = self.path
        for there in [place] if place in path else self._towards(place):
            path = path[: path.index(there) + 1] if there in path else [*path, there]
        if path != self.path:
            self._set_path(path)

    def undo(self) -> None:
        self._set_path(self.path[:-1])

    def _run(self) -> Script:
        slip = debrief.wrong_turn(self.level, self.path)
        self._wrong_turn = None if slip is None else self.path[slip]
        yield from self._glance(self.verdict.robot)
        yield from self._walk(self.layout, self.path * self.is_complete, self._way)

    def _thought(self) -> Script:
        return self._show_search(self.verdict.robot, LONGEST_THOUGHT)

    def _prompt(self) -> tuple[str, str]:
        return ("fox", "I am ready. Let’s race!") if self.is_complete else super()._prompt()

    def _result(self) -> Result:
        if self.is_complete:
            return debrief.of_route(self.level, self.score, self.verdict)
        took = debrief.amount(self.level, debrief.cost_of(self.verdict.robot))
        return Result("Time is up", f"{self.character.name} took {took}.", False, "gloating")
