"""What the rivals say, and what is said of them, is held to NetworkX on random levels."""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from math import dist

import networkx as nx
import pytest

from core.errors import LabError
from core.jobs import finish
from core.play import debrief, levels, scoring
from core.play.rivals import rival_of
from core.play.scout import Scout
from core.replay.marks import MEANINGS
from core.search.events import EXPAND, Kind
from tests.core.test_play import SHIPPED, level, small
from tests.peer import peer_distance, peer_graph

SEARCHES = [
    *(f"algorithm: {key}" for key in ("astar", "dijkstra", "bfs", "dfs", "greedy")),
    *(f"algorithm: {key}" for key in ("bidirectional", "ara", "ida", "dstar-lite")),
    *("weight: 3", "weight: 0.5", "heuristic: none", "heuristic: none|weight: 2"),
    *("algorithm: greedy|heuristic: none", "algorithm: dijkstra|goal-test: reached"),
    *("goal-test: reached", "revisit: never", "weight: 2|revisit: never"),
]
GROUNDS = {"sand": {2}, "mud": {3, 4, 5, 6, 7, 8}, "water": {9}}
SLACK = 1e-4


def random_grid(rng, search):
    moves = rng.choice([4, 4, 8])
    search += "" if "heuristic" in search else "|heuristic: manhattan"
    marks = rng.choice([".....#", "....2359#"])
    ours = small(rng, "route", 1, f"moves: {moves}|{search}|", marks)
    goal = ours.layout.goal
    return ours, {(x, y): abs(x - goal[0]) + abs(y - goal[1]) for x, y in peer_graph(ours.layout)}


def random_graph(rng, search):
    pairs = [pair for pair in combinations("SABCDG", 2) if pair != ("S", "G")]
    edges = {*pairwise("SABCDG"), *rng.sample(pairs, 5)}
    guesses = {name: rng.randrange(rng.choice([3, 14])) * (name != "G") for name in "SABCDG"}
    lines = [f"{a} {rng.choice(['--', '->'])} {b} {rng.randint(1, 9)}" for a, b in sorted(edges)]
    lines += [f"{name} h={h}" for name, h in guesses.items()]
    return level(f"space: graph|game: route|{search}|start: S|goal: G|" + "|".join(lines)), guesses


class Race:
    """A random level, with its true costs and its guesses worked out apart from our search."""

    def __init__(self, rng, search):
        self.level, self.guess = rng.choice([random_grid, random_graph])(rng, search)
        self.layout = layout = self.level.any_layout
        self.verdict, self.graph = scoring.judge(self.level), peer_graph(layout)
        self.so_far = nx.single_source_dijkstra_path_length(self.graph, layout.start)
        self.to_go = nx.single_source_dijkstra_path_length(self.graph.reverse(), layout.goal)
        self.best, self.way = self.so_far[layout.goal], scoring.way_of(self.verdict.robot)
        self.cost = self.cost_of(self.way)
        self.is_shortest = self.cost < self.best + SLACK
        self.events = [*self.verdict.robot.timeline]
        self.expanded = [
            layout.ground.place(event.node)
            for event in self.events
            if MEANINGS[event.kind].word == "expand"
        ]

    def cost_of(self, way):
        return nx.path_weight(self.graph, way, "weight")

    def overestimated(self, weight=1):
        return {it for it, true in self.to_go.items() if weight * self.guess[it] > true + SLACK}

    def takes_the_lowest(self, number):
        """Replay the expansions with an open set of our own, ranked by `number(g, h)`."""
        g, waiting = {self.layout.start: 0}, {self.layout.start}
        for event in self.events:
            place = self.layout.ground.place(event.node)
            if event.kind == Kind.REOPEN:
                g[place] = event.g / self.layout.unit
                waiting.add(place)
            if event.kind != EXPAND:
                continue
            ranks = {it: number(g[it], self.guess[it]) for it in waiting}
            if ranks[place] > min(ranks.values()) + SLACK:
                return False
            waiting.remove(place)
            for there, edge in self.graph[place].items():
                if there not in g or (there in waiting and g[place] + edge["weight"] < g[there]):
                    g[there] = g[place] + edge["weight"]
                    waiting.add(there)
        return True


@cache
def races():
    rng = random.Random(23)
    return [Race(rng, search) for search in SEARCHES for _ in range(24)]


