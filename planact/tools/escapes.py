r"""JSON's `\uXXXX` escapes as characters. Small models misread the escapes, which also cost many more tokens."""

import json
import re
import unicodedata
from contextlib import suppress

# Only the extent of a value matters, and Python refuses to convert a very long number.
_DECODER = json.JSONDecoder(parse_int=str, strict=False)
_LEAD = re.compile(r'\ufeff?\s*+(?=[\[{]|".*"\s*\Z)|[^\[{]*[:：\n] *+(?=[\[{])')
_SPACE = re.compile(r"\s*")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_ESCAPE = re.compile(r"\\u(?i:d[89ab]..)\\u(?i:d[c-f]..)|\\u....|\\.")
# Control characters, halves of a surrogate pair and line breaks.
_KEPT_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")


def unescape_json(text: str) -> str:
    """The text or any of its lines may be JSON, also after a label. Layout, numbers and other text stay as they are."""
    if "\\u" not in text:
        return text
    done, rest = _leading_json(text)
    return done + "\n".join("".join(_leading_json(line)) if "\\u" in line else line for line in rest.split("\n"))


def _leading_json(text: str) -> tuple[str, str]:
    """The JSON values that the text starts with, unescaped, and what follows them."""
    if not (lead := _LEAD.match(text)):
        return "", text
    start = end = lead.end()
    with suppress(ValueError, RecursionError):
        while space := _SPACE.match(text, end):
            end = _DECODER.raw_decode(text, space.end())[1]
    return text[:start] + _STRING.sub(_string, text[start:end]), text[end:]


def _string(match: re.Match[str]) -> str:
    literal = match[0]
    # A string may hold JSON in turn, such as the body of an HTTP reply.
    if literal.startswith(('"{', '"[')) and "\\\\u" in literal:
        inner = _DECODER.decode(literal)
        if (plain := unescape_json(inner)) != inner:
            literal = json.dumps(plain)
    return _ESCAPE.sub(_character, literal)


def _character(match: re.Match[str]) -> str:
    if not match[0].startswith("\\u"):
        return match[0]
    character: str = json.loads(f'"{match[0]}"')
    return match[0] if character in '"\\' or unicodedata.category(character) in _KEPT_CATEGORIES else character
