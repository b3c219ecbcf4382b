"""The layout that is being edited, and the tool in hand."""

from collections.abc import Callable
from typing import Any

from core.layout import Layout
from core.spaces.history import History

Aside = Callable[[str, Callable[[], Any], Callable[[Any], object]], object]
"""Does some long work under a label, and hands on the result."""


def _at_once(label: str, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
    then(work())


class Editor:
    """Pages that show the same layout share one, and so share the tool too."""

    def __init__(self, history: History[Any], aside: Aside = _at_once) -> None:
        self.history = history
        self._aside = aside
        self.tool = ""
        """One of the board's tools, or 'pan'."""
        self.choices: dict[str, Any] = {}
        """What else a board has been set to, such as the size of its brush."""

    @property
    def layout(self) -> Layout:
        return self.history.layout

    def change(self, edit: Callable[[Any], Layout]) -> None:
        self.history.change(edit(self.layout))

    def change_slowly(
        self, label: str, edit: Callable[[Any], Layout], then: Callable[[], object]
    ) -> None:
        """The change is dropped if the layout is edited meanwhile."""
        before = self.layout

        def apply(after: Layout) -> None:
            if self.layout is before:
                self.history.change(after)
                then()

        self._aside(label, lambda: edit(before), apply)

    def search_with(self, **settings: Any) -> None:
        self.history.change(self.layout.searched_with(**settings))
