"""From bytes to text."""

import codecs
import re
from contextlib import suppress
from itertools import islice

from planact.errors import ToolError

# What is labelled with one of these names is in practice written in its superset.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}
_MARKUP_OR_CONTROLS = re.compile(rb"\A(?:\s*<|\xff\xfe|\xfe\xff)|[\x00-\x08\x0e-\x1a]")
_WORD = re.compile(rb"(?:[\x81-\xfe]\d[\x81-\xfe]\d|[@-~\x80-\xff])++")


def decode(data: bytes, charset: str = "", *, name: str = "") -> str:
    """The text. Raises `ToolError` if the bytes are not text."""
    return data.decode(encoding_of(data, charset, name=name), "replace").removeprefix("\ufeff")


def encoding_of(data: bytes, charset: str = "", *, name: str = "") -> str:
    """The name of the Python codec that reads `data`.

    `charset` is what the user, a server or an e-mail declared. It counts unless the bytes are Unicode or do not fit it.
    """
    import chardet

    # The code pages of DOS and old Macs are left out, since they would often claim a lone "€" or "²".
    found = chardet.detect(_sample(data), compat_names=False, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if found is None:
        subject = f'"{name}"' if name else "This"
        raise ToolError(f"{subject} is a binary file, not text, so it cannot be read.")
    with suppress(LookupError, ValueError):
        declared = _SUPERSETS.get(codec := codecs.lookup(charset).name, codec)
        if "utf" not in declared and ("utf" not in found or (found == "utf-8" and data.isascii())):
            data.decode(declared)
            return declared
    # What is added to an ASCII file may be in any language.
    return "utf-8" if found == "ascii" else codecs.lookup(found).name


def _sample(data: bytes) -> bytes:
    """The sentences and the words that are not ASCII, each once. In a table, the figures would drown them out."""
    if _MARKUP_OR_CONTROLS.search(data[:100_000]):
        # The colour codes in a log would count as signs of a binary file.
        return data.replace(b"\x1b[", b"")
    lines = (line for line in ([] if data.isascii() else data.splitlines()) if not line.isascii())
    pieces = (piece for line in lines for piece in ([line] if 8 < line.count(b" ") < 1000 else _WORD.findall(line)))
    return b"\n".join(dict.fromkeys(islice((piece for piece in pieces if not piece.isascii()), 20_000)))
