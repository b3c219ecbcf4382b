import base64
import re
import tracemalloc
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import LabError
from core.files import layout_text, opening, share
from core.files.opening import preset
from core.spaces.head import MAX_HEAD
from core.spaces.source import MAX_BYTES
from core.spaces.table import DEFAULT_SPACE, SPACES
from tests.support import INPUTS, RULES, layouts, solved, typed

HEAD = ["name: Marsh", "moves: 8", "weight: 1.5"]
ROWS = ["........", "S..#....", ".#.#.55.", ".#...55G"]
CLEAN = "\n".join(HEAD + ROWS) + "\n"


def read(words):
    return layout_text.read(words, "x.txt").layout()


def sheet(mark, blank=".", head=HEAD):
    quoted = [f'"{line}"' if mark in line else line for line in head]
    rows = [mark.join(blank if cell == "." else cell for cell in row) for row in ROWS]
    return "\r\n".join([line + mark * 7 for line in quoted] + rows)


SAME = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "bom": "\ufeff" + CLEAN,
    "no last newline": CLEAN.rstrip(),
    "trailing spaces": CLEAN.replace("\n", "   \n"),
    "trailing tabs": CLEAN.replace("\n", "\t\n"),
    "blank lines": "\n" + CLEAN.replace("\n", "\n \n"),
    "indented": "\n".join(HEAD + ["    " + row for row in ROWS]),
    "indented by a tab": "\n".join("\t" + line for line in HEAD + ROWS),
    "letter case": "NAME: Marsh\nMoves: 8\nWEIGHT : 1.5\nCorners: NEVER\n"
    + "\n".join(ROWS).lower(),
    "decimal comma": CLEAN.replace("1.5", "1,5"),
    "title": "My first maze, by Ada\n\n" + CLEAN,
    "title as the name": CLEAN.replace("name: ", ""),
    "title under the keys": "\n".join([*HEAD, "Level 1", *ROWS]),
    "commas": "\n".join(HEAD + [",".join(row) for row in ROWS]),
    **{
        f"a last {mark!r}": "\n".join(HEAD + [mark.join(row) + mark for row in ROWS])
        for mark in ",;\t"
    },
    "commas and spaces": "\n".join(HEAD + [", ".join(row) for row in ROWS]),
    "single spaces": "\n".join(HEAD + [" ".join(row) for row in ROWS]),
    "quoted": "\n".join(HEAD + [",".join(f'"{cell}"' for cell in row) for row in ROWS]),
    **{f"sheet {mark!r}": sheet(mark) for mark in ",;\t"},
    **{f"empty fields {mark!r}": sheet(mark, "") for mark in ",;\t"},
    "sheet with a title": sheet(";", "", ["Homework 3", "", *HEAD]),
    "sheet with a comma in a value": sheet(",", "", [*HEAD[:2], "weight: 1,5"]),
    "spacer under the keys": sheet(",", ".", [*HEAD, ""]),
    "value in the next cell": sheet(",").replace("moves: 8,", "moves:,8"),
    "x and e": "\n".join(HEAD + ROWS).replace("#", "X").replace("G", "E"),
    "a and b": "\n".join(HEAD + ROWS).replace("S", "A").replace("G", "B"),
    "spaces for open cells": "\n".join(HEAD + [row.replace(".", " ") for row in ROWS]),
    "ones for plain ground": "\n".join(HEAD + [row.replace(".", "1") for row in ROWS]),
}


@pytest.mark.parametrize("form", SAME)
def test_reads_the_same_as_the_clean_file(form, tmp_path):
    (tmp_path / "x.txt").write_bytes(SAME[form].encode())
    draft = opening.from_file(tmp_path / "x.txt")
    assert draft.layout() == read(CLEAN)
    assert all("line" in warning and "open cells" in warning for warning in draft.warnings)


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("##### \n#A  #\n### #\n\n#B  #\n#####", "#####/#S..#/###.#/#G..#/#####"),
        ("  #B\nA\n #", "..#G/S.../.#.."),
        ("S\n\n  G", "S../.../..G"),
        ("wall: 1\nS 0 1\n0 0 G", "S.#/..G"),
        ("wall: 0\nstart: 0,0\ngoal: 2, 1\n1,1,0\n1,1,1", "S.#/..G"),
        ("S\t\t\n\t\tG", "S../..G"),
        ("  S#\n  #G", "S#/#G"),
        ("S\nG", "S/G"),
        ("S,2,3,,\n4,5,G,,", "S23/45G"),
        ("S,#,\n,G,", "S#./.G."),
        ("wall: 1\nS,1,\n1,G,", "S#./#G."),
        ("#S 55 G#\n#  55  #", "#S.55.G#/#..55..#"),
    ],
)
def test_course_mazes(written, clean):
    assert read(written) == typed(clean)


