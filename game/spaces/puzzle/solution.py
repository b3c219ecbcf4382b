"""The solution that the search on show has found, to be followed or watched."""

from collections.abc import Sequence

from core.errors import EditError
from core.layout import Layout
from core.search.outcome import Impossible
from core.spaces.puzzle.frame import Tiles
from game.spaces.picture import Picture

MOVE_SECONDS, REST_SECONDS = 0.4, 1.5


class Solution:
    def __init__(self) -> None:
        self._layout: Layout | None = None
        self._path: Sequence[int] = ()
        self._why_none = ""
        self._seconds: float | None = None
        """The solution has been watched for this long, or is not being watched."""

    def follow(self, picture: Picture) -> None:
        """Take the solution from a picture, and stop watching if it is of another search."""
        if picture.layout is not self._layout:
            self._seconds = None
        self._layout, run = picture.layout, picture.run
        self._path = run.found.path if run and run.found else picture.path.tolist()
        self._why_none = "This search found no solution. Try another row of the table, or IDA*."
        if run and not run.done:
            self._path, self._why_none = (), "The search has not found a solution yet."
        elif run and isinstance(run.outcome, Impossible):
            self._why_none = "There is no solution. Swap any two tiles, and there will be."

    def first_move(self, layout: Layout) -> tuple[Tiles, Tiles]:
        own = self._layout
        if not (own and own.same_problem(layout) and len(self._path) > 1):
            raise EditError(self._why_none or "The search has not found a solution yet.")
        return own.ground.place(self._path[0]), own.ground.place(self._path[1])

    def watch(self, layout: Layout) -> None:
        """Start or stop watching the solution."""
        self.first_move(layout)
        self._seconds = 0 if self._seconds is None else None

    @property
    def moves_made(self) -> int:
        return min(int((self._seconds or 0) / MOVE_SECONDS), len(self._path) - 1)

    @property
    def watched(self) -> Tiles | None:
        if self._seconds is None or not self._layout:
            return None
        board: Tiles = self._layout.ground.place(self._path[self.moves_made])
        return board

    @property
    def title(self) -> str:
        return f"Move {self.moves_made:,} of {len(self._path) - 1:,}"

    def tick(self, seconds: float) -> bool:
        if self._seconds is None:
            return False
        before, self._seconds = self.moves_made, self._seconds + seconds
        if self._seconds > (len(self._path) - 1) * MOVE_SECONDS + REST_SECONDS:
            self._seconds = None
        return self.moves_made != before
