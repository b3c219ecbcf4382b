"""A level that a hand plays for the show. It makes only a beginning, so gives little away."""

from contextlib import suppress

from core.errors import LabError
from core.layout import Place
from core.play import debrief, scoring, solver
from core.play.chase import Chase, Drop
from core.play.level import Level
from core.spaces.choosing import method_of
from game.play import art, level_view, plates
from game.play.boards import IslandBoard, game_board_for
from game.play.chase import ChaseRound
from game.play.park import ParkRound
from game.play.round import Script, ticks, wait
from game.play.route import RouteRound
from game.play.scout import ScoutRound
from game.play.slide import SlideRound
from game.play.theme import HEADING, world_of
from game.shell.effects import Effects
from game.widgets.easing import along, ease
from game.widgets.ui import Ui

MOVES_SHOWN, CELLS_TRIED, HAND_SIZE = 3, 30, 96
INVITATION = "Touch to play"


class Demo:
    def __init__(self, level: Level, effects: Effects) -> None:
        self.game_board = game_board_for(level, effects)
        self.game_board.locked, self.round = True, self.game_board.round
        self.over = False
        self.hand: tuple[Place | None, Place, float] | None = None
        """The hand has come some share of the way from one place, or from below, to another."""
        self._script = self._play()

    def _touch(self, place: Place, seconds: float = 0.8) -> Script:
        came_from = self.hand[1] if self.hand else None
        for share in ticks(seconds):
            self.hand = came_from, place, share if self.round.effects.moving else 1
            yield
        self.round.press(place)
        yield from wait(0.5)

    def _play(self) -> Script:
        round_ = self.round
        yield from wait(1.2)
        if isinstance(round_, RouteRound):
            for place in scoring.way_of(round_.verdict.robot)[1:-1][:MOVES_SHOWN]:
                yield from self._touch(place, 0.4)
        elif isinstance(round_, ScoutRound):
            for _ in range(MOVES_SHOWN):
                for place in [it for it in round_.scout.open if it != round_.layout.goal][:1]:
                    yield from self._touch(place)
        elif isinstance(round_, SlideRound):
            frame = round_.puzzle.frame
            y, x = divmod(frame.beside[round_.board.index(0)][0], frame.width)
            round_.press((x, y))
        elif isinstance(round_, ParkRound):
            round_.press(next(it for it in round_.choices if it.node == round_.rivals_nodes[1]))
        else:
            yield from (
                self._turn_it_back(round_) if isinstance(round_, ChaseRound) else self._block()
            )
            self.hand = None
            while round_.phase != "result":
                yield
        yield from wait(3)

    def _block(self) -> Script:
        """Drop the best crate that falls short of par, of a few along the rival's way."""
        level, tries = self.round.level, []
        trial = solver.search_trial(level)
        for cell in (trial([]) or (0, []))[1][:CELLS_TRIED]:
            if tried := trial([cell]):
                falls_short = not level.reaches(tried[0], level.par or 0)
                tries.append((tried[0] > self.round.base, falls_short, tried[0], cell))
            yield
        if tries:
            yield from self._touch(max(tries)[-1])
            yield from wait(0.8)
        self.round.go()

    def _turn_it_back(self, round_: ChaseRound) -> Script:
        """Let the rival set off, and drop a crate two steps ahead where that costs it most."""
        plan, tries = round_.chase.plan, []
        for steps in range(1, min(len(plan) - 3, CELLS_TRIED)):
            with suppress(LabError):
                drop = Drop(steps, plan[steps + 2])
                tries.append((Chase(round_.level, [drop]).score, drop))
            yield
        round_.start(after=0.3)
        if tries:
            steps, cell = max(tries)[1]
            while round_.chase.steps < steps:
                yield
            round_.pause()
            yield from self._touch(cell, 0.5)
            yield from wait(0.8)
            round_.start(after=0)

    def tick(self) -> bool:
        round_ = self.round
        before = self.hand, round_.score, round_.phase
        self.over = next(self._script, True) is True
        return round_.tick() or before != (self.hand, round_.score, round_.phase)

    def caption(self, today: list[float]) -> str:
        """Return a line that names the rival's search, and dares the visitor."""
        search = method_of(self.round.level.rivals_layout).name
        search = search if search == "A*" else "a relative of A*"
        best = f"Today’s best is {debrief.figure(today[0])}." if today else "Can you do it?"
        return f"{self.round.character.name} finds its way with {search}. {best}"

    def draw(self, ui: Ui, caption: str) -> None:
        paint, round_, board = ui.paint, self.round, self.game_board
        top, middle, bottom = level_view.rooms(paint.box)
        board.draw(ui, paint.box, middle)
        if self.hand and isinstance(board, IslandBoard):
            came_from, place, share = self.hand
            begin = (middle.cx, paint.box.h) if came_from is None else board.area.centre(came_from)
            x, y = along([begin, board.area.centre(place)], ease(share))
            art.stand(paint, "hand", (x + HAND_SIZE * 0.1, y + HAND_SIZE * 0.6), HAND_SIZE)
        room = level_view.counter(paint, top, round_)
        if round_.level.rules.has_walls:
            score, room = room.cut_right(150, 10)
            plates.plate(paint, score)
            plates.centred_text(paint, f"Score {debrief.figure(round_.score)}", score, HEADING)
        level_view.heading(paint, top, room, round_.aim, f"A* Lab · {round_.level.rules.title}")
        level_view.confetti(paint, paint.box, round_)
        place, rest = bottom.inset(0, -4).cut_right(250, 10)
        world = world_of(paint.theme)
        plates.plate(paint, place, (world.main, world.main_lip))
        plates.centred_text(paint, INVITATION, place, HEADING, world.on_main)
        plates.speech(paint, rest, round_.character.name.lower(), caption, style=HEADING)
