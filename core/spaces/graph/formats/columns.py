"""Which columns of a table of edges hold the two ends, the cost and the direction."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.spaces.graph.formats.amounts import looks_numeric
from core.spreadsheets import Row, best_named, chosen, plain_words

ROLES = ("from", "to", "cost", "direction")
NOT_A_NODE = r"(?!.*\b(?:lat|latitude|lon|lng|long|longitude|x|y|time|date|cost|weight)\b)"
ENDS = {
    "from": ("from|source|src|start|origin|orig|tail|parent", "u|i|von|de|desde|origen|origem"),
    "to": ("to|target|dst|dest|destination|end|head|child", "v|j|nach|à|vers|hasta|destino"),
}
"""The first words name an end within any heading, and the second only when they stand alone."""
NAMES = {
    role: (f"{anywhere}|{alone}", rf"{NOT_A_NODE}.*\b(?:{anywhere})\b.*")
    for role, (anywhere, alone) in ENDS.items()
}
COST_NAMES = (
    r"(?:edge )?(?:cost|weight|w|wt)",
    r"(?!.*\b(?:max|limit|speed|per|km h|stamp|reverse|id|start|end)\b).*\b(?:costs?|weights?"
    r"|distances?|dist|length|len|time|duration|km|miles|met(?:re|er)s|min|mins|minutes|seconds"
    r"|hours|price|fare|kosten|entfernung|distancia|distância|coût"
    r"|peso|poids|gewicht|costo|coste|custo)\b.*",
)
REVERSE = re.compile(r"^(?:reverse |rev |backward |r(?=cost))| (?:reverse|back|backward)$")
ID = re.compile(
    r"|.*\b(?:id|fid|gid|osmid|key|index|idx|no|nr|number|code|unnamed)\b.*"
    r"|edge|row|line|route|type|class|zone|year|date|timestamp"
)
"""This matches the headings of numbers that only tell one thing from another."""

BOTH, FORWARD, BACKWARD = "both", "forward", "backward"
WAYS = {
    **dict.fromkeys(("undirected", "mutual", "two-way", "two way", "twoway", "both"), BOTH),
    **dict.fromkeys(("bidirectional", "<->", "--", "↔"), BOTH),
    **dict.fromkeys(("directed", "one-way", "one way", "oneway", "forward", "->", "→"), FORWARD),
    **dict.fromkeys(("unidirectional", "-->"), FORWARD),
    **dict.fromkeys(("backward", "reverse", "<-", "←"), BACKWARD),
}
YES, NO = ("true", "yes", "y", "t", "1"), ("false", "no", "n", "f", "0")
ONE_WAY = r"(?:is )?(?:directed|one ?way|unidirectional)"
TWO_WAY = r"(?:is )?(?:undirected|two ?way|both(?: ways| directions)?|bi ?directional|symmetric)"
DIRECTION_NAMES = (f"{ONE_WAY}|{TWO_WAY}", r"(?:edge )?(?:direction|dir|directionality|arrows)")


def ways_under(heading: str) -> Mapping[str, str]:
    """Return what each value of a column of directions means. Yes and no depend on its heading."""
    if re.fullmatch(ONE_WAY, name := plain_words(heading)):
        answers = dict.fromkeys(YES, FORWARD) | dict.fromkeys(NO, BOTH)
        return WAYS | answers | {"": BOTH, "-1": BACKWARD}
    if re.fullmatch(TWO_WAY, name):
        return WAYS | dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
    if name == "arrows":  # As vis.js has them.
        return WAYS | {"to": FORWARD, "from": BACKWARD, "": BOTH}
    return WAYS


def named_ends(headings: Sequence[str], taken: Sequence[int | None] = ()) -> list[list[int]]:
    """Return the columns whose headings name the first end, and those that name the second."""
    firsts, seconds = (best_named(headings, NAMES[role], taken) for role in ("from", "to"))
    if firsts and seconds:
        return [firsts, seconds]
    free = {plain_words(heading): i for i, heading in enumerate(headings) if i not in taken}
    pairs = [
        (column, free[twin])
        for name, column in free.items()
        for one, other in ("12", "ab")  # As in stop1 and stop2.
        if (twin := re.sub(rf"\b{one}\b", other, name)) != name and twin in free
        if len(name) > 1 and re.match(NOT_A_NODE, name)
    ]
    return [[pair[end] for pair in pairs] for end in (0, 1)] if pairs else [firsts, seconds]


@dataclass(frozen=True)
class Columns:
    """A table's headings and rows. A table with no headings has their numbers instead."""

    headings: Sequence[str]
    rows: Sequence[Row]
    is_headed: bool = True

    def values(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cells[column])]

    @cached_property
    def numeric(self) -> list[int]:
        """In these columns at least half of the filled cells are numbers."""
        samples = (self.values(column)[:500] for column in range(len(self.headings)))
        return [i for i, c in enumerate(samples) if c and 2 * sum(map(looks_numeric, c)) >= len(c)]

    def candidates(self, said: Mapping[str, str]) -> dict[str, Sequence[int | None]]:
        """Return the columns that could have each role, likeliest first. None is for no column."""
        found: dict[str, Sequence[int | None]] = {
            role: [column] for role, column in chosen(self.headings, said, ROLES).items()
        }

        def taken() -> list[int | None]:
            return [each[0] for each in found.values() if len(each) == 1]

        if "direction" not in found:
            found["direction"] = self._directions(taken())
        for role, named in zip(("from", "to"), named_ends(self.headings, taken()), strict=True):
            if named and role not in found:
                found[role] = named
        if unnamed := [role for role in ("from", "to") if role not in found]:
            guessed = self._ends_by_position(unnamed, taken(), "cost" in found)
            is_half_named = len(unnamed) == 1 and not {"from", "to"} & said.keys()
            found |= {role: [*it, None] if is_half_named else it for role, it in guessed.items()}
        if "cost" not in found:
            ends = [found["from"][0], found["to"][0]]
            found["cost"] = self._costs([*taken(), *ends])
        return {role: found[role] for role in ROLES}

    def _directions(self, taken: Sequence[int | None]) -> Sequence[int | None]:
        free = [column for column in range(len(self.headings)) if column not in taken]
        worded = [
            column
            for column in free
            if (cells := {cell.lower() for cell in self.values(column)}) & WAYS.keys()
            and (cells <= WAYS.keys() or cells & {"directed", "undirected"})
        ]
        named = [c for c in best_named(self.headings, DIRECTION_NAMES, taken) if self.values(c)]
        return sorted({*worded, *named}) or [None]

    def _ends_by_position(
        self, roles: Sequence[str], taken: Sequence[int | None], has_cost: bool
    ) -> dict[str, Sequence[int | None]]:
        """Return the columns that are left. They are settled if only a cost can follow them."""
        free = [column for column in range(len(self.headings)) if column not in taken]
        left = [c for c in free if not (self.is_headed and self._is_id(c))]
        left = left if len(left) >= len(roles) else free
        if not has_cost and len(left) == len(roles) + 1:
            named = [c for c in best_named(self.headings, COST_NAMES) if c in left]
            numbers = [c for c in left if c in self.numeric]
            is_plain = len(numbers) == 1 or (left[-1] in numbers and not self.is_headed)
            if len(costs := named or (numbers[-1:] if is_plain else [])) == 1:
                left = [c for c in left if c != costs[0]] if named or costs[0] != 0 else left
        if len(left) == len(roles):
            return {role: [column] for role, column in zip(roles, left, strict=True)}
        return {role: left[turn:] + left[:turn] for turn, role in enumerate(roles)}

    def _is_id(self, column: int) -> bool:
        return bool(ID.fullmatch(plain_words(self.headings[column])))

    def _costs(self, taken: Sequence[int | None]) -> Sequence[int | None]:
        """Return the columns named as costs, or else those of numbers that are not ids."""
        if named := best_named(self.headings, COST_NAMES, taken):
            return named
        numbers = [c for c in self.numeric if c not in taken and not self._is_id(c)]
        counting = [list(map(str, range(n, n + len(self.rows)))) for n in (0, 1)]
        if len(numbers) == 1 and self.is_headed and len(self.rows) > 3:
            return [None, *numbers] if self.values(numbers[0]) in counting else numbers
        return numbers or [None]

    def there_and_back(self, cost: int | None) -> tuple[int, int] | None:
        """Return a column of costs and its twin for the way back, as pgRouting's tables have.

        The pair that has the given column is preferred.
        """
        names = [*map(plain_words, self.headings)]
        pairs = {
            names.index(there): back
            for back, name in enumerate(names)
            if (there := REVERSE.sub("", name)) != name and there in names
        }
        return min(pairs.items(), key=lambda pair: pair[0] != cost, default=None)

    def is_about_nodes(self) -> bool:
        """Return whether each row is a name and then only numbers, such as its h or its place."""
        names = self.values(0)
        is_named = len(names) > 1 and not any(map(looks_numeric, names))
        is_numbers = self.numeric == [*range(1, len(self.headings))]
        return is_named and is_numbers and not all(named_ends(self.headings))
