"""A forgiving reader of JSON and Python literals, which can tell a value that is cut off from one that is wrong."""

import math
import re
from typing import Any

from planact.models.parsing.arguments import fix_surrogates

_MAX_DEPTH = 40
_MAX_TRIES = 200

_SPACE = re.compile(r"\s*+")
_COMMENTS = re.compile(r"(?:\s++|//[^\n]*+)*+")
_BRACKET = re.compile(r"[\[\]{}]")
_OPENING = re.compile(r"[\[{]")
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_BARE_KEY = re.compile(r"\w++(?=\s*+(?:[:：=]|\Z))")
_WORD = re.compile(r"[\w.+-]++")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,299})(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", '"': '"', "'": "'", "\\": "\\", "/": "/"}
# Gemma's delimiters are special tokens, so nothing between them is escaped.
_VERBATIM = ("<escape>", '<|"|>')
_STRINGS = {
    '"""': r'((?:[^"\\]++|\\.|"(?!""))*+)(""")?',
    "'''": r"((?:[^'\\]++|\\.|'(?!''))*+)(''')?",
    '"': r'((?:[^"\\]++|\\.)*+)(")?',
    "'": r"((?:[^'\\]++|\\.|(?<=\w)'(?=\w))*+)(')?",
    "“": r"([^”]*+)(”)?",
    **{token: rf"(.*?)(?:({re.escape(token)})|\Z)" for token in _VERBATIM},
}
_BODIES = {quote: re.compile(body, re.DOTALL) for quote, body in _STRINGS.items()}
QUOTES = tuple(_STRINGS)


class Unreadable(Exception):
    """Where a value broke off, and what had been read by then."""

    def __init__(self, position: int, *, unfinished: bool, open_string: str = "") -> None:
        self.position = position
        self.unfinished = unfinished
        self.open_string = open_string
        self.containers: list[Any] = []
        """Those still open, innermost first, each with only its complete members."""


def load_value(text: str) -> object | None:
    """The first complete object or array in a text. A part of a broken one never stands in for the whole."""
    position = 0
    for _ in range(_MAX_TRIES):
        if not (opening := _OPENING.search(text, position)):
            break
        try:
            value: object = read_value(text, opening.start())[0]
        except Unreadable as error:
            position = skip_broken(text, opening.start(), error)
        else:
            return value
    return None


def load_object(text: str) -> dict[str, Any] | None:
    """The object that makes up the whole text."""
    text = text.strip()
    try:
        value, end = read_value(text, 0) if text.startswith("{") else (None, 0)
    except Unreadable:
        return None
    return value if end == len(text) else None


def skip_broken(text: str, start: int, error: Unreadable) -> int:
    """Where to read on after a value that failed."""
    if error.unfinished:
        return len(text)
    if error.position == skip_space(text, start + 1):
        return start + 1  # Only a bracket in prose.
    depth = 0
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "[{" else -1
        if depth == 0:
            return max(bracket.end(), error.position)
    return len(text)


def skip_space(text: str, position: int) -> int:
    return skip(_SPACE, text, position)


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def read_value(text: str, position: int, depth: int = 0) -> tuple[Any, int]:
    """The value at a position, and where it ends."""
    position = skip_space(text, position)
    if text.startswith(QUOTES, position):
        return _read_string(text, position)
    if text[position : position + 1] in _CLOSERS and depth < _MAX_DEPTH:
        return _read_container(text, position, depth)
    word = _WORD.match(text, position)
    # A number at the very end may have lost digits.
    if word is None or word.end() == len(text):
        raise Unreadable(position, unfinished=word is not None or position == len(text))
    if word[0].lower() in _CONSTANTS:
        return _CONSTANTS[word[0].lower()], word.end()
    if (number := _NUMBER.fullmatch(word[0])) and math.isfinite(float(word[0])):
        return float(word[0]) if any(number.groups()) else int(word[0]), word.end()
    raise Unreadable(position, unfinished=False)


def _read_string(text: str, position: int) -> tuple[str, int]:
    quote = next(quote for quote in QUOTES if text.startswith(quote, position))
    match = _BODIES[quote].match(text, position + len(quote))
    assert match, "every part of the pattern is optional"
    value = fix_surrogates(match[1] if quote in _VERBATIM else _ESCAPE.sub(_unescape, match[1]))
    if not match[2]:
        raise Unreadable(len(text), unfinished=True, open_string=value)
    return value, match.end()


def _unescape(escape: re.Match[str]) -> str:
    # An unknown escape keeps its backslash: it is most likely a Windows path, a regex or LaTeX.
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPED.get(escape[1], escape[0])


def _read_container(text: str, position: int, depth: int) -> tuple[Any, int]:
    if text.startswith("{{", position):  # Copied from a prompt template.
        value, end = read_value(text, position + 1, depth + 1)
        return value, end + text.startswith("}", end)
    closer = _CLOSERS[text[position]]
    members: Any = {} if closer == "}" else []
    position += 1
    try:
        while not text.startswith(closer, position := skip(_COMMENTS, text, position)):
            if closer == "}":
                key, position = _read_key(text, position)
                members[key], position = read_value(text, position, depth + 1)
            else:
                item, position = read_value(text, position, depth + 1)
                members.append(item)
            if not text.startswith(closer, position := skip(_COMMENTS, text, position)):
                position = _expect(text, position, (",", "，"))
    except Unreadable as error:
        error.containers.append(members)
        raise
    return members, position + 1


def _read_key(text: str, position: int) -> tuple[str, int]:
    if text.startswith(QUOTES, position):
        key, position = _read_string(text, position)
    elif bare := _BARE_KEY.match(text, position):
        key, position = bare[0], bare.end()
    else:
        raise Unreadable(position, unfinished=position == len(text))
    return key, _expect(text, skip(_COMMENTS, text, position), (":", "：", "="))


def _expect(text: str, position: int, marks: tuple[str, ...]) -> int:
    if not text.startswith(marks, position):
        raise Unreadable(position, unfinished=position == len(text))
    return position + 1
