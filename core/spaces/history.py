"""Undo and redo, keeping what changed rather than whole layouts."""

from collections.abc import Callable
from typing import Generic, TypeVar

from core.layout import Layout
from core.spaces.parts import Patch
from core.spaces.table import space_of

Tag = TypeVar("Tag")


class History(Generic[Tag]):
    """The current layout, and the way back to every earlier one.

    `show` changes the layout without making a step, and `commit` makes one step of all that was
    shown since the last; so a drag is one step. The tag (such as the file that a layout came
    from) travels with its layout.
    """

    def __init__(self, layout: Layout, tag: Tag) -> None:
        self.layout, self.tag = layout, tag
        self.tidy: Callable[[Layout, Layout], Layout] = lambda before, after: after
        """This may amend each new step, unless its tag has changed."""
        self._committed = (layout, tag)
        self._past: list[tuple[Patch, Tag]] = []
        self._future: list[tuple[Patch, Tag]] = []

    @property
    def committed(self) -> tuple[Layout, Tag]:
        return self._committed

    def show(self, layout: Layout) -> None:
        self.layout = layout

    def commit(self) -> None:
        layout, tag = self._committed
        if layout is self.layout and tag is self.tag:
            return
        if layout != self.layout:
            if tag is self.tag:
                self.layout = self.tidy(layout, self.layout)
            self._past.append((space_of(layout).editing.patch(self.layout, layout), tag))
            self._future.clear()
        self._committed = (self.layout, self.tag)

    def cancel(self) -> None:
        """Drop what was shown and not committed."""
        self.layout, self.tag = self._committed

    def change(self, layout: Layout, tag: Tag | None = None) -> None:
        """Replace the layout, as one step that can be undone."""
        self.commit()
        self.layout, self.tag = layout, self.tag if tag is None else tag
        self.commit()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, towards: list[tuple[Patch, Tag]], behind: list[tuple[Patch, Tag]]) -> None:
        self.commit()
        if towards:
            patch, tag = towards.pop()
            arrived = patch.applied_to(self.layout)
            behind.append((space_of(self.layout).editing.patch(arrived, self.layout), self.tag))
            self.layout, self.tag = self._committed = (arrived, tag)
