import re
from collections import Counter

import pytest

from core.analysis.audit import audit
from core.analysis.growth import growth
from core.errors import LabError
from core.files import opening
from core.jobs import finish
from core.play import sliding
from core.runs.run import Run
from core.search.events import Kind
from core.spaces.puzzle.heuristics import Relaxation
from core.teaching import lesson_file
from core.teaching.lesson import figures_of, fill, judge, pause_after
from core.teaching.practice.desk import STOP
from core.teaching.practice.session import Aids, Practice
from core.teaching.questions import holds, wanted
from tests.support import events, typed

SHIPPED = list(lesson_file.shipped())
CONTRACT = """
title = "When the estimate is too high"

[[page]]
layout = "detour"   # a preset, or a file beside the lesson
weight = 2          # any search key of a layout file
show = "play"       # start, play, end or race
text = "This path takes $steps steps. The shortest takes $shortest."
"""


def numbers(name, page):
    known = figures_of(lesson_file.named(name).pages[page - 1])
    return {key: float(value) for key, value in known.items() if value[0].isdigit()}


def test_the_contracts_example():
    page = lesson_file.read(CONTRACT, "a.toml", None).pages[0]
    assert fill(page.text, figures_of(page)) == "This path takes 39 steps. The shortest takes 29."


def test_all_other_text_stays_as_typed():
    text = "$5, $$, ${steps}, $stepsize, {0.__class__}, %s, $HOME, $versus_steps, \\1, $cost."
    assert fill(text, {"steps": "1", "cost": "2"}) == text.replace("$cost", "2")


@pytest.mark.parametrize("name", SHIPPED)
def test_no_figure_in_a_shipped_lesson_is_typed_in(name):
    lesson = lesson_file.named(name)
    for page in lesson.pages:
        asked, words = page.question, [page.title, page.text, page.then]
        words += [asked.text, asked.explain, *asked.choices, *asked.feedback] if asked else []
        assert not re.search(r"\d", " ".join([lesson.summary, *lesson.recap, *words]))
        assert not re.search(r"\$|…|\(no path\)", fill(" ".join(words), figures_of(page)))


def pages(name):
    return lesson_file.named(name).pages


QUESTIONS = [page.question for name in SHIPPED for page in pages(name) if page.question]


def test_the_order_of_the_first_five_and_the_released_names():
    assert SHIPPED[:5] == ["diamond", "heuristic", "by-hand", "graphs", "admissible"]
    assert SHIPPED[5] == "consistent"
    released = "by-hand diamond trap weight no-path goal-and-ties terrain diagonals density"
    released += " depth-first greedy bidirectional jump-points anytime ida landmarks replanning"
    assert set(released.split()) <= set(SHIPPED)
    assert all(lesson_file.named(name).recap for name in SHIPPED)


def test_neither_length_nor_place_gives_the_right_choice_away():
    quizzes = [question for question in QUESTIONS if question.choices]
    sizes = [[len(choice) for choice in quiz.choices] for quiz in quizzes]
    for pick in (max, min):
        hits = sum(
            size.index(pick(size)) == q.answer for size, q in zip(sizes, quizzes, strict=True)
        )
        assert hits <= 0.55 * len(quizzes), pick
    assert max(Counter(quiz.answer for quiz in quizzes).values()) <= 0.55 * len(quizzes)


def test_every_wrong_answer_has_feedback_of_its_own():
    for question in QUESTIONS:
        wrong = [words for n, words in enumerate(question.feedback) if n != question.answer]
        assert len(set(filter(None, wrong))) == max(len(question.choices) - 1, 0)
        assert question.feedback or question.asks in ("next", "too-high")


def written_words(lesson):
    texts = [lesson.title, lesson.summary, *lesson.recap]
    for page in lesson.pages:
        asked = page.question
        texts += [page.title, page.word, page.text, page.then]
        texts += [asked.text, asked.explain, *asked.choices, *asked.feedback] if asked else []
    return len(" ".join(texts).split())


