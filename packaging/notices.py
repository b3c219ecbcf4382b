"""The licences of all that an executable holds. Anything packed without one stops the build."""

import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path, PureWindowsPath
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

HERE = Path(__file__).parent
PROJECT = tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))["project"]
NATIVE: dict[str, dict[str, Any]] = tomllib.loads((HERE / "native.toml").read_text("utf-8"))
LICENCE_FILE = re.compile(r"licen[cs]e|copying|lgpl|^notice", re.IGNORECASE)
LIBRARY_OR_FONT = re.compile(
    r"\.(dll|dylib|so(\.\d+)*|[ot]t[fc]|woff2?|pf[ab]|pcf|bdf|fon|dfont)(\.gz)?$", re.IGNORECASE
)
PREFACE = """\
pygame-ce is under the GNU LGPL 2.1, printed below with its own files. Its source is at
https://github.com/pygame-community/pygame-ce, and `sh packaging/build.sh` in A* Lab's source
rebuilds this program, with a changed pygame-ce if you wish.

The native libraries and fonts in this program:
"""
Entry = tuple[str, str, str]
"""As PyInstaller lists what it packs: the name inside, the source file, and the kind."""


def text(modules: Iterable[Entry], files: Iterable[Entry]) -> str:
    files = list(files)
    packages = distributions(PROJECT["dependencies"]) | {"pyinstaller"}
    _refuse_undeclared([*modules, *(file for file in files if file[2] == "EXTENSION")], packages)
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(file for place in places for file in sorted(place.glob("LICENSE*.txt")))
    texts = [("A* Lab", HERE.parent / "LICENSE"), ("Python", python)]
    lines = [PREFACE]
    for name, held in libraries(files).items():
        library = NATIVE[name]
        texts += [(name, HERE / "licences" / file) for file in library.get("texts", [])]
        words = [f"{name} ({', '.join(sorted(held))}): {library['licence']}."]
        if package := library.get("package"):
            own = _licence_files(package) if package in packages else []
            if not any(library["quote"] in _read(file) for file in own):
                raise SystemExit(f"{package} does not bring the licence of {name}")
            words.append(f"Its text is with {package}'s.")
        lines.append(" ".join([*words, library.get("notice", "")]).strip())
    for name in sorted(packages):
        texts += [(f"{name} {metadata.version(name)}", file) for file in _licence_files(name)]
    sections = [f"----- {name}: {file.name} -----\n\n{_read(file)}" for name, file in texts]
    return "\n\n".join(["\n".join(lines), *sections])


def distributions(requirements: Iterable[str]) -> set[str]:
    """What these need on this system, and all that those need in turn."""
    waiting = [(line, "") for line in requirements]
    seen: set[tuple[str, str]] = set()
    while waiting:
        line, asked = waiting.pop()
        needed = Requirement(line)
        if needed.marker and not needed.marker.evaluate({"extra": asked}):
            continue
        name = canonicalize_name(needed.name)
        for extra in ("", *needed.extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(further, extra) for further in metadata.requires(name) or []]
    return {name for name, _ in seen}


def libraries(files: Iterable[Entry]) -> dict[str, set[str]]:
    """The names of the packed libraries and fonts, under their entries in native.toml."""
    found: dict[str, set[str]] = {}
    unlisted = []
    for inside, _, kind in files:
        if kind in ("BINARY", "EXTENSION") or (kind == "DATA" and LIBRARY_OR_FONT.search(inside)):
            file = PureWindowsPath(inside).name  # It takes either kind of slash.
            stem = re.split(r"[-.]", file.lower().removeprefix("lib"))[0]
            names = [n for n in NATIVE if any(fnmatchcase(stem, p) for p in NATIVE[n]["files"])]
            if kind == "EXTENSION":  # Its package brings its own licence, but not what it embeds.
                names = [name for name in names if stem.startswith("_")]
            elif not names:
                unlisted.append(inside)
            for name in names:
                found.setdefault(name, set()).add(file)
    if unlisted:
        raise SystemExit(f"packaging/native.toml has no licence for {', '.join(sorted(unlisted))}")
    return {name: found[name] for name in NATIVE if name in found}


def _refuse_undeclared(modules: Iterable[Entry], packages: set[str]) -> None:
    """PyInstaller follows optional imports into whatever else happens to be installed."""
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name, _, _ in modules}
    packed = {canonicalize_name(owner) for top in tops for owner in owners.get(top, [])}
    if strangers := sorted(packed - packages - {PROJECT["name"]}):
        raise SystemExit(
            f"{', '.join(strangers)} would be packed with no licence: "
            "list it in pyproject.toml's dependencies, or in packaging/unused.py"
        )


def _licence_files(name: str) -> list[Path]:
    """From the installed package, so that each text matches the version packed."""
    listed = [file for file in metadata.files(name) or [] if LICENCE_FILE.search(file.name)]
    found = [Path(str(file.locate())) for file in listed if file.suffix not in (".py", ".pyc")]
    if not found:
        raise SystemExit(f"{name} has no licence file to pack")
    return found


def _read(file: Path) -> str:
    return file.read_text("utf-8", "replace")
