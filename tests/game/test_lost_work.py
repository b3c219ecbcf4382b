"""Whatever happens to the window, its files or its disk, no work is lost without a word."""

import errno
import json
import os
import shutil
import subprocess
import sys
import time

import pygame
import pytest

from core.errors import LabError
from core.files import layout_text, share
from core.spaces import source
from game.documents import storage
from game.documents import unsaved as unsaved_work
from tests.game.test_keeping import killed, on_disk, save_as
from tests.support import INPUTS, ROOT, typed

WORK = {"version": 1, "path": None, "imported": False, "stamp": None, "drawn": True}


@pytest.fixture
def unsaved(tmp_path):
    (folder := tmp_path / "home" / "unsaved").mkdir(parents=True)
    return folder


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.txt").write_text("S..G")
    return tmp_path / "a.txt"


@pytest.fixture
def disk(monkeypatch):
    """Set `full` to make every write fail."""

    def fsync(descriptor):
        if fsync.full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    fsync.full = False
    monkeypatch.setattr(os, "fsync", fsync)
    return fsync


def written(app):
    app.lab.document.autosaver.flush()
    app.wait(0.1)


def left_behind(app):
    app.key("ctrl+o")
    app.click("place.Unsaved", "tile.0")
    return app.layout


def test_a_second_window_neither_takes_nor_lists_a_running_windows_work(launch, unsaved):
    first = launch("walls")
    first.click((1, 1))
    first.click("layouts", "tile.empty", (2, 2))
    written(first)
    before = sorted(unsaved.glob("*.json"))
    second = launch()
    second.key("n", "ctrl+o")
    second.click("place.Unsaved")
    assert second.says("Nothing here yet") and not second.notice
    second.lab.close()
    assert sorted(unsaved.glob("*.json")) == before and len(before) == 2
    killed(first)
    assert launch().layout == first.layout


def test_work_is_free_once_its_process_is_killed(launch, unsaved):
    command = [sys.executable, "-m", "game", "--moves", "8"]
    with subprocess.Popen(command, cwd=ROOT) as process:
        try:
            while not list(unsaved.glob("*.json")) and process.poll() is None:
                time.sleep(0.05)
            assert launch().layout.settings.moves == 4
        finally:
            process.kill()
    assert launch().layout.settings.moves == 8


def test_a_failed_autosave_is_tried_again(launch, disk):
    app, disk.full = launch("walls"), True
    app.click((1, 1))
    written(app)
    assert app.says("will not outlast this window")
    disk.full = False
    app.wait(3.5, fps=4)
    written(app)
    assert app.says("safe again")
    killed(app)
    assert launch().layout == app.layout


@pytest.mark.parametrize("quit", [lambda app: app.key("ctrl+q"), lambda app: app.post(pygame.QUIT)])
def test_quitting_asks_first_if_work_would_be_lost(launch, disk, quit):
    app, disk.full = launch("walls"), True
    app.click((1, 1))
    app.key("n")
    written(app)
    quit(app)
    assert app.app.running and app.says("cannot be kept") and app.says("No space left")
    app.click("dialog.destructive")
    assert not app.app.running
    app.lab.close()


def test_being_stopped_with_work_that_cannot_be_kept_is_an_error(launch, disk):
    app, disk.full = launch("walls"), True
    app.click((1, 1))
    with pytest.raises(LabError, match="Unsaved work was lost"):
        app.lab.close()


def test_the_old_copy_stays_until_the_new_one_is_written(launch, disk, unsaved):
    (unsaved / "open-1.json").write_text(json.dumps(WORK | {"layout": "S#G"}))
    disk.full = True
    app = launch()
    app.key("ctrl+q")
    assert [path.name for path in unsaved.glob("*.json")] == ["open-1.json"]
    disk.full = False
    app.key("ctrl+q")
    assert not app.app.running and len(list(unsaved.glob("open-*-*.json"))) == 1
    assert not (unsaved / "open-1.json").exists()


