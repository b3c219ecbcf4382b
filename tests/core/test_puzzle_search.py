"""Puzzles are solved rightly, and the kernels give the coroutines' very events."""

import csv
import random
from collections import deque
from functools import cache as remembered
from itertools import pairwise, permutations

import numpy as np
import pytest

from core import cache, kernels
from core.analysis.audit import audit
from core.analysis.growth import growth
from core.analysis.race import Race
from core.errors import LabError
from core.files import opening
from core.jobs import finish
from core.runs.run import Run
from core.search.events import Kind
from core.spaces.choosing import methods_for
from core.spaces.puzzle import databases, ida_star, patterns, shuffling
from core.spaces.puzzle import layout as layouts
from core.spaces.puzzle.explaining import explain
from core.spaces.puzzle.frame import Frame
from core.spaces.puzzle.heuristics import Relaxation, must_leave
from core.spaces.puzzle.layout import Boards, PuzzleLayout
from core.spaces.puzzle.space import PUZZLES, branching
from core.teaching.narration import caption, ending, status
from tests.support import ROOT, solved

KORF = ROOT.parent / "shared" / "puzzles" / "korf100.tsv"
HEURISTICS = list(PUZZLES.heuristics)
EIGHT = opening.preset("eight-puzzle").layout()
needs_kernel = pytest.mark.skipif(not databases.is_compiled(), reason="there is no kernel")
needs_korf = pytest.mark.skipif(not KORF.exists(), reason="Korf's instances are absent")


