"""A picture of a graph, as SVG. Its nodes and edges stand where the window would put them."""

from game.spaces.graph import drawing, edges, printed_words, shortcuts
from game.spaces.graph.plan import Plan
from game.spaces.picture import Picture
from game.spaces.signs import FLAGS
from game.widgets.box import Box
from game.widgets.figure import Figure


def draw(figure: Figure, plan: Plan, picture: Picture) -> None:
    theme, (marks, radii) = figure.theme, drawing.sizes(plan, picture)
    is_lettered = plan.labelled or picture.show.by_hand
    wordings = printed_words.of_nodes(figure, plan, picture, marks) if is_lettered else {}
    radii[[node for node, wording in wordings.items() if wording.inside]] = plan.radius
    rims = edges.Rims(radii, drawing.IS_SQUARE[marks])
    bows = [*shortcuts.bows(theme, plan, picture)]
    strokes = edges.network(theme, plan, picture) + edges.routes(theme, plan, picture)
    for stroke in strokes:
        _edges(figure, plan, stroke, rims)
    for bow in bows:
        figure.lines(bow.dashes.tolist(), bow.colour, bow.thickness)
    for node in plan.nodes.tolist():
        level = int(picture.heat.levels[node]) if picture.heat else 0
        over = bool(picture.audit and picture.audit.over[node])
        fill, rim, square = drawing.look(theme, marks[node], level, over)
        if node in plan.flags:
            rim = (theme.path, theme.goal)[plan.flags.index(node)]
        radius, (x, y) = float(radii[node]), plan.view.centres[node].tolist()
        body, thickness = Box(x, y, 0, 0).inset(-radius), 2.4 if node in plan.flags else 1.2
        figure.fill(body, fill, radius * (0.4 if square else 1), rim, thickness)
        printed_words.write(figure, body, wordings[node].inside if wordings else [])
    if is_lettered:
        printed_words.write_outside(figure, plan, picture, rims, bows, wordings)
    for index, flag in enumerate(() if is_lettered else FLAGS):
        figure.flag(flag, plan.badge(plan.flags[index], index), 2 * plan.badge_radius)


def _edges(figure: Figure, plan: Plan, stroke: edges.Stroke, rims: edges.Rims) -> None:
    chosen, colour, thickness = stroke
    bent = plan.bends != 0
    figure.lines(plan.ends[chosen & ~bent].tolist(), colour, thickness)
    if (chosen & bent).any():
        figure.lines(plan.curves[chosen & bent].tolist(), colour, thickness)
    tips, ways = edges.arrow_tips(plan, chosen, rims)
    for tip, way in zip(tips.tolist(), ways.tolist(), strict=True):
        figure.arrowhead(tip, way, 8 + 1.5 * thickness, colour)
