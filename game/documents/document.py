"""The open layout, where it came from, and whether it has been saved."""

import os
import uuid
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.derived import Latest
from core.errors import LabError
from core.files import layout_text, opening
from core.layout import Layout
from core.play.level import without_stale_par
from core.spaces.draft import Draft, Goals
from core.spaces.hints import GUESS, Hints
from core.spaces.history import History
from core.spaces.table import space_of
from game.documents import storage, unsaved
from game.documents.unsaved import Autosaver, Work


@dataclass(frozen=True)
class Fingerprint:
    """A fingerprint tells whether a layout has changed, without keeping its ground alive."""

    ground: tuple[object, ...]
    rest: tuple[object, ...]
    search: tuple[object, ...]
    """These settings say which row of the comparison table is picked."""


_DIGEST = Latest[object]()


def fingerprint(layout: Layout) -> Fingerprint:
    if (digest := _DIGEST.get(layout.ground)) is None:
        digest = _DIGEST.put(layout.ground, space_of(layout).editing.digest(layout))
    ground, s = (digest, layout.trip), layout.settings
    rules = replace(s, algorithm="", heuristic=None, weight=1.0)
    rest = (rules, layout.name, layout.note, layout.extras)
    return Fingerprint(ground, rest, (s.algorithm, s.heuristic, s.weight))


@dataclass(eq=False)
class Origin:
    """The source of one piece of work. It travels with its layout through undo and redo."""

    saved: Fingerprint | None
    """This is the layout as opened or last saved, or None if it exists nowhere else."""
    path: Path | None = None
    imported: bool = False
    name: str = field(default_factory=lambda: uuid.uuid4().hex)

    def differs(self, layout: Layout, before: Fingerprint | None) -> bool:
        """Return whether a layout has been edited since it had this fingerprint.

        On a preset or an imported file, picking a row of the table is only looking.
        """
        now = fingerprint(layout)
        if before and (self.imported or not self.path):
            return (now.ground, now.rest) != (before.ground, before.rest)
        return now != before


def origin_of(
    layout: Layout, path: Path | None = None, imported: bool = False, new: bool = False
) -> Origin:
    return Origin(None if new else fingerprint(layout), path, imported)


@dataclass
class FileState:
    """The state of a file when it was last read or written. Undo does not change it."""

    stamp: storage.Stamp
    contents: Fingerprint | None
    """This is None if the file has since been changed or removed, and not read again."""
    own_form: bool = True
    hints: Hints | None = None
    """These are the user's answers about how to read the file."""


@dataclass(frozen=True)
class Opened:
    layout: Layout
    origin: Origin
    seen: FileState | None = None


def opened_from(draft: Draft, layout: Layout, path: Path | None, stamp: storage.Stamp) -> Opened:
    """Tie a layout to its file. Take `stamp` before reading, to catch a change meanwhile."""
    origin = origin_of(layout, path and path.absolute(), draft.imported)
    hints = draft.choice.hints if draft.choice else None
    seen = FileState(stamp, origin.saved, draft.own_form, hints) if path else None
    return Opened(layout, origin, seen)


def read_file(path: Path, hints: Hints = GUESS) -> tuple[storage.Stamp, Draft]:
    return storage.stamp(path), opening.from_file(path, hints)


def with_flags_of(old: Layout, draft: Draft) -> Layout:
    """Return a draft's layout. If it has no flags, it keeps the old ones that still fit."""
    flags = {"start": old.start, "goal": old.goal} if old.space == draft.space else {}
    if not draft.imported and flags.keys() & draft.keys.keys():
        flags = {}
    kept = {f: at for f, at in flags.items() if f not in draft.keys and draft.ground.is_open(at)}
    if "goal" in kept and old.other_goals:
        kept["goal"] = Goals(filter(draft.ground.is_open, old.goals))
        kept["visit"] = draft.keys.get("visit", old.visit)
    return draft.layout(kept, place=True)


def read_unsaved(file: Path) -> Opened:
    """Read autosaved work. It stays tied to its source file only if that is unchanged."""
    work = unsaved.read(file)
    with suppress(LabError):
        if work.path and work.stamp and storage.stamp(work.path) == work.stamp:
            origin = Origin(None, work.path, work.imported)
            stamp, draft = read_file(work.path)
            seen = opened_from(draft, draft.layout(place=True), work.path, stamp).seen
            return Opened(work.layout, origin, seen and replace(seen, hints=None))
    return Opened(work.layout, Origin(None))


