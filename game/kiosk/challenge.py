"""A visitor's game: thirty seconds, plain words, and large buttons."""

from collections.abc import Callable
from math import ceil

from core.play import debrief, scoring
from core.play.level import Level
from game.kiosk.scores import DayScores
from game.play import drawing, score_card
from game.play.chase import ChaseRound
from game.play.grid_board import game_board_for
from game.shell.bindings import Actions
from game.shell.effects import Effects
from game.shell.scene import Scene
from game.theme import BANNER, BODY, GAP, HALL, LARGE, MARGIN, PAD, TITLE, TOUCH, mix
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.ui import Ui

SECONDS = 30
LABELS = {"undo": "Undo", "go": "Go, robot!", "again": "Play again", "next-level": "Next game"}
HOW = {
    "route": "Drag from the robot to the flag.",
    "longest": "Touch a square to build a wall.",
    "fool": "Touch a square to build a wall.",
    "chase": "Touch a square in front of it to build a wall.",
    "slide": "Touch a tile beside the gap.",
}


class Challenge(Scene):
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
        self.game_board, self.seconds_left = (
            game_board_for(self.level, self.effects),
            float(SECONDS),
        )
        self.round = self.game_board.round
        self.round.on_result = self._record
        if isinstance(self.round, ChaseRound):
            self.round.start(after=3)

    def _record(self, score: float) -> None:
        if scoring.stars(self.level, score, self.round.base):
            self.scores.add(self.level, score)

    def tick(self, seconds: float) -> bool:
        round_, before = self.round, ceil(self.seconds_left)
        if round_.phase == "moves":
            self.seconds_left = max(self.seconds_left - seconds, 0)
            if not self.seconds_left:
                round_.time_up()
        return round_.tick() or before != ceil(self.seconds_left)

    def actions(self, ui: Ui) -> Actions:
        round_ = self.round
        if round_.phase != "moves":
            return {"again": self._begin, "next-level": self.onward}
        if isinstance(round_, ChaseRound):
            return {"again": self._begin}
        undo, go = (
            round_.undo if round_.can_undo else None,
            round_.go if round_.is_complete else None,
        )
        return {"undo": undo, "go": go}

    def _words(self) -> tuple[str, str]:
        round_ = self.round
        if round_.ghost and round_.ghost.refusal:
            return round_.ghost.refusal, ""
        if round_.phase == "moves":
            game = self.level.game
            costly = game not in ("chase", "slide") and self.level.layout.grid.steepest > 1
            return self.level.aim, HOW[game] + (" Numbers cost extra." if costly else "")
        if round_.phase == "robot":
            return "Here goes the robot!", ""
        if not round_.is_complete:
            detail = "Try again!" if self.level.game == "slide" else "This is the robot’s way."
            return "Time is up.", detail
        praise = ("Not this time.", "Good!", "Very good!", "Brilliant!")[round_.stars]
        if self.level.game == "fool" and round_.stars:
            praise += " It missed the thin, short way."
        is_top = round_.stars and self.scores.of(self.level)[:1] == [round_.score]
        if self.level.game == "route" and round_.stars < 3:
            return praise, "The robot did better. Your way went wrong at the ring."
        return praise, "Nobody has done better today." if is_top else "Can you do better?"

    def draw(self, ui: Ui) -> None:
        paint, round_ = ui.paint, self.round
        side, card = paint.box.inset(MARGIN).cut_right(280, GAP)
        paint.card(card)
        head, rest = card.inset(PAD + 4, 10).cut_top(70, 4)
        key, board = rest.cut_bottom(26)
        self.game_board.locked = round_.phase != "moves"
        self.game_board.draw(ui, board)
        (title, detail), (upper, lower) = self._words(), head.cut_top(40)
        paint.caption(title, "", upper, HALL)
        paint.text(detail, lower, TITLE._replace(bold=False), paint.theme.muted)
        drawing.legend(paint, key, round_, BODY)
        foot, side = side.cut_bottom(3 * TOUCH + 16, GAP)
        self._draw_score(ui, side)
        choices = [(name, LABELS[name], action) for name, action in self.actions(ui).items()]
        choices.append(("menu", "More to try", self.menu))
        for (name, label, action), place in zip(choices[::-1], foot.rows(3, 8)[::-1], strict=False):
            look: Look = "primary" if name in ("go", "next-level") else "plain"
            button(ui, name, place, label, "", action, look, style=TITLE)

    def _draw_score(self, ui: Ui, card: Box) -> None:
        paint, theme, round_ = ui.paint, ui.paint.theme, self.round
        paint.card(card)
        row, rest = card.inset(18, PAD).cut_top(46, 6)
        number, track = row.cut_right(56, 6)
        track, colour = (
            track.centred(track.w, 12),
            theme.accent if self.seconds_left > 5 else theme.warning,
        )
        paint.fill(track, mix(theme.card, theme.muted, 0.15), 6)
        paint.fill(track._replace(w=track.w * ceil(self.seconds_left) / SECONDS), colour, 6)
        paint.text(str(ceil(self.seconds_left)), number, BANNER, colour, "right")
        row, rest = rest.cut_top(70)
        score_card.figure(paint, row, round_, [])
        row, rest = rest.cut_top(62, 8)
        score_card.bar(paint, row, round_)
        if self.level.rules.has_walls:
            row, rest = rest.cut_top(34, 10)
            score_card.walls_left(paint, row, round_)
        paint.rule(rest.x, rest.y, rest.w)
        row, rest = rest.cut_top(38)
        paint.text("Today’s best", row, LARGE.strong)
        best, plain = self.scores.of(self.level), TITLE._replace(bold=False)
        if not best:
            paint.text("Be the first!", rest.cut_top(30)[0], plain, theme.muted)
        own = best.index(round_.score) if round_.phase == "result" and round_.score in best else -1
        for place, score in enumerate(best[: int(rest.h // 28)]):
            row, rest = rest.cut_top(28)
            ink = theme.accent if place == own and round_.is_complete else theme.ink
            paint.text(f"{place + 1}.", row, plain, theme.muted)
            paint.text(debrief.figure(score), row.cut_left(34)[1], TITLE, ink)
            won = scoring.stars(self.level, score, round_.base)
            score_card.stars(paint, row.cut_right(66)[0], won, 22)
