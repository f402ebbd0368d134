"""Comparing what a person typed with the values in records, whatever its case, accents and endings."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, chain

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_APOSTROPHE = re.compile("['’]")
_STEM, _RARE, _LEAST_SHARE, _LEAD_IN = 5, 3, 0.2, 3


def words(value: object) -> list[str]:
    """In scripts that put no space between words, each character counts as one."""
    letters = unicodedata.normalize("NFKD", str(value).casefold())
    return _WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter)))


def holds(cell: object, wanted: object) -> bool:
    """Whether each wanted word is in the cell."""
    found, sought = words(cell), words(wanted)
    return bool(sought) and all(any(_is_alike(word, other) for other in found) for word in sought)


def _is_alike(word: str, other: str) -> bool:
    is_start = word.isalpha() and len(word) >= 4 and other.startswith(word)
    return is_start or is_form_of(word, other) or is_end_of(word, other)


def is_end_of(word: str, compound: str) -> bool:
    """As "Bücherei" is of "Stadtbücherei". What comes before is too long to be a prefix such as "un"."""
    return word.isalpha() and len(word) > _STEM and compound[_STEM - 1 :].endswith(word)


def is_form_of(word: str, other: str) -> bool:
    """They differ at most in a short ending."""
    shared = max(4, len(word) - 2, len(other) - 2)
    return word == other or (word.isalpha() and min(len(word), len(other)) >= 4 and word[:shared] == other[:shared])


def resembling(text: str, values: Iterable[str], most: int = 5) -> list[str]:
    """The values that a text may speak of, best first: it has all their words, several, or one that few others have."""
    stems = {value: {word[:_STEM] for word in words(value)} for value in values}
    counts, typed = Counter(stem for own in stems.values() for stem in own), {word[:_STEM] for word in words(text)}

    def score(value: str) -> float:
        shared = stems[value] & typed
        telling = [stem for stem in shared if len(stem.encode()) > 3 or shared == stems[value] or not stem.isascii()]
        is_named = len(telling) > 1 or shared == stems[value] or any(counts[stem] <= _RARE for stem in telling)
        if not (telling and is_named and len(telling) >= _LEAST_SHARE * len(stems[value])):
            return 0
        return float(sum(counts[stem] ** -0.5 for stem in shared) * (len(shared) / len(stems[value])) ** 0.5)

    scores = {value: score(value) for value in stems}
    return sorted(filter(scores.__getitem__, scores), key=lambda value: -scores[value])[:most]


def less(text: str, phrases: Iterable[str]) -> str:
    """Without the last place where each phrase stands, whatever its case and accents."""
    tokens = _APOSTROPHE.sub(" ", text).split()
    for sought in filter(None, map(words, phrases)):
        split = [words(token) for token in tokens]
        typed, places = list(chain(*split)), [0, *accumulate(map(len, split))]
        for end in range(len(tokens), 0, -1):
            start = bisect_left(places, places[end] - len(sought), lo=max(end - len(sought), 0))
            if typed[places[start] : places[end]] == sought:
                del tokens[start:end]
                break
    return " ".join(tokens)


def without_clause(text: str, phrase: str) -> str:
    """Less the later clause that has little but the phrase at its end: "…, except the clutch". Else empty."""
    first, *others = re.split(r"(?<=[,.;]) ", text)
    sought = words(phrase)
    cut = [each for each in others if sought and words(each)[-len(sought) :] == sought]
    is_bare = len(cut) == 1 and len(words(cut[0])) <= len(sought) + _LEAD_IN
    return " ".join([first, *(each for each in others if each not in cut)]) if is_bare else ""
