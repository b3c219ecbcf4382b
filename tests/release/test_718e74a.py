"""The two promises, for release 718e74a: its commands keep working, and its files open whole.

The folder of that name was written by that release, through `store.py`. Never edit it.
"""

import csv
import json
import shlex
import shutil
from datetime import date
from pathlib import Path

import pytest

from core.files import layout_text, opening, share
from core.play import level as level_file
from core.play.levels import shipped
from core.teaching import lesson_file
from game.documents import unsaved
from game.documents.progress import Progress
from game.kiosk.scores import DayScores
from game.play.record import Record
from tests.release.test_9b85636 import cut_to

RELEASE = Path(__file__).parent / "718e74a"
NAMES = sorted(file.stem for file in RELEASE.glob("layouts/*.txt"))


def written(name):
    return (RELEASE / name).read_text("utf-8")


def stored(name):
    return opening.from_file(RELEASE / f"layouts/{name}.txt").layout()


@pytest.mark.parametrize(
    ("line", "status", "out"),
    [json.loads(line) for line in written("commands.jsonl").splitlines()],
    ids=written("commands.txt").splitlines(),
)
def test_a_command_prints_the_same(line, status, out, run, monkeypatch):
    monkeypatch.chdir(RELEASE)
    now_status, now, _ = run(*shlex.split(line))
    assert now_status == status
    if line == "play --list --json":  # Levels may be added, but each old one stays, in its order.
        names = {row["name"] for row in json.loads(out)}
        now = json.dumps([row for row in json.loads(now) if row["name"] in names])
    if "--json" in line:
        assert cut_to(json.loads(out), json.loads(now)) == json.loads(out)
    elif line.startswith("mark"):
        then, now = ([*csv.DictReader(text.splitlines())] for text in (out, now))
        assert cut_to(then, now) == then
    else:
        assert now == out


@pytest.mark.parametrize("name", NAMES)
def test_a_layout_opens_whole_from_its_file_its_share_code_and_unsaved_work(name):
    (work,) = RELEASE.glob(f"home/unsaved/*-{name}.json")
    code = json.loads(written("codes.json"))[name]
    opened = stored(name), share.read(code).layout(), unsaved.read(work).layout
    (text,) = set(map(layout_text.write, opened))
    unpacked = [each.partition("packed ")[0] for each in (text, written(f"layouts/{name}.txt"))]
    assert unpacked[0] == unpacked[1]  # Packed bytes depend on the version of zlib.


def test_packed_roads_keep_their_names_and_their_credit(launch):
    app = launch(RELEASE / "layouts/packed.txt")
    assert app.says("OpenStreetMap contributors")
    network = app.layout.ground.network
    assert {"Rue Émile", "Back Lane"} <= set(network.ways.names)
    assert network.ids.tolist() == [1, 2, 3, 11, 12, 13, 23]


def test_every_best_score_is_still_found_by_its_level():
    progress = Progress(RELEASE / "home/progress.json")
    kiosk = DayScores(RELEASE / "home/kiosk-scores.json", lambda: date(2026, 12, 1))
    levels = {**shipped(), "layouts/level.txt": level_file.read(stored("level"))}
    scores = json.loads(written("scores.json"))
    assert len(scores) == 41
    for name, score in scores.items():
        assert (progress.best(levels[name].key), kiosk.of(levels[name])) == (score, [score]), name
        assert Record(progress).stars(levels[name]) == 3, name


def test_progress_opens_whole():
    progress = Progress(RELEASE / "home/progress.json")
    assert (progress.lessons, progress.level) == (["weight"], "exam")
    assert (progress.exercises, progress.mistakes) == ((1, 0), {"tie": 2})


def test_a_level_opens_whole():
    level = level_file.read(stored("level"))
    assert (level.game, level.walls, level.par, level.beat) == ("fool", 2, 4, 2)
    assert level.layout.settings.algorithm == "greedy"


def test_a_lesson_opens_whole():
    pages = lesson_file.from_file(RELEASE / "lesson.toml").pages
    assert [page.layout.space for page in pages] == ["graph", "puzzle", "roads", "polygons"]
    assert (pages[0].turn, pages[3].versus.algorithm) == ("compute", "funnel")


def test_a_kiosks_settings_open_whole(launch):
    app = launch("--config", RELEASE / "astar-lab.toml")
    assert (app.lab.idle, app.ui.paint.theme.name) == (30, "Dark")
    assert app.app.preferences.reduce_motion


def test_preferences_and_the_work_on_screen_come_back(launch, tmp_path):
    shutil.copytree(RELEASE / "home", tmp_path / "home")
    app = launch()
    kept = app.app.preferences
    assert (app.ui.paint.theme.name, kept.text_size) == ("High contrast", "largest")
    assert (kept.reduce_motion, kept.sound_in_play, kept.sound_elsewhere) == (True, False, True)
    assert kept.recent == ["layouts/graph.txt"] and app.layout == stored("cells")
    assert len(app.lab.document.autosaved_files()) == len(NAMES) - 1
