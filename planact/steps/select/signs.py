"""Whether a status that the message names is wanted or ruled out. Shown it as a hint, the model overlooks a "not"."""

from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.steps.asking import ask, today
from planact.steps.select.clauses import Selection, few_values
from planact.steps.select.mentions import mentions

_SURE = 0.9


def signed(run: Run, selection: Selection, said: str) -> Selection:
    """`said` is the whole request."""
    table = selection.table
    statuses = {
        each.condition: each.cells[0]
        for each in mentions(table, said)
        if few_values(table, each.column) and each.cells[0].islower()
    }
    for condition in (each for each in selection.conditions if each.written in statuses):
        options = [statuses[condition.written], f"not {statuses[condition.written]}"]
        reply = ask(run, __file__, [f"{said}\nOptions: {'; '.join(options)}"], fields(wanted=one_of(options)))
        if reply["wanted"] == options[1] and reply.probability("wanted") >= _SURE:
            opposite = Selection.parse(condition.written.replace(" = ", " != ", 1), table, today(run))
            selection = selection.without(condition).narrowed(opposite.conditions)
    return selection
