"""Other programs' text: marks, arrays, Tiled, ROS, micromouse and Pac-Man."""

import base64
import json
import re
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core.errors import LabError
from core.files import export, opening, share
from core.runs.run import Run
from core.spaces.grid.formats import tiles
from core.spaces.hints import GUESS, Hints
from tests import mazes
from tests.support import INPUTS, layouts, typed

WALLS = mazes.perfect(5, 4)
BITS = mazes.rows(WALLS, "1", "0", ", ")
FLIPS = np.random.default_rng(1).integers(16, size=WALLS.shape) << 28
NUMBERS = np.where(WALLS, 7 | FLIPS, 0)


def read(words, **said):
    for key in said.keys() & {"wall", "floor"}:
        said[key] = tiles.listed(key, said[key])
    return opening.from_text(words, "f", Hints(**said))


def walls_of(draft):
    return (draft.ground.cells == 0).tolist()


def wrapped(head, row, tail, between=",\n"):
    return head + between.join(row.format(bits) for bits in BITS) + tail


ARRAYS = {
    "json": json.dumps(WALLS.astype(int).tolist(), indent=1),
    "booleans": json.dumps({"name": "One", "spawn": [1, 1], "grid": WALLS.tolist()}),
    "js": wrapped("// 1 = [wall]\nexport const level: number[][] = [\n", "\t[{}]", ",\n];"),
    "python": wrapped("import numpy as np\nmaze = np.array([", "({})", "\n])", ",  # a row\n"),
    "c": wrapped("#include <x.h>\n/* {{1,\n2}} */ int m[9][11] = {\r\n", "{{{}}}", "};"),
    "hex": wrapped("{", "{{{}}}", "}").replace("1", "0x01"),
    "flat": wrapped("var tiles = [\n", "  {}", "\n];"),
    "printed": str(WALLS.astype(int)),
    "floats": str(WALLS.astype(float).tolist()),
    "fenced": wrapped("Here it is:\n```js\n[", "[{}]", "]\n```"),
}
TABLES = {
    "commas": mazes.lines(WALLS, "1", "0", ","),
    "a comma at each end": ",\r\n".join(mazes.rows(WALLS, "1", "0", ",")),
    "quoted": mazes.lines(WALLS, '"1"', '"-1"', ";"),
    "blanks": mazes.lines(WALLS, "1", "", "\t"),
    "spaces": "My level\n\n" + mazes.lines(WALLS, " 1", "12", " "),
    "savetxt": mazes.lines(WALLS, "1.000000000000000000e+00", "0.000000000000000000e+00", " "),
    "packed": "name: Mine\n" + mazes.lines(WALLS, "1", "0"),
    "data frame": ",0,1,2,3,4,5,6,7,8,9,10\n"
    + "".join(f"{y},{row}\n" for y, row in enumerate(BITS)),
}


@pytest.mark.parametrize("kind", [*ARRAYS, *TABLES])
def test_numbers_need_to_be_told_and_the_window_guesses_right(kind):
    words = (ARRAYS | TABLES)[kind]
    assert walls_of(read(words, wall="1")) == WALLS.tolist()
    if kind != "blanks":
        assert walls_of(opening.from_text(words, "f", GUESS)) == WALLS.tolist()
        with pytest.raises(LabError, match="values are .*1.*--wall.*--floor"):
            read(words)


@pytest.mark.parametrize(
    ("wall", "floor"), ["XO", "*.", "█ ", "01", "W_", "@.", ("23", "11"), ("42", "-1"), "■□"]
)
def test_the_guess_for_other_marks(wall, floor):
    words = mazes.lines(WALLS, wall, floor, "," * (len(wall) > 1))
    assert walls_of(opening.from_text(words, "f", GUESS)) == WALLS.tolist()
    assert walls_of(read(words, floor=floor.lower())) == WALLS.tolist()


def test_an_open_field_is_not_guessed_to_be_a_wall():
    rocks = np.pad(np.eye(5, dtype=bool), 1)
    assert walls_of(opening.from_text(mazes.lines(rocks, "1", "0"), "f", GUESS)) == rocks.tolist()


