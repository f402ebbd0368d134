"""Find "the earliest" or "the largest" in code. A small model takes whichever it reads first."""

import re
from dataclasses import replace

from planact import prompts
from planact.loop.effects import is_key, may_change, terms_of
from planact.loop.hooks import Run, Technique
from planact.loop.items import STATES, Item, Pick, picked
from planact.loop.refusals import UNFOUNDED_CALL, as_action
from planact.loop.trajectory import PastStep
from planact.models.prompt.modes import to_json
from planact.models.request import Request
from planact.state import ModelStep
from planact.text.superlatives import end_in_size, end_in_time
from planact.text.terms import terms
from planact.text.wording import CALENDAR_NAMES, asks_which, makes_exceptions, means_all, sentences_in

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?|\d\d:\d\d")
_AMOUNT = re.compile(r"\W?\d[\d,.]*(?: ?[a-z]+)?")
_NARROWS = re.compile(
    rf"\b(?:under|over|below|above|than|before|after|since|week|month|{'|'.join(CALENDAR_NAMES.split())})\b|[以之][前后内上下]|[月周]"
)


class Extremes(Technique):
    presets = ("tiny", "small")
    order = 57

    def render(self, run: Run, step: PastStep) -> PastStep:
        """Only where no passage has two dates, so that there is no doubt which is meant."""
        task = run.brief.task
        if not (step.move.is_opening and step.records and asks_which(task) and (end := end_in_time(task))):
            return step
        from planact.tools.builtin.calculator.periods import dates_in
        from planact.tools.builtin.dates import read_date

        record = step.records[0]
        quoted = zip(record.numbers, record.observation.sources, strict=True)
        found = [(read_date(day), day, n) for n, source in quoted for day in dates_in(source.quote)]
        if not 1 < len(found) == len({n for _, _, n in found}):
            return step
        _, day, n = min(found) if end == "earliest" else max(found)
        return replace(step, outputs=(f"{step.outputs[0]}\n{prompts.OUTERMOST[end](run.language, date=day, n=n)}",))

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """It checks what the model's thought claims, since a task may name the earliest in order to keep it."""
        # A bound or a month may narrow the choice: "the biggest under 100", "the first in May".
        if len(step.calls) != 1 or means_all(run.brief.task) or _NARROWS.search(run.brief.task):
            return step
        [call] = step.calls
        for pick in picked(run, call) if may_change(run.tools[call.name]) else ():
            if (claim := _claim(step.thought, pick)) and (better := _beyond(run.brief.task, claim, pick)):
                correction = prompts.FITS_BETTER(run.language, id=pick.item[pick.field], item=to_json(better)[:300])
                if all(move.correction != correction for move in run.trajectory.loop.trail):
                    return ModelStep(unusable=as_action(call), fault=UNFOUNDED_CALL, correction=correction)
        return step


def _claim(thought: str, pick: Pick) -> str:
    """The first sentence that speaks of the picked item alone."""
    for sentence in sentences_in(thought):
        words = set(terms(sentence))
        named = [item for item in pick.items if set(terms(str(item.get(pick.field)))) <= words]
        if named == [pick.item] and not makes_exceptions(sentence):
            return sentence
    return ""


def _beyond(task: str, claim: str, pick: Pick) -> Item | None:
    """The item of the same kind that is furthest out, by each field that may be meant."""
    rivals = [item for item in pick.items if _is_of_the_kind(task, item, pick)]
    fields = [field for field in pick.item if field != pick.field and not is_key(field)]
    fields = [field for field in fields if len({str(item.get(field)) for item in rivals}) > 1]
    dates = [field for field in fields if all(_ISO_DATE.fullmatch(str(item.get(field))) for item in rivals)]
    figures = [field for field in fields if all(type(item.get(field)) in (int, float) for item in rivals)]
    # A price that is missing, or is text, must not leave only the quantity to rank by.
    others = (field for field in fields if field not in (*dates, *figures))
    has_odd_figures = any(_AMOUNT.fullmatch(str(item.get(field))) for field in others for item in rivals)
    fields, end_in = (dates, end_in_time) if dates and end_in_time(task) else (figures, end_in_size)
    if has_odd_figures or not (end := end_in(task)) or end != end_in(claim):
        return None
    fields = [field for field in fields if not terms_of(field).isdisjoint(terms(task))] or fields
    outermost = min if end in ("earliest", "lowest") else max
    ends = {field: outermost(item[field] for item in rivals) for field in fields}
    best = [item for item in rivals if all(item[field] == value for field, value in ends.items())]
    return best[0] if best and pick.item not in best else None


def _is_of_the_kind(task: str, item: Item, pick: Pick) -> bool:
    """It shares the picked item's state, its values that others have too, and those that the task has a word of."""
    for field, value in pick.item.items():
        if field == pick.field or item.get(field) == value:
            continue
        is_a_measure = (type(value) in (int, float) and not is_key(field)) or _ISO_DATE.fullmatch(str(value))
        is_shared = len({str(other.get(field)) for other in pick.items}) < len(pick.items)
        is_a_class = not is_a_measure and (is_shared or field in STATES or type(value) not in (str, int))
        if is_a_class or not set(terms(str(value))).isdisjoint(terms(task)):
            return False
    return True
