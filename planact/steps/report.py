"""Report: code says what a step's calls gave, so that the model never retypes a result."""

from planact import prompts
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.state import ModelStep
from planact.steps.asking import has_queried
from planact.steps.export import is_export, saving

_CHOSEN = prompts.Text("The rows were chosen by: {query}", "所用的查询：{query}")
_NOT_SAVED = prompts.Text("Nothing was saved. The query was: {query}\n{result}", "没有保存。查询是：{query}\n{result}")


def report(run: Run) -> ModelStep:
    last = run.trajectory.steps[-1]
    if last.move.purpose != "query":
        # A reason for declining is a further instruction.
        has_reason = any(record.exposure.said for record in last.records)
        return (
            ModelStep(then=FREE) if has_reason else ModelStep(answer=last.move.note, stop_reason=last.move.stop_reason)
        )
    [record] = last.records
    result = record.observation
    if result.outcome != "ok":
        if not has_queried(run, 2):
            return ModelStep(then="query")
        if is_export(run):
            said = _NOT_SAVED(run.language, query=record.call.args["query"], result=result.text)
            return ModelStep(answer=said, stop_reason="nothing_found" if result.outcome == "empty" else "step_failed")
        return ModelStep(then="read" if run.tool("search") else FREE)
    rows = result.sources[0].quote if result.sources else result.text
    sources = "".join(f"[{n}]" for n in dict.fromkeys(record.numbers))
    answer, why = f"{last.move.note} {sources}\n\n{rows}", last.move.stop_reason
    if calls := saving(run, record.call):
        answer += f"\n\n{_CHOSEN(run.language, query=record.call.args['query'])}"
        return ModelStep(calls=calls, note=answer, then="report", stop_reason=why)
    return ModelStep(answer=answer, stop_reason=why)
