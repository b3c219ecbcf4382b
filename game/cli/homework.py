"""The commands that set and mark homework. No option is passed over in silence."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from core.errors import LabError
from core.files import layout_text, opening
from core.jobs import finish
from core.layout import Layout
from core.spaces.choosing import effective, method_of
from core.spaces.dice import Dice
from core.spaces.draft import Draft
from core.spaces.space import exercises_of
from core.spaces.table import DEFAULT_SPACE, SPACES, space_of
from core.teaching.practice import classes, exercises, marking
from game.cli import reading
from game.cli.commands import MISMATCH
from game.documents import homework, storage


def worksheet(options: Namespace) -> int:
    from game.views import worksheets

    if options.layout is None:
        layouts = _new_exercises(options)
    elif (options.count or 1) > 1 or options.seed != 1:
        raise LabError("a LAYOUT makes one exercise; leave it out to use --count and --seed")
    else:
        layouts = [_layout(options)]
        if options.space not in (None, layouts[0].space):
            raise LabError("a LAYOUT makes one exercise; leave it out to use --space")
    folder = Path(options.output)
    homework.write(folder, finish(worksheets.files(layouts)))
    for warning in exercises.warnings(layouts):
        reading.warn(warning)
    print(homework.summary(folder, len(layouts)))
    return 0


def _new_exercises(options: Namespace) -> list[Layout]:
    if options.start or options.goal:
        raise LabError("each exercise has its own start and goal")
    if options.landmarks:
        raise LabError("exercises are not made with landmarks")
    if options.directed:
        instead = "for one-way edges, draw a graph and give it as the LAYOUT"
        raise LabError(f"--directed does not apply to new exercises, which are two-way; {instead}")
    reading.hints(options).allow_only()
    space = SPACES[options.space or DEFAULT_SPACE.key]
    draft = layout_text.draft_of(exercises_of(space).make(Dice(0), space.settings))
    settings = draft.settings(reading.search_options(options, space.key))
    count = options.count or exercises.USUAL_SHEETS
    layouts = finish(exercises.make(space, settings, count, options.seed))
    reading.check_search(layouts[0])
    _warn_of_ignored_options(options, layouts[0])
    return layouts


def _layout(options: Namespace) -> Layout:
    layout = reading.searchable(options)
    if options.directed is not None and not space_of(layout).reports.has_names:
        raise LabError(f"--directed does not apply to {space_of(layout).title.lower()}")
    _warn_of_ignored_options(options, layout)
    return layout


def _warn_of_ignored_options(options: Namespace, layout: Layout) -> None:
    """Name each option that cannot change the answer under the layout's other settings."""
    own, used, method = layout.settings, effective(layout), method_of(layout)
    for name in ("heuristic", "formula", "weight", "ties", "landmarks"):
        is_ignored = getattr(own, name) not in (None, getattr(used, name))
        if getattr(options, name) is not None and is_ignored:
            under = "this heuristic" if name == "landmarks" else method.name
            reading.warn(f"--{name} has no effect on {under}")
    if options.corners and getattr(own, "moves", None) == 4:
        reading.warn("--corners has no effect on 4-way moves")
    if getattr(options, "any_tie", False) and method.open_set and method.guide.order != "f":
        reading.warn(f"--any-tie has no effect on {method.name}, which has no ties")


def mark(options: Namespace) -> int:
    if options.answers or Path(options.layout).is_dir():
        return _mark_class(options)
    layout = _layout(options)
    space, words = space_of(layout), options.nodes
    by_hand = exercises_of(space)
    exact = space.reports.has_names and all(word in layout.ground for word in words)
    places = words if exact else by_hand.places_in(layout, " ".join(words))
    marked = marking.mark(layout, places, options.any_tie)
    if options.json:
        print(json.dumps(marked.result()))
    elif marked.first_mistake:
        print(f"The first mistake is at step {marked.first_mistake}. {marked.reason}")
    else:
        print(marked.reason)
    return MISMATCH if marked.first_mistake else 0


def _mark_class(options: Namespace) -> int:
    folder, names = Path(options.layout), [*options.nodes, *filter(None, [options.answers])]
    if len(names) != 1:
        raise LabError("to mark a class, give the worksheets' folder and one CSV file")
    for name in homework.sheets_in(folder) if options.output else ():
        if storage.same_file(folder / name, Path(options.output)):
            raise LabError(f"{options.output} is one of the sheets; choose another name")

    def layout_of(draft: Draft) -> Layout:
        return draft.layout(reading.search_options(options, draft.space))

    first = layout_of(opening.from_file(homework.first_sheet(folder)))
    reading.hints(options).allow_only("column")
    if options.directed is not None or options.space not in (None, first.space):
        option = "--space" if options.directed is None else "--directed"
        raise LabError(
            f"{option} does not apply to a class, whose sheets are read as they were set"
        )
    reading.check_search(first)
    _warn_of_ignored_options(options, first)
    said = options.column or {}
    results = finish(homework.mark_class(folder, Path(names[0]), said, options.any_tie, layout_of))
    if options.json:
        print(json.dumps([result.fields() for result in results]))
    else:
        sys.stdout.write(classes.as_csv(results))
    for result in results:
        if result.correct is None:
            reading.warn(f"{names[0]}: {result.reason}")
    for words in classes.repeated_names(results):
        reading.warn(f"{names[0]}: {words}")
    return 0 if all(result.correct for result in results) else MISMATCH
