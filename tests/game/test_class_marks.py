"""A class's answers, as forms and spreadsheets save them, and the marks that come back."""

import csv
import io
import json
import random
import shutil

import pytest

from tests.support import INPUTS

CLASS = INPUTS / "class"
WEEK = CLASS / "week"
ORDERS = {"1": "S D H A B E C K F", "2": "S D A B E I K C H F", "3": "S E A H I D"}
FIELDS = ["name", "sheet", "correct", "first_mistake", "reason", "score"]


@pytest.fixture
def marks(run, tmp_path):
    """Marks a file, or some text, and gives the rows of marks or else the refusal."""

    def mark(answers, *options, folder=WEEK):
        if isinstance(answers, str):
            (tmp_path / "answers.csv").write_text(answers, "utf-8")
            answers = tmp_path / "answers.csv"
        status, out, error = run("mark", folder, answers, *options)
        return error if status == 2 else list(csv.DictReader(io.StringIO(out)))

    return mark


def column(rows, heading):
    return [row[heading] for row in rows]


def test_a_column_called_number_is_not_the_sheet(marks):
    rows = marks(CLASS / "class-number.csv")
    assert [*rows[0]] == [*FIELDS, "Number", "Order"]
    assert column(rows, "correct") == ["true", "true", "false"]
    assert column(rows, "Number") == ["1", "2", "3"]


def test_nor_is_it_when_there_is_no_other_unless_the_teacher_says_so(marks):
    answers = f"Number,Name,Order\n2,Ann,{ORDERS['2']}"
    assert "the sheet could be 'Number'" in marks(answers)
    assert column(marks(answers, "--column", "sheet=Number"), "correct") == ["true"]


def test_an_overlong_row_is_reported_and_keeps_its_cells(marks):
    (row,) = marks(CLASS / "class-comment.csv")
    assert (row["correct"], row["score"]) == ("", "") and "more cells than" in row["reason"]
    assert " ".join([*row.values()][len(FIELDS) :]) == ORDERS["2"]


def test_so_is_an_order_that_runs_on_into_headed_columns(marks):
    rows = marks("name,sheet,order,a,b,c,d,e\nAnn,3,S,E,A,H,I,D\nBob,3,S,late")
    assert column(rows, "correct") == ["", "false"] and "seems to run on" in rows[0]["reason"]


@pytest.mark.parametrize("head", ["name,sheet,order\n", "", "name,sheet,order,,,,,,comment\n"])
def test_an_order_may_fill_the_cells_that_have_no_heading(marks, head):
    (row,) = marks(f"{head}Ann,3,S,E,A,H,I,D")
    assert (row["correct"], row["order"]) == ("true", ORDERS["3"])


def test_every_spelling_of_an_order_is_right(marks):
    assert column(marks(CLASS / "spellings.csv"), "correct") == ["true"] * 9


def test_a_google_form_is_marked_with_its_path_and_cost(marks):
    (row,) = marks(CLASS / "forms.csv")
    assert (row["name"], row["correct"], row["score"]) == ("Ann Lee", "true", "1.0")
    assert row["Email Address"] == "a@example.org" and "The cost is right." in row["reason"]


def test_moodle_needs_its_columns_named_and_joins_the_two_names(marks):
    refusal = marks(CLASS / "moodle.csv")
    assert "the sheet could be 'Response 1'; the order could be 'Response 2'" in refusal
    options = "--column", "sheet=Response 1", "--column", "order=Response 2"
    (row,) = marks(CLASS / "moodle.csv", *options)
    assert (row["name"], row["correct"], row["Last name"]) == ("Ann Lee", "true", "Lee")


def test_a_microsoft_quiz_is_marked_past_its_own_points_and_its_empty_name(marks):
    asked = ["STUDENTS FULL NAME", "Your sheet", "List the nodes as they are expanded"]
    headings = [f"{before}{each}" for each in asked for before in ("", "Points - ", "Feedback - ")]
    answers = f"ID,Start time,Email,Name,Total points,{','.join(headings)}\n"
    (row,) = marks(f"{answers}1,7/27/26 19:06,anonymous,,0,Ann,,,3,,,{ORDERS['3']},,")
    assert (row["name"], row["sheet"], row["correct"]) == ("Ann", "3", "true")


