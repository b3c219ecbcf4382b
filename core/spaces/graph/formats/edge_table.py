"""A table with a row for each edge. Spreadsheets, plain lists, DOT and GraphML all become one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache

from core.errors import LabError, fault, on_line, quoted
from core.spaces.draft import Choice
from core.spaces.graph.formats import words
from core.spaces.graph.formats.columns import BACKWARD, BOTH, Columns, ways_under
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.formats.parts import Parts, Written
from core.spaces.hints import Hints
from core.spreadsheets import NO_COLUMN, Row, listed, option_for

Roles = Mapping[str, int | None]
WHOLE = re.compile(r"\d{1,18}(?:\.0+)?|\d(?:\.\d{1,18})?[eE]\+[01]\d")
MISSING = re.compile(r"NaN|nan|NULL|[nN]/[aA]|#N/A|#[A-Z/0]+[!?]")
HOLDS = {
    "from": "the nodes that edges leave",
    "to": "the nodes that edges reach",
    "cost": "the costs",
    "direction": "the directions",
}
MAY_BE_ONE_WAY = "Some rows run against others, so each row may go one way."
ABOUT_NODES = (
    "each row has one name and then numbers, so it tells of a node, and not of an edge; "
    "a table of edges has two nodes in each row"
)


@dataclass(frozen=True)
class EdgeTable:
    """A parsed file, which can be read again with other columns."""

    blank: GraphDraft
    """This draft has the file's keys and warnings, and no graph yet."""
    columns: Columns
    separator: str = ","
    fixed: Mapping[str, str] = field(default_factory=dict)
    """These are the headings of the roles that the format itself settles."""
    usual_costs: Sequence[int | None] = ()
    """These columns are the candidates for the cost, if the format has a rule of its own."""
    add_nodes: Callable[[Parts], object] = lambda parts: None

    def draft(self, hints: Hints) -> GraphDraft:
        """Read the graph. If the hints allow a guess, a fault is kept for the preview to show."""
        blank = self.blank
        draft = replace(blank, keys={**blank.keys}, warnings=[*blank.warnings], imported=True)
        said = {**(hints.column or {}), **self.fixed}
        with on_line(draft.source, 0):
            if not said and self.columns.is_about_nodes():
                raise LabError(ABOUT_NODES)
            candidates = self.columns.candidates(said)
        if self.usual_costs and "cost" not in said:
            candidates["cost"] = self.usual_costs
        roles = {role: next(iter(found), None) for role, found in candidates.items()}
        unsettled = {role: found for role, found in candidates.items() if len(found) != 1}
        if unsettled and not hints.guess:
            raise LabError(f"{draft.source}: {self._question(unsettled)}")
        if unsettled:
            draft.doubt = f"The file does not say which column holds {HOLDS[[*unsettled][0]]}."
        directed = hints.directed
        try:
            self._read(Parts(draft), roles, directed)
        except LabError as error:
            if not hints.guess:
                raise
            draft.refusal = error
        if draft.doubt or draft.refusal or hints.column:
            column = {role: self._option(roles[role]) for role in roles if role not in self.fixed}
            directed = True if MAY_BE_ONE_WAY in draft.doubt else directed
            draft.choice = Choice(self, Hints(column=column, directed=directed))
        return draft

    def _option(self, column: int | None) -> str:
        return option_for(self.columns.headings, column)

    def _question(self, unsettled: Mapping[str, Sequence[int | None]]) -> str:
        role, found = next(iter(unsettled.items()))
        options = " ".join(f"--column {each}=…" for each in unsettled)
        names = listed([self._option(column) for column in found])
        kind = "" if self.columns.is_headed else ", counted from 1"
        ask = f"say which column holds {HOLDS[role]}, with {options}"
        return f"{ask}; the candidates{kind}: {names}"

    def _read(self, parts: Parts, roles: Roles, directed: bool | None) -> None:
        draft, columns = parts.draft, self.columns
        tails, heads, costs, ways = (roles[role] for role in HOLDS)
        if tails is None or heads is None:
            raise LabError(f"{draft.source}: a table of edges needs a column for each end")
        pair = columns.there_and_back(costs)
        meanings = ways_under(columns.headings[ways]) if ways is not None else {}
        are_numbers = all(
            WHOLE.fullmatch(row.cells[end]) for row in columns.rows for end in (tails, heads)
        )
        name = cache(words.clean if self.fixed else _whole if are_numbers else _name)
        self.add_nodes(parts)
        for row in columns.rows:
            try:
                tail, head = name(row.cells[tails]), name(row.cells[heads])
                cost = None if costs is None else self._cost(row, costs, tail, head)
                way = None if ways is None else self._way(row, ways, meanings)
                if pair:  # A negative cost closes its way, whichever column gives the costs.
                    for ends, column in zip(((tail, head), (head, tail)), pair, strict=True):
                        if not row.cells[column].startswith("-"):
                            text = row.cells[column] if costs == pair[0] else cost
                            parts.edge(row.line, *ends, text, False)
                    continue
                tail, head = (head, tail) if way == BACKWARD else (tail, head)
                parts.edge(row.line, tail, head, cost, way == BOTH if way else not directed)
            except LabError as error:
                raise fault(draft.source, row.line, str(error)) from error
        parts.finish(self.separator)
        self._account(draft, {*roles.values(), *(pair or ())}, costs)
        if ways is None and pair is None and directed is None:
            self._doubt_two_way(parts)

    def _cost(self, row: Row, column: int, tail: str, head: str) -> str | None:
        if not (text := row.cells[column]) and tail != head:
            raise LabError(
                f"the edge from {quoted(tail)} to {quoted(head)} has no cost; give it one, "
                f"or count steps with --column cost={NO_COLUMN}"
            )
        return text or None

    def _way(self, row: Row, column: int, meanings: Mapping[str, str]) -> str:
        if way := meanings.get(row.cells[column].lower()):
            return way
        raise LabError(
            f"{quoted(row.cells[column])} under {quoted(self.columns.headings[column])} is no "
            f"direction; write Directed or Undirected, or give --column direction={NO_COLUMN}"
        )

    def _doubt_two_way(self, parts: Parts) -> None:
        """Object to reading rows as two-way if some have a way back, and not all have the same."""
        first: dict[tuple[str, str], Written] = {}
        for edge in parts.edges:
            if edge.tail != edge.head:
                first.setdefault((edge.tail, edge.head), edge)
        pairs = [(edge, first.get((head, tail))) for (tail, head), edge in first.items()]
        unequal = [(edge, back) for edge, back in pairs if back and back.cost != edge.cost]
        lone = [edge for edge, back in pairs if not back]
        if unequal:
            edge, back = unequal[0]
            line, ends = back.line, f"{quoted(edge.tail)} to {quoted(edge.head)}"
            cause = f"{ends} costs {edge.cost} and the way back {back.cost}"
        elif 0 < len(lone) < len(pairs):
            line = lone[0].line
            cause = "some rows have a row for the way back; this has none, but was read as two-way"
        else:
            return
        parts.draft.doubt = f"{parts.draft.doubt} {MAY_BE_ONE_WAY}".strip()
        cause += "; give --directed if each row goes one way"
        if unequal and self.separator != " " and len(first) == len(parts.edges):
            cause += ", or --no-directed if the cheaper serves both"
            raise fault(parts.draft.source, line, cause)
        parts.warn(line, cause)

    def _account(self, draft: GraphDraft, used: set[int | None], costs: int | None) -> None:
        """Say where the costs came from, and name each column that was not used."""
        columns = self.columns
        name = quoted(columns.headings[costs]) if costs is not None else ""
        name = name if columns.is_headed else name.strip("'")
        draft.cost_column = None if costs is None else columns.headings[costs]
        draft.account = (
            f"Costs are from column {name}." if name else "Each edge counts as one step."
        )
        others = [i for i in range(len(columns.headings)) if i not in used and columns.values(i)]
        if others:
            headings = listed([self._option(column) for column in others], 6)
            draft.account += f" Not used: {headings}."


def _name(cell: str) -> str:
    if MISSING.fullmatch(cell):
        raise LabError(f"{quoted(cell)} is a missing value, and a node needs a name")
    return words.clean(cell)


def _whole(cell: str) -> str:
    """Return an id as it was before a spreadsheet wrote it as 11.0 or 1.1E+01."""
    return cell if cell.isdigit() else f"{Decimal(cell).normalize():f}"
