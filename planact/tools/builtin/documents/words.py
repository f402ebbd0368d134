"""The words under which a passage is indexed, and the forms in which a query looks for them."""

import regex

from planact.text.terms import terms

_JOINT = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_WHOLE_IN_ONE_CHARACTER = regex.compile(r"[\p{Han}\p{Hangul}]")
_SHORTEST_STEM, _LONGEST_STEM = 3, 5


def words(text: str) -> list[str]:
    """Its terms, and single characters for the sake of words such as 猫."""
    found = terms(text)
    if text.isascii():
        return found
    pairs = (term for term in found if len(term) == 2)
    return found + [character for pair in pairs for character in _WHOLE_IN_ONE_CHARACTER.findall(pair)]


def label_words(label: str) -> list[str]:
    """A file's name may run its words together, as in PriceList."""
    apart = _JOINT.sub(" ", label)
    return words(label) if apart == label else list(dict.fromkeys(words(f"{label} {apart}")))


def stem(word: str) -> str:
    """The start that its other forms are likely to share, in any language that inflects at the end. Codes have none."""
    if len(word) < _SHORTEST_STEM or any(map(str.isdigit, word)):
        return ""
    return word[: min(max(len(word) - 1, _SHORTEST_STEM), _LONGEST_STEM)]
