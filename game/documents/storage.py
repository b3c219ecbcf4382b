"""Where files live, and how they are written without risk to what is already there."""

import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from glob import glob
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from core.errors import LabError, quoted

FOLDER_NAME = "A-star Lab"
SETTINGS_FILE = "astar-lab.toml"
HALF_WRITTEN = ".astar-lab-"
"""A file's name begins with this until all of it has been written."""
STALE_SECONDS = 60
MOUNTS = ("/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*")

Stamp = tuple[int, int] | None


@dataclass(frozen=True)
class Folders:
    documents: Path
    """This folder holds the user's own layouts and exports."""
    data: Path
    """This folder holds preferences, unsaved work and the log."""
    program: Path

    @classmethod
    def usual(cls) -> "Folders":
        if home := os.environ.get("ASTAR_LAB_HOME"):
            return cls(Path(home, "layouts"), Path(home), program_folder())
        import platformdirs

        documents = platformdirs.user_documents_path() / FOLDER_NAME
        return cls(documents, platformdirs.user_data_path("astar-lab", False), program_folder())

    @property
    def beside_program(self) -> Path:
        return self.program / "layouts"

    @property
    def settings(self) -> Path | None:
        """Find the kiosk's settings beside the program or, failing that, in the user's folders."""
        places = (folder / SETTINGS_FILE for folder in (self.program, self.documents, self.data))
        return next(filter(os.path.exists, places), None)


def program_folder() -> Path:
    """Return the folder of the executable or macOS app or, from source, the checkout."""
    if not getattr(sys, "frozen", False):
        return Path(__file__).resolve().parents[2]
    executable = Path(sys.executable).resolve()
    bundle = next((folder for folder in executable.parents if folder.suffix == ".app"), None)
    return (bundle or executable).parent


@contextmanager
def writing(path: Path, make_folder: bool = False) -> Iterator[BinaryIO]:
    """Write a file atomically: the data goes to a new file, which then replaces the old one."""
    if "\0" in str(path):
        raise LabError(f"{quoted(str(path))} cannot be the name of a file")
    target = Path(os.path.realpath(path))
    fresh = target.parent / f"{HALF_WRITTEN}{uuid.uuid4().hex}.tmp"
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            with path.open("wb") as file:
                yield file
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise LabError(f"{path} was not saved: the file is read-only")
        with fresh.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, fresh)
        fresh.replace(target)
    except OSError as error:
        raise LabError(f"{path} was not saved: {error.strerror}") from error
    finally:
        remove(fresh)
    sweep(target.parent, ours=make_folder)


def write(path: Path, data: bytes, make_folder: bool = False) -> None:
    with writing(path, make_folder) as file:
        file.write(data)


def unused(path: Path) -> Path:
    """Return this path or, if it is taken, one like it with a number."""
    others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in chain([path], others) if not os.path.lexists(each))


def remove(path: Path) -> None:
    """Delete a file, and ignore any failure."""
    with suppress(OSError):
        path.unlink()


def leftovers(folder: Path, ours: bool = True) -> list[Path]:
    """List half-written files. In the program's own folders, `.HEX.tmp` counts too."""
    pattern = rf"({re.escape(HALF_WRITTEN)}{'|[.]' if ours else ''})[0-9a-f]{{32}}\.tmp"
    try:
        return [folder / name for name in os.listdir(folder) if re.fullmatch(pattern, name)]
    except OSError:
        return []


def is_stale(path: Path) -> bool:
    """Return whether a file is too old for anyone to be still writing it."""
    seen = stamp(path)
    return seen is not None and time.time() - seen[0] / 1e9 > STALE_SECONDS


def sweep(folder: Path, ours: bool = True) -> None:
    for file in filter(is_stale, leftovers(folder, ours)):
        remove(file)


def same_file(one: Path, other: Path) -> bool:
    try:
        return one == other or one.samefile(other)
    except (OSError, ValueError):
        return False


def drives() -> list[Path]:
    """Return the root folder of each disk, including USB sticks."""
    if sys.platform == "win32":
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [Path(f"{chr(ord('A') + bit)}:\\") for bit in range(26) if present >> bit & 1]
    found = [Path(name) for place in MOUNTS for name in sorted(glob(place))]
    return [Path("/"), *filter(os.path.ismount, found)]


def listing(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """List a folder's visible files with these suffixes, by name. Ignore any failure."""
    try:
        found = [path for path in folder.iterdir() if path.name.lower().endswith(suffixes)]
        visible = [path for path in found if not path.name.startswith(".") and path.is_file()]
    except OSError:
        return []
    return sorted(visible, key=lambda path: path.name.lower())


def stamp(path: Path) -> Stamp:
    """Return a file's modification time and size, or None if it is missing."""
    try:
        status = path.stat()
    except (OSError, ValueError):  # The second for a name that no file can have.
        return None
    return status.st_mtime_ns, status.st_size
