"""Names for key presses, such as 'Ctrl+Z', that work on any keyboard layout."""

import pygame

COMMAND_KEY = pygame.KMOD_CTRL | pygame.KMOD_META
ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
"""Windows reports AltGr with Ctrl held too, though it only types a key's third character."""

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
NAMES = {
    pygame.K_RIGHT: "→",
    pygame.K_LEFT: "←",
    pygame.K_MINUS: "−",
    pygame.K_KP_MINUS: "−",
    pygame.K_KP_PLUS: "+",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
}
TYPED = {"-": "−", **{sign: sign for sign in "+=0123456789"}}
"""These signs are recognised by what is typed, since layouts put them on different keys."""
US_KEYS = {
    getattr(pygame, f"KSCAN_{name}"): name for name in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
}
"""This maps each scancode to the key that a US keyboard has there."""
FOREIGN_SIGNS = {("Q", ord(";")), ("Q", ord("/")), ("W", ord("'"))}
"""Greek and Hebrew layouts have punctuation where these letters would be."""
LAST_LATIN = 0x24F


def _name(event: pygame.Event) -> str:
    key, place = event.key, US_KEYS.get(getattr(event, "scancode", 0))
    if place:
        foreign = not key or key > (127 if place.isdigit() else LAST_LATIN)
        if foreign or (place, key) in FOREIGN_SIGNS:
            return place
    return NAMES.get(key) or pygame.key.name(key).strip("[]").capitalize()


def chord(event: pygame.Event) -> str:
    """Name a key press, as 'Ctrl+Shift+Z'. A layout with no Latin letters counts as the US one."""
    typed = TYPED.get(getattr(event, "unicode", ""))
    if event.mod & ALT_GR:
        return typed or ""
    if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and event.mod & pygame.KMOD_SHIFT:
        return "Shift+Enter"
    if not event.mod & COMMAND_KEY:
        return typed or _name(event)
    if typed:
        return f"Ctrl+{typed}"
    return f"Ctrl+Shift+{_name(event)}" if event.mod & pygame.KMOD_SHIFT else f"Ctrl+{_name(event)}"