@pytest.mark.parametrize(
    ("headings", "words"),
    [
        ("name,sheet,exercise,order", "the sheet could be 'sheet', 'exercise'"),
        ("name,sheet,order,answer", "the order could be 'order', 'answer'"),
        ("Nom,Feuille,Ordre,Note", "the name could be"),
    ],
)
def test_a_choice_of_columns_is_listed_and_never_guessed(marks, headings, words):
    assert words in marks(f"{headings}\nAnn,1,2,3")


@pytest.mark.parametrize("seed", range(12))
def test_columns_in_any_order_give_the_same_marks_and_all_come_back(marks, seed):
    rng = random.Random(seed)
    name, sheet, order = (
        rng.choice(each)
        for each in (
            ["Name", "Student", "Your full name", "What is your name?"],
            ["Sheet", "Exercise no.", "Which worksheet did you get?"],
            ["Order", "Answer", "Nodes in the order expanded"],
        )
    )
    extras = ["Number", "No", "ID", "Group", "Email", "Score", "Comments", "Is the path shortest?"]
    headings = [name, sheet, order, *rng.sample(extras, 4)]
    rng.shuffle(headings)
    rows = [dict.fromkeys(headings, rng.choice(["1", "2", 'a, "b";\nc', "é"])) for _ in ORDERS]
    for row, number in zip(rows, ORDERS, strict=True):
        row |= {name: f"Ann {number}", sheet: number, order: ORDERS["2"].replace(" ", ", ")}
    text = io.StringIO(rng.choice(["", "\ufeff", "Week 3\n\n"]))
    text.seek(0, io.SEEK_END)
    out = csv.DictWriter(text, headings, delimiter=rng.choice(",;\t"), lineterminator="\n")
    out.writeheader()
    out.writerows(rows)
    marked = marks(text.getvalue())
    assert column(marked, "correct") == ["false", "true", "false"]
    others = [heading for heading in headings if heading not in (name, sheet)]
    assert [*marked[0]] == FIELDS + others and column(marked, "name") == column(rows, name)
    assert all(column(marked, heading) == column(rows, heading) for heading in others)


def test_a_table_with_no_headings_loses_no_student(marks):
    answers = f"3,Ann,{ORDERS['3']}\n1,Bob,{ORDERS['1']}"
    options = "--column", "sheet=1", "--column", "name=2", "--column", "order=3"
    assert "could be 'column 1'" in marks(answers)
    rows = marks(answers, *options)
    assert (column(rows, "name"), column(rows, "correct")) == (["Ann", "Bob"], ["true"] * 2)


def test_a_set_of_one_sheet_needs_no_column_for_it(marks, tmp_path):
    shutil.copy(WEEK / "03.txt", tmp_path / "01.txt")
    answers = f"name,order\nAnn,{ORDERS['3']}"
    assert column(marks(answers, folder=tmp_path), "correct") == ["true"]
    assert "the sheet has no column" in marks(answers)


def test_carried_columns_are_inert_and_never_hide_the_marks(marks, run, tmp_path):
    (row,) = marks(f"name,sheet,order,score,=A1,x,x\nAnn,3,{ORDERS['3']},7,@SUM(1),\x1b[2J,2")
    assert (row["score"], row["score (2)"], row["'=A1"]) == ("1.0", "7", "'@SUM(1)")
    assert (row["x"], row["x (2)"]) == (" [2J", "2")
    (as_json,) = json.loads(run("mark", WEEK, tmp_path / "answers.csv", "--json")[1])
    assert (as_json["score"], as_json["correct"], as_json["=A1"]) == (1, True, "@SUM(1)")


def test_any_tie_reaches_every_row(marks):
    answers = "name,sheet,order\nAnn,1,S D H A B E K C F\nBob,1,S D H A B E C K F"
    assert column(marks(answers), "correct") == ["false", "true"]
    assert column(marks(answers, "--any-tie"), "correct") == ["true", "true"]


