"""A visitor's game: thirty seconds from their first move, plain words, and large buttons."""

from collections.abc import Callable
from math import ceil

from core.play import debrief
from core.play.level import Level
from game.kiosk.scores import DayScores
from game.play import level_view, plates
from game.play.boards import game_board_for
from game.play.chase import ChaseRound
from game.play.level_view import Button
from game.play.theme import FINE, HEADING, world_of
from game.shell.bindings import Actions
from game.shell.effects import Effects
from game.shell.scene import Scene
from game.widgets.box import Box
from game.widgets.painter import Painter
from game.widgets.ui import Ui

SECONDS, CHASE_BEGINS_AFTER = 30, 3
HOW = {
    "route": "Drag from the fox to the flag.",
    "scout": "Touch a number to look there.",
    "longest": "Touch the grass to drop a crate.",
    "fool": "Touch the grass to drop a crate.",
    "chase": "Touch the ground in front of it to drop a crate.",
    "slide": "Touch a tile beside the gap.",
    "park": "Touch an arrow to drive there.",
}


class Challenge(Scene):
    """Its scores go only to the day's list, never to the progress of the kiosk's owner."""

    def __init__(
        self,
        level: Level,
        effects: Effects,
        scores: DayScores,
        onward: Callable[[], object],
        menu: Callable[[], object],
    ) -> None:
        self.level, self.effects, self.scores = level, effects, scores
        self.onward, self.menu = onward, menu
        self._begin()

    def _begin(self) -> None:
        self.game_board = game_board_for(self.level, self.effects)
        self.round, self.seconds_left = self.game_board.round, float(SECONDS)
        self.round.on_result = self._record
        if isinstance(self.round, ChaseRound):
            self.round.start(after=CHASE_BEGINS_AFTER)

    def _record(self) -> None:
        if self.round.stars and self.round.counts:
            self.scores.add(self.level, self.round.score)

    def tick(self, seconds: float) -> bool:
        round_, before = self.round, ceil(self.seconds_left)
        if round_.phase == "moves" and (round_.has_begun or self.seconds_left < SECONDS):
            self.seconds_left = max(self.seconds_left - seconds, 0)
            if not self.seconds_left:
                round_.time_up()
        return round_.tick() or before != ceil(self.seconds_left)

    def actions(self, ui: Ui) -> Actions:
        round_ = self.round
        if round_.phase == "result":
            return {"again": self._begin, "next-level": self.onward}
        if round_.phase == "run":
            return {"go": round_.skip}
        if isinstance(round_, ChaseRound) or not round_.undoes:
            return {"again": self._begin}
        undo = round_.undo if round_.has_begun else None
        if round_.ends_itself:
            return {"undo": undo}
        return {"undo": undo, "go": round_.go if round_.is_complete else None}

    def _draw_clock(self, paint: Painter, row: Box) -> Box:
        world, (place, row) = world_of(paint.theme), row.cut_right(120, 10)
        plates.plate(paint, place := place.centred(place.w, 64))
        figure, label = place.inset(0, 6).cut_top(31)
        ink = world.ink if self.seconds_left > 5 else world.warning
        plates.centred_text(paint, str(ceil(self.seconds_left)), figure, HEADING, ink)
        words = "second left" if ceil(self.seconds_left) == 1 else "seconds left"
        plates.centred_text(paint, words, label, FINE, world.muted)
        return row

    def draw(self, ui: Ui) -> None:
        paint, round_, actions = ui.paint, self.round, self.actions(ui)
        top, _, bottom = level_view.rooms(paint.box)
        self.game_board.locked = round_.phase != "moves"
        self.game_board.draw(ui, paint.box, level_view.island_room(paint.box, round_))
        room = level_view.row_of_buttons(ui, top, [Button("menu", "More to try", "", self.menu)])
        room = self._draw_clock(paint, level_view.counter(paint, room, round_))
        today = ", ".join(map(debrief.figure, self.scores.of(self.level)))
        line = f"Today’s best: {today}" if today else "Be the first today!"
        level_view.heading(paint, top, room, round_.aim, line)
        level_view.confetti(paint, paint.box, round_)
        if round_.phase == "result":
            again = Button("again", "Try again", "", self._begin)
            onward = Button("next-level", "Next game →", "", self.onward)
            buttons = [again, onward] if round_.result.is_won else [onward, again]
            level_view.result_card(ui, paint.box, self.game_board, buttons)
            return
        labels = {"undo": "Undo", "again": "Start again"}
        buttons = [
            Button(name, labels[name], "", actions[name]) for name in labels if name in actions
        ]
        bottom = level_view.row_of_buttons(ui, bottom, buttons)
        if "go" in actions:
            label = "Skip" if round_.phase == "run" else round_.go_label
            bottom = level_view.main_button(ui, bottom, Button("go", label, "", actions["go"]))
        if round_.phase == "moves" and not (
            round_.has_begun or round_.ghost and round_.ghost.refusal
        ):
            plates.speech(paint, bottom, "fox", HOW[self.level.game], style=HEADING)
        else:
            level_view.speech(paint, bottom, round_)
