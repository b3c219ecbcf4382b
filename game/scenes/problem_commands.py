"""Running a person's problem in the window: asking first, and running it again when it is saved."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.errors import LabError
from core.jobs import Job
from core.spaces.hints import Hints
from core.spaces.source import read_bytes
from core.spaces.table import space_of
from game.dialogs.run_code import ask_to_run
from game.documents import storage
from game.documents.document import Document, opened_from, read_file
from game.shell.app import App
from game.shell.background import reporting
from game.shell.notices import Offer
from game.widgets import clipboard
from game.widgets.dialog import Confirm

PURPOSE = "This Python file defines a problem, and has to be run to be searched."


class ProblemCommands:
    def __init__(self, app: App, document: Document, show_layout: Callable[[], object]) -> None:
        self.app, self.document, self.show_layout = app, document, show_layout

    def ask(self, path: Path) -> None:
        ask_to_run(self.app.ui, path, PURPOSE, partial(self._start, path))

    def offer(self, path: Path) -> None:
        """Offer to run a file that could also be opened without that."""
        words = f"{path.name} was read without being run. It also defines a problem."
        self.app.notices.tell(words, offer=("Run it…", partial(self.ask, path)))

    def example(self, path: Path) -> None:
        words = (
            "This example is a short Python file. Make a copy to change it in your own editor: "
            "it runs again each time that it is saved."
        )
        copy = "Copy and run", partial(self._copy, path)
        run = partial(self._start, path)
        Confirm(self.app.ui, f"Run {path.name}?", words, "Run", run, copy).open()

    def _copy(self, example: Path) -> None:
        path = storage.unused(self.app.folders.documents / example.name)
        storage.write(path, read_bytes(example), make_folder=True)
        news = f"Edit {path}, and save it to run it again."
        self._start(path, news, ("Copy the path", partial(clipboard.copy, str(path))))

    def _start(self, path: Path, news: str = "", offer: Offer | None = None) -> None:
        self.app.jobs.start(f"Running {path.name}", self._run(path, news, offer), stoppable=True)

    def run_again(self, path: Path) -> None:
        """Run the file that is on show. If it fails, the last good run stays."""

        def job() -> Job[None]:
            try:
                yield from self._run(path, f"Ran {path.name} again.", again=True)
            except LabError as error:
                raise LabError(f"{str(error).rstrip('.')}. This is the last good run.") from error

        self.app.jobs.start(f"Running {path.name}", job(), stoppable=True)

    def _run(
        self, path: Path, news: str, offer: Offer | None = None, again: bool = False
    ) -> Job[None]:
        stamp, draft = yield from reporting(
            lambda tell: read_file(path, Hints(run=True, progress=tell))
        )
        old, layout = self.document.layout, draft.layout()
        if again and self.document.origin.path != path:
            return  # Something else has been opened meanwhile.
        if again:
            is_there = old.settings.heuristic in space_of(layout).heuristics_of(layout)
            settings = (
                old.settings if is_there else old.settings.estimating(None, old.settings.weight)
            )
            layout = layout.but(settings=settings)
            old.release()
        self.document.load(opened_from(draft, layout, path, stamp))
        if not again:
            self.show_layout()
            self.app.preferences.note_recent(path.absolute())
            with suppress(LabError):
                self.app.save_preferences()
        self.app.notices.tell(news, offer=offer)
