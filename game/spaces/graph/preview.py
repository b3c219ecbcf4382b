"""Asking which columns of a table of edges hold the ends, the costs and the directions."""

from collections.abc import Mapping
from typing import cast

from core.search.cost import counted
from core.spaces.draft import Draft
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.formats.edge_table import EdgeTable
from core.spaces.graph.layout import GraphLayout
from core.spaces.hints import Hints
from core.spreadsheets import NO_COLUMN
from game.shell.app import App
from game.shell.columns import ColumnDialog, Role, Table
from game.spaces.parts import Accept

ONE_WAY = "(one way)"
ROLES = {
    "from": Role("From", "The node that each edge leaves"),
    "to": Role("To", "The node that each edge reaches"),
    "cost": Role("Cost", "What it costs to take an edge", {NO_COLUMN: "None: count steps"}),
    "direction": Role(
        "Direction",
        "Whether an edge can also be taken backwards",
        {NO_COLUMN: "All two-way", ONE_WAY: "All one way"},
    ),
}


def ask(app: App, draft: Draft, accept: Accept) -> None:
    assert draft.choice
    table, hints = cast(EdgeTable, draft.choice.original), draft.choice.hints
    first = dict(hints.column or {})
    if hints.directed and first.get("direction") == NO_COLUMN:
        first["direction"] = ONE_WAY

    def read(said: Mapping[str, str]) -> tuple[tuple[Draft, GraphLayout], str]:
        column = {role: NO_COLUMN if answer == ONE_WAY else answer for role, answer in said.items()}
        made = table.draft(Hints(column=column, directed=said.get("direction") == ONE_WAY))
        graph = (layout := cast(GraphLayout, made.layout(place=True))).graph
        size = f"{counted(graph.size, 'node')} and {counted(len(graph.edges), 'edge')}."
        return (made, layout), " ".join([size, *made.warnings[:1]]).replace(made.source, "The file")

    shown = Table(draft.source, table.columns.headings, table.columns.rows)
    roles = {key: role for key, role in ROLES.items() if key in first}
    why = cast(GraphDraft, draft).doubt
    ColumnDialog(app, shown, roles, first, read, lambda made: accept(*made), why=why).open()
