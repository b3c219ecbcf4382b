"""What Tiled's and LDtk's files say of walls is followed, or the choice is put to the user."""

import json
import random
from itertools import product

import numpy as np
import pytest
import shapely

from core.errors import LabError
from core.files import opening
from core.spaces.grid.formats import raster, solidity, tiled_text
from core.spaces.grid.formats.solidity import Verdict
from core.spaces.hints import GUESS, NO_HINTS, Hints

COLLIDES = '<properties><property name="collides" type="bool" value="true"/></properties>'
BOX = '<object x="16" y="0" width="16" height="32"{}</object>'
WALL = ".#../.#../...."
CORNER = "..../..../...#"


def drawn(draft):
    return "/".join("".join("#."[cell] for cell in row) for row in draft.ground.cells.tolist())


def layer(name, rows, inside="", more=""):
    """In `rows`, a full stop is empty, # is tile 2, and a digit is that tile."""
    numbers = ",".join(rows.replace("/", "").replace(".", "0").replace("#", "2"))
    data = f'<data encoding="csv">{numbers}</data>'
    return f'<layer name="{name}" width="4" height="3" {more}>{inside}{data}</layer>'


def objects(name, inside, more=""):
    return f'<objectgroup name="{name}" {more}>{inside}</objectgroup>'


def tileset(inside, side=16, more='firstgid="1"'):
    return f'<tileset {more} tilewidth="{side}" tileheight="{side}">{inside}</tileset>'


def tmx(body, head='orientation="orthogonal" tilewidth="16"'):
    return f'<map {head} width="4" height="3" tileheight="16">{body}</map>'


def as_json(part):
    """The same map as Tiled's JSON has it: numbers are numbers, and properties are a list."""
    if isinstance(part, list):
        return [*map(as_json, part)]
    if isinstance(part, str):
        with_commas = f"[{part}]" if "," in part else part
        return json.loads(with_commas) if part[:1] in tuple("-0123456789") else part
    if not isinstance(part, dict):
        return part
    listed = [
        {"name": name, "value": {"true": True, "false": False}.get(value, value)}
        for name, value in part.get("properties", {}).items()
    ]
    return {key: as_json(value) for key, value in part.items()} | {"properties": listed}


@pytest.fixture(params=["xml", "json"])
def opened(request, tmp_path):
    """Writes a map and the files beside it in one of Tiled's two forms, and opens it."""

    def write_and_open(text, hints=NO_HINTS, files=()):
        for name, words in {"level/m.tmx": text, **dict(files)}.items():
            if request.param == "json":
                words = json.dumps(as_json(tiled_text.parsed(words, name)))
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(words)
        return opening.from_file(tmp_path / "level/m.tmx", hints)

    return write_and_open


GROUND = layer("Ground", "1111/1111/1111")
SOLID_TILE = f'<tile id="1">{COLLIDES}</tile>'
SHAPED_TILE = (
    '<tile id="1"><objectgroup><object y="12" width="16" height="4"/></objectgroup></tile>'
)
WALKABLE_TILE = SOLID_TILE.replace("collides", "walkable").replace('"1"', '"0"')
WORLD = layer("World", "1211/1211/111.")
FOLLOWED = {
    "tile": tileset(SOLID_TILE) + GROUND + WORLD + layer("Above", "1.../..../...."),
    "shape": tileset(SHAPED_TILE) + WORLD,
    "class": tileset('<tile id="1" type="Wall"/>') + WORLD,
    "walkable": tileset(WALKABLE_TILE) + WORLD,
    "second tileset": tileset("")
    + tileset(f'<tile id="0">{COLLIDES}</tile>', more='firstgid="2"')
    + WORLD,
    "layer": GROUND + layer("Trees", WALL, COLLIDES) + layer("Decor", CORNER),
    "two layers": layer("A", ".#../..../....", COLLIDES) + layer("B", "..../.#../....", COLLIDES),
    "group": f'{GROUND}<group name="G">{COLLIDES}{layer("A", WALL)}</group>',
    "object": GROUND
    + objects("Things", BOX.format(f">{COLLIDES}") + '<object width="9" height="9"/>'),
    "object's class": GROUND + objects("Things", BOX.format(' type="solid">')),
    "object layer": GROUND + objects("Things", COLLIDES + BOX.format(">")),
    "no tiles": objects("Things", BOX.format(">")),
    "a start": layer("A", WALL) + objects("B", '<object name="Player" width="9" height="9"/>'),
    "a point": layer("A", WALL) + objects("B", '<object x="9" y="9"><point/></object>'),
    "switched off": tileset(SOLID_TILE)
    + WORLD
    + layer("Top", CORNER, COLLIDES.replace("true", "false")),
    "offsets": '<group offsetx="-48" offsety="7">'
    + layer("A", "..../...#/...#", more='offsetx="16" offsety="-16"')
    + "</group>",
}


