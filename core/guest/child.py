"""The child's side: runs one of our workers on a person's file, and reports how it ended.

A worker is a module with a function `serve(host)`. It imports all that it needs at its top,
because the person's own `core.py` may take the place of our package after that.
"""

import faulthandler
import importlib
import os
import sys
import traceback
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from types import CodeType, ModuleType
from typing import IO, Any

from core.errors import LabError
from core.guest import limits, loading, wire

LONGEST_CAUSE = 300


class Host:
    """What a worker has of the parent. Each message in or out restarts the time limit."""

    def __init__(self) -> None:
        reading, self._pipe, self._last_words = _take_pipes()
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self._listen, args=(reading,), daemon=True).start()
        faulthandler.enable(self._last_words)
        self.worker, file, self.seconds, self.megabytes = self._inbox.get()
        self.file = Path(file)

    def receive(self) -> Any:
        faulthandler.cancel_dump_traceback_later()
        message = self._inbox.get()
        self.allow(self.seconds)
        return message

    def send(self, message: object, kind: str = "message") -> None:
        self._pipe.write(wire.packed((kind, message)))
        self._pipe.flush()
        self.allow(self.seconds)

    def allow(self, seconds: float) -> None:
        """End the process unless a message, or another call of this, comes within that time."""
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._last_words)

    def load(self, code: CodeType | None = None) -> ModuleType:
        """Run the person's file, or code that was compiled from it, and return it as a module."""
        module = loading.blank_module(self.file)
        exec(code or compile(self.file.read_bytes(), self.file, "exec"), vars(module))
        return module

    def explain(self, error: BaseException) -> tuple[str, str, int, str]:
        """Return an error's kind, the person's file and line that it came from, and its cause."""
        places = [
            (frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        traceback.clear_frames(error.__traceback__)
        kind, cause = "error", f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
            cause = f"{type(error).__name__}: {error.msg}"
        elif isinstance(error, LabError):
            cause = str(error)
        elif isinstance(error, SystemExit):
            kind, cause = "exit", "it ended the program"
        elif isinstance(error, EOFError):
            kind, cause = "input", "it asks for input, and nobody can type any here"
        elif isinstance(error, MemoryError):
            kind, cause = "memory", f"it needed more than {self.megabytes:,} MB of memory"
        theirs = [
            (Path(name).name, line)
            for name, line in places
            if Path(name).parent == self.file.parent
        ]
        source, line = theirs[-1] if theirs else (self.file.name, 0)
        cause = "".join(c if c.isprintable() else " " for c in cause[:LONGEST_CAUSE])
        return kind, source, line, cause

    def _listen(self, pipe: IO[bytes]) -> None:
        try:
            for message in wire.messages(pipe):
                self._inbox.put(message)
        finally:
            limits.end_all()  # The parent has gone.


def _take_pipes() -> tuple[IO[bytes], IO[bytes], int]:
    """Keep the standard streams for ourselves. The person's code reads and prints nothing."""
    reading, writing, last_words = os.dup(0), os.dup(1), os.dup(2)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdin = os.fdopen(os.dup(nowhere), encoding="utf-8")
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb"), last_words


def main() -> None:
    host = Host()
    spare = []
    try:
        worker = importlib.import_module(host.worker)
        limits.impose(host.megabytes)
        spare.append(bytearray(1 << 22))  # This is room in which to report that memory ran out.
        sys.argv = [str(host.file)]
        os.chdir(host.file.parent)
        loading.make_way(str(host.file.parent))
        host.allow(host.seconds)
        worker.serve(host)
    except BaseException as error:
        spare.clear()
        host.send(host.explain(error), "stop")
    finally:
        os._exit(0)
