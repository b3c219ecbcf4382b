"""Stores a file of every kind as a release stores it, into the folder named after that release.

Run from a checkout of that release:  PYTHONPATH=. python PATH/TO/store.py RELEASE

The folder must already hold `commands.txt`, and typed files in `layouts/`, which are saved again.
"""

import contextlib
import csv
import io
import json
import os
import shlex
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

from core.files import layout_text, opening, share
from core.play import levels
from game.cli import main
from game.documents.preferences import Preferences
from game.documents.progress import Progress
from game.documents.unsaved import Autosaver, Work
from game.kiosk.scores import DayScores

os.chdir(Path(__file__).resolve().parent / sys.argv[1])
home, codes, scores = Path("home"), {}, {}
for index, typed in enumerate(sorted(Path("layouts").iterdir())):
    layout = opening.from_file(typed).layout(place=True)
    typed.write_text(layout_text.write(layout), "utf-8")
    codes[typed.stem] = share.write(layout)
    autosaver = Autosaver(home / "unsaved")
    autosaver.keep(typed.stem, Work(layout, None, False, None), aside=index > 0)
    autosaver.close()
Path("codes.json").write_text(json.dumps(codes, indent=1))

Preferences("contrast", "largest", ["layouts/graph.txt"], True, False, True).save(
    home / "preferences.json"
)
progress, day = Progress(home / "progress.json"), date(2026, 12, 1)
kiosk = DayScores(home / "kiosk-scores.json", lambda: day)
own = levels.level_file.read(opening.from_file(Path("layouts/level.txt")).layout())
for level in [*levels.shipped().values(), replace(own, name="layouts/level.txt")]:
    progress.note_score(level.key, level.par, level.rules.has_walls)
    kiosk.add(level, level.par)
    scores[level.name] = level.par
Path("scores.json").write_text(json.dumps(scores, indent=1))
progress.choose_level("exam")
progress.finish_lesson("weight")
progress.finish_exercise({"tie": 2}, unaided=False)

for space in ("graph", "grid"):
    main(["worksheet", "--space", space, "--count", "2", "--seed", "3", "-o", f"{space}-sheets"])
main(["worksheet", "layouts/inconsistent.txt", "-o", "own-sheet"])
for page in Path().glob("*/*.html"):  # They are printed, and never read again.
    page.unlink()
for folder in ("graph-sheets", "grid-sheets", "own-sheet"):
    rows = ["name,sheet,order"]
    for sheet in sorted(Path(folder).glob("0*.txt")):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            main(["trace", str(sheet), "--table"])
        order = [row["node"] for row in csv.DictReader(out.getvalue().splitlines())]
        for name, nodes in (("Right", order), ("Short", order[:-1])):
            rows.append(f'{name} {sheet.stem},{int(sheet.stem)},"{" ".join(nodes)}"')
    Path(folder, "class.csv").write_text("\n".join(rows) + "\n")

answers = []
for line in Path("commands.txt").read_text("utf-8").splitlines():
    with contextlib.redirect_stdout(io.StringIO()) as out:
        status = main(shlex.split(line))
    answers.append(json.dumps([line, status, out.getvalue()]) + "\n")
Path("commands.jsonl").write_text("".join(answers))
