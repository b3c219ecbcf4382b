"""The player's results, as stars on levels, on the journey's stops, and on days in a row."""

from datetime import date, timedelta

from core.play import journey, levels, scoring
from core.play.journey import Stop
from core.play.level import Level
from game.documents.progress import Progress
from game.play.round import Round

LONGER = "-longer"
"""A scout's score is kept under a key with this ending if the way was not a shortest one."""


class Record:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self._bases: dict[str, float] = {}

    def note(self, round_: Round) -> None:
        key = round_.level.key + LONGER * (not round_.counts)
        self.progress.note_score(key, round_.score, round_.level.rules.has_walls)

    def best(self, level: Level) -> float | None:
        return self.progress.best(level.key)

    def stars(self, level: Level) -> int:
        if (best := self.best(level)) is None:
            return int(self.progress.best(level.key + LONGER) is not None)
        if level.key not in self._bases:
            self._bases[level.key] = levels.base_score(level) if level.rules.has_walls else 0
        return scoring.stars(level, best, self._bases[level.key])

    def stars_at(self, stop: Stop) -> int:
        """Return a stop's stars. A lesson has three once it is done, though none is counted."""
        if stop.number:
            return self.stars(levels.shipped()[stop.name])
        return 3 * (stop.name in self.progress.lessons)

    @property
    def due(self) -> Stop | None:
        return journey.next_stop(self.stars_at)

    def streak(self, today: date) -> int:
        """Count the days in a row with a star on a level of the day. Today may be still to come."""
        days, count = self.progress.days, 0
        last = today if today.isoformat() in days else today - timedelta(1)
        while (last - timedelta(count)).isoformat() in days:
            count += 1
        return count
