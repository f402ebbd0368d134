"""One spelling for traditional and simplified Chinese, for matching only."""

import re
from collections.abc import Callable
from functools import cache

from planact.text.language import HAN

_RUN = re.compile(f"[{HAN}]+")


def simplified(text: str) -> str:
    """Each character is converted alone, so that a word comes out the same in a query as within a sentence."""
    return _RUN.sub(lambda run: "".join(map(_character, run[0])), text)


@cache
def _character(character: str) -> str:
    return _converter()(character)


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
