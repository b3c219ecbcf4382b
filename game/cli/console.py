"""The standard streams, which may be missing, full or closed, and what stands in for them."""

import errno
import io
import os
import stat
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import IO, Any, TextIO, cast

from core.errors import LabError
from game.documents.storage import Folders
from game.shell import log

STREAMS = ("stdout", "stderr")
WINDOWS_CONSOLE = "CONOUT$"
QUERY_LIMITED_INFORMATION = 0x1000


class ReaderLeft(Exception):
    """The program at the other end of the pipe, such as `head`, has stopped reading."""


def connect() -> bool:
    """Make the standard streams usable. Return whether anyone is reading them."""
    borrowed = not (sys.stdout and sys.stderr) and _borrow_console()
    watched = borrowed or sys.stderr is not None
    for name in STREAMS:
        stream = getattr(sys, name)
        if stream is None:
            stream = _substitute(borrowed, watched)
        elif stream is getattr(sys, f"__{name}__") and isinstance(stream.buffer, io.FileIO):
            # Under `python -u`, what is left of a write that only partly fits is silently lost.
            stream = open(stream.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):  # A printed layout must be a layout file.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        setattr(sys, name, stream)
    return watched and not _from_a_desktop()


def _substitute(borrowed: bool, watched: bool) -> TextIO:
    with suppress(OSError):
        if borrowed:
            return open(WINDOWS_CONSOLE, "w")
        # Writing to a stream that the caller closed (`>&-`) must fail, if anyone can be told.
        return open(os.open(os.devnull, os.O_RDONLY if watched else os.O_WRONLY), "w")
    return io.StringIO()


def _borrow_console() -> bool:
    """Attach a Windows executable to its prompt's console. Return whether it worked."""
    if sys.platform == "win32":
        import ctypes

        attach, parent = ctypes.windll.kernel32.AttachConsole, os.getppid()
        # An executable's parent is the process that unpacked it, which has no console either.
        return bool(attach(parent) or (getattr(sys, "frozen", False) and attach(_parent(parent))))
    return False


if sys.platform == "win32":

    def _parent(process: int) -> int:
        """Return the id of a process's parent, or 0."""
        from ctypes import byref, c_size_t, sizeof, windll

        facts = (c_size_t * 6)()  # PROCESS_BASIC_INFORMATION, which ends with that id.
        handle = windll.kernel32.OpenProcess(QUERY_LIMITED_INFORMATION, False, process)
        windll.ntdll.NtQueryInformationProcess(handle, 0, byref(facts), sizeof(facts), None)
        windll.kernel32.CloseHandle(handle)
        return int(facts[-1])


def release_console() -> bool:
    """Detach from a borrowed console. Return whether messages were going to it.

    A window that kept it would hold a finished script's console open, and die with a closed one.
    """
    names = [name for name in STREAMS if getattr(getattr(sys, name), "name", "") == WINDOWS_CONSOLE]
    for name in names:
        getattr(sys, name).close()
        setattr(sys, name, _substitute(borrowed=False, watched=False))
    if sys.platform == "win32" and names:
        import ctypes

        ctypes.windll.kernel32.FreeConsole()
    return "stderr" in names


@contextmanager
def guarded() -> Iterator[None]:
    """Turn a failure to write output into `LabError` or `ReaderLeft`, and flush at the end.

    A message that cannot be written is dropped, since there is nowhere left to say so.
    """
    output, messages = _Guard(sys.stdout, essential=True), _Guard(sys.stderr, essential=False)
    with redirect_stdout(cast(TextIO, output)), redirect_stderr(cast(TextIO, messages)):
        try:
            yield
        except SystemExit:  # This is how --help and --version end.
            output.flush()
            raise
        except BaseException:
            with suppress(LabError, ReaderLeft):  # The first fault is the one to report.
                output.flush()
            raise
        output.flush()


def complain(message: str) -> None:
    print(message, file=_Guard(sys.stderr, essential=False), flush=True)


class _Guard:
    """This wrapper tells a stream's errors from any other `OSError`. argparse would hide them."""

    def __init__(self, stream: IO[Any], essential: bool) -> None:
        self._stream, self._essential = stream, essential

    def __getattr__(self, name: str) -> object:
        found = getattr(self._stream, name)
        return _Guard(found, self._essential) if name == "buffer" else found

    def write(self, data: str | bytes) -> object:
        return self._attempt(self._stream.write, data)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, step: Callable[..., object], *arguments: object) -> object:
        try:
            return step(*arguments)
        except OSError as error:
            left = isinstance(error, BrokenPipeError)
            with suppress(OSError), open(os.devnull, "w") as nowhere:
                number = self._stream.fileno()
                # Windows calls a closed pipe an invalid argument.
                left |= error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(number).st_mode)
                # Python flushes once more as it exits, and would report the fault again.
                os.dup2(nowhere.fileno(), number)
            if not self._essential:
                return 0
            if left:
                raise ReaderLeft from error
            raise LabError(f"the output was not written: {error.strerror or error}") from error


def _from_a_desktop() -> bool:
    """Return whether a Linux or macOS desktop has sent errors to a log, or to nowhere."""
    if not getattr(sys, "frozen", False) or sys.platform == "win32" or sys.stderr.isatty():
        return False
    mode = os.fstat(sys.stderr.fileno()).st_mode
    return stat.S_ISSOCK(mode) or stat.S_ISCHR(mode) or "ASTAR_LAB_DESKTOP" in os.environ


def alert(message: str, error: BaseException | None = None) -> None:
    """Tell someone who has no console why the window did not open."""
    import pygame

    folder = Folders.usual().data
    log.write(folder, message, error)
    words = f"{textwrap.fill(message[:1500], 90)}\n\nThis is also in {log.path_in(folder)}"
    with suppress(pygame.error):
        pygame.display.message_box("A* Lab cannot start", words, "error")
