"""Reading astar-lab.toml, the settings file that turns the program into a kiosk."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from core.errors import LabError, fault, quoted
from core.files import opening, toml
from core.jobs import finish
from core.layout import Layout
from core.play import levels
from core.play.level import check_size, is_level
from core.spaces import values
from core.spaces.source import read_text
from core.teaching import lesson_file
from core.teaching.lesson import Lesson
from game.kiosk.exhibits import Exhibit
from game.theme import TEXT_SIZES, THEMES

PLAYLIST = (
    *("to-and-fro", "corner-to-corner", "the-bait", "muddy-race", "city-blocks", "two-clues"),
    *("guard-the-flag", "high-street", "wrong-turn", "leave-it-open", "round-we-go"),
)
FIRST_GAME = "the-pond"
"""With the usual playlist, a visitor begins with this level, which nearly any way wins."""
LONGEST_IDLE = 86_400


@dataclass
class Config:
    kiosk: bool = False
    sound: bool = True
    reduce_motion: bool | None = None
    idle: float = 60.0
    theme: str | None = None
    text_size: str | None = None
    playlist: list[Exhibit] = field(default_factory=list)


def idle_seconds(key: str, text: str) -> float:
    if (seconds := values.decimal(key, text, LONGEST_IDLE)) <= 0:
        raise LabError(f"{key} must be more than 0 seconds")
    return seconds


def of_lesson(lesson: Lesson) -> Exhibit:
    return Exhibit(lesson.title, lesson)


def of_layout(layout: Layout, name: str) -> Exhibit:
    if not is_level(layout):
        return Exhibit(layout.name or name, layout)
    level = finish(levels.opened(layout))
    check_size(level)
    return Exhibit(layout.name or name, level)


def item(name: str, folder: Path | None = None) -> Exhibit:
    if name == "tour":
        return of_lesson(lesson_file.tour())
    if name in lesson_file.shipped():
        return of_lesson(lesson_file.named(name))
    if name.lower() in opening.level_names():
        return of_layout(opening.preset(name.lower()).layout(), name)
    if opening.as_path(name) is None:
        return of_layout(opening.from_name(name).layout(), "A layout")
    path = toml.beside(folder, name)
    if not path.suffix:
        known = ", ".join(["tour", *lesson_file.shipped(), *opening.PRESETS])
        cause = f"{quoted(name)} is no lesson, preset, level or file name"
        raise LabError(f"{cause}; choose from {known}, or see 'astar-lab play --list'")
    if path.suffix.lower() == ".toml":
        return of_lesson(lesson_file.from_file(path))
    return of_layout(opening.from_file(path).layout(place=True), path.stem)


def load(path: Path | None) -> Config:
    if path is None:
        return Config()
    words = read_text(path)
    config = Config(kiosk=True)
    for key, value in toml.parse_toml(words, str(path)).items():
        culprit = key
        try:
            if key != "playlist":
                setattr(config, key, _setting(key, value))
                continue
            if not (value and isinstance(value, list) and all(isinstance(n, str) for n in value)):
                raise LabError('playlist must be a list of names, such as ["tour", "walls"]')
            for culprit in value:
                config.playlist.append(item(culprit, path.parent))
        except LabError as error:
            raise fault(str(path), _line_of(words, key, culprit), str(error)) from error
    return config


def _setting(key: str, value: Any) -> object:
    if key == "idle":
        return idle_seconds(key, str(value))
    if key in ("theme", "text_size"):
        return values.choice(key, str(value), THEMES if key == "theme" else TEXT_SIZES)
    if key not in ("sound", "reduce_motion", "kiosk"):
        known = "playlist, idle, text_size, theme, sound, reduce_motion or kiosk"
        raise LabError(f"unknown key {quoted(key)}; use {known}")
    if not isinstance(value, bool):
        raise LabError(f"{key} must be true or false")
    return value


def _line_of(words: str, key: str, culprit: str) -> int:
    """Find the line of a bad key or entry by searching for it, as tomllib keeps no positions."""
    found = re.search(rf"""^[ \t\["']*{re.escape(key)}\b""", words, re.MULTILINE)
    begin = found.start() if found else 0
    entry = re.compile(rf"""["']{re.escape(culprit)}["']""").search(words, begin)
    return words.count("\n", 0, entry.start() if entry and culprit != key else begin) + 1
