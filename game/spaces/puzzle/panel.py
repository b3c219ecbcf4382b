"""What a puzzle's pane shows: a large board with the reasons for its h, and the search tree."""

from dataclasses import replace
from functools import partial
from typing import cast

from core.replay.marks import MEANINGS
from core.search.events import Kind
from core.spaces.puzzle.explaining import Explanation, explain
from core.spaces.puzzle.frame import Tiles
from core.spaces.puzzle.heuristics import Relaxation
from core.spaces.puzzle.layout import PuzzleLayout
from game.spaces.branches import Branches
from game.spaces.picture import Picture
from game.spaces.puzzle import tiles
from game.spaces.puzzle.tiles import Highlights, Sliding, Tray
from game.spaces.signs import Pen, ruler
from game.spaces.tree import Tree
from game.theme import BODY, CONTROL, LABEL, SMALL
from game.widgets.box import Box

HEAD, SUM, WORDS, GOAL, LEAST_FOR_A_TREE = 26, 28, 56, 46, 165
VERBS = {"open": "opened", "improve": "improved", "expand": "expanded", "goal": "taken"}
DEEPENING = {Kind.CUT: "cut off", Kind.LEAVE: "left"}


def neighbours(layout: PuzzleLayout, node: int) -> list[tuple[int, int]]:
    """Return a board's neighbours without numbering any, which would change how ties are broken."""
    boards = layout.boards
    return [(boards.node(board), layout.unit) for board in layout.frame.moves(boards.place(node))]


