"""Decoding text whose encoding nobody recorded."""

import codecs
import re
from contextlib import suppress

from planact.errors import ToolError
from planact.formats.likelihood import surprise

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"\x84\x31\x95\x33", "gb18030"),
)
# What is labelled with one of these names is in practice written in its superset.
_SUPERSETS = {
    **dict.fromkeys(["gb2312", "gbk", "x-gbk"], "gb18030"),
    **dict.fromkeys(["ascii", "iso8859-1"], "cp1252"),
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")
# Each candidate, with the bits by which it must do better than UTF-8.
_HANDICAPS = {"utf-8": 0, "gb18030": 6, "cp1252": 6, "cp950": 7, "utf-16-le": 10, "utf-16-be": 12}
_RARER = ["cp932", "euc_jp", "cp949", "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "big5hkscs"]
_CONTROLS = bytes([*range(7), *range(14, 26), *range(28, 32)])
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|\x7fELF|\x1f\x8b\x08|PK\x03\x04|%PDF-\d|SQLite format 3\x00")
_PLAIN_RUN = re.compile(rb"(?<=[\t\n\r -~]{6})(?:[\t\n\r -~]{2})+(?=[\t\n\r -~]{6})")
_SAMPLE = 800


def decode(data: bytes, charset: str = "", *, name: str = "") -> str:
    """The text, by its byte-order mark, else the declared `charset` if that fits, else the likeliest encoding."""
    text = None if _SIGNATURE.match(data) else _decode(data, charset)
    if text is None or _is_binary(text[:8000]):
        subject = f'"{name}"' if name else "This"
        raise ToolError(f"{subject} is a binary file, not text, so it cannot be read.")
    return text.removeprefix("\ufeff")


def _is_binary(head: str) -> bool:
    """Logs and exports may hold a stray control character, or be padded with NULs."""
    head = head.rstrip("\x00") or head[:1]
    return len(_CONTROL.findall(head)) > max(len(head) // 50, 1 if len(head) >= 20 else 0)


def _decode(data: bytes, charset: str) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    plain = len(data.translate(None, _CONTROLS)) == len(data)
    try:
        utf8 = data.decode() if plain else None
    except UnicodeDecodeError:
        utf8 = None
    encoding = _declared(charset)
    # Servers say Latin-1 by default, and editors keep a page's old declaration, so these count for little.
    if encoding not in ("", "cp1252", "utf-8") and not (utf8 and _is_surely_utf8(utf8) and not utf8.isascii()):
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding, "replace")
            if text.count("\ufffd") <= len(text) / 1000:
                return text
    if utf8 is not None and (encoding or _is_surely_utf8(utf8)):
        return utf8
    guess = _guess(data, favourite=encoding)
    return data.decode(guess, "replace") if guess else None


def _declared(charset: str) -> str:
    charset = charset.strip("\"' ").lower()
    try:
        encoding = codecs.lookup(_SUPERSETS.get(charset, charset)).name
    except (LookupError, ValueError):
        return ""
    return "" if encoding in _NOT_CHARSETS else _SUPERSETS.get(encoding, encoding)


def _is_surely_utf8(text: str) -> bool:
    """A few Chinese characters in GB18030 can happen to be valid UTF-8, nearly always as two-byte sequences."""
    if text.isascii():
        return True
    others = re.findall(r"[^\x00-\xff]", text[:_SAMPLE])
    return not 0 < len(others) < 8 or max(others) >= "\u0800"


def _guess(data: bytes, favourite: str) -> str | None:
    first = re.search(rb"[^\t\n\r -~]", data)
    # Plain ASCII reads alike in most of the candidates. It is cut in pairs of bytes, to keep UTF-16 in step.
    start = max(0, first.start() - 40) & ~1 if first else 0
    sample = _PLAIN_RUN.sub(b"", data[start : start + 100_000])
    readings = {
        encoding: codecs.getincrementaldecoder(encoding)("replace").decode(sample[:_SAMPLE], len(sample) <= _SAMPLE)
        for encoding in _HANDICAPS
    }
    bits = {
        encoding: surprise(text) + (-20 if encoding == favourite else _HANDICAPS[encoding])
        for encoding, text in readings.items()
    }
    best = min(bits, key=lambda encoding: bits[encoding])
    text = readings[best]
    foreign = re.sub(r"[\x00-\x7f]", "", text)
    if best.startswith("utf-16"):
        # Any bytes at all are valid UTF-16, so it has to read well too.
        if bits[best] - _HANDICAPS[best] < 15 * len(text):
            return best
        return _detect(data[start : start + 100_000]) or ("cp1252" if b"\x00" not in sample else None)
    if (
        best != "utf-8"
        and len(foreign) >= 12
        and surprise(foreign) > 14.5 * len(foreign)
        and len(foreign) > len(text) / 3
    ):
        return _detect(data[start : start + 100_000]) or best
    return best


def _detect(sample: bytes) -> str | None:
    """For longer text that reads badly in every usual encoding. On a short line, a detector is no better than luck."""
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=[*_RARER, "gb18030", "cp950"]).best()
    return match.encoding if match else None
