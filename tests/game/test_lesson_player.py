"""Lessons in the window, answered as a student would."""

import re

import pytest

from core.teaching import lesson_file, questions
from game.play import art
from game.views import lesson_stage

SHIPPED = list(lesson_file.shipped())


def far_across_the_river(app):
    view, scale = app.lab.page.live.board.panes["board"].view, app.ui.paint.scale
    node = app.lab.page.live.search.layout.roads.node
    goal, there = (tuple(round(n * scale) for n in view.point(node(each))) for each in (752, 2026))
    app.down(goal)
    app.move(there, held=1)
    app.up(there)


EDITS = {
    "straight-line": far_across_the_river,
    "diamond": lambda app: app.click((4, 2)),
    "terrain": lambda app: app.drag((7, 0), (7, 1)),
    "trap": lambda app: app.click(back_wall(app)),
    "landmarks": lambda app: app.drag((4, 1), (29, 9)),
}


def back_wall(app):
    layout = app.lab.page.live.editor.layout
    row = ((x, layout.start[1]) for x in range(layout.grid.width))
    return next(cell for cell in row if not layout.grid.is_open(cell))


def answer(app, name):
    """Wrongly where that can be put right, and then rightly."""
    live = app.lab.page.live
    quiz, run = live.quiz, live.search.run
    question, cursor = quiz.question, live.playback.position
    at = "@{}".format if run.layout.space == "graph" else tuple
    if question.asks == "until":
        assert not live.is_done
        EDITS[name](app)
        assert live.playback.at_end
    elif quiz.pointing and run.layout.space == "puzzle":
        leaves = live.board.panes["board"].panel.tree.nodes
        for board in (run.layout.start, questions.to_click(question, run, cursor, None)):
            assert live.holding
            box = next(leaf.box for leaf in leaves if leaf.state == board)
            app.tap((int(box.cx * app.ui.paint.scale), int(box.cy * app.ui.paint.scale)))
    elif quiz.pointing:
        app.click(at(run.layout.goal))
        assert not quiz.reply[0] and live.holding
        app.click(at(questions.to_click(question, run, cursor, live.audit)))
    elif quiz.typing:
        app.click("number")
        for number in (99, questions.wanted(question, run, cursor, live.figures())):
            assert live.holding
            app.type(f"{number:g}")
            app.key("return")
    elif question.predict:
        app.key("space", "end")
        assert live.playback.position == cursor < live.playback.length
        app.click(f"choice{question.answer + 1}")
        assert live.playback.playing and not app.says("Right.")
    else:
        wrong = (question.answer + 1) % len(question.choices)
        app.click(f"choice{wrong + 1}")
        assert quiz.reply == (False, question.feedback[wrong])
        app.click(f"choice{question.answer + 1}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "height", "text"),
    [(name, 640, "Normal") for name in SHIPPED] + [(name, 768, "Largest") for name in SHIPPED[:5]],
)
def test_every_shipped_lesson_can_be_done_to_its_end(launch, name, height, text):
    app = launch("lesson", name, size=(1024, height))
    app.click("window", f"menu.{text}")
    mine, player = app.layout, app.lab.page
    for page in lesson_file.named(name).pages:
        live = player.live
        assert live.page == page
        if page.question:
            answer(app, name)
        while live.turn and not live.is_done:
            app.key("m")
            assert not app.ui.paint.shortened
        app.key("end")
        words = " ".join(app.words())
        assert live.is_done and (not page.question or "Right." in words)
        assert "$" not in words and "no longer fit" not in words and not app.ui.paint.shortened
        app.click("next-page")
    assert app.says("What you know now") and not app.ui.paint.shortened
    app.key("return")
    to_levels = name in SHIPPED[:5]
    assert app.lab.page_name == ("play" if to_levels else "lessons")
    onward = [] if to_levels else SHIPPED[SHIPPED.index(name) + 1 :][:1]
    assert [each.name for each in filter(None, [player.lesson])] == onward and app.layout is mine
    assert launch().lab.progress.lessons == [name]


