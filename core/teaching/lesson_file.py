"""Lesson files, in TOML."""

import re
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import Any

from core.errors import LabError, prefixed, quoted
from core.files import keys, layout_text, opening
from core.files.toml import LONGEST_FILE, beside, parse_toml
from core.layout import Layout
from core.search.problem import Changes
from core.spaces import values
from core.spaces.choosing import check, method_of
from core.spaces.draft import Draft
from core.spaces.hints import Hints
from core.spaces.source import read_text
from core.spaces.table import SPACES, generators, is_small, space_of
from core.teaching import _question_keys
from core.teaching._tables import as_typed, get, only, texts
from core.teaching.lesson import Lesson, Page
from core.teaching.practice.desk import check_by_hand
from core.teaching.practice.session import LEVELS, Aids
from core.words import enumerated

MOST_PAGES, MOST_POINTS = 100, 12
MOST_CELLS = 20_000_000
VALUES = ("g", "h", "f", "visits")
SOURCES = ("layout", *SPACES, "generate")
VERSUS_KEYS = {"algorithm", "heuristic", "weight", "ties", "revisit", "goal-test", "formula"}
TURN_KEYS = ("any-tie", "sums", "way-back")
SHARED_KEYS = ("edit", "plain")
"""At the top of a file, these apply to every page."""
PAGE_KEYS = {
    *SOURCES,
    *("size", "seed", "density", "title", "text", "show", "after", "versus", "surprise"),
    *("numbers", "heat", "arrows", "shortest", "then", "turn", "edit", "audit"),
    *("word", "plain", "legend", "becomes", *TURN_KEYS),
    *_question_keys.KEYS,
    *keys.search_keys(),
}


def shipped() -> dict[str, str]:
    """Return the text of each lesson that comes with the program, by name, in teaching order."""
    files = sorted(resources.files("layouts").joinpath("lessons").iterdir(), key=lambda f: f.name)
    names = ((re.fullmatch(r"\d+-(.+)\.toml", file.name), file) for file in files)
    return {match[1]: file.read_text("utf-8") for match, file in names if match}


def tour() -> Lesson:
    """Return the pages that open a kiosk's show."""
    words = resources.files("layouts").joinpath("lessons").joinpath("tour.toml").read_text("utf-8")
    return read(words, "tour", None)


def named(name: str, folder: Path = Path()) -> Lesson:
    """Return the shipped lesson of this name or number, or else read the file of this name."""
    lessons = shipped()
    key = {str(n): key for n, key in enumerate(lessons, 1)}.get(name, name.lower())
    if key in lessons:
        return replace(read(lessons[key], key, None), name=key)
    if not name.lower().endswith(".toml"):
        raise LabError(
            f"there is no lesson {quoted(name)}; give a .toml file or {', '.join(lessons)}"
        )
    return from_file(folder / name)


def from_file(path: Path) -> Lesson:
    return read(read_text(path), str(path), path.parent)


def read(words: str, source: str, folder: Path | None) -> Lesson:
    """Parse a lesson. The layout files that it names are looked for only in `folder`."""
    try:
        top = parse_toml(words, source)
    except LabError as error:
        raise _with_page(error, words, source) from error
    tables = top.get("page")
    with prefixed(f"{source}: "):
        only(top, {"title", "summary", "page", "recap", *SHARED_KEYS})
        recap = texts(top, "recap", "each point of the recap")
        if len(recap) > MOST_POINTS:
            raise LabError(f"a recap can have {MOST_POINTS} points")
        shared = {key: get(top, key, True) for key in SHARED_KEYS if key in top}
        title, summary = get(top, "title", Path(source).stem), get(top, "summary", "")
        if not isinstance(tables, list) or not 0 < len(tables) <= MOST_PAGES:
            raise LabError(f"a lesson needs 1 to {MOST_PAGES} pages, each beginning [[page]]")
    pages: list[Page] = []
    draft, cells = None, 0
    for number, table in enumerate(tables, 1):
        with prefixed(f"{source}, page {number}: "):
            only(table, PAGE_KEYS)
            if own := _draft(table, folder):
                draft, cells = own, cells + own.ground.size
            if draft is None:
                raise LabError('the first page needs a layout, such as layout = "empty"')
            cells += draft.ground.size * (("surprise" in table) + ("becomes" in table))
            if cells > MOST_CELLS:
                raise LabError(f"a lesson's grids can hold {MOST_CELLS:,} cells in all")
            page = _page(shared | table, draft)
            if "becomes" in table:
                page = replace(page, becomes=_becomes(table, page, folder))
            pages.append(page)
    return Lesson(title, summary, tuple(pages), recap)


def _with_page(error: LabError, words: str, source: str) -> LabError:
    """Return a TOML error with the page that its line is on."""
    line = re.search(r"at line (\d+)", str(error))
    before = words.split("\n")[: int(line[1]) if line else None]
    page = sum(bool(re.match(r"\s*\[\[\s*page\s*\]\]", each)) for each in before)
    where = f"{source}, page {page}" if page and len(words) <= LONGEST_FILE else source
    return LabError(str(error).replace(source, where, 1))


def _search(table: dict[str, Any], space: str) -> dict[str, Any]:
    typed = {key: as_typed(table[key]) for key in keys.search_keys() if key in table}
    return keys.options(SPACES[space], typed)


