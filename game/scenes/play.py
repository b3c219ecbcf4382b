"""The Play page: the journey's map, the shelves of levels, and whichever level is being played."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from core.files import share
from core.jobs import Job
from core.layout import Layout
from core.play import debrief, journey, levels, making
from core.play.journey import STOPS, Stop
from core.play.level import Level
from core.spaces.level_keys import LEVEL_KEYS
from game.documents.editor import Editor
from game.documents.progress import Progress
from game.play import art, level_view, map_view, plates, scenery, shelves
from game.play.boards import NAME as FIELD
from game.play.boards import GameBoard, game_board_for
from game.play.chase import ChaseRound
from game.play.level_view import Button
from game.play.maker import Maker
from game.play.record import Record
from game.play.round import Round
from game.play.theme import HEADING, world_of
from game.play.walls import WallRound
from game.shell.app import App
from game.shell.bindings import COMMANDS, Actions
from game.shell.scene import PageScene
from game.theme import TOP_BAR
from game.widgets import clipboard
from game.widgets.box import Box
from game.widgets.ui import Ui

BACK_TO = {"map": "Map", "games": "Games", "day": "Today", "maker": "Edit"}


def _command(name: str, actions: Actions, label: str = "") -> Button:
    return Button(name, label or COMMANDS[name].label, COMMANDS[name].tip, actions.get(name))


class Play(PageScene):
    own_layout = True

    def __init__(
        self,
        app: App,
        progress: Progress,
        editor: Editor,
        teach: Callable[[str], object],
        explore: Callable[[Layout], object],
        exam: Callable[[], object],
    ) -> None:
        """`teach` opens a lesson by its name, `explore` shows a layout, and `exam` sets one."""
        self.exam = exam
        self.app, self.editor, self.teach, self.explore = app, editor, teach, explore
        self.record = Record(progress)
        self.screen = "map"
        """This screen is on show unless a level is, and leaving a level comes back to it."""
        self.game_board: GameBoard | None = None
        self._left: dict[str, GameBoard] = {}
        """This holds the boards that were left with moves on them, by the keys of their levels."""
        self._stars_before = 0
        self.maker = Maker(progress)
        self._day, self._daily = date.today(), dict[str, Level]()

    @property
    def has_board(self) -> bool:
        """Play has no board for the projector, since a game is large already."""
        return False

    @property
    def fills_window(self) -> bool:
        return self.game_board is not None or self.screen == "maker"

    @property
    def round(self) -> Round:
        assert self.game_board
        return self.game_board.round

    @property
    def level(self) -> Level:
        return self.round.level

    def _leave(self) -> None:
        """Leave any level, and keep its unfinished moves."""
        self.app.jobs.stop("level")
        if self.game_board and self.round.has_begun and self.round.phase == "moves":
            self.round.pause()
            self._left[self.level.key] = self.game_board
        self.game_board = self.app.ui.focus = None

    def show(self, screen: str) -> None:
        self._leave()
        self.screen = screen
        if screen == "day":
            self.app.jobs.start("Making today’s boards", self._make_the_days_boards(), lane="level")

    def begin(self, level: Level) -> None:
        """Turn to a level whose par is known. Any moves that were left on it are still there."""
        self._leave()
        self.game_board = self._left.pop(level.key, None) or game_board_for(level, self.app.effects)
        self.round.level, self.round.on_result = level, self._note_result
        self._stars_before = self.record.stars(level)

    def go_to(self, stop: Stop) -> None:
        self.show("map")
        if stop.number:
            self.begin(levels.shipped()[stop.name])
        else:
            self.teach(stop.name)

    def _again(self) -> None:
        level, self.game_board = self.level, None
        self.begin(level)

    def _retry(self) -> None:
        """Play the level again. Crates stay where they were put, so that one can be moved."""
        if isinstance(round_ := self.round, WallRound):
            round_.go_back()
            self._stars_before = self.record.stars(self.level)
        else:
            self._again()

    def _note_result(self) -> None:
        self.record.note(self.round)
        if self.round.stars and self.level in self._daily.values():
            self.record.progress.note_day(self._day.isoformat())

    def _onward(self) -> None:
        """Go on along the journey or, for a level that was picked elsewhere, along its game."""
        level, stop = self.level, journey.stop_of(self.level.name)
        later = [each for each in levels.of_game(level.game) if level.name]
        later = later[[each.name for each in later].index(level.name) + 1 :] if later else []
        if stop and self.screen == "map" and stop.number < len(stop.island.levels):
            self.go_to(STOPS[STOPS.index(stop) + 1])
        elif later and self.screen != "maker" and (self.screen == "games" or not stop):
            self.begin(later[0])
        else:
            self.show(self.screen)

    def _make_the_days_boards(self) -> Job[None]:
        if self._day != date.today():
            self._day, self._daily = date.today(), {}
        for board in levels.DAILY:
            if board not in self._daily:
                self._daily[board] = yield from levels.of_the_day(self._day, board)

    def _test(self) -> None:
        def test(layout: Layout) -> Job[None]:
            self.begin((yield from making.ready(layout)))

        self.app.jobs.start("Working out the par", test(self.maker.layout), lane="level")

    def _challenge(self) -> None:
        best = self.record.best(self.level)
        clipboard.copy(share.write(replace(self.level, beat=best).as_layout()))
        score = "" if best is None else f", with your {debrief.dare(self.level, best)}"
        self.app.notices.tell(f"Copied this level{score}. Send it; your friend presses Ctrl+V.")

    def _to_explore(self) -> None:
        layout = self.round.searched
        extras = tuple(pair for pair in layout.extras if pair[0].lower() not in LEVEL_KEYS)
        self.explore(layout.but(extras=extras, note=""))

    def tick(self, seconds: float) -> bool:
        return bool(self.game_board) and not self.app.ui.layers and self.round.tick()

    def actions(self, ui: Ui) -> Actions:
        due = self.record.due if not self.game_board else None
        actions: dict[str, Callable[[], object] | None] = {
            "daily": partial(self.show, "day"),
            "all-games": partial(self.show, "games"),
            "make-level": partial(self.show, "maker"),
        }
        if self.game_board:
            return {**actions, **self._level_actions()}
        if self.screen == "maker":
            history = self.maker.history
            actions["undo"] = history.undo if history.can_undo else None
            actions["redo"] = history.redo if history.can_redo else None
            actions["go"] = self._test if self.maker.outlook[1] else None
        if self.screen != "map":
            return actions | {"to-map": partial(self.show, "map")}
        return actions | {"go": partial(self.go_to, due) if due else actions["all-games"]}

    def _level_actions(self) -> Actions:
        round_, phase = self.round, self.round.phase
        actions = {
            "to-map": round_.stop_thinking
            if phase == "thought"
            else partial(self.show, self.screen),
            "again": self._again,
            "next-level": self._onward,
            "challenge": self._challenge,
            "search": round_.think if phase == "result" else None,
            "go": self._main().press,
        }
        if round_.undoes:
            actions["undo"] = round_.undo if round_.has_begun and phase == "moves" else None
        if phase == "moves" and isinstance(round_, WallRound):
            actions["search"] = round_.toggle_search
        if phase == "moves" and isinstance(round_, ChaseRound):
            actions["one-step"] = round_.turn_by_turn
        return actions

    def _main(self) -> Button:
        """Return the one thing that the level wants the player to do next."""
        round_, tip = self.round, COMMANDS["go"].tip
        if round_.phase == "result" and round_.result.is_won and self.screen == "maker":
            return Button("main", "Send →", COMMANDS["challenge"].tip, self._challenge)
        if round_.phase == "result" and round_.result.is_won:
            stop = journey.stop_of(self.level.name) if self.screen == "map" else None
            is_last = stop and stop.number == len(stop.island.levels)
            return Button(
                "main",
                "Sail on →" if is_last else "Next →",
                COMMANDS["next-level"].tip,
                self._onward,
            )
        if round_.phase == "result":
            return Button("main", "Try again", tip, self._retry)
        if round_.phase != "moves" and round_.is_busy:
            return Button("main", "Skip", tip, round_.skip)
        if round_.phase == "thought":
            return Button("main", "Done", tip, round_.stop_thinking)
        label = "Pause" if isinstance(round_, ChaseRound) and round_.running else round_.go_label
        return Button("main", label, tip, round_.go if round_.is_complete else None)

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        window = ui.paint.box
        if self.game_board:
            self._draw_level(ui, window, self.game_board, actions)
        elif self.screen == "maker":
            test = Button("main", "Test →", "Play it yourself, and then send it", actions["go"])
            buttons = _command("to-map", actions, "← Map"), _command("undo", actions), test
            self.maker.draw(ui, buttons, self.editor.layout, self.explore)
        elif self.screen == "map":
            self._draw_map(ui, window.cut_top(TOP_BAR)[1], actions)
        else:
            self._draw_shelves(ui, window.cut_top(TOP_BAR)[1], actions)

    def _draw_map(self, ui: Ui, box: Box, actions: Actions) -> None:
        paint, record, due = ui.paint, self.record, self.record.due
        map_view.draw(ui, box, record.stars_at, due, self.go_to)
        top, _, bottom = level_view.rooms(box)
        earned = [record.stars_at(stop) for stop in STOPS if stop.number]
        tally = f"{sum(earned)} / {3 * len(earned)}"
        plates.plate(paint, place := top.cut_right(paint.width(tally, HEADING) + 72)[0])
        star, words = place.inset(10, 0).cut_left(40)
        paint.centre(art.star(paint.pixels(36), world_of(paint.theme), True), star.cx, star.cy)
        plates.centred_text(paint, tally, words, HEADING)
        daily = _command("daily", actions, f"Level of the day{self._streak(' · ')}")
        others = _command("all-games", actions), _command("make-level", actions)
        level_view.row_of_buttons(ui, bottom, [daily, *others])
        if all(earned):
            self._draw_ending(ui, box)
        label = (
            "Start →" if due == STOPS[0] and not any(earned) else "Carry on →" if due else "More →"
        )
        level_view.main_button(ui, bottom, _command("go", actions, label)._replace(name="main"))

    def _draw_ending(self, ui: Ui, box: Box) -> None:
        """Celebrate a journey whose every level has a star, and offer the last step."""
        top = level_view.rooms(box)[0]
        exam = Button(
            "exam", "Be A* yourself →", "An exam on a graph that you have not seen", self.exam
        )
        place = top.cut_left(plates.width_for(ui.paint, exam.label) + 16)[0]
        plates.plate(ui.paint, card := place._replace(h=2 * place.h + 16).inset(-6))
        plates.centred_text(ui.paint, "Journey’s end!", card.cut_top(place.h + 8)[0], HEADING)
        place = card.inset(8, 12).cut_bottom(place.h)[0]
        plates.button(ui, exam.name, place, exam.label, exam.tip, exam.press, "done")

    def _streak(self, before: str = "") -> str:
        streak = self.record.streak(date.today())
        return f"{before}{streak} in a row" if streak else ""

    def _draw_shelves(self, ui: Ui, box: Box, actions: Actions) -> None:
        top, middle, bottom = level_view.rooms(box)
        middle = middle._replace(h=box.bottom - middle.y)
        scenery.sea(ui.paint, box)
        room = level_view.row_of_buttons(ui, top, [_command("to-map", actions, "← Map")])
        if self.screen == "games":
            level_view.heading(ui.paint, top, room, "All games", "Nothing is locked")
            shelves.all_games(ui, middle, self.record, self.begin)
        else:
            line = (
                f"Longest way, with crates. A star each day keeps your streak{self._streak(': ')}"
            )
            level_view.heading(ui.paint, top, room, "Level of the day", line)
            shelves.of_the_day(ui, middle, self._daily, self.record, self.begin)

    def _draw_level(self, ui: Ui, window: Box, board: GameBoard, actions: Actions) -> None:
        paint, round_, level = ui.paint, board.round, board.round.level
        top, _, bottom = level_view.rooms(window)
        board.draw(ui, window, level_view.island_room(window, round_))
        if round_.phase != "moves" and ui.focus == FIELD:
            ui.focus = None
        back = "Back" if round_.phase == "thought" else BACK_TO[self.screen]
        room = level_view.row_of_buttons(ui, top, [_command("to-map", actions, f"← {back}")])
        room = level_view.counter(paint, room, round_)
        room = level_view.stars_plate(paint, room, max(self._stars_before, int(round_.landed)))
        stop = journey.stop_of(level.name)
        where = stop and f"{stop.island.title} · {stop.number} of {len(stop.island.levels)}"
        line = " · ".join(filter(None, [where, level.title[:60], level_view.target(round_)]))
        level_view.heading(paint, top, room, round_.aim, line)
        level_view.confetti(paint, window, round_)
        if round_.phase == "result":
            self._draw_result(ui, window, actions)
            return
        buttons = [_command(it, actions) for it in ("undo", "again", "one-step") if it in actions]
        if round_.phase == "thought":
            tip = "Step through this search, and change it"
            buttons = [Button("explore", "Open in Explore", tip, self._to_explore)]
        elif level.game in ("slide", "park") and round_.phase == "moves":
            buttons.append(Button("show-me", "Show me", "Watch the rival solve it", round_.think))
        room = level_view.row_of_buttons(ui, bottom, buttons)
        if round_.phase != "moves" or not round_.ends_itself:
            room = level_view.main_button(ui, room, self._main())
        level_view.speech(paint, room, round_)

    def _draw_result(self, ui: Ui, window: Box, actions: Actions) -> None:
        assert self.game_board
        round_ = self.round
        buttons = [_command("search", actions, f"See how {round_.character.name} thought")]
        if self.screen == "maker" and round_.result.is_won:
            buttons.append(_command("next-level", actions, "Edit"))
        elif self.screen == "maker":
            buttons.append(_command("challenge", actions, "Send it"))
        elif not round_.result.is_won:
            buttons.append(_command("next-level", actions, "Skip it"))
        elif round_.stars < 3:
            buttons.append(Button("retry", "Try again", "Go for three stars", self._retry))
        else:
            buttons.append(_command("challenge", actions, "Dare a friend"))
        level_view.result_card(ui, window, self.game_board, [*buttons, self._main()])
