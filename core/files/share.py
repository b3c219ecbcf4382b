"""Share codes: a whole layout file, deflated, as one line of URL-safe text."""

import base64
import binascii
import re
import zlib
from dataclasses import replace

from core.errors import LabError
from core.files import layout_text
from core.layout import Layout
from core.spaces.draft import Draft
from core.spaces.source import MAX_BYTES, decode, within_limit

PREFIX = "astar1:"
SOURCE = "the share code"


def is_code(words: str) -> bool:
    """Return whether a text begins as a share code of this or any later version."""
    return bool(re.match(r"\s*astar\d+:", words, re.IGNORECASE))


def find_code(words: str) -> str | None:
    """Return the text from where a code begins, since a chat may have put words round it."""
    if is_code(words):
        return words
    found = re.search(r"[Aa](?i:star)\d+:(?=[\w-]{12})", words[:100_000])
    return words[found.start() :] if found else None


def write(layout: Layout) -> str:
    packed = zlib.compress(layout_text.write(layout).encode())
    code = PREFIX + base64.urlsafe_b64encode(packed).decode("ascii").rstrip("=")
    return within_limit(code, SOURCE)


def read(code: str) -> Draft:
    """Read a share code, ignoring any line breaks in it and whatever follows it."""
    version, _, body = code.strip().partition(":")
    if f"{version.lower()}:" != PREFIX:
        raise LabError(f"{SOURCE} does not begin {PREFIX}, so it needs a newer A* Lab")
    damaged = LabError(f"{SOURCE} is damaged or cut short; copy all of it again")
    unpacker = zlib.decompressobj()
    try:
        letters = re.sub(r"[^A-Za-z0-9+/_-]+", "", body)
        packed = base64.urlsafe_b64decode(letters[: len(letters) - (len(letters) % 4 == 1)] + "==")
        data = unpacker.decompress(packed, MAX_BYTES + 1)
    except (binascii.Error, zlib.error) as error:
        raise damaged from error
    if len(data) > MAX_BYTES:
        raise LabError(f"{SOURCE} unpacks to over 32 MB, which is the limit for a file")
    if not unpacker.eof:
        raise damaged
    return replace(layout_text.read(decode(data, SOURCE), SOURCE), own_form=False)