def test_flags_among_other_marks_are_kept_and_the_rest_is_plain():
    assert read("SO7W\nWOWe", wall="w").layout().grid == typed("S..#/#.#G").grid
    layout = read("SO7W\nWOWe", floor="o").layout()
    assert (layout.grid, layout.goal) == (typed("S.##/#.#G").grid, (3, 1))
    assert "goal" not in read("SGG\nWWW", wall="W").keys


def test_a_value_that_is_not_there_is_named():
    with pytest.raises(LabError, match="has no 32; its values are 23, 11"):
        read((INPUTS / "tiled-ids.csv").read_text(), wall="32")
    assert read("[[0, 0], [0, 0]]", wall="1").warnings == ["f has no 1"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("[[1, 0],\n [1, 0],\n [1]]", "line 3: this row has 1 cells"),
        ("[[1, 0],\n [1, 0.5]]", "line 2: '0.5' is neither"),
        ("[[1, 0],\n [1, 0],\n [exit(), 1]]", r"line 3: expected a row.*exit"),
        ("[[NaN, 0],\n [1, 0]]", "line 1: 'NaN' is neither"),
        ("Infinity,22,3,4\n1,22,3,4\n1,22,3,4", "line 1: 'Infinity' is neither"),
        ("[[1, 0],\n [1, 0],", "line 2: .*the file ends"),
        ("[[1, 0], [1, 9**9**9]]", "is neither"),
        ("[[" + "0," * 2049 + "]]", "at most 2048"),
        ("[" + "[0]," * 2049 + "]", "at most 2048"),
        ("1,22,3,4\n1,22,3\n1,22,3,4", "line 2: this row has 3"),
    ],
    ids=lambda value: value[:20],
)
def test_faulty_numbers(words, message):
    for hints in (GUESS, Hints(wall=frozenset("1"))):
        with pytest.raises(LabError, match=message):
            opening.from_text(words, "f", hints)


def test_a_slip_in_a_layout_is_not_taken_for_other_marks():
    with pytest.raises(LabError, match="line 2: unknown mark '.' at x = 1; use . # S G or 1 to 9$"):
        opening.from_text("S..#..\n.?....\n.....G", "f", GUESS)


def test_several_arrays_are_layers():
    words = f"ways = [(0, 1), (1, 0)]\nlevel = {WALLS.astype(int).tolist()}"
    with pytest.raises(LabError, match="'ways', 'level'.*--layer"):
        read(words, wall="1")
    assert walls_of(read(words, wall="1", layer="Level")) == WALLS.tolist()
    assert opening.from_text(words, "f", GUESS).choice.hints.layer == "level"


@pytest.mark.parametrize(
    "line",
    [
        "seen = [[0 for x in range(len(maze[0]))] for y in range(len(maze))]",
        "seen = [[False] * width for _ in rows]",
        "cost = [[0, 0] for _ in rows]",
        "moves = [(0, 1), (1, 0), (0, -1), (-1, 0)]",
        "queue = deque([(0, start)])",
        "print(search((0, 0), (8, 10)))",
    ],
)
def test_the_rest_of_a_program_is_no_map(line):
    array = f"rooms = {WALLS.astype(int).tolist()}"
    for words in (f"{array}\n{line}", f"{line}\n{array}", f"maze{array[5:]}\n{line}"):
        assert walls_of(read(words, wall="1")) == WALLS.tolist()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("moves = [(0, 1), (0, -1)]\nm = [[0] * 3 for _ in range(3)]", "line 2: expected a row"),
        ("grid = [[0 for x in range(3)] for y in rows]\nrocks = [(1, 2), (2, 2)]", "--layer"),
        ("m = [[0, 1], [0, 0]]\nm[1][1] = 1", "line 2: this changes m"),
    ],
)
def test_a_map_that_a_program_works_out_is_refused(words, message):
    with pytest.raises(LabError, match=message):
        read(words, wall="1")


