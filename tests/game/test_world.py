"""Play's world: the race, the result, the fog, the journey, and the level of the day."""

import json
from datetime import date, timedelta
from itertools import accumulate, pairwise

import pygame
import pytest

from core.files import share
from core.jobs import finish
from core.play import levels, scoring, solver
from core.play.journey import ISLANDS, STOPS
from core.play.level import read
from core.replay.marks import MEANINGS
from core.runs.run import Run
from core.teaching import lesson_file
from game.documents.progress import Progress
from game.play import art
from game.play.record import Record
from game.scenes import play
from game.widgets import clipboard
from tests.core.test_play import SHIPPED, level
from tests.game.test_effects import frames_drawn
from tests.peer import peer_graph
from tests.playing import board_of, make_the_best_moves, recorded, round_of, touch, watch, win

pytestmark = pytest.mark.usefixtures("nothing_logged")
ONE_OF_EACH = [
    "high-street",
    "two-clues",
    "close-the-gate",
    "the-bait",
    "last-moment",
    "round-we-go",
]


@pytest.fixture
def still(launch):
    """Opens Play with Reduce motion on, so that each result comes at once."""

    def start(*arguments):
        app = launch("play", *arguments, size=(1024, 640))
        app.app.preferences.reduce_motion = True
        app.finish_jobs()
        app.words()
        return app

    return start


def main_label(app):
    """The words on the main button, which are the last to be drawn inside its box."""
    box, paint, found = app.ui.controls["main"].box, type(app.ui.paint), []
    with pytest.MonkeyPatch.context() as patch:
        draw = paint.text
        patch.setattr(paint, "text", lambda *of, **more: found.append(of[1:3]) or draw(*of, **more))
        app.words()
    return [text for text, place in found if box.holds((place.cx, place.cy))][-1]


