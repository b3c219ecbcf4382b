"""Every kind of file that holds a graph."""

import re
from collections.abc import Callable, Sequence

from core.spaces.draft import Draft
from core.spaces.formats import Export, Files, Format, Likeness
from core.spaces.graph.formats import dictionary, dot, graphml, mermaid, text
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.hints import Hints
from core.spaces.values import Option, Parsers

FENCED = re.compile(r"^```[\w ]*+\r?\n(.*?)^```", re.MULTILINE | re.DOTALL)
LEFT_OUT = "It holds the graph, its flags, h and places, but no search settings or note."


def _unfenced(words: str) -> str:
    """Return the one block of code in a chat or a Markdown page, with its lines where they were."""
    words = words.removeprefix("\ufeff")
    if words.count("```") != 2 or not (block := FENCED.search(words)):
        return words
    return "\n" * words.count("\n", 0, block.start(1)) + block[1]


def _document(
    title: str,
    suffixes: Sequence[str],
    recognises: Callable[[str, Hints], bool],
    read: Callable[[str, GraphDraft, Hints], GraphDraft],
    *options: str,
) -> Format:
    """Describe a format whose files say what they are."""

    def likeness(words: str, hints: Hints) -> int:
        names_walls = hints.wall is not None or hints.floor is not None
        is_known = not names_walls and recognises(_unfenced(words), hints)
        return Likeness.CERTAIN if is_known else Likeness.NONE

    def read_unfenced(words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
        return read(_unfenced(words), GraphDraft(source, None, imported=True), hints)

    return Format(title, suffixes, likeness, read_unfenced, ("column", *options))


def _likeness_of_lines(words: str, hints: Hints) -> int:
    return (Likeness.NONE, Likeness.POSSIBLE, Likeness.LIKELY)[text.likeness(words, hints)]


FILES = Files(
    text.write,
    [
        Format(
            "lines such as A -- B 3, tables of edges, matrices",
            (".edgelist", ".edges", ".mtx"),
            _likeness_of_lines,
            text.read,
            ("column",),
        ),
        _document("DOT", (".dot", ".gv"), dot.recognises, dot.read),
        _document("GraphML", (".graphml",), graphml.recognises, graphml.read),
        _document("Mermaid", (".mmd",), mermaid.recognises, mermaid.read),
        _document(
            "dictionaries", (".json", ".py"), dictionary.recognises, dictionary.read, "layer"
        ),
    ],
    exports={
        ".dot": Export("DOT", dot.write, lambda layout: LEFT_OUT),
        ".graphml": Export("GraphML", graphml.write, lambda layout: LEFT_OUT),
    },
    options={"directed": Option(None, "", "a table's edges go one way")},
)
