"""The question on a lesson's page, and the answers that it has been given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from core.analysis.audit import Audit
from core.errors import EditError
from core.layout import Place
from core.search.cost import number
from core.teaching import questions
from core.teaching.lesson import Question
from core.teaching.questions import Reply
from game.activities.live_search import LiveSearch
from game.widgets.field import NUMERIC, Field


@dataclass
class Quiz:
    question: Question
    search: LiveSearch
    figures: Callable[[], Mapping[str, str]]
    on_finished: Callable[[], object]
    plain: bool = False
    audit: Audit | None = None
    reply: Reply | None = None
    chosen: int | None = None  # The last choice that was picked.
    pointed: Place | None = None  # The last node that was clicked.
    revealed: bool = False
    value: str = ""  # The right number, once it has been typed or shown.
    number: Field = field(default_factory=lambda: Field("", only=NUMERIC, keypad="."))

    @property
    def is_over(self) -> bool:
        return bool(self.reply and (self.reply[0] or self.question.predict))

    @property
    def pointing(self) -> bool:
        """Return whether the question is waiting for a node to be clicked."""
        return self.question.asks in questions.CLICKED and not self.is_over

    @property
    def typing(self) -> bool:
        return self.question.asks in questions.TYPED and not self.is_over

    def _say(self, reply: Reply) -> None:
        self.reply = reply
        if self.is_over:
            self.on_finished()

    def choose(self, index: int) -> None:
        if not self.is_over:
            self.chosen = index
            self._say(questions.of_choice(self.question, index))

    def point_at(self, place: Place) -> None:
        if self.pointing:
            run, cursor, self.pointed = self.search.run, self.search.playback.position, place
            self._say(questions.of_click(self.question, run, cursor, self.audit, place, self.plain))

    @property
    def _wanted(self) -> float | None:
        run, cursor = self.search.run, self.search.playback.position
        return questions.wanted(self.question, run, cursor, self.figures())

    def _restated(self, right: float) -> str:
        run, cursor = self.search.run, self.search.playback.position
        return questions.restated(self.question, run, cursor, right)

    def enter(self) -> None:
        self.number.selected = True
        right, why = questions.of_number(self.question, self.number.text, wanted := self._wanted)
        if right and wanted is not None:
            self.value = number(wanted, 2)
            why = why or self._restated(wanted)
        self._say((right, why))

    def check(self) -> None:
        """Mark a question that is answered by editing. It is right while its rule holds."""
        if self.question.asks == "until" and self.search.done:
            met = questions.holds(self.question.rule, self.figures())
            self.reply = (True, self.question.explain) if met else None

    def reveal(self) -> None:
        question, search, self.revealed = self.question, self.search, True
        if question.choices:
            self.choose(question.answer)
        elif self.typing and (wanted := self._wanted) is not None:
            self.value = number(wanted, 2)
            self._say((True, f"{self._restated(wanted)} {question.explain}"))
        elif self.pointing:
            place = questions.to_click(question, search.run, search.playback.position, self.audit)
            if place is None:
                raise EditError("On this layout there is none.")
            self.point_at(place)
