"""Numbers as people write them."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from planact.formats.tables.grid import Stored

_CODES = "USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|NZD|HKD|TWD|SGD|INR|KRW|BRL|MXN|SEK|NOK|DKK|PLN|CZK|RUB|ZAR"
UNIT = rf"[A-Z]{{0,2}}\$|[£¥₠-₿%元円]|{_CODES}|kr\.?|zł|Kč|Rs\.?"
_PLAIN = re.compile(r"-?[0-9]{1,40}(?:\.(?:[0-9]{1,2}|[0-9]{4,40}))?")
_NUMBER = re.compile(
    rf"(?P<a>[-+(])? ?(?P<before>{UNIT})? ?(?P<b>[-+(])? ?(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:\.|[.,]-)?"
    rf"(?:[eE](?P<power>[-+]?\d{{1,2}}))? ?(?P<scale>[千万亿])?(?P<c>[-)])? ?(?P<after>{UNIT})?(?P<d>[-)])?"
)
_DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ])(?:\d{{3}}\2)*\d{{3}}|\d\d?(?:,\d\d)+,\d{{3}})(?:[{mark}](\d+))?"
    )
    for mark, other in (".,", ",.")
}
_STORED = re.compile(r"(-?)(\D*)(\d[\d.]*(?:e[-+]?\d+)?)(.*)", re.IGNORECASE)
_SCALES = {"千": 3, "万": 4, "亿": 8}
_MARKS = str.maketrans("−–’", "--'")


class Number(NamedTuple):
    value: Decimal
    unit: str = ""


def readings(cell: str) -> dict[str, Number]:
    """What a cell is worth under each decimal mark that fits it. The key is empty where the mark does not matter."""
    if _PLAIN.fullmatch(cell):
        return {"." if "." in cell and not isinstance(cell, Stored) else "": Number(Decimal(cell))}
    if isinstance(cell, Stored):
        parts = _STORED.fullmatch(cell)
        return {"": Number(Decimal(parts[1] + parts[3]), _unit(parts[2] or parts[4]))} if parts else {}
    match = len(cell) < 80 and _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).translate(_MARKS).lstrip("'"))
    if not match or (signs := "".join(match[part] or "" for part in "abcd")) not in ("", "+", "-", "()"):
        return {}
    sign = "-" if signs in ("-", "()") else ""
    power = int(match["power"] or 0) + _SCALES.get(match["scale"], 0)
    found = {}
    for mark, pattern in _DIGITS.items():
        if digits := pattern.fullmatch(match["digits"]):
            whole = re.sub(r"\D", "", digits[1]) or "0"
            value = Decimal(f"{sign}{whole}.{digits[3] or ''}e{power}")
            found[mark] = Number(value, _unit(match["before"] or match["after"] or ""))
    return {"": found["."]} if len(found) == 2 and found["."] == found[","] else found


def reader(example: str, mark: str) -> Callable[[str], str]:
    """What gives the plain digits of any cell that is written like `example`. `mark` is a key of its `readings`."""
    value = readings(example)[mark].value
    if example == f"{value:f}":
        return str
    table = str.maketrans({char: char if char in "0123456789" else None for char in example} | {mark or ".": "."})
    if (sign := "-" * value.is_signed()) + example.translate(table) == f"{value:f}":
        return lambda cell: sign + cell.translate(table)
    # There is more to it than leaving out signs, as in 1e3 or 1.5万.
    return lambda cell: f"{readings(cell)[mark].value:f}"


def _unit(text: str) -> str:
    return "¥" if text.strip() in ("元", "円", "￥") else text.strip()
