"""The commands that open, save, share and export, with what they tell the user."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.errors import LabError
from core.files import export, opening, share
from core.guest.parsing import defines_problem
from core.jobs import Job
from core.layout import Layout
from core.runs.run import Run
from core.spaces.draft import Draft
from core.spaces.formats import Export
from core.spaces.hints import GUESS
from core.spaces.parts import Conversion
from core.spaces.table import DEFAULT_SPACE, conversions
from core.teaching import lesson_file
from core.teaching.lesson import Lesson
from game.dialogs.browser import OpenDialog, SaveDialog
from game.dialogs.export import ExportDialog
from game.dialogs.gallery import Gallery
from game.dialogs.run_code import ask_to_run
from game.documents import storage, unsaved
from game.documents.document import (
    Document,
    Opened,
    opened_from,
    origin_of,
    read_file,
    read_unsaved,
    with_flags_of,
)
from game.scenes.problem_commands import ProblemCommands
from game.shell.app import App
from game.shell.background import on_thread, reporting
from game.shell.bindings import Actions
from game.spaces.parts import Accept
from game.spaces.table import board_type, prepared, random_layout
from game.widgets import clipboard
from game.widgets.dialog import Confirm

POLL_SECONDS, RETRY_SECONDS = 0.5, 3.0
PASTED = "The pasted text"


class FileCommands:
    def __init__(
        self,
        app: App,
        document: Document,
        show_layout: Callable[[], object],
        teach: Callable[[Lesson], object],
        offer_game: Callable[[], object],
        paste_part: Callable[[str], bool],
        test: Callable[[Path], object],
    ) -> None:
        self.app = app
        self.document = document
        self.show_layout, self.teach, self.offer_game = show_layout, teach, offer_game
        self.paste_part, self.test = paste_part, test
        self.problems = ProblemCommands(app, document, show_layout)
        self._since_poll = 0.0
        self._since_retry = 0.0
        self._warned = self._abandoned = False

    def actions(self) -> Actions:
        unwritten = ("save", "save-as", "export", "copy") if self.document.layout.is_code else ()
        return {
            "gallery": self._gallery,
            "open": lambda: OpenDialog(self.app, self.document, self.open, self.restore).open(),
            "save": self.save,
            "save-as": self.save_as,
            "export": self._export_data,
            **{
                f"to-{conversion.name}": partial(self.convert, conversion)
                for conversion in conversions(self.document.layout.space)
            },
            "copy": lambda: self.app.jobs.start("Making the code", self._copy()),
            "paste": lambda: self.app.jobs.start("Pasting", self._paste(clipboard.paste())),
            **dict.fromkeys(unwritten),
        }

    def _gallery(self) -> None:
        uses = self.show, self.open, self.restore, self.problems.example
        Gallery(self.app, self.document, *uses).open()

    def new_random(self, aspect: float) -> None:
        old = self.document.layout
        if old.is_code:
            old = random_layout(DEFAULT_SPACE.key, aspect)
        settings = replace(old.settings, landmarks=())
        self.show(random_layout(old.space, aspect).but(settings=settings))

    def convert(self, conversion: Conversion) -> None:
        """Turn the layout into one of another space. The old one stays one undo step back."""

        def job(old: Layout) -> Job[None]:
            new, loss = yield from on_thread(partial(conversion.convert, old))
            yield from on_thread(partial(prepared, new))
            self.document.load(Opened(new, origin_of(new, new=True)))
            self.show_layout()
            if loss:
                self.app.notices.tell(loss)

        label = f"Making the {conversion.name}"
        self.app.jobs.start(label, job(self.document.layout), stoppable=True)

    def show(self, layout: Layout) -> None:
        """Open a layout that needs no saving, such as a preset."""
        self.document.load(Opened(layout, origin_of(layout)))
        self.show_layout()

    def open(self, path: Path) -> None:
        job = self._ask_to_test(path) if path.suffix.lower() == ".py" else self._open(path)
        self.app.jobs.start(f"Opening {path.name}", job, stoppable=True)

    def _ask_to_test(self, path: Path) -> Job[None]:
        """Offer to test a Python file that holds a search. Any other is opened as usual."""
        from core.tester.source import holds_search

        if not (yield from on_thread(partial(holds_search, path))):
            return (yield from self._open(path))
        other = None
        with suppress(LabError):
            yield from on_thread(partial(read_file, path))
            other = "Open its layout", lambda: self.app.jobs.start("Opening", self._open(path))
        purpose = "This Python file holds a search, which can be tested against ours."
        ask_to_run(self.app.ui, path, purpose, partial(self.test, path), other)

    def _open(self, path: Path) -> Job[None]:
        if path.suffix.lower() == ".toml":
            self.teach((yield from on_thread(partial(lesson_file.from_file, path))))
            return
        is_problem = yield from on_thread(partial(defines_problem, path))
        try:
            stamp, draft = yield from reporting(
                lambda tell: read_file(path, replace(GUESS, progress=tell))
            )
            yield from self._settle(draft, partial(self.take_file, path, stamp))
        except LabError:
            if not is_problem:
                raise
            self.problems.ask(path)
        else:
            if is_problem:
                self.problems.offer(path)

    def _settle(self, draft: Draft, accept: Accept) -> Job[None]:
        """Make a draft's layout and accept it, by way of a preview if the file leaves a choice."""
        if draft.choice and (preview := board_type(draft.space).opening.preview):
            self.app.ui.dismiss_all()
            preview(self.app, draft, accept)
        else:
            layout = yield from on_thread(lambda: prepared(draft.layout(place=True)))
            accept(draft, layout)

    def take_file(self, path: Path, stamp: storage.Stamp, draft: Draft, layout: Layout) -> None:
        layout = layout.but(name=opening.named_after(path, draft).keys.get("name", ""))
        self.document.load(opened_from(draft, layout, path, stamp))
        self.show_layout()
        self._report(f"Opened {path.name}.", draft)
        self._remember(path.absolute())
        self.offer_edits(path)
        self.offer_game()

    def offer_edits(self, path: Path) -> None:
        """Say so if a file that has just been opened was left with unsaved edits."""

        def look() -> Job[None]:
            self.document.autosave()
            left = self.document.autosaved_files()
            edits = (file for file in left if unsaved.came_from(file, path))
            if left and (file := (yield from on_thread(lambda: next(edits, None)))):
                offer = "Bring them back", partial(self.restore, file)
                self.app.notices.tell(f"You have unsaved edits to {path.name}.", offer=offer)

        self.app.jobs.start("", look(), lane="edits")

    def restore(self, file: Path) -> None:
        def take_up() -> Job[None]:
            self.document.restore(file, (yield from on_thread(partial(read_unsaved, file))))
            self.show_layout()

        self.app.jobs.start("Opening unsaved work", take_up())

    def _report(self, done: str, draft: Draft) -> None:
        """Say what was done, with the first of the draft's warnings that no preview has shown."""
        warnings, done = draft.warnings[bool(draft.choice) :], f"{done} {draft.account}".strip()
        more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
        self.app.notices.tell(f"{done} {warnings[0]}{more}" if warnings else done, bool(warnings))

    def _remember(self, path: Path) -> None:
        self.app.preferences.note_recent(path)
        with suppress(LabError):
            self.app.save_preferences()

    def save(self) -> None:
        path = self.document.origin.path
        if path is None or self.document.origin.imported:
            self.save_as()
        elif loss := self.document.overwrite_warning(path):
            replace = "Replace", partial(self._save, path, self.document.layout)
            self.document.folder = path.parent
            Confirm(self.app.ui, "Keep both?", loss, "Save a copy…", self.save_as, replace).open()
        else:
            self._save(path, self.document.layout)

    def save_as(self) -> None:
        def write(path: Path, note: str) -> None:
            self._save(path, self.document.layout.but(name=path.stem.strip(), note=note.strip()))

        layout = self.document.layout
        note = "" if layout.note == board_type(layout.space).toolbar.hint else layout.note
        SaveDialog(self.app, self.document, "Save the layout", ".txt", write, note).open()

    def _save(self, path: Path, layout: Layout) -> None:
        self.document.save(path, layout, path.parent == self.app.folders.documents)
        self.app.notices.tell(f"Saved {path}")
        self._remember(path)

    def export(self, title: str, suffix: str, make: Callable[[], Job[bytes]]) -> None:
        def made() -> Job[bytes]:
            return (yield from make())

        SaveDialog(
            self.app, self.document, title, suffix, lambda path, _: self._write(path, made())
        ).open()

    def _write(self, path: Path, making: Job[bytes], remark: str = "") -> None:
        def job() -> Job[None]:
            data = yield from making
            ours = path.parent == self.app.folders.documents
            yield from on_thread(lambda: storage.write(path, data, ours))
            self.app.notices.tell(f"{remark} Saved {path}".strip())

        self.app.jobs.start(f"Making {path.name}", job(), lane=str(path))

    def _export_data(self) -> None:
        layout = self.document.layout

        def of_path(suffix: str, layout: Layout) -> str:
            if (run := Run(layout, keep=False).finish()).found:
                return export.path_text(run.layout, run.found.path, suffix)
            raise LabError("The search finds no path, so there is none to save.")

        def begin(path: Path, form: Export) -> None:
            made = on_thread(lambda: form.write(layout).encode())
            self._write(path, made, form.remark(layout))

        paths = [
            Export(f"Path, {suffix[1:].upper()}", partial(of_path, suffix), lambda layout: "")
            for suffix in export.PATH_SUFFIXES
        ]
        ExportDialog(self.app, self.document, begin, paths).open()

    def _copy(self) -> Job[None]:
        code = yield from on_thread(partial(share.write, self.document.layout))
        clipboard.copy(code)
        self.app.notices.tell(
            f"Copied a share code of {len(code):,} characters. Paste it anywhere."
        )

    def _paste(self, words: str) -> Job[None]:
        if not words.strip():
            raise LabError("The clipboard holds no text. Copy a share code or a layout first.")
        if not self.paste_part(words):
            draft = yield from on_thread(partial(opening.from_text, words, PASTED, GUESS))
            yield from self._settle(draft, self._take_pasted)

    def _take_pasted(self, draft: Draft, layout: Layout) -> None:
        self.document.load(Opened(layout, origin_of(layout, new=True)))
        self.show_layout()
        self._report("Pasted.", draft)
        self.offer_game()

    def tick(self, seconds: float) -> bool:
        """Reload the opened file if it has changed, unless that would upset a drag or a dialog.

        Return whether the layout has become the only copy, or stopped being so.
        """
        self._since_poll += seconds
        self._since_retry += seconds
        if self._since_retry >= RETRY_SECONDS:
            self._since_retry = 0
            self.document.autosaver.retry()
        if self._since_poll < POLL_SECONDS or self.app.ui.drag or self.app.ui.layers:
            return False
        self._since_poll, modified = 0, self.document.modified
        if path := self.document.changed_on_disk():
            if self.document.layout.is_code:
                self.problems.run_again(path)
            else:
                self.app.jobs.start(f"Reloading {path.name}", self._reload(path))
        return modified != self.document.modified

    def _reload(self, path: Path) -> Job[None]:
        """Read a file again as the user first chose to. If that no longer works, ask again."""
        old, hints = self.document.layout, self.document.hints_for(path)
        try:
            stamp, draft = yield from on_thread(partial(read_file, path, hints or GUESS))
        except LabError:
            if not hints:
                raise
            hints = None
            stamp, draft = yield from on_thread(partial(read_file, path))
        if draft.choice and not hints:
            yield from self._settle(draft, partial(self.take_file, path, stamp))
            return
        layout = yield from on_thread(partial(with_flags_of, old, draft))
        self.document.load(opened_from(draft, layout, path, stamp))
        self._report(f"Reloaded {path.name}.", draft)

    def autosave(self) -> None:
        self.document.autosave()
        failure = self.document.autosaver.failure
        if bool(failure) != self._warned:
            self._warned = not self._warned
            risk = f"Unsaved work will not outlast this window. {failure}"
            self.app.notices.tell(risk if failure else "Unsaved work is safe again.", self._warned)

    def may_quit(self) -> bool:
        """Autosave and return True or, if that fails, ask the user what to do and return False."""
        if failure := self.document.flush_autosave():
            words = f"Your unsaved work cannot be kept for next time. {failure}"
            anyway = "Quit anyway", self._abandon
            self.app.ui.dismiss_all()
            Confirm(
                self.app.ui, "Save before you quit?", words, "Save…", self.save_as, anyway
            ).open()
        return not failure

    def _abandon(self) -> None:
        self._abandoned = True
        self.app.stop_running()

    def close(self) -> None:
        failure = self.document.flush_autosave()
        self.document.autosaver.close()
        if failure and not self._abandoned:
            raise LabError(f"Unsaved work was lost. {failure}")