def puzzle(width, start, goal=None):
    frame = Frame(width, len(start) // width)
    return PuzzleLayout(Boards(frame), tuple(start), tuple(goal or frame.in_order))


def slides(board, width):
    blank = board.index(0)
    across = [cell for cell in (blank - 1, blank + 1) if cell // width == blank // width]
    for cell in (*across, blank - width, blank + width):
        if 0 <= cell < len(board):
            after = list(board)
            after[blank], after[cell] = after[cell], 0
            yield tuple(after)


@remembered
def true_moves(goal, width):
    moves, queue = {goal: 0}, deque([goal])
    while queue:
        for after in slides(board := queue.popleft(), width):
            if after not in moves:
                moves[after] = moves[board] + 1
                queue.append(after)
    return moves


def check_path(layout, result):
    path = [tuple(board) for board in result["path"]]
    assert (path[0], path[-1], len(path) - 1) == (layout.start, layout.goal, result["cost"])
    assert all(after in slides(before, layout.frame.width) for before, after in pairwise(path))


def korf():
    for row in csv.DictReader(KORF.read_text("utf-8").splitlines(), delimiter="\t"):
        yield puzzle(4, [*map(int, row["tiles"].split())], range(16)), row


@pytest.fixture
def pure(monkeypatch):
    """Call it to go on without the kernels."""
    return lambda: monkeypatch.setattr(kernels, "load", lambda name: None)


@pytest.mark.parametrize("width", [2, 3])
def test_every_method_against_breadth_first_search_with_any_goal(width):
    rng = random.Random(width)
    for _ in range(20):
        layout = puzzle(width, rng.sample(range(6), 6), rng.sample(range(6), 6))
        true = true_moves(layout.goal, width).get(layout.start)
        for method in methods_for(layout):
            weight, heuristic = rng.choice([1, 1, 1.5]), rng.choice(HEURISTICS)
            result = solved(layout, algorithm=method, heuristic=heuristic, weight=weight)
            if true is None:
                assert (result["status"], result["expanded"]) == ("unreachable", 0)
                assert "out of order" in result["reason"]
            else:
                check_path(layout, result)
                assert true <= result["cost"] <= (result["bound"] or 999) * true
                assert weight > 1 or method in ("dfs", "greedy") or result["bound"] == 1


@pytest.mark.parametrize("size", [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4)])
def test_parity_tells_exactly_which_boards_can_reach_the_goal(size):
    frame = Frame(*size)
    goal = tuple(random.Random(1).sample(range(frame.cells), frame.cells))
    reach = true_moves(goal, frame.width)
    assert len(reach) == frame.boards
    for board in list(permutations(range(frame.cells)))[:: 1 if frame.cells < 8 else 13]:
        assert (frame.why_unsolvable(board, goal) is None) == (board in reach)


@pytest.mark.slow
@needs_kernel
@pytest.mark.parametrize("heuristic", HEURISTICS[1:])
def test_each_heuristic_is_admissible_and_consistent_on_every_eight_puzzle(heuristic):
    found, true = finish(audit(EIGHT.searched_with(heuristic=heuristic))), true_moves(EIGHT.goal, 3)
    assert (found.reachable, found.overestimated, found.inconsistent) == (181_440, 0, 0)
    assert all(found.problem.moves_left(board) <= moves for board, moves in true.items())
    assert np.bincount(found.true[found.levels > 0] // EIGHT.unit)[30:].tolist() == [221, 2]


def test_conflicts_among_three_and_four_tiles():
    cases = {(0, 1, 2): 0, (2, 0, 1): 1, (2, 1, 0): 2, (3, 2, 1, 0): 3, (1, 0, 3, 2): 2}
    cases |= {(3, 0, 1, 2): 1, (2, 3, 0, 1): 2, (1, 3, 0, 2): 2}
    assert {homes: must_leave(homes) for homes in cases} == cases
    relaxation = Relaxation(frame := Frame(4, 4), frame.in_order)
    board = (4, 3, 2, 1, *frame.in_order[4:])
    assert (relaxation.manhattan(board), relaxation.conflict(board)) == (8, 14)
    assert len(explain("conflict", relaxation, board, None).pairs) == 6


@pytest.mark.parametrize("size", [(2, 2), (3, 3), (4, 3), (3, 4), (4, 4)])
@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_the_estimate_is_its_definition_and_its_explanation(size, heuristic):
    rng, cells = random.Random(heuristic), size[0] * size[1]
    layout = puzzle(size[0], *[rng.sample(range(cells), cells)] * 2)
    problem = finish(PUZZLES.problem(layout.searched_with(heuristic=heuristic).afresh(), None))
    plain = (
        problem.patterns.estimate if problem.patterns else getattr(problem.relaxation, heuristic)
    )
    board = layout.goal
    for moves in range(300):
        why = explain(heuristic, problem.relaxation, board, problem.patterns)
        assert problem.moves_left(board) == plain(board) == sum(why.terms) <= moves
        assert not why.groups or sorted(sum(why.groups, ())) == list(range(1, cells))
        assert not why.groups or plain(board) >= problem.relaxation.manhattan(board)
        before, board = board, rng.choice([*slides(board, size[0])])
        assert abs(plain(board) - plain(before)) <= 1


@needs_kernel
@pytest.mark.parametrize("algorithm", ["astar", "dijkstra", "bfs", "greedy", "ida"])
def test_the_kernels_give_the_coroutines_events(algorithm, pure, monkeypatch):
    monkeypatch.setattr(ida_star, "MOST_EVENTS", 700)
    monkeypatch.setattr(layouts, "MOST_BOARDS", 900)
    rng, trials = random.Random(algorithm), []
    for seed in range(40):
        heuristic = rng.choice(HEURISTICS)
        size, depth = rng.choice([(2, 2), (4, 2), (4, 3), (4, 4)]), rng.randrange(11)
        frame = Frame(*size)
        layout = puzzle(size[0], frame.in_order)
        for _ in range(depth if heuristic == "none" else 4 * depth):
            layout = layout.but(start=rng.choice([*slides(layout.start, size[0])]))
        chosen = {
            "weight": rng.choice([1, 1, 1.25, 3]),
            "ties": ("larger-g", "smaller-g")[seed % 2],
        }
        trials.append(layout.searched_with(algorithm=algorithm, heuristic=heuristic, **chosen))

    def everything():
        runs = [Run(layout).finish() for layout in trials]
        return [(run.result(), list(run.timeline), growth(run, 50)) for run in runs]

    compiled = everything()
    pure()
    for ours, theirs in zip(compiled, everything(), strict=True):
        assert ours == theirs


@needs_kernel
@pytest.mark.parametrize(
    ("size", "blank", "homes"), [((3, 3), 4, (0, 1, 5)), ((4, 3), 0, (7, 2, 11))]
)
def test_both_ways_of_filling_a_database_agree(size, blank, homes, pure):
    compiled = finish(databases.load_or_fill(Frame(*size), blank, homes))
    pure()
    assert (compiled == finish(databases.load_or_fill(Frame(*size), blank, homes))).all()
    assert compiled.max() < databases.UNKNOWN


def test_a_damaged_or_unwritable_cache_costs_only_time(monkeypatch):
    def table():
        return finish(databases.load_or_fill(Frame(3, 3), 0, (1, 2, 3)))

    monkeypatch.setattr(databases, "WORTH_KEEPING", 1)
    right = table()
    (file,) = cache.folder().iterdir()
    whole = file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(databases, "plain", None)
        patch.setattr(databases, "compiled", None)
        assert (table() == right).all()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + b"\x63" + whole[middle + 1 :]):
        file.write_bytes(damaged)
        assert (table() == right).all() and len(file.read_bytes()) == len(whole)
    monkeypatch.setattr(cache, "folder", lambda: file / "under a file")
    assert (table() == right).all()


@pytest.mark.slow
@needs_korf
@needs_kernel
@pytest.mark.real_limits
def test_korfs_hundred():
    generated = []
    for layout, row in korf():
        result = Run(layout.searched_with(algorithm="ida", heuristic="patterns"), False).result()
        check_path(layout, result)
        assert result["cost"] == int(row["optimal"])
        generated.append(result["generated"])
        if int(row["generated"]) < 2_000_000:  # Korf counts the start too.
            plain = Run(layout.searched_with(algorithm="ida"), False).result()
            assert plain["generated"] + 1 == int(row["generated"])
    assert len(generated) == 100 and sum(generated) / 100 < 617_555
    databases.shared.cache_clear()


def test_generated_leaves_out_the_move_straight_back():
    result = solved(puzzle(3, [1, 2, 3, 4, 0, 6, 7, 5, 8]))
    assert (result["expanded"], result["generated"], result["branching"]) == (2, 6, 2)
    assert branching(52, 5) == pytest.approx(1.92, abs=0.005)  # Russell and Norvig's example.


@pytest.mark.parametrize("algorithm", ["astar", "bfs", "bidirectional", "ara"])
def test_a_search_that_remembers_stops_at_the_limit_and_points_to_ida(algorithm, monkeypatch):
    monkeypatch.setattr(layouts, "MOST_BOARDS", 3000)
    run = Run(opening.preset("hard-fifteen").layout().searched_with(algorithm=algorithm))
    result = run.result()
    assert (result["status"], result["path"]) == ("limit", [])
    assert "3,000 boards" in result["reason"] and "IDA*" in ending(run, None).detail
    assert 3000 <= len(run.layout.boards.numbering) < 3004


def test_ida_counts_what_it_no_longer_records_and_says_so(monkeypatch):
    whole = Run(layout := EIGHT.searched_with(algorithm="ida")).finish()
    monkeypatch.setattr(ida_star, "MOST_EVENTS", 500)
    run = Run(layout).finish()
    assert run.result() == whole.result() and list(run.timeline)[:500] == list(whole.timeline)[:500]
    (place,) = run.timeline.places(Kind.COUNT)
    assert place - run.timeline.count([Kind.ROUND], 0, place) == 500
    assert "only counts" in caption(run, run.state.seek(place + 1), 26).head
    assert "After 500 events" in status(run, run.state.seek(len(run.timeline)))
    rounds = growth(run, len(run.timeline))
    assert rounds == growth(whole, len(whole.timeline)) and sum(rounds.counts) == run.expanded
    assert rounds.labels == ["18", "20", "22", "24", "26"]
    race = Race(layout, [layout.settings, EIGHT.settings])
    while not race.done:
        race.advance()
    assert race.lanes[0].work == run.expanded and "only counting" in race.caption(999).detail


def test_a_search_can_be_stopped_or_give_up():
    run = Run(hard := opening.preset("hard-fifteen").layout().searched_with(algorithm="ida"))
    run.advance()
    run.stop()
    assert (run.result()["status"], ending(run, None).head) == ("limit", "Stopped.")
    assert Run(hard, keep=False).result()["reason"].startswith("Gave up after 400,000 boards")


def test_growth_counts_each_expansion_once_at_its_f():
    run = Run(EIGHT).finish()
    found = growth(run, 12)
    assert dict(zip(found.labels, found.counts, strict=True)) == dict(
        zip(["18", "20", "22", "24", "26"], [15, 97, 330, 1009, 29], strict=True)
    )
    assert sum(found.so_far) == run.state.seek(12).expanded


def test_a_race_compares_boards_and_not_their_numbers():
    race = Race(EIGHT, [EIGHT.settings, EIGHT.searched_with(algorithm="ida").settings])
    while not race.done:
        race.advance()
    boards = [lane.places(slice(0, 99)).tolist() for lane in race.lanes]
    tick = race.first_difference()
    assert (
        boards[0][: tick - 1] == boards[1][: tick - 1]
        and boards[0][tick - 1] != boards[1][tick - 1]
    )


def test_a_shuffle_is_as_deep_as_it_says():
    true = true_moves(EIGHT.goal, 3)
    for depth in range(34):
        made = shuffling.shuffled(EIGHT, depth, depth)
        assert true[made.start] == min(depth, 31) and f"exactly {min(depth, 31)} move" in made.note
    made = shuffling.generate((4, 4), 1, 0.4)
    assert made.label(made.start) == "_ 4 2 7 / 9 5 3 11 / 13 1 8 6 / 14 10 15 12"
    assert solved(made)["cost"] <= 40 and "at most 40" in made.note


def test_what_the_presets_and_the_plans_say_of_themselves():
    assert solved(opening.preset("hardest-eight").layout())["cost"] == 31
    assert 10e12 < Frame(4, 4).boards < 11e12
    assert max(plan.count(group) for plan in patterns.SMALL.values() for group in "abcd") == 4
    with pytest.raises(LabError, match="too many to audit"):
        finish(audit(opening.preset("fifteen-puzzle").layout()))