TERMS = {
    "path": r"paths?",
    "g": r"g",
    "open": r"open\w*",
    "expand": r"expan\w+",
    "Dijkstra": r"dijkstra",
    "h": r"h",
    "heuristic": r"heuristics?",
    "greedy": r"greedy",
    "cost": r"costs?",
    "f": r"f|\w \+ \w",
    "A*": r"a\*(?! lab)",
    "graph": r"graphs?",
    "node": r"nodes?",
    "edge": r"edges?",
    "improve": r"improve\w*",
    "parent": r"parents?",
    "tie": r"tie[sd]?|among equals",
    "overestimate": r"overestimates?",
    "admissible": r"admissible",
    "for later lessons": r"manhattan|consistent|revisit\w*|terrain|weight\w*|frontier",
}


def blunder_through(app, name):
    """Do a page with every hint and every wrong click, and yield at each new screen."""
    live = app.lab.page.live
    layout = live.page.layout
    places = [layout.ground.place(node) for node in range(layout.ground.size)]
    yield
    while live.turn and not live.is_done:
        practice, moves = live.turn.practice, len(live.turn.practice.moves)
        for place in places if practice.asks in ("pick", "parent") else ():
            app.click(f"@{place}" if layout.space == "graph" else place)
            yield
            while len(practice.moves) > moves:
                app.click("undo")
        for control in ("hint", "hint", "hint", "show-me"):
            app.click(control)
            yield
    if live.quiz:
        if live.quiz.pointing:
            app.click(f"@{layout.start}" if layout.space == "graph" else layout.start)
        elif live.quiz.typing:
            app.type("99")
            app.key("return")
        yield
        answer(app, name)
        app.move(app.at(f"@{layout.start}" if layout.space == "graph" else layout.start))
        app.wait(1, fps=4)
        yield
        app.key("end")
        yield


@pytest.mark.slow
def test_no_screen_of_the_first_five_uses_a_term_before_it_is_brought_in(launch):
    app, untaught = launch("lesson", "diamond", size=(1024, 640)), dict(TERMS)
    player = app.lab.page

    def check():
        # The learner's own sum is said back to them, once they have found it.
        words = " ".join(app.words()).lower().replace("right. 4 + 3 = 7.", "")
        early = [t for t, form in untaught.items() if re.search(rf"(?<!\w)({form})(?!\w)", words)]
        assert not early, words

    for name in SHIPPED[:5]:
        for page in player.lesson.pages:
            assert app.says(f"{player.index + 1} of {len(player.lesson.pages)}")
            if page.word:
                assert app.says(f"New word {page.word}") and page.word in page.text
                del untaught[page.word]
            for _ in blunder_through(app, name):
                check()
            app.click("next-page")
        check()
        assert ("practise" in app.ui.controls) == (name == "graphs")
        app.click("onward")
    assert list(untaught) == ["for later lessons"]


def test_the_learner_is_told_when_the_sums_are_taken_over(launch, tmp_path):
    (tmp_path / "a.toml").write_text('[[page]]\ngrid = "S.\\n.G"\nturn = "compute"\nsums = 3')
    app = launch(tmp_path / "a.toml")
    app.click((0, 0))
    practice = app.lab.page.live.turn.practice
    for numbers in (2, 1):
        app.click("open-it")
        for _ in range(numbers):
            app.type(practice.desk.shown(practice.desk.right()))
            app.key("return")
    assert app.says("the sums are done for you") and practice.asks == "pick"


def test_a_lesson_ends_by_leading_wherever_the_window_says(launch):
    app, went = launch("lesson", "diamond"), []
    player = app.lab.page
    player.onward = lambda name: (f"Play {name}", lambda: went.append(name))
    app.key(*["pagedown"] * len(player.lesson.pages))
    assert app.says("Play diamond") and app.says("Next lesson")
    app.key("return")
    assert went == ["diamond"] and player.lesson is None


def test_a_wrong_prediction_is_played_out_and_then_explained(launch):
    app = launch("lesson", "diamond")
    app.key(*["pagedown"] * 3)
    app.click("choice1")
    assert not app.says("cannot see the goal") and not app.says("Flood expanded")
    app.wait(12, fps=4)
    assert app.says("cannot see the goal") and app.says("for just 6 steps")


