"""Every layout within reach, as pictures: the user's own, and then each space's presets."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from pathlib import Path

from core.files import opening
from core.layout import Layout
from core.spaces.table import SPACES, space_of
from game.dialogs.generate import GenerateDialog
from game.dialogs.tiles import Tile, Tiles, icon_of, loader, of_unsaved
from game.documents import storage
from game.documents.document import Document
from game.shell.app import App
from game.spaces.table import board_type
from game.theme import CONTROL, SMALL
from game.widgets.dialog import Dialog
from game.widgets.ui import Ui

ACROSS, WIDTH, CHROME = 7, 980, 114
IN_SIGHT = 3
"""The presets of this many spaces fit without scrolling. A later space is scrolled to."""


class Gallery(Dialog):
    def __init__(
        self,
        app: App,
        document: Document,
        show: Callable[[Layout], object],
        open_file: Callable[[Path], object],
        restore: Callable[[Path], object],
        run_example: Callable[[Path], object],
    ) -> None:
        super().__init__(app.ui)
        self.tiles, closing = Tiles(app.jobs, ACROSS), partial(app.ui.closing, self)
        self.groups: dict[str, list[Tile]] = {}
        for key, space in SPACES.items():
            tiles = self.groups[space.title] = []
            for name in space.presets:
                draft = opening.preset(name)
                title, use = draft.keys["name"], closing(partial(show, draft.layout()))
                current = not document.origin.path and title == document.layout.name
                tiles.append(Tile(title, draft.keys["note"], use, draft.layout, "", name, current))
            for path, tip in space.files.examples().items():
                use, current = closing(partial(run_example, path)), path == document.origin.path
                tiles.append(Tile(path.name, tip, use, None, "code", path.name, current))
            if blank := board_type(key).samples.blank:
                begin, tip = closing(partial(show, blank())), "Begin with just the two flags"
                tiles.append(Tile(f"New {key}", tip, begin, icon="plus", name=f"new-{key}"))
            generate = closing(lambda key=key: GenerateDialog(app, document, key).open())  # type: ignore[misc]
            tip = "Make one from a seed"
            if space.generators:
                tiles.append(Tile("Generate…", tip, generate, icon="dice", name=f"generate-{key}"))
        if left := document.autosaved_files()[:ACROSS]:
            tiles = [of_unsaved(file, closing(partial(restore, file))) for file in left]
            self.groups["Left unsaved"] = tiles
        for heading, paths in _files(app).items():
            for path in paths:
                label = path.stem if path.suffix == ".txt" else path.name
                use, load = closing(partial(open_file, path)), loader(path)
                current = path == document.origin.path
                tile = Tile(label, str(path), use, load, icon_of(path), str(path), current)
                self.groups.setdefault(heading, []).append(tile)
        shipped = [space.title for space in SPACES.values()]
        filled = [group for group in self.groups.items() if group[1]]
        self.groups = dict(sorted(filled, key=lambda group: group[0] in shipped))
        if app.ui.focus:
            presets = [tile for group in self.groups.values() for tile in group if tile.name]
            self.first_focus = f"tile.{max(presets, key=lambda tile: tile.current).name}"
        own = space_of(document.layout).title
        above = dict(takewhile(lambda group: group[0] != own, self.groups.items()))
        is_far = own in self.groups and shipped.index(own) >= IN_SIGHT
        app.ui.scrolled["tiles"] = self.tiles.height(above) if is_far else 0

    def draw(self, ui: Ui) -> None:
        window = ui.paint.box
        height = min(self.tiles.height(self.groups) + CHROME, window.h - 40)
        box = window.centred(min(WIDTH, window.w - 16), height)
        inside = self.frame(ui, box, "Layouts", outside=ui.dismiss)
        row, inside = inside.cut_bottom(CONTROL, 8)
        self.tiles.draw(ui, inside, self.groups)
        rest = self.buttons(ui, row, None, "Close")
        hint = "Or drop a file on the window, or paste a share code, a grid or a list of edges."
        ui.paint.text(hint, rest.inset(4, 0), SMALL, ui.paint.theme.muted)


def _files(app: App) -> dict[str, list[Path]]:
    folders = app.folders
    own = storage.listing(folders.documents, opening.TEXTS)
    beside = storage.listing(folders.beside_program, opening.SUFFIXES)
    if (folders.beside_program / "__init__.py").exists():  # From source, presets are there too.
        beside = [path for path in beside if path.stem not in ("__init__", *opening.PRESETS)]
    recent = [Path(name) for name in app.preferences.recent]
    recent = [path for path in recent if path not in own + beside and storage.stamp(path)]
    return {"My layouts": own, "Beside the program": beside, "Recent": recent}
