"""Telling texts that follow one pattern, such as a contract for each client."""

from planact.text.terms import terms

_ALIKE = 0.33


def words_in(text: str) -> set[str]:
    return {word for word in terms(text, keep_common=True) if not word[0].isdigit()}


def look_alike(one: str, other: str) -> bool:
    first, second = words_in(one), words_in(other)
    return len(first & second) >= _ALIKE * max(len(first | second), 1)
