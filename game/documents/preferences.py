"""What the window remembers between launches."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from core.errors import LabError
from core.spaces.source import read_text
from game.documents import storage
from game.theme import TEXT_SIZES, THEMES

VERSION = 1
MOST_RECENT = 8
SWITCHES = ("reduce_motion", "sound_in_play", "sound_elsewhere")


@dataclass
class Preferences:
    theme: str = "light"
    text_size: str = "normal"
    recent: list[str] = field(default_factory=list)
    reduce_motion: bool = False
    sound_in_play: bool = True
    sound_elsewhere: bool = False

    @classmethod
    def load(cls, path: Path) -> "Preferences":
        """Read the preferences. A file that is missing or damaged gives the defaults."""
        try:
            kept = json.loads(read_text(path))
            theme = kept["theme"] if kept["theme"] in THEMES else cls.theme
            size = kept["text_size"] if kept["text_size"] in TEXT_SIZES else cls.text_size
            recent = [name for name in kept["recent"] if isinstance(name, str)]
            switches = {name: kept[name] for name in SWITCHES if isinstance(kept.get(name), bool)}
            return cls(theme, size, recent, **switches)
        except (LabError, ValueError, KeyError, TypeError, RecursionError):
            return cls()

    def save(self, path: Path) -> None:
        text = json.dumps({"version": VERSION, **asdict(self)}, indent=2)
        storage.write(path, text.encode(), make_folder=True)

    def note_recent(self, path: Path) -> None:
        others = [name for name in self.recent if name != str(path)]
        self.recent = [str(path), *others][:MOST_RECENT]
