"""One exercise, from the first pick to the summary, at one of three levels."""

from collections import Counter
from typing import NamedTuple

from core.errors import EditError, LabError
from core.layout import Layout, Place
from core.search.cost import INFINITE
from core.search.events import NO_PARENT
from core.spaces import values
from core.teaching.practice import mistakes
from core.teaching.practice.desk import STOP, Answer, Desk, Verdict
from core.teaching.practice.hints import Hint, hints
from core.teaching.practice.marking import next_due
from core.teaching.practice.mistakes import Mistake

LEVELS = {
    "pick": ("Pick only", "You pick each node, and the sums are done for you"),
    "compute": ("Pick and compute", "You also work out g and f for each neighbour"),
    "exam": ("Exam", "No hints, and no feedback until the end"),
}


class Aids(NamedTuple):
    """These make a lesson's turn shorter or kinder than the whole exercise."""

    any_tie: bool = False
    """If this is true, any open node that ties for first place may be taken."""
    sums: int | None = None
    """Once the student has typed this many right numbers, the rest are worked out for them."""
    way_back: bool = True
    """If this is false, the turn is over as soon as the search is."""
    after: int = 0
    """This many expansions have been done when the turn begins."""
    rival: str = ""
    """If this names a robot, a wrong pick is explained by that robot's rule, in few words."""


class Slip(NamedTuple):
    move: int
    """This many answers had been taken before the mistake."""
    row: int
    """The mistake was made in this row of the trace table."""
    mistake: Mistake


