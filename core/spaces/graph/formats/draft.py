"""A graph as it is being read, before it is known to have its flags."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, cast

import numpy as np

from core.errors import LabError, fault, quoted
from core.layout import Layout
from core.spaces.draft import Draft, Goals
from core.spaces.graph.formats import words
from core.spaces.graph.layout import GraphLayout

USUAL_FLAGS = {"start": ("S", "Start", "start"), "goal": ("G", "Goal", "goal")}


@dataclass
class GraphDraft(Draft):
    space = GraphLayout.space
    layout_type = GraphLayout

    labels: dict[str, set[str]] = field(default_factory=dict)
    """In a file that knows its nodes by id, this maps each lower-case label to its nodes."""
    refusal: LabError | None = None
    """This says why there is no graph, while the user may still choose other columns."""
    doubt: str = ""
    """This sentence says why the user is asked about the columns."""

    def add_title(self, title: str) -> None:
        """Keep a line of words above the graph: the first as its name, and the rest as its note."""
        if self.keys.setdefault("name", title) != title:
            self.keys["note"] = f"{self.keys.get('note', '')} {title}".strip()

    def locate(self, what: str, place: str) -> str:
        """Return the node of a name or a label, in any letter case if that leaves no doubt."""
        if place in self.ground:
            return place
        alike: list[str] = [n for n in self.ground.names if n.casefold() == place.casefold()]
        if len(alike := alike or [*self.labels.get(place.casefold(), ())]) == 1:
            return alike[0]
        near = get_close_matches(place, self.ground.names[:2000], 1)
        hint = f"; did you mean {quoted(near[0])}?" if near else ""
        raise LabError(f"the {what} {quoted(place)} is not a node of the graph{hint}")

    def goals_in(self, value: str | Goals) -> list[str]:
        """Split the text of the key `goal` at its commas, unless it is the name of one node."""
        if isinstance(value, str) and value not in self.ground and words.listed(value)[1:]:
            with suppress(LabError):
                return [self.locate("goal", words.clean(value))]
            value = Goals(words.name("goal", each) for each in words.listed(value))
        return super().goals_in(value)

    def default_flags(self) -> Mapping[str, str]:
        """Return S and G if there are such nodes, or else those furthest left and right."""
        x, names = self.ground.positions[:, 0], self.ground.names
        ends = {"start": names[int(np.argmin(x))], "goal": names[int(np.argmax(x))]}
        return {
            flag: next((name for name in USUAL_FLAGS[flag] if name in self.ground), end)
            for flag, end in ends.items()
        }

    def missing(self, flag: str) -> LabError:
        if self.imported:
            return LabError(f"{self.source} has no {flag} of its own: give --{flag} NAME")
        cause = f"the graph has no {flag}: add a line '{flag}: NAME', or give --{flag} NAME"
        return fault(self.source, self.lines.get("body", 1), cause)

    def layout(self, options: Mapping[str, Any] | None = None, place: bool = False) -> Layout:
        if self.refusal:
            raise self.refusal
        if place:
            self.ground.positions  # noqa: B018 (laid out now, while reading, not while drawing)
        made = cast(GraphLayout, super().layout(options, place))
        is_chosen = made.settings.heuristic or made.settings.formula
        if made.given_is_for and not (is_chosen or made.visits_all):
            goal = "every goal" if made.other_goals else "the goal"
            warning = (
                f"{self.source}: h is 0 at {made.given_is_for} and not at {goal}, so the given "
                "values are taken to be for another goal; choose the heuristic 'given' to use them"
            )
            if warning not in self.warnings:
                self.warnings.append(warning)
        return made
