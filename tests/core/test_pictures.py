"""Pictures of mazes, as sites and programs draw them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from core.files import opening
from core.spaces.grid.formats.picture import Drawing
from core.spaces.hints import AUTO, GUESS, Hints
from tests import mazes
from tests.mazes import saved
from tests.support import INPUTS

STYLES = {
    "thin": {"pitch": 16, "line": 2, "smooth": 1},
    "hairline": {"pitch": 10, "line": 1, "smooth": 1, "margin": 0},
    "soft": {"pitch": 13.3, "line": 1.5},
    "faint": {"pitch": 11.7, "line": 1, "margin": 7.5},
    "blocks": {"pitch": 16, "line": 8, "margin": 0},
    "soft blocks": {"pitch": 14.6, "line": 7.3},
    "thick": {"pitch": 20, "line": 13},
    "light on dark": {"pitch": 15.2, "line": 2, "ink": "#e8e8e8", "paper": "#182030"},
    "light blocks": {"pitch": 12, "line": 6, "ink": "white", "paper": "black"},
    "pale": {"pitch": 18, "line": 3, "ink": "#9090c0", "paper": "#fffff0"},
}


def read(image, hints, kind="PNG", **options):
    return Drawing(saved(image, kind, **options), "p").draft(hints)


def from_walls(walls, scale=1):
    return Image.fromarray(~walls.repeat(scale, 0).repeat(scale, 1)).convert("RGB")


@pytest.mark.parametrize("quality", [None, 85, 40])
@pytest.mark.parametrize("style", STYLES)
def test_a_drawn_maze_becomes_one_cell_for_each_wall_and_corridor(style, quality):
    saving = {"kind": "JPEG", "quality": quality} if quality else {}
    for seed, (across, down, marks) in enumerate([(4, 3, False), (20, 20, False), (9, 14, True)]):
        walls = mazes.perfect(across, down, seed, doors=not marks)
        draft = read(mazes.drawn(walls, marks=marks, **STYLES[style]), Hints(AUTO), **saving)
        if (style, quality, marks) == ("faint", 40, True):  # Too far gone, but it says so.
            assert "no regular maze" in draft.warnings[0]
            continue
        assert (draft.ground.cells == 0).tolist() == walls.tolist()
        flags = (1, int(marks)), (2 * across - 1, 2 * down - marks)
        assert (draft.keys["start"], draft.keys["goal"]) == flags
        assert ("light" in style) == any("light lines" in each for each in draft.warnings)


def test_rows_of_any_thickness_and_lettering_round_the_maze():
    walls, rng = mazes.perfect(12, 9), np.random.default_rng(3)
    down, across = (rng.integers(1, 9, size=side) for side in walls.shape)
    uneven = from_walls(walls.repeat(down, 0).repeat(across, 1))
    titled = mazes.drawn(walls, 16, 2, margin=30)
    ImageDraw.Draw(titled).text((40, 5), "A maze of 12 by 9", "black")
    for image in (uneven, titled):
        assert (read(image, GUESS).ground.cells == 0).tolist() == walls.tolist()


def test_ink_that_is_dropped_is_mentioned():
    walls = mazes.perfect(8, 8)
    image = mazes.drawn(walls, 20, 2)
    ImageDraw.Draw(image).text((18, 15), "S", "black")
    draft = read(image, Hints(AUTO))
    assert (draft.ground.cells == 0).tolist() == walls.tolist()
    assert draft.warnings == ["p: ink in 1 open cell was not taken for a wall"]


def test_a_map_of_blocks_keeps_its_distances():
    walls = np.zeros((8, 12), bool)
    walls[[0, -1]] = walls[:, [0, -1]] = walls[1:5, 4] = walls[2, 7:10] = True
    draft = read(from_walls(walls, 6), Hints(AUTO))
    assert (draft.ground.cells == 0).tolist() == walls.tolist() and "no regular" in draft.warnings[
        0
    ]
    assert read(from_walls(walls, 6), GUESS).ground.width == 72


@pytest.mark.parametrize("style", ["thin", "faint", "blocks"])
def test_no_size_loses_a_wall_in_silence(style):
    image = mazes.drawn(mazes.perfect(10, 10), **STYLES[style])
    ink = np.asarray(image.convert("L")) < 150
    for side in (3, 8, 20, 22, 41, 64, 100):
        draft = read(image, Hints((side, side)))
        ys, xs = (np.minimum((n + 0.5) * side // len(ink), side - 1) for n in np.nonzero(ink))
        kept = not draft.ground.cells[ys.astype(int), xs.astype(int)].any()
        assert draft.warnings or kept
        if style != "blocks" and side in (20, 22, 41):
            assert "thickened" in draft.warnings[0]


def test_a_thin_line_between_two_thick_walls_still_parts_the_ground():
    walls = np.zeros((50, 50), bool)
    walls[:, 20:30] = True
    walls[20:30, 20:24] = walls[20:30, 25:30] = False
    draft = read(from_walls(walls, 1), Hints((5, 5)))
    assert draft.ground.cells.tolist() == [[1, 1, 0, 1, 1]] * 5


def test_a_maze_of_pale_lines_keeps_them_at_one_cell_a_pixel():
    walls = mazes.perfect(4, 4).repeat(3, 0).repeat(3, 1)
    shades = np.where(walls, 150, 255).astype(np.uint8)
    assert (read(Image.fromarray(shades), Hints()).ground.cells == 0).tolist() == walls.tolist()


def test_a_picture_over_the_limit_keeps_its_thin_walls():
    walls = np.zeros((30, 6000), bool)
    walls[:, 3001] = True
    draft = read(from_walls(walls), Hints())
    assert (draft.ground.cells == 0).all(0).sum() == 1 and "grid limit" in draft.warnings[0]


def test_without_a_size_a_pixel_is_a_cell_and_auto_is_suggested():
    draft = opening.from_file(INPUTS / "margin.png")
    assert draft.ground.width == 13 and "start" not in draft.keys and "auto" in draft.warnings[0]
    assert not opening.from_file(INPUTS / "gaps.png").warnings


def test_two_green_marks_are_no_flags_and_three_gaps_no_doors():
    walls = mazes.perfect(4, 3)
    walls[3, 0] = False
    image = from_walls(walls)
    for place, colour in (((1, 1), (0, 255, 0)), ((7, 5), (255, 0, 0))):
        assert not read(image, Hints()).keys
        image.putpixel(place, colour)
    assert read(image, Hints()).keys == {"start": (1, 1), "goal": (7, 5)}
    image.putpixel((3, 1), (0, 255, 0))
    assert not read(image, Hints()).keys


def test_the_threshold_and_invert_can_be_given():
    image = Image.fromarray(np.uint8([[0, 100, 200]]))
    assert read(image, Hints(threshold=50)).ground.cells.tolist() == [[0, 1, 1]]
    assert read(image, Hints(invert=True)).ground.cells.tolist() == [[1, 1, 0]]


@pytest.mark.parametrize("name", ["blocks", "gaps", "margin", "marks", "thin"])
def test_a_guess_can_be_repeated_from_its_hints(name):
    draft = opening.from_file(INPUTS / f"{name}.png", GUESS)
    original, hints = draft.choice
    assert original.draft(hints).ground == draft.ground and draft.ground.cells.shape == (7, 9)