def most_answers(page, given=()):
    """The most right answers that a page can take, over every way of breaking its ties."""
    if not page.turn:
        return int(bool(page.question))
    practice = Practice(page.layout, page.turn, page.aids)
    for answer in given:
        practice._take(answer)
    if not practice.asks:
        return len(given)
    desk = practice.desk
    ways = [desk.right()]
    if practice.asks == "pick" and ways != [STOP]:
        line = desk.waiting.lineup()
        ways = [event.node for event in line if event.f == line[0].f]
    return max(most_answers(page, (*given, way)) for way in ways)


def test_the_first_five_are_short():
    five = [lesson_file.named(name) for name in SHIPPED[:5]]
    assert sum(map(written_words, five)) <= 1000
    assert sum(most_answers(page) for lesson in five for page in lesson.pages) <= 45


def test_each_page_of_the_first_five_has_something_to_do_and_accepts_any_tie():
    for page in (page for name in SHIPPED[:5] for page in pages(name)):
        assert page.question or (page.turn and page.aids.any_tie)
        assert page.turn != "compute" or page.aids.sums == 3


def test_the_sum_is_needed_before_it_is_named():
    guess, choose, named = pages("by-hand")[:3]
    assert (guess.numbers, choose.numbers, named.word) == ("both", "both", "f")
    practice = Practice(choose.layout, "pick", Aids(after=choose.after))
    line = practice.desk.waiting.lineup()
    assert line[0].g > min(each.g for each in line) and line[0].h > min(each.h for each in line)
    ringed = practice.desk.event_of(guess.layout.ground.node(guess.question.at))
    assert guess.layout.shown(ringed.g + ringed.h) == guess.question.rule


def test_only_one_click_is_right():
    for page in (page for name in SHIPPED for page in pages(name)):
        if page.question and page.question.asks == "next":
            run = Run(page.layout).finish()
            ground = run.layout.ground
            nodes = range(ground.size if run.layout.has_map else len(ground.numbering))
            cursor = pause_after(run, page.after)
            assert sum(judge(run, cursor, ground.place(n))[0] for n in nodes) == 1


@pytest.mark.parametrize(
    ("name", "number", "answer"),
    [
        ("diamond", 2, 2),
        ("heuristic", 1, 3 + 2),
        ("heuristic", 2, 7),
        ("heuristic", 5, 5),
        ("by-hand", 3, 4 + 2),
        ("by-hand", 1, 4 + 3),
        ("graphs", 2, 2 + 3),
        ("graphs", 3, 5 + 1),
    ],
)
def test_a_typed_answer_is_what_its_page_works_out(name, number, answer):
    page = pages(name)[number - 1]
    run = Run(page.layout).finish()
    assert wanted(page.question, run, pause_after(run, page.after or 0), figures_of(page)) == answer


@pytest.mark.parametrize(
    ("condition", "met"),
    [
        ("$cost > $shortest", True),
        ("$cost>=2*$shortest", False),
        ("1.5 × $shortest = $cost", True),
        ("$steps < 99", False),
        ("No path", False),
    ],
)
def test_a_condition(condition, met):
    assert holds(condition, {"cost": "6", "shortest": "4", "steps": "…"}) == met


