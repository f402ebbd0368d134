"""From the bytes of a file or a page to its text."""

from planact.formats.charsets import decode
from planact.formats.sections import read_sections

__all__ = ["decode", "read_sections"]
