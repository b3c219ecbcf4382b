"""A run as a page of slides, and as a picture after some expansions."""

import os
import re
import shutil

import pytest

from core.files import opening
from core.runs.run import Run
from core.teaching import steps

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def page(run, tmp_path):
    def make(*arguments):
        status, _, errors = run("render", *arguments, "-o", path := tmp_path / "slides.html")
        assert status == 0, errors
        return path

    return make


def slides(path):
    return re.findall(r"(?s)<section>(.*?)</section>", path.read_text("utf-8"))


def rows(slide, table):
    body = re.search(rf'(?s)<table class="{table}">.*?</thead>(.*?)</table>', slide)[1]
    return [re.findall(r"<td[^>]*>([^<\n]*)", row) for row in body.split("<tr")[1:]]


def test_romania_has_a_slide_for_each_step_and_needs_nothing_else(page):
    text, every = (path := page("romania")).read_text("utf-8"), slides(path)
    assert path.stat().st_size < 200_000 and len(every) == 7
    assert not re.search(r"https?:|src=|href=|url\(|@import", text)
    assert rows(every[0], "open") == [["1", "Arad", "–", "0", "366", "366"]]
    assert [row[1] for row in rows(every[3], "trace")] == ["Arad", "Sibiu", "Rimnicu Vilcea"]
    assert rows(every[4], "open")[3] == ["4", "Bucharest", "Fagaras", "450", "0", "450"]
    assert "It improves Bucharest (418)." in every[5] and "costing 418" in every[6]
    places = {re.search(r'<text x="([^"]+)" y="[^"]+"[^>]*>Sibiu<', it)[1] for it in every}
    assert len(places) == 1


def test_a_long_run_is_told_how_to_cut_it(run, page, tmp_path):
    status, _, errors = run("render", "eight-puzzle", "-o", tmp_path / "long.html")
    assert status == 2 and "--after 200" in errors and not (tmp_path / "long.html").exists()
    every = slides(page("eight-puzzle", "--after", 3))
    assert len(every) == 4 and "the search goes on" in every[-1]
    assert len(slides(page("empty", "--after", 500))) == 16


@pytest.mark.parametrize("method", ["iddfs", "bidirectional", "ara", "dstar-lite", "ch", "dfs"])
def test_every_method_has_slides(page, method):
    layout = opening.preset("too-soon").layout({"algorithm": method})
    every = slides(page("too-soon", "--algorithm", method))
    assert len(every) == Run(layout).finish().expanded + 2 and "Found a path" in every[-1]


def test_a_step_ends_just_before_the_next_node_is_taken():
    run = Run(opening.preset("walls").layout()).finish()
    for count in (0, 1, 57, 134):
        cursor = steps.after(run, count, None).cursor
        assert run.timeline.expanded(0, cursor) == count
        assert run.timeline[cursor].kind.name == ("GOAL" if count == 134 else "EXPAND")
    assert steps.after(run, 135, None).cursor == len(run.timeline)


def test_render_after_some_expansions(run, tmp_path):
    def words(*options):
        assert run("render", "romania", *options, "-o", path := tmp_path / "it.svg")[0] == 0
        return set(re.findall(r">([^<>]+)</text>", path.read_text("utf-8")))

    assert "393" in (first := words("--after", 1)) and "413" not in first
    assert "450" in words("--after", 4) and "450" not in words("--after", 5)
    assert words("--after", 99) == words()
    for name in ("it.png", "it.gif"):
        assert run("render", "empty", "--after", 1, "-o", tmp_path / name)[0] == 0


def test_the_window_saves_slides_and_offers_to_cut_a_long_run(launch, tmp_path):
    app = launch("too-soon")
    app.click("file", "menu.Slides of the run…", "dialog.ok")
    app.finish_jobs()
    (path,) = tmp_path.rglob("*.html")
    assert len(slides(path)) == app.search.run.expanded + 2
    app = launch("walls", "--heuristic", "none")
    app.click("file", "menu.Slides of the run…")
    assert app.says("can hold 200 of this search's 452") and app.says("Save the first 200")


@pytest.mark.slow
def test_in_a_browser(page, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    names = [f'"{HOSTILE}"', *"BCDEFHIJKL"]
    edges = "\n".join(f"{a} -- {b} 1" for a, b in zip(["S", *names], [*names, "G"], strict=True))
    (file := tmp_path / "chain.txt").write_text(f"name: {HOSTILE}\nstart: S\ngoal: G\n{edges}")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=quiet)
        tab, seen = browser.new_page(viewport={"width": 360, "height": 640}), []
        for event in ("request", "pageerror", "console", "dialog"):
            tab.on(event, lambda what: seen.append(what))
        tab.goto(page(file).as_uri())

        def after(*keys):
            for key in keys:
                tab.keyboard.press(key)
            return tab.locator("section:visible header span").last.inner_text()

        assert after() == "Start" and after("PageUp") == "Start"
        assert after("PageDown", "ArrowRight", "Space") == "Step 3"
        assert after("PageUp", "ArrowLeft") == "Step 1"
        assert HOSTILE in tab.locator("section:visible .open").inner_text()
        assert after("End", "PageDown") == "Result"
        assert tab.locator("section:visible .trace tbody tr:visible").count() == 13
        tab.get_by_role("button", name="Back").click()
        assert after() == "Step 12" and after("Space") == "Step 11"
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(prefer_css_page_size=True))) == 14
        assert len(seen) == 1  # That is the page itself.