CLAIMS = {
    ("diamond", 1): lambda n: n["steps"] == 4,
    ("heuristic", 3): lambda n: n["expanded"] == n["steps"] < n["versus_expanded"] / 10,
    ("heuristic", 5): lambda n: n["cost"] == 3 + 3 + 1 > n["shortest"],
    ("by-hand", 4): lambda n: n["cost"] == n["steps"],
    ("by-hand", 5): lambda n: (
        n["cost"] == n["versus_cost"] and n["expanded"] < n["versus_expanded"]
    ),
    ("trap", 1): lambda n: n["expanded"] > 3 * n["steps"] and n["cost"] == n["shortest"],
    ("terrain", 1): lambda n: n["steps"] == 12 and n["cost"] > n["shortest"],
    ("diagonals", 1): lambda n: n["cost"] == n["shortest"],
    ("weight", 1): lambda n: n["expanded"] < n["versus_expanded"] and n["cost"] == n["shortest"],
    ("weight", 2): lambda n: n["steps"] > n["shortest"],
    ("weight", 3): lambda n: n["expanded"] >= n["versus_expanded"],
    ("no-path", 2): lambda n: n["expanded"] == n["versus_expanded"] and "steps" not in n,
    ("goal-and-ties", 3): lambda n: (
        n["expanded"] == 24 * 12 - 1 and n["versus_expanded"] == n["steps"]
    ),
    ("terrain", 2): lambda n: n["steps"] > n["versus_steps"] and n["cost"] < n["versus_cost"],
    ("diagonals", 2): lambda n: n["cost"] > n["shortest"],
    ("diagonals", 3): lambda n: (
        n["expanded"] < n["versus_expanded"] and n["cost"] == n["versus_cost"]
    ),
    ("depth-first", 1): lambda n: n["steps"] > n["shortest"],
    ("greedy", 1): lambda n: n["expanded"] < n["versus_expanded"] and n["cost"] == n["shortest"],
    ("greedy", 2): lambda n: n["steps"] > n["shortest"],
    ("bidirectional", 1): lambda n: n["expanded"] < n["versus_expanded"],
    ("jump-points", 2): lambda n: n["expanded"] < n["versus_expanded"] < n["scanned"],
    ("anytime", 2): lambda n: n["expanded"] > n["versus_expanded"] and n["cost"] == n["shortest"],
    ("ida", 2): lambda n: n["expanded"] > n["versus_expanded"] and n["cost"] == n["versus_cost"],
    ("landmarks", 1): lambda n: 2 * n["expanded"] < n["versus_expanded"],
    ("landmarks", 2): lambda n: n["expanded"] > 2 * n["steps"],
    ("replanning", 1): lambda n: 0 < n["repaired"] < n["afresh"],
    ("admissible", 2): lambda n: (n["cost"], n["shortest"]) == (3 + 4, 2 + 3),
    ("consistent", 2): lambda n: n["cost"] > n["shortest"],
    ("consistent", 3): lambda n: n["cost"] == n["shortest"],
}


@pytest.mark.parametrize("place", CLAIMS, ids=str)
def test_what_a_lesson_claims_is_so(place):
    assert CLAIMS[place](numbers(*place))


@pytest.mark.parametrize(("name", "page"), [("bidirectional", 1), ("anytime", 0)])
def test_the_first_path_is_improved_where_a_lesson_says(name, page):
    run = Run(lesson_file.named(name).pages[page].layout).finish()
    assert run.timeline.milestones[run.timeline.places(Kind.PATH)[0]].cost > run.found.cost


def test_the_graph_lessons_name_the_right_nodes():
    def expanded(name, page):
        run = Run(pages(name)[page - 1].layout)
        return [run.layout.name_of(e.node) for e in events(run) if e.kind == Kind.EXPAND]

    assert expanded("graphs", 1) == ["Home", pages("graphs")[0].question.at, "School", "Pool"]
    assert expanded("graphs", 5) == ["Home", pages("graphs")[4].question.at]
    assert expanded("admissible", 2) == ["Van", "Ramp"]
    assert expanded("consistent", 2) == ["S", "B", "C", "A"]
    assert expanded("consistent", 3).count("C") == 2
    first, second = (finish(audit(pages(name)[0].layout)) for name in SHIPPED[4:6])
    assert first.overestimated == 1 and not second.overestimated
    assert list(second.faults()) == ["A → C costs 1, yet h falls from 6 to 1."]


def test_what_the_town_and_the_depot_say_of_their_nodes():
    def values(page, name):
        desk = Practice(page.layout, "pick", Aids(after=page.after)).desk
        event = desk.event_of(page.layout.ground.node(name))
        return desk.shown(event.g), desk.shown(event.f), desk.name(event.parent)

    _, edge, improve, parent, tie, _ = pages("graphs")
    assert values(edge, "Shop")[0] == "2" and values(improve, "Pool")[0] == "9"
    assert values(parent, "Pool")[2] == parent.question.at
    assert [values(tie, name)[:2] for name in ("Bank", "Mill")] == [("2", "8"), ("5", "8")]
    honest = pages("admissible")[2]
    true_cost = finish(audit(honest.layout)).true[honest.layout.ground.node("Lift")]
    assert honest.layout.shown(int(true_cost)) == honest.question.rule == "3"
    mended = lesson_file.shipped()["admissible"].replace("Lift h=7", "Lift h=3")
    page = lesson_file.read(mended, "mended", None).pages[0]
    assert page.layout == honest.becomes
    known = figures_of(page)
    assert known["cost"] == known["shortest"]


