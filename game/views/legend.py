"""What the colours mean, with live counts."""

from collections.abc import Sequence

from core.teaching import readings
from game.spaces.board import Legend, Pane, Swatch
from game.spaces.colours import alert_colour, mark_colour
from game.spaces.picture import Picture
from game.theme import SMALL, Theme, Type, mix
from game.widgets.box import Box
from game.widgets.painter import Painter


def entries(theme: Theme, own: Legend, picture: Picture) -> list[Swatch]:
    found = []
    if heat := picture.heat:
        found += [Swatch(theme.heat_low, heat.lowest), Swatch(theme.heat_high, heat.highest)]
    elif picture.run:
        marks = readings.legend(picture.run)
        found += [Swatch(mark_colour(theme, mark), label) for mark, label in marks.items()]
    found = [key._replace(colour=own.colours.get(key.colour, key.colour)) for key in found]
    if audit := picture.audit:
        found.append(Swatch(alert_colour(theme), f"Too high {audit.overestimated:,}", "high"))
        found.append(Swatch(theme.card, f"Inconsistent {audit.inconsistent:,}", "fall"))
    if len(picture.rival):
        found.append(
            Swatch(theme.accent, "Shortest" if picture.layout.best_bound == 1 else "Shorter")
        )
    return [*found, Swatch(theme.path, "Path"), *own.swatches]


def draw(paint: Painter, box: Box, pane: Pane, picture: Picture, style: Type = SMALL) -> None:
    """Draw the legend in one row. Entries that do not fit are left out."""
    own = pane.legend(paint, picture)
    _draw_row(paint, box, entries(paint.theme, own, picture), own.footnote, style)


def draw_shared(paint: Painter, box: Box, shown: Sequence[tuple[Pane, Picture]]) -> None:
    """Draw one legend for the panes of a race. It has no counts, since each pane has its own."""
    marks, others = dict[str, Swatch](), {"Path": Swatch(paint.theme.path, "Path")}
    notes = set[str]()
    for pane, picture in shown:
        own = pane.legend(paint, picture)
        for mark, label in picture.run.guide.legend.items() if picture.run else ():
            usual = mark_colour(paint.theme, mark)
            marks.setdefault(label, Swatch(own.colours.get(usual, usual), label))
        others |= {swatch.label: swatch for swatch in own.swatches}
        notes.add(own.footnote)
    note = min(notes) if len(notes) == 1 else ""
    _draw_row(paint, box, [*marks.values(), *others.values()], note, SMALL)


def _draw_row(paint: Painter, box: Box, keys: list[Swatch], footnote: str, style: Type) -> None:
    swatch, theme = style.size + 1, paint.theme
    for colour, label, sign, ink, disc in keys:
        width = paint.width(label, style)
        if (swatch + 6) * (1 + bool(disc)) + width > box.w:
            return
        square, box = box.cut_left(swatch, 6)
        if not ink:
            paint.fill(square.centred(swatch, swatch), colour, 3, mix(colour, theme.ink, 0.15))
        if sign:
            paint.icon(sign, square.cx, square.cy, swatch + 4 * bool(ink), ink or theme.warning)
        if disc:
            spot, box = box.cut_left(swatch, 6)
            paint.dot(spot.cx - 2, spot.cy, swatch / 2 + 1, theme.muted)
            digit = Type(swatch * 0.8, True)
            paint.text(disc, spot._replace(x=spot.x - 2), digit, theme.card, "centre")
        words, box = box.cut_left(width, swatch)
        paint.text(label, words, style, theme.muted)
    if paint.width(footnote, style) <= box.w:
        paint.text(footnote, box, style, theme.muted, "right")
