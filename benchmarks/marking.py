"""Times the whole process of marking a class of a thousand, in which no two rows need be alike."""

import csv
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from core.runs.run import Run
from core.search.events import EXPAND
from game.documents import homework

ROWS, SHEETS = 1000, 30
PROGRAM = [sys.executable, "-m", "game"]


def seconds(*arguments: object) -> float:
    began = time.perf_counter()
    status = subprocess.call([*PROGRAM, *map(str, arguments)], stdout=subprocess.DEVNULL)
    assert status in (0, 1)
    return time.perf_counter() - began


def answers(folder: Path) -> list[list[object]]:
    """Two rows in three have two nodes of the order swapped."""
    dice, rows = random.Random(1), []
    runs = [Run(homework.sheet(folder, number + 1)).finish() for number in range(SHEETS)]
    for student in range(ROWS):
        run = runs[student % SHEETS]
        name, found = run.layout.name_of, run.found
        order = [name(event.node) for event in run.timeline if event.kind == EXPAND]
        if dice.random() < 2 / 3:
            one, other = dice.sample(range(1, len(order)), 2)
            order[one], order[other] = order[other], order[one]
        answer = " ".join(order), " ".join(map(name, found.path)), run.layout.shown(found.cost)
        rows.append([f"Student {student}", student % SHEETS + 1, *answer])
    return rows


def measure(space: str) -> tuple[float, float]:
    """Returns the seconds to set the sheets, and to mark the class."""
    with tempfile.TemporaryDirectory() as folder:
        setting = seconds("worksheet", "--space", space, "--count", SHEETS, "-o", folder)
        with (path := Path(folder, "class.csv")).open("w", newline="") as file:
            headings = ["name", "sheet", "order", "path", "cost"]
            csv.writer(file).writerows([headings, *answers(Path(folder))])
        return setting, seconds("mark", folder, path)