@pytest.mark.parametrize("kind", FOLLOWED)
def test_what_a_map_marks_as_solid_is_followed_with_no_option(opened, kind):
    for hints in (NO_HINTS, GUESS):
        draft = opened(tmx(FOLLOWED[kind]), hints)
        assert (drawn(draft), draft.warnings) == (WALL, [])


ASKED = {
    "named objects": layer("Decor", CORNER) + objects("Collisions", BOX.format(">")),
    "named tiles": GROUND + layer("Walls", WALL),
    "both": tileset(SOLID_TILE)
    + layer("World", "1211/1111/1111")
    + objects("Collision", '<object x="16" y="16" width="16" height="16"/>'),
    "partly marked": tileset(SOLID_TILE) + GROUND + layer("Walls", ".2../.3../...."),
    "partly named": GROUND
    + objects("O", '<object name="wall" x="16" width="16" height="16"/>' + BOX.format(">")),
    "coins": tileset(SHAPED_TILE) + WORLD + layer("Coins", CORNER),
    "nameless": GROUND + objects("Object Layer 1", BOX.format(">")),
}


@pytest.mark.parametrize("kind", ASKED)
def test_where_a_map_only_hints_a_command_asks_and_the_window_guesses(opened, kind):
    with pytest.raises(LabError, match="has the layers .* --layer"):
        opened(tmx(ASKED[kind]))
    guessed = opened(tmx(ASKED[kind]), GUESS)
    assert drawn(guessed) == WALL == drawn(opened(tmx(ASKED[kind]), guessed.choice.hints))


def test_several_layers_or_a_group_can_be_named_and_walls_left_out_are_told_of(opened):
    group = f'<group name="Solid">{layer("A", WALL)}{layer("B, C", CORNER)}</group>'
    for names in ("a, B, C", "solid"):
        assert drawn(opened(tmx(GROUND + group), Hints(layer=names))) == ".#../.#../...#"
    assert "'Solid/B, C' are left out" in opened(tmx(group), Hints(layer="A")).warnings[0]
    with pytest.raises(LabError, match="'Ground' does not say what is a wall"):
        opened(tmx(GROUND + group), Hints(layer="A,Ground"))


def test_a_layer_that_is_the_floor_is_not_taken_for_the_walls(opened):
    floor = layer("Floor", "1.11/1.11/1111")
    with pytest.raises(LabError, match="--floor"):
        opened(tmx(floor))
    assert drawn(opened(tmx(floor), GUESS)) == WALL
    assert drawn(opened(tmx(objects("navmesh", BOX.format(">"))))) == "#.##/#.##/####"


