import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from core.guest.process import Guest, Stopped
from core.jobs import finish

WORKER = "tests.core.guest_worker"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux.")


def guest(folder, source, **limits):
    (folder / "thé.py").write_text(source, "utf-8")
    return Guest(WORKER, folder / "thé.py", **limits)


@pytest.mark.parametrize(
    ("body", "kind", "line"),
    [
        ("while True: print('x' * 999)", "time", 2),
        ("10 ** 10 ** 9", "time", 2),
        ("input('Size? ')", "input", 2),
        ("raise SystemExit", "exit", 2),
        ("import os; os._exit(3)", "exit", 0),
        ("1 / 0", "error", 2),
        ("1 +", "error", 2),
        ("answer(1)", "error", 2),
        ("import fractions; return fractions.Fraction(1)", "crash", 0),
        pytest.param("import ctypes; ctypes.string_at(0)", "crash", 2, marks=on_linux),
        pytest.param("while True: kept.append([0] * 9999)", "memory", 2, marks=on_linux),
    ],
)
def test_a_mistake_ends_in_one_message(tmp_path, body, kind, line):
    source = f"def answer(_, kept=[]):\n    {body}"
    child = guest(tmp_path, source, seconds=0.3 if kind == "time" else 20, megabytes=200)
    for _ in range(2):
        with pytest.raises(Stopped, match=r"^thé\.py") as stop:
            finish(child.ask(1))
        assert (stop.value.kind, stop.value.line) == (kind, line)


def test_their_modules_come_first_and_their_demo_does_not_run(tmp_path, monkeypatch):
    (tmp_path / "layouts").mkdir()
    for name in ("game", "core", "queue", "layouts/small"):
        (tmp_path / f"{name}.py").write_text(f"NAME = {name!r}")
    source = (
        "import core, game, queue, layouts.small\n"
        "print('hello')\n"
        "def answer(n): return n, core.NAME, game.NAME, queue.NAME, layouts.small.NAME\n"
        "if __name__ == '__main__': input()"
    )
    monkeypatch.chdir(tmp_path)
    with guest(tmp_path, source) as child:
        assert finish(child.ask(7)) == (7, "core", "game", "queue", "layouts/small")
    assert not list(tmp_path.rglob("__pycache__"))


FAMILY = (
    "import os, subprocess\n"
    "def answer(_): return os.getpid(), subprocess.Popen(['sleep', '60']).pid"
)


def all_end(pids):
    def alive(pid):
        try:
            return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
        except OSError:
            return False

    for _ in range(1000):
        if not any(map(alive, pids)):
            return True
        time.sleep(0.01)
    return False


@on_linux
def test_the_child_and_its_own_end_when_it_is_dropped(tmp_path):
    pids = finish(guest(tmp_path, FAMILY).ask(0))
    assert all_end(pids)


@on_linux
def test_they_end_when_the_parent_is_killed(tmp_path):
    (tmp_path / "a.py").write_text(FAMILY)
    parent = (
        "import os, pathlib, core.jobs, core.guest.process as p\n"
        f"child = p.Guest({WORKER!r}, pathlib.Path({str(tmp_path / 'a.py')!r}))\n"
        "print(*core.jobs.finish(child.ask(0)), flush=True); os.kill(os.getpid(), 9)"
    )
    done = subprocess.run([sys.executable, "-c", parent], capture_output=True, env=os.environ)
    pids = done.stdout.decode().split()
    assert len(pids) == 2 and all_end(pids)
