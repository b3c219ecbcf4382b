"""Runs a person's file a statement at a time, so that a demo in it cannot spoil the test."""

import __future__

import ast
import sys
from collections.abc import Collection, Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from core.guest.child import Host
from core.guest.loading import blank_module
from core.tester.child.timer import Late, limited

DRAWING = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "cv2", "tkinter", "turtle", "IPython")
DEMO_SECONDS, IMPORT_SECONDS, LONGEST_PAUSE = 0.5, 4.0, 2.0
EMPTY = ("[]", "{}", "set()", "dict()", "list()")


class Nothing(ModuleType):
    """This stands in for a library that draws, and for all that it holds and returns."""

    __path__: list[str] = []
    __all__: list[str] = []

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> "Nothing":
        return self

    __getitem__ = __setitem__ = __call__

    def __iter__(self) -> Iterator["Nothing"]:
        return iter((self, self))  # As in `figure, axes = plt.subplots()`.


class _NoDrawing:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name.partition(".")[0] in DRAWING else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Nothing(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _skip_pauses() -> None:
    """An animation's pauses would make a right search look as if it never ends."""
    time: Any = import_module("time")
    sleep = time.sleep
    time.sleep = lambda seconds: sleep(seconds) if seconds > LONGEST_PAUSE else None


def load(host: Host, skipped_lines: Collection[int]) -> tuple[ModuleType, list[str], CodeType]:
    """Return the module, what failed in it, and code that empties its global collections."""
    sys.meta_path.insert(0, _NoDrawing())
    _skip_pauses()
    tree = ast.parse(host.file.read_bytes(), str(host.file))
    flags = compile(tree, host.file, "exec").co_flags & __future__.annotations.compiler_flag

    def compiled(statements: list[ast.stmt]) -> CodeType:
        code: CodeType = compile(ast.Module(statements, []), host.file, "exec", flags)
        return code

    module, faults, patience = blank_module(host.file), [], DEMO_SECONDS
    for statement in tree.body:
        if statement.lineno in skipped_lines:
            continue
        host.send(statement.lineno)  # If this one ends the process, the parent knows which it was.
        imports = any(isinstance(n, ast.Import | ast.ImportFrom) for n in ast.walk(statement))
        try:
            with limited(IMPORT_SECONDS if imports else patience):
                exec(compiled([statement]), vars(module))
        except Late:
            patience = max(patience / 2, 0.05)
        except BaseException as error:
            faults.append(f"line {statement.lineno}: {host.explain(error)[3]}")
    return module, faults, compiled(emptying(tree))


def emptying(tree: ast.Module) -> list[ast.stmt]:
    """Return the statements that set global variables to empty collections."""
    return [
        each
        for each in tree.body
        if isinstance(each, ast.Assign | ast.AnnAssign)
        and each.value
        and all(ast.unparse(part) in EMPTY for part in getattr(each.value, "elts", [each.value]))
    ]
