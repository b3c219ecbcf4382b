"""Solve it yourself: slide the tiles into order, and then see how A* does it."""

from core.play import debrief, sliding
from core.play.debrief import Result
from core.play.level import Level
from core.spaces.grid.model import Cell
from core.spaces.puzzle.frame import BLANK, Tiles
from core.spaces.puzzle.heuristics import Relaxation
from game.play.round import Ghost, Round, Script, wait
from game.shell.effects import Effects

MOVE_SECONDS, LONGEST_SHOWING, PAUSE_SECONDS = 0.45, 8, 0.7


class SlideRound(Round):
    ends_itself = True

    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.puzzle = level.puzzle
        self.boards = [self.puzzle.start]
        self._best = sliding.solution(self.puzzle)
        self._shown = 0
        """This counts the moves of its own solution that the rival has shown."""
        self._wrong_turn: int | None = None

    @property
    def board(self) -> Tiles:
        return self._best[self._shown] if self.phase == "thought" else self.boards[-1]

    @property
    def score(self) -> float:
        return len(self.boards) - 1

    @property
    def is_complete(self) -> bool:
        return self.boards[-1] == self.puzzle.goal

    @property
    def has_begun(self) -> bool:
        return len(self.boards) > 1

    def press(self, cell: Cell) -> None:
        """Slide the tile in a cell. Sliding the last tile back undoes that move."""
        frame, board = self.puzzle.frame, self.board
        index = frame.towards(0, *cell)
        if index is None or board[index] == BLANK:
            return
        if index not in frame.beside[board.index(BLANK)]:
            self._refuse(Ghost(cell, refusal="Only a tile beside the gap can slide."))
        elif [after := frame.slid(board, board[index])] == self.boards[-2:-1]:
            self.undo()
        else:
            self._set_boards([*self.boards, after])
        if self.is_complete:
            self.go()

    def undo(self) -> None:
        self._set_boards(self.boards[:-1])

    def _set_boards(self, boards: list[Tiles]) -> None:
        self._rewind()
        self.boards, self.ghost = boards, None
        away = Relaxation(self.puzzle.frame, self.puzzle.goal).manhattan
        self.effects.closing_in(away(boards[-1]), away(boards[0]))

    def _run(self) -> Script:
        finding = sliding.wrong_turn(self.puzzle, self.boards)
        try:
            while self.is_complete and len(self.boards) > len(self._best):
                for _ in range(5):
                    next(finding)
                yield
        except StopIteration as end:
            self._wrong_turn = end.value

    def _thought(self) -> Script:
        seconds = min(MOVE_SECONDS, LONGEST_SHOWING / len(self._best))
        for moves in range(len(self._best)):
            self._shown = moves
            yield from wait(seconds if self._shown else PAUSE_SECONDS)

    @property
    def speech(self) -> tuple[str, str]:
        if self.phase != "thought":
            return super().speech
        moves = f"move {self._shown} of {len(self._best) - 1}"
        return self.character.name, f"Each board is a place to me. This is {moves}."

    def _result(self) -> Result:
        name, best = self.character.name, debrief.amount(self.level, len(self._best) - 1)
        found = f"{name} searches boards as if they were places, and needs {best}"
        if not self.is_complete:
            return Result("Time is up", f"{found}.", False, "gloating")
        if not (lost := len(self.boards) - len(self._best)):
            return Result("Nobody can do better!", f"{found} too.", True, "calm")
        slip = f" Your move {self._wrong_turn} was the first to lead away." * bool(self._wrong_turn)
        return Result(f"Solved, but {name} wins by {lost}", f"{found}.{slip}", False, "gloating")
