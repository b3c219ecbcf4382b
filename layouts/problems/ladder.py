"""Turn COLD into WARM, changing one letter at a time. Every rung must be a word."""

TEXT = """
    BALD BARD BARE BARN BOLD BOLT BORE BORN CARD CARE CART COAT COLD COLT CORD CORE CORK CORN
    FARM FOLD FOLK FORD FORK FORM GOLD GOLF HARD HARM HOLD HOLE LORD MOLD MOLE SOLD TOLD WAND
    WARD WARM WARN WARP WART WOOD WORD WORE WORK WORM WORN
"""
WORDS = TEXT.split()

start = "COLD"
goal = "WARM"


def differences(word, other):
    return sum(a != b for a, b in zip(word, other, strict=True))


def neighbours(word):
    return [(other, 1) for other in WORDS if differences(word, other) == 1]


def heuristic(word):
    """Each wrong letter needs a rung of its own."""
    return differences(word, goal)


def heuristic_alphabet(word):
    """How far the letters are apart in the alphabet. Is that ever too high?"""
    return sum(abs(ord(a) - ord(b)) for a, b in zip(word, goal, strict=True))