@pytest.mark.parametrize("noticed", [0, 1])
@pytest.mark.parametrize("harm", [os.unlink, lambda path: path.write_text("S?")])
def test_the_only_copy_of_a_file_outlasts_a_new_layout(launch, file, noticed, harm):
    app = launch(file)
    harm(file)
    app.wait(noticed)
    app.key("n")
    killed(app)
    assert left_behind(launch()) == typed("S..G")


@pytest.mark.parametrize("edit", [lambda app: None, lambda app: app.key("4")])
def test_and_outlasts_quitting_and_then_a_new_layout(launch, file, edit):
    app = launch(file)
    edit(app)
    file.unlink()
    app.lab.close()
    again = launch()
    again.key("n")
    assert left_behind(again) == app.layout


def test_a_reload_leaves_nothing_behind(launch, file, unsaved):
    app = launch(file)
    file.write_text("S.#.G")
    app.wait(1)
    app.lab.close()
    assert app.layout == typed("S.#.G") and not list(unsaved.iterdir())


def test_the_unsaved_dot_appears_when_the_file_is_deleted(launch, file):
    app = launch(file)
    before = pygame.image.tobytes(app.app.window.get_surface(), "RGB")
    file.unlink()
    app.wait(1)
    after = pygame.image.tobytes(app.app.window.get_surface(), "RGB")
    assert app.says("• a") and before != after
    assert after == pygame.image.tobytes(app.app.window.get_surface(), "RGB")


@pytest.mark.parametrize("how", ["behind a dialog", "just now", "half typed", "in the Save dialog"])
def test_a_change_on_disk_is_never_saved_over_without_asking(launch, file, how):
    app = launch(file)
    app.click((1, 0))
    app.key(*{"behind a dialog": ["f1"], "in the Save dialog": ["ctrl+shift+s"]}.get(how, []))
    theirs = "S.?" if how == "half typed" else "S....G"
    file.write_text(theirs)
    app.wait(0 if how == "just now" else 0.99)
    if how == "in the Save dialog":
        app.type(str(file))
        app.key("return")
    else:
        app.key("escape", "ctrl+s")
    assert file.read_text() == theirs and app.says("Something else has changed a.txt")
    app.click("dialog.ok" if how == "in the Save dialog" else "dialog.destructive")
    assert on_disk(file).grid == typed("S#.G").grid


DAMAGE = ["{", "[" * 5000, "[]", '{"version": "x"}', json.dumps(WORK | {"layout": "?"})]


@pytest.mark.parametrize("damage", DAMAGE, ids=lambda words: words[:9])
def test_damaged_work_hides_no_other(launch, unsaved, damage):
    (unsaved / "open-1.json").write_text(json.dumps(WORK | {"layout": "S#G"}))
    os.utime(unsaved / "open-1.json", (0, 0))
    (unsaved / "open-2.json").write_text(damage)
    (unsaved.parent / "preferences.json").write_text(damage)
    app = launch()
    assert app.layout == typed("S#G") and "open-2.json" in app.notice
    assert (unsaved / "open-2.json").read_text() == damage


@pytest.mark.parametrize("path", ["a\0b", "\ud800", "x" * 9000])
def test_a_stored_path_that_no_file_can_have_costs_only_that_path(launch, unsaved, path):
    (unsaved / "open-1.json").write_text(json.dumps(WORK | {"layout": "S#G", "path": path}))
    kept = {"version": 1, "theme": "dark", "text_size": "normal", "recent": [path]}
    (unsaved.parent / "preferences.json").write_text(json.dumps(kept))
    app = launch()
    app.click("layouts")
    assert (app.layout, app.ui.paint.theme.name) == (typed("S#G"), "Dark")
    assert not app.app.notices.problem


