"""The two promises, for release 9b85636: its commands keep working, and its files open whole.

The folder of that name was written by that release. Never edit it.
"""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from core.files import opening, share
from core.spaces.grid.formats import text
from core.teaching import lesson_file
from game.cli import main
from game.theme import TEXT_SIZES

RELEASE = Path(__file__).parent / "9b85636"


def written(name):
    return (RELEASE / name).read_text("utf-8")


def rows(name):
    return [json.loads(line) for line in written(name).splitlines()]


def cut_to(released, now):
    """Without the fields that have been added since."""
    if isinstance(released, dict):
        return {key: cut_to(value, now[key]) for key, value in released.items()}
    if isinstance(released, list):
        return [cut_to(*pair) for pair in zip(released, now, strict=True)]
    return now


@pytest.mark.parametrize(
    ("line", "status", "out"), rows("commands.jsonl"), ids=written("commands.txt").splitlines()
)
def test_a_command_prints_the_same(line, status, out, capsys, monkeypatch):
    monkeypatch.chdir(RELEASE)
    assert main(shlex.split(line)) == status
    now = capsys.readouterr().out
    if "dfs" in line:  # Corrected since: see CHANGELOG.md.
        assert now.partition(",")[0] == out.partition(",")[0]
        return
    if "--algorithms" in line:
        same = {row["algorithm"] for row in json.loads(out)} - {"dfs"}
        out, now = (
            json.dumps([r for r in json.loads(t) if r["algorithm"] in same]) for t in (out, now)
        )
    if "--json" in line:
        assert cut_to(json.loads(out), json.loads(now)) == json.loads(out)
    else:
        assert now == out


@pytest.mark.parametrize("name", ["layout.txt", "newer-keys.txt"])
def test_a_layout_file_opens_whole(name):
    assert text.write(opening.from_file(RELEASE / name).layout()) == written(name)


def test_a_share_code_opens_whole():
    assert text.write(share.read(written("share-code.txt")).layout()) == written("layout.txt")


def test_a_lesson_opens_whole():
    first, race, asked, walk = lesson_file.from_file(RELEASE / "lesson.toml").pages
    assert (first.numbers, first.heat, first.arrows, first.shortest) == ("g", "f", True, True)
    assert (first.layout.start, first.layout.settings.corners) == ((0, 1), "always")
    assert (race.show, race.versus.algorithm, race.question.answer) == ("race", "jps", 1)
    assert (asked.after, asked.question.choices, list(walk.changes)) == (1, (), [12])


def test_a_kiosks_settings_open_whole(launch, install):
    install(RELEASE)
    app = launch()
    assert (app.lab.idle, len(app.lab.playlist)) == (45, 21)
    assert (app.ui.paint.theme.name, app.ui.paint.scale) == ("High contrast", TEXT_SIZES["large"])


def test_preferences_and_unsaved_work_open_whole(launch, tmp_path):
    shutil.copytree(RELEASE / "home", tmp_path / "home")
    aside, on_screen = (
        json.loads(file.read_text())["layout"] for file in sorted(RELEASE.glob("home/unsaved/*"))
    )
    app = launch()
    assert (app.ui.paint.theme.name, app.ui.paint.scale) == ("Dark", TEXT_SIZES["large"])
    assert app.app.preferences.recent == ["layout.txt"]
    assert text.write(app.layout) == on_screen
    app.key("ctrl+o")
    app.click("place.Unsaved", "tile.0")
    assert text.write(app.layout) == aside
