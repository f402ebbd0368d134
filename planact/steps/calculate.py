"""Calculate: the figures that were found give an expression. Code evaluates it."""

from typing import NamedTuple

from planact.errors import ToolError
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, text
from planact.state import Call, CallRecord, Exposure, ModelStep, Observation
from planact.steps.asking import MARKER, ask, message, notes, question, steps_taken, today, weak_ground
from planact.steps.expressions import EXPRESSION
from planact.steps.found import all_found
from planact.steps.grounds import Grounds, invented
from planact.text.evidence import Evidence
from planact.text.figures import figures
from planact.tools.base import ToolContext
from planact.tools.catalog import builtin


class _Sum(NamedTuple):
    title: str
    call: Call
    result: Observation

    @property
    def expression(self) -> str:
        return str(self.call.args["expression"])

    @property
    def value(self) -> str:
        return self.result.text.split()[0]


def calculate(run: Run) -> ModelStep:
    """The second reading worked it out in prose. If that gives another sum, it is the likelier one, but not sure."""
    facts, second = notes(run), steps_taken(run, "read")[-1].thought
    try:
        worked = first = _sum_from(run, facts)
        # The parts of a sum are in its working too.
        if second and Evidence(second.rpartition(" = ")[2]).lacks(first.value):
            other = _sum_from(run, " ".join(second.split()))
            # A figure that nothing gave is a result that the model worked out in its head, or a whim.
            known = Grounds(
                "\n".join([first.expression, *_subtotals(second), message(run), all_found(run)]), (), today(run)
            )
            worked = first if known.lacks(other.expression) and not invented(first.expression, run) else other
    except ToolError:
        return ModelStep(then=FREE)
    run.made.append(CallRecord(move=0, index=0, call=worked.call, observation=worked.result, exposure=Exposure()))
    expression, sources = worked.expression, "".join(dict.fromkeys(MARKER.findall(facts)))
    working = " = ".join(dict.fromkeys([expression, worked.value]))
    # A follow-up that comes to the earlier sum may have missed what has changed.
    is_repeat = any(not Evidence(before.answer).lacks(worked.value) for before in run.brief.history[-1:])
    why = "unverified" if worked.value != first.value or is_repeat or invented(expression, run) else weak_ground(run)
    return ModelStep(answer=f"{worked.title}: {working} {sources}".strip(), stop_reason=why)


def _subtotals(working: str) -> list[str]:
    """The results on its way to the last one."""
    return [each.text for after in working.split(" = ")[1:-1] for each in figures(after)[:1]]


def _sum_from(run: Run, facts: str) -> _Sum:
    schema = fields(title=text(100), expression={"type": "string", "pattern": EXPRESSION})
    asked = f"Today is {today(run)}.\n\nFacts: {MARKER.sub('', facts).strip()}\n{question(run)}"
    reply = ask(run, __file__, [asked], schema)
    call = Call(name="calculator", args={"expression": reply["expression"]})
    return _Sum(reply["title"], call, builtin("calculator").run(call.args, ToolContext(run.settings)))
