"""The Play page: a level on the left, and its score and the other levels on the right."""

from dataclasses import replace
from datetime import date
from functools import partial

from core.errors import LabError
from core.files import share
from core.jobs import Job
from core.play import debrief, levels, scoring
from core.play.level import GAMES, Level, check_size
from game.dialogs.make_level import MakeLevel
from game.documents.editor import Editor
from game.documents.progress import Progress
from game.play import art, drawing, score_card
from game.play.chase import ChaseRound
from game.play.grid_board import CellBoard, game_board_for
from game.play.round import Round
from game.play.slide_board import SlideBoard
from game.shell.app import App
from game.shell.bindings import COMMANDS, Actions
from game.shell.buttons import command_button
from game.shell.scene import PageScene
from game.theme import BODY, CONTROL, LABEL, LARGE, PAD, SMALL, TITLE, mix
from game.views.arrangement import columns
from game.widgets import clipboard
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.menu import Item, dropdown
from game.widgets.ui import Ui

ACROSS = 5


class Play(PageScene):
    own_layout = in_parts = True
    game_board: CellBoard | SlideBoard

    def __init__(self, app: App, progress: Progress, editor: Editor) -> None:
        self.app, self.progress, self.editor = app, progress, editor
        self._bases: dict[str, float] = {}
        self._withheld: dict[str, float | None] = {}
        self._left: dict[str, CellBoard | SlideBoard] = {}
        """This holds the boards that were left with moves on them, by the keys of their levels."""
        self._start(self._next_in(next(iter(GAMES))))

    @property
    def has_board(self) -> bool:
        """Play has no board for the projector, since a game is large already."""
        return False

    @property
    def round(self) -> Round:
        return self.game_board.round

    @property
    def level(self) -> Level:
        return self.round.level

    def begin(self, level: Level) -> None:
        """Turn to a level whose par is known. Any moves that were made on it are still there."""
        self.app.jobs.stop("level")
        if self.round.can_undo:
            self.round.pause()
            self._left[self.level.key] = self.game_board
        left = self._left.pop(level.key, None)
        # A result speaks of the par and of a friend's score, which a challenge may have changed.
        if left and (left.round.level == level or left.round.phase == "moves"):
            self.game_board, left.round.level = left, level
        else:
            self._start(level)

    def _start(self, level: Level) -> None:
        """Lay out a level with no moves made."""
        self.app.jobs.stop("level")
        self.game_board = game_board_for(level, self.app.effects)
        self.round.on_result = self._record

    def open(self, job: Job[Level]) -> None:
        def play() -> Job[None]:
            self.begin((yield from job))

        self.app.jobs.start("Working out the par", play(), lane="level")

    def _record(self, score: float) -> None:
        self._withheld[self.level.key] = self.progress.best(self.level.key)
        self.progress.note_score(self.level.key, score, self.level.rules.has_walls)

    def _best(self, level: Level) -> float | None:
        """Return a level's best score, but not a new one while the robot still has its turn."""
        if level.key in self._withheld and (level.key, "robot") == (
            self.level.key,
            self.round.phase,
        ):
            return self._withheld[level.key]
        return self.progress.best(level.key)

    def _stars(self, level: Level) -> int:
        if (best := self._best(level)) is None:
            return 0
        if level.key not in self._bases:
            self._bases[level.key] = levels.base_score(level)
        return scoring.stars(level, best, self._bases[level.key])

    def _next_in(self, game: str) -> Level:
        """Return the first of a game's levels that has the fewest stars."""
        return min(levels.of_game(game), key=self._stars)

    def _following(self) -> Level | None:
        names = list(levels.shipped())
        index = names.index(self.level.name) + 1 if self.level.name else len(names)
        return levels.shipped()[names[index]] if index < len(names) else None

    def _challenge(self) -> None:
        best = self.progress.best(self.level.key)
        clipboard.copy(share.write(replace(self.level, beat=best).as_layout()))
        score = "" if best is None else f", with your {debrief.figure(best)} to beat"
        self.app.notices.tell(f"Copied this level{score}. Send it; your friend presses Ctrl+V.")

    def _make(self, level: Level) -> None:
        def job() -> Job[Level]:
            made = yield from levels.ready(level)
            if made.walls and made.reaches(base, made.par or 0):
                raise LabError("No walls were found that raise the score. Allow more, or edit it.")
            if self.editor.layout is source:
                self.editor.history.change(made.as_layout())
            return made

        check_size(level)
        source, base = self.editor.layout, levels.base_score(level)
        self.open(job())

    def tick(self, seconds: float) -> bool:
        return not self.app.ui.layers and self.round.tick()

    def _toggle_search(self) -> None:
        self.round.showing_search = not self.round.showing_search

    def actions(self, ui: Ui) -> Actions:
        round_, following = self.round, self._following()
        is_secret = self.level.game == "route" and round_.phase != "result"
        actions = {
            "go": round_.go if round_.is_complete or self.level.game == "slide" else None,
            "undo": round_.undo if round_.can_undo else None,
            "again": partial(self._start, self.level),
            "search": None if is_secret else self._toggle_search,
            "next-level": partial(self.begin, following) if following else None,
            "daily": lambda: self.open(levels.of_the_day(date.today())),
            "challenge": self._challenge,
            "make-level": lambda: MakeLevel(ui, self.editor.layout, self._make).open(),
        }
        if self.level.game == "slide":
            del actions["search"]
        if isinstance(round_, ChaseRound):
            actions["one-step"] = round_.turn_by_turn if round_.phase == "moves" else None
        return actions

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        paint, round_ = ui.paint, self.round
        card, side = columns(box)
        paint.card(card)
        head, rest = card.inset(18, 10).cut_top(50 if card.w > 600 else 66, 4)
        foot, rest = rest.cut_bottom(42)
        key, board = rest.cut_bottom(26)
        self.game_board.draw(ui, board)
        refused = round_.ghost and round_.ghost.refusal
        title, detail = round_.words
        colour = paint.theme.warning if refused else None
        if paint.width(title, TITLE) > head.w or paint.width(detail) > head.w:
            paint.caption(title, detail, head, LARGE, colour)
        else:
            upper, lower = head.cut_top(50)[0].cut_top(28)
            paint.text(title, upper, TITLE, colour)
            paint.text(detail, lower, BODY, paint.theme.muted)
        drawing.legend(paint, key, round_)
        facts = round_.score, round_.phase, round_.landed, len(round_.walls), round_.is_complete
        upper, lower = side.cut_top(min(max(side.h * 0.44, 216), 304), 10)
        self._draw_buttons(ui, foot, self.actions(ui))
        ui.part("score", partial(self._draw_score, ui, upper), facts)
        ui.part("levels", partial(self._draw_levels, ui, lower, actions), round_.phase)

    def _draw_buttons(self, ui: Ui, row: Box, actions: Actions) -> None:
        round_, paint = self.round, ui.paint
        main, row = row.cut_right(min(170, row.w * 0.25), 8)
        names = [name for name in ("undo", "again", "search", "one-step") if name in actions]
        labels = [COMMANDS[name].label for name in names]
        if sum(paint.width(label, LABEL.strong) + 18 for label in labels) > row.w:
            labels = [label.split()[-1].capitalize() for label in labels]
        places = row.inset(0, 3).row_of([paint.width(each, LABEL.strong) for each in labels], 6, 16)
        for name, label, place in zip(names, labels, places, strict=True):
            look: Look = "on" if name == "search" and round_.showing_search else "plain"
            button(ui, name, place, label, COMMANDS[name].tip, actions[name], look)
        name, label = "go", "Skip" if round_.phase == "robot" else "Go, robot!"
        if round_.phase != "robot" and self.level.game == "slide" and not round_.is_complete:
            label = "Show me"
        elif isinstance(round_, ChaseRound) and round_.running:
            label = "Pause"
        elif round_.phase == "result" and round_.stars and actions["next-level"]:
            name, label = "next-level", "Next level"
        elif round_.phase == "result" and (round_.stars == 3 or isinstance(round_, ChaseRound)):
            name, label = "again", "Play again"
        button(ui, "main", main, label, COMMANDS[name].tip, actions[name], "primary", style=LARGE)

    def _draw_score(self, ui: Ui, card: Box) -> None:
        paint, level, round_ = ui.paint, self.level, self.round
        paint.card(card)
        names = [each.name for each in levels.of_game(level.game)]
        place = f" · level {names.index(level.name) + 1}" if level.name else ""
        row, rest = card.inset(20, PAD).cut_top(20)
        paint.text(level.rules.title + place, row, BODY, paint.theme.muted)
        row, rest = rest.cut_top(28)
        paint.text(level.title, row, TITLE)
        foot, rest = rest.cut_bottom(min(rest.h * 0.24, 48), 6)
        upper, lower = rest.cut_top(rest.h * 0.54)
        aside = [f"{level.standing}: {debrief.figure(level.par or 0)}"]
        if level.beat is not None:
            aside.insert(0, f"your friend: {debrief.figure(level.beat)}")
        elif (best := self._best(level)) is not None:
            aside.insert(0, f"your best: {debrief.figure(best)}")
        score_card.figure(paint, upper, round_, aside)
        score_card.bar(paint, lower, round_)
        paint.rule(foot.x, foot.y, foot.w)
        foot = foot.cut_bottom(min(foot.h - 6, 32))[0]
        if level.rules.has_walls:
            score_card.walls_left(paint, foot, round_)
        else:
            paint.text("Lower is better.", foot, BODY, paint.theme.muted)

    def _games(self) -> list[Item]:
        def item(key: str) -> Item:
            game, begin = GAMES[key], partial(self.begin, self._next_in(key))
            return Item(game.title, game.aim, begin, key == self.level.game, self._tally(key))

        return [item(key) for key in GAMES]

    def _tally(self, game: str) -> str:
        listed = levels.of_game(game)
        return f"{sum(map(self._stars, listed))} of {3 * len(listed)} stars"

    def _draw_levels(self, ui: Ui, card: Box, actions: Actions) -> None:
        paint, theme, game = ui.paint, ui.paint.theme, self.level.game
        paint.card(card)
        gap = 14 if card.h > 340 else 8
        row, rest = card.inset(18, gap).cut_top(CONTROL, gap)
        dropdown(ui, "games", row.cut_left(160)[0], GAMES[game].title, "Every game", self._games)
        paint.text(self._tally(game), row, LABEL, theme.muted, "right")
        row, rest = rest.cut_bottom(CONTROL, gap)
        for name, place in zip(("challenge", "make-level"), row.columns(2, 6), strict=True):
            command_button(ui, name, place, actions)
        day, rest = rest.cut_bottom(min(rest.h * 0.3, 62), gap)
        rows = rest.cut_top(min(rest.h, 160))[0].rows(2, 8)
        places = [place for row in rows for place in row.columns(ACROSS, 8)]
        for number, (level, place) in enumerate(zip(levels.of_game(game), places, strict=False), 1):
            look: Look = "on" if level.key == self.level.key else "plain"
            button(ui, f"level.{number}", place, "", level.title, partial(self.begin, level), look)
            upper, lower = place.inset(0, place.h * 0.1).rows(2)
            paint.text(str(number), upper, LARGE.strong, align="centre")
            score_card.stars(paint, lower, self._stars(level), min(17, place.w / 3.4))
        paint.fill(day, mix(theme.card, art.GOLD, 0.2), 8)
        place, words = day.inset(12, 0).cut_right(56, 4)
        upper, lower = words.centred(words.w, 38).rows(2)
        paint.text("Level of the day", upper, LABEL.strong)
        paint.text("The same for everyone today", lower, SMALL, theme.muted)
        button(
            ui, "daily", place.centred(56, CONTROL), "Play", COMMANDS["daily"].tip, actions["daily"]
        )
