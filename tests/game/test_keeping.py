import errno
import json
import os

import pygame
import pytest
from PIL import Image

from core.files import layout_text, opening
from core.files.opening import preset
from game.documents import storage
from tests.support import ROOT, typed


@pytest.fixture
def mine(tmp_path):
    folder = tmp_path / "home" / "layouts"
    folder.mkdir(parents=True)
    return folder


def on_disk(path):
    return opening.from_file(path).layout()


def save_as(app, name):
    app.key("ctrl+shift+s")
    app.type(name)
    app.key("return")


def killed(app):
    """Nothing runs at a kill; only what was already being written reaches the disk."""
    app.lab.document.autosaver.flush()
    app.lab.document.autosaver.lock.release()


def test_save_then_open_from_the_menu_and_the_dialog(launch, tmp_path):
    app = launch("detour", "--moves", "8")
    app.drag((1, 1), (5, 1))
    save_as(app, "Mine")
    saved, path = app.layout, tmp_path / "home/layouts/Mine.txt"
    assert on_disk(tmp_path / "home/layouts/Mine.txt") == saved and not app.lab.document.modified
    app.click("layouts", "tile.empty", "layouts", f"tile.{path}")
    assert app.layout == saved
    app.key("n", "ctrl+o")
    app.click("tile.0")
    assert app.layout == saved
    app.click((2, 3))
    app.key("ctrl+s")
    assert on_disk(tmp_path / "home/layouts/Mine.txt") == app.layout != saved


def test_from_source_the_program_is_the_checkout_and_its_presets_are_listed_once(launch):
    assert storage.program_folder() == ROOT
    app = launch()
    app.click("layouts")
    assert app.words().count("Walls") == 1 and not app.says("Beside the program")


def test_on_macos_the_program_stands_where_its_app_does(tmp_path, install):
    install(tmp_path / "A-star Lab.app" / "Contents" / "MacOS")
    assert storage.program_folder() == tmp_path


def test_layouts_beside_the_program_are_in_the_menu(launch, tmp_path, install):
    install(tmp_path)
    (tmp_path / "layouts").mkdir()
    (path := tmp_path / "layouts/class 7.txt").write_text("S#G")
    app = launch()
    app.click("layouts", f"tile.{path}")
    assert app.layout == typed("S#G")


def test_replacing_another_file_asks_first(launch, mine):
    (mine / "old.txt").write_text("SG")
    app = launch("empty")
    save_as(app, "old")
    app.key("return")
    assert (mine / "old.txt").read_text() == "SG"
    app.click("dialog.ok", "dialog.ok")
    assert on_disk(mine / "old.txt") == app.layout and not app.ui.layers


@pytest.mark.parametrize("name", ["../up", "a/b", "CON", ".hidden", " "])
def test_a_name_never_becomes_a_path(launch, tmp_path, name):
    app = launch("empty")
    save_as(app, name)
    assert app.ui.layers[0][0].fault and not list(tmp_path.rglob("*.txt"))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_keeps_the_work_and_the_old_file(launch, mine, monkeypatch, code):
    (mine / "a.txt").write_text("S..G")
    app = launch(mine / "a.txt")
    app.click((1, 0))
    app.lab.document.autosaver.flush()

    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    app.key("ctrl+s")
    assert os.strerror(code) in app.notice
    assert [path.read_text() for path in mine.iterdir()] == ["S..G"]
    assert app.layout == typed("S#.G") and app.lab.document.modified


@pytest.mark.parametrize("name", ["a.map", "map.txt", "a.png"])
def test_an_import_is_never_overwritten(launch, mine, name):
    path = mine / name
    if name.endswith("png"):
        Image.new("L", (4, 1), 255).save(path)
    else:
        path.write_text("type octile\nheight 1\nwidth 4\nmap\n....\n")
    before = path.read_bytes()
    app = launch()
    app.drop(path)
    app.key("return")
    app.click((1, 0))
    app.key("ctrl+s")
    app.type(path.stem)
    app.key("return")
    assert path.read_bytes() == before
    assert (
        app.says("never saved over") if name == "map.txt" else on_disk(mine / "a.txt") == app.layout
    )


def test_a_changed_file_reloads_as_one_step_and_a_half_typed_one_does_not(launch, mine):
    (mine / "a.txt").write_text("S..G")
    app = launch(mine / "a.txt")
    (mine / "a.txt").write_text("S..G\n..")
    app.wait(1)
    assert app.layout == typed("S..G") and "line 2" in app.notice
    (mine / "a.txt").write_text("S..G\n..##")
    app.wait(1)
    assert app.layout == typed("S..G/..##") and not app.app.notices.problem
    app.key("ctrl+z")
    app.wait(1)
    assert app.layout == typed("S..G") and app.lab.document.modified


