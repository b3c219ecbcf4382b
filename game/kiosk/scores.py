"""Today's best scores on each level. No names are asked for, and none are kept."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from core.errors import LabError
from core.play.level import Level
from core.spaces.level_keys import HIGHEST_SCORE
from core.spaces.source import read_text
from game.documents import storage

VERSION = 1
MOST = 5


class DayScores:
    """If their file cannot be written, the scores last as long as the kiosk runs."""

    def __init__(self, path: Path, today: Callable[[], date] = date.today) -> None:
        self.path, self.today = path, today
        self._day = ""
        self._scores: dict[str, list[float]] = {}
        with suppress(LabError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            kept = json.loads(read_text(path))
            self._day = kept["day"]
            self._scores = {
                key: [score for score in scores[:MOST] if 0 <= score <= HIGHEST_SCORE]
                for key, scores in kept["scores"].items()
            }

    def of(self, level: Level) -> list[float]:
        """Return today's scores on a level, the best first."""
        return self._scores.get(level.key, []) if self._day == self.today().isoformat() else []

    def add(self, level: Level, score: float) -> None:
        if self._day != (today := self.today().isoformat()):
            self._day, self._scores = today, {}
        ranked = sorted([*self.of(level), score], reverse=level.rules.has_walls)
        self._scores[level.key] = ranked[:MOST]
        text = json.dumps({"version": VERSION, "day": today, "scores": self._scores})
        with suppress(LabError):
            storage.write(self.path, text.encode(), make_folder=True)
