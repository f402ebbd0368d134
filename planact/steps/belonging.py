"""Whether a file is one of the wanted documents. A small model's yes is weak, so it also says what kind each is."""

from planact.loop.hooks import Run
from planact.models.form import Filled, fields, one_of
from planact.steps import extract
from planact.steps.asking import form_of
from planact.steps.extract import filled
from planact.steps.layout import plain_tables

OTHER = "other"
KINDS = (
    *("invoice", "credit note", "receipt", "quotation or offer", "order", "delivery note", "reminder", "statement"),
    *("contract", "application", "confirmation", "complaint", "thanks", "enquiry", "price list", "minutes or notes"),
    *("report", OTHER),
)
_OPENING_TOKENS = 300
_LIKELY = 0.15


def chance_wanted(run: Run, path: str, part: str, only: str) -> float | None:
    """That the file is one of those that `only` names. None if the reply does not fit."""
    asked = f"We are collecting: {only}. Is this document one of them? Answer yes or no."
    parts = ["\n".join(_opening(run, path, part)), asked]
    # Under a schema, the probabilities tell less. It is for a model that has replied in other words.
    if (chance := run.model.chance_of_yes(form_of(extract.__file__, parts, {}, "row"))) is not None:
        return chance
    again = run.fill(form_of(extract.__file__, parts, fields(answer=one_of(["yes", "no"])), "row")).values
    return float(again["answer"] == "yes") if again else None


def kinds_of_file(run: Run, path: str, part: str) -> dict[str, float]:
    return _chances(_kind(run, _opening(run, path, part)))


def kinds_wanted(run: Run, only: str) -> list[str] | None:
    chances = _chances(_kind(run, [f"One of the {only}"]))
    return [kind for kind, chance in chances.items() if chance >= _LIKELY] if chances else None


def _opening(run: Run, path: str, part: str) -> list[str]:
    """It starts as the question for the file's row does, so that the server reads the file once."""
    return [f"File: {path}", run.model.builder.estimator.head(plain_tables(part), _OPENING_TOKENS)]


def _kind(run: Run, lines: list[str]) -> Filled:
    return filled(run, extract.__file__, "row", [*lines, "What kind of document is it?"], fields(kind=one_of(KINDS)))


def _chances(asked: Filled) -> dict[str, float]:
    """Empty if the reply does not fit."""
    return {kind: asked.chance("kind", [kind]) for kind in KINDS if asked.values}
