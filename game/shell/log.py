"""The log of faults. It holds at most two files of 250 kB."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

MOST_BYTES = 250_000


def path_in(folder: Path) -> Path:
    return folder / "astar-lab.log"


def write(folder: Path, message: str, error: BaseException | None = None) -> None:
    """Add a message to the log. Ignore any failure, so that it cannot become a second fault."""
    trace = (type(error), error, error.__traceback__) if error else None
    record = logging.LogRecord("astar-lab", logging.ERROR, "", 0, message, None, trace)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(path_in(folder), "a", MOST_BYTES, 1, "utf-8", errors="replace")
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        file.emit(record)
        file.close()
