"""Inter, and the system's own fonts for whatever Inter lacks."""

import io
import unicodedata
import warnings
from functools import cache, lru_cache
from importlib import resources

import pygame

INTER = ""
"""Where a font's path is expected, the empty string means the bundled Inter."""
SAMPLE_PIXELS = 16
NO_CHARACTER = "\U0010ffff"

# How their names begin, on Windows, macOS and Linux. The first that has a character draws it.
SYSTEM_FONTS = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),
    *("segoeuisymbol", "cambriamath", "ebrima", "msgothic", "simsun"),
    *("geezapro", "arialhb", "pingfang", "hiraginosansgb", "applesdgothicneo", "kohinoor"),
    *("thonburi", "applesymbols", "arialunicode"),
    *("notosanscjk", "wenquanyi", "droidsansfallback", "dejavusans", "notosansmath"),
    *("notosanssymbols", "notosanssymbols2", "freesans", "arial", "unifont"),
)
# The ISO 15924 codes that are not the first four letters of their script's name.
SCRIPT_CODES = {
    **{"GUJARATI": "Gujr", "GURMUKHI": "Guru", "KANNADA": "Knda", "KHMER": "Khmr", "LAO": "Laoo"},
    **{"MALAYALAM": "Mlym", "MYANMAR": "Mymr", "ORIYA": "Orya", "SINHALA": "Sinh"},
    **{"SYRIAC": "Syrc", "TAMIL": "Taml", "TIBETAN": "Tibt"},
}


@cache
def _inter(bold: bool) -> bytes:
    name = "Inter-SemiBold.otf" if bold else "Inter-Regular.otf"
    return resources.files("assets").joinpath(name).read_bytes()


@lru_cache(maxsize=64)
def font(
    pixels: int, bold: bool, path: str = INTER, script: str = "", right_to_left: bool = False
) -> pygame.font.Font:
    """Return a font at a size. Its letters join and reorder only if it is told their script."""
    pygame.font.init()
    made = pygame.font.Font(path or io.BytesIO(_inter(bold)), pixels)
    if path and script:
        made.set_script(SCRIPT_CODES.get(script, script.capitalize().ljust(4)[:4]))
    if right_to_left:
        made.set_direction(pygame.DIRECTION_RTL)
    return made


def script_of(character: str) -> str:
    """Return the first word of a character's Unicode name, such as 'ARABIC'."""
    return unicodedata.name(character, "").partition(" ")[0]


def _glyph(path: str, character: str) -> bytes | None:
    try:
        picture = font(SAMPLE_PIXELS, False, path).render(character, False, "black")
    except (pygame.error, OSError):
        return None
    return pygame.image.tobytes(picture, "P")


_missing = cache(lambda path: _glyph(path, NO_CHARACTER))


def _has(path: str, character: str) -> bool:
    """Return whether a font draws a character as anything but its missing-glyph box."""
    return _missing(path) is not None and _glyph(path, character) not in (_missing(path), None)


@lru_cache(maxsize=64)
def _candidates(script: str) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns if it finds no fonts.
        names = sorted(pygame.font.get_fonts())
    own = [f"notosans{script.lower()}", f"lohit{script.lower()}"] if script else []
    found = (next((n for n in names if n.startswith(s)), None) for s in (*own, *SYSTEM_FONTS))
    return list(dict.fromkeys(filter(None, found)))


@lru_cache(maxsize=8192)
def path_for(character: str, bold: bool) -> str:
    """Return the path of a font that has this character, or Inter if none does."""
    if not _has(INTER, character):
        for name in _candidates(script_of(character)):
            if (path := pygame.font.match_font(name, bold)) and _has(path, character):
                return path
    return INTER
