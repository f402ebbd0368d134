from enum import StrEnum
from functools import partial

import pytest
from langchain_core.tools import tool as langchain_tool
from pydantic import BaseModel

import planact
from planact import Agent, PlanactError
from planact.testing import ScriptedModel, call


class Seat(StrEnum):
    AISLE = "aisle"
    WINDOW = "window"


class Traveller(BaseModel):
    name: str
    seat: Seat


def book(who: Traveller, bags: int = 1, note: str | None = None) -> dict:
    """Book a seat.

    Args:
        who: The person flying.
        bags: Checked bags.
    """
    return {"乘客": who.name, "seat": who.seat.name, "bags": bags}


def output(tool, reply):
    return Agent(ScriptedModel([reply, "Done."]), tools=[tool]).run("Go.").calls[0].output


def test_arguments_arrive_as_their_types_and_results_keep_their_characters():
    reply = call("book", who={"name": "李", "seat": "aisle"}, bags="2")
    assert output(book, reply) == '{"乘客": "李", "seat": "AISLE", "bags": 2}'


def test_text_mode_describes_nested_types_defaults_and_notes():
    model = ScriptedModel(["ok"])
    Agent(model, tools=[book], mode="text").run("Go.")
    system = model.prompts[0][0].text
    assert 'book(who: {name: string, seat: "aisle" | "window"}, bags?: integer = 1, note?: string): Book' in system
    assert "bags: Checked bags." in system


def test_every_kind_of_tool_runs():
    async def plain(x: int) -> int:
        return x + 1

    @langchain_tool("plain")
    def chained(x: int) -> int:
        """Add one."""
        return x + 1

    @langchain_tool("plain")
    async def chained_async(x: int) -> int:
        """Add one."""
        return x + 1

    assert [output(tool, call("plain", x=1)) for tool in (plain, chained, chained_async)] == ["2"] * 3


def test_marks_hold_on_a_langchain_tool_in_either_order():
    async def wipe(x: int) -> str:
        """Wipe it."""
        return "wiped"

    for marked in (planact.tool(changes=True)(langchain_tool(wipe)), langchain_tool(planact.tool(changes=True)(wipe))):
        agent = Agent(ScriptedModel([call("wipe", x=1), "Done."]), tools=[marked], approval="deny")
        assert agent.run("Go.").calls[0].error


def test_parameters_may_have_any_name_or_none_of_the_usual_hints():
    def odd(schema, /, model_config: str, title: str, _fixed: int) -> str:
        return f"{schema}{model_config}{title}{_fixed}"

    assert output(partial(odd, _fixed=4), call("odd", schema=1, model_config="2", title="3")) == "1234"


def test_own_tool_replaces_a_builtin_of_the_same_name():
    def calculator(expression: str) -> str:
        return "mine"

    model = ScriptedModel([call("calculator", expression="1"), "Done."])
    assert Agent(model, tools=[calculator, "calculator"]).run("Go.").calls[0].output == "mine"


@pytest.mark.parametrize(
    ("tools", "words"), [(["calcultor"], 'mean "calculator"'), ([book, book], "Two"), ([5], "not a tool")]
)
def test_bad_tool_list_is_refused_at_once(tools, words):
    with pytest.raises(PlanactError, match=words):
        Agent(ScriptedModel([]), tools=tools)