class Panel:
    """As room shrinks, a panel leaves out the explanation, the goal, and at last the tree."""

    def __init__(self, box: Box, picture: Picture, scroll: int = 0) -> None:
        self.layout = layout = cast(PuzzleLayout, picture.layout)
        self.picture, self.branches = picture, Branches(picture, partial(neighbours, layout))
        self._stacked = box.w < 420 and box.h > box.w
        self._has_tree = box.h >= LEAST_FOR_A_TREE
        if not self._has_tree:
            own, rest = box.centred(min(box.w, 300), box.h), box._replace(w=200, h=200)
        elif self._stacked:
            own, rest = box.cut_top(box.h * 0.42, 8)
        else:
            own, rest = box.cut_left(min(box.w * 0.35, 340), 32 if box.w > 600 else 12)
        self._rule = (own.right + rest.x) / 2
        self._head, own = own.cut_top(HEAD if own.h > 170 else 0, 2)
        self._tree_head, rest = rest.cut_top(self._head.h * (not self._stacked))
        self.foot, own = own.cut_bottom(GOAL if own.h > SUM + GOAL + 100 else 0, 2)
        words = WORDS if own.h > SUM + WORDS + 170 and own.w > 190 else 0
        tray = Tray.inside(own.cut_bottom(SUM + words + 4)[1], layout.frame)
        self.tray = Tray(layout.frame, tray.box._replace(y=own.y))
        self._sum, self._words = own.cut_top(tray.box.h, 4)[1].cut_top(SUM)
        self._words = self._words._replace(h=self._words.h if words else 0)
        self.tree = Tree(rest, self.branches, tiles.art(layout.frame), scroll)
        self.tree.rows *= self._has_tree
        self.board, self.title = self._subject()
        self.is_searching = self.title != "Your board"

    def _subject(self) -> tuple[Tiles, str]:
        state, route = self.picture.state, self.branches.route
        if not (state and state.latest and route) or state.cursor == len(state.timeline):
            return self.layout.start, "Your board"
        kind = state.latest.kind
        doing = DEEPENING.get(kind) or VERBS.get(MEANINGS[kind].word, "reached")
        return self.layout.boards.place(route[-1].event.node), f"The board just {doing}"

    @property
    def buttons(self) -> Box | None:
        """The button goes in this box beside the goal, if there is room."""
        room = self.foot.cut_right(GOAL + 42)[1]
        return room.centred(room.w, CONTROL) if room.h and room.w >= 80 else None

    def target(self) -> Tiles:
        """Return the board that h measures the way to: the start, in a backward search."""
        backward = self.branches.is_backward and self.is_searching
        return self.layout.start if backward else self.layout.goal

    def _explanation(self, board: Tiles) -> Explanation | None:
        """Return how a board's h adds up, unless numbers are off or its databases are not ready."""
        picture, target = self.picture, self.target()
        maker = picture.audit or (picture.run.preparation if picture.run else None)
        problem = maker.problem if maker else None
        problem = problem.back or problem if problem and target != self.layout.goal else problem
        patterns, name = problem.patterns if problem else None, self.layout.heuristic_used
        if (name == "patterns" and not patterns) or picture.show.numbers == "off":
            return None
        return explain(name, Relaxation(self.layout.frame, target), board, patterns)

    def draw(
        self, pen: Pen, shown: Sliding, highlights: Highlights, title: str, ringed: Tiles | None
    ) -> None:
        theme, why = pen.theme, self._explanation(shown.board)
        tiles.draw_large(pen, self.tray, shown, replace(highlights, why=why or highlights.why))
        if self._head.h:
            fits = ruler(pen).width(title, BODY.strong) <= self._head.w
            pen.text(title if fits else title.split()[-1].capitalize(), self._head, BODY.strong)
        if why:
            self._draw_sum(pen, why)
            lines, rest = ruler(pen).wrap(why.words, SMALL, self._words.w), self._words
            for words in lines if len(lines) * SMALL.leading <= rest.h else ():
                row, rest = rest.cut_top(SMALL.leading)
                pen.text(words, row, SMALL, theme.muted)
        if not self._has_tree:
            return
        state = self.picture.state
        if not_begun := not (self.tree.rows or (state and state.cursor)):
            room = self.tree.box.cut_left(self.tray.box.w)[0].cut_top(self.tray.box.h + 4)[0]
            goal = Tray.inside(room.within(self.tree.box).inset(0, 2), self.layout.frame)
            tiles.draw_large(pen, goal, Sliding(self.layout.goal), Highlights())
        elif self.foot.h:
            place, label = self.foot.cut_right(GOAL + 4, 4)
            goal = Tray.inside(place.inset(2), self.layout.frame)
            tiles.draw_small(self.layout.frame, pen, goal.box, self.layout.goal, theme.line)
            pen.text("Goal", label, SMALL, theme.muted, "right")
        if not self._stacked:
            rule = Box(self._rule, self._head.y + 4, 1, self.foot.bottom - self._head.y - 8)
            pen.fill(rule, theme.line)
        if self._tree_head.h:
            pen.text("The goal" if not_begun else self._tree_title(), self._tree_head, BODY.strong)
        self.tree.draw(pen, ringed)
        if self.branches.is_counting and not self.tree.rows:
            pen.text("Too many boards to draw", self.tree.box, LABEL, theme.muted, "centre")

    def _tree_title(self) -> str:
        if self.picture.audit:
            weight = self.layout.settings.weight
            return f"{f'{weight:g} × ' * (weight != 1)}h against the true cost"
        if self.branches.is_solution:
            return "The way that it found"
        return "The search from the goal" if self.branches.is_backward else "The search so far"

    def _draw_sum(self, pen: Pen, why: Explanation) -> None:
        """Write h as a sum, with each pattern group's term on that group's colour."""
        width, total, row = ruler(pen).width, sum(why.terms), self._sum
        for style, plus in ((BODY.strong, " + "), (LABEL.strong, " + "), (SMALL.strong, "+")):
            terms = [f" {term} " if why.groups else str(term) for term in why.terms]
            if len(terms) > 1 and width(f"h = {plus.join(terms)} = {total}", style) <= row.w:
                break
        else:
            pen.text(f"h = {total}", row, BODY.strong)
            return
        if not why.groups:
            pen.text(f"h = {plus.join(terms)} = {total}", row, style)
            return
        signs = ["h = ", *[plus] * (len(terms) - 1)]
        for index, (sign, term) in enumerate(zip(signs, terms, strict=True)):
            before, row = row.cut_left(width(sign, style))
            chip, row = row.cut_left(width(term, style))
            pen.fill(chip.centred(chip.w, 20), tiles.tint(pen.theme, index), 5)
            pen.text(sign.strip(), before, style, None, "centre")
            pen.text(term.strip(), chip, style, None, "centre")
        pen.text(f"= {total}", row.cut_left(width(" ", style))[1], style)
