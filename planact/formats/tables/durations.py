"""Lengths of time and times of day, such as 31:15."""

import re

_CLOCK = re.compile(r"(-?)([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]{1,6})?))?(?: ?([ap])m)?", re.IGNORECASE)


def read(cell: str) -> str:
    """As hours, minutes and seconds, or nothing."""
    if not (match := _CLOCK.fullmatch(cell)):
        return ""
    sign, hours, minutes, seconds, half = match.groups()
    return f"{sign}{int(hours) % 12 + 12 * (half in 'pP') if half else int(hours):02}:{minutes}:{seconds or '00'}"


def in_seconds(clock: str) -> float:
    """Of what `read` gave."""
    hours, minutes, seconds = map(float, clock.lstrip("-").split(":"))
    return (hours * 3600 + minutes * 60 + seconds) * (-1 if clock.startswith("-") else 1)


def show(length: float, *, brief: bool = True) -> str:
    """If `brief`, it has no zero seconds, so that 47:52 is right too where it stands for minutes and seconds."""
    minutes, seconds = divmod(round(abs(length)), 60)
    return f"{'-' * (length < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00" * brief)
