"""Solve it yourself: slide the tiles into order, and then see how A* does it."""

from core.play import debrief, sliding
from core.play.level import Level
from core.spaces.grid.model import Cell
from core.spaces.puzzle.frame import BLANK, Tiles
from core.spaces.puzzle.heuristics import Relaxation
from game.play.round import Ghost, Line, Round, Script, Words, ticks, wait
from game.shell.effects import Effects
from game.widgets.robot import Pose

MOVE_SECONDS, LONGEST_SHOWING, PAUSE_SECONDS = 0.45, 8, 0.7


class SlideRound(Round):
    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.puzzle = level.puzzle
        self.boards = [self.puzzle.start]
        self._best = sliding.solution(self.puzzle)
        self._shown: int | None = None
        """This counts the moves of its own solution that the robot has shown."""
        self._wrong_turn: int | None = None

    @property
    def board(self) -> Tiles:
        showing = self.phase == "robot" and self._shown is not None
        return self._best[self._shown or 0] if showing else self.boards[-1]

    @property
    def score(self) -> float:
        return len(self.boards) - 1

    @property
    def is_complete(self) -> bool:
        return self.boards[-1] == self.puzzle.goal

    @property
    def can_undo(self) -> bool:
        return len(self.boards) > 1

    @property
    def lines(self) -> list[Line]:
        return []

    def press(self, cell: Cell) -> None:
        """Slide the tile in a cell. Sliding the last tile back undoes that move."""
        frame, board = self.puzzle.frame, self.board
        index = frame.towards(0, *cell)
        if self.phase == "robot":
            self.skip()
        elif (
            (self.phase == "result" and self.is_complete) or index is None or board[index] == BLANK
        ):
            return
        elif index not in frame.beside[board.index(BLANK)]:
            self._refuse(Ghost(cell, refusal="Only a tile beside the gap can slide."))
        elif [after := frame.slid(board, board[index])] == self.boards[-2:-1]:
            self.undo()
        else:
            self._set_boards([*self.boards, after])

    def release(self) -> None:
        if self.is_complete and self.phase == "moves":
            self.go()

    def undo(self) -> None:
        self._set_boards(self.boards[:-1])

    def _set_boards(self, boards: list[Tiles]) -> None:
        self._rewind()
        self.boards, self.ghost = boards, None
        away = Relaxation(self.puzzle.frame, self.puzzle.goal).manhattan
        self.effects.closing_in(away(boards[-1]), away(boards[0]))

    def _turn(self) -> Script:
        self._shown = None
        if self.is_complete and len(self.boards) == len(self._best):
            return
        finding = sliding.wrong_turn(self.puzzle, self.boards)
        try:
            while True:
                for _ in range(5):
                    next(finding)
                yield
        except StopIteration as end:
            self._wrong_turn = end.value
        seconds = min(MOVE_SECONDS, LONGEST_SHOWING / len(self._best))
        yield from wait(PAUSE_SECONDS)
        for moves in range(len(self._best)):
            self._shown = moves
            for share in ticks(seconds if moves else PAUSE_SECONDS):
                self.pose = Pose("walking", (moves + share) * seconds) if moves else Pose()
                yield

    def _prompt(self) -> Words:
        if self.phase == "robot":
            moves = f"Move {self._shown} of {len(self._best) - 1}." if self._shown else ""
            return "The robot’s turn.", f"It solves the same board with A*. {moves}"
        return super()._prompt()

    def _debrief(self) -> Words:
        best = f"A* needs {debrief.amount(self.level, len(self._best) - 1)}."
        if not self.is_complete:
            return "Not solved yet.", best
        if not (lost := len(self.boards) - len(self._best)):
            return "Nobody can do better!", f"{best[:-1]} too."
        where = (
            f" Your move {self._wrong_turn} was the first to lead away." if self._wrong_turn else ""
        )
        return f"Solved! The robot wins by {lost}.", best + where
