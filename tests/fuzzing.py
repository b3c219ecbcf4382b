"""Our own samples, changed at random, and given to the parser that each is for."""

import json
import random
import re
from contextlib import suppress

from core.analysis import pairs
from core.errors import LabError
from core.files import layout_text, opening, share
from core.play import level as level_file
from core.spaces.grid.formats.movingai import read_scenarios
from core.spaces.hints import GUESS
from core.spaces.polygons import mesh_file
from core.spaces.source import read_text
from core.teaching import lesson_file
from core.teaching.practice import class_table
from game.kiosk import config
from tests.roads import osm
from tests.support import INPUTS, ROOT
from tests.vehicles import control_set

AWKWARD = [
    *(b"", b"0", b"-1", b"1", b"7", b"2049", b"1e999", b"nan", b"0.5", b"9" * 30, b"4294967296"),
    *(b"\0", b"\xff", b'"', b"[", b"]", b"{", b",", b":", b"\n", b"\r", b"_", b"x", "é٣²".encode()),
]
KIOSK = 'playlist = ["mud", "walls", "tour"]\nidle = 60\ntheme = "dark"\nsound = true\n'


def samples():
    """By file name."""
    texts = {
        f"{name}.txt": layout_text.write(opening.preset(name).layout()) for name in opening.PRESETS
    }
    texts |= {
        f"{name}.txt": (ROOT / f"layouts/levels/{name}.txt").read_text("utf-8")
        for name in ("mud", "make-way", "getting-warmer", "lamplighter", "back-in")
    }
    texts |= {
        f"{name}.toml": lesson_file.shipped()[name]
        for name in ("graphs", "replanning", "memory", "meshes", "robots")
    }
    room = opening.preset("wrong-corridor").layout()
    texts |= {
        "room.mesh": mesh_file.write(room.land.mesh),
        "code.txt": share.write(room),
        "edges.csv": "from,to,cost\nA,B,2\nB,C,1.5\n",
        "matrix.csv": ",A,B\nA,0,2\nB,2,0\n",
        "formula.txt": "formula: max(dx, dy) + 0.4 * min(dx, 2) ^ 2\n\nS.#\n..G\n",
        "small.map": "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n",
        "small.scen": "version 1\n0\tsmall.map\t3\t2\t0\t0\t2\t1\t3\n",
        "small.tsv": "source\ttarget\tdistance\n1\t2\t7\n",
        "town.osm": osm(([1, 2, 3], {"highway": "primary", "maxspeed": "30 mph", "oneway": "no"})),
        "roads.gr": "c roads\np sp 3 3\na 1 2 7\na 2 3 1\na 3 1 2\n",
        "roads.co": "p aux sp co 3\nv 1 0 0\nv 2 100 0\nv 3 0 100\n",
        "robot.txt": "radius: 0.5\nturn-cost: 2\nstart: 0,0,90\ngoal: 2,1,0\n...\n...\n",
        "moves.json": json.dumps(control_set()),
        "car.txt": "primitives: moves.json\nbody: 1x0.5\nS....\n....G\n",
        "astar-lab.toml": KIOSK,
    }
    files = {file.name: file.read_bytes() for file in sorted(INPUTS.rglob("*")) if file.is_file()}
    return files | {name: words.encode() for name, words in texts.items()}


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, roll = rng.randrange(len(data) + 1), rng.random()
        if roll < 0.5 and (words := list(re.finditer(rb"[\w.]+", data))):
            word = rng.choice(words)
            data = (
                data[: word.start()]
                + rng.choice([*AWKWARD, rng.choice(words)[0]])
                + data[word.end() :]
            )
        elif roll < 0.65:
            data = data[:at] + bytes([rng.randrange(256)]) + data[at + 1 :]
        elif roll < 0.75:
            data = data[:at] + data[at + rng.choice([1, 5, 50, len(data)]) :]
        elif roll < 0.85:
            data = data[:at] + data[at : at + rng.choice([1, 9])] * rng.choice([2, 300]) + data[at:]
        else:
            lines = data.split(b"\n")
            lines.insert(rng.randrange(len(lines)), rng.choice(lines))
            data = b"\n".join(lines)
    return data


def parse(path):
    if path.name == "astar-lab.toml":
        config.load(path)
    elif path.suffix == ".toml":
        lesson_file.from_file(path)
    elif (INPUTS / "class" / path.name).exists():
        class_table.read(read_text(path), path.name, {}).columns({})
    elif path.suffix in (".scen", ".tsv"):
        with suppress(LabError):
            read_scenarios(read_text(path), path.name)
        pairs.read(read_text(path), path.name)
    else:
        path = path.with_name("car.txt") if path.name == "moves.json" else path
        path = path.with_suffix({".co": ".gr", ".pgm": ".yaml"}.get(path.suffix, path.suffix))
        layout = opening.from_file(path, GUESS).layout(place=True)
        try:
            again = layout_text.read(layout_text.write(layout)).layout()
        except LabError as error:
            raise AssertionError(
                f"what was opened cannot be saved and opened again: {error}"
            ) from error
        assert again.start == layout.start
        if level_file.is_level(layout):
            level_file.read(layout)


def trial(folder, every, name, seed):
    """Returns whether it was accepted. Anything but one message for a refusal is raised."""
    (path := folder / name).write_bytes(mutated(every[name], random.Random(f"{name} {seed}")))
    try:
        parse(path)
    except LabError as error:
        assert str(error) and "\n" not in str(error) and len(str(error)) < 2000, str(error)
        return False
    finally:
        path.write_bytes(every[name])
    return True


def laid_out(folder):
    """Every sample, written whole, since some refer to each other."""
    for name, data in (every := samples()).items():
        (folder / name).write_bytes(data)
    return every
