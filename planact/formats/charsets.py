"""From bytes to text."""

import codecs
import re
from contextlib import suppress
from functools import lru_cache

from chardetng_py import EncodingDetector

from planact.errors import ToolError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# What is labelled with one of these names is in practice written in its superset.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
# The detector takes the "£" and "¥" of a price for the Polish letters "Ł" and "Ą", so it is shown a "€".
_POUND_OR_YEN = re.compile(rb"[\xa3\xa5](?<![\x80-\xff].)(?![@-\xff])")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a]")


def decode(data: bytes, charset: str = "", *, name: str = "") -> str:
    """The text. Raises `ToolError` if the bytes are not text."""
    return data.decode(encoding_of(data, charset, name=name), "replace").removeprefix("\ufeff")


def encoding_of(data: bytes, charset: str = "", *, name: str = "") -> str:
    """The name of the Python codec that reads `data`. Raises `ToolError` if the bytes are not text.

    `charset` is what the user, a server or the file itself declared. It counts unless the bytes are Unicode.
    """
    codec = next((codec for mark, codec in _MARKS.items() if data.startswith(mark)), "")
    if not codec:
        found = _codec(_detect(data))
        codec = found if found == "utf-8" and not data.isascii() else _codec(charset) or found
    if len(_CONTROLS.findall(start := data[:100_000].decode(codec, "replace"))) > len(start) // 100 + 1:
        subject = f'"{name}"' if name else "This"
        raise ToolError(f"{subject} is a binary file, not text. If it is UTF-16 text, name that with --encoding.")
    return codec


def _detect(data: bytes) -> str:
    # The detector says the same of these, a hundred times more slowly. ISO-2022 is ASCII with escapes.
    with suppress(UnicodeDecodeError):
        if "\x1b" not in data.decode():
            return "utf-8"
    detector = EncodingDetector()
    # A long text, such as the head of a log, may be cut off within a character.
    detector.feed(_POUND_OR_YEN.sub(b"\x80", data), last=len(data) < 1000)
    return str(detector.guess(tld=None, allow_utf8=True))


@lru_cache
def _codec(label: str) -> str:
    """Nothing for a label that names no encoding, or ASCII, which is mostly a program's default."""
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(label.lower().replace("windows-", "cp")).name
        "a".encode(codec)  # Some codecs, such as hex, are not for text.
        return "" if codec == "ascii" else _SUPERSETS.get(codec, codec)
    return ""
