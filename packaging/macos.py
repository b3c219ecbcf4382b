"""The oldest macOS that an app can run on is the newest that any of its libraries asks for."""

from collections.abc import Iterable

BUILD_VERSION, VERSION_MIN_MACOSX = 0x32, 0x24
"""These are the two Mach-O load commands that state it."""


def needed(files: Iterable[str]) -> str:
    from macholib.MachO import MachO  # PyInstaller brings it on macOS.

    versions = [
        command.minos if load.cmd == BUILD_VERSION else command.version
        for file in files
        if file.endswith((".so", ".dylib"))
        for header in MachO(file).headers
        for load, command, _ in header.commands
        if load.cmd in (BUILD_VERSION, VERSION_MIN_MACOSX)
    ]
    newest = int(max(versions))
    return f"{newest >> 16}.{newest >> 8 & 255}"