def test_a_page_is_changed_only_on_purpose(launch):
    app = launch("lesson", "heuristic")
    app.click((0, 0))
    app.drag((0, 0), (4, 2), button=3)
    assert not app.lab.page.live.edited
    app.click("unlock", (0, 0))
    assert app.says("no longer fit")


def test_a_right_click_leaves_no_tool_armed(launch, tmp_path):
    (tmp_path / "a.toml").write_text('[[page]]\ngrid = "S...G\\n....."\nafter = 1\nask = "next"')
    app = launch(tmp_path / "a.toml")
    app.click((1, 0), (1, 0), (2, 1))
    assert app.says("Right.") and not app.lab.page.live.edited


def test_a_teachers_lesson_opens_and_its_figures_follow_the_grid(launch, tmp_path):
    (tmp_path / "a.toml").write_text('[[page]]\ngrid = "S...G\\n....."\ntext = "It takes $steps."')
    app = launch()
    app.drop(tmp_path / "a.toml")
    assert app.says("It takes 4.")
    app.click((2, 0))
    assert app.says("It takes 6.")
    app.click("reset")
    assert app.says("It takes 4.")


@pytest.mark.parametrize("seconds", [0, 0.5, 2, 9])
def test_painting_when_told_to_does_not_cancel_the_walk(launch, seconds):
    app = launch("lesson", "replanning")
    app.key("pagedown")
    playback = app.lab.page.live.playback
    if seconds:
        app.key("space")
        app.wait(seconds, fps=4)
    app.click((22, 3))
    assert app.lab.page.live.edited and not playback.at_end and playback.playing == bool(seconds)


def test_the_first_launch_offers_to_teach_and_no_later_one_does(launch):
    app = launch()
    assert app.says("Welcome")
    app.key("return")
    assert app.lab.page.lesson.name == "diamond" and not launch().says("Welcome")


def test_the_welcome_is_never_in_the_way(launch, tmp_path):
    assert not launch("walls").says("Welcome") and not launch("--moves", "8").says("Welcome")
    app = launch()
    app.key("space")
    assert app.search.playback.playing and not app.says("Welcome")
    app.click((15, 9))
    app.lab.close()
    (tmp_path / "home" / "progress.json").unlink()
    again = launch()
    assert "unsaved work is back" in again.notice and not again.says("Welcome")


COUNT_THE_STEPS = """edit = false
[[page]]
grid = "S...G\\n....."
show = "start"
ask = "number"
question = "How many steps?"
answer = "$steps"
"""


def test_a_click_on_the_board_leaves_the_answer_field_ready(launch, tmp_path):
    (tmp_path / "a.toml").write_text(COUNT_THE_STEPS)
    app = launch(tmp_path / "a.toml")
    app.click((1, 0), (2, 0))
    app.type("4")
    app.key("return")
    assert app.says("Right.")


def test_a_right_answer_does_not_leave_it_that_nothing_has_happened(launch, tmp_path):
    (tmp_path / "a.toml").write_text(COUNT_THE_STEPS)
    app = launch(tmp_path / "a.toml")
    app.type("4")
    app.key("return")
    assert app.says("Now watch the search.") and not app.says("Nothing has happened")


def test_a_lesson_is_ticked_only_once_no_page_is_skipped(launch):
    app = launch("lesson", "greedy")
    player = app.lab.page
    pages = player.lesson.pages
    asked = [page for page in pages if page.question]
    app.key(*["pagedown"] * len(pages))
    assert app.says(f"You skipped {len(asked)} page") and not app.says("What you know now")
    assert app.lab.progress.lessons == []
    app.click("skipped")
    assert player.live.page == asked[0]
    while player.live:
        if player.live.quiz:
            answer(app, "greedy")
            app.key("end")
        app.key("pagedown")
    assert app.says("What you know now") and app.lab.progress.lessons == ["greedy"]