@pytest.mark.parametrize(
    ("order", "right", "asked"),
    [
        ("S D H B A E C K F", 9, 10),  # Two are swapped, and the rest follows.
        ("S D H B E C K F G", 8, 10),  # A is forgotten: one slip, and one pick not made.
        ("S H A B E C K F G", 8, 10),  # D is left out, though H was reached from it.
        ("S D H A A B E C K F", 10, 11),
        ("S D H A B E C K F G J", 10, 11),
        ("S D H K G", 3, 10),
        ("S", 1, 10),
        ("J", 0, 10),
    ],
)
def test_the_score_carries_on_from_a_slip(marks, order, right, asked):
    (row,) = marks(f"name,sheet,order\nAnn,1,{order}")
    assert (row["correct"], float(row["score"])) == ("false", round(right / asked, 3))


@pytest.mark.parametrize(
    ("path", "cost", "correct", "right", "words"),
    [
        ("S-D-H-K-G", "6+4+5+5 = 20", "true", 12, "The path is right. The cost is right."),
        ("G K H D S", '"20,0 km"', "true", 12, "The path is right."),
        ("S A C F G", "99", "false", 10, "give S → D → H → K → G. The cost is wrong: it is 20."),
        ("S A C F G", "25", "false", 11, "The path is wrong"),  # It is that path's cost.
        ("S D H K G", "20.1", "false", 11, "The cost is wrong"),
        ("no path", "none", "false", 10, "The path is wrong"),
        ("", "-", "true", 12, "No path is given. No cost is given."),
        ("S D Q", "20", "", None, "in the path, there is no node 'Q'"),
        ("S D H K G", "-20", "", None, "the cost must be a number"),
    ],
)
def test_a_path_and_a_cost_are_marked(marks, path, cost, correct, right, words):
    (row,) = marks(f"name,sheet,order,path,cost\nAnn,1,{ORDERS['1']},{path},{cost}")
    assert (row["correct"], row["first_mistake"]) == (correct, "") and words in row["reason"]
    assert row["score"] == (str(round(right / 12, 3)) if right else "")


def test_a_path_that_follows_from_a_wrong_order_earns_its_marks(marks):
    (row,) = marks("name,sheet,order,path,cost\nAnn,1,S D H F G,S D H F G,21")
    assert (row["correct"], row["first_mistake"], row["score"]) == ("false", "4", "0.417")


def test_a_cost_with_diagonals_may_be_rounded(marks, tmp_path):
    (tmp_path / "01.txt").write_text("moves: 8\nS..\n...\n..G")
    costs = {"2.83": "true", "2.8": "true", "2.82": "true", "3": "false", "2.9": "false"}
    answers = "name,order,cost\n" + "".join(f'Ann,"0,0 1,1",{cost}\n' for cost in costs)
    assert column(marks(answers, folder=tmp_path), "correct") == [*costs.values()]


def test_a_workbook_is_told_to_be_saved_as_csv(marks, tmp_path):
    (tmp_path / "class.xlsx").write_bytes(b"PK\x03\x04\xff")
    assert "save it as CSV" in marks(tmp_path / "class.xlsx")


def test_the_marks_never_replace_a_sheet(run, tmp_path):
    week = shutil.copytree(WEEK, tmp_path / "week")
    assert run("mark", week, CLASS / "forms.csv", "-o", week / "02.txt")[0] == 2
    assert (week / "02.txt").read_bytes() == (WEEK / "02.txt").read_bytes()


def test_the_window_gives_the_same_marks_and_asks_about_a_choice(launch, run, tmp_path):
    week = shutil.copytree(WEEK, tmp_path / "week")
    app = launch("walls", size=(1024, 640))
    for name in ("class-number", "class-comment", "spellings", "forms", "moodle"):
        answers = shutil.copy(CLASS / f"{name}.csv", week)
        app.key("escape")
        app.click("file", "menu.Mark a class…")
        app.type(str(answers))
        app.key("return")
        app.finish_jobs()
        if name != "moodle":
            marked = (week / f"{name} marked.csv").read_text("utf-8-sig")
            assert marked == run("mark", week, answers)[1]
    assert app.says("Which column is which?") and app.says("1 row to mark.")
    app.click("column.sheet", "menu.Response 1", "column.order", "menu.Response 2")
    app.finish_jobs()
    app.key("return")
    app.finish_jobs()
    said = "--column", "sheet=Response 1", "--column", "order=Response 2"
    marked = (week / "moodle marked.csv").read_text("utf-8-sig")
    assert marked == run("mark", week, answers, *said)[1] and ",true," in marked
