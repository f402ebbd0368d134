"""Read: passages and a question give an answer with its quotation, or what is still missing."""

from planact import prompts
from planact.loop.hooks import Run
from planact.models.form import fields, text
from planact.state import ModelStep
from planact.steps.asking import ask, instructions, message, passages, steps_taken
from planact.steps.choose import CHANGE
from planact.steps.figures import figures_in
from planact.steps.orient import is_on, possible, searching
from planact.steps.query import table_outline
from planact.steps.select.matching import words

_MOST_READINGS = 2
_QUOTED = 0.6
_NOT_FOUND = prompts.Text("This could not be found in your files: {what}", "无法确定，文件里没有找到：{what}")


def read(run: Run) -> ModelStep:
    found, asked = passages(run), message(run, "Question")
    is_for_change = any(move.note == CHANGE for move in steps_taken(run, "choose"))
    tables = table_outline(run) if "query" in possible(run) and not steps_taken(run, "query") else ""
    offered = {"answer": True, "calculate": is_on(run, "calculate"), "table": tables, "missing": True}
    forms = [fields(quote=text(400), **{outcome: text(400)}) for outcome, is_open in offered.items() if is_open]
    parts = [instructions(run), tables and f"Tables:\n{tables}", found or "(no passages)", asked]
    reply = ask(run, __file__, parts, fields(quote=text(400)) if is_for_change else {"anyOf": forms})
    quote, sources = reply["quote"], _sources_of(reply["quote"], run)
    step = ModelStep(thought=quote, note=f"{quote} {sources}".strip())
    if is_for_change or "table" in reply:
        return step.model_copy(update={"then": "select" if is_for_change else "query"})
    if "missing" in reply:
        if len(steps_taken(run, "read")) + 1 < _MOST_READINGS:
            return searching(run, "read", reply["missing"]).model_copy(update={"thought": quote, "note": step.note})
        return ModelStep(answer=_NOT_FOUND(run.language, what=reply["missing"]), stop_reason="nothing_found")
    # A figure that no passage has was worked out in the model's head.
    is_sum = "calculate" in reply or not figures_in(reply["answer"]) <= figures_in(f"{found} {asked}")
    if is_sum and is_on(run, "calculate"):
        return step.model_copy(update={"then": "calculate"})
    return step.model_copy(update={"answer": f"{reply['answer']} {sources}".strip()})


def _sources_of(quote: str, run: Run) -> str:
    """The markers of the passages that the quotation is from. The model is not trusted to number them."""
    held = {
        n: {word for source in quoted for word in words(source.quote)}
        for n, quoted in run.trajectory.numbering.by_number().items()
    }
    found = []
    for part in map(set, map(words, quote.split(" ... "))):
        best = max(held, key=lambda n: len(part & held[n]), default=None)
        if best and part and len(part & held[best]) >= _QUOTED * len(part):
            found.append(best)
    return "".join(f"[{n}]" for n in dict.fromkeys(found))
