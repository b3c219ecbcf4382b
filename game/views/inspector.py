"""The values of the node that is pointed at, as they stand at the cursor."""

from core.layout import Place
from core.runs.run import Run
from core.teaching import readings
from game.spaces.board import Spot
from game.theme import SMALL
from game.widgets.box import Box
from game.widgets.painter import Painter


def draw(paint: Painter, bounds: Box, spot: Spot, run: Run, place: Place) -> None:
    texts = readings.about(run, place)
    width = min(max(paint.width(text, SMALL.strong) for text in texts) + 18, bounds.w)
    styled = zip(texts, (SMALL, SMALL.strong), strict=False)
    rows = [(line, style) for text, style in styled for line in paint.wrap(text, style, width - 16)]
    height = len(rows) * SMALL.leading + 10
    (x, y), clear = spot.centre, spot.radius + 8
    left = x + clear if x + clear + width <= bounds.right else x - clear - width
    top = y + clear if y + clear + height <= bounds.bottom else y - clear - height
    box = Box(max(left, bounds.x), max(top, bounds.y), width, height)
    if spot.crowded:
        box = box._replace(x=bounds.x if x > bounds.cx else bounds.right - width, y=bounds.y)
    with paint.clipped(bounds):
        paint.fill(box, paint.theme.ink, 6)
        for (text, style), row in zip(rows, box.inset(8, 5).rows(len(rows)), strict=True):
            paint.text(text, row, style, paint.theme.card)