SHAPES = {
    '<object x="15" y="-1" width="18.5" height="34"/>': WALL,
    '<object x="32" y="0" width="32" height="16" rotation="90"/>': WALL,
    '<object x="16" y="0" width="48" height="48"><ellipse/></object>': ".###/.###/.###",
    '<object x="0" y="0" width="64" height="48"><ellipse/></object>': ".##./####/.##.",
    '<object x="0" y="0" width="64" height="48"><capsule/></object>': "####/####/####",
    '<object x="16" y="0"><polygon points="0,0 36,0 0,36"/></object>': ".##./.#../....",
    '<object x="20" y="0"><polyline points="0,0 0,30"/></object>': WALL,
    '<object x="18" y="0" width="2" height="30"/>': WALL,
    '<object gid="1" x="16" y="32" width="16" height="32"/>': WALL,
    '<object gid="1" x="16" y="0" width="32" height="16" rotation="90"/>': WALL,
    '<object gid="2" x="16" y="32" width="32" height="32"/>': WALL,
    f'<object gid="{2 + 2**31}" x="0" y="32" width="32" height="32"/>': WALL,
    '<object gid="3" x="24" y="16" width="16" height="32"/>': WALL,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_kind_of_object(opened, shape):
    half = SHAPED_TILE.replace('y="12" width="16" height="4"', 'width="8" height="16"')
    sets = tileset(half) + tileset("", more='firstgid="3" objectalignment="center"')
    assert drawn(opened(tmx(sets + objects("Collisions", shape)))) == SHAPES[shape]


def test_objects_move_with_their_layer_and_its_group(opened):
    inner = objects("A", '<object width="16" height="32"/>', 'offsetx="20" offsety="-5"')
    assert drawn(opened(tmx(f'<group offsetx="-4" offsety="5">{inner}</group>'))) == WALL


def test_an_isometric_map_measures_objects_along_its_own_axes(opened):
    head = 'orientation="isometric" tilewidth="32"'
    assert drawn(opened(tmx(objects("A", BOX.format(">")), head))) == WALL
    moved = layer("A", "#.../#.../....", more='offsetx="16" offsety="8"')
    assert drawn(opened(tmx(moved, head))) == WALL
    standing = '<object gid="1" x="32" y="{}" width="32" height="64"/>'
    assert drawn(opened(tmx(objects("A", standing.format(16) + standing.format(32)), head))) == WALL


def test_a_large_tile_blocks_the_cells_that_its_shape_covers(opened):
    right_half = SHAPED_TILE.replace(
        'y="12" width="16" height="4"', 'x="16" width="16" height="32"'
    )
    body = tileset(right_half, 32) + layer("A", "..../#.../....")
    assert drawn(opened(tmx(body))) == WALL
    assert drawn(opened(tmx(body.replace(",2,", f",{2 + 2**31},")))) == "#.../#.../...."
    assert drawn(opened(tmx(body.replace(",2,", f",{2 + 2**29},")))) == "..../##../...."


def test_an_infinite_maps_objects_and_offsets_keep_their_places(opened):
    chunk = '<chunk x="-4" y="-3" width="4" height="3">0,0,0,0,0,0,0,0,0,0,0,1</chunk>'
    tiles = f'<layer name="A" offsetx="16">{COLLIDES}<data encoding="csv">{chunk}</data></layer>'
    box = objects("B", COLLIDES + '<object x="-32" y="-48" width="16" height="32"/>')
    draft = opened(tmx(tiles + box, 'orientation="orthogonal" tilewidth="16" infinite="1"'))
    assert drawn(draft) == ".#../.#../...#" and "tile -3,-3" in draft.warnings[0]


def test_tilesets_and_templates_are_read_from_the_maps_folder_or_below(opened):
    template = '<template><tileset firstgid="1" source="../sets/t.tsx"/>{}</template>'
    files = {
        "level/sets/t.tsx": tileset(SOLID_TILE, more=""),
        "level/parts/rock.tx": template.format('<object gid="2" width="16" height="16"/>'),
    }
    body = '<tileset firstgid="1" source="sets/t.tsx"/>' + layer("A", "1211/1111/1111")
    body += objects("B", '<object template="parts/rock.tx" x="16" y="32"/>')
    assert drawn(opened(tmx(body), files=files)) == WALL


def test_a_tileset_that_is_needed_and_not_there_is_named(opened):
    text = tmx('<tileset firstgid="1" source="../t.tsx"/>' + WORLD)
    outside = {"t.tsx": tileset(SOLID_TILE, more="")}
    with pytest.raises(LabError, match="tileset 't.tsx' is not in the map's folder or below"):
        opened(text, files=outside)
    assert "'t.tsx'" in opened(text, GUESS).warnings[0]
    told = opened(text, Hints(wall=frozenset("2")))
    assert (drawn(told), told.warnings) == (WALL, [])
    assert drawn(opened(text, files={"level/t.tsx": outside["t.tsx"]})) == WALL
    with pytest.raises(LabError, match="template 'a.tx' is not in"):
        opened(tmx(objects("Walls", '<object template="a.tx" x="1"/>')))


def test_json_from_before_tiled_1_2():
    whole = as_json(tiled_text.parsed(tmx(WORLD), "f"))
    whole["tilesets"] = [{"firstgid": 1, "tileproperties": {"1": {"Collidable": "True"}}}]
    assert drawn(opening.from_text(json.dumps(whole), "f")) == WALL


@pytest.mark.parametrize(
    ("name", "value", "verdict"),
    [
        *((name, True, Verdict.SOLID) for name in ("ge_collide", "isSolid", "Blocked", "wall")),
        *(("collision", value, Verdict.SOLID) for value in ("", "1", "full")),
        *(("collides", value, Verdict.NOT_SOLID) for value in (False, "false", 0, "none")),
        ("walkable", False, Verdict.SOLID),
        ("unwalkable", True, Verdict.SOLID),
        ("no_collision", True, Verdict.NOT_SOLID),
        ("type", "wall", Verdict.SOLID),
        *((name, True, None) for name in ("blocksLight", "wallpaper", "collisionSound")),
    ],
)
def test_the_words_for_solid(name, value, verdict):
    assert solidity.verdict({name: value}) == verdict


@pytest.mark.parametrize("seed", range(40))
def test_no_step_crosses_a_shape_and_no_cell_is_a_wall_without_one(seed):
    rng = random.Random(seed)

    def points(count):
        x, y = rng.uniform(0, 9), rng.uniform(0, 7)
        spread = [(x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)) for _ in range(count)]
        return np.round(np.array(spread) * 2) / 2 if seed % 2 else spread

    shapes = [shapely.LineString(points(3)), shapely.MultiPoint(points(3)).convex_hull]
    shapes.append(shapely.Point(rng.randint(1, 8), rng.randint(1, 6)).buffer(0.2))  # A post.
    walls, solid = raster.walls(shapes, 9, 7), shapely.GeometryCollection(shapes)
    for y, x in np.argwhere(walls):
        assert solid.distance(shapely.box(x, y, x + 1, y + 1)) < 1e-6
    for (y, x), (dx, dy) in product(np.argwhere(~walls), [(1, 0), (0, 1), (1, 1), (1, -1)]):
        u, v = x + dx, y + dy
        if u < 9 and 0 <= v < 7 and not (walls[v, u] or walls[y, u] or walls[v, x]):
            assert not solid.intersects(
                shapely.LineString([(x + 0.5, y + 0.5), (u + 0.5, v + 0.5)])
            )