def test_the_whole_turn_improves_a_goal_that_was_reached_too_soon():
    page = pages("graphs")[5]
    improved = [e.node for e in events(Run(page.layout)) if e.kind == Kind.IMPROVE]
    assert page.turn == "compute" and improved == [page.layout.ground.node(page.layout.goal)]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('show = "start"\nbecomes = 3', "expected a table"),
        ('show = "start"\nbecomes = {}', "needs a graph"),
        ('show = "start"\nbecomes.grid = "SG"', "needs a graph"),
        ('show = "start"\nbecomes.graph = "start: S\\ngoal: B\\nS -- B 1"', "ringed"),
        ('becomes.graph = "S -- G 2"', "goes with"),
    ],
)
def test_a_page_becomes_only_a_layout_like_its_own(keys, cause):
    page = '[[page]]\ngraph = "S -- G 1"\nask = "number"\nquestion = "?"\nanswer = 1\nat = "G"\n'
    with pytest.raises(LabError, match=cause):
        lesson_file.read(page + keys, "a.toml", None)


def turn_of(keys, grid="S..\\n..G"):
    page = lesson_file.read(f'[[page]]\ngrid = "{grid}"\n{keys}', "a.toml", None).pages[0]
    return Practice(page.layout, page.turn, page.aids)


@pytest.mark.parametrize("any_tie", [True, False])
def test_a_turn_takes_any_tie_only_if_it_says_so(any_tie):
    practice = turn_of('turn = "pick"' + "\nany-tie = true" * any_tie)
    practice.point((0, 0))
    practice.ask_for_a_hint()
    assert ("Among equals" in practice.hint.words) != any_tie
    practice.point((0, 1))
    assert bool(practice.mistake) != any_tie


def test_taking_the_other_tie_excuses_no_later_mistake():
    practice = turn_of('turn = "pick"\nany-tie = true\nafter = 1', "#.#\\n.S.\\n#.#\\n##G")
    practice.point((1, 2))
    practice.point((1, 0))
    assert len(practice.moves) == 1 and practice.mistake


@pytest.mark.parametrize(("keys", "asked"), [("sums = 3", 3), ("sums = 0", 0), ("", 8)])
def test_the_sums_are_done_after_enough_right_ones(keys, asked):
    practice, typed_in = turn_of(f'turn = "compute"\n{keys}', "S...G"), 0
    while practice.asks:
        if practice.asks in ("g", "f"):
            practice.type(practice.desk.shown(practice.desk.right()))
            typed_in += 1
        else:
            practice.show()
    assert typed_in == asked and practice.desk.run.found.steps == 4


def test_a_sum_that_was_shown_or_taken_back_does_not_count():
    practice = turn_of('turn = "compute"\nsums = 1')
    for _ in ("pick", "verdict", "g"):
        practice.show()
    assert practice.asks == "f"
    practice.type("3")
    assert practice.sums_are_done
    practice.undo()
    assert practice.asks == "f" and not practice.sums_are_done


@pytest.mark.parametrize(("grid", "picks"), [("S.G", 2), ("S.#G", 1)])
def test_a_turn_can_begin_late_and_end_by_itself(grid, picks):
    practice = turn_of('turn = "pick"\nafter = 1\nway-back = false', grid)
    for x in range(picks):
        practice.point((x + 1, 0))
    assert not practice.asks and practice.is_flawless
    assert not turn_of('turn = "pick"\nafter = 9\nway-back = false', grid).asks


def test_the_lead_shrinks_as_walls_are_added():
    pages = [numbers("density", page) for page in (1, 2, 3)]
    leads = [n["versus_expanded"] / n["expanded"] for n in pages]
    assert leads[0] > leads[1] > leads[2] > 1


