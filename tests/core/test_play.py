"""The games' rules, the shipped pars, and the solver."""

import random
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations, pairwise

import pytest
from scipy.sparse.csgraph import dijkstra

from core.errors import LabError
from core.files import layout_text, opening, share
from core.jobs import finish
from core.play import debrief, levels, moves, scoring, solver
from core.play import level as level_file
from core.play.chase import Chase, Drop
from core.play.level import GAMES
from core.runs.run import Run
from core.teaching import lesson_file
from tests.peer import peer_distance
from tests.vehicles import lattice_graph

SHIPPED = levels.shipped()
SLOW_PROOFS = ("narrow-gate", "the-spiral", "half-wise", "the-comb", "in-a-hurry")
"""Left to `python -m benchmarks.pars`."""


def level(text):
    return level_file.read(layout_text.read(text.replace("|", "\n")).layout())


def small(rng, game, walls, keys="", marks="......#"):
    while True:
        rows = [[rng.choice(marks) for _ in range(5)] for _ in range(4)]
        rows[rng.randrange(4)][0], rows[rng.randrange(4)][4] = "S", "G"
        made = level(f"game: {game}|walls: {walls}|{keys}" + "|".join(map("".join, rows)))
        if Run(made.layout).finish().found:
            return made


def score_of(ours, drops):
    return moves.played(replace(ours, par=0), [moves.written(drops)])[0]


def test_there_are_enough_levels_and_their_names_are_their_own():
    assert [len(levels.of_game(game)) for game in GAMES] == [19, 9, 11, 10, 5, 5, 3]
    assert set(SHIPPED) == opening.level_names()
    assert not set(SHIPPED) & {*opening.PRESETS, *lesson_file.shipped(), "tour"}
    assert len({each.key for each in SHIPPED.values()}) == len(SHIPPED)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_par_is_reached_by_its_recorded_moves(name):
    ours, typed = SHIPPED[name], [levels.record()[name]["moves"]]
    (score, stars), base = moves.played(ours, typed), levels.base_score(ours)
    assert score == pytest.approx(ours.par, abs=0.0005)
    assert stars == 3
    assert not opening.preset(name).warnings
    if ours.walls:
        assert scoring.stars(ours, base, base) == 0
    if ours.game == "slide":
        assert Run(ours.puzzle.searched_with(algorithm="ida")).result()["cost"] == ours.par
    elif ours.game == "park":
        costs = dijkstra(lattice_graph(car := ours.vehicle), indices=car.node_of("start"))
        assert round(costs[car.node_of("goal")] / car.unit, 3) == ours.par
    elif ours.game != "chase":
        walls = [move.cell for move in moves.read(typed)] if ours.walls else []
        sure = debrief.cost_of(scoring.judge(ours, walls).exact)
        assert sure == pytest.approx(peer_distance(ours.any_layout, walls))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [n for n, each in SHIPPED.items() if each.walls and each.standing == "best possible"]
)
def test_what_is_called_the_best_possible_is_proven(name):
    best = finish(solver.exhaust(SHIPPED[name], 1500 if name in SLOW_PROOFS else 20_000))
    assert best.score <= SHIPPED[name].par
    assert name in SLOW_PROOFS or (best.proven and best.score == SHIPPED[name].par)


def test_what_the_levels_notes_say():
    def one_at_a_time(name, count):
        trial, walls = solver.trial_for(SHIPPED[name]), []
        for _ in range(count):
            tries = [(tried[0], c) for c in trial(walls)[1] if (tried := trial([*walls, c]))]
            walls.append(max(tries)[1])
        return trial(walls)[0] - trial([])[0]

    assert (one_at_a_time("two-make-one", 1), SHIPPED["two-make-one"].par) == (0, 17)
    assert one_at_a_time("leave-it-open", 4) < SHIPPED["leave-it-open"].par - 12
    ways = {
        name: scoring.way_of(scoring.judge(SHIPPED[name]).exact)
        for name in SHIPPED
        if SHIPPED[name].game != "slide"
    }
    assert ways["back-door"][4][0] < SHIPPED["back-door"].layout.start[0]
    assert max(SHIPPED["wet-feet"].layout.grid[cell] for cell in ways["wet-feet"]) > 1


