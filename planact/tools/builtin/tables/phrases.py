"""Cutting up an argument without cutting through a quotation, a bracket or a column's name."""

import re
import unicodedata
from itertools import pairwise

from planact.formats.tables.table import Table
from planact.text.spacing import CJK, unspaced

_QUOTED = re.compile(r""""[^"]*"|(?<![A-Za-z0-9])'[^']*'|`[^`]*`|“[^”]*”|‘[^’]*’|「[^」]*」""")


def tidy(argument: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", argument).split())
    return "" if text.casefold() in ("none", "null", "[]", "{}") else text


def mask(text: str, table: Table) -> str:
    """The text at the same length, with underscores wherever nothing is syntax."""
    names = sorted((unicodedata.normalize("NFKC", column.name) for column in table.columns), key=len, reverse=True)
    patterns = [rf"(?<![a-z0-9]){_spaced(name)}(?![a-z0-9])" for name in names if len(name) > 1]
    text = re.sub("|".join([_QUOTED.pattern, *patterns]), lambda match: "_" * len(match[0]), text, flags=re.IGNORECASE)
    depth, masked = 0, []
    for char in text:
        depth -= char in ")]" and depth > 0
        masked.append("_" if depth else char)
        depth += char in "(["
    return "".join(masked)


def _spaced(name: str) -> str:
    """A pattern for a name, with or without spaces around its Chinese characters."""
    return re.sub(rf"(?<=[{CJK}])(?=.)|(?<=.)(?=[{CJK}])", " ?", re.escape(unspaced(name)))


def cut(text: str, separator: str, table: Table) -> list[str]:
    """The parts, with the separators between them at the odd places."""
    found = re.finditer(separator, mask(text, table), re.IGNORECASE)
    edges = [0, *(edge for match in found for edge in match.span()), len(text)]
    return [text[start:end] for start, end in pairwise(edges)]


def items(text: str, table: Table) -> list[str]:
    parts = cut(unwrap(text, table), r"(?<!\d),|,(?!\d)|[;、]|\band\b", table)[::2]
    return [part.strip() for part in parts if part.strip()]


def unwrap(text: str, table: Table) -> str:
    text = text.strip()
    return unwrap(text[1:-1], table) if re.fullmatch(r"[(\[]_*[)\]]", mask(text, table)) else text
