"""The student's turn at a small layout: what the board shows, and what is said to them."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from core.layout import Layout, Place
from core.search.cost import counted
from core.spaces.history import History
from core.teaching import trace
from core.teaching.practice.desk import Verdict
from core.teaching.practice.hints import prompt
from core.teaching.practice.session import Aids, Practice
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces.picture import Layers, Picture, picture_of
from game.spaces.table import board_for
from game.widgets.field import NUMERIC, Field

LAYERS = Layers(arrows=True, by_hand=True)


class Remark(NamedTuple):
    head: str
    detail: str
    colour: Literal["line", "accent", "good", "warning"]


class Turn:
    def __init__(
        self,
        layout: Layout,
        level: str,
        finished: Callable[[Practice], object] | None = None,
        aids: Aids | None = None,
        show: Layers = LAYERS,
    ) -> None:
        """`finished` is called the first time that the end is reached."""
        self.practice, self.show = Practice(layout, level, aids), show
        self.board = board_for(Editor(History(layout, None)))
        self.board.pick = self.point
        self.number = Field("", only=NUMERIC, keypad=".")
        self.focused: tuple[int, str] | None = None
        """This is the question for which the keyboard's focus was last moved."""
        self.by_key = False
        self._finished = finished
        self.message = "An exam is marked at the end." if self.practice.is_exam else ""
        """This message is shown until the next answer."""
        self._right = False

    def _answer(self, give: Callable[[], str | None]) -> None:
        practice, before = self.practice, len(self.practice.moves)
        did_sums = not practice.sums_are_done
        self.message = give() or ""
        if did_sums and practice.sums_are_done:
            self.message = "Right. From here on, the sums are done for you."
        self._right = len(practice.moves) > before and not (self.message or practice.is_exam)
        self.number.reset(self.number.text if practice.mistake else "")
        if not practice.asks and self._finished:
            self._finished(practice)
            self._finished = None

    def point(self, place: Place) -> None:
        if self.practice.asks:
            self._answer(partial(self.practice.point, place))

    def enter(self) -> None:
        self._answer(partial(self.practice.type, self.number.text))

    def actions(self) -> Actions:
        practice, asks = self.practice, self.practice.asks
        helps = bool(asks) and not practice.is_exam
        answers: dict[str, tuple[Callable[[], str | None], bool]] = {
            **{f"{v.value}-it": (partial(practice.judge, v), asks == "verdict") for v in Verdict},
            "stop": (practice.stop, asks == "pick" and practice.aids.way_back),
            "undo": (practice.undo, bool(practice.moves)),
            "show-me": (practice.show, helps),
        }
        return {
            **self.board.view_actions(),
            **{n: partial(self._answer, do) if now else None for n, (do, now) in answers.items()},
            "hint": practice.ask_for_a_hint if helps else None,
        }

    @property
    def remark(self) -> Remark:
        practice = self.practice
        if mistake := practice.mistake:
            return Remark(mistake.head, mistake.detail, "warning")
        head, detail, _ = prompt(practice.desk)
        if not practice.aids.way_back:
            head, detail = self._short_prompt(head, detail)
        if hint := practice.hint:
            return Remark(head, f"Hint {practice.hinted} of 3: {hint.words}", "accent")
        if self.message:
            detail = "" if practice.asks == "pick" else detail
            return Remark(self.message, f"{head} {detail}", "accent")
        if practice.is_exam and practice.slips and not practice.asks:
            return Remark(head, "That is by your own figures, which have a mistake.", "warning")
        if practice.is_exam and practice.is_flawless and not practice.asks:
            return Remark(f"Full marks! {head}", detail, "good")
        if self._right:
            return Remark(f"Right. {head}", detail, "good")
        return Remark(head, detail, "line")

    def _short_prompt(self, head: str, detail: str) -> tuple[str, str]:
        """Reword a prompt for a turn that ends by itself."""
        practice, run = self.practice, self.practice.desk.run
        if practice.asks == "pick":
            return head, "Click it."
        if run.found:
            return "You found the goal.", f"You expanded {counted(run.expanded, run.layout.noun)}."
        return head, detail

    def rows(self) -> list[trace.Row]:
        run = self.practice.desk.run
        return list(trace.rows(run, enumerate(run.timeline)))

    def picture(self) -> Picture:
        practice, desk = self.practice, self.practice.desk
        desk.run.state.seek(len(desk.run.timeline))
        picture, base = picture_of(desk.run, self.show), desk.problem.base
        picture.current = base(desk.taken.node) if practice.asks in ("verdict", "g", "f") else None
        ringed = [desk.ask.node] if desk.ask and practice.asks != "pick" else []
        for node in practice.hint.nodes if practice.hint else ringed:
            picture.rings.append((desk.layout.ground.place(base(node)), "accent"))
        if practice.blamed is not None:
            picture.rings.append((practice.blamed, "warning"))
        if practice.asks == "parent":
            picture.path = np.array([*map(base, desk.path[::-1])], np.int64)
        return picture
