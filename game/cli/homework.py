"""The commands that set and mark homework."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from core.errors import LabError
from core.files import layout_text
from core.jobs import finish
from core.spaces.dice import Dice
from core.spaces.table import DEFAULT_SPACE, SPACES, space_of
from core.teaching.practice import classes, exercises, marking
from game.cli import reading
from game.cli.commands import MISMATCH
from game.documents import homework


def worksheet(options: Namespace) -> int:
    from game.views import worksheets

    if options.layout is None:
        if options.start or options.goal:
            raise LabError("each exercise has its own start and goal")
        space = SPACES[options.space or DEFAULT_SPACE.key]
        draft = layout_text.draft_of(space.exercise(Dice(0), space.settings))
        settings = draft.settings(reading.search_options(options, space.key))
        count = options.count or exercises.USUAL_SHEETS
        layouts = finish(exercises.make(space, settings, count, options.seed))
    else:
        layouts = [reading.searchable(options)]
        if (options.count or 1) > 1 or options.space not in (None, layouts[0].space):
            raise LabError("a LAYOUT makes one exercise; leave it out to use --count and --space")
    folder = Path(options.output)
    files = finish(worksheets.files(layouts))
    homework.write(folder, files)
    for warning in exercises.warnings(layouts):
        reading.warn(warning)
    print(homework.summary(folder, len(layouts)))
    return 0


def mark(options: Namespace) -> int:
    if options.answers or Path(options.layout).is_dir():
        return _mark_class(options)
    layout = reading.searchable(options)
    space, words = space_of(layout), options.nodes
    exact = space.has_names and all(word in layout.ground for word in words)
    places = words if exact else space.places_in(layout, " ".join(words))
    marked = marking.mark(layout, places, options.any_tie)
    if options.json:
        print(json.dumps(marked.result()))
    else:
        where = f"The first mistake is at step {marked.first_mistake}. " * bool(
            marked.first_mistake
        )
        print(where + marked.reason)
    return MISMATCH if marked.first_mistake else 0


def _mark_class(options: Namespace) -> int:
    names = [*options.nodes, *filter(None, [options.answers])]
    if len(names) != 1:
        raise LabError("to mark a class, give the worksheets' folder and one CSV file")
    results = finish(
        homework.mark_class(
            Path(options.layout),
            Path(names[0]),
            options.any_tie,
            lambda draft: draft.layout(reading.search_options(options, draft.space)),
        )
    )
    if options.json:
        print(json.dumps([result._asdict() for result in results]))
    else:
        sys.stdout.write(classes.as_csv(results))
    for result in results:
        if result.correct is None:
            reading.warn(f"{names[0]}: {result.reason}")
    return 0 if all(result.correct for result in results) else MISMATCH
