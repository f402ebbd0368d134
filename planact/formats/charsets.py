"""From bytes to text."""

import codecs
from contextlib import suppress

from planact.errors import ToolError

# Plain ASCII with a "~{" or a "+A" in it can pass for these.
_ASCII_LOOKALIKES = ("hz", "utf-7")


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
            # What is labelled Latin-1 is in practice written in its Windows superset.
            return data.decode("cp1252" if codecs.lookup(charset).name == "iso8859-1" else charset)
    return data.decode(encoding, "replace").removeprefix("\ufeff")
