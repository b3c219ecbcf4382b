"""Loads a person's file as Python would from its own folder, though not as `__main__`."""

import sys
from importlib.machinery import FrozenImporter, ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

OURS = ("assets", "core", "game", "layouts")


class _TheirsFirst:
    """Without this, our `layouts` package would beat their folder with no `__init__.py`."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.folder]) if name in OURS else None


def make_way(folder: str) -> None:
    """Put a folder first, and forget each loaded module that it has one of its own for."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, folder)
    sys.meta_path.insert(0, _TheirsFirst(folder))
    tops = {name.partition(".")[0] for name in sys.modules}
    for top in tops - {"__main__", *sys.builtin_module_names}:
        theirs = PathFinder.find_spec(top, [folder])
        if theirs and (top in OURS or (theirs.origin and not FrozenImporter.find_spec(top))):
            for name in [name for name in sys.modules if name.partition(".")[0] == top]:
                del sys.modules[name]


def blank_module(file: Path) -> ModuleType:
    """Return an empty module for a file. Dataclasses need to find it in `sys.modules`."""
    module = ModuleType("__guest__" if file.stem in sys.modules else file.stem)
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    return module
