"""The desk asks what the search does, and names what a wrong answer was."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import EditError, LabError
from core.files import layout_text
from core.files.opening import preset
from core.runs.run import Run
from core.search.events import EXPAND
from core.search.rules import GOAL_TESTS, REVISITS, TIES
from core.spaces.space import exercises_of
from core.spaces.table import space_of
from core.teaching.practice import exercises, mistakes
from core.teaching.practice.desk import STOP, Desk, Verdict
from core.teaching.practice.grading import Key
from core.teaching.practice.hints import hints, prompt
from core.teaching.practice.marking import mark
from core.teaching.practice.session import Practice
from tests.graphs import graphs, naive
from tests.support import RULES, events, layouts, typed

METHODS = st.sampled_from(["astar", "dijkstra", "greedy", "bfs", "dfs"])
ROMANIA = preset("romania").layout()
ORDER = ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]


def conventions(ties=TIES, revisits=REVISITS):
    choices = {"ties": ties, "revisit": revisits, "goal_test": GOAL_TESTS, "weight": (1.0, 2.0)}
    drawn = {key: st.sampled_from(list(values)) for key, values in choices.items()}
    return st.fixed_dictionaries({"algorithm": METHODS, **drawn})


def worked_through(layout):
    desk = Desk(layout)
    while desk.ask:
        assert all(hint.words for hint in hints(desk)) and prompt(desk).head
        desk.do(desk.right())
    return desk.run


def agrees_with_the_search(layout):
    run, by_hand = Run(layout).finish(), worked_through(layout)

    def named(run):
        base = run.preparation.searched.base
        return [(e.kind, base(e.node), e.g, e.h, e.f) for e in run.timeline]

    assert named(by_hand) == named(run) and by_hand.result() == run.result()


@given(layouts(6, terrain=True, rules=RULES), conventions(TIES[:4], REVISITS[:2]))
def test_right_answers_on_a_grid_make_the_searchs_own_events(layout, rules):
    agrees_with_the_search(layout.searched_with(**rules))


@settings(max_examples=250)
@given(graphs(), conventions())
def test_on_a_graph_too_and_mark_agrees_with_a_naive_search(example, rules):
    order, path = naive(example, **rules)
    if path == "unfinished":
        return
    layout = example.layout(**rules)
    agrees_with_the_search(layout)
    assert mark(layout, order).first_mistake is None
    assert not path or mark(layout, [*order, example.goal]).first_mistake is None
    if len(set(order[:3])) == 3:
        assert mark(layout, [order[0], order[2], order[1]]).first_mistake == 2
        assert mark(layout, order[:2]).first_mistake == 3


def after(count, level="pick", layout=ROMANIA):
    """With so many nodes expanded."""
    practice = Practice(layout, level)
    while practice.desk.run.expanded < count or practice.asks != "pick":
        practice.show()
    return practice


@pytest.mark.parametrize(
    ("count", "town", "kind", "words"),
    [
        (3, "Pitesti", "lowest-h", "Its f is 317 + 100 = 417. One open node has less."),
        (3, "Zerind", "lowest-g", "Zerind has the lowest g, but A* takes the lowest f."),
        (3, "Craiova", "not-first", "Its f is 366 + 160 = 526. There are 4 open nodes with less."),
        (3, "Sibiu", "expanded", "Sibiu was expanded already, at g = 140."),
        (3, "Iasi", "unreached", "Iasi has not been reached yet."),
        (4, "Bucharest", "early-stop", "Its f is 450 + 0 = 450. There are 3 open nodes with less."),
    ],
)
def test_a_wrong_pick_is_named_with_its_numbers_and_not_taken(count, town, kind, words):
    practice = after(count)
    practice.point(town)
    assert practice.mistake.kind == kind and words in str(practice.mistake)
    assert practice.desk.run.expanded == count and practice.tally == {kind: 1}
    assert ORDER[count] not in str(practice.mistake)


def test_a_tie_that_is_broken_the_other_way():
    practice = after(2, layout=typed("S../.../..G"))
    practice.point((0, 1))
    assert practice.mistake.kind == "tie"
    assert "the larger g" in practice.mistake.detail and "Its g is 1" in practice.mistake.detail
    layout, other = typed("S../.../..G"), [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert mark(layout, other).first_mistake == 2
    assert mark(layout, other, any_tie=True).first_mistake is None


def asking(what, town, count):
    practice = after(count, "compute")
    while (practice.asks, practice.desk.ask.node) != (what, ROMANIA.graph.node(town)):
        practice.show()
    return practice


@pytest.mark.parametrize(
    ("what", "number", "kind", "words"),
    [
        ("g", "99", "parent-g", "99 is only the last step: it leaves out the parent's g."),
        ("g", "492", "parent-f", "if you start from the parent's f, 393, not its g"),
        ("g", "238", "sum", "too low. The parent Sibiu has g = 140. Add the step, which costs 99."),
        ("f", "492", "parent-h", "492 is what you get with the parent's h, 253."),
        ("f", "275", "parent-g", "with the last step, 99, in place of g"),
    ],
)
def test_a_wrong_number_is_traced_to_its_slip(what, number, kind, words):
    practice = asking(what, "Fagaras", 1)
    practice.type(number)
    assert practice.mistake.kind == kind and words in str(practice.mistake)
    practice.type({"g": "239", "f": " 415,0"}[what])
    assert practice.mistake is None and practice.asks != what


def test_a_missed_improvement_and_a_false_one():
    practice = asking("verdict", "Bucharest", 4)
    practice.judge(Verdict.LEAVE)
    assert practice.mistake.kind == "missed-improvement"
    assert "Its g is 450, and the route through Pitesti costs 317 + 101 = 418" in str(
        practice.mistake
    )
    practice = asking("verdict", "Craiova", 4)
    practice.judge(Verdict.IMPROVE)
    assert practice.mistake.kind == "false-improvement" and "= 455" in practice.mistake.detail


def test_an_equal_route_is_not_cheaper():
    practice = Practice(typed("S../.../..G", algorithm="dijkstra"), "compute")
    desk = practice.desk
    while not (practice.asks == "verdict" and desk.right() == Verdict.LEAVE and desk.ask.node == 4):
        practice.show()
    practice.judge(Verdict.IMPROVE)
    assert "is not cheaper" in str(practice.mistake) and "1 + 1 = 2" in practice.mistake.detail


def test_an_exercise_needs_six_expansions():
    five, six = (exercises.lacks(typed("S" + "." * between + "G")) for between in (4, 5))
    assert "fewer than 6 expansions" in five and "fewer than 6 expansions" not in six


def test_what_is_no_number_is_no_mistake():
    practice = asking("g", "Fagaras", 1)
    for text in ("", "1.2.3", "nan", "9" * 400):
        with pytest.raises(EditError, match="as one number"):
            practice.type(text)
    assert not practice.slips


def test_rounded_diagonals_are_accepted():
    practice = Practice(typed("S../.../..G", moves=8))
    while practice.asks != "g" or practice.desk.ask.step == practice.layout.unit:
        practice.show()
    practice.type("1")
    assert practice.mistake
    practice.type("1.4")
    assert practice.asks == "f"


def test_hints_go_from_the_rule_to_the_answer():
    practice, said = after(3), []
    for _ in range(3):
        practice.ask_for_a_hint()
        said.append(practice.hint)
    assert ["Fagaras" in hint.words for hint in said] == [False, False, True]
    assert "lowest f" in said[0].words and [len(hint.nodes) for hint in said] == [0, 4, 1]


def test_undo_takes_back_one_answer():
    practice = after(2, "compute")
    before = list(practice.desk.run.timeline), practice.desk.ask
    practice.point("Rimnicu Vilcea")
    practice.undo()
    assert (list(practice.desk.run.timeline), practice.desk.ask) == before


def test_setting_off_back_is_stopping():
    practice = after(5)
    for town in ("Bucharest", "Pitesti", "Pitesti"):
        practice.point(town)
    assert not practice.slips and practice.desk.name(practice.desk.ask.node) == "Pitesti"


def test_an_exam_says_nothing_and_counts_a_slip_once():
    practice = after(1, "exam")
    practice.point("Sibiu")
    while practice.asks != "g":
        practice.show()
    practice.type("99")
    assert practice.mistake is None and practice.desk.ask.g == 99 * ROMANIA.unit
    while practice.asks:
        practice.show()
    assert practice.tally == {"parent-g": 1} and practice.slips[0].row == 2


@given(layouts(4, terrain=True), st.randoms(use_true_random=False))
def test_an_exam_carries_on_from_any_answers(layout, rng):
    practice = Practice(layout, "exam")
    for _ in range(80):
        if not practice.asks:
            break
        assert prompt(practice.desk).head
        cell = layout.grid.cell(rng.randrange(layout.grid.size))
        answers = {
            "verdict": lambda: practice.judge(rng.choice(list(Verdict))),
            "g": lambda: practice.type(str(rng.randrange(9))),
        }
        answers["f"] = answers["g"]
        try:
            answers.get(practice.asks, lambda cell=cell: practice.point(cell))()
        except EditError:
            rng.choice([practice.stop, practice.undo])()
    assert set(practice.tally) <= set(mistakes.KINDS)


def test_mark_uses_the_desks_words():
    marked = mark(ROMANIA, [*ORDER[:3], "Pitesti"])
    mistake = mistakes.of_pick(after(3).desk, ROMANIA.graph.node("Pitesti"))
    assert marked[:2] == (4, f"{mistake} Next is Fagaras.")
    assert mark(ROMANIA, [*ORDER, "Bucharest", "Craiova"]).first_mistake == 7
    assert mistakes.of_pick(after(5).desk, STOP) is None


def test_a_relative_is_marked_against_its_run_but_has_no_desk():
    layout = typed("S.#./...G", algorithm="bidirectional")
    order = [layout.grid.cell(e.node) for e in events(Run(layout)) if e.kind == EXPAND]
    assert mark(layout, [order[0], (1, 1)]).first_mistake == 2
    with pytest.raises(LabError, match="cannot be run by hand"):
        Desk(layout)


def chain(*names, **rules):
    edges = "".join(f'"{a}" -- "{b}" 1\n' for a, b in zip(names, names[1:], strict=False))
    return layout_text.read(f'start: "{names[0]}"\ngoal: "{names[-1]}"\n{edges}').layout(rules)


@pytest.mark.parametrize("goal_test", GOAL_TESTS)
@pytest.mark.parametrize(
    ("order", "first"),
    [("SA", None), ("SAG", None), ("SAGG", 4), ("SAGGG", 4), ("SAGA", 4), ("SAA", 3), ("SG", 2)],
)
def test_nothing_may_follow_the_end_but_the_goal_once(goal_test, order, first):
    assert mark(chain(*"SAG", goal_test=goal_test), order).first_mistake == first


@pytest.mark.parametrize("goal_test", GOAL_TESTS)
def test_a_start_on_the_goal_is_named_at_most_once(goal_test):
    layout = chain(*"SAG", goal_test=goal_test).but(goal="S")
    assert [mark(layout, order).first_mistake for order in ("", "S", "SS")] == [None, None, 2]


def test_a_relative_too_has_ended_after_its_goal():
    layout = chain(*"SAG", algorithm="ara")
    order = [layout.name_of(e.node) for e in events(Run(layout)) if e.kind == EXPAND]
    assert mark(layout, [*order, "G", "G"]).first_mistake == len(order) + 2
    assert Key(layout).grade(order, "S A G", "2", False)[::3] == (True, 1)


@settings(max_examples=150)
@given(graphs(), conventions(), st.randoms(use_true_random=False))
def test_only_a_right_order_has_a_full_score(example, rules, rng):
    order, path = naive(example, **rules)
    if path == "unfinished":
        return
    key = Key(layout := example.layout(**rules))
    assert key.grade(order, None, None, False)[::3] == (True, 1)
    place, names = rng.randint(0, len(order)), layout.graph.names
    order[place : place + rng.randrange(3)] = rng.choices(names, k=rng.randrange(4))
    grade = key.grade(order, None, None, False)
    assert grade[1:3] == mark(layout, order)[:2] and 0 <= grade.score <= 1
    assert (grade.score == 1) == grade.correct == (grade.first_mistake is None)


SPELLINGS = {
    "arrows": " => ".join,
    "python": repr,
    "json": lambda names: str(names).replace("'", '"'),
    "with f": lambda names: ", ".join(f"{name}({n + 1})" for n, name in enumerate(names)),
    "with sums": lambda names: " ".join(f"{name} (f=1+2.5=3.5)" for name in names),
    "as the trace": lambda names: "; ".join(f"{name}: 2" for name in names),
    "and": lambda names: f"{', then '.join(names[:-1])} and {names[-1]}.",
    "numbered": lambda names: "\n".join(f"{n}. {name}" for n, name in enumerate(names, 1)),
    "steps": lambda names: ", ".join(f"Step {n}: {name}" for n, name in enumerate(names, 1)),
    "html": lambda names: f"<p>{' -&gt;&nbsp;'.join(names)}<br></p>",
    "titled": lambda names: f"Order of expansion: {' '.join(names)}",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("names", [[*"ANDTHE"], ["3", "1", "2", "10"], ["New York", "York", "n-1"]])
def test_names_are_read_however_a_list_is_spelt(names, spelling):
    layout = chain(*names)
    assert exercises_of(space_of(layout)).places_in(layout, SPELLINGS[spelling](names)) == names


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("form", ["{},{}", "({}, {})"])
def test_and_so_are_cells(form, spelling):
    layout, cells = typed("S../.../..G"), [(0, 0), (1, 2), (2, 1), (2, 2)]
    text = SPELLINGS[spelling]([form.format(*cell) for cell in cells])
    assert exercises_of(space_of(layout)).places_in(layout, text) == cells


@pytest.mark.parametrize(
    "names", [["Gate", "Gate (2)", "G"], ["A", "to", "B"], ["S", "S'", "S''"], ["a", "a:1", "b"]]
)
def test_a_name_that_looks_like_a_remark_is_still_a_name(names):
    layout = chain(*names)
    assert exercises_of(space_of(layout)).places_in(layout, ", ".join(names)) == names


@pytest.mark.parametrize("text", ["S 7 A", "S (maybe) A", "S, A or G", "2. S 1. A", "G <- A <- S"])
def test_a_word_that_cannot_be_accounted_for_is_refused(text):
    layout = chain(*"SAG")
    with pytest.raises(LabError, match="there is no node"):
        exercises_of(space_of(layout)).places_in(layout, text)


def test_an_exam_counts_a_node_that_is_passed_over_once():
    practice = after(3, "exam")
    for town in ("Pitesti", "Bucharest"):  # Fagaras is first in line both times.
        practice.point(town)
        while practice.asks != "pick":
            practice.show()
    assert practice.tally == {"lowest-h": 1} and practice.desk.arrived
    while practice.desk.run.expanded > 3:
        practice.undo()
    practice.point("Pitesti")
    assert practice.tally == {"lowest-h": 1}
