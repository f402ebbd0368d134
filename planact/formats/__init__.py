"""From the bytes of a file or a page to its text."""

from planact.formats.charsets import decode, encoding_of
from planact.formats.sections import read_sections

__all__ = ["decode", "encoding_of", "read_sections"]
