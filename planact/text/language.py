"""Choosing, by a task's script, which of planact's own texts to use. Neither set names a language for the answer."""

import re
from typing import Literal

Language = Literal["en", "zh"]

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"

_QUOTED = re.compile(r'```.*?```|`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|《[^《》\n]*》|https?://[!-~]+', re.DOTALL)
_HAN = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_OTHER_WORD = re.compile(rf"[^\W\d_{HAN}](?:[^\W{HAN}]|[./-])*")


def language_of(text: str) -> Language:
    """Chinese where most of the text, without its quotations, is in Chinese characters. English for all else."""
    own = _QUOTED.sub(" ", text[:2000]).strip() or text[:2000]
    han = len(_HAN.findall(own))
    if len(_KANA_OR_HANGUL.findall(own)) > han / 20:
        return "en"
    return "zh" if han > 1.5 * len(_OTHER_WORD.findall(own)) else "en"
