"""The commands that set and mark homework, with what they tell the teacher."""

import os
import webbrowser
from functools import partial
from pathlib import Path

from core.jobs import Job
from core.search.cost import counted
from core.spaces.layout import Layout
from core.teaching.practice import class_table, classes, exercises
from game.dialogs.worksheets import ClassDialog, WorksheetDialog
from game.documents import homework, storage
from game.documents.document import Document
from game.shell.app import App
from game.shell.background import on_thread
from game.shell.bindings import Actions
from game.widgets.dialog import Message

MOST_FAULTS = 3


class HomeworkCommands:
    def __init__(self, app: App, document: Document) -> None:
        self.app, self.document = app, document

    def actions(self) -> Actions:
        app, document = self.app, self.document
        return {
            "worksheets": lambda: WorksheetDialog(app.ui, document.layout, self._make).open(),
            "mark-class": lambda: ClassDialog(app, document, self._mark).open(),
        }

    def _make(self, name: str, choosing: Job[list[Layout]]) -> None:
        from game.views import worksheets  # Jinja2 is slow to load.

        def job() -> Job[None]:
            layouts = yield from choosing
            files = yield from worksheets.files(layouts)
            files[homework.CLASS] = ",".join(class_table.NEEDED) + "\n"
            folder = storage.unused(self.app.folders.documents / name)
            yield from on_thread(partial(homework.write, folder, files))
            faults = (yield from on_thread(partial(exercises.warnings, layouts)))[:1]
            words = homework.summary(folder, len(layouts))
            words += "".join(f" Note that {fault}." for fault in faults)
            self.app.notices.tell(words, offer=("Open", partial(_browse, folder / homework.SHEETS)))

        self.app.jobs.start("Making worksheets", job(), lane="homework")

    def _mark(self, answers: Path) -> None:
        def job() -> Job[None]:
            try:
                results = yield from homework.mark_class(answers.parent, answers, {})
            except class_table.Unsettled as choice:
                advice = "Head one column each Name, Sheet and Order, and mark it again."
                words = f"In {answers.name}, {choice.candidates}. {advice}"
                Message(self.app.ui, "Which column is which?", words).open()
                return
            path = storage.unused(answers.with_name(f"{answers.stem} marked.csv"))
            # Excel reads a CSV as UTF-8 only if it begins with a byte-order mark.
            storage.write(path, classes.as_csv(results).encode("utf-8-sig"))
            right, wrong = (sum(each.correct is way for each in results) for way in (True, False))
            faults = [each.reason for each in results if each.correct is None]
            lines = [f"{right} right, and {wrong} with a mistake. The marks are in {path.name}."]
            lines += [f"\n{counted(len(faults), 'row')} could not be marked."] * bool(faults)
            Message(self.app.ui, "Marked", "\n".join(lines + faults[:MOST_FAULTS])).open()

        self.app.jobs.start("Marking", job(), lane="homework")


def _browse(path: Path) -> None:
    if "_PYI_APPLICATION_HOME_DIR" in os.environ:  # A browser must not load the bundled libraries.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    webbrowser.open(path.absolute().as_uri())
