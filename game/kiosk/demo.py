"""A level that plays itself for the show. It makes only a first move, so gives nothing away."""

from core.play import debrief, solver
from core.play.level import Level
from game.play.chase import ChaseRound
from game.play.grid_board import game_board_for
from game.play.round import Script, wait
from game.play.route import RouteRound
from game.play.slide import SlideRound
from game.shell.effects import Effects


class Demo:
    def __init__(self, level: Level, effects: Effects) -> None:
        self.game_board = game_board_for(level, effects)
        self.over = False
        self._script = self._play()

    def _play(self) -> Script:
        round_ = self.game_board.round
        yield from wait(1.5)
        if isinstance(round_, RouteRound):
            for _ in range(3):
                round_.point(round_.level.layout.goal)
                if round_.ghost and round_.ghost.way[1] != round_.level.layout.goal:
                    round_.press(round_.ghost.way[1])
                round_.point(None)
                yield from wait(1)
        elif isinstance(round_, SlideRound):
            frame = round_.puzzle.frame
            y, x = divmod(frame.beside[round_.board.index(0)][0], frame.width)
            round_.press((x, y))
            yield from wait(1.5)
            round_.undo()
        else:
            yield from self._one_wall()
            round_.go()
            while round_.phase != "result":
                yield
        yield from wait(4)

    def _one_wall(self) -> Script:
        """Place the best wall that falls short of par, of a few along the robot's way."""
        round_ = self.game_board.round
        level = round_.level
        trial = solver.search_trial(level)
        tries = []
        for cell in (trial([]) or (0, []))[1][:30] if not isinstance(round_, ChaseRound) else ():
            if (tried := trial([cell])) and not level.reaches(tried[0], level.par or 0):
                tries.append((tried[0], cell))
            yield
        if tries:
            round_.point(cell := max(tries)[1])
            yield from wait(1.2)
            round_.press(cell)
            yield from wait(1.2)

    def tick(self) -> bool:
        round_ = self.game_board.round
        before = round_.ghost, round_.score, round_.phase
        self.over = next(self._script, True) is True
        return round_.tick() or before != (round_.ghost, round_.score, round_.phase)

    def caption(self, today: list[float]) -> str:
        level = self.game_board.round.level
        best = f" Today’s best is {debrief.figure(today[0])}." if today else " Can you do it?"
        return level.aim + best
