"""The question that is asked before any person's code is run."""

from collections.abc import Callable
from pathlib import Path

from game.widgets.dialog import Confirm
from game.widgets.ui import Ui

WARNING = "It can do whatever you can do on this computer, so run only code that you trust."


def ask_to_run(
    ui: Ui,
    file: Path,
    purpose: str,
    run: Callable[[], object],
    other: tuple[str, Callable[[], object]] | None = None,
) -> None:
    """Call `run` on a yes. `purpose` says in a sentence what running the file is for."""
    words = f"{purpose} It runs again each time that it is saved. {WARNING}"
    ui.dismiss_all()
    Confirm(ui, f"Run {file.name}?", words, "Run", run, other).open()