@pytest.mark.parametrize(
    ("game", "keys", "marks"),
    [
        ("longest", "", "......#"),
        ("longest", "", "....37#"),
        ("longest", "moves: 8|", "......#"),
        ("fool", "algorithm: greedy|", ".....5#"),
        ("fool", "weight: 3|", "......#"),
        ("fool", "algorithm: greedy|moves: 8|corners: one|", ".....#"),
        ("fool", "algorithm: dfs|", ".....#"),
    ],
)
def test_the_exhaustive_solver_agrees_with_trying_every_set(game, keys, marks):
    rng = random.Random(game + keys + marks)
    for _ in range(5):
        ours = small(rng, game, 2, keys, marks)
        cells, best = [(x, y) for x in range(5) for y in range(4)], 0
        for walls in (walls for count in range(3) for walls in combinations(cells, count)):
            try:
                best = max(best, scoring.judge(ours, walls).score)
            except LabError:
                continue
        found = finish(solver.exhaust(ours, 10_000))
        assert (found.score, found.proven) == (best, True)
        assert score_of(ours, found.drops) == best


def test_a_search_that_is_cut_short_claims_no_proof_and_annealing_gets_further():
    ours = SHIPPED["leave-it-open"]
    cut, annealed = finish(solver.exhaust(ours, 20)), finish(solver.anneal(ours, 6000, rounds=3))
    assert not cut.proven and not annealed.proven
    assert cut.score < annealed.score == score_of(ours, annealed.drops)


DOOR = "game: longest|walls: 2|S.#.|...G|..#."
ROUTE = "game: route|S.#|.5.|..G"
CHASE = "game: chase|walls: 2|.....|.###.|S...G"


@pytest.mark.parametrize(
    ("text", "typed", "cause"),
    [
        (DOOR, "1,0 0,2 1,2", "too many walls: this level allows 2 walls, not 3"),
        (DOOR, "0,0", "on a flag: 0,0 is the start"),
        (DOOR, "3,1", "on a flag: 3,1 is the goal"),
        (DOOR, "2,1", "sealed"),
        (DOOR, "2,0", "already a wall at 2,0"),
        (DOOR, "1,0 1,0", "already a wall at 1,0"),
        (DOOR, "4,0", "off the grid"),
        (DOOR, "-1,0", "off the grid"),
        (DOOR, "one", "X,Y"),
        (DOOR, "1,0@2", "only the walls of a chase"),
        (ROUTE, "", "must begin at the start, 0,0"),
        (ROUTE, "0,1 0,2 1,2 2,2", "must begin at the start"),
        (ROUTE, "0,0 0,1", "must end at the goal, 2,2"),
        (ROUTE, "0,0 1,1 2,2", "broken: there is no step from 0,0 to 1,1"),
        (ROUTE, "0,0 1,0 2,0 2,1 2,2", "broken: 2,0 is a wall"),
        ("moves: 8|" + ROUTE, "0,0 1,0 2,1 2,2", "no step from 1,0 to 2,1"),
        (CHASE, "2,2@2", "standing on 2,2"),
        (CHASE, "3,2@2 1,2@2", "sealed"),
        (CHASE, "0,0@4", "already arrived"),
        (CHASE, "1,2@x", "number of steps"),
    ],
)
def test_what_is_not_allowed_is_refused_with_the_reason(text, typed, cause):
    with pytest.raises(LabError, match=cause):
        moves.played(level(text), [typed])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S.G", "not a level"),
        ("game: Zelda|S.G", "game must be one of"),
        ("game: longest|S.G", "needs 'walls: N'"),
        ("game: longest|walls: many|S.G", "walls must be a whole number"),
        ("game: longest|walls: 1|par: 72 holes|S.G", "par must be a number"),
        ("game: longest|game: fool|walls: 1|S.G", "given twice"),
        ("game: route|S#G", "sealed"),
        ("game: scout|S#G", "sealed"),
        ("space: graph|game: longest|walls: 1|start: A|goal: B|A -- B 1", "played on grids"),
        ("game: chase|walls: 1|S#G", "sealed"),
        ("game: route|start: 0,0|goal: 0,0|...", "nothing to play for"),
        ("game: fool|walls: 1|algorithm: jps|S5G", "Jump"),
    ],
)
def test_a_level_that_cannot_be_played_says_why(text, cause):
    with pytest.raises(LabError, match=cause):
        finish(levels.ready(level(text)))


