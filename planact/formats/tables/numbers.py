"""Numbers as people write them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from planact.formats.tables.grid import Stored

_CODES = "USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|NZD|HKD|TWD|SGD|INR|KRW|BRL|MXN|SEK|NOK|DKK|PLN|CZK|RUB|ZAR"
_UNIT = rf"[A-Z]{{0,2}}\$|[£¥₠-₿%元円]|{_CODES}|kr\.?|zł|Kč|Rs\.?"
_PLAIN = re.compile(r"-?[0-9]{1,40}(?:\.(?:[0-9]{1,2}|[0-9]{4,40}))?")
_NUMBER = re.compile(
    rf"(?P<a>[-+(])? ?(?P<before>{_UNIT})? ?(?P<b>[-+(])? ?(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?:\.|[.,]-)?"
    rf"(?:[eE](?P<power>[-+]?\d{{1,2}}))? ?(?P<scale>[千万亿])?(?P<c>[-)])? ?(?P<after>{_UNIT})?(?P<d>[-)])?"
)
_DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ])(?:\d{{3}}\2)*\d{{3}}|\d\d?(?:,\d\d)+,\d{{3}})(?:[{mark}](\d+))?"
    )
    for mark, other in (".,", ",.")
}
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
        value = Decimal(cell.rstrip("%"))
        return {"": Number(value, "%" if cell.endswith("%") else "")} if value.is_finite() else {}
    match = len(cell) < 80 and _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).translate(_MARKS).lstrip("'"))
    if not match or (signs := "".join(match[part] or "" for part in "abcd")) not in ("", "+", "-", "()"):
        return {}
    sign = "-" if signs in ("-", "()") else ""
    power = int(match["power"] or 0) + _SCALES.get(match["scale"], 0)
    unit = match["before"] or match["after"] or ""
    found = {}
    for mark, pattern in _DIGITS.items():
        if digits := pattern.fullmatch(match["digits"]):
            whole = re.sub(r"\D", "", digits[1]) or "0"
            value = Decimal(f"{sign}{whole}.{digits[3] or ''}e{power}")
            found[mark] = Number(value, "¥" if unit in ("元", "円") else unit)
    return {"": found["."]} if len(found) == 2 and found["."] == found[","] else found


def show(number: Number) -> str:
    # Adding zero turns -0 into 0.
    return f"{number.value + 0:f}{'' if number.unit == '%' else ' '}{number.unit}".strip()
