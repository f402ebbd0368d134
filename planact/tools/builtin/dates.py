"""Reading a date, and the weekday tool.

General date parsers fill in what is missing and pick an order for 03/04/2021. Here both have to be errors.
"""

import datetime
import re
import unicodedata

from planact.errors import ToolError

MAX_LENGTH = 100

# Spelled out because the calendar module's names follow the locale.
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_CHINESE_DAYS = "一二三四五六日"
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_FIRST_GREGORIAN_DAY = datetime.date(1582, 10, 15)

_DAYS_AWAY = {
    "大前天": -3,
    **dict.fromkeys(["day before yesterday", "前天"], -2),
    **dict.fromkeys(["yesterday", "昨天", "昨日"], -1),
    **dict.fromkeys(["today", "now", "tonight", "今天", "今日", "现在"], 0),
    **dict.fromkeys(["tomorrow", "明天", "明日"], 1),
    **dict.fromkeys(["day after tomorrow", "后天"], 2),
    "大后天": 3,
}
_WEEKS_AWAY = {"上上": -2, "上": -1, "这": 0, "本": 0, "下": 1, "下下": 2}
_YEARS_AWAY = {"前年": -2, "去年": -1, "今年": 0, "明年": 1, "后年": 2, "last year": -1, "this year": 0, "next year": 1}

_VARIANTS = str.maketrans(dict(zip("後號週這○◯−–—‐", "后号周这〇〇----", strict=True), 廿="二十", 卅="三十"))
_WRAPPING = " \"'`“”‘’「」『』《》【】()[]<>*.,。?!"
_DAY_NAME = r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)\b"
_TIME = r"(?:(?<=\d)t|\bat |(?<![\d:]))\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt)?(?:[-+]\d\d:?\d\d)?"
_NO_PART_OF_IT = re.compile(rf"{_TIME}|(?<=\d)(?:st|nd|rd|th)\b|\b(?:the|of|on)\b|^(?:公元|公历|阳历)")

_REMEDY = "Write the date as YYYY-MM-DD."


def weekday(date: str) -> str:
    """Find the day of the week of a date.

    Args:
        date: A full date, such as 2024-03-15, or "today".
    """
    day = read_date(date)
    answer = f"{day.isoformat()} is a {_DAYS[day.weekday()]}"
    if re.search("[一-鿿]", date):
        answer += f" (星期{_CHINESE_DAYS[day.weekday()]})"
    if day < _FIRST_GREGORIAN_DAY:
        answer += " in the Gregorian calendar, which was not yet in use"
    return answer


def read_date(written: str) -> datetime.date:
    if len(written) > MAX_LENGTH:
        raise ToolError(f"That is too long to be a date. {_REMEDY}")
    text = _tidy(written)
    return _read_relative(text) or _read_absolute(text)


def _today() -> datetime.date:
    return datetime.date.today()


def _tidy(date: str) -> str:
    text = unicodedata.normalize("NFKC", date).lower().translate(_VARIANTS)
    text = _NO_PART_OF_IT.sub(" ", " ".join(text.split()).strip(_WRAPPING))
    text = re.sub("[〇零一二两三四五六七八九十][〇零一二两三四五六七八九十百千]*", _arabic, text)
    return " ".join(text.split()).strip(_WRAPPING)


def _arabic(match: re.Match[str]) -> str:
    import cn2an  # type: ignore[import-untyped]

    try:
        return str(int(cn2an.cn2an(match[0].replace("〇", "零"), "normal")))
    except (ValueError, LookupError):
        raise ToolError(f'Cannot read the number "{match[0]}". {_REMEDY}') from None


def _read_relative(text: str) -> datetime.date | None:
    today = _today()
    if (days := _days_away(text, today)) is None:
        return None
    try:
        return today + datetime.timedelta(days=days)
    except OverflowError:
        raise ToolError("That date is too far away. Keep within the years 1 to 9999.") from None


