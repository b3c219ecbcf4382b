"""What a student has done so far: lessons, exercises, mistakes, and best scores."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from core.errors import LabError
from core.spaces.level_keys import HIGHEST_SCORE
from core.spaces.source import read_text
from core.teaching.practice.mistakes import KINDS
from core.teaching.practice.session import LEVELS
from game.documents import storage

T = TypeVar("T")
VERSION = 1


class Progress:
    """If its file cannot be written, progress lasts as long as the window."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stored: dict[str, Any] = {}
        """The whole file is kept, so that keys which are unknown here stay in it."""
        self._unwritten = False
        self._read()

    def _read(self) -> None:
        """Read the file or, if it is damaged, set it aside and read the copy of its last save."""
        for path in (self.path, self._copy) if self.path.exists() else ():
            with suppress(LabError, ValueError, RecursionError):
                if isinstance(kept := json.loads(read_text(path)), dict):
                    self._stored = kept
                    return
            with suppress(OSError):
                shutil.copyfile(path, path.with_suffix(".damaged"))

    @property
    def _copy(self) -> Path:
        return self.path.with_suffix(".copy.json")

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        if not self._unwritten:
            self._read()  # Another window may have added to it.
        yield self._stored
        self._stored, self._unwritten = {"version": VERSION, **self._stored}, True
        with suppress(LabError):
            for path in (self.path, self._copy):
                storage.write(path, json.dumps(self._stored, indent=2).encode(), make_folder=True)
            self._unwritten = False

    def _get(self, key: str, default: T) -> T:
        value: T = self._stored.get(key, default)
        return value if type(value) is type(default) else default

    @property
    def is_blank(self) -> bool:
        return not self._stored

    @property
    def lessons(self) -> list[str]:
        return self._get("lessons", list[str]())

    @property
    def level(self) -> str:
        level = self._get("level", "")
        return level if level in LEVELS else next(iter(LEVELS))

    @property
    def exercises(self) -> tuple[int, int]:
        """Return how many exercises have been finished, and how many of them unaided."""
        return self._get("exercises", 0), self._get("unaided", 0)

    @property
    def mistakes(self) -> Counter[str]:
        counts = self._get("mistakes", dict[str, int]()).items()
        return Counter({kind: n for kind, n in counts if kind in KINDS and type(n) is int})

    def best(self, level: str) -> float | None:
        score: Any = self._get("scores", dict[str, Any]()).get(level)
        return score if type(score) in (int, float) and 0 <= score <= HIGHEST_SCORE else None

    def note_score(self, level: str, score: float, more_is_better: bool) -> None:
        with self._changing() as kept:
            old, pick = self.best(level), max if more_is_better else min
            best = score if old is None else pick(old, score)
            kept["scores"] = self._get("scores", dict[str, Any]()) | {level: best}

    @property
    def days(self) -> list[str]:
        """On each of these dates, a level of the day earned a star."""
        return self._get("days", list[str]())

    def note_day(self, day: str) -> None:
        with self._changing() as kept:
            kept["days"] = self.days if day in self.days else [*self.days, day]

    @property
    def draft(self) -> str:
        """This is the text of the level that the player is making."""
        return self._get("draft", "")

    def keep_draft(self, text: str) -> None:
        with self._changing() as kept:
            kept["draft"] = text

    def begin(self) -> None:
        """Write the file, so that the next launch knows that this is no first visit."""
        with self._changing() as kept:
            kept["level"] = self.level

    def choose_level(self, level: str) -> None:
        with self._changing() as kept:
            kept["level"] = level

    def finish_lesson(self, name: str) -> None:
        with self._changing() as kept:
            kept["lessons"] = self.lessons if name in self.lessons else [*self.lessons, name]

    def finish_exercise(self, tally: Mapping[str, int], unaided: bool) -> None:
        with self._changing() as kept:
            done, alone = self.exercises
            kept["exercises"], kept["unaided"] = done + 1, alone + unaided
            counts = self.mistakes + Counter(tally)
            kept["mistakes"] = self._get("mistakes", dict[str, int]()) | counts