class Practice:
    """A student's turn. A wrong answer is explained and refused or, in an exam, taken and noted."""

    def __init__(self, layout: Layout, level: str = "compute", aids: Aids | None = None) -> None:
        self.layout, self.level, self.aids = layout, level, aids or Aids()
        self.slips: list[Slip] = []
        self.helped: set[int] = set()
        """These are the moves whose answer was given away."""
        self._begin()

    def _begin(self) -> None:
        self.desk = desk = Desk(self.layout)
        self.moves: list[Answer] = []
        self._passed_over: set[int] = set()
        self._right_sums = 0
        self._clear()
        while self.asks not in ("pick", "parent", "") or (
            self.asks == "pick" and desk.run.expanded < self.aids.after and not desk.arrived
        ):
            desk.do(desk.right())
        self._do_the_rest()

    def _clear(self) -> None:
        self.mistake: Mistake | None = None
        self.blamed: Place | None = None
        """This is the node that was wrongly clicked."""
        self.hinted = 0

    @property
    def is_exam(self) -> bool:
        return self.level == "exam"

    @property
    def asks(self) -> str:
        """This is the kind of question that is waiting, or empty once the exercise is over."""
        return self.desk.ask.what if self.desk.ask else ""

    def point(self, place: Place) -> None:
        """Take a click on a node as the answer to "pick" or "parent"."""
        desk, base = self.desk, self.layout.ground.node(place)
        if self.asks not in ("pick", "parent"):
            raise EditError("First answer the question below.")
        if self.asks == "pick" and desk.arrived and desk.arrived.parent != NO_PARENT:
            if base == desk.problem.base(desk.arrived.parent):  # To set off back is to stop.
                self._take(STOP)
        elif self.asks == "parent" and base == desk.problem.base(desk.question.node):
            return
        picking, there = self.asks == "pick", desk.event_of(base)
        mistake = self._of_pick(base) if picking else mistakes.of_parent(desk, base)
        if mistake and mistake.kind == "early-stop":
            mistake = mistake._replace(head="The goal is open, but it must wait its turn.")
        if self.is_exam and mistake:  # It must at least be possible to carry on from there.
            if there is None:
                raise EditError(f"{self.layout.label(place)} has not been reached.")
            if not picking and mistakes.step_between(desk, base, desk.question.node) is None:
                raise EditError(f"No step leads from there to {desk.name(desk.question.node)}.")
        self._give(there.node if there and (picking or mistake) else desk.right(), mistake)
        self.blamed = place if self.mistake else None

    def stop(self) -> None:
        if self.asks == "pick":
            self._give(STOP, self._of_pick(STOP))

    def _of_pick(self, base: int) -> Mistake | None:
        """Return the mistake in a pick. In an exam, passing over a node counts only once."""
        picked = self.desk.goal_event if base == STOP else self.desk.event_of(base)
        follows = self._passed_over and picked and picked == next_due(self.desk, self._passed_over)
        return (
            None
            if follows
            else mistakes.of_pick(self.desk, base, self.aids.any_tie, self.aids.rival)
        )

    def judge(self, verdict: Verdict) -> None:
        if self.asks == "verdict":
            self._give(verdict, mistakes.of_verdict(self.desk, verdict))

    def type(self, text: str) -> None:
        if self.asks not in ("g", "f"):
            return
        largest = INFINITE // 2 // self.layout.unit
        try:
            typed = round(values.decimal(self.asks, text, largest) * self.layout.unit)
        except LabError as error:
            raise EditError(f"Type {self.asks} as one number, such as 12 or 4.5.") from error
        mistake = mistakes.of_number(self.desk, typed)
        self._give(typed if mistake else self.desk.right(), mistake)

    def _give(self, answer: Answer, mistake: Mistake | None) -> None:
        if mistake:
            self._note(mistake)
        if mistake and not self.is_exam:
            self.mistake, self.blamed = mistake, None
            self.hinted = -abs(self.hinted)
        else:
            self._take(answer)

    def _note(self, mistake: Mistake) -> None:
        """Record a mistake, unless one of its kind was already made at this question."""
        move, row = len(self.moves), self.desk.run.expanded + (self.asks == "pick")
        if not any((slip.move, slip.mistake.kind) == (move, mistake.kind) for slip in self.slips):
            self.slips.append(Slip(move, row, mistake))

    def _take(self, answer: Answer) -> None:
        self._clear()
        if self.asks in ("g", "f") and len(self.moves) not in self.helped:
            self._right_sums += answer == self.desk.right()
        self.moves.append(answer)
        out_of_turn = self.asks == "pick" and answer != self.desk.right() and not self._ties(answer)
        if out_of_turn and (due := next_due(self.desk, self._passed_over)) and due.node != answer:
            self._passed_over.add(due.node)
        self.desk.do(answer)
        self._do_the_rest()

    def _ties(self, answer: Answer) -> bool:
        """Return whether a pick is allowed because it ties with the first in line."""
        desk, line = self.desk, self.desk.waiting.lineup()
        allowed = self.aids.any_tie and desk.run.guide.order == "f"
        return allowed and any(each.node == answer and each.f == line[0].f for each in line)

    @property
    def sums_are_done(self) -> bool:
        """Return whether g and f are worked out for the student."""
        enough = self.aids.sums is not None and self._right_sums >= self.aids.sums
        return self.level == "pick" or enough

    def _do_the_rest(self) -> None:
        """Answer whatever the student is not asked, up to their next question."""
        while self.asks and not self._is_for_the_student():
            self.desk.do(self.desk.right())

    def _is_for_the_student(self) -> bool:
        if self.asks in ("g", "f"):
            return not self.sums_are_done and self.desk.right() != INFINITE
        if self.asks == "verdict":
            return self.level != "pick"
        return self.aids.way_back or (self.asks == "pick" and self.desk.right() != STOP)

    def ask_for_a_hint(self) -> None:
        self.mistake, self.blamed = None, None
        self.hinted = min(abs(self.hinted) + 1, 3)
        if self.hinted == 3:
            self.helped.add(len(self.moves))

    @property
    def hint(self) -> Hint | None:
        """This is the hint on show. A mistake hides it, by making `hinted` negative."""
        return hints(self.desk, self.aids.any_tie)[self.hinted - 1] if self.hinted > 0 else None

    def show(self) -> str:
        """Give the right answer on the student's behalf, and return it in words."""
        words = hints(self.desk, self.aids.any_tie)[-1].words
        self.helped.add(len(self.moves))
        self._take(self.desk.right())
        return words

    def undo(self) -> None:
        """Take back the last answer. Only an exam, which said nothing of it, forgets a mistake."""
        moves = self.moves[:-1]
        self._begin()
        for answer in moves:
            self._take(answer)
        if self.is_exam:
            self.slips = [slip for slip in self.slips if slip.move < len(moves)]

    @property
    def tally(self) -> Counter[str]:
        return Counter(slip.mistake.kind for slip in self.slips)

    @property
    def unaided(self) -> int:
        """This counts the moves that were right at the first try."""
        faulty = self.helped | {slip.move for slip in self.slips}
        return sum(move not in faulty for move in range(len(self.moves)))

    @property
    def is_flawless(self) -> bool:
        return not (self.slips or self.helped)
