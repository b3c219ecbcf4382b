"""The layout that is being edited, and the tool in hand."""

from collections.abc import Callable
from typing import Any

from core.layout import Layout
from core.spaces.history import History

Background = Callable[[str, Callable[[], Any], Callable[[Any], object]], object]
"""A background runner takes a label, some slow work, and a callback for its result."""


def _at_once(label: str, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
    then(work())


class Editor:
    """Pages that show the same layout share one editor, and so share the current tool."""

    def __init__(self, history: History[Any], background: Background = _at_once) -> None:
        self.history = history
        self._background = background
        self.tool = ""
        """The tool is one of the board's, or 'pan'."""
        self.choices: dict[str, Any] = {}
        """A board keeps its other options here, such as the size of its brush."""

    @property
    def layout(self) -> Layout:
        return self.history.layout

    def change(self, edit: Callable[[Any], Layout]) -> None:
        self.history.change(edit(self.layout))

    def change_slowly(
        self, label: str, edit: Callable[[Any], Layout], then: Callable[[], object]
    ) -> None:
        """Make an edit in the background. Drop it if the layout is edited meanwhile."""
        before = self.layout

        def apply(after: Layout) -> None:
            if self.layout is before:
                self.history.change(after)
                then()

        self._background(label, lambda: edit(before), apply)

    def search_with(self, **settings: Any) -> None:
        self.history.change(self.layout.searched_with(**settings))