def test_the_goal_is_open_and_not_yet_cheapest_where_the_lesson_says():
    page = lesson_file.named("goal-and-ties").pages[0]
    run = Run(page.layout).finish()
    goal = run.state.seek(pause_after(run, page.after)).values(
        page.layout.grid.node(page.layout.goal)
    )
    assert goal.g > run.found.cost


def test_any_cell_tied_for_the_lowest_f_is_right():
    run = Run(typed(".S.#/..../...G")).finish()
    cursor = pause_after(run, 1)
    assert judge(run, cursor, (2, 0))[0] and judge(run, cursor, (1, 1))[0]
    wrong = "0,0 has f = 1 + 5 = 6, but another open cell has f = 4."
    assert judge(run, cursor, (0, 0)) == (False, wrong)
    for cell, why in (
        ((1, 0), "expanded already"),
        ((3, 0), "a wall"),
        ((3, 2), "not been reached"),
    ):
        right, words = judge(run, cursor, cell)
        assert not right and why in words


def test_a_layout_beside_the_lesson(tmp_path):
    (tmp_path / "mine.txt").write_text("S..G")
    words = '\ufeff[[page]]\r\nlayout = "mine.txt"\r\ngoal = [2, 0]\r\nweight = "1,5"\r\n'
    (tmp_path / "a.toml").write_bytes(words.encode())
    layout = lesson_file.from_file(tmp_path / "a.toml").pages[0].layout
    assert (layout.goal, layout.settings.weight) == ((2, 0), 1.5)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('layout = "nowhere.txt"', "cannot be read"),
        ('layout = "../a.txt"', "same folder"),
        ('layout = "/etc/hostname"', "same folder"),
        ("layout = 'C:\\a.txt'", "same folder"),
        ("layout = 3", "text in quotes"),
        ('grid = "S?G"', "line 1: unknown mark"),
        ("weight = 11", "0 to 10"),
        ("weight = true", "0 to 10"),
        ('start = "8,5"', "on a wall"),
        ('show = "dance"', "show must be"),
        ('txet = "a"', "unknown key 'txet'"),
        ("text = hello", "not valid TOML"),
        ('question = "a"\nchoices = ["x", "y"]\nanswer = 3', "from 1 to 2"),
        ('question = "a"', "2 to 6 choices"),
        ('ask = "next"\nshow = "race"', "cannot go with a race"),
        ('ask = "g"', "needs at"),
        ('ask = "h"\nat = [8, 5]', "an open cell"),
        ('ask = "number"\nanswer = 3', "needs a question"),
        ('ask = "number"\nquestion = "a"\nanswer = "$HOME"', "a number or a figure"),
        ('ask = "next"\nanswer = 1', "takes no answer"),
        ('question = "a"\nuntil = "print(1)"', "one comparison"),
        ('question = "a"\nchoices = ["x", "y"]\nanswer = 1\nfeedback = "z"', "each of the 2"),
        ('turn = "pick"', "too large"),
        ('grid = "SG"\nturn = "easy"', "turn must be one of"),
        ("sums = 3", "sums goes with turn"),
        ('grid = "SG"\nturn = "compute"\nsums = -1', "0 or more"),
        ('grid = "SG"\nturn = "pick"\nany-tie = 1', "true or false"),
        ('versus = "bfs"', "expected a table"),
        ("seed = 3", "go with generate"),
        ("surprise = { step = 1, from = [1, 1], to = [1, 2] }", "dstar-lite"),
        ('algorithm = "dstar-lite"\nsurprise = { from = [1, 1], to = [99, 2] }', "on the grid"),
        ('algorithm = "jps"\ngrid = "S2G"', "terrain"),
    ],
)
def test_a_faulty_lesson_names_its_page_and_cause(tmp_path, keys, cause):
    with pytest.raises(LabError, match=rf"^a\.toml, page 2: .*{re.escape(cause)}"):
        lesson_file.read(f"{CONTRACT}\n[[page]]\n{keys}\n", "a.toml", tmp_path)


