"""From bytes to text."""

import codecs
from contextlib import suppress

from planact.errors import ToolError

# Plain ASCII with a "~{" or a "+A" in it can pass for these.
_ASCII_LOOKALIKES = ("hz", "utf-7")
# What is labelled with one of these names is in practice written in its superset.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030"}


def encoding_of(data: bytes, *, name: str = "") -> str:
    """The name of the Python codec that reads `data`. Raises `ToolError` if it is not text."""
    import chardet

    encoding = chardet.detect(
        # The colour codes in a log would count as signs of a binary file.
        data.replace(b"\x1b[", b""),
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=_ASCII_LOOKALIKES,
    )["encoding"]
    if encoding is None:
        subject = f'"{name}"' if name else "This"
        raise ToolError(f"{subject} is a binary file, not text, so it cannot be read.")
    # What is added to an ASCII file may be in any language.
    return "utf-8" if data.isascii() and encoding == "cp1252" else codecs.lookup(encoding).name


def decode(data: bytes, charset: str = "", *, name: str = "") -> str:
    """The text. `charset` is what a server or an e-mail declared, which counts unless the bytes contradict it."""
    encoding = encoding_of(data, name=name)
    if charset and not encoding.startswith("utf"):
        with suppress(LookupError, ValueError):
            declared = codecs.lookup(charset).name
            return data.decode(_SUPERSETS.get(declared, declared))
    return data.decode(encoding, "replace").removeprefix("\ufeff")
