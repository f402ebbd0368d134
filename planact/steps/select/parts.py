"""What a request names, leaves out and expects. No record is in view, so that none is copied."""

from dataclasses import dataclass

from planact.loop.hooks import Run
from planact.models.form import FORCED, fields, one_of, text
from planact.steps.asking import Reply, ask, today
from planact.steps.select.days import days_schema, span_of, weekdays_in, with_days
from planact.steps.select.matching import holds

ONE, ALL, NEXT = "one", "all", "next"
FIRST_BY_DATE, LAST_BY_DATE, LEAST, MOST = "earliest", "latest", "smallest", "largest"
_MOST_NAMES, _MOST_DAYS = 3, 2
_AHEAD = {name: f"date({name})" for name in ("tomorrow", "day after tomorrow")}
_SURE, _LIKELY, _POSSIBLE = 0.8, 0.6, 0.3


@dataclass(frozen=True)
class Parts:
    said: str
    """The whole request."""
    names: list[str]
    days: list[str]
    span: list[str]
    """The first and last day of each week or month that it names."""
    exception: str
    take: str

    @property
    def is_ranked(self) -> bool:
        return self.take not in (ONE, ALL)


def parts_of(run: Run, said: str) -> Parts:
    schema = fields(
        # In other languages, the model often overlooks a day, an exception or an "all" that it can translate.
        english=text(220),
        names={"type": "array", "items": text(60), "maxItems": _MOST_NAMES},
        days=days_schema(said, today(run), _MOST_DAYS),
        **{"except": text(100)},
        take=one_of([ONE, ALL, FIRST_BY_DATE, LAST_BY_DATE, NEXT, LEAST, MOST]),
    )
    reply = ask(run, __file__, [f"Month: {today(run):%Y-%m}\n{said}"], schema, "parts")
    days, span = _days(run, said, reply)
    # The model gives "next" for any "this Friday", and with some confidence.
    is_clear = reply.probability("take") >= {NEXT: _SURE, ONE: _POSSIBLE, ALL: _POSSIBLE}.get(reply["take"], _LIKELY)
    take = reply["take"] if is_clear else _confirmed(run, said, ONE if reply["take"] == ALL else reply["take"])
    names, exception = [name for name in reply["names"] if name.strip()], reply["except"].strip()
    if reply["english"] and exception and not holds(said, exception):
        exception = ask(run, __file__, [f"{said}\nPart: {exception}"], fields(words=text(100)), "own words")["words"]
    return Parts(said, names, days, span, exception, take)


def _days(run: Run, said: str, reply: Reply) -> tuple[list[str], list[str]]:
    """The single days, and the bounds of the weeks and months."""
    now, given = today(run), list(dict.fromkeys(reply["days"]))
    spans = {each: span for each in given if (span := span_of(each, now))}
    typed = [f"date({last}{weekday})" for weekday in weekdays_in(said) for last in ("", "last ")]
    # The model may start on "date(in a fortnight)", and the grammar then forces some day on it.
    forced = [each for each in given if each.startswith("date(") and each not in typed and reply.weakest(each) < FORCED]
    days = [each for each in given if each not in spans and each not in forced]
    if len(near := [each for each in days if each in _AHEAD.values()]) == 1:
        days = [_ahead(run, said, each) if each in near else each for each in days]
    # Left with only one of two spans, it would take that one.
    has_span = any(reply.weakest(f'{each}"') >= FORCED for each in spans)
    bounds = [day for span in spans.values() for day in span] if has_span else []
    return list(dict.fromkeys(with_days(each, now) for each in days)), bounds


def _ahead(run: Run, said: str, first: str) -> str:
    """Among all the other parts, the model takes "domani" and "dopodomani" for each other."""
    reply = ask(run, __file__, [said], fields(day=one_of(_AHEAD)), "ahead")
    return _AHEAD[reply["day"]] if reply.probability("day") >= _LIKELY else first


def _confirmed(run: Run, said: str, order: str) -> str:
    """An order that was not asked for, as for "since May", would pick one record where the user should be asked."""
    takes = {"particular": ONE, "all": ALL, "superlative": order}
    reply = _records(run, said)
    return takes[reply["records"]] if reply.probability("records") >= _LIKELY else ONE


def is_for_all(run: Run, said: str) -> bool:
    """A second opinion, for where one record was expected and several fit."""
    return _records(run, said).chance("records", ["all"]) >= _SURE


def _records(run: Run, said: str) -> Reply:
    return ask(run, __file__, [said], fields(records=one_of(["particular", "all", "superlative"])), "records")
