"""What can be learnt of a search by reading its source. These are only hints, for probing."""

import ast
import re
from collections import Counter
from contextlib import suppress
from itertools import permutations, product
from math import inf
from pathlib import Path
from typing import Any

from core.guest.parsing import defines_problem, parsed
from core.tester.signatures import A_STAR

USUAL_VALUES: tuple[tuple[Any, Any], ...] = (
    *((1, 0), (0, 1), ("#", "."), ("#", " "), ("1", "0"), ("0", "1"), (100, 0), (255, 0)),
    *((0, 255), (-1, 0), (-1, 1), (inf, 1), (None, 1), (True, False), (False, True)),
)
"""Each is a wall's value and a floor's."""
EDGE = re.compile(r"(?<![\[\w.])(0|-1)(?![\]\w.])|len\(|shape|size|width|height|rows|cols", re.I)
"""A comparison with any of these may be a check of the maze's edge."""


def holds_search(file: Path) -> bool:
    """Return whether a file seems to define a search of its own, without running it."""
    for node in Source(file).nodes:
        if isinstance(node, ast.FunctionDef) and node.args.args:
            loops = any(isinstance(each, ast.While) for each in ast.walk(node))
            if loops or re.search(f"{A_STAR}|search", node.name, re.IGNORECASE):
                return not defines_problem(file)
    return False


class Source:
    def __init__(self, file: Path | None) -> None:
        self.tree = (file and parsed(file)) or ast.Module([], [])
        self.nodes = list(ast.walk(self.tree))

    def constants(self) -> list[Any]:
        """Return numbers and short strings: first those that are compared or named, then others."""
        counts = Counter[Any]()
        for node in self.nodes:
            weight = 10_000 if isinstance(node, ast.Compare | ast.Assign | ast.arguments) else 1
            for child in ast.iter_child_nodes(node):
                for part in getattr(child, "elts", [child]):
                    with suppress(ValueError, TypeError):
                        value = (
                            ast.literal_eval(part)
                            if isinstance(part, ast.Constant | ast.UnaryOp)
                            else None
                        )
                        if type(value) in (int, float) or (
                            type(value) is str and 0 < len(value) < 9
                        ):
                            counts[value] = max(counts[value], weight) + 1
        return [value for value, _ in counts.most_common() if value != "__main__"]

    def values(self) -> list[tuple[Any, Any]]:
        """Return pairs of a wall's value and a floor's, the likeliest first."""
        own = self.constants()[:14]
        pairs = [*USUAL_VALUES[:4]]
        for value in own:
            others = (".", " ", "#") if isinstance(value, str) else (0, 1)
            pairs += [pair for other in others for pair in ((value, other), (other, value))]
        pairs += USUAL_VALUES[4:]
        pairs += [(a, b) for a, b in permutations(own[:8], 2) if type(a) is type(b)]
        return list({repr(pair): pair for pair in pairs if pair[0] != pair[1]}.values())

    def sizes(self, numbers: list[int]) -> list[tuple[int, int]]:
        """Return the sizes of maze that the source's constants, or these others, may have fixed."""
        every = dict.fromkeys([*numbers, *self.constants()])
        sides = [side for side in every if type(side) is int and 4 <= side <= 100][:5]
        return list(product(sides, sides))

    def fractions(self) -> list[float]:
        """Return the constants between 1 and 2, any of which may be a diagonal's cost."""
        numbers = [value for value in self.constants() if not isinstance(value, str)]
        tenths = [value / 10 for value in numbers if value == 15 and 10 in numbers]
        return [value for value in numbers + tenths if 1 < value < 2][:4]

    @property
    def rounded_root_2(self) -> float | None:
        """This is the source's own figure for √2, such as 1.41, or 1.4 if it has 10 and 14."""
        figures = [*self.fractions(), *[1.4] * ({10, 14} <= {*self.constants()})]
        return next((figure for figure in figures if 1.4 <= figure < 1.42), None)

    def borders(self) -> list[bool]:
        """Return whether mazes need a border of walls, as they do if nothing checks an edge."""
        for node in self.nodes:
            if isinstance(node, ast.Compare):
                sides = " ".join(map(ast.unparse, (node.left, *node.comparators)))
                is_order = not isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn)
                if EDGE.search(sides) and (is_order or "range" in sides):
                    return [False]
        text = ast.unparse(self.tree)
        if not text:
            return [False]
        may_check = re.search(r"len\([\w.]+\[|shape|IndexError", text)
        return [False, True] if may_check else [True, False]

    def sets_globally(self, name: str) -> bool:
        """Return whether a name is set or imported anywhere outside functions and classes."""
        for statement in self.tree.body:
            is_inner = isinstance(statement, ast.FunctionDef | ast.ClassDef)
            for node in ast.walk(statement):
                if isinstance(node, ast.Global) and name in node.names:
                    return True
                if isinstance(node, ast.alias) and (node.asname or node.name).split(".")[0] == name:
                    return True
                stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                if stored and not is_inner and ast.unparse(node) == name:
                    return True
        return False
