"""When a passage was written, and whether it still holds."""

import re

from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.state import Source
from planact.steps.asking import ask, standing_alone, today
from planact.text.figures import Date, figures

_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_TOP_LINES, _HEADING, _FIRST_LINE = 4, 80, 120
_VOID = ("superseded", "draft")
_SURE, _POSSIBLE = 0.6, 0.2


def day_of(source: Source) -> tuple[int, ...]:
    """The year in its file's name or heading, or else 0, and the month and day if a heading has them."""
    headings = "\n".join(line for line in source.quote.splitlines()[:_TOP_LINES] if len(line) < _HEADING)
    dates = [value for figure in figures(headings) for value in figure.values if isinstance(value, Date)]
    year = int(max(_YEAR.findall(source.title) or _YEAR.findall(headings)[:1], default=0))
    return (year, *next(((date.month, date.day or 0) for date in dates if date.year in (year, None)), ()))


def is_to_come(run: Run, source: Source) -> bool:
    """A file for "2026-2027" holds from its first year on."""
    year = min(map(int, _YEAR.findall(source.title)), default=day_of(source)[0])
    return bool(year) and year > today(run).year


def is_void(run: Run, source: Source) -> bool:
    """By its path and first line. Given only "void or not", it takes "from May" for void."""
    first = source.quote.partition("\n")[0][:_FIRST_LINE]
    reply = ask(run, __file__, [f"{source.title}\n{first}"], fields(file=one_of(["current", *_VOID, "plain"])), "file")
    return reply.chance("file", _VOID) >= _SURE


def is_about_now(run: Run) -> bool:
    """Most questions are, so the model must be sure of the contrary."""
    reply = ask(
        run, __file__, [f"Question: {standing_alone(run)}"], fields(time=one_of(["now", "earlier", "proposal"])), "time"
    )
    return reply.chance("time", ["now"]) >= _POSSIBLE