REASONS = {
    "its haste did no harm": lambda race: race.is_shortest,
    "always finds the best way": lambda race: race.is_shortest,
    "spreading out evenly, so no quicker way could hide": lambda race: (
        race.is_shortest
        and all(race.so_far[a] < race.so_far[b] + SLACK for a, b in pairwise(race.expanded))
    ),
    "counting the way so far as well as the distance left": lambda race: (
        race.is_shortest
        and not race.overestimated(weight := race.layout.settings.weight)
        and race.takes_the_lowest(lambda g, h: g + weight * h)
    ),
    "nearer the flag, so it never counts the way so far": lambda race: (
        not race.is_shortest and race.takes_the_lowest(lambda g, h: h)
    ),
    "nearer the flag, so it never counts the (sand|mud|water)": lambda race, ground: (
        not race.is_shortest
        and race.takes_the_lowest(lambda g, h: h)
        and any(race.layout.grid[cell] in GROUNDS[ground] for cell in race.way)
    ),
    "counts its steps, and not what each one costs": lambda race: (
        not race.is_shortest
        and len(race.way) == len(nx.shortest_path(race.graph, race.way[0], race.way[-1]))
    ),
    r"’s guess at (\S+) is too high, so it missed": lambda race, label: (
        not race.is_shortest
        and any(
            race.layout.label(it) == label and race.so_far[it] + race.to_go[it] < race.best + SLACK
            for it in race.overestimated(race.layout.settings.weight) & {*race.so_far}
        )
    ),
    r"multiplied its guess by (\d+), which made it too high": lambda race, weight: (
        not race.is_shortest
        and int(weight) == race.layout.settings.weight
        and race.overestimated(int(weight))
    ),
    "does not promise the best way": lambda race: not race.is_shortest,
}
BOASTS = {
    "I look everywhere, so I never miss a way": lambda race: (
        race.is_shortest
        and {it for it, g in race.so_far.items() if g < race.best - SLACK} <= {*race.expanded}
    ),
    "I spread out evenly, and stop as soon as I see the flag": lambda race: (
        race.takes_the_lowest(lambda g, h: g)
        and [it for it in race.expanded if race.layout.goal in race.graph[it]] == race.expanded[-1:]
    ),
    "I always head straight for the flag": lambda race: race.takes_the_lowest(lambda g, h: h),
    r"I multiply my guess of the distance by ([\d.]+)\.": lambda race, weight: (
        race.takes_the_lowest(lambda g, h: g + float(weight) * h)
    ),
    "I count the way so far, and guess the rest": lambda race: race.takes_the_lowest(
        lambda g, h: g + h
    ),
    "Block me, and I will think again": lambda race: race.layout.settings.algorithm == "dstar-lite",
    r"Today my search is (.*)\.": lambda race, name: name == race.verdict.robot.method.name,
}
NUMBERS = {
    "^$": lambda race: True,
    "^the way so far$": lambda race: race.takes_the_lowest(lambda g, h: g),
    "^the distance to the flag$": lambda race: race.takes_the_lowest(lambda g, h: h),
    "plus its guess of the rest": lambda race: race.takes_the_lowest(lambda g, h: g + h),
    r"plus ([\d.]+) × its guess": lambda race, weight: race.takes_the_lowest(
        lambda g, h: g + float(weight) * h
    ),
}


@pytest.mark.parametrize(
    ("claims", "words_of"),
    [
        (REASONS, lambda race: debrief.reason(race.verdict)),
        (BOASTS, lambda race: rival_of(race.layout).boast),
        (NUMBERS, lambda race: rival_of(race.layout).number),
    ],
    ids=["reasons", "boasts", "numbers"],
)
def test_every_sentence_is_said_and_is_true_whenever_it_is(claims, words_of):
    said, untrue = set(), Counter()
    for race in races():
        words = words_of(race)
        ((claim, found),) = [(it, found) for it in claims if (found := re.search(it, words))]
        untrue[claim, race.layout.settings] += not claims[claim](race, *found.groups())
        said.add(claim)
    assert not +untrue and said == set(claims)


def test_the_count_of_places_looked_at_is_true():
    for race in races():
        if found := re.search(r"looked at ([\d,]+) (cell|place)", debrief.reason(race.verdict)):
            assert found[1] == str(len({*race.expanded})), race.layout.settings
            assert (found[2] == "cell") == (race.layout.space == "grid")


