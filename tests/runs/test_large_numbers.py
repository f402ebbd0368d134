"""Checkpoints are msgpack, whose whole numbers end at 64 bits."""

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from planact import Agent, tool
from planact.testing import ScriptedModel, call

PARCEL = 9400111899223344556677


@tool(changes=True)
def reroute(parcel: int) -> dict:
    """Send a parcel back."""
    return {"parcel": parcel, "next": parcel + 1}


@pytest.mark.parametrize("number", [PARCEL, -PARCEL, 2**64, 2**64 - 1, -(2**63) - 1])
@pytest.mark.parametrize("saver", [None, InMemorySaver])
def test_argument_waits_for_approval_and_resumes(number, saver):
    model, checkpointer = ScriptedModel([call("reroute", parcel=number), "Done."]), saver and saver()
    waiting = Agent(model, tools=[reroute], checkpointer=checkpointer).run("Send it back.")
    assert waiting.pending[0].args == {"parcel": number}
    [made] = Agent(model, tools=[reroute], checkpointer=checkpointer).resume(waiting.thread, approve=True).calls
    assert (made.args, str(number + 1) in made.output) == ({"parcel": number}, True)
    assert model.prompts[1][-2].tool_calls[0]["args"] == {"parcel": number}


def test_typed_answer_and_its_bound_last_through_a_pause(cli):
    schema = {"type": "object", "properties": {"parcel": {"type": "integer", "minimum": PARCEL}}}
    model = ScriptedModel([call("reroute", parcel=1), '{"parcel": 1}', f'{{"parcel": {PARCEL}}}'])
    thread = Agent(model, tools=[reroute]).run("Send it back.", output=schema).thread
    assert Agent(model, tools=[reroute]).resume(thread, approve=True, output=schema).output == {"parcel": PARCEL}
    assert f'"parcel": {PARCEL}' in cli("runs", "show", thread, "--json").out


def test_step_of_a_given_plan_keeps_its_argument():
    plan = [{"id": "a", "task": "Send it back", "tool": "reroute", "args": {"parcel": PARCEL}}]
    result = Agent(ScriptedModel(["Done."]), tools=[reroute], approval="allow").run("Go.", plan=plan)
    assert result.plan[0].args == result.calls[0].args == {"parcel": PARCEL}