@pytest.mark.parametrize("body", ["S.#\n..G", "A -- B 1\nB -- C 2\nstart: A\ngoal: C"])
@pytest.mark.parametrize(
    "note", ["[[0, 1], [1, 0]]", "image: a.pgm resolution: 1", share.write(typed("SG"))]
)
def test_a_note_cannot_make_a_layout_look_like_another_file(body, note):
    assert read(f"note: {note}\n{body}").layout().note == note


# Tiled


@pytest.mark.parametrize("origin", [None, 0, -16])
@pytest.mark.parametrize(
    ("write", "encoding"),
    [(mazes.tmx, "xml")]
    + [(w, e) for w in (mazes.tmx, mazes.tmj) for e in ("csv", *mazes.PACKERS)],
)
def test_every_encoding_of_tiled(write, encoding, origin):
    words = write({"Ground": NUMBERS * 0 + 3, "Level/Deep/Rock": NUMBERS}, encoding, origin)
    draft = read(words, layer="rock")
    assert walls_of(draft) == WALLS.tolist() == walls_of(opening.from_text(words, "f", GUESS))
    assert draft.warnings == ["f: cell 0,0 is Tiled's tile -16,-16"] * (origin == -16)
    assert walls_of(read(words, layer="Level/Deep/Rock", wall="7")) == WALLS.tolist()
    with pytest.raises(LabError, match="layers 'Ground', 'Level/Deep/Rock'; .*--layer"):
        read(words)


def test_a_layer_with_no_empty_tile_needs_to_be_told():
    words = mazes.tmx({"Desert": WALLS * 9 + 30})
    assert walls_of(opening.from_text(words, "f", GUESS)) == WALLS.tolist()
    with pytest.raises(LabError, match="values are 39, 30; say which"):
        read(words)


def test_one_layer_of_one_tile_leaves_no_choice():
    words = mazes.tmx({"A": NUMBERS}).replace("?>", '?><!DOCTYPE map SYSTEM "map.dtd">')
    assert read(words).choice is None
    assert read(mazes.tmx({"Walls": NUMBERS + np.eye(*WALLS.shape, dtype=int)})).choice


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("orthogonal", "hexagonal", "do not lie in a grid"),
        ('width="11"', 'width="12"', "fewer tiles than its 12 × 9"),
        ('width="11"', 'width="99999"', "1 to 2048"),
        ('width="11"', "", "'width' is missing"),
        ("0,", "x,", "damaged"),
        ("0,", "-1,", "damaged"),
        ("</map>", "", "not whole XML"),
        ("?>", '?><!DOCTYPE map [<!ENTITY a "b">]>', "entities"),
        ("layer", "imagelayer", "no tile layer"),
    ],
)
def test_faulty_tiled_maps(old, new, message):
    with pytest.raises(LabError, match=message):
        read(mazes.tmx({"A": NUMBERS}).replace(old, new))


@pytest.mark.parametrize("packer", ["zlib", "gzip", "zstd"])
def test_a_layer_is_not_unpacked_past_its_size(packer):
    whole = json.loads(mazes.tmj({"A": NUMBERS}, packer))
    whole["layers"][1]["data"] = base64.b64encode(mazes.PACKERS[packer](bytes(50 << 20))).decode()
    tracemalloc.start()
    with pytest.raises(LabError, match="more tiles"):
        read(json.dumps(whole))
    assert tracemalloc.get_traced_memory()[1] < 5 << 20
    tracemalloc.stop()


# ROS


def robot_map(folder, shades, plain=False, **keys):
    (folder / "map.pgm").write_bytes(mazes.pgm(np.array(shades), plain))
    (folder / "map.yaml").write_text(mazes.ros(**keys))
    return opening.from_file(folder / "map.yaml")


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(
    ("keys", "free"),
    [
        ({}, [206, 254]),
        ({"negate": 1}, [0, 10, 49]),
        ({"negate": "true", "mode": "scale"}, [0, 10, 49]),
        ({"free_thresh": 0.25}, [206, 254]),
        ({"free_thresh": 0.6}, [128, 206, 254]),
        ({"mode": "raw"}, [0, 10]),
    ],
)
def test_a_robots_map_follows_its_thresholds(tmp_path, plain, keys, free):
    shades = np.array([[0, 10, 49, 50, 128, 205, 206, 254]])
    draft = robot_map(tmp_path, shades, plain, **keys)
    assert shades[draft.ground.cells > 0].tolist() == free
    assert bool(draft.warnings) == ("free_thresh" in keys)


