"""What an executable may hold, and that the program runs on what is left in."""

import importlib
import re
import subprocess
import sys
from importlib import metadata

import pytest

from tests.support import ROOT

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(ROOT / "packaging")
    glibc, notices, unused = map(importlib.import_module, ("glibc", "notices", "unused"))


def packed(*names, kind="BINARY"):
    return [(name, "", kind) for name in names]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("pygame/freesansbold.ttf", "DATA"),
        ("pygame\\SDL2_mixer.dll", "BINARY"),
        ("libxmp.dll", "DATA"),
        ("libzmq.so.5", "BINARY"),
        ("pygame/.dylibs/libmpg123.0.dylib", "BINARY"),
        ("Other.framework/Other", "BINARY"),
    ],
)
def test_a_library_or_font_with_no_licence_stops_the_build(name, kind):
    with pytest.raises(SystemExit, match=re.escape(name)):
        notices.text([], packed("SDL2.dll") + packed(name, kind=kind))


@pytest.mark.parametrize(
    "name", ["pygame\\SDL2_ttf.dll", "a.libs/libSDL2_ttf-2-284e37d6.0.so.0", "libSDL2_ttf-2.dylib"]
)
def test_a_library_is_known_on_every_system_with_what_is_inside_it(name):
    assert list(notices.libraries(packed(name))) == ["SDL_ttf", "FreeType", "HarfBuzz"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' wheels hold fewer libraries")
def test_every_listed_library_has_its_text():
    names = [library["files"][0].replace("*", "") for library in notices.NATIVE.values()]
    text = notices.text([], packed(*names))
    assert all(f"\n{name} (" in text for name in notices.NATIVE)
    for file in (ROOT / "packaging" / "licences").iterdir():
        assert file.read_text("utf-8") in text, file.name


def test_the_shipped_fonts_are_listed():
    files = packed(*(file.name for file in (ROOT / "assets").iterdir()), kind="DATA")
    assert "Inter" in notices.libraries(files)


def test_a_package_that_stops_bringing_a_licence_stops_the_build(monkeypatch):
    monkeypatch.setitem(notices.NATIVE["libpng"], "quote", "words that are in no licence")
    with pytest.raises(SystemExit, match="libpng"):
        notices.text([], packed("libpng16.dll"))


def test_a_dependency_brings_its_licence_and_those_of_its_own(monkeypatch):
    modules = packed("pluggy._hooks", "json", "game.app", kind="PYMODULE")
    with pytest.raises(SystemExit, match="^pluggy would be packed"):
        notices.text(modules, [])
    more = ["pytest>=8", "absent; sys_platform == 'none'"]
    monkeypatch.setitem(notices.PROJECT, "dependencies", notices.PROJECT["dependencies"] + more)
    assert f"----- pluggy {metadata.version('pluggy')}: " in notices.text(modules, [])


def test_the_program_and_its_dependencies_import_without_what_is_left_out():
    needed = notices.distributions(notices.PROJECT["dependencies"])
    modules = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and needed & set(map(notices.canonicalize_name, owners))
    ]
    for package in ("core", "game"):
        files = (file.relative_to(ROOT) for file in (ROOT / package).rglob("[!_]*.py"))
        modules += [".".join(file.with_suffix("").parts) for file in files]
    modules = [name for name in modules if ".kernel.grid_" not in name]  # Sources for Cython.
    code = f"import sys; sys.modules |= dict.fromkeys({unused.MODULES}); import {','.join(modules)}"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert "pygame" in modules and (done.returncode, done.stderr) == (0, "")


def test_nothing_needs_the_font_or_the_picture_libraries_that_are_left_out():
    """`SysFont` falls back on pygame's font; `match_font` says when there is no match."""
    needs = re.compile(r"SysFont\(|Font\((None|\)|size=)|pygame\.image\.(load|save)(_extended)?\(")
    files = (ROOT / "game").rglob("*.py")
    assert [file.name for file in files if needs.search(file.read_text("utf-8"))] == []


def test_only_the_systems_own_libraries_are_left_to_it():
    left = ["libX11.so.6", "libstdc++.so.6", "ucrtbase.dll", "API-MS-Win-core-file-l1-1-0.dll"]
    kept = ["pillow.libs/libXau-154567c4.so.6.0.0", "libz.so.1", "VCRUNTIME140.dll"]
    assert list(filter(unused.SYSTEM_LIBRARY.fullmatch, left + kept)) == left


def test_the_glibc_needed_is_the_newest_that_any_part_names():
    assert glibc.needed([b"\0GLIBC_2.2.5\0GLIBC_2.9\0", b"\0GLIBC_2.28\0GLIBCXX_3.4\0"]) == (2, 28)


@pytest.mark.parametrize(
    "name", ["osmium/_osmium.cpython-311-darwin.so", "osmium\\_osmium.cp311-win_amd64.pyd"]
)
def test_what_is_compiled_into_osmium_gets_its_notices_with_no_lz4_beside_it(name):
    found = notices.libraries(packed(name, "pygame/zlib.so", kind="EXTENSION"))
    assert list(found) == ["libosmium, protozero and pybind11"]
