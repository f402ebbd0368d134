"""From the bytes of a file or a page to its text."""

from planact.tools.formats.charsets import decode
from planact.tools.formats.sections import read_sections

__all__ = ["decode", "read_sections"]
