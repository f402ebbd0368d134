"""Reading a number as people write it, with its sign, currency, fraction or scale."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

_SCALES = {"%": -2, "thousand": 3, "万": 4, "million": 6, "亿": 8, "billion": 9}
_NUMBER = re.compile(
    r"(?P<minus>(?<![0-9A-Za-z)%])-|负)?[$€£¥]?"
    r"(?:(?<![\d/])(?:(?P<whole>\d+) )?(?P<over>\d+)/(?P<under>[1-9]\d*)(?![/\d]|\.\d)"
    r"|(?P<digits>(?:\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|(?<![A-Za-z.])\.\d+)(?:e[-+]?\d{1,3}\b)?))"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)}))?"
)
_POWER_OF_A_UNIT = re.compile(r"(?<=[A-Za-z米}])(?:[²³]|\^\{?[23]\}?)")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")


class Number(NamedTuple):
    face: Decimal
    scale: int
    """The power of ten that a word or sign after it stands for."""

    def matches(self, other: "Number") -> bool:
        """A question may name the scale itself, so 25% is right for both 25 and 0.25."""
        one_is_bare = not (self.scale and other.scale)
        values = (number.face.scaleb(number.scale) if number.scale else number.face for number in (self, other))
        return _close(*values) or (one_is_bare and _close(self.face, other.face))


def plain(text: str) -> str:
    """The text with one way to write each digit and sign."""
    # Made narrow, a Chinese comma would join the numbers on its two sides.
    text = unicodedata.normalize("NFKC", _POWER_OF_A_UNIT.sub("", text).replace("，", ", "))
    return _LATEX_FRACTION.sub(r"\1/\2", re.sub("[−–]", "-", text).replace("\u2044", "/").replace("\\%", "%"))


def as_number(text: str) -> Number | None:
    match = _NUMBER.fullmatch(plain(text))
    return _read(match) if match else None


def numbers_in(text: str) -> list[Number]:
    return [_read(match) for match in _NUMBER.finditer(plain(text))]


def _read(match: re.Match[str]) -> Number:
    if match["digits"]:
        size = Decimal(match["digits"].replace(",", ""))
    else:
        size = Decimal(match["whole"] or 0) + Decimal(match["over"]) / Decimal(match["under"])
    return Number(size.copy_negate() if match["minus"] else size, _SCALES.get(match["scale"], 0))


def _close(a: Decimal, b: Decimal) -> bool:
    """Whole numbers must be equal. Others may differ by a float's rounding."""
    whole = a == a.to_integral_value() and b == b.to_integral_value()
    return a == b or (not whole and abs(a - b) <= abs(b) * Decimal("1e-9"))
