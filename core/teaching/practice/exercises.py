"""Small layouts that are worth working through by hand. A seed always gives the same ones."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from core.errors import LabError, quoted
from core.jobs import Job, finish
from core.layout import Layout, Settings
from core.runs.preparation import Preparation, rules_of, with_revisit_decided
from core.search.cost import counted
from core.search.events import EXPAND, GOAL, IMPROVE, Event, Kind
from core.search.rules import TREE_SEARCHES
from core.spaces.choosing import effective, method_of
from core.spaces.dice import Dice
from core.spaces.space import Space, exercises_of
from core.spaces.table import space_of
from core.teaching.practice import habits, mistakes
from core.teaching.practice.desk import STOP, Desk, Verdict, check_by_hand
from core.words import enumerated

FEWEST, MOST, VALUES_OF_F = 6, 12, 3
PATIENCE = 3000
"""After this many draws in a row with nothing new, the rules are taken to allow no more."""
PILOT = 40
"""A habit that none of the first so many exercises exposes is taken not to matter."""
NO_IMPROVEMENT = "no improvement"
CANDIDATES, QUESTIONS = 12, "questions"
MOST_SHEETS, USUAL_SHEETS = 200, 10
MOST_NODES, MOST_NAMED, MOST_EXPANSIONS = 1200, 60, 600


def sheet_count(key: str, text: str) -> int:
    if not (re.fullmatch(r"\d{1,9}", text.strip()) and 1 <= int(text) <= MOST_SHEETS):
        raise LabError(f"{key} must be a whole number from 1 to {MOST_SHEETS}, not {quoted(text)}")
    return int(text)


def _prepared(layout: Layout) -> Preparation:
    preparation = Preparation((), rules=rules_of(layout))
    finish(preparation.complete(layout, check=False))
    return preparation


def _events(layout: Layout) -> tuple[list[Event], Any]:
    """Return a search's events, to just past an exercise's limit, and the problem searched."""
    preparation = _prepared(layout)
    events, expanded = [], 0
    for event in method_of(layout).search(preparation.searched, preparation.rules):
        if isinstance(event, Event):
            events.append(event)
            if (expanded := expanded + (event.kind == EXPAND)) > MOST:
                break
    return events, preparation.searched


def _lacks(layout: Layout, events: list[Event], problem: Any) -> list[str]:
    taken = [event for event in events if event.kind == EXPAND]
    faults = []
    if len(taken) > MOST:
        return [f"more than {MOST} expansions"]
    if events[-1].kind != GOAL:
        faults.append("no path")
    if len(taken) < FEWEST:
        faults.append(f"fewer than {FEWEST} expansions")
    if len({event.f for event in taken}) < VALUES_OF_F:
        faults.append(f"fewer than {VALUES_OF_F} values of f")
    improved = any(event.kind in (IMPROVE, Kind.REOPEN) for event in events)
    if layout.settings.revisit in TREE_SEARCHES:  # There, a cheaper route is one more entry.
        first: dict[int, int] = {}
        improved = any(
            each.g < first.setdefault(problem.base(each.node), each.g) for each in events
        )
    return faults + [NO_IMPROVEMENT] * (not improved)


def lacks(layout: Layout) -> list[str]:
    """Return the faults that keep a layout from being a good exercise, such as 'no path'."""
    return _lacks(layout, *_events(layout.but(settings=effective(layout))))


def exposed(layout: Layout) -> set[str]:
    """Return the habits that would lead a student to a wrong order on an exercise."""
    layout = with_revisit_decided(layout)
    return set(habits.orders(layout, _prepared(layout), MOST + 1))


def warnings(layouts: Sequence[Layout]) -> list[str]:
    faults = Counter(fault for layout in layouts for fault in lacks(layout))
    if len(layouts) == 1:
        return [f"this exercise has {enumerated(faults)}"] * bool(faults)
    caught = Counter(habit for layout in layouts for habit in sorted(exposed(layout)))
    return [
        f"{count} of the exercises have {fault}, which is rare or impossible with these rules"
        for fault, count in faults.items()
    ] + [
        f"{len(layouts) - count} of the exercises pass a student who {habit[0].lower()}{habit[1:]}"
        for habit, count in caught.items()
        if count < len(layouts)
    ]


def _draws(space: Space, settings: Settings, seed: int) -> Iterator[Layout | None]:
    """Yield random exercises with different answers, and None for each draw that will not do."""
    dice, settings = Dice(seed), replace(settings, landmarks=())
    answers, idle, forgiven, fault = set[tuple[int, ...]](), 0, list[str](), None
    check_by_hand(first := exercises_of(space).make(Dice(seed), settings))
    used = effective(first)
    if used.heuristic == "alt":
        raise LabError("exercises are not made with landmarks; choose another heuristic")
    while idle < PATIENCE:
        layout, idle = exercises_of(space).make(dice, used), idle + 1
        try:
            events, problem = _events(layout)
        except LabError as error:  # A formula may fail on some layouts and not on others.
            fault = error
            continue
        answer = tuple(problem.base(event.node) for event in events if event.kind == EXPAND)
        good = _lacks(layout, events, problem) in ([], forgiven) and answer not in answers
        if good:
            answers.add(answer)
            idle = 0
        elif not (answers or forgiven) and (idle > PATIENCE // 3 or not _can_improve(layout)):
            forgiven = [NO_IMPROVEMENT]
        yield layout.but(settings=settings) if good else None
    found = counted(len(answers), "different exercise")
    raise fault or LabError(f"with these search options, only {found} could be found")


def _can_improve(layout: Layout) -> bool:
    return method_of(layout).guide.order == "f"


def make(space: Space, settings: Settings, count: int, seed: int) -> Job[list[Layout]]:
    """Return exercises on each of which every common habit gives a wrong order.

    The first draws show which habits can matter under these rules. If too few exercises expose
    all of those, the ones that expose the most are taken.
    """
    draws, pool = _draws(space, settings, seed), list[tuple[Layout, set[str]]]()
    wanted, complete, idle = set[str](), 0, 0
    while len(pool) < count or (idle < PATIENCE and (len(pool) < PILOT or complete < count)):
        try:
            layout, idle = next(draws), idle + 1
        except LabError:
            if len(pool) < count:
                raise
            break
        if layout:
            pool.append((layout, found := exposed(layout)))
            wanted |= found if len(pool) <= PILOT else set()
            complete = sum(each >= wanted for _, each in pool)
            idle *= not found >= wanted
        yield min(complete / count, 1)
    pool.sort(key=lambda each: [habit not in each[1] for habit in habits.HABITS if habit in wanted])
    return [
        layout.but(name=f"Exercise {number}", note=f"From seed {seed}.")
        for number, (layout, _) in enumerate(pool[:count], 1)
    ]


def chances(layout: Layout) -> Counter[str]:
    """Count an exercise's questions, and how many of them invite each kind of mistake."""
    desk, found = Desk(layout), Counter[str]()
    while desk.ask:
        wrong = []
        if desk.ask.what == "pick":
            bases = [desk.problem.base(event.node) for event in desk.waiting.lineup()]
            wrong = [mistakes.of_pick(desk, base) for base in bases or [STOP]]
        elif desk.ask.what == "verdict":
            wrong = [mistakes.of_verdict(desk, verdict) for verdict in Verdict]
        elif desk.ask.what == "g":
            found["step"] += desk.ask.step != layout.unit
        found.update({mistake.kind for mistake in wrong if mistake} | {QUESTIONS})
        desk.do(desk.right())
    return found


