"""Telling a Chinese task from an English one."""

import re
from typing import Literal

Language = Literal["en", "zh"]

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"

_QUOTED = re.compile(r'```.*?```|`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|《[^《》\n]*》|https?://[!-~]+', re.DOTALL)
_HAN = re.compile(f"[{HAN}]")
_KANA = re.compile("[\u3040-\u30ff]")
_ENGLISH = re.compile(
    r"\b(?:the|an?|is|are|was|of|in|to|and|for|what|who|when|where|which|how|does|do|please|translate|summari[sz]e)\b",
    re.IGNORECASE | re.ASCII,
)


def language_of(text: str) -> Language:
    """The language that the text is written in, rather than that of the names and quotations in it."""
    own = _QUOTED.sub(" ", text[:2000]).strip() or text
    han = len(_HAN.findall(own))
    if not han or len(_KANA.findall(own)) > han / 4:
        return "en"
    # Latin names are common in Chinese sentences; English grammar words are not.
    return "zh" if han > 4 * len(_ENGLISH.findall(own)) else "en"