def test_the_welcome_dims_the_window_behind_it(launch):
    app = launch()

    def brightness():
        return sum(app.app.window.get_surface().get_at((3, 3))[:3])

    dimmed = brightness()
    app.move(app.at("welcome.play"))
    app.wait(1)
    assert brightness() == dimmed
    app.click("welcome.explore")
    assert brightness() > 1.4 * dimmed


def test_the_rival_looks_on_and_is_dizzy_only_once_it_has_been_fooled(launch, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        art, "stand", lambda paint, name, at, size, mood: drawn.append((name, mood))
    )
    app = launch("lesson", "heuristic")
    app.key("pagedown", "pagedown", "pagedown")
    app.click((1, 1), (2, 1))
    assert set(drawn) == {("dash", "calm")}
    app.click((3, 1))
    assert drawn[-1] == ("dash", "dizzy")


def test_a_click_on_the_goal_too_soon_is_told_to_wait(launch):
    app = launch("lesson", "diamond")
    app.key(*["pagedown"] * 4)
    app.click((2, 0), (2, 1))
    assert app.says("must wait its turn") and not app.lab.page.live.is_done
    app.click((0, 0), (1, 1), (2, 1))
    assert app.says("3 of 4 answers") and not app.says("too soon")


@pytest.mark.parametrize("theme", ["Light", "Dark", "High contrast"])
def test_open_mud_has_the_colour_of_any_open_cell(launch, theme):
    app = launch("lesson", "heuristic")
    app.click("window", f"menu.{theme}")
    app.key(*["pagedown"] * 3)
    view, surface = app.lab.page.board.panes["board"].view, app.app.window.get_surface()

    def ground(x, y):
        area = view.area(x, y, x + 1, y + 1)
        return surface.get_at((area.left + area.w // 6, area.centery))[:3]

    assert app.says("Costly ground")
    assert ground(1, 1) == ground(0, 0) == app.ui.paint.theme.open
    assert ground(2, 1) != ground(2, 0)


def test_a_beginners_wrong_pick_is_answered_with_the_robots_rule(launch):
    app = launch("lesson", "heuristic")
    app.key(*["pagedown"] * 3)
    app.click((0, 0))
    assert app.says("Dash takes the open cell with the lowest h.") and not app.says("0,0")


def test_a_right_number_shows_on_the_board(launch):
    app = launch("lesson", "heuristic")
    assert not app.says("h = 5") and not app.says("Costly ground")
    answer(app, "heuristic")
    assert app.says("h = 5")
    app.key("pagedown")
    assert not len(lesson_stage.picture(app.lab.page.live).path)
    answer(app, "heuristic")
    assert len(lesson_stage.picture(app.lab.page.live).path) == 7 + 1


def test_the_sum_that_the_learner_found_is_said_back(launch):
    app = launch("lesson", "by-hand")
    assert not app.says("4 + 3")
    answer(app, "by-hand")
    assert app.says("Right. 4 + 3 = 7.")


def test_the_honest_guess_is_put_in_and_played(launch):
    app = launch("lesson", "admissible")
    app.key("pagedown", "pagedown")
    answer(app, "admissible")
    live = app.lab.page.live
    assert live.playback.playing and live.figures()["cost"] == "5" and not live.edited


def test_going_on_from_a_prediction_first_shows_how_it_turned_out(launch):
    app = launch("lesson", "by-hand")
    app.key(*["pagedown"] * 4)
    app.click("choice3", "next-page")
    assert app.says("Nothing beats Flood's path.") and app.says("Finish")


def test_the_recap_has_the_rival_and_stars_that_must_be_earned(launch, monkeypatch):
    app, stars, rivals, star = launch("lesson", "heuristic"), [], [], art.star
    monkeypatch.setattr(art, "star", lambda *given: stars.append(given[2]) or star(*given))
    app.key(*["pagedown"] * 5)
    monkeypatch.setattr(art, "stand", lambda paint, name, *rest: rivals.append(name))
    app.words()
    app.lab.page.answered.update(range(5))
    app.words()
    assert (stars[0], stars[-1]) == (False, True) and set(rivals) == {"dash"}
