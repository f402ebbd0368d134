"""Matching and listing the names and values that a model types."""

import unicodedata
from collections.abc import Iterable

from planact.errors import one_line
from planact.text.spacing import unspaced


def fold(text: str) -> str:
    return unspaced(" ".join(unicodedata.normalize("NFKC", text).casefold().split()))


def fold_value(text: str) -> str:
    """One spelling for `North`, `north` and `North.`."""
    return fold(text).rstrip(".。")


def listing(items: Iterable[str], most: int = 20, longest: int = 300) -> str:
    """Names are given whole, so that one can be chosen."""
    names = list(items)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(one_line(name, longest) if name.strip() else "(blank)" for name in names[:most]) + more
