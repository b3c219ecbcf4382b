"""Finding a file that a map names, such as its picture or a tileset, without leaving its folder."""

import os
from pathlib import Path, PureWindowsPath


def find(name: object, folder: Path | None, within: Path | None = None) -> Path | None:
    """Return the file of this name, or None unless it is in the map's folder or below it.

    The name is relative to `within`, if that is given. Maps often hold a path that leads elsewhere,
    or that only their maker's computer has. Then a file of the same name beside the map is taken.
    """
    if folder is None or not (isinstance(name, str) and name.isprintable()):
        return None
    typed = PureWindowsPath(name)  # Which understands both kinds of slash.
    path = Path(os.path.abspath((within or folder).joinpath(*typed.parts)))
    if typed.anchor or not path.is_relative_to(os.path.abspath(folder)):
        path = folder / typed.name
    try:
        return path if path.resolve().is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, RuntimeError):
        return None


def leads_out(name: str) -> bool:
    """Return whether a path, relative to a map, leaves the map's folder."""
    typed = PureWindowsPath(name)
    return bool(typed.anchor) or Path(os.path.normpath(Path(*typed.parts))).parts[:1] == ("..",)
