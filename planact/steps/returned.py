"""Returned: many functions return their error and do not raise it. The model says whether a result is one."""

from planact.errors import one_line
from planact.loop.hooks import Run
from planact.models.form import fields, one_of
from planact.result import ChangeOutcome
from planact.state import Call
from planact.steps.asking import form_of

_SHOWN_CHARACTERS = 240
_SURE, _EVEN = 0.85, 0.5


def says_something(result: str) -> bool:
    """It has a word. An id or a count is none."""
    return any(any(map(str.isalpha, word)) and not any(map(str.isdigit, word)) for word in result.split())


def outcome_of(run: Run, call: Call, result: str) -> ChangeOutcome:
    """The call is shown too, since a result that says "rejected" may only repeat the new value."""
    args = ", ".join(f"{name}={value!r}" for name, value in call.args.items())
    shown = [one_line(each, _SHOWN_CHARACTERS) for each in (f"{call.name}({args})", result)]
    form = form_of(__file__, ["Call: {}\nResult: {}".format(*shown)], fields(call=one_of(["worked", "failed"])))
    chance = run.fill(form).chance("call", ["failed"])
    return "failed" if chance >= _SURE else "unknown" if chance >= _EVEN else "made"