def test_a_colour_is_the_mean_of_its_channels(tmp_path):
    Image.fromarray(np.uint8([[[255, 255, 90], [255, 110, 255]]])).save(tmp_path / "m.png")
    assert robot_map(tmp_path, [[0]], image="m.png").ground.cells.tolist() == [[0, 1]]


@pytest.mark.parametrize("mode", ["trinary", "scale"])
def test_opacity_does_not_lighten_unknown_ground_and_transparent_ground_is_unknown(tmp_path, mode):
    pixels = np.uint8([[[254, 255], [205, 255], [254, 0], [0, 255]]])
    Image.fromarray(pixels).save(tmp_path / "m.png")
    draft = robot_map(tmp_path, [[0]], image="m.png", mode=mode)
    assert draft.ground.cells.tolist() == [[1, 0, 0, 0]]


def test_a_robots_picture_by_itself_keeps_its_unknown_ground_blocked(tmp_path):
    draft = robot_map(tmp_path, np.pad([[254, 205, 254, 0]], 2, constant_values=205))
    for hints in (GUESS, Hints()):
        assert opening.from_file(tmp_path / "map.pgm", hints).ground == draft.ground


def test_a_robots_map_never_reads_outside_its_folder(tmp_path):
    (inner := tmp_path / "inner").mkdir()
    (tmp_path / "secret.pgm").write_bytes(mazes.pgm(np.array([[254]])))
    (inner / "link.pgm").symlink_to(tmp_path / "secret.pgm")
    for name in ("../secret.pgm", tmp_path / "secret.pgm", "link.pgm", "."):
        with pytest.raises(LabError, match="in the same folder"):
            robot_map(inner, [[0]], image=name)
    assert "beside it" in robot_map(inner, [[0]], image="/home/robot/map.pgm").warnings[0]
    with pytest.raises(LabError, match="open the file"):
        read(mazes.ros())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"free_thresh": None}, "must give free_thresh"),
        ({"negate": 2}, "negate must be"),
        ({"origin": "!!python/object/apply:os.getcwd []"}, "line 3: this is not plain YAML"),
        ({"origin": "&a [1]", "more": "*a"}, "aliases"),
        ({"origin": "[" * 1500 + "]" * 1500}, "not plain YAML"),
    ],
)
def test_faulty_robots_maps(tmp_path, keys, message):
    with pytest.raises(LabError, match=message):
        robot_map(tmp_path, [[0]], **keys)


def test_a_robots_map_over_the_limit_is_cut_to_its_free_ground(tmp_path):
    shades = np.pad(np.where(WALLS, 0, 254), ((5, 5), (2000, 2000)), constant_values=205)
    draft = robot_map(tmp_path, shades)
    assert walls_of(draft) == WALLS[:, 1:-1].tolist() and "pixel 2001,5" in draft.warnings[0]
    wide = np.full((2, 3000), 254)
    wide[:, 1001] = 0
    assert robot_map(tmp_path, wide).ground.cells[0, 499:502].tolist() == [1, 0, 1]


# Mazes from contests and courses


@pytest.mark.parametrize(("post", "dashes"), [("o", 3), ("+", 3), ("+", 2), ("+", 1)])
def test_posts_and_dashes(post, dashes):
    words = mazes.mouse(WALLS, post, dashes)
    trimmed = "".join(f"  {line.rstrip()}\r\n" for line in words.splitlines())
    for draft in (read(words), read(f"All Japan 2010\n{trimmed}")):
        assert walls_of(draft) == WALLS.tolist()
        assert draft.layout(place=True).goal == (9, 8)
        with pytest.raises(LabError, match="--start"):
            draft.layout()


def test_a_contest_maze_with_no_marks_is_run_from_the_corner_to_the_middle():
    layout = read(mazes.mouse(mazes.perfect(16, 16, doors=False))).layout(place=True)
    assert (layout.start, layout.goal) == ((1, 31), (15, 15))


