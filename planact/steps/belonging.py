"""Whether a file is one of the wanted documents.

A small model cannot tell whether it is "one of the invoices and credit notes", but it can answer "Is this an invoice?".
"""

from dataclasses import replace

from pydantic import BaseModel

from planact.loop.hooks import Run
from planact.models.form import fields, one_of, or_null, text
from planact.steps.asking import form_of
from planact.steps.extract import fill
from planact.steps.layout import plain_tables

_OPENING_TOKENS, _QUESTION_LENGTH, _TITLE_LENGTH, _MOST_KINDS = 400, 150, 40, 10
# How likely a file is to be wanted. One that is left out does more harm than a row too many.
POSSIBLE, LIKELY, _TITLE_ALONE, EVEN, SURE = 0.15, 0.33, 0.45, 0.5, 0.8
_FIRM, _FIRM_TITLE = 0.9, 0.95
_LOOK_ALIKES = {"quotation": "Is this a quotation or estimate{}?", "reminder": "Is this a reminder?"}
_QUOTATION = {
    "Dutch": "offerte",
    "French": "devis",
    "German": "Angebot",
    "Italian": "preventivo",
    "Portuguese": "orçamento",
    "Spanish": "presupuesto",
}
"""For the question's text. The model's own translation is often another word."""


class Kinds(BaseModel):
    questions: list[str]
    """One for each kind of document that is wanted."""
    title: str | None
    """Its bare noun, since the model takes a "sales invoice" for no "supplier invoice"."""
    look_alikes: list[str]
    """Questions for the kinds that pass for it, and are not wanted."""


def kinds_in(run: Run, only: str) -> Kinds | None:
    """None if the reply does not fit."""
    listed = {"type": "array", "items": text(_QUESTION_LENGTH), "minItems": 1, "maxItems": _MOST_KINDS}
    asked = fill(run, __file__, "questions", [only], fields(questions=listed, title=or_null(text(_TITLE_LENGTH))))
    if not asked:
        return None
    return Kinds(**asked, look_alikes=_look_alikes(run, only) if asked["title"] else [])


def _look_alikes(run: Run, only: str) -> list[str]:
    """The model knows a "presupuesto" for a quotation only if the question has that word."""
    flags = {kind: {"type": "boolean"} for kind in _LOOK_ALIKES}
    if not (wanted := fill(run, __file__, "among", [only], fields(**flags, language=text(_TITLE_LENGTH)))):
        return []
    word = f" ({local})" if (local := _QUOTATION.get(wanted["language"])) else ""
    return [question.format(word) for kind, question in _LOOK_ALIKES.items() if not wanted[kind]]


def chance_wanted(run: Run, path: str, part: str, kinds: Kinds) -> float | None:
    """Of a yes to any of the questions. A yes to the title alone leaves it in doubt. None if a reply does not fit."""
    opening, best = run.model.builder.estimator.head(part, _OPENING_TOKENS), 0.0
    by_title = [(f"Is this a(n) {kinds.title}?", _TITLE_ALONE)] if kinds.title else []
    for question, limit in [*((each, 1.0) for each in kinds.questions), *by_title]:
        if best < min(limit, SURE):
            if (chance := _chance_of_yes(run, path, opening, question)) is None:
                return None
            # Nearly any paper gets a half-hearted yes to a bare noun.
            best = max(best, min(chance, limit if limit == 1 or chance >= _FIRM_TITLE else POSSIBLE))
    # Asked by itself whether a quotation is an invoice, the model often says yes. It is surer that it is a quotation.
    for question in kinds.look_alikes if best >= LIKELY else ():
        if (_chance_of_yes(run, path, opening, question) or 0) >= max(best, _FIRM):
            # A file that surely seemed wanted keeps its row, with a doubt.
            return EVEN if best >= SURE else POSSIBLE
    return best


def _chance_of_yes(run: Run, path: str, opening: str, question: str) -> float | None:
    document = f'<document name="{path}">\n{plain_tables(opening)}\n</document>'
    form = form_of(__file__, [document, f"{question} Answer yes or no."], {}, "answer")
    # Under a schema, the probabilities tell less. It is for a model that has replied in other words.
    if (chance := run.model.chance_of_yes(form)) is not None:
        return chance
    again = run.fill(replace(form, schema=fields(answer=one_of(["yes", "no"])))).values
    return float(again["answer"] == "yes") if again else None