@pytest.mark.parametrize("reopen", ["launch", "drop"])
def test_opening_a_file_again_offers_its_unsaved_edits(launch, file, reopen):
    app = launch(file)
    app.click((1, 0))
    killed(app)
    again = launch(file if reopen == "launch" else "walls")
    if reopen == "drop":
        again.drop(file)
    again.wait(10, fps=2)
    assert again.layout == typed("S..G") and again.says("unsaved edits to a.txt")
    again.click("notice.offer")
    again.key("ctrl+s")
    again.lab.close()
    assert on_disk(file) == typed("S#.G") and not launch(file).notice


def test_what_a_kill_left_half_written_is_cleared_away(launch, unsaved, tmp_path, file):
    ours, older = f".astar-lab-{'a' * 32}.tmp", f".{'b' * 32}.tmp"
    gone = [unsaved / ours, unsaved / older, unsaved.parent / older, tmp_path / ours]
    kept = [tmp_path / older, unsaved.parent / ours]
    for path in gone + kept:
        path.write_text("S.")
    for path in (*gone[2:], kept[0]):
        os.utime(path, (0, 0))
    launch(file).key("ctrl+s")
    assert sorted(tmp_path.rglob("*.tmp")) == sorted(kept)


@pytest.mark.parametrize("name", ["keep-dialect.csv", "keep-dialect.txt"])
@pytest.mark.parametrize("relaunched", [False, True])
def test_a_file_in_another_form_is_rewritten_only_by_choice(launch, tmp_path, name, relaunched):
    path = shutil.copy(INPUTS / name, tmp_path / name)
    app = launch(path)
    app.click((2, 1))
    if relaunched:
        killed(app)
        app = launch()
    app.key("ctrl+s")
    assert app.says("own form") and path.read_bytes() == (INPUTS / name).read_bytes()
    app.click("dialog.destructive", (2, 1))
    app.key("ctrl+s")
    assert on_disk(path) == app.layout and not app.ui.layers


def test_or_a_copy_is_saved_beside_it(launch, tmp_path):
    path = shutil.copy(INPUTS / "keep-dialect.txt", tmp_path)
    app = launch(path)
    app.key("ctrl+s")
    app.click("dialog.ok", "dialog.ok")
    assert on_disk(tmp_path / "keep-dialect copy.txt") == app.layout
    assert (tmp_path / "keep-dialect.txt").read_bytes() == (
        INPUTS / "keep-dialect.txt"
    ).read_bytes()


def test_save_reaches_another_drive(launch, tmp_path, monkeypatch):
    (stick := tmp_path / "STICK").mkdir()
    assert storage.drives()[0].is_absolute()
    monkeypatch.setattr(storage, "drives", lambda: [stick])
    app = launch("walls")
    app.key("ctrl+s")
    app.click("place.Drives", "tile.0", "dialog.ok")
    assert on_disk(stick / "Walls.txt") == app.layout


def test_save_takes_a_typed_path_or_folder(launch, tmp_path):
    app = launch("walls")
    save_as(app, f'"{tmp_path / "typed"}"')
    assert on_disk(tmp_path / "typed.txt") == app.layout and app.layout.name == "typed"
    (tmp_path / "in").mkdir()
    save_as(app, str(tmp_path / "in"))
    app.key("return")
    assert on_disk(tmp_path / "in" / "typed.txt") == app.layout
    save_as(app, str(tmp_path / "nowhere" / "a"))
    assert app.says("There is no folder")


