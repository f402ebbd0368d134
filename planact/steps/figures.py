"""The figures in a text, however it writes its thousands and decimals."""

import re

_FIGURE = re.compile(r"\d+(?:[.,\u00a0\u202f ]\d{3}(?!\d))*(?:[.,]\d+)?")
_ZERO_CENTS = re.compile(r"[.,]0{1,2}$")


def figures_in(text: str) -> set[str]:
    """Each as its digits alone, so that 3.500,75 and 3500.75 are the same."""
    plain = (_ZERO_CENTS.sub("", figure) for figure in _FIGURE.findall(text))
    return {"".join(filter(str.isdigit, figure)).strip("0") for figure in plain}
