"""Autosave: unsaved work is written after every change, so that not even a kill can lose it.

Each piece of work is one JSON file, `KIND-WINDOW-NAME.json`. One of the kind `open` was on screen,
and comes back at the next launch; an `aside` was left for another layout, and waits in the Open
dialog. While its window runs, no other window lists it.
"""

import json
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import LabError
from core.files import layout_text
from core.layout import Layout
from core.spaces.source import MAX_BYTES, TOO_LARGE
from core.spaces.table import space_of
from game.documents import storage
from game.documents.locks import WindowLock

VERSION = 2
"""Version 1 had one more field, which is no longer read."""
KINDS = ("open", "aside")


@dataclass(frozen=True)
class Work:
    layout: Layout
    path: Path | None  # The file that it came from.
    imported: bool
    stamp: storage.Stamp
    """The stamp of the source file tells whether someone has changed it since."""


Pending = dict[str, tuple[str, Work] | None]
"""Each name maps to the kind and the work to write, or to None if its file is to go."""


def _fields(file: Path) -> dict[str, Any]:
    try:
        kept: dict[str, Any] = json.loads(file.read_bytes())  # It is ours, so it may be any size.
        if kept["version"] > VERSION:
            raise LabError(f"{file} was written by a newer A* Lab")
        stamp = kept["stamp"] and (kept["stamp"][0], kept["stamp"][1])
        return {
            "layout": str(kept["layout"]),
            "path": Path(kept["path"]) if kept["path"] and "\0" not in kept["path"] else None,
            "imported": bool(kept["imported"]),
            "stamp": stamp or None,
        }
    except OSError as error:
        raise LabError(f"{file}: cannot be read: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise LabError(f"{file} is damaged, so the unsaved work in it cannot be opened") from error


def read(file: Path) -> Work:
    kept = _fields(file)
    kept["layout"] = layout_text.read(kept["layout"], str(file)).layout(place=True)
    return Work(**kept)


def came_from(file: Path, path: Path) -> bool:
    try:
        source = _fields(file)["path"]
    except LabError:
        return False
    return source is not None and storage.same_file(source, path)


class Autosaver:
    """Autosaving runs on a thread of its own, so that a slow disk never holds up a frame."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock = WindowLock(folder)
        self.failure: LabError | None = None
        """This says why some work is not on disk. That work stays pending, and is tried again."""
        self._pending: Pending = {}
        self._replaced: list[Path] = []
        self._due = False
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[tuple[Pending, list[Path], LabError | None]] | None = None

    def files(self, kind: str = "") -> list[Path]:
        """List this window's files, and those that no running window owns, newest first."""
        found = storage.listing(self.folder, (".json",))  # Before `others`, as locks come first.
        running = self.lock.others()
        free = [f for f in found if f.name.startswith(kind) and not running & {*f.stem.split("-")}]
        return sorted(free, key=lambda file: storage.stamp(file) or (0, 0), reverse=True)

    def tidy(self) -> None:
        """Remove the half-written files that kills have left."""
        if (left := storage.leftovers(self.folder)) and not self.lock.others():
            for file in left:
                storage.remove(file)

    def keep(self, name: str, work: Work, aside: bool = False) -> None:
        self._pending[name], self._due = ("aside" if aside else "open", work), True

    def drop(self, name: str) -> None:
        self._pending[name], self._due = None, True

    def replace(self, file: Path) -> None:
        """Remove a file whose work has been restored, but only once all work is safely written."""
        self._replaced.append(file)
        self._due = True

    def retry(self) -> None:
        self._due |= self.failure is not None

    def update(self) -> None:
        """Take note of finished writing, and begin any more that is due."""
        if self._writing and self._writing.done():
            writing, self._writing = self._writing, None
            failed, replaced, self.failure = writing.result()
            self._pending, self._replaced = failed | self._pending, replaced + self._replaced
        if self._due and not self._writing:
            self._writing = self._writer.submit(self._write, self._pending, self._replaced)
            self._pending, self._replaced, self._due = {}, [], False

    def flush(self) -> None:
        """Wait until everything has been tried."""
        self.update()
        while self._writing:
            self._writing.exception()
            self.update()

    def close(self) -> None:
        self.flush()
        self.lock.release()

    def _write(
        self, pending: Pending, replaced: list[Path]
    ) -> tuple[Pending, list[Path], LabError | None]:
        """Write what is pending. Return what is left undone, and why."""
        failed: Pending = {}
        failure = None
        for name, entry in pending.items():
            files = {kind: self.folder / f"{kind}-{self.lock.name}-{name}.json" for kind in KINDS}
            try:
                if entry:
                    self.lock.acquire()
                    storage.write(files.pop(entry[0]), _encoded(entry[1]), make_folder=True)
            except LabError as error:
                failed[name], failure = entry, error
            else:
                for file in files.values():
                    storage.remove(file)
        if failed:
            return failed, replaced, failure
        for file in replaced:
            storage.remove(file)
        return {}, [], None


def _encoded(work: Work) -> bytes:
    """Return the contents of a file of unsaved work, which may hold more than a save can."""
    text = space_of(work.layout).files.write(work.layout)
    if len(text) > MAX_BYTES:  # It could not be read back.
        raise LabError(f"As text, the layout {TOO_LARGE}.")
    kept = {
        "version": VERSION,
        "path": str(work.path) if work.path else None,
        "imported": work.imported,
        "stamp": work.stamp,
        "layout": text,
    }
    # A path may hold a lone surrogate, and Python's escape for one is JSON's too.
    return json.dumps(kept, ensure_ascii=False).encode(errors="backslashreplace")
