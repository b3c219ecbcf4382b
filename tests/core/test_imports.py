import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from core.errors import LabError
from core.files import opening
from core.spaces.grid.formats import movingai, picture, pixels
from core.spaces.hints import Hints
from tests.mazes import saved
from tests.support import INPUTS, MOVINGAI, needs_movingai, solved, typed

MAP = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSOW.\n"


def read_picture(data, source, size=None):
    return picture.Drawing(data, source).draft(Hints(size))


@pytest.mark.parametrize("words", [MAP, MAP.replace("\n", " \r\n\r\n"), MAP.upper().rstrip()])
def test_a_map_has_no_flags_and_opens_with_diagonals(words):
    draft = opening.from_text(words, "a.map")
    assert draft.ground.cells.tolist() == [[1, 1, 0, 0], [1, 0, 0, 1]]
    layout = draft.layout(place=True)
    assert (layout.settings.moves, layout.start, layout.goal) == (8, (0, 1), (1, 0))
    with pytest.raises(LabError, match="--start"):
        draft.layout()


def test_a_map_of_nothing_but_dots_is_still_a_map():
    assert opening.from_text("type octile\nheight 1\nwidth 2\nmap\n..", "a").keys == {"moves": 8}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("SOW.", "SOW", "line 6: this row has 3 cells"),
        ("SOW.", "SO?.", "line 6: unknown mark"),
        ("SOW.\n", "", "line 5: the map ends after 1"),
        ("height 2", "height 99999", "line 4: a grid can be 1 to 2048"),
        ("width 4\n", "", "line 3: the header"),
    ],
)
def test_faulty_maps(old, new, message):
    with pytest.raises(LabError, match=message):
        movingai.read_map(MAP.replace(old, new), "a.map")


@pytest.mark.parametrize("kind", pixels.FORMATS)
def test_dark_is_a_wall(kind):
    shades = np.kron([[255, 20], [200, 255]], np.ones((8, 8))).astype(np.uint8)
    data = saved(Image.fromarray(shades).convert("RGB"), kind)
    assert read_picture(data, "p").ground.cells.tolist() == (shades > 128).tolist()
    assert read_picture(data, "p", (2, 2)).ground == typed("S#/.G").ground


def test_transparent_is_open_and_16_bits_are_scaled():
    clear = Image.fromarray(np.array([[[0, 0, 0, 0], [0, 0, 0, 255]]], np.uint8))
    deep = Image.fromarray(np.array([[60000, 9000]], np.uint16))
    indexed = Image.fromarray(np.array([[0, 1]], np.uint8))
    for data in (saved(clear), saved(deep), saved(indexed, transparency=0)):
        assert read_picture(data, "p").ground.cells.tolist() == [[1, 0]]


def test_a_photograph_is_turned_upright_and_a_wide_one_shrunk():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read_picture(saved(Image.new("L", (8, 4)), "JPEG", exif=exif), "p").ground.width == 4
    draft = read_picture(saved(Image.new("L", (4096, 10), 255)), "p")
    assert (draft.ground.width, draft.ground.height, len(draft.warnings)) == (2048, 5, 1)


@pytest.mark.parametrize("side", [8001, 10000, 60000])
def test_a_huge_picture_is_refused_from_its_header(side):
    data = bytearray(saved(Image.new("L", (1, 1))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(LabError, match="64 megapixels"):
        read_picture(bytes(data), "p")


def test_a_broken_picture():
    for data in (b"hello", saved(Image.effect_noise((64, 64), 50))[:200]):
        with pytest.raises(LabError, match="not a whole"):
            read_picture(data, "p")


@needs_movingai
def test_the_city_picture_opens_and_solves():
    layout = opening.from_file(MOVINGAI / "Berlin_0_256.png").layout(place=True)
    assert layout.grid.width == 512
    assert solved(layout)["steps"] > 900


def test_a_16_bit_pictures_transparent_shade_is_open():
    deep = Image.fromarray(np.array([[300, 301]], np.uint16))
    assert read_picture(saved(deep, transparency=300), "p").ground.cells.tolist() == [[1, 0]]


def test_odd_exif_does_not_stop_a_picture_from_opening():
    assert opening.from_file(INPUTS / "odd-exif.jpg").ground.size > 1


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 64_000_000), (64_000_000, 1)])
def test_the_longest_picture_is_shrunk(size):
    grid = read_picture(saved(Image.new("1", size, 1)), "p").ground
    assert sorted(grid.cells.shape) == [1, 2048] and grid.open_count == 2048


@pytest.mark.parametrize("kind", pixels.FORMATS)
def test_a_picture_with_changed_bytes_opens_or_is_refused(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Maker", 0x011A: 72.0})
    rng, endings = np.random.default_rng(1), set()
    whole = saved(Image.linear_gradient("L").resize((9, 7)), kind, exif=exif)
    for _ in range(400):
        data = np.frombuffer(whole, np.uint8).copy()
        data[rng.integers(min(len(data), 130), size=2)] = rng.integers(256, size=2)
        try:
            endings.add(type(read_picture(data.tobytes(), "p").ground).__name__)
        except LabError:
            endings.add("refused")
    assert endings == {"Grid", "refused"}
