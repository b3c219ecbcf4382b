"""What the classes that edit a layout share: access to it, and the wording of a refusal."""

from core.errors import LabError
from core.layout import Layout
from game.documents.editor import Editor


class Editing:
    """A subclass narrows the type of `layout` with an annotation, such as `layout: GridLayout`."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor

    @property
    def layout(self) -> Layout:
        return self.editor.layout


def sentence(error: LabError) -> str:
    """Return an error's message with a capital letter and a full stop."""
    return f"{str(error)[0].upper()}{str(error)[1:]}."
