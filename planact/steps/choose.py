"""Choose: the model says where the message is to be taken, among the places that exist."""

from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, one_of, text
from planact.state import ModelStep
from planact.steps.asking import ask, message
from planact.steps.orient import possible, searching
from planact.steps.query import table_outline
from planact.steps.select.outline import function_names

_OPTIONS = {"read": ["documents"], "query": ["tables"], "select": ["records", "change"], "write": ["save"]}


def choose(run: Run) -> ModelStep:
    kinds = possible(run)
    exists = [
        f"Tables:\n{table_outline(run)}" if "query" in kinds else "",
        function_names(run) if "select" in kinds else "",
    ]
    options = [option for kind in kinds for option in _OPTIONS[kind]]
    restated = {"question": text(200)} if run.brief.history else {}
    schema = fields(**restated, step=one_of([*options, "other"]))
    reply = ask(run, __file__, ["\n".join(filter(None, exists)), message(run)], schema)
    sought = reply.get("question") or run.brief.task
    then = {
        "documents": searching(run, "read", sought),
        "tables": searching(run, "query", sought),
        "records": ModelStep(then="select"),
        "change": searching(run, "read", sought) if "read" in kinds else ModelStep(then="select"),
        "save": ModelStep(then="write"),
        "other": ModelStep(then=FREE),
    }[reply["step"]]
    thought = f"{reply['step']} ({reply.probability('step'):.0%}), out of {', '.join(options)} and other."
    return then.model_copy(update={"thought": f"Step: {thought}", "note": reply["step"]})
