"""Report: code says what a step's calls gave, so that the model never retypes a result."""

from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.state import ModelStep
from planact.steps.asking import has_queried


def report(run: Run) -> ModelStep:
    last = run.trajectory.steps[-1]
    if last.move.purpose != "query":
        # A reason for declining is a further instruction.
        has_reason = any(record.exposure.said for record in last.records)
        return (
            ModelStep(then=FREE) if has_reason else ModelStep(answer=last.move.note, stop_reason=last.move.stop_reason)
        )
    [record] = last.records
    if record.observation.outcome != "ok":
        return ModelStep(then="query" if not has_queried(run, 2) else "read" if run.tool("search") else FREE)
    result = record.observation
    rows = result.sources[0].quote if result.sources else result.text
    sources = "".join(f"[{n}]" for n in dict.fromkeys(record.numbers))
    return ModelStep(answer=f"{last.move.note} {sources}\n\n{rows}", stop_reason=last.move.stop_reason)
