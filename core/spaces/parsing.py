"""Parsing XML and JSON that anyone may have written, with errors that name the line."""

import json
from typing import TYPE_CHECKING, Any

from core.errors import LabError, fault

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def parse_xml(text: str, source: str) -> "Element":
    """Return the root element. Entities are refused, since they can expand without limit."""
    from xml.etree.ElementTree import ParseError, fromstring  # It is slow to load.

    if "<!ENTITY" in text:
        raise LabError(f"{source} defines XML entities, which no map or graph needs")
    try:
        return fromstring(text.lstrip())
    except ParseError as error:
        cause = f"this is not whole XML: {str(error).partition(':')[0]}"
        raise fault(source, error.position[0], cause) from error


def parse_json(text: str, source: str) -> Any:
    try:
        return json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise fault(source, error.lineno, f"this is not whole JSON: {error.msg}") from error