def test_the_cheaper_way_wins_a_race_and_the_rival_feels_it():
    rng, feelings = random.Random(5), set()
    for race in races():
        ends = race.layout.start, race.layout.goal
        way = nx.shortest_path(race.graph, *ends, rng.choice(["weight", lambda *_: rng.random()]))
        own, score = race.cost_of(way), scoring.route_score(race.level, way)
        title, detail, is_won, feeling = debrief.of_route(race.level, score, race.verdict)
        name, margin = rival_of(race.layout).name, debrief.figure(abs(own - race.cost))
        assert re.findall(r"took ([\d.]*\d)", detail)[0] == debrief.figure(own)
        assert re.findall(r"took ([\d.]*\d)", detail)[-1] == debrief.figure(race.cost)
        assert "steps" not in detail.partition(". ")[0] or own == len(way) - 1
        assert ("ring" in detail) <= (debrief.wrong_turn(race.level, way) is not None)
        assert ("as quick as" in debrief.aim(race.level, race.verdict)) == race.is_shortest
        if own < race.cost - SLACK:
            assert (title, is_won, feeling) == (f"You win by {margin}!", True, "dizzy")
        elif own > race.cost + SLACK:
            assert (title, is_won, feeling) == (f"{name} wins by {margin}", False, "gloating")
        else:
            assert is_won == race.is_shortest == (title == "Nobody can do better!")
            worked_hard = race.verdict.robot.expanded > 2 * (len(race.way) - 1)
            assert feeling == ("tired" if is_won and worked_hard else "calm")
        feelings.add(feeling)
    assert feelings == {"dizzy", "gloating", "tired", "calm"}


def test_what_is_said_of_crates_is_true():
    rng, titles = random.Random(8), set()
    for game, keys in [("fool", "algorithm: greedy|"), ("longest", "")] * 12:
        ours = finish(levels.ready(small(rng, game, 1, keys, ".....5#")))
        for cell in scoring.way_of(scoring.judge(ours).robot)[1:-1]:
            try:
                verdict = scoring.judge(ours, [cell])
            except LabError:
                continue
            stars = scoring.stars(ours, verdict.score, levels.base_score(ours))
            walk = nx.path_weight(
                peer_graph(ours.layout, [cell]), scoring.way_of(verdict.robot), "weight"
            )
            best = peer_distance(ours.layout, [cell])
            if game == "fool":
                result, worked = debrief.of_trap(ours, verdict, stars), walk > best
                assert result.title == (
                    f"Fooled by {walk - best:g}!" if worked else "Dash is not fooled"
                )
                assert (
                    f"where {best:g} would do" if worked else "no way is quicker"
                ) in result.detail
                assert result.feeling == ("dizzy" if worked else "gloating")
            else:
                result, worked = (
                    debrief.of_walls(ours, verdict.score, stars, ""),
                    best > peer_distance(ours.layout),
                )
                assert ("best possible!" in result.title) == (best == ours.par)
                assert worked or "slowed" not in result.title
                assert result.feeling == ("tired" if result.is_won else "gloating")
            assert re.search(rf"took {walk:g}\b", result.detail)
            titles.add(re.sub(r"\d+", "N", result.title))
    assert titles >= {
        "Fooled by N!",
        "Dash is not fooled",
        "The best possible!",
        "Star strolls home",
    }


def test_what_is_said_of_a_scout_is_true():
    rng, titles = random.Random(2), set()
    for clue in ["steps", "distance", "both"] * 20:
        ours = finish(levels.ready(small(rng, "scout", 1, f"clue: {clue}|", "....35#")))
        scout, layout, whim = Scout(ours), ours.layout, rng.choice([0, 9])
        while not scout.arrived:
            scout.pick(min(scout.open, key=lambda it: dist(it, layout.goal) + whim * rng.random()))
        own = nx.path_weight(peer_graph(layout), scout.way_to(layout.goal), "weight")
        title, detail, is_won, _ = debrief.of_scout(ours, scout, scoring.judge(ours))
        if own > (best := peer_distance(layout)):
            assert detail.startswith(f"Your way costs {own:g}, and the best {best:g}.")
            assert title == "There is a quicker way" and not is_won
        else:
            looks = len(scout.picks) - 1
            assert detail.startswith(f"You looked at {looks} cells. Up to {ours.par} earns")
            assert ("perfect" in title) == (looks <= ours.par) != ("too many" in title)
        titles.add(title)
    assert len(titles) == 3


def test_at_least_five_races_can_be_won():
    def margin(ours):
        way = scoring.way_of(scoring.judge(ours).robot)
        return nx.path_weight(peer_graph(ours.any_layout), way, "weight") - peer_distance(
            ours.any_layout
        )

    assert sum(margin(ours) >= 1 for ours in levels.of_game("route")) >= 5


def test_a_challenge_asks_only_to_match_a_proven_best():
    for ours in SHIPPED.values():
        worse = ours.par + (-1 if ours.walls else 1)
        assert debrief.dare(ours, worse).endswith("to beat")
        is_proven = levels.record()[ours.name]["proven"]
        assert debrief.dare(ours, ours.par).endswith("to match" if is_proven else "to beat")
