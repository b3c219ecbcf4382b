import gc
import os
import random
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

from core.methods.catalog import METHODS
from core.spaces.puzzle import ida_star, patterns

os.environ["SDL_VIDEODRIVER"] = "dummy"
gc.set_threshold(20_000)  # Searches make millions of small tuples, none of them in a cycle.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's folders, or opens their browser."""
    monkeypatch.setenv("ASTAR_LAB_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("webbrowser.open", lambda address: True)


@pytest.fixture(autouse=True)
def small_puzzle_limits(request, monkeypatch):
    """The fake clock waits for every search, and some of a puzzle's would take minutes."""
    if "real_limits" not in request.keywords:
        monkeypatch.setattr(patterns, "LARGE", {})
        monkeypatch.setattr(ida_star, "PATIENCE", dict.fromkeys(ida_star.PATIENCE, 400_000))


@pytest.fixture
def launch(tmp_path):
    """Opens the app as a user would, with a fake clock. Launches in one test share a home."""
    from tests.driver import Driver

    random.seed(0)  # The window draws the seeds of new layouts from here.
    opened = []

    def start(*arguments, size=(1366, 768)):
        opened.append(Driver([*map(str, arguments), "--window", "{}x{}".format(*size)]))
        return opened[-1]

    yield start
    for driver in opened:
        driver.destroy()


@pytest.fixture
def nothing_logged(tmp_path):
    """The window survives an unexpected error, so only its log shows that there was one."""
    from game.shell import log

    yield
    assert not (path := log.path_in(tmp_path / "home")).exists(), path.read_text()


@pytest.fixture
def install(monkeypatch):
    """Call this with a folder, and the program runs as an executable that stands there."""

    def put(folder):
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "executable", str(folder / "astar-lab"))

    return put


@pytest.fixture
def small_budget(monkeypatch):
    """The deepening searches give up sooner, and so do the tests that wait for them."""
    for key in ("ida", "iddfs"):
        monkeypatch.setitem(METHODS, key, replace(METHODS[key], budget=lambda layout: 5000))


@pytest.fixture
def run(capsys):
    """Gives a command's status, output and errors."""
    from game.cli import main

    def command(*arguments):
        status = main([*map(str, arguments)])
        return (status, *capsys.readouterr())

    return command
