"""Open and Save, drawn in the window because pygame has no file dialog."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.errors import LabError
from core.files import opening
from game.dialogs.tiles import Tile, Tiles, icon_of, loader, of_unsaved
from game.documents import storage
from game.documents.document import Document
from game.shell.app import App
from game.theme import CONTROL, CONTROL_RADIUS, LABEL, SMALL
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.dialog import Confirm, Dialog
from game.widgets.field import Field
from game.widgets.ui import Ui

ACROSS = 5
NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|]')
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Browser(Dialog):
    first_focus = "name"
    suffixes: tuple[str, ...]
    no_thumbnail: tuple[str, ...] = (".toml", ".svg")

    def __init__(self, app: App, document: Document, name: str) -> None:
        super().__init__(app.ui)
        self.app, self.document = app, document
        self.name = Field(name)
        self.tile_grid = Tiles(app.jobs, ACROSS)
        self.enter(document.folder)

    def pick(self, path: Path) -> None:
        raise NotImplementedError

    @property
    def typed(self) -> str:
        """Return the typed name, without the quotes that Windows puts round a copied path."""
        return os.path.expanduser(self.name.text.strip().strip('"'))

    def places(self) -> dict[str, Callable[[], None]]:
        folders = {"My layouts": self.app.folders.documents, "Home": Path.home()}
        places = {label: partial(self.enter, folder) for label, folder in folders.items()}
        return {**places, "Drives": self._drives}

    def _drives(self) -> None:
        tiles = [
            Tile(top.name or str(top), f"Open {top}", partial(self.enter, top))
            for top in storage.drives()
        ]
        self.list_tiles("Disks and USB sticks", tiles)

    def list_tiles(self, where: str, tiles: list[Tile]) -> None:
        self.where, self.tiles, self.fault = where, tiles, ""
        self.app.ui.scrolled["tiles"] = 0

    def enter(self, folder: Path) -> None:
        self.document.folder = folder
        inner = next(os.walk(folder), ("", [], []))[1]
        tiles = [
            Tile(name, f"Open the folder {name}", partial(self.enter, folder / name))
            for name in sorted(inner, key=str.lower)
            if not name.startswith(".")
        ]
        for path in storage.listing(folder, self.suffixes):
            load = None if path.suffix.lower() in self.no_thumbnail else loader(path)
            tiles.append(Tile(path.name, str(path), partial(self.pick, path), load, icon_of(path)))
        self.list_tiles(str(folder), tiles)

    def browse(self, ui: Ui, title: str, foot_height: float) -> Box:
        """Draw the places and the tiles. Return the box that is left at the foot."""
        paint, theme = ui.paint, ui.paint.theme
        inside = self.frame(ui, paint.box.centred(820, 590).within(paint.box.inset(10)), title)
        foot, inside = inside.cut_bottom(foot_height, 8)
        row, inside = inside.cut_top(CONTROL, 10)
        for label, go in self.places().items():
            place, row = row.cut_left(paint.width(label, LABEL) + 24, 6)
            button(ui, f"place.{label}", place, label, f"Go to {label}", go)
        place, row = row.cut_left(CONTROL, 10)
        up = partial(self.enter, self.document.folder.parent)
        button(ui, "place.up", place, "", "Go to the folder above", up, icon="up")
        where = self.where if len(self.where) <= 52 else "…" + self.where[-51:]
        paint.caption("", where, row, SMALL)
        paint.fill(inside, theme.page, CONTROL_RADIUS, theme.line)
        if not self.tiles:
            paint.text("Nothing here yet.", inside, LABEL, theme.muted, "centre")
        self.tile_grid.draw(ui, inside.inset(6), {"": self.tiles})
        return foot


class OpenDialog(Browser):
    title = "Open"
    suffixes: tuple[str, ...] = (*opening.SUFFIXES, *opening.DOWNLOADS, ".toml")
    hint = "Click a file, type its name or path, or drop one on the window."

    def __init__(
        self,
        app: App,
        document: Document,
        open_file: Callable[[Path], object],
        restore: Callable[[Path], object],
    ) -> None:
        super().__init__(app, document, "")
        self.open_file, self.restore = open_file, restore

    def places(self) -> dict[str, Callable[[], None]]:
        return {**super().places(), "Unsaved": self._unsaved}

    def pick(self, path: Path) -> None:
        self.attempt(partial(self.open_file, path))

    def _unsaved(self) -> None:
        files = self.document.autosaved_files()
        tiles = [
            of_unsaved(file, partial(self.attempt, partial(self.restore, file))) for file in files
        ]

        def discard() -> None:
            for file in files:
                storage.remove(file)
            self._unsaved()

        if files:
            text = "The unsaved layouts listed here will be gone for good."
            ask = Confirm(self.ui, "Discard them all?", text, "Discard", discard)
            tiles.append(Tile("Discard all", "Empty this list", ask.open, icon="close"))
        self.list_tiles("Drawings that were left for another layout", tiles)

    def _open_typed(self) -> None:
        path = self.document.folder / self.typed
        if os.path.isdir(path):
            self.name.reset("")
            self.enter(path)
        elif os.path.exists(path):
            self.pick(path)
        elif os.path.exists(f"{path}.txt"):
            self.pick(Path(f"{path}.txt"))
        else:
            self.fault = f"There is no file {path}"

    def draw(self, ui: Ui) -> None:
        row, rest = self.browse(ui, self.title, CONTROL + 34).cut_bottom(CONTROL, 2)
        self.show_fault(ui, rest)
        if not self.fault:
            ui.paint.text(self.hint, rest, SMALL, ui.paint.theme.muted)
        self.name.draw(ui, "name", row.cut_right(184)[1], "A file's name or path", self._open_typed)
        self.buttons(ui, row, ("Open", "Open the file typed here", self._open_typed))


class SaveDialog(Browser):
    extra_rows = 0

    def __init__(
        self,
        app: App,
        document: Document,
        title: str,
        suffix: str,
        write: Callable[[Path, str], None],
        note: str | None = None,
    ) -> None:
        self.suffixes = (suffix,)
        name = NOT_IN_A_NAME.sub("", document.title[:200])[:60].strip(" .~")
        source = document.origin.path
        taken = source and source.name == name + suffix and document.overwrite_warning(source)
        self._suggested = f"{name} copy" if taken else name
        super().__init__(app, document, self._suggested)
        self.title, self.write = title, write
        self.note = None if note is None else Field(note)

    def pick(self, path: Path) -> None:
        self.name.reset(path.stem)

    def _path(self) -> Path:
        typed, suffix = Path(self.typed), self.suffixes[0]
        whole = typed.is_absolute()
        folder, name = (typed.parent, typed.name) if whole else (self.document.folder, self.typed)
        if not name or name.startswith("."):
            raise LabError("Type a name that does not begin with a dot.")
        if found := NOT_IN_A_NAME.search(name) or WINDOWS_DEVICE.match(name):
            raise LabError(f"A name cannot hold {found[0]}. Type a name, or a whole path.")
        if whole and not os.path.isdir(folder):
            raise LabError(f"There is no folder {folder}")
        path = folder / (name if name.lower().endswith(suffix) else name + suffix)
        self.document.refuse_import(path)
        return path

    def _save(self) -> None:
        if Path(self.typed).is_absolute() and os.path.isdir(self.typed):
            self.enter(Path(self.typed))
            self.name.reset(self._suggested)
            return
        try:
            path = self._path()
        except LabError as error:
            self.fault = str(error)
            return
        note = self.note.text if self.note else ""
        write = partial(self.attempt, partial(self.write, path, note))
        if loss := self.document.overwrite_warning(path):
            Confirm(self.ui, "Replace the file?", loss, "Replace", write).open()
        else:
            write()

    def draw(self, ui: Ui) -> None:
        paint = ui.paint
        fields = [("Name", self.name, f"A name or a whole path; {self.suffixes[0]} is added")]
        if self.note:
            fields.append(("Note", self.note, "Shown above the grid: what to try"))
        foot = self.browse(ui, self.title, (CONTROL + 8) * (len(fields) + self.extra_rows + 1))
        for label, field, tip in fields:
            row, foot = foot.cut_top(CONTROL, 8)
            words, place = row.cut_left(52)
            paint.text(label, words, LABEL, paint.theme.muted)
            field.draw(ui, label.lower(), place, tip, self._save)
        last = foot.cut_bottom(CONTROL)[0]
        self.draw_extra(ui, foot.cut_top(CONTROL)[0], last.cut_right(190)[1].inset(0, -3))
        self.show_fault(ui, self.buttons(ui, last, ("Save", self.title, self._save)).inset(0, -3))

    def draw_extra(self, ui: Ui, row: Box, beside_buttons: Box) -> None:
        """Draw the extra rows of a dialog that sets `extra_rows`."""
