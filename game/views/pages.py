"""The templates of the web pages that the program writes."""

from importlib import resources

from jinja2 import Environment, StrictUndefined

from core.jobs import Job


def filled(template: str, **values: object) -> Job[str]:
    """Return one of the pages in `assets`, filled in. Every text is escaped."""
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    source = (resources.files("assets") / template).read_text("utf-8")
    parts: list[str] = []
    for part in pages.from_string(source).generate(**values):
        parts.append(part)
        if len(parts) % 2000 == 0:
            yield None
    return "".join(parts)
