"""Reading a command's layout, as its options ask."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from core.errors import LabError
from core.files import keys, opening
from core.layout import Layout
from core.runs.run import Run
from core.spaces.choosing import check, effective, method_of
from core.spaces.draft import Draft
from core.spaces.hints import APPLIES_TO, Hints
from core.spaces.source import read_text
from core.spaces.table import SPACES, adoptions


def _typed(options: Namespace) -> dict[str, Any]:
    given = {key: getattr(options, key.replace("-", "_"), None) for key in keys.search_keys()}
    return {key: text for key, text in given.items() if text is not None}


def search_options(options: Namespace, space: str) -> dict[str, Any]:
    """Parse the search options. What is allowed depends on the layout's space."""
    typed = _typed(options)
    for key, option in SPACES[space].options.items():
        if option.names_a_file and key in typed:
            typed[key] = read_text(Path(typed[key]))
    return keys.options(SPACES[space], typed, "--")


def hints(options: Namespace) -> Hints:
    given: dict[str, Any] = {name: getattr(options, name, None) for name in APPLIES_TO}
    if given["wall"] is not None and given["floor"] is not None:
        raise LabError("--floor is not allowed with --wall")
    given["run"] = options.runs_code
    return Hints(directed=options.directed, start=options.start, space=options.space, **given)


def draft(options: Namespace, guess: bool = False) -> Draft:
    """Read the command's layout, in the space that its options ask for."""
    read = opening.from_name(options.layout, hints(options).but(guess=guess))
    for _, source, adoption in adoptions():
        if read.space == source and _typed(options).keys() & adoption.keys:
            read = adoption.adopted(read)
    return read


def warn(words: str) -> None:
    print(f"astar-lab: warning: {words}", file=sys.stderr)


def layout(options: Namespace, place: bool = False) -> Layout:
    """Read the command's layout. With `place`, a file with no flags is given some."""
    return layout_of(draft(options), options, place)


def layout_of(read: Draft, options: Namespace, place: bool = False) -> Layout:
    """Return a draft's layout under the options, and print its warnings."""
    said = search_options(options, read.space)
    made = read.layout(said, place)
    for warning in read.warnings:
        warn(warning)
    for flag in sorted({"start", "goal"} - said.keys() - read.keys.keys(), reverse=True):
        warn(f"{read.source} has no {flag}, so one is put at {made.label(getattr(made, flag))}")
    return made


def searchable(options: Namespace) -> Layout:
    """Read the command's layout, and check that its settings can search it."""
    check_search(made := layout(options))
    return made


def check_search(made: Layout) -> None:
    check(made)
    for name in ("revisit", "goal_test"):
        asked, usual = getattr(made.settings, name), getattr(type(made.settings), name)
        if asked not in ("never", usual, getattr(effective(made), name)):
            warn(f"{name.replace('_', '-')} {asked} has no effect on {method_of(made).name}")


def begun(run: Run) -> Run:
    """Advance a run to its first events, so that a refusal comes before anything is printed."""
    while not (run.done or len(run.timeline)):
        run.advance()
    run.raise_if_refused()
    return run