def test_a_faulty_file_loads_nothing(launch, mine):
    (mine / "a.txt").write_text("S?G")
    app = launch("walls")
    app.drop(mine / "a.txt")
    assert "a.txt, line 1: unknown mark" in app.notice and app.layout.name == "Walls"


def test_unsaved_work_comes_back_after_a_kill(launch):
    app = launch("walls")
    app.drag((1, 1), (9, 1))
    killed(app)
    other = launch("empty")
    other.key("2")
    killed(other)
    for _ in range(2):
        again = launch()
        assert again.layout == app.layout and again.lab.document.modified
        killed(again)
    save_as(again, "kept")
    killed(again)
    assert launch().layout.name.startswith("Scatter")


def test_a_drawing_left_for_another_layout_waits_in_the_open_dialog(launch):
    app = launch("walls")
    app.drag((1, 1), (9, 1))
    drawn = app.layout
    app.click("layouts", "tile.empty")
    killed(app)
    again = launch()
    assert again.layout != drawn
    again.click("file", "menu.Open…", "place.Unsaved", "tile.0")
    assert again.layout == drawn


def test_restored_work_never_overwrites_a_file_that_has_changed_since(launch, mine):
    (mine / "a.txt").write_text("S..G")
    app = launch(mine / "a.txt")
    app.click((1, 0))
    killed(app)
    (mine / "a.txt").write_text("S....G")
    again = launch()
    again.wait(1)
    again.key("ctrl+s")
    assert again.layout == typed("S#.G") and again.says("Save the layout")
    assert (mine / "a.txt").read_text() == "S....G"


def test_version_1_of_the_stored_files_opens(launch, tmp_path):
    (tmp_path / "home/unsaved").mkdir(parents=True)
    work = {"version": 1, "path": None, "imported": False, "stamp": None, "drawn": True}
    (tmp_path / "home/unsaved/open-1.json").write_text(json.dumps(work | {"layout": "S#G\n"}))
    kept = {"version": 1, "theme": "dark", "text_size": "large", "recent": []}
    (tmp_path / "home/preferences.json").write_text(json.dumps(kept))
    app = launch()
    assert (app.layout, app.ui.paint.theme.name) == (typed("S#G"), "Dark")


def test_damaged_unsaved_work_is_reported_and_left_alone(launch, tmp_path):
    (tmp_path / "home/unsaved").mkdir(parents=True)
    (tmp_path / "home/unsaved/open-1.json").write_text("{")
    assert "damaged" in launch().notice
    assert (tmp_path / "home/unsaved/open-1.json").read_text() == "{"


def test_copy_and_paste(launch):
    app = launch("detour", "--moves", "8", "--weight", "1.7", "--ties", "smaller-g")
    copied = app.layout
    app.key("ctrl+c", "n", "ctrl+v")
    assert app.layout == copied
    pygame.scrap.put_text(layout_text.write(preset("walls").layout()))
    app.key("ctrl+v")
    assert app.layout.name == "Walls"
    pygame.scrap.put_text("astar1:broken")
    app.key("ctrl+v")
    assert "damaged" in app.notice and app.layout.name == "Walls"


def test_exports_from_the_window(launch, mine):
    app = launch("empty")
    app.click("file", "menu.Picture (PNG)…", "dialog.ok")
    app.click("file", "menu.Animation of the run…", "dialog.ok")
    with Image.open(mine / "Empty.png") as png, Image.open(mine / "Empty.gif") as gif:
        assert png.width > 1600 and gif.n_frames == len(app.search.run.timeline)


def test_a_race_is_exported_as_a_picture_of_every_pane(launch, mine):
    app = launch("walls")
    app.click("page.race", "add-lane", "file")
    assert app.ui.controls["menu.Animation of the run…"].press is None
    app.click("menu.Picture (PNG)…", "dialog.ok")
    with Image.open(mine / "Walls.png") as png:
        colours = {colour for _, colour in png.getcolors(1 << 24)}
    assert [colour in colours for colour in app.ui.paint.theme.series] == [True] * 3 + [False]


def test_enter_keeps_a_generated_layout(launch):
    app = launch("walls")
    app.click("layouts", "tile.generate-grid", "kind.maze")
    while app.app.jobs.tasks:
        app.wait(0.1)
    app.key("return")
    assert not app.ui.layers and app.layout.name.startswith("Maze")


def test_a_stroke_is_kept_even_if_another_layout_replaces_it_in_the_same_frame(launch):
    app = launch("walls")
    app.down(app.at((1, 1)))
    drawn = app.layout
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=app.at((1, 1)), button=1))
    app.key("n")
    killed(app)
    again = launch()
    again.click("file", "menu.Open…", "place.Unsaved", "tile.0")
    assert again.layout == drawn != app.layout