def _draft(table: dict[str, Any], folder: Path | None) -> Draft | None:
    given = [key for key in SOURCES if key in table]
    if len(given) > 1:
        raise LabError(f"give only one of {enumerated(given)}")
    if given != ["generate"] and table.keys() & {"size", "seed", "density"}:
        raise LabError("size, seed and density go with generate")
    if not given:
        return None
    value = get(table, given[0], "", any_length=True)
    if given[0] in SPACES:
        return layout_text.read(value, given[0], Hints(space=given[0]))
    if given == ["generate"]:
        kind = generators()[values.choice("generate", value, generators())]
        size, density = kind.size, None
        if "size" in table:
            size = values.dimensions("size", str(table["size"]))
        if "density" in table:
            density = values.decimal("density", str(table["density"]), 1)
        seed = values.seed("seed", str(table.get("seed", 1)))
        return layout_text.draft_of(kind.make(size, seed, density))
    if opening.as_path(value) is None:
        return opening.from_name(value)
    return opening.from_file(beside(folder, value))


def _page(table: dict[str, Any], draft: Draft) -> Page:
    layout = draft.layout(_search(table, draft.space), place=True)
    show = values.choice("show", get(table, "show", "end"), ("start", "play", "end", "race"))
    versus = None
    if show == "race" or "versus" in table:
        side = table.get("versus", {"algorithm": space_of(layout).comparison.rival})
        only(side, VERSUS_KEYS)
        versus = replace(layout.settings.plain(), **_search(side, draft.space))
    for settings in filter(None, (layout.settings, versus)):
        check(layout.but(settings=settings))
    question, after = _question_keys.read(table, layout), get(table, "after", 0)
    asks = question.asks if question else ""
    pointing = asks in ("next", "g", "f")
    if show == "race" and (asks in ("click", "too-high", "h") or "audit" in table):
        raise LabError(f"{'audit' if 'audit' in table else f'ask = {asks}'} cannot go with a race")
    if after < 0:
        raise LabError("after must be 0 or more")
    paused = pointing or ("after" in table and "turn" not in table)
    if paused and (show == "race" or not method_of(layout).guide.is_best_first):
        other = "a race" if show == "race" else layout.settings.algorithm
        raise LabError(f'after and ask = "{asks if pointing else "next"}" cannot go with {other}')
    return Page(
        layout,
        get(table, "text", "").strip(),
        get(table, "title", ""),
        show,
        after if paused else None,
        versus,
        question,
        values.choice("numbers", get(table, "numbers", "auto"), ("auto", *VALUES, "both", "off")),
        values.choice("heat", get(table, "heat", ""), VALUES) if "heat" in table else "",
        get(table, "arrows", False),
        get(table, "shortest", False),
        _surprise(table["surprise"], layout, show) if "surprise" in table else {},
        get(table, "then", "").strip(),
        _turn(table, layout) if "turn" in table else "",
        True if asks == "until" else get(table, "edit", True) if "edit" in table else None,
        get(table, "audit", False),
        _aids(table),
        get(table, "word", ""),
        get(table, "plain", False),
        get(table, "legend", True),
    )


def _becomes(table: dict[str, Any], page: Page, folder: Path | None) -> Layout:
    if not (page.question and page.question.asks == "number" and page.show in ("start", "play")):
        raise LabError('becomes goes with ask = "number", and with show = "start" or "play"')
    if table.keys() & {"after", "versus", "surprise"}:
        raise LabError("becomes takes no after, versus or surprise")
    only(table["becomes"], {*SPACES})
    draft, own = _draft(table["becomes"], folder), page.layout
    if not draft or (draft.space, draft.ground.size) != (own.space, own.ground.size):
        raise LabError(f"becomes needs a {own.space} of the same size as the page's own")
    layout = draft.layout(_search(table, draft.space), place=True)
    if page.question.at is not None and not layout.ground.is_open(page.question.at):
        raise LabError("becomes must keep the node that is ringed")
    check(layout)
    return layout


def _aids(table: dict[str, Any]) -> Aids:
    if "turn" not in table:
        if stray := table.keys() & TURN_KEYS:
            raise LabError(f"{min(stray)} goes with turn")
        return Aids()
    if get(table, "sums", 0) < 0:
        raise LabError("sums must be 0 or more")
    any_tie, way_back = get(table, "any-tie", False), get(table, "way-back", True)
    return Aids(any_tie, table.get("sums"), way_back, get(table, "after", 0))


def _turn(table: dict[str, Any], layout: Layout) -> str:
    if stray := table.keys() & {*_question_keys.KEYS, "show", "audit"}:
        raise LabError(f"turn takes no {' or '.join(sorted(stray))}")
    if not is_small(layout):
        raise LabError(f"this {layout.space} is too large for a turn by hand")
    check_by_hand(layout)
    return values.choice("turn", get(table, "turn", ""), LEVELS)


def _surprise(table: Any, layout: Layout, show: str) -> Changes:
    """Return the change that blocks a way after a robot has taken some steps."""
    only(table, {"step", "from", "to"})
    if show == "race" or not method_of(layout).walks:
        raise LabError('a surprise needs algorithm = "dstar-lite", and cannot go with a race')
    step, space = get(table, "step", 0), space_of(layout)
    ends = [keys.of(space)["start"](key, as_typed(table.get(key, ""))) for key in ("from", "to")]
    if step < 0 or not all(end in layout.ground for end in ends):
        raise LabError(f"a surprise needs a step of 0 or more, and from and to on the {space.key}")
    if not space.walking:
        raise LabError(f"a surprise cannot be set on {space.title.lower()}")
    return {step: space.walking.block(layout, *ends)}