class Document:
    def __init__(self, opened: Opened, autosaver: Autosaver, folder: Path) -> None:
        self.history = History(opened.layout, opened.origin)
        self.history.tidy = self._tidied
        self.autosaver = autosaver
        self.folder = folder
        """The file dialogs open in this folder."""
        self._autosaved: tuple[Layout, Origin] | None = None
        self._outdated = False
        self._files: dict[Path, FileState] = {}
        self._remember_file(opened)

    @property
    def layout(self) -> Layout:
        return self.history.layout

    @property
    def origin(self) -> Origin:
        return self.history.tag

    @property
    def title(self) -> str:
        return self.layout.name or (self.origin.path.stem if self.origin.path else "Untitled")

    @property
    def modified(self) -> bool:
        return self._is_unsaved(*self.history.committed)

    def _is_unsaved(self, layout: Layout, origin: Origin) -> bool:
        stored = self._files[origin.path].contents if origin.path else origin.saved
        return not layout.is_code and origin.differs(layout, stored)

    def _tidied(self, before: Layout, after: Layout) -> Layout:
        """Return an edited layout without what the edit has made untrue."""
        if before.ground is not after.ground and not self.origin.path:
            after = opening.without_stale_note(after)
        return without_stale_par(before, after)

    def _remember_file(self, opened: Opened) -> None:
        if opened.origin.path and opened.seen:
            self._files[opened.origin.path] = opened.seen

    def load(self, opened: Opened) -> None:
        """Replace the layout, as one undo step."""
        self._remember_file(opened)
        self.history.change(opened.layout, opened.origin)

    def _has_changed(self, path: Path) -> bool:
        """Return True once each time that another program changes or removes a file."""
        now = storage.stamp(path)
        if now == self._files[path].stamp:
            return False
        # Until it is read, the layout here is the only copy.
        self._files[path] = FileState(now, None, hints=self._files[path].hints)
        self._outdated = True
        return True

    def changed_on_disk(self) -> Path | None:
        """Return the open file's path if there is something new in it to read."""
        path = self.origin.path
        return path if path and self._has_changed(path) and self._files[path].stamp else None

    def hints_for(self, path: Path) -> Hints | None:
        return self._files[path].hints

    def overwrite_warning(self, path: Path) -> str | None:
        """Describe what saving to a path would destroy, or return None if nothing."""
        if not os.path.lexists(path):
            return None
        if path != self.origin.path:
            return f"{path.name} is already in this folder. What it holds now will be lost."
        seen = self._files[path]
        if seen.contents is None or storage.stamp(path) != seen.stamp:
            return f"Something else has changed {path.name}, and those changes will be lost."
        if not seen.own_form:
            return (
                f"{path.name} is not written in A* Lab's own form. Saving over it changes its "
                "marks and spacing, so another program may no longer read it."
            )
        return None

    def save(self, path: Path, layout: Layout, make_folder: bool = False) -> None:
        self.refuse_import(path)
        storage.write(path, layout_text.write(layout).encode(), make_folder)
        self.history.change(layout)
        origin, mark = self.origin, fingerprint(layout)
        origin.path, origin.imported, origin.saved = path, False, mark
        self._files[path] = FileState(storage.stamp(path), mark)
        self._outdated = True

    def refuse_import(self, path: Path) -> None:
        source = self.origin.path
        if self.origin.imported and source and storage.same_file(path, source):
            raise LabError(
                f"{path.name} was imported, and is never saved over; choose another name"
            )

    def restore(self, file: Path, opened: Opened) -> None:
        """Load autosaved work, and move it to a file that this window owns."""
        self.load(opened)
        self.autosave()
        self.autosaver.replace(file)

    def autosave(self) -> None:
        """Bring the autosaved copy up to date. This is cheap when nothing has changed."""
        layout, origin = now = self.history.committed
        if now is not self._autosaved or self._outdated:
            before, self._autosaved = self._autosaved, now
            if before and before[1] is not origin:
                if before[1].path and before[1].path != origin.path:
                    self._has_changed(before[1].path)
                self._autosave_one(*before, aside=True)
            self._autosave_one(layout, origin)
            self._outdated = False
        self.autosaver.update()

    def _autosave_one(self, layout: Layout, origin: Origin, aside: bool = False) -> None:
        seen = self._files[origin.path] if origin.path else None
        only_copy = seen is not None and seen.contents is None
        # An older version of a file that has since been reloaded is nobody's work.
        superseded = aside and not only_copy and not origin.differs(layout, origin.saved)
        if self._is_unsaved(layout, origin) and not superseded:
            stamp = seen.stamp if seen and not only_copy else None
            work = Work(layout, origin.path, origin.imported, stamp)
            self.autosaver.keep(origin.name, work, aside)
        else:
            self.autosaver.drop(origin.name)

    def flush_autosave(self) -> LabError | None:
        """Wait until all unsaved work is on disk. Return the error if some is not."""
        self.changed_on_disk()
        self.autosave()
        self.autosaver.retry()
        self.autosaver.flush()
        return self.autosaver.failure

    def autosaved_files(self) -> list[Path]:
        """Return the files of autosaved work that is not on screen."""
        self.autosaver.flush()
        return [file for file in self.autosaver.files() if self.origin.name not in file.name]

    def resume(self) -> tuple[bool, list[LabError]]:
        """Restore the work last on screen. Return whether there was any, and any read errors."""
        damage = []
        for file in self.autosaver.files("open"):
            try:
                self.restore(file, read_unsaved(file))
            except LabError as error:
                damage.append(error)
            else:
                return True, damage
        return False, damage