def steer(app, place):
    """Move the keyboard's cursor to a place, by the fewest arrow keys."""
    board, arrows = board_of(app), {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
    keys = {board.cursor: []}
    while place not in keys:
        further = {
            board.area.beside(here, way): [*before, key]
            for here, before in keys.items()
            for key, way in arrows.items()
        }
        assert further.keys() - keys.keys(), f"no arrow key leads to {place}"
        keys = further | keys
    app.key(*keys[place])


@pytest.mark.parametrize("name", [*ONE_OF_EACH, "first-steps", "on-the-slant", "old-town"])
def test_each_game_is_won_by_keyboard_alone(still, name):
    app, ours = still(name), SHIPPED[name]
    if ours.game == "slide":
        app.key("right", "down", "left", "up")
    for move in recorded(ours)[ours.game in ("route", "scout") :] * (ours.game != "slide"):
        app.key(*"t" * getattr(move, "steps", 0))
        steer(app, getattr(move, "cell", move))
        app.key("return")
    if round_of(app).phase == "moves":
        app.key("space")
    watch(app)
    assert round_of(app).landed == 3 and round_of(app).result.is_won
    app.key("s")
    assert round_of(app).phase == "thought"
    app.key("backspace", "space")
    assert not board_of(app) or round_of(app).level != ours


@pytest.mark.parametrize("name", ["muddy-race", "high-street", "on-the-slant"])
def test_each_step_of_a_race_takes_as_long_as_it_costs(launch, name):
    app, ours = launch("play", name), SHIPPED[name]
    make_the_best_moves(app)
    app.click("main")
    round_, graph = round_of(app), peer_graph(ours.any_layout)
    ways = {"fox": round_.path, "rival": scoring.way_of(round_.verdict.robot)}
    spent = {"fox": [], "rival": []}
    while round_.fox.mood == "calm":
        for who, way in ways.items():
            here, there, share, _ = getattr(round_, who)
            costs = [0, *accumulate(graph[a][b]["weight"] for a, b in pairwise(way))]
            before, after = costs[way.index(here)], costs[way.index(there)]
            spent[who] += [before + share * (after - before)] * (here != there)
        round_.tick()
    count = len(spent["fox"])
    evenly = pytest.approx([ours.par * (tick + 1) / count for tick in range(count)], abs=0.001)
    assert count > 60 and spent["fox"] == evenly and spent["rival"] == evenly
    has_arrived = round_.rival[1:3] == (ours.any_layout.goal, 1)
    assert round_.fox.place == ours.any_layout.goal and has_arrived == (name == "on-the-slant")


LONG_WAY = [(0, 2), (0, 1), (1, 1), (2, 1), (2, 3), (6, 3), (6, 2)]


@pytest.mark.parametrize(
    ("name", "played", "cast", "main"),
    [
        ("muddy-race", None, {("fox", "cheering"), ("dash", "dizzy")}, "Next →"),
        ("first-steps", None, {("fox", "cheering"), ("flood", "tired")}, "Next →"),
        ("round-the-wall", LONG_WAY, {("fox", "sad"), ("star", "gloating")}, "Try again"),
        ("close-the-gate", None, {("flood", "tired")}, "Next →"),
        ("close-the-gate", [], {("flood", "gloating")}, "Try again"),
        ("the-bait", None, {("dash", "dizzy")}, "Next →"),
        ("the-bait", [], {("dash", "gloating")}, "Try again"),
        ("last-moment", [], {("star", "gloating")}, "Try again"),
        ("lamplighter", ["Inn", "Church", "Tower"], {("fox", "sad")}, "Try again"),
        (
            "round-we-go",
            [2, 5, 3] * 2 + [2, 5],
            {("fox", "sad"), ("star", "gloating")},
            "Try again",
        ),
    ],
)
def test_the_moods_and_the_main_button_follow_what_happened(
    still, monkeypatch, name, played, cast, main
):
    app, drawn, sprite = still(name), set(), art.sprite
    app.app.preferences.text_size = "largest"
    app.words()
    make_the_best_moves(app) if played is None else touch(app, *played)
    if round_of(app).phase == "moves":
        app.click("main")
    watch(app)
    monkeypatch.setattr(art, "sprite", lambda *of: drawn.add(of[:3:2]) or sprite(*of))
    assert main_label(app) == main and not app.ui.paint.shortened
    assert {each for each in drawn if each[1:] not in ((), ("calm",))} == cast
    app.click("main")
    is_again = bool(board_of(app)) and round_of(app).level.name == name
    assert is_again == (main == "Try again") and round_of(app).phase == "moves"


def expansions(run):
    taken = (event for event in run.timeline if MEANINGS[event.kind].word == "expand")
    return [run.layout.ground.place(event.node) for event in taken]


def shaded(round_):
    return {place for place, seen in round_.seen.items() if seen.is_expanded}


@pytest.mark.parametrize("name", ["soft-sand", "bad-signs", "nose-in-the-mud", "the-bait"])
def test_the_rivals_thinking_is_its_own_search_and_explore_opens_it(still, name):
    app, ours = still(name), SHIPPED[name]
    win(app)
    layout = scoring.walled(ours, recorded(ours)) if ours.walls else ours.any_layout
    layout = layout.searched_with(algorithm="greedy") if name == "nose-in-the-mud" else layout
    run, round_, shown = Run(layout).finish(), round_of(app), []
    app.app.preferences.reduce_motion = False
    app.words()
    app.click("search")
    order = [*expansions(run), layout.goal]
    while round_.tick() and round_.is_busy:
        assert shaded(round_) == {*order[: len(shaded(round_))]}
        shown.append(len(shaded(round_)))
    assert {*shown} >= {*range(len(order))} and shaded(round_) == {*order}
    app.click("explore")
    assert app.lab.page_name == "explore" and app.search.playback.position == 0
    assert expansions(app.search.run) == order[:-1] and not app.layout.extras


@pytest.mark.parametrize(
    "algorithm", ["bfs", "dfs", "bidirectional", "jps", "ara", "ida", "dstar-lite"]
)
def test_any_searchs_thinking_shades_just_what_it_expanded(still, algorithm):
    ours = level(f"game: route|algorithm: {algorithm}|moves: 8|...#...|.#.#.#.|S#...#G|.####..")
    app = still(share.write(ours.as_layout()))
    touch(app, *scoring.way_of(scoring.judge(ours).exact))
    app.click("main", "search")
    flags = {*ours.layout.flags}
    assert shaded(round_of(app)) | flags == {*expansions(Run(ours.layout).finish())} | flags


@pytest.mark.parametrize("theme", ["light", "dark", "contrast"])
def test_the_fog_hides_all_that_has_not_been_seen(still, theme):
    def picture(rows, *picks):
        app = still(share.write(level(f"game: scout|clue: steps|{rows}").as_layout()))
        app.app.preferences.theme = theme
        app.words()
        touch(app, *picks)
        app.move((0, 0))
        app.wait(1, fps=4)
        island = app.ui.paint.rect(board_of(app).area.box.inset(-10))
        return pygame.image.tobytes(app.app.window.get_surface().subsurface(island), "RGB")

    one, other = ".......|S.3..G.|.......|.......", "..##9#.|S.5.#2#|..#.G99|###.##."
    assert picture(one) == picture(other)
    assert picture(one, (1, 1)) != picture(other, (1, 1))


def test_on_a_graph_the_fog_hides_names_and_costs(still):
    app = still("lamplighter")
    places = {*board_of(app).area.places}
    assert places & {*app.words()} == {"Home", "Inn", "Well", "Tower"}
    assert not {"4", "5"} & {*app.words()}
    touch(app, "Market")
    assert round_of(app).score == 1 and app.says("I can only look where there is a number")
    touch(app, "Well")
    assert places - {*app.words()} == {"Church"}


def test_carry_on_leads_through_the_whole_journey(still, tmp_path):
    app = still()
    progress = app.lab.progress
    assert main_label(app) == "Start →"
    for stop in STOPS:
        app.key("space")
        if stop.number:
            assert (ours := round_of(app).level).name == stop.name
            progress.note_score(ours.key, ours.par + 9 * (stop.name == "wet-feet"), ours.walls > 0)
            app.click("to-map")
        else:
            assert app.lab.page.lesson.name == stop.name
            progress.finish_lesson(stop.name)
            app.click("page.play")
    app = still()
    assert main_label(app) == "Carry on →" and app.says("76 / 78")
    assert app.says("Journey’s end!")
    app.click("main")
    assert round_of(app).level.name == "wet-feet"
    win(app)
    app.key("backspace", "space")
    assert app.says("Nothing is locked")


def test_carry_on_does_not_go_back_to_a_lesson_that_was_passed_over(still):
    app = still()
    app.click("stop.first-steps")
    win(app)
    app.click("to-map", "main")
    assert round_of(app).level.name == "into-the-fog"


@pytest.mark.parametrize("island", ISLANDS, ids=lambda island: island.key)
def test_each_lesson_leads_into_its_island(still, island):
    app = still()
    app.click(f"stop.{island.lesson}")
    app.key(*["pagedown"] * len(lesson_file.named(island.lesson).pages))
    assert app.says(f"Play {island.title}")
    app.key("return")
    assert round_of(app).level.name == island.levels[0] and app.says(f"{island.title} · 1 of")
    assert 4 <= len(island.levels) <= 7 and len({SHIPPED[it].game for it in island.levels}) > 1


def test_the_day_has_two_boards_and_keeps_the_result_and_the_streak(still, monkeypatch):
    class Calendar(date):
        today = staticmethod(lambda: today)

    today = date(2027, 1, 1)
    monkeypatch.setattr(play, "date", Calendar)
    app = still()
    app.lab.progress.note_day("2026-12-31")
    assert app.says("1 in a row")
    app.click("daily")
    app.finish_jobs()
    assert " ".join(app.words()).count("Not played yet") == 2 and not app.ui.paint.shortened
    app.click("daily.hard", "main")
    hard = round_of(app).level
    app.click("to-map")
    assert app.says(f"Your best is {levels.base_score(hard):g} ") and app.says("1 in a row")
    app.click("daily.easy")
    easy = round_of(app).level
    assert easy.walls < hard.walls and easy.layout.grid.size < hard.layout.grid.size
    app.click(*(drop.cell for drop in finish(solver.exhaust(easy, 10_000)).drops), "main", "main")
    assert app.says(f"Your best is {easy.par} · best possible {easy.par}") and app.says(
        "2 in a row"
    )
    record = Record(Progress(app.lab.progress.path))
    assert [record.streak(today + timedelta(later)) for later in range(3)] == [2, 2, 0]


@pytest.mark.parametrize(("name", "dare"), [("close-the-gate", "match"), ("last-moment", "beat")])
def test_a_challenge_never_asks_a_friend_to_beat_a_proven_best(still, name, dare):
    app, words = still(name), f"{SHIPPED[name].par:g} to {dare}"
    win(app)
    app.click("challenge")
    assert words in app.notice and read(share.read(clipboard.paste()).layout()).beat
    assert still(clipboard.paste()).says(f"your friend’s {words}")


def test_a_puzzles_solution_is_not_its_main_button_and_earns_nothing(still):
    app = still("make-way")
    round_ = round_of(app)
    app.key("space")
    assert "main" not in app.ui.controls and round_.phase == "moves"
    app.click("show-me")
    assert round_.board == round_.puzzle.goal
    app.click("main")
    assert (round_.phase, round_.board) == ("moves", round_.puzzle.start)
    assert app.lab.progress.best(round_.level.key) is None


def outcome(round_):
    return round_.phase, round_.result, round_.landed, round_.fox, round_.rival, round_.seen


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_skipping_and_reduce_motion_end_just_as_watching_does(launch, name):
    def begun(reduce_motion):
        app.app.preferences.reduce_motion = reduce_motion
        app.key("r")
        make_the_best_moves(app)
        if round_of(app).phase == "moves" and name != "last-moment":
            app.key("space")
        while round_of(app).phase == "moves":
            round_of(app).turn_by_turn()
        return round_of(app)

    app = launch("play", name, size=(1024, 640))
    assert (watched := begun(False)).phase == "run"
    while watched.tick():
        pass
    for skip in (lambda: app.key("space"), lambda: app.click("field")):
        skipped = begun(False)
        skip()
        assert outcome(skipped) == outcome(watched)
    assert outcome(begun(True)) == outcome(watched)
    app.wait(1, fps=4)
    assert frames_drawn(app, 0.5) == 0


def with_a_bad_entry(kept):
    scores = kept["scores"] | {SHIPPED["mud"].key: "15", "odd": [None]}
    return kept | {"scores": scores, "days": [{}, *kept["days"]], "lessons": [7, *kept["lessons"]]}


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        (lambda text: text[: len(text) // 2], None),
        (lambda text: "", None),
        (lambda text: f"[{text}]", None),
        (lambda text: json.dumps(with_a_bad_entry(json.loads(text))), None),
        (lambda text: json.dumps(json.loads(text) | {"scores": [12]}), "scores"),
        (lambda text: json.dumps(json.loads(text) | {"days": "today", "draft": 3}), "days"),
        (lambda text: json.dumps(json.loads(text) | {"lessons": None, "version": {}}), "lessons"),
    ],
    ids=["cut short", "empty", "a list", "bad entries", "scores", "days", "lessons"],
)
def test_a_damaged_progress_file_costs_no_other_data(still, tmp_path, damage, lost):
    progress, door = Progress(path := tmp_path / "home/progress.json"), SHIPPED["shut-the-door"]
    progress.note_score(door.key, 12, True)
    progress.finish_lesson("diamond")
    progress.note_day("2027-01-01")
    progress.finish_exercise({"tie": 2}, False)
    path.write_text(damage(path.read_text()))
    app = still()
    app.key("a", "backspace")
    app.click("stop.close-the-gate")
    win(app)
    progress = Progress(path)
    kept = {
        "scores": progress.best(door.key) == 12,
        "lessons": "diamond" in progress.lessons,
        "days": "2027-01-01" in progress.days,
        "mistakes": progress.mistakes == {"tie": 2},
    }
    assert {part for part in kept if not kept[part]} <= {lost}
    assert progress.best(SHIPPED["close-the-gate"].key) == 14


def test_the_journey_ends_in_an_exam_of_a_star_whatever_explore_holds(launch):
    app = launch("lure")
    app.click("page.play")
    assert "exam" not in app.ui.controls
    for ours in (levels.shipped()[stop.name] for stop in STOPS if stop.number):
        app.lab.progress.note_score(ours.key, ours.par, ours.walls > 0)
    app.words()
    app.click("exam")
    app.finish_jobs()
    assert (app.lab.page_name, app.lab.progress.level) == ("turn", "exam")
    assert (app.layout.space, app.layout.settings.algorithm) == ("graph", "astar")
