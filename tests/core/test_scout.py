"""Scout, in which the player picks each node to expand."""

import json
from copy import copy

import pytest

from core.errors import LabError
from core.jobs import finish
from core.play import levels, moves, scoring
from core.play.scout import Scout
from core.runs.run import Run
from tests.core.test_play import level

SCOUTS = {each.name: each for each in levels.of_game("scout")}
BOG = "game: scout|S9G|...|.#."
"""The way through the water costs 10, and the way round it 4."""


def test_score_takes_the_picks_from_the_start_to_the_goal(run):
    status, said, _ = run(
        "score", "lamplighter", "Home", "Inn", "Well", "Market", "Tower", "--json"
    )
    assert (status, json.loads(said)) == (0, {"score": 4, "par": 4, "stars": 3})
    picks = levels.record()["two-clues"]["moves"].split()
    assert run("score", "two-clues", *picks)[1] == "Score 11, par 11: 3 stars.\n"
    status, said, error = run("score", "two-clues", "0,2", "2,2")
    assert (status, said) == (2, "") and "2,2 is not open" in error


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ("", "must end at the goal, 2,0"),
        ("0,0 1,0", "must end at the goal, 2,0"),
        ("1,0 2,0", "1,0 is not open: it has not been reached"),
        ("0,0 2,0", "2,0 is not open: it has not been reached"),
        ("0,0 0,1 1,1 1,2", "1,2 is not open"),
        ("0,0 9,9", "9,9 is not open"),
        ("0,0 0,1 0,0", "0,0 is not open: it was expanded already"),
        ("0,0 1,0 2,0 0,1", "0,1 comes after it"),
        ("0,0@1", "only the walls of a chase"),
    ],
)
def test_a_pick_that_is_not_open_is_refused(picks, cause):
    with pytest.raises(LabError, match=cause):
        moves.played(level(BOG), [picks])


@pytest.mark.parametrize(
    ("picks", "played"),
    [
        ("0,0 0,1 1,1 2,1 2,0", (4, 3)),
        ("0,0 0,1 0,2 1,1 2,1 2,0", (5, 2)),
        ("0,0 0,1 0,2 1,1 2,1 2,2 1,0 2,0", (7, 1)),
        ("0,0 1,0 2,0", (2, 1)),
    ],
)
def test_three_stars_need_par_or_fewer_and_a_shortest_path(picks, played):
    assert moves.played(finish(levels.ready(level(BOG))), [picks]) == played


@pytest.mark.parametrize("name", SCOUTS)
def test_par_is_the_count_of_a_star(name, run):
    ours = SCOUTS[name]
    solved = json.loads(run("solve", name, "--json")[1])
    assert (solved["algorithm"], solved["weight"], solved["expanded"]) == ("astar", 1, ours.par)
    assert (solved["heuristic"] == "none") == (ours.clue == "steps")


def test_a_files_own_par_and_search_do_not_change_par():
    ours = finish(levels.ready(level(f"par: 2|algorithm: greedy|{BOG}")))
    assert ours.par == Run(level(BOG).layout).finish().expanded == 4


def endings(scout, number):
    """Yield a finished scout for every order of ties, but only once for the same set of picks."""
    waiting, tried = [scout], set()
    while waiting:
        if (scout := waiting.pop()).arrived:
            yield scout
            continue
        numbers = {place: number(scout.g[place], scout.h(place)) for place in scout.open}
        for place in (it for it in numbers if numbers[it] == min(numbers.values())):
            after = copy(scout)
            vars(after).update(
                (k, copy(v)) for k, v in vars(scout).items() if type(v) in (list, dict)
            )
            after.pick(place)
            if (state := (frozenset(after.picks), frozenset(after.g.items()))) not in tried:
                tried.add(state)
                waiting.append(after)


@pytest.mark.parametrize("name", [name for name in SCOUTS if name != "nose-in-the-mud"])
def test_ties_are_never_wrong(name):
    """The one level left out is there to show that the distance alone is not enough."""
    ours = SCOUTS[name]
    number = {"steps": lambda g, h: g, "distance": lambda g, h: h, "both": lambda g, h: g + h}
    scouts = [*endings(Scout(ours), number[ours.clue])]
    assert {scoring.stars(ours, each.score, ours.par, each.is_shortest) for each in scouts} == {3}


def test_following_the_distance_alone_goes_through_the_mud():
    scouts = endings(Scout(SCOUTS["nose-in-the-mud"]), lambda g, h: h)
    assert {each.is_shortest for each in scouts} == {False}


def test_the_way_is_the_best_through_all_that_was_looked_at_in_any_order():
    mud_first = [(0, 1), (1, 1), (2, 1), (0, 0), (1, 0), (2, 0), (3, 1)]
    scout = Scout(level("game: scout|...#|S9.G"), mud_first)
    assert scout.is_shortest and scout.way_to((3, 1))[1:3] == [(0, 0), (1, 0)]


def test_the_first_way_to_the_lamplighters_flag_is_not_the_best():
    ours = levels.shipped()["lamplighter"]
    assert not Scout(ours, ["Home", "Inn", "Tower"]).is_shortest
