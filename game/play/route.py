"""Beat the robot: draw a way, and then A* finds its own."""

from core.play import debrief, scoring
from core.play.level import Level
from core.runs.run import Run
from core.spaces.grid.edits import line
from core.spaces.grid.model import Cell
from game.play.round import LINE_SECONDS, Ghost, Line, Round, Script, Words
from game.shell.effects import Effects


class RouteRound(Round):
    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.path = [level.layout.start]
        self._verdict = scoring.judge(level)
        self._way = scoring.way_of(self._verdict.exact)
        self._revealed = False
        self._wrong_turn: Cell | None = None
        self._score = 0.0

    @property
    def score(self) -> float:
        return self._score

    @property
    def is_complete(self) -> bool:
        return self.path[-1] == self.level.layout.goal

    @property
    def can_undo(self) -> bool:
        return len(self.path) > 1

    @property
    def lines(self) -> list[Line]:
        own = Line(self.path, "accent", label="Your way")
        if not self._revealed:
            return [own]
        drawn = self.progress(self._verdict.exact, LINE_SECONDS)
        return [own, Line(self._way, "path", "thin", drawn, "The robot’s way")]

    @property
    def shading(self) -> tuple[Run, float] | None:
        """Hide the search until the player has had their go, since it gives the answer away."""
        return self.search if self.phase == "robot" or self.showing_search else None

    @property
    def ring(self) -> Cell | None:
        return self._wrong_turn if self._revealed else None

    def _towards(self, cell: Cell) -> list[Cell]:
        """Return as much of a straight line from the end of the path as can be walked."""
        layout, (x, y), added = self.level.layout, self.path[-1], list[Cell]()
        wanted = line((x, y), cell)[1:]
        if layout.settings.moves == 8:
            count = max(abs(cell[0] - x), abs(cell[1] - y))
            shares = [step / count for step in range(1, count + 1)]
            wanted = [(x + round((cell[0] - x) * s), y + round((cell[1] - y) * s)) for s in shares]
        for there in wanted:
            here = (added or self.path)[-1]
            if here == layout.goal or there not in scoring.steps_from(layout, here):
                break
            added.append(there)
        return added

    def _set_path(self, path: list[Cell]) -> None:
        self._rewind()
        layout, first = self.level.layout, self._verdict.exact.preparation.problem
        self.path, self._revealed, self.ghost = path, False, None
        self._score = scoring.cost_along(layout, path)
        if first:
            self.effects.closing_in(*(first.estimate(layout.grid.node(path[i])) for i in (-1, 0)))

    def point(self, cell: Cell | None) -> None:
        open_to = cell is not None and self.phase == "moves" and cell not in self.path
        way = self._towards(cell) if cell and open_to else []
        self.ghost = Ghost(way[-1], way=[self.path[-1], *way]) if way else None

    def press(self, cell: Cell) -> None:
        """Cut the path back to a cell that is on it, or extend it towards any other."""
        if self.phase == "robot":
            self.skip()
        elif cell in self.path or self._towards(cell):
            self.drag(cell)
        elif self.phase == "moves":
            refusal = "There is no straight way there from the end of your line."
            self._refuse(Ghost(cell, refusal=refusal))

    def drag(self, cell: Cell) -> None:
        path = self.path
        if self.phase == "robot" or cell == path[-1]:
            return
        for there in [cell] if cell in path else self._towards(cell):
            path = path[: path.index(there) + 1] if there in path else [*path, there]
        if path != self.path:
            self._set_path(path)

    def release(self) -> None:
        if self.is_complete and self.phase == "moves":
            self.go()

    def undo(self) -> None:
        self._set_path(self.path[:-1])

    def _turn(self) -> Script:
        slip, self._revealed = debrief.wrong_turn(self.level, self.path), False
        self._wrong_turn = None if slip is None else self.path[slip]
        yield from self._play_search(self._verdict.exact)
        self._revealed = True
        yield from self._walk(self._way)

    def _prompt(self) -> Words:
        if self.phase == "robot":
            return "The robot’s turn.", "It searches with A*, and then walks what it has found."
        return super()._prompt()

    def _debrief(self) -> Words:
        if not self.is_complete:
            return "Time is up.", f"A* found {debrief.amount(self.level, self._verdict.score)}."
        return debrief.of_route(self.level, self.path, self._verdict)
