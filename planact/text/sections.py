"""A page or a file, as text."""

from typing import NamedTuple


class Section(NamedTuple):
    text: str
    location: str = ""
    """Such as "page 3" or "rows 2-40". Empty where the format has no such thing."""


class Document(NamedTuple):
    title: str
    url: str
    sections: list[Section]
