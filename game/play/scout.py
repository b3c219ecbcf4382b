"""Scout: the player is the search, and looks into the fog one place at a time."""

from core.layout import Place
from core.play import debrief, scoring
from core.play.debrief import Result
from core.play.level import GRID, Level
from core.play.scout import Scout
from game.play.round import LONGEST_THOUGHT, Ghost, Line, Round, Script
from game.shell.effects import Effects


class ScoutRound(Round):
    undoes = False
    """What has been seen cannot be unseen."""
    ends_itself = True

    def __init__(self, level: Level, effects: Effects) -> None:
        super().__init__(level, effects)
        self.layout = level.any_layout
        self.scout = Scout(level, [self.layout.start])
        self.verdict = scoring.judge(level)

    def _rewind(self) -> None:
        super()._rewind()
        self.rival = None

    @property
    def score(self) -> float:
        return self.scout.score

    @property
    def is_complete(self) -> bool:
        return self.scout.arrived

    @property
    def counts(self) -> bool:
        return self.scout.arrived and self.scout.is_shortest

    @property
    def has_begun(self) -> bool:
        return len(self.scout.picks) > 1

    @property
    def in_sight(self) -> set[Place] | None:
        """These places are clear of fog: those reached, and walls beside those looked at.

        It is None once the fog has lifted.
        """
        if self.phase != "moves":
            return None
        seen = {*self.scout.g, *[self.layout.goal] * (self.level.clue != "steps")}
        for x, y in self.scout.picks if self.layout.space == GRID else ():
            beside = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
            seen |= {cell for cell in beside if not self.layout.ground.is_open(cell)}
        return seen

    @property
    def clues(self) -> dict[Place, dict[str, str]]:
        values = {"steps": self.scout.g.__getitem__, "distance": self.scout.h}
        kinds = [kind for kind in values if self.level.clue in (kind, "both")]
        return {
            place: {kind: self.layout.shown(values[kind](place), 1) for kind in kinds}
            for place in self.scout.open
        }

    @property
    def lines(self) -> list[Line]:
        if self.phase == "thought":
            return [] if self.is_busy else [Line(scoring.way_of(self.verdict.robot), "rival")]
        if self.layout.goal not in self.scout.g:
            return []
        own = Line(self.scout.way_to(self.layout.goal), "fox" if self.is_complete else "preview")
        if self.phase == "result" and not self.counts:
            best = scoring.way_of(self.verdict.exact)
            return [Line(best, "other", label=debrief.figure(self.verdict.score)), own]
        return [own]

    def point(self, place: Place | None) -> None:
        is_open = self.phase == "moves" and place in self.scout.open
        self.ghost = Ghost(place, way=self.scout.way_to(place)) if is_open else None

    def press(self, place: Place) -> None:
        if place not in self.scout.open:
            if place not in self.scout.picks:
                self._refuse(Ghost(place, refusal="I can only look where there is a number."))
            return
        before, self.ghost = dict(self.scout.g), None
        self.scout.pick(place)
        for there, _ in self.scout.g.items() - before.items():
            self._animate(there)
        self.effects.closing_in(self.scout.h(place), self.scout.h(self.layout.start))
        if self.scout.arrived:
            self.go()

    def _run(self) -> Script:
        if self.scout.arrived:
            yield from self._walk(self.layout, self.scout.way_to(self.layout.goal), [])

    def _thought(self) -> Script:
        return self._show_search(self.verdict.robot, LONGEST_THOUGHT)

    @property
    def speech(self) -> tuple[str, str]:
        return ("fox", "Here I go!") if self.phase == "run" else super().speech

    def _prompt(self) -> tuple[str, str]:
        if self.layout.goal in self.scout.open:
            return "fox", "I can reach the flag! Click it once you are sure that no way is quicker."
        return "fox", self.layout.note or "Click a number to look there, and see what lies beyond."

    def _result(self) -> Result:
        if not self.scout.arrived:
            return Result("Time is up", "The flag is still out there.", False, "gloating")
        return debrief.of_scout(self.level, self.scout, self.verdict)
