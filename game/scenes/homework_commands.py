"""The commands that set and mark homework, with what they tell the teacher."""

import os
import webbrowser
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from core.jobs import Job
from core.layout import Layout
from core.search.cost import counted
from core.spreadsheets import NO_COLUMN, option_for
from core.teaching.practice import class_table, classes, exercises
from game.dialogs.marked import MarkedDialog
from game.dialogs.worksheets import ClassDialog, WorksheetDialog
from game.documents import homework, storage
from game.documents.document import Document
from game.shell.app import App
from game.shell.background import on_thread
from game.shell.bindings import Actions
from game.shell.columns import ColumnDialog, Role, Table

NOT_GIVEN = {NO_COLUMN: "Not given"}
ROLES = {
    "name": Role("Name", "Who answered", NOT_GIVEN),
    "sheet": Role("Sheet", "The number of their exercise", NOT_GIVEN),
    "order": Role("Order", "The nodes, in the order of expansion"),
    "path": Role("Path", "The path that they found", NOT_GIVEN),
    "cost": Role("Cost", "What their path costs", NOT_GIVEN),
}


class HomeworkCommands:
    def __init__(
        self, app: App, document: Document, explore: Callable[[Layout, int | None], object]
    ) -> None:
        """`explore` shows a layout's search after so many expansions or, given None, at its end."""
        self.app, self.document, self.explore = app, document, explore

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

    def _ask_columns(self, answers: Path, choice: class_table.Unsettled) -> None:
        table = choice.table
        guess = {role: option_for(table.headings, at) for role, at in choice.likeliest.items()}

        def check(said: Mapping[str, str]) -> tuple[Mapping[str, str], str]:
            table.columns(said, one_sheet=len(homework.sheets_in(answers.parent)) == 1)
            return said, f"{counted(len(table.rows), 'row')} to mark."

        shown, mark = Table(table.source, table.headings, table.rows), partial(self._mark, answers)
        ColumnDialog(self.app, shown, ROLES, guess, check, mark, "Mark").open()

    def _mark(self, answers: Path, said: Mapping[str, str] | None = None) -> None:
        def job() -> Job[None]:
            try:
                results = yield from homework.mark_class(answers.parent, answers, said or {})
            except class_table.Unsettled as choice:
                self._ask_columns(answers, choice)
                return
            path = storage.unused(answers.with_name(f"{answers.stem} marked.csv"))
            # Excel reads a CSV as UTF-8 only if it begins with a byte-order mark.
            storage.write(path, classes.as_csv(results).encode("utf-8-sig"))

            def show(result: classes.Result) -> None:
                number = class_table.sheet_number(result.sheet)
                assert number is not None
                step = result.first_mistake
                self.explore(homework.sheet(answers.parent, number), step and step - 1)
                words = f"{result.kind}, at step {step}." if step else f"{result.kind}."
                words += f" {result.reason}"
                self.app.notices.tell(words, offer=("All mistakes", dialog.open))

            (dialog := MarkedDialog(self.app.ui, results, path.name, show)).open()

        self.app.jobs.start("Marking", job(), lane="homework")


def _browse(path: Path) -> None:
    if "_PYI_APPLICATION_HOME_DIR" in os.environ:  # A browser must not load the bundled libraries.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    webbrowser.open(path.absolute().as_uri())