def fresh(space: Space, settings: Settings, seed: int, weakest: str = "") -> Job[Layout]:
    """Return a new exercise: of a few, the shortest that most invites this kind of mistake."""
    some, scores, draws = list[Layout](), [], _draws(space, settings, seed)
    while len(some) < CANDIDATES:
        if layout := next(draws):
            some.append(layout)
            scores.append(((found := chances(layout))[weakest], -found[QUESTIONS]))
        yield None
    return some[scores.index(max(scores))].but(name="Exercise", note="")


def rules_like(layout: Layout, space: Space) -> Settings:
    """Return a layout's method and conventions, as far as a space's exercises can have them."""
    own = layout.settings if method_of(layout).open_set else layout.settings.plain()
    if layout.space == space.key:
        own = replace(own, **{it: getattr(space.settings, it) for it in exercises_of(space).unfit})
        return own.estimating(None, own.weight) if own.heuristic == "alt" else own
    usual: Settings = space.settings
    return replace(
        usual,
        algorithm=own.algorithm,
        weight=own.weight,
        goal_test=own.goal_test,
        ties=own.ties if own.ties in space.methods.ties else usual.ties,
        revisit=own.revisit if own.revisit in space.methods.revisits else usual.revisit,
    )


def why_no_sheet(layout: Layout) -> str:
    """Return why a layout cannot be printed as a worksheet, or nothing if it can."""
    if not space_of(layout).exercises:
        return f"{space_of(layout).title.lower()} have too many nodes to search by hand"
    most = MOST_NAMED if space_of(layout).reports.has_names else MOST_NODES
    size = f"{layout.ground.size:,} {layout.noun}s"
    words = f"{size} cannot be read on one page; a worksheet can hold {most:,}"
    return words * (layout.ground.size > most)