def test_a_levels_keys_survive_a_save_and_only_senseless_ones_warn():
    draft = layout_text.read("Game: Longest\nwalls: 2\npar: 7,5\nS.G")
    assert not draft.warnings and level_file.read(draft.layout()).par == 7.5
    assert layout_text.read(layout_text.write(draft.layout())).layout() == draft.layout()
    odd = layout_text.read("game: Zelda\nS.G")
    assert len(odd.warnings) == 1 and not level_file.is_level(odd.layout())


def test_a_file_cannot_claim_a_proof_or_a_false_shortest_way():
    ours = SHIPPED["shut-the-door"]
    sent = share.write(replace(ours, beat=10).as_layout())
    back = finish(levels.opened(share.read(sent).layout()))
    assert (back.beat, back.name, back.standing) == (10, ours.name, "best possible")
    for changed in (replace(ours, par=8), replace(ours, walls=2)):
        assert finish(levels.opened(changed.as_layout())).standing == "par"
    assert finish(levels.ready(level("par: 9|" + ROUTE))).par == 4


def test_stars():
    route = finish(levels.ready(level(ROUTE)))
    assert [scoring.stars(route, score, 4) for score in (4, 4.0001, 5, 8)] == [3, 2, 2, 1]
    gate = SHIPPED["narrow-gate"]
    scores = (16, 18, 24, 26, 30, 32, 34)
    assert [scoring.stars(gate, score, 16) for score in scores] == [0, 1, 1, 2, 2, 3, 3]
    assert scoring.stars(replace(gate, par=24.243), 24.24264, 16) == 3


def test_the_chased_robot_always_has_a_shortest_plan():
    rng = random.Random(3)
    for _ in range(60):
        chase = Chase(small(rng, "chase", 4, marks="........3#"))
        while not chase.arrived:
            try:
                chase.drop(rng.choice(chase.plan))
            except LabError:
                chase.step()
            ahead = chase.layout.but(start=chase.robot)
            assert scoring.costs_along(ahead, chase.plan)[-1] == peer_distance(ahead)
        assert Chase(chase.level, chase.drops).score == chase.steps
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(chase.walked))


def test_a_late_wall_is_worth_more_than_an_early_one():
    ours = level(CHASE)
    assert [Chase(ours, [Drop(steps, (3, 2))]).score for steps in range(3)] == [8, 10, 12]
    assert finish(solver.solve(ours, 1)).score == 12


def test_the_level_of_the_day_is_fixed_by_the_date():
    days = [finish(levels.of_the_day(date(2027, 1, 1) + timedelta(n))) for n in range(4)]
    assert len({day.key for day in days}) == 4
    assert (days[0].key, days[0].par) == ("longest-1252a252", 22)
    assert all(day.par >= levels.base_score(day) + 10 for day in days)


def test_the_ring_is_where_the_last_shortest_way_was_lost():
    ours = level("game: route|S...|.#5.|...G")
    assert debrief.wrong_turn(ours, [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (3, 2)]) == 2
    assert debrief.wrong_turn(ours, [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2)]) is None


def test_the_words_after_a_round_are_the_searches_own():
    bait, hurry = SHIPPED["the-bait"], SHIPPED["in-a-hurry"]
    head, why, *_ = debrief.of_trap(bait, scoring.judge(bait, [(8, 1)]), 3)
    walked = Run(scoring.walled(bait, [(8, 1)])).result()["cost"]
    assert head == "Fooled by 12!"
    assert why.startswith(f"Dash took {walked} steps, where {walked - 12} would do.")
    assert "never counts the way so far" in why
    assert debrief.of_trap(bait, scoring.judge(bait), 0).title == "Dash is not fooled"
    walls = [move.cell for move in moves.read([levels.record()["in-a-hurry"]["moves"]])]
    assert "its guess by 3" in debrief.of_trap(hurry, scoring.judge(hurry, walls), 3).detail
    gate = SHIPPED["boulder-field"]
    said = [debrief.of_walls(gate, gate.par + more, 3, "").title for more in (0, 2)]
    assert said == ["The best known!", "You beat the best known!"]