@pytest.mark.parametrize(
    ("words", "near", "other"),
    [
        (
            "o---o---o---o\n| S | G   G |\no   o---o   o\n|           |\no---o---o---o",
            (5, 1),
            (3, 1),
        ),
        ("%%%%%%%\n%P%. .%\n% %%% %\n% oG  %\n%%%%%%%", (5, 1), (3, 1)),
        ("XXXXXXX\nXSXE EX\nX XXX X\nX     X\nXXXXXXX", (5, 1), (3, 1)),
    ],
)
def test_every_goal_of_a_maze_counts(words, near, other):
    layout = read(words).layout()
    assert layout.goals == (other, near) and Run(layout).result()["path"][-1] == [*near]
    assert read(words).layout({"goal": other}).goals == (other,)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("mouse.txt", "|   |       |", "|  |        |", "line 4: expected | between"),
        ("mouse.txt", "o   o---o---o", "o   o--o---o", "line 5: expected posts"),
        ("mouse.txt", "G", "S", "line 6: two starts"),
        ("pacman.lay", "%   % % %", "%   % %  %", "line 4: this row has 10 cells"),
        ("pacman.lay", "%   % % %", "%   % % ", "line 4: this row has 7 cells"),
        ("pacman.lay", "%   % % %", "% ? % % %", "line 4: unknown mark"),
        ("pacman.lay", ".", "P", "line 6: two starts"),
        ("pacman.lay", ".", " ", "no goal of its own: give --goal"),
    ],
)
def test_faulty_mazes(name, old, new, message):
    with pytest.raises(LabError, match=re.escape(message)):
        read((INPUTS / name).read_text().replace(old, new)).layout()


def test_a_missing_goal_is_placed_where_the_start_can_reach():
    assert read("%%%%%%%%%\n%P %    %\n%%%%%%%%%").layout(place=True).goal == (2, 1)


@pytest.mark.parametrize(
    "name",
    ["array.js", "mouse.txt", "pacman.lay", "ros.yaml", "tiled.tmx", "tiled.tmj", "tiled-ids.csv"],
)
def test_a_changed_file_opens_or_is_refused(name):
    rng, whole, endings = np.random.default_rng(2), (INPUTS / name).read_text(), set()
    for _ in range(400):
        at = int(rng.integers(len(whole)))
        new = rng.choice([*'\n ,[]{}"-|o%:<>0.é\0', "", "null", "9" * 30])
        words = whole[:at] + new + whole[at + int(rng.choice([0, 1, 1, 5, 999])) :]
        try:
            opening.from_text(words, "f", Hints(guess=True, folder=INPUTS)).layout(place=True)
            endings.add("opened")
        except LabError:
            endings.add("refused")
    assert endings == {"opened", "refused"}


# Out again


@given(layouts(side=5, terrain=True), st.sampled_from([".txt", ".csv", ".json", ".map"]))
def test_what_is_exported_comes_back_and_says_what_it_lost(layout, suffix):
    form = export.forms(layout)[suffix]
    draft = read(form.write(layout), **({"wall": "1"} if suffix == ".json" else {}))
    assert walls_of(draft) == (layout.grid.cells == 0).tolist()
    assert ("terrain" in form.remark(layout)) == (draft.ground != layout.grid)
    flags = draft.keys.get("start"), draft.keys.get("goal")
    assert ("flags" in form.remark(layout)) == (flags != (layout.start, layout.goal))


@pytest.mark.parametrize(
    "chat",
    ["`{}`", "```\n{}\n```", "Try this one - {}. It is hard!", "<{}>", "look: {} ok", "“{}”"],
)
def test_a_share_code_is_found_as_a_chat_sends_it(chat):
    for width in range(2, 12):
        layout = typed("S" + "." * width + "G")
        code = share.write(layout)
        for words in (chat.format(code), chat.format(f"{code[:24]}\n> {code[24:]}")):
            assert read(words).layout() == layout == opening.from_name(words).layout()
        with pytest.raises(LabError, match="damaged"):
            read(chat.format(code[:-6]))
