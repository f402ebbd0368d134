"""Comparing what a person typed with the values in records, whatever its case, accents and endings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_STEM = 5


def words(value: object) -> list[str]:
    """In scripts that put no space between words, each character counts as one."""
    letters = unicodedata.normalize("NFKD", str(value).casefold())
    return _WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter)))


def holds(cell: object, wanted: object) -> bool:
    """Whether each wanted word is in the cell."""
    found, sought = words(cell), words(wanted)
    return bool(sought) and all(any(_is_alike(word, other) for other in found) for word in sought)


def _is_alike(word: str, other: str) -> bool:
    if word == other or not word.isalpha() or len(word) < 4:
        return word == other
    shared = max(4, len(word) - 2, len(other) - 2)
    return word in other or word[:shared] == other[:shared]


def resembling(text: str, values: Iterable[str], most: int = 4) -> list[str]:
    """The values that share most with a text, best first. Rare and long words count for more."""
    stems = {value: {word[:_STEM] for word in words(value)} for value in values}
    counts, typed = Counter(stem for own in stems.values() for stem in own), {word[:_STEM] for word in words(text)}

    def score(value: str) -> float:
        shared = stems[value] & typed
        if not any(len(stem) > 3 or not stem.isascii() for stem in shared) and shared != stems[value]:
            return 0
        return float(
            sum(counts[stem] ** -0.5 * len(stem.encode()[:_STEM]) for stem in shared) / (len(stems[value]) or 1) ** 0.3
        )

    scores = {value: score(value) for value in stems}
    best = sorted(scores, key=lambda value: -scores[value])[:most]
    return [value for value in best if scores[value] > scores[best[0]] / 2.5]
