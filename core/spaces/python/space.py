"""The space of Python problems."""

from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import Any, NoReturn

from core.errors import LabError, quoted
from core.layout import Settings
from core.spaces import parts
from core.spaces.formats import Files, Format, Likeness
from core.spaces.hints import Hints
from core.spaces.methods import Methods
from core.spaces.python import problem, program
from core.spaces.python.atlas import atlas_of
from core.spaces.python.layout import ANY_GOAL, Explored, PythonLayout, PythonSettings
from core.spaces.python.listing import Listing
from core.spaces.source import read_bytes
from core.spaces.space import Space
from core.spaces.states import StateDraft
from core.spaces.values import Option

EXAMPLES = {
    "jugs": "Measure 4 litres with two jugs",
    "river": "Take four people over a river, in a boat for two",
    "ladder": "Turn COLD into WARM, a letter at a time",
    "keys": "Fetch the keys to the doors of a maze",
}


class PythonDraft(StateDraft):
    space = "python"
    layout_type = PythonLayout
    settings_type = PythonSettings

    def settings(self, options: Mapping[str, Any]) -> Settings:
        """A heuristic may be named in full, or by what follows `heuristic_`."""
        names, said = ["none", *self.ground.world.heuristics], options.get("heuristic")
        if said and said not in names:
            if f"heuristic_{said}" not in names:
                raise LabError(f"heuristic must be one of {', '.join(names)}, not {quoted(said)}")
            options = {**options, "heuristic": f"heuristic_{said}"}
        return super().settings(options)


def draft_of(source: str, ground: Explored) -> PythonDraft:
    goals = ground.atlas.goals if ground.atlas else []
    flags = {"start": ground.world.start, "goal": goals[0] if len(goals) == 1 else ANY_GOAL}
    return PythonDraft(source, ground, flags, imported=True)


def listed(listing: Listing, unit: int, **more: Any) -> Explored:
    world = listing.world(unit)
    atlas = atlas_of(listing, world.scale) if listing.is_whole else None
    return Explored(world, listing, atlas, **more)


def _run(file: Path, hints: Hints) -> PythonDraft:
    read_bytes(file)  # A file that cannot be read gets the usual message.
    listing, unit, goal, docstring, scout = program.run(file, hints.progress)
    draft = draft_of(str(file), listed(listing, unit, scout=scout, goal_label=goal))
    draft.keys["note"] = " ".join(docstring.strip().split("\n\n")[0].split())[:300]
    return draft


def _only_from_its_file(*_: object) -> NoReturn:
    raise LabError("a Python problem is its own file, and runs only from there, with --run")


def _set_in_the_file(key: str, text: str) -> NoReturn:
    raise LabError(f"{key} does not apply to a Python problem: change it in the file")


class _Heuristics(dict[str, parts.Heuristic]):
    """A lane of a race may still name a heuristic that has gone from the file."""

    def __missing__(self, name: str) -> parts.Heuristic:
        return parts.Heuristic(name, "", objection=lambda _: f"The file does not define {name}.")


def _heuristics(layout: PythonLayout) -> Mapping[str, parts.Heuristic]:
    own = layout.states.world.heuristics
    named = {name: parts.Heuristic(name, f"Your function {name}(state).") for name in own}
    return _Heuristics(none=parts.NO_HEURISTIC, **named)


def _examples() -> dict[Path, str]:
    folder = Path(str(resources.files("layouts"))) / "problems"
    return {folder / f"{name}.py": about for name, about in EXAMPLES.items()}


PYTHON = Space(
    title="Python problems",
    one="problem",
    draft=PythonDraft,
    files=Files(
        _only_from_its_file,
        [Format("with --run", (), lambda words, hints: Likeness.NONE, _only_from_its_file)],
        run=_run,
        examples=_examples,
    ),
    options={
        **dict.fromkeys(("start", "goal"), Option(_set_in_the_file, "NODE", "")),
        "heuristic": Option(lambda key, text: text.strip(), "NAME", "none, or a function's name"),
    },
    problem=problem.problem_of,
    methods=Methods(problem.PythonProblem, record=problem.record),
    heuristics={},
    comparison=parts.Comparison(own_heuristics=_heuristics),
    reports=parts.Reports(has_names=True),
    auditing=parts.Auditing(distances=problem.PythonProblem.distances),
)
