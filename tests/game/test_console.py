"""Standard streams that are full, closed or missing."""

import ctypes
import errno
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.cli import commands, console, launch, main
from tests.support import ROOT

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")
buffered_or_not = pytest.mark.parametrize("unbuffered", ["", "1"], ids=["buffered", "unbuffered"])
SMALL_AND_LARGE = ["solve walled-off", "trace walls", "--help", "solve --version", "--licences"]


def shell(words, before="", unbuffered="", **streams):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    command = ["sh", "-c", f'{before} exec "$0" -m game {words}', sys.executable]
    done = subprocess.run(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE, **streams)
    return done.returncode, done.stderr.decode()


def refusal(number):
    return 2, f"astar-lab: the output was not written: {os.strerror(number)}\n"


@pytest.mark.slow
@linux
@buffered_or_not
@pytest.mark.parametrize("words", SMALL_AND_LARGE)
def test_a_full_disk_is_one_message(words, unbuffered):
    assert shell(f"{words} >/dev/full", unbuffered=unbuffered) == refusal(errno.ENOSPC)


@linux
@buffered_or_not
def test_output_that_only_partly_fits_is_one_message(tmp_path, unbuffered):
    words = f"generate maze --size 201x201 >'{tmp_path}/a.txt'"
    assert shell(words, "ulimit -f 1;", unbuffered) == refusal(errno.EFBIG)


@linux
def test_closed_output_matters_only_to_a_command_that_prints(tmp_path):
    assert shell("solve detour >&-") == refusal(errno.EBADF)
    assert shell(f"render empty -o '{tmp_path}/a.png' >&-") == (0, "")


@linux
@pytest.mark.parametrize("words", SMALL_AND_LARGE)
def test_a_closed_pipe_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        assert shell(words, stdout=pipe) == (0, "")


@linux
def test_a_message_that_cannot_be_written_changes_no_status(tmp_path):
    (tmp_path / "warns.txt").write_text("colour: red\nS.G")
    assert shell("solve detour >/dev/full 2>&1") == (2, "")
    assert shell(f"solve '{tmp_path}/warns.txt' >/dev/null 2>/dev/full") == (0, "")


class Invalid(io.FileIO):
    """Fails as a closed pipe does on Windows."""

    def write(self, data):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))


def test_an_invalid_argument_is_quiet_only_from_a_pipe(tmp_path, capsys, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    for place, expected in ((writer, (0, "")), (tmp_path / "a", refusal(errno.EINVAL))):
        with io.TextIOWrapper(Invalid(place, "w")) as stream, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            assert (main(["solve", "detour"]), capsys.readouterr().err) == expected


def test_another_fault_is_not_blamed_on_the_output(monkeypatch):
    def fail(options):
        raise OSError(errno.ENOSPC, "elsewhere")

    monkeypatch.setattr(commands, "licences", fail)
    with pytest.raises(OSError, match="elsewhere"):
        main(["--licences"])


def test_a_caller_keeps_its_streams_and_help_still_exits(capsys):
    before = sys.stdout, sys.stderr
    with pytest.raises(SystemExit) as ended:
        main(["--help"])
    assert ended.value.code == 0 and "compare" in capsys.readouterr().out
    assert (sys.stdout, sys.stderr) == before


@pytest.fixture
def prompt(tmp_path, monkeypatch):
    """A Windows executable, whose parent unpacked it and whose grandparent has the console."""
    state = SimpleNamespace(attached=False, screen=tmp_path / "console", boxes=[])

    def attach(process):
        state.attached = process == -os.getppid()
        return state.attached

    kernel32 = SimpleNamespace(AttachConsole=attach, FreeConsole=lambda: attach(0))
    system = SimpleNamespace(platform="win32", frozen=True, stdout=None, stderr=None)
    system.__stdout__ = system.__stderr__ = None
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(console, "_parent", lambda process: -process, raising=False)
    monkeypatch.setattr(console, "WINDOWS_CONSOLE", str(state.screen))
    monkeypatch.setattr(console, "alert", state.boxes.append)
    monkeypatch.setattr(console, "sys", system)
    yield state
    system.stdout.close()
    system.stderr.close()


def test_a_command_prints_to_the_prompt_that_started_the_executable(prompt):
    assert main(["compare", "empty", "--moves", "8"]) == 0
    assert "√2 ×" in prompt.screen.read_text("utf-8")


def test_the_window_lets_go_of_the_prompt_and_reports_in_a_box(prompt, monkeypatch):
    held, window = [], launch.window
    monkeypatch.setattr(launch, "window", lambda o: held.append(prompt.attached) or window(o))
    assert main(["nowhere.txt"]) == 2
    assert prompt.screen.exists() and held == [False] and "nowhere.txt" in prompt.boxes[0]
