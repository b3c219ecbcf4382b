"""Guesses which function is the search, and what each of its parameters is for, from names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

Parameters = Sequence[tuple[str, bool]]
"""Each parameter has a name, and is either needed or has a default."""

WRAPPER = "search_for_lab"
"""A function of this name is always the one to test."""
A_STAR = r"a_*star|a_*estrel|a_*etoile"
SEARCH = r"search|path|solve|find|plan|route|run|compute"
OTHER_METHOD = r"bfs|dfs|dijk|greedy|breadth|depth|ucs|uniform|ida"
HELPER = r"^_|draw|print|show|plot|visual|animat|reconstruct|neighbo|heuristic|^test|^main$"
NAMES = {
    "is-goal": r"is_?goal.*|goal_?(test|fn|func.*|reached)|is_?(end|target|done)|success",
    "neighbours": r".*(neighbo|successor|adjacent|children|expand).*|succ|nbrs|next_states",
    "heuristic": r".*(heur|estimate).*|h|hs|h_?(fn|func.*|values?|table)",
    "cost": r".*(cost|weight|dist).*",
    "false": r".*(diag|verbose|debug|allow|show|visuali[sz]e|animate).*",
    "callback": r"draw.*|.*callback.*|on_.*",
    "walls": r".*(obstacle|wall|blocked|barrier)s?(_?(set|list|cells))?",
    "width": r"(.*_)?width|w|(n|n_|num_|grid_)?col(umn)?s|m",
    "height": r"(.*_)?height|(n|n_|num_|grid_)?rows|n",
    "size": r"(.*_)?(size|shape|dims?|dimensions|bounds)",
    "start": r".*(start|src|source|begin|init|origin|entr).*|from.*|s|st|a|s_?[xyrcij]",
    "goal": r".*(goal|end|dest|dst|target|finish|exit|final|stop).*|to(_.*)?|[bet]|[get]_?[xyrcij]",
    "maze": r".*(maze|grid|map|board|matrix|world|field|array|level|graph|terrain|labyr).*|arr|mat",
}
GRAPH = r".*graph.*|adj.*|edges|network|g"
MAIN = ("maze", "start", "goal")
NUMBERS = ("start0", "start1", "goal0", "goal1")


def likeliest(callables: Mapping[str, Parameters], named: str) -> list[str]:
    """Return the names that may be the search, best first. Beside an A*, its rivals never are."""

    def has(pattern: str, name: str) -> bool:
        return bool(re.search(pattern, name, re.IGNORECASE))

    def rank(name: str) -> tuple[bool, ...]:
        last = name.rpartition(".")[2]
        is_class = any(other.startswith(f"{name}.") for other in callables)
        likely = has(A_STAR, last), has(A_STAR, name), has(SEARCH, last)
        return name != WRAPPER, is_class, has(HELPER, last), *(not each for each in likely)

    names = list(callables)
    if named:
        names = [name for name in names if named in (name, *name.split("."))]
    elif any(has(A_STAR, name) for name in names):
        names = [name for name in names if has(A_STAR, name) or not has(OTHER_METHOD, name)]
    return sorted(names, key=rank)


def role_of(name: str) -> str:
    return next((role for role, form in NAMES.items() if re.fullmatch(form, name.lower())), "")


def arguments(parameters: Parameters) -> list[tuple[str, ...]]:
    """Return the ways in which to give each parameter a role, the likeliest first."""
    names = [name.lower() for name, _ in parameters]
    roles = [role_of(name) for name in names]
    if "width" in roles and "height" not in roles and "h" in names:
        roles[names.index("h")] = "height"
    if ("width" in roles) != ("height" in roles):  # A lone `m` or `n` is something else.
        roles = ["" if role in ("width", "height") else role for role in roles]
    needed = [is_needed for _, is_needed in parameters]
    graphs = [
        "graph" if re.fullmatch(GRAPH, n) else role for n, role in zip(names, roles, strict=True)
    ]
    ways = [*_on_graphs(graphs, needed), *_on_grids(roles, needed)]
    if not {"neighbours", "graph"} & {*graphs}:
        ways.sort(key=lambda way: "maze" not in way and "walls" not in way)
    other_way = {"width": "height", "height": "width"}
    both = ((way, tuple(other_way.get(role, role) for role in way)) for way in ways)
    return list(dict.fromkeys(way for pair in both for way in pair))


def _on_graphs(roles: list[str], needed: list[bool]) -> Iterator[tuple[str, ...]]:
    own = ("start", "goal", "is-goal", "neighbours", "graph", "heuristic", "cost")
    if "neighbours" in roles or "graph" in roles:
        pairs = zip(roles, needed, strict=True)
        way = tuple(role if role in own else "none" if n else "default" for role, n in pairs)
        if "start" in way and {"goal", "is-goal"} & {*way}:
            yield way
    if not {"maze", "graph"} & {*roles} and sum(needed) <= 4 <= len(roles):
        yield "start", "goal", "neighbours", "heuristic", *["default"] * (len(roles) - 4)


def _on_grids(roles: list[str], needed: list[bool]) -> Iterator[tuple[str, ...]]:
    if "neighbours" in roles and "maze" not in roles:
        return
    fixed = {"cost": "one", "neighbours": "none", "is-goal": "none"}
    base = [
        fixed.get(role, role) if is_needed or role in (*MAIN, "width", "height") else "default"
        for role, is_needed in zip(roles, needed, strict=True)
    ]
    if "walls" in roles and "maze" not in roles:
        base[roles.index("walls")] = "walls"
        yield from _filled(base, needed, MAIN[1:])
        base[roles.index("walls")] = "maze"
    yield from _filled(base, needed, MAIN)


def _filled(
    base: list[str], needed: list[bool], main: tuple[str, ...]
) -> Iterator[tuple[str, ...]]:
    """Share the main roles among the parameters that have one by name, or have none at all."""
    free = [index for index, role in enumerate(base) if role in ("", *MAIN)]
    if len(free) == len(main) + 2:  # The flags may come as four numbers.
        for maze in (free[0], free[-1]) if "maze" in main else (None,):
            numbers = iter(NUMBERS)
            given = {index: "maze" if index == maze else next(numbers) for index in free}
            yield tuple(given.get(index, role) for index, role in enumerate(base))

    def agreement(places: tuple[int, ...]) -> int:
        return sum(base[place] == role for place, role in zip(places, main, strict=True))

    orders = sorted(permutations(free[:7], len(main)), key=agreement, reverse=True)
    for places in orders[: 1 if orders and agreement(orders[0]) == len(main) else 6]:
        given = dict(zip(places, main, strict=True))
        for spare in ("none", "list", "one"):
            yield tuple(
                given.get(index, (spare if needed[index] else "default") if index in free else role)
                for index, role in enumerate(base)
            )