@pytest.mark.parametrize("name", DEFAULT_SPACE.presets)
def test_a_preset_drawn_with_spaces(name):
    layout = replace(preset(name).layout(), name="", note="")
    assert read(layout_text.write(layout).replace(".", " ")) == layout


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        ("S...\n...\n...G", 2, "length of 3"),
        ("S..\n....\n...G", 1, "length of 3"),
        ("S..\n.?.\n..G", 2, "unknown mark '?'"),
        ("S. .\n...G", 1, "unknown mark ' '"),
        ("..o.\nS..G", 1, "unknown mark 'o'"),
        ("oooo\nS..G", 1, "unknown mark 'o'"),
        (".oo.o\nS..G", 1, "unknown mark 'o'"),
        ("XXOXX\nS...G", 1, "unknown mark 'O'"),
        ("S:..\n...G", 1, "unknown mark ':'"),
        ("#,wall,,#\nS,.,.,G", 1, "unknown mark 'wall'"),
        ("S..\nS.G", 2, "two starts"),
        ("start: 1,0\nS.G", 2, "two starts"),
        ("S.G\n..E", 2, "two goals"),
        ("name: x\nS..", 2, "no goal"),
        ("..G", 1, "no start"),
        ("start: 1,0\n.#G", 1, "on a wall"),
        ("\ngoal: 3,0\nS..", 2, "off the grid"),
        ("0,1,0\n0,0,0", 1, "add 'wall: 1' or 'wall: 0'"),
        ("S  2 #\n1 10 G", 2, "'10' cannot be a cell"),
        ("S . .\n. 12 G", 2, "a cell is one digit"),
        ("S.0G", 1, "unknown mark '0'"),
        ("S #\n# G", 1, "spaces could be"),
        ("weight: 11\nSG", 1, "from 0 to 10"),
        ("weight: nan\nSG", 1, "from 0 to 10"),
        ("moves: 6\nSG", 1, "one of 4, 8"),
        ("moves: 4\nmoves: 8\nSG", 2, "already given"),
        ("SG\nmoves: 8", 2, "above the grid"),
        ("SG" + "." * 2047, 1, "2048 × 2048"),
        ("S\nG\n" + ".\n" * 2047, 2049, "2048 × 2048"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_name_the_file_the_line_and_the_cause(written, line, cause):
    with pytest.raises(LabError, match=rf"^x\.txt, line {line}: .*{re.escape(cause)}"):
        read(written)


def test_bytes_that_are_not_utf8(tmp_path):
    (tmp_path / "x.txt").write_bytes(b"moves: 8\nname: caf\xe9\nSG")
    with pytest.raises(LabError, match="x.txt, line 2: this is not UTF-8"):
        opening.from_file(tmp_path / "x.txt")


def test_an_unknown_key_warns_and_survives():
    draft = layout_text.read("Author: Ada: the first\nSG", "x.txt")
    assert "x.txt, line 1: unknown key 'Author'" in draft.warnings[0]
    assert layout_text.write(draft.layout()) == "Author: Ada: the first\nSG\n"


def test_an_option_beats_a_key_and_can_supply_a_flag():
    layout = layout_text.read("moves: 8\nS..").layout({"moves": 4, "goal": (2, 0)})
    assert (layout.settings.moves, layout.goal) == (4, (2, 0))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "x.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    tracemalloc.start()
    with pytest.raises(LabError, match="over 32 MB"):
        opening.from_file(tmp_path / "x.txt")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


one_line = st.text(st.characters(exclude_characters="\r\n", exclude_categories=["Cs"])).map(
    str.strip
)
awkward = st.sampled_from(["a,b,c", ",,,", "x;y;", "1\t2", "S..G", '"', "a: b"])


@settings(max_examples=500)
@given(
    layouts(side=5, terrain=True, rules=RULES),
    one_line | awkward,
    one_line | awkward,
    st.floats(0, 10),
    st.sampled_from([None, "none", "manhattan"]),
)
def test_save_then_open_is_the_identity(layout, name, note, weight, heuristic):
    layout = replace(layout, name=name, note=note, extras=(("By", note), ("base", "")))
    layout = layout.searched_with(weight=weight, heuristic=heuristic)
    assert read(layout_text.write(layout)) == layout
    assert share.read(share.write(layout)).layout() == layout


pieces = st.sampled_from([*'SG.#019 ,;\t\n\n\r:"XAé\0', "wall: 1\n", "start: 0,0\n", "astar1:"])


@pytest.mark.slow
@settings(max_examples=2000)
@given(st.text() | st.lists(pieces, max_size=25).map("".join))
def test_any_text_gives_a_layout_or_the_one_error(words):
    try:
        layout = opening.from_text(words, "x.txt").layout()
    except LabError as error:
        assert "\n" not in str(error)
    else:
        assert read(layout_text.write(layout)) == layout


def test_a_share_code_is_one_url_safe_line_and_survives_wrapping():
    layout = preset("detour").layout({"weight": 2})
    code = share.write(layout)
    assert re.fullmatch(r"astar1:[\w-]+", code, re.ASCII)
    assert opening.from_text(f" {code[:41]}\r\n{code[41:]}\n", "").layout() == layout


def test_a_released_share_code_still_opens():
    assert share.read("astar1:eJzLzS9LLbZSsOAKVtbj0jN15wIALekEKQ").layout() == typed(
        "S#./.5G", moves=8
    )


def test_faulty_share_codes():
    bomb = base64.urlsafe_b64encode(zlib.compress(b"." * (MAX_BYTES + 1))).decode()
    faults = {
        share.write(typed("S..G"))[:-4]: "cut short",
        "astar1:" + bomb: "over 32 MB",
        "astar2:abcd": "newer",
    }
    for code, cause in faults.items():
        with pytest.raises(LabError, match=cause):
            share.read(code)


def test_a_comma_at_the_end_of_every_row_opens_no_way_round():
    draft = opening.from_file(INPUTS / "trailing-comma.csv")
    assert solved(draft.layout({"start": (0, 0), "goal": (0, 2)}))["status"] == "unreachable"


def test_numbers_of_two_digits_are_refused():
    with pytest.raises(LabError, match="line 1: '11' cannot be a cell: a cell is one digit"):
        opening.from_file(INPUTS / "two-digit.txt")


def test_walls_drawn_as_ones_among_spaces_need_the_wall_key():
    words = (INPUTS / "ones-and-spaces.txt").read_text()
    with pytest.raises(LabError, match="line 1: .*'wall: 1'"):
        read(words)
    assert solved(read("wall: 1\n" + words))["cost"] == 22


@pytest.mark.parametrize("space", [key for key in SPACES if SPACES[key].presets])
def test_a_layout_with_as_many_unknown_keys_as_may_be_opens_again_once_saved(space):
    clean = layout_text.write(preset(next(iter(SPACES[space].presets))).layout())
    keys = "".join(f"other{n}: {n}\n" for n in range(MAX_HEAD))
    layout = read(keys + clean).searched_with(weight=2.0)
    assert len(layout.extras) == MAX_HEAD
    assert read(layout_text.write(layout)) == layout
    with pytest.raises(LabError, match="more than 200 keys are unknown"):
        read("another: 1\n" + keys + clean)


def test_a_saved_grid_is_not_taken_for_a_table_by_its_keys():
    text = "name: a,b,c\nnote: 1\t2\nweight: 0\nBy: 1\t2\nbase:\n.#.S.\n#..G.\n"
    assert layout_text.read(text).layout().goal == (3, 1)


@pytest.mark.parametrize("space", SPACES)
def test_every_presets_note_is_known_as_its_own(space, monkeypatch):
    layouts = [opening.preset(name).layout() for name in SPACES[space].presets]
    assert all(opening.without_stale_note(each) is each for each in layouts)
    editing = replace(SPACES[space].editing, resembles=lambda one, other: False)
    monkeypatch.setattr(opening, "space_of", lambda layout: replace(SPACES[space], editing=editing))
    assert not any(opening.without_stale_note(each).note for each in layouts)
    assert all(opening.without_stale_note(each.but(note="Mine")).note for each in layouts)
