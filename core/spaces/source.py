"""Getting a file's text, within the limit on its size."""

from pathlib import Path

from core.errors import LabError, fault, quoted

MAX_BYTES = 32 * 1024 * 1024
MAX_LINES = 200_000
TOO_LARGE = "is over 32 MB, which is the limit for a file"


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)  # A pipe claims a size of 0.
            if len(data) <= MAX_BYTES:
                return data
    except OSError as error:
        raise LabError(f"{path}: cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise LabError(f"{quoted(str(path))} cannot be the name of a file") from error
    raise LabError(f"{path} {TOO_LARGE}")


def decode(data: bytes, source: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise fault(source, line, "this is not UTF-8 text; save the file as UTF-8") from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def within_limit(text: str, what: str) -> str:
    """Return text that is about to be written, unless it would be too large to read back."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise LabError(f"{what} {TOO_LARGE}, so it could not be opened again")
    return text


def lines_of(text: str, source: str, most: int = MAX_LINES) -> list[str]:
    if len(text) > MAX_BYTES:
        raise LabError(f"{source} {TOO_LARGE}")
    if max(text.count("\n"), text.count("\r")) > most:
        raise fault(source, most + 1, f"a file can have at most {most:,} lines")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
