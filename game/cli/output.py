"""The option `-o FILE`, which writes a command's output as UTF-8 whatever the shell."""

import io
import os
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

from core.errors import LabError
from game.documents import storage


def target(options: Namespace) -> Path:
    """Return the file to write, or refuse one that the command is reading."""
    path = Path(options.output)
    named = [getattr(options, name, None) for name in ("layout", "scenarios", "lesson", "answers")]
    if tested := getattr(options, "tested", None):
        named += [tested, tested.rpartition(":")[0], *Path(tested).glob("*.py")]
    for source in [*named, *getattr(options, "nodes", [])[:1]]:
        if source and os.path.exists(path) and storage.same_file(path, Path(source)):
            raise LabError(f"{path} is the file being read; choose another name")
    return path


def to_file(command: Callable[[Namespace], int], options: Namespace) -> int:
    """Run a command with its output sent to `-o`. If it fails, the file stays as it was."""
    if options.output is None:
        return command(options)
    with storage.writing(target(options)) as file:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="\n")
        with redirect_stdout(text):
            status = command(options)
        text.detach()
    return status