EDITS = {
    "moves": {"moves": 8},
    "ties": {"ties": "name"},
    "revisit": {"revisit": "cheaper"},
    "goal test": {"goal_test": "reached"},
    "formula": {"formula": "dx + 2 * dy"},
    "landmarks": {"landmarks": ((1, 0),)},
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("opened", ["file", "preset"])
def test_an_edit_to_the_rules_alone_outlasts_another_layout(launch, file, opened, edit):
    app = launch(file if opened == "file" else "empty")
    app.lab.editor.search_with(**EDITS[edit])
    edited = app.layout
    app.click("layouts", "tile.romania")
    killed(app)
    assert left_behind(launch()) == edited


def test_the_row_that_is_picked_is_an_edit_to_a_file_but_not_to_a_preset(launch, file):
    app = launch("walls")
    app.key("2")
    app.drop(file)
    assert not app.lab.document.autosaved_files()
    app.key("4")
    edited = app.layout
    app.key("n")
    assert left_behind(app) == edited != typed("S..G")


def test_a_pasted_layout_outlasts_another(launch):
    app = launch("walls")
    pygame.scrap.put_text("S.#.G")
    app.key("ctrl+v", "n")
    assert left_behind(app) == typed("S.#.G")


def test_an_edit_to_the_rules_outlasts_a_reload(launch, file):
    app = launch(file)
    app.lab.editor.search_with(formula="dx")
    file.write_text("S.#.G")
    app.wait(1)
    assert app.layout == typed("S.#.G") and left_behind(app) == typed("S..G", formula="dx")


def cyrillic(count):
    """A chain whose names take 160 bytes each in UTF-8, and 470 in JSON's escapes."""
    names = [f"{'Ж' * 75}{number:05}" for number in range(count)]
    edges = "".join(f"{one} -- {other} 1\n" for one, other in zip(names, names[1:], strict=False))
    return f"space: graph\nstart: {names[0]}\ngoal: {names[-1]}\n\n{edges}"


@pytest.mark.slow
def test_unsaved_work_that_an_older_release_wrote_in_over_32_mb_comes_back(unsaved):
    text = cyrillic(40_000)
    (file := unsaved / "open-1.json").write_text(json.dumps(WORK | {"layout": text}))
    assert len(text.encode()) < 13_000_000 and file.stat().st_size > source.MAX_BYTES
    assert layout_text.write(unsaved_work.read(file).layout) == text


@pytest.fixture
def limit(monkeypatch):
    """Call this to lower the limit on the size of a file."""

    def lower(size):
        for module in (source, share, unsaved_work):
            monkeypatch.setattr(module, "MAX_BYTES", size)

    return lower


def test_what_could_not_be_opened_again_is_not_saved_or_shared_but_is_kept(launch, file, limit):
    file.write_text(text := cyrillic(20), "utf-8")
    limit(len(text.encode()))
    app = launch(file)
    app.lab.editor.search_with(ties="name")
    pygame.scrap.put_text("as it was")
    for key in ("ctrl+s", "ctrl+c"):
        app.app.notices.clear()
        app.key(key)
        assert "could not be opened again" in app.notice
    assert file.read_text("utf-8") == text and pygame.scrap.get_text() == "as it was"
    killed(app)
    assert launch().layout == app.layout


def test_a_command_writes_no_layout_that_could_not_be_opened_again(run, file, limit):
    file.write_text(text := cyrillic(20), "utf-8")
    limit(len(text.encode()))
    for command in (["share"], ["convert", "-o", file.with_name("b.txt")]):
        status, out, error = run(*command, file, "--ties", "name")
        assert (status, out) == (2, "") and "could not be opened again" in error
    assert not file.with_name("b.txt").exists()


def test_work_too_large_to_come_back_is_not_said_to_be_safe(launch, file, limit):
    file.write_text(text := cyrillic(20), "utf-8")
    app = launch(file)
    limit(len(text))
    app.lab.editor.search_with(ties="name")
    app.key("ctrl+q")
    assert app.app.running and app.says("cannot be kept") and app.says("the limit for a file")


def test_unsaved_work_keeps_a_path_that_is_not_unicode(unsaved, tmp_path):
    autosaver = unsaved_work.Autosaver(unsaved)
    work = unsaved_work.Work(typed("S.G"), tmp_path / "caf\udce9.txt", False, (1, 2))
    autosaver.keep("a", work)
    autosaver.close()
    assert [*map(unsaved_work.read, autosaver.files())] == [work]