# LDtk


def int_grid(name, rows, **more):
    values = [int(each) for each in rows.replace("/", "").replace(".", "0").replace("#", "1")]
    size = {"__cWid": 4, "__cHei": 3, "__gridSize": 8}
    return {"__identifier": name, "__type": "IntGrid", **size, "intGridCsv": values, **more}


def level(name, *layers, **more):
    return {"identifier": name, "layerInstances": list(layers), **more}


def project(*levels, labels=(), **more):
    values = [{"value": n, "identifier": label} for n, label in enumerate(labels, 1)]
    defs = {
        "layers": [{"identifier": "IntGrid", "intGridValues": values}],
        "tilesets": [{"uid": 5, "enumTags": [{"enumValueId": "Solid", "tileIds": [7]}]}],
    }
    return json.dumps({"jsonVersion": "1.5.3", "defs": defs, "levels": list(levels), **more})


def read(text, **said):
    return opening.from_text(text, "f", Hints(**said))


TILES = [{"px": [8, 0], "t": 7}, {"px": [8, 8], "t": 7}, {"px": [0, 0], "t": 1}]
ENTITIES = [
    {"__identifier": "Wall", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 16},
    {"__identifier": "Player", "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8},
]
OLD = int_grid("Walls", "", intGrid=[{"coordId": 1, "v": 0}, {"coordId": 5, "v": 0}])
del OLD["intGridCsv"]


@pytest.mark.parametrize(
    "own",
    [
        int_grid("Collisions", WALL),
        int_grid("IntGrid", ".1../.2../...."),
        int_grid("Walls", "..../#.../#...", __pxTotalOffsetX=8, __pxTotalOffsetY=-7),
        int_grid("Art", "", __type="Tiles", gridTiles=TILES, __tilesetDefUid=5),
        int_grid("Things", "", __type="Entities", entityInstances=ENTITIES),
        OLD,
    ],
    ids=range(6),
)
def test_a_level_that_names_its_walls_needs_no_option(own):
    shadows = int_grid("Wall_shadows", "", __type="AutoLayer")
    assert drawn(read(project(level("L", own, shadows), labels=["walls", "Solid_rock"]))) == WALL


def test_values_that_need_not_be_walls_are_listed_by_name():
    text = project(level("L", int_grid("IntGrid", ".1../.1.2/...2")), labels=["dirt", "ladder"])
    with pytest.raises(LabError, match=r"values are 0, 1 \(dirt\), 2 \(ladder\); say which"):
        read(text)
    assert drawn(read(text, guess=True)) == WALL == drawn(read(text, wall=frozenset("1")))


def test_a_level_is_chosen_from_its_world():
    levels = level("One", int_grid("Walls", CORNER)), level("Two", int_grid("Walls", WALL))
    worlds = [{"identifier": name, "levels": levels} for name in ("Day", "Night")]
    with pytest.raises(LabError, match="'One/Walls', 'Two/Walls'"):
        read(project(*levels))
    assert drawn(read(project(*levels), guess=True)) == CORNER
    assert (drawn(two := read(project(*levels), layer="two")), two.warnings) == (WALL, [])
    assert drawn(read(project(worlds=worlds), layer="Night/Two")) == WALL
    with pytest.raises(LabError, match="more than one layer 'Two'"):
        read(project(worlds=worlds), layer="Two")


def test_levels_on_a_map_can_be_taken_together_and_what_lies_between_is_no_way():
    one = level("One", int_grid("Walls", WALL), worldX=-32, worldY=0)
    two = level("Two", int_grid("Walls", CORNER), worldX=0, worldY=8)
    for said in ({}, {"wall": frozenset("1")}):
        draft = read(project(one, two, worldLayout="Free"), layer="All levels", **said)
        assert drawn(draft) == ".#..####/.#....../......../####...#"


def test_json_with_something_before_it_is_not_read_as_an_array():
    with pytest.raises(LabError, match="line 1: this is not whole JSON"):
        read(f"// A level\n{project(level('L', int_grid('A', WALL, rule=[[7]])))}", guess=True)


def test_levels_in_files_of_their_own(tmp_path):
    (tmp_path / "p").mkdir()
    (own := tmp_path / "p/One.ldtkl").write_text(json.dumps(level("One", int_grid("Walls", WALL))))
    stubs = [
        {"identifier": name, "layerInstances": None, "externalRelPath": f"p/{name}.ldtkl"}
        for name in ("One", "Two")
    ]
    (path := tmp_path / "p.ldtk").write_text(project(*stubs))
    assert drawn(opening.from_file(path, Hints(layer="One"))) == WALL
    assert drawn(opening.from_file(own)) == WALL
    with pytest.raises(LabError, match="'p/Two.ldtkl', is not in the project's folder"):
        opening.from_file(path, Hints(layer="Two"))


@pytest.mark.parametrize(
    "text",
    [
        tmx(tileset(SHAPED_TILE, 32) + WORLD + objects("Walls", "".join(SHAPES), 'offsetx="1"')),
        project(level("L", int_grid("A", "", __type="Entities", entityInstances=ENTITIES), OLD)),
    ],
    ids=["Tiled", "LDtk"],
)
def test_a_changed_number_gives_a_grid_or_one_message(text):
    rng, endings = random.Random(1), set()
    digits = [at for at, letter in enumerate(text) if letter.isdigit()]
    for _ in range(150):
        at, new = rng.choice(digits), rng.choice(["", "0", "-1", "1e99", "NaN", "9" * 7, "9" * 30])
        try:
            endings.add(bool(read(text[:at] + new + text[at + 1 :], guess=True)))
        except LabError:
            endings.add(False)
    assert endings == {True, False}
