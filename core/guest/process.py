"""The parent's side: starts a child, talks to it without waiting, and says how it ended."""

import os
import pickle
import re
import signal
import subprocess
import sys
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, Self, cast

from core.errors import LabError, fault
from core.guest import FLAG, wire
from core.jobs import Job

SECONDS = 10.0
MEGABYTES = 2048
_START = "import sys; sys.path[0] = sys.argv.pop(); from core.guest.child import main; main()"


class Stopped(LabError):
    """The child has ended. `kind` is `error`, `exit`, `input`, `memory`, `time` or `crash`."""

    def __init__(self, kind: str, source: str, line: int, cause: str) -> None:
        super().__init__(*fault(source, line, cause).args)
        self.kind, self.line, self.cause = kind, line, cause


class Guest:
    """A child process, in which `serve(host)` of the module `worker` runs a person's file.

    The child may work for `seconds` between two messages. It ends, with all that it started,
    when this object is closed or dropped, or when this process ends.
    """

    def __init__(
        self, worker: str, file: Path, seconds: float = SECONDS, megabytes: int = MEGABYTES
    ) -> None:
        file, self._name = file.absolute(), file.name
        self._inbox: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._stop: tuple[str, str, int, str] | None = None
        child = _start()
        self._end = weakref.finalize(self, _end, child, self._outbox)
        Thread(target=_write, args=(child.stdin, self._outbox), daemon=True).start()
        Thread(target=_read, args=(child, file, self._inbox), daemon=True).start()
        Thread(target=_outlive, args=(child, self._outbox), daemon=True).start()
        self.send((worker, str(file), seconds, megabytes))

    def send(self, message: object) -> None:
        self._outbox.put(wire.packed(message))

    def receive(self) -> Job[Any]:
        """Return the child's next message, or raise `Stopped` if there will be no more."""
        while self._stop is None:
            try:
                kind, message = self._inbox.get(timeout=0.001)
            except Empty:
                yield None
                continue
            if kind == "message":
                return message
            self._stop = message
            self.close()
        raise Stopped(*self._stop)

    def ask(self, message: object) -> Job[Any]:
        self.send(message)
        return (yield from self.receive())

    def close(self) -> None:
        self._stop = self._stop or ("exit", self._name, 0, "this run of it has been ended")
        self._end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _start() -> subprocess.Popen[bytes]:
    frozen = getattr(sys, "frozen", False)
    words = [FLAG] if frozen else ["-c", _START, str(Path(__file__).parents[2])]
    # With a fixed seed, a set of strings is in the same order in every run.
    settings = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy"}
    try:
        return subprocess.Popen(
            [sys.executable, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **settings, "OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": ""},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise LabError(f"Python could not be started: {error.strerror}") from error


def _end(child: subprocess.Popen[bytes], outbox: SimpleQueue[bytes]) -> None:
    outbox.put(b"")
    if child.returncode is None:
        child.kill()
        _end_descendants(child)


def _outlive(child: subprocess.Popen[bytes], outbox: SimpleQueue[bytes]) -> None:
    child.wait()
    outbox.put(b"")
    _end_descendants(child)


def _end_descendants(child: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":  # There they end with the child: see `limits.py`.
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)


def _write(pipe: IO[bytes], outbox: SimpleQueue[bytes]) -> None:
    with suppress(OSError), pipe:
        while data := outbox.get():
            pipe.write(data)
            pipe.flush()


def _read(child: subprocess.Popen[bytes], file: Path, inbox: SimpleQueue[tuple[str, Any]]) -> None:
    with cast(IO[bytes], child.stdout) as pipe, cast(IO[bytes], child.stderr) as last_words:
        try:
            for message in wire.messages(pipe):
                inbox.put(message)
        except pickle.UnpicklingError as error:
            inbox.put(("stop", ("crash", file.name, 0, str(error))))
        else:
            report = last_words.read().decode(errors="replace")
            inbox.put(("stop", _post_mortem(report, file, child.wait())))


def _post_mortem(report: str, file: Path, status: int) -> tuple[str, str, int, str]:
    """Say why a child ended without a word, from the traceback that `faulthandler` left."""
    name = re.escape(file.name.encode("ascii", "backslashreplace").decode())
    place = re.search(rf'[/\\]{name}", line (\d+)', report)
    line = int(place[1]) if place else 0
    if late := re.search(r"Timeout \((\d+):(\d+):([\d.]+)\)", report):
        seconds = 3600 * int(late[1]) + 60 * int(late[2]) + float(late[3])
        return "time", file.name, line, f"it was still running after {seconds:g} s, and was stopped"
    if status < 0 or "fatal" in report.lower():
        return "crash", file.name, line, "Python crashed while running it"
    return "exit", file.name, line, f"it ended the program, with status {status}"
