"""What a request names, leaves out and expects. No record is in view, so that none is copied."""

from dataclasses import dataclass

from planact.loop.hooks import Run
from planact.models.form import FORCED, fields, one_of, text
from planact.steps.asking import ask, today
from planact.steps.select.days import days_schema, span_of, weekdays_in, with_days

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
        names={"type": "array", "items": text(60), "maxItems": _MOST_NAMES},
        days=days_schema(said, today(run), _MOST_DAYS),
        **{"except": text(100)},
        take=one_of([ONE, ALL, FIRST_BY_DATE, LAST_BY_DATE, NEXT, LEAST, MOST]),
    )
    reply = ask(run, __file__, [f"Month: {today(run):%Y-%m}\n{said}"], schema, "parts")
    # The model may start on "date(in a fortnight)", and the grammar then forces some day on it.
    spans = {each: span for each in reply["days"] if (span := span_of(each, today(run)))}
    typed = [f"date({weekday})" for weekday in weekdays_in(said)]
    unnamed = [
        each for each in reply["days"] if each in spans or (each[0] == "d" and each.replace("last ", "") not in typed)
    ]
    meant = [
        each for each in reply["days"] if each not in unnamed or reply.weakest(each + '"' * (each in spans)) >= FORCED
    ]
    # Left with only the other of two spans, it would take that one.
    meant += list(spans) if any(each in spans for each in meant) else []
    if len(near := [each for each in dict.fromkeys(meant) if each in _AHEAD.values()]) == 1:
        meant = [_ahead(run, said, each) if each in near else each for each in dict.fromkeys(meant)]
    days = list(dict.fromkeys(with_days(each, today(run)) for each in meant if each not in spans))
    span = [day for each, own in spans.items() if each in meant for day in own]
    # The model gives "next" for any "this Friday", and with some confidence.
    is_clear = reply.probability("take") >= {NEXT: _SURE, ONE: 0, ALL: _POSSIBLE}.get(reply["take"], _LIKELY)
    take = reply["take"] if is_clear else _confirmed(run, said, ONE if reply["take"] == ALL else reply["take"])
    return Parts(said, [name for name in reply["names"] if name.strip()], days, span, reply["except"].strip(), take)


def _ahead(run: Run, said: str, first: str) -> str:
    """Among all the other parts, the model takes "domani" and "dopodomani" for each other."""
    reply = ask(run, __file__, [said], fields(day=one_of(_AHEAD)), "ahead")
    return _AHEAD[reply["day"]] if reply.probability("day") >= _LIKELY else first


def _confirmed(run: Run, said: str, order: str) -> str:
    """An order that was not asked for, as for "since May", would pick one record where the user should be asked."""
    takes = {"particular": ONE, "all": ALL, "superlative": order}
    reply = ask(run, __file__, [said], fields(records=one_of(takes)), "records")
    return takes[reply["records"]] if reply.probability("records") >= _LIKELY else ONE
