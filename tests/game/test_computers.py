"""Other people's keyboards, touchpads and writing."""

from dataclasses import replace

import pygame
import pytest

from core.files import share
from core.teaching import readings
from game.cli import main
from game.shell.bindings import command_for
from game.spaces.grid import rulers
from game.spaces.table import COMMANDS
from game.widgets import fonts, lettering
from game.widgets.bidi import text_runs
from tests.support import typed

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT


def press(place, key, mod=0, text=""):
    scancode = getattr(pygame, f"KSCAN_{place}")
    return {"key": ord(key), "scancode": scancode, "mod": mod, "unicode": text}


PRESSES = {
    "Russian W": (press("W", "ц", 0, "ц"), "wall"),
    "Russian Ctrl+Z": (press("Z", "я", CTRL), "undo"),
    "Greek S": (press("S", "σ", 0, "σ"), "start"),
    "Greek Ctrl+Q": (press("Q", ";", CTRL), "quit"),
    "Hebrew W": (press("W", "'", 0, "'"), "wall"),
    "French -": (press("6", "6", 0, "-"), "slower"),
    "French 6": (press("6", "6", SHIFT, "6"), "row6"),
    "French é": (press("2", "é", 0, "é"), "row2"),
    "French Ctrl+-": (press("6", "6", CTRL), "zoom-out"),
    "French Ctrl+Z": (press("W", "z", CTRL), "undo"),
    "Swiss +": (press("1", "1", SHIFT, "+"), "faster"),
    "Swiss Ctrl++": (press("1", "1", CTRL | SHIFT), "zoom-in"),
    "Japanese Ctrl++": (press("SEMICOLON", ";", CTRL | SHIFT), "zoom-in"),
    "Czech Ctrl++": (press("1", "1", CTRL, "+"), "zoom-in"),
    "German @": (press("Q", "q", CTRL | pygame.KMOD_RALT, "@"), None),
    "Dvorak Ctrl+'": (press("Q", "'", CTRL), None),
}


@pytest.mark.parametrize("name", PRESSES)
def test_a_shortcut_on_another_layout(launch, name):
    launch()
    fields, command = PRESSES[name]
    assert command_for(pygame.Event(pygame.KEYDOWN, **fields), COMMANDS) == command


@pytest.mark.parametrize("key", "й;/")
def test_the_kiosks_exit_on_a_russian_greek_or_hebrew_keyboard(launch, key):
    app = launch("--kiosk")
    app.post(pygame.KEYDOWN, **press("Q", key, CTRL | SHIFT))
    assert not app.app.running


def test_a_touchpad_scrolls_by_all_that_has_added_up(launch):
    app = launch(size=(1024, 640))
    app.click("tab.about")
    app.move(app.at("about"))
    app.post(pygame.MOUSEWHEEL, y=-1, precise_y=-0.1)
    assert app.ui.scrolled["about"] == 48


@pytest.mark.parametrize("character", "步あ한بשक∀∈")
def test_what_inter_lacks_is_drawn_in_a_system_font(character):
    if not any("notosans" in name and "cjk" in name for name in pygame.font.get_fonts()):
        pytest.skip("needs the Noto fonts")
    box, drawn = (
        lettering.render(c, 20, False, (0, 0, 0)) for c in (fonts.NO_CHARACTER, character)
    )
    assert fonts.path_for(character, False) != fonts.INTER == fonts.path_for("é", False)
    assert 0 < pygame.mask.from_surface(drawn).count() != pygame.mask.from_surface(box).count()


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("a אב גד b", ["a ", "גד", " ", "אב", " b"]),
        ("אב 1.5 גד.", [".", "גד", " ", "1.5", " ", "אב"]),
        ("אב A* is גד", ["גד", " ", "A* is", " ", "אב"]),
        ("می\u200cروم", ["می\u200cروم"]),
    ],
)
def test_right_to_left_words_are_set_in_order(monkeypatch, text, pieces):
    monkeypatch.setattr(fonts, "path_for", lambda character, bold: "another font")
    assert [run.text for run in text_runs(text, False)] == pieces


def test_joiners_survive_typing_and_printing_but_commands_do_not(launch, tmp_path, capsys):
    app = launch("walls")
    app.key("ctrl+s")
    app.type("می\u200cروم\u3000\x1b")
    assert app.ui.layers[0][0].name.text == "می\u200cروم\u3000"
    (tmp_path / "a.toml").write_text(
        '[[page]]\nlayout = "empty"\ntext = "a\\u200db\\u001b\\u202ec"'
    )
    main(["lesson", str(tmp_path / "a.toml"), "--print"])
    assert "a\u200db c" in capsys.readouterr().out


def test_a_huge_note_is_measured_no_more_than_a_long_one(launch, monkeypatch):
    measured, pieces = [], lettering._pieces
    monkeypatch.setattr(lettering, "_pieces", lambda *a: measured.append(a) or pieces(*a))
    app = launch(share.write(replace(typed("S.G"), name="N" * 10**6, note="A word. " * 125_000)))
    app.key("ctrl+s")
    app.click("note", "note")
    assert app.says("A word.") and len(measured) < 1500
    assert max(len(text) for text, _, _ in measured) <= lettering.LONGEST + 1


def test_the_values_of_a_cell_stay_inside_a_narrow_pane(launch, monkeypatch):
    monkeypatch.setattr(readings, "about", lambda *_: ["2,1 · expanded 12 times " * 3, "g 1"])
    app = launch(share.write(typed("S../.../.../.../..G")), size=(1024, 640))
    app.click("page.race", "add-lane")
    pane, surface = app.ui.controls["board1"].box, app.app.window.get_surface()
    app.move((0, 0))
    before = pygame.surfarray.array3d(surface)
    app.move(app.at((0, 1)))
    xs, ys, _ = (pygame.surfarray.array3d(surface) != before).nonzero()
    rect = app.ui.paint.rect(pane.inset(-rulers.LEFT, -rulers.TOP))
    assert rect.collidepoint(xs.min(), ys.min()) and rect.collidepoint(xs.max(), ys.max())


def test_ending_a_drag_from_elsewhere_redraws_the_controls(launch):
    app = launch("walls")
    app.down(app.at((1, 1)))
    app.ui.dismiss_all()
    app.app.frame()
    assert app.ui.controls["undo"].press