def _days_away(text: str, today: datetime.date) -> int | None:
    if text in _DAYS_AWAY:
        return _DAYS_AWAY[text]
    if match := (
        re.fullmatch(r"in (\d+|an?) (day|week)s?()", text)
        or re.fullmatch(r"(\d+|an?) (day|week)s? (ago|later|from now|from today)", text)
        or re.fullmatch(r"(\d+) ?个?(天|周|星期|礼拜)[之以]?(前|后)", text)
    ):
        count, unit, direction = match.groups()
        days = (int(count) if count.isdecimal() else 1) * (1 if unit in {"day", "天"} else 7)
        return -days if direction in {"ago", "前"} else days
    if match := re.fullmatch(rf"({'|'.join(_WEEKS_AWAY)})个?(?:周|星期|礼拜)([1-6日天])", text):
        day = 6 if match[2] in "日天" else int(match[2]) - 1
        return 7 * _WEEKS_AWAY[match[1]] + day - today.weekday()
    if re.fullmatch(rf"(?:next|last|this) {_DAY_NAME}", text):
        raise ToolError(f"It is ambiguous which week that means. Today is {today}. {_REMEDY}")
    return None


def _read_absolute(text: str) -> datetime.date:
    if re.search("农历|阴历|lunar", text):
        raise ToolError(f"Lunar dates are not supported. Find the Gregorian date first. {_REMEDY}")
    # A day name beside the date is the claim to be checked, so it is not trusted.
    text = re.sub(rf"{_DAY_NAME}|\(?(?:星期|周|礼拜)[1-6日天]", " ", text).strip(_WRAPPING)
    text = re.sub("|".join(_YEARS_AWAY), lambda match: f" {_today().year + _YEARS_AWAY[match[0]]} ", text)
    year, month, day = _year_month_day(text)
    if not 1 <= month <= 12:
        raise ToolError(f"There is no month {month}. {_REMEDY}")
    if year == 0:
        raise ToolError(f"There is no year 0. {_REMEDY}")
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise ToolError(f"{_MONTHS[month - 1]} {year} has no day {day}. Check the date.") from None


def _year_month_day(text: str) -> tuple[int, int, int]:
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text):
        return int(compact[1]), int(compact[2]), int(compact[3])
    fields = _fields(text)
    years = [field for field in fields if len(field) == 4 and field.isdecimal()]
    if len(fields) < 3:
        raise ToolError(f"The date is incomplete: it needs a year, a month and a day. {_REMEDY}")
    if not years:
        raise ToolError(f"The year is ambiguous without all four digits. {_REMEDY}")
    if len(fields) > 3 or len(years) > 1 or fields[1] in years:
        raise ToolError(f"That is not a single date. {_REMEDY}")
    year = int(years[0])
    first, second = (field for field in fields if field not in years)
    if first in _MONTHS and second in _MONTHS:
        raise ToolError(f"That is not a single date. {_REMEDY}")
    if first in _MONTHS:
        return year, _MONTHS.index(first) + 1, int(second)
    if second in _MONTHS:
        return year, _MONTHS.index(second) + 1, int(first)
    if fields[0] in years:
        return year, int(first), int(second)
    month, day = sorted((int(first), int(second)))
    if 0 < month < day <= 12:
        readings = f"{year:04}-{month:02}-{day:02} or {year:04}-{day:02}-{month:02}"
        raise ToolError(f"The date is ambiguous: it could be {readings}. {_REMEDY}")
    return year, month, day


def _fields(text: str) -> list[str]:
    """The numbers and the full month names of a date, in the order written."""
    text = re.sub(r"(?<!\d)(0?[1-9]|1[0-2]) ?月", lambda match: f" {_MONTHS[int(match[1]) - 1].lower()} ", text)
    fields = [_field(word) for word in re.findall(r"\d+|[a-z]+|[^-\s/.,年月日号]", text)]
    if not fields:
        raise ToolError(f"No date was given. {_REMEDY}")
    return fields


def _field(word: str) -> str:
    if word.isdecimal() and len(word) in {1, 2, 4}:
        return word
    for month in _MONTHS:
        if len(word) >= 3 and month.lower().startswith(word):
            return month
    raise ToolError(f"Cannot read {word!r} as part of a date. {_REMEDY}")
