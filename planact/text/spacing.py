"""Some models put a space between Chinese and Latin letters or digits, where the user's names have none."""

import re

CJK = "\u3040-\u30ff\u3400-\u9fff"
_SPACE = re.compile(rf"(?<=[{CJK}]) +| +(?=[{CJK}])")


def unspaced(text: str) -> str:
    return _SPACE.sub("", text) if " " in text else text
