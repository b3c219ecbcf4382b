"""Tells what a Python file defines by parsing it, and never by running it."""

import ast
import warnings
from pathlib import Path

MOST_BYTES = 1 << 20
PROBLEM = ({"start"}, {"goal", "is_goal"}, {"neighbours", "neighbors"})


def parsed(file: Path) -> ast.Module | None:
    """Return the tree of a `.py` file, or None if it is not one that Python could run."""
    try:
        if file.suffix.lower() != ".py" or not file.is_file() or file.stat().st_size > MOST_BYTES:
            return None
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def defines_problem(file: Path) -> bool:
    """Return whether a file has a start, a goal and neighbours, and no search of its own."""
    names: set[str] = set()
    for statement in tree.body if (tree := parsed(file)) else ():
        if isinstance(statement, ast.FunctionDef):
            if _is_search(statement):
                return False
            names.add(statement.name)
        elif isinstance(statement, ast.ImportFrom):
            names |= {each.asname or each.name for each in statement.names}
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            named = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
            names |= {each.id for each in named if isinstance(each.ctx, ast.Store)}
    return all(names & either for either in PROBLEM)


def _is_search(function: ast.FunctionDef) -> bool:
    arguments = [each.arg for each in function.args.args]
    loops = any(isinstance(each, ast.While) for each in ast.walk(function))
    return loops and len(arguments) > 1 and any("start" in name for name in arguments)