HOSTILE = {
    "a dotted key": "weight" + ".a" * 1500 + " = 1",
    "a huge dotted key": "weight = {a" + ' . "b"' * 100_000,
    "a dotted table": "[page" + ".a" * 1500 + "]",
    "deep lists": "start = " + "[" * 300 + "]" * 300,
    "hex digits": "weight = 0x" + "f" * 4000,
    "in a list": "start = [0o" + "7" * 8000 + "]",
    "decimal digits": "after = " + "9" * 5000,
}


@pytest.mark.parametrize("name", HOSTILE)
def test_toml_that_is_too_deep_or_too_large_gets_one_short_message(name):
    with pytest.raises(LabError, match=r"^a\.toml.{,250}$"):
        lesson_file.read(f"{CONTRACT}\n[[page]]\n{HOSTILE[name]}\n", "a.toml", None)


def test_a_row_of_terrain_is_not_taken_for_a_dotted_key():
    words = f'[[page]]\ngrid = """\nS{".5" * 1022}.G\n"""'
    assert lesson_file.read(words, "a.toml", None).pages[0].layout.grid.width == 2047


def test_a_surprises_grid_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(lesson_file, "MOST_CELLS", 3 * 30 * 18)
    page = '[[page]]\nalgorithm = "dstar-lite"\nsurprise = { from = [1, 1], to = [1, 2] }\n'
    with pytest.raises(LabError, match="page 4: a lesson's grids"):
        lesson_file.read(CONTRACT + page * 3, "a.toml", None)


def test_what_the_puzzle_lessons_say():
    first = lesson_file.named("easier-problems").pages
    runs = [Run(page.layout).finish() for page in first[1:3]]
    assert [run.timeline[0].h // run.layout.unit for run in runs] == [5, 8]
    assert numbers("easier-problems", 3)["steps"] == 10
    for page in (5, 6):
        known = numbers("easier-problems", page)
        assert known["expanded"] < known["versus_expanded"]
    assert Run(pages("memory")[0].layout, keep=False).result()["status"] == "limit"
    rounds = growth(Run(pages("memory")[1].layout).finish(), 0).counts[:-1]
    assert all(later > 2.5 * earlier for earlier, later in zip(rounds, rounds[1:], strict=False))
    known = numbers("memory", 4)
    assert 10 * known["expanded"] < known["versus_expanded"]
    assert known["steps"] == known["versus_steps"]


def test_what_the_puzzle_levels_say():
    def manhattan(name):
        puzzle = opening.preset(name).layout()
        relaxation = Relaxation(puzzle.frame, puzzle.goal)
        return relaxation, puzzle, [*map(relaxation.manhattan, sliding.solution(puzzle))]

    assert manhattan("straight-home")[2] == list(range(10, -1, -1))
    _, puzzle, _ = manhattan("make-way")
    assert puzzle.start[0] == 1 and any(board[0] != 1 for board in sliding.solution(puzzle))
    relaxation, puzzle, _ = manhattan("wrong-order")
    assert [each.pairs for each in relaxation.conflicts(puzzle.start)] == [[(6, 3)]]


def test_what_the_mesh_lesson_says():
    cells, middles, tight, wrong, exact = (numbers("meshes", page) for page in range(1, 6))
    assert cells["expanded"] > 10 * middles["expanded"] and cells["cost"] > cells["shortest"]
    assert middles["cost"] > tight["cost"] == tight["shortest"]
    assert wrong["cost"] > wrong["shortest"] == exact["cost"]


def test_a_long_figure_is_written_in_groups_of_three():
    known = {"steps": "1480", "expanded": "1616160", "cost": "12345.678"}
    assert fill("$steps $expanded $cost", known) == "1480 1,616,160 12345.678"


def test_what_the_lesson_on_robots_says():
    pages = lesson_file.named("robots").pages
    cell, heading, car = (Run(page.layout).finish() for page in pages[:3])
    assert (cell.found.steps, heading.found.steps) == (9, 11)
    assert heading.layout.settings.turn_cost == 2 and car.layout.ground.slots - 1 == 16
