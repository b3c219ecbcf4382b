"""Which windows are still running. Each holds a lock, which the system frees even after a kill."""

import uuid
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.documents import storage

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_SECONDS = 2
"""This outwaits another window that is only testing the lock."""


def _lock(folder: Path, name: str) -> "BaseFileLock":
    from filelock import FileLock  # Slow to load, and not needed until there is unsaved work.

    return FileLock(folder / f"{name}.lock", thread_local=False)


class WindowLock:
    """A lock that marks this window's autosaved files as in use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = uuid.uuid4().hex
        self._held: BaseFileLock | None = None

    def acquire(self) -> None:
        """Take the lock. On a disk that has no locks, carry on without it."""
        if self._held is None:
            with suppress(OSError, NotImplementedError):
                self.folder.mkdir(parents=True, exist_ok=True)
                lock = _lock(self.folder, self.name)
                lock.acquire(LOCK_SECONDS)
                self._held = lock

    def release(self) -> None:
        if self._held:
            self._held.release()
            self._held = None
            storage.remove(self.folder / f"{self.name}.lock")

    def others(self) -> set[str]:
        """Return the names of the other running windows, and remove the locks of dead ones."""
        running = set()
        for file in storage.listing(self.folder, (".lock",)):
            if file.stem != self.name:
                try:
                    with _lock(self.folder, file.stem).acquire(blocking=False):
                        pass
                    if storage.is_stale(file):  # A new one may be about to be locked.
                        storage.remove(file)
                except TimeoutError:
                    running.add(file.stem)
                except (OSError, NotImplementedError):
                    continue
        return running
