"""Preparing an RTF file for the parser."""

import re
from contextlib import suppress

from planact.formats.limits import MAX_MARKUP_TAGS, damaged, too_large
from planact.formats.marks import LEVEL, LOWERED, RAISED

_TOKEN = re.compile(
    rb"\\[\\{}]|[{}]|\\(super|sub|nosupersub|plain|deleted|listtext|ls|bin)(?![a-zA-Z])(-?\d{0,10}) ?",
)
_ESCAPES = re.compile(rb"\\\\|\\u-?\d+ ?(?:\\'\w\w)*|((?:\\'[89a-fA-F][\da-fA-F])+)")
_SHIFTS = {b"super": RAISED, b"sub": LOWERED, b"nosupersub": LEVEL, b"plain": LEVEL}


def prepare_rtf(data: bytes, name: str) -> bytes:
    if data.count(b"{") + data.count(b"\\") - data.count(b"\\'") > MAX_MARKUP_TAGS:
        raise too_large(name, f"{MAX_MARKUP_TAGS:,} tags")
    # Editors save each list number as text too. That is exact, where the parser's own count knows only Latin numerals.
    numbers_saved = b"\\listtext" in data
    prepared = bytearray()
    groups = [LEVEL]
    at = 0
    while token := _TOKEN.search(data, at):
        prepared += data[at : token.start()]
        text, word, at, shift = token[0], token[1], token.end(), groups[-1]
        if text == b"{":
            groups.append(shift)
        elif text == b"}":
            groups.pop()
            if len(groups) == 1:
                return _without_utf8(bytes(prepared + text))
        elif word in _SHIFTS:
            groups[-1] = LEVEL if token[2] == b"0" else _SHIFTS[word]
        elif word == b"deleted":
            text = b"\\strike%s " % token[2]
        elif word == b"bin":
            text, at = b" ", at + int(token[2].strip(b"-") or 0)
        elif word and numbers_saved:
            text = b"\\ltrch "
        prepared += text
        if groups[-1] != shift:
            prepared += b"{\\uc0\\u%d }" % (ord(groups[-1]) - 0x10000)
    # The parser would give the first part of a file as if it were all.
    raise damaged(name)


def _without_utf8(data: bytes) -> bytes:
    """Scripts and report writers put UTF-8 into a file, which the parser would read in a Windows code page."""
    if b"\\ansicpg65001" in data:
        data = _ESCAPES.sub(_unescaped, data)
    with suppress(UnicodeDecodeError):
        return re.sub(r"[^\0-\x7f]+", lambda run: _as_unicode(run[0]), data.decode()).encode()
    return data


def _unescaped(run: re.Match[bytes]) -> bytes:
    with suppress(UnicodeDecodeError):
        if run[1]:
            return _as_unicode(bytes.fromhex(run[1].replace(b"\\'", b"").decode()).decode()).encode()
    return run[0]


def _as_unicode(text: str) -> str:
    units = "".join(f"\\u{unit}" for unit in memoryview(text.encode("utf-16"))[2:].cast("h"))
    return f"{{\\uc0{units} }}"
