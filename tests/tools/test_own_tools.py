import json
from enum import StrEnum
from functools import partial

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.documents import Document
from langchain_core.tools import tool as langchain_tool
from langgraph.prebuilt import ToolRuntime
from pydantic import BaseModel

import planact
from planact import Agent, PlanactError, tool
from planact.result import Source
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
    return Agent(ScriptedModel([reply, "Done."]), tools=[tool], read_only="book,plain,odd").run("Go.").calls[0].output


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
    @tool(changes=False)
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


TIDE = Source(title="Tides", url="https://tides.test/", quote="High water is at six.")


@pytest.mark.parametrize(
    "returned",
    [TIDE, ["One hit.", TIDE], ("One hit.", [TIDE]), [Document(TIDE.quote, metadata={"source": TIDE.url})]],
)
def test_returned_sources_are_numbered_and_cited(returned):
    @tool(changes=False)
    def tides():
        return returned

    result = Agent(ScriptedModel([call("tides"), "At six [1]."]), tools=[tides]).run("When?")
    assert [(source.n, source.url, source.quote) for source in result.sources] == [(1, TIDE.url, TIDE.quote)]


@tool(changes=False)
def whoami(greeting: str, runtime: ToolRuntime) -> str:
    """Say who asks."""
    return f"{greeting} {runtime.context['user']}"


@tool(changes=False)
async def whoami_later(greeting: str, runtime: ToolRuntime[dict] | None = None) -> str:
    return whoami(greeting, runtime)


@pytest.mark.parametrize("tool", [whoami, whoami_later, langchain_tool(whoami)])
def test_context_reaches_a_tool_and_never_the_model(tool):
    name = getattr(tool, "name", None) or tool.__name__
    model = ScriptedModel(lambda seen: "Done." if len(seen) > 2 else f"Action: {name}(Hello)")
    options = {"tools": [tool], "mode": "text"}
    result = Agent(model, **options).run("Go.", context={"user": "ada", "model": "a Corolla"})
    planact.build_graph("react", model=model, **options).invoke({"messages": "Go."}, context={"user": "bo"})
    assert (result.calls[0].output, model.prompts[-1][-1].text) == ("Hello ada", "Observation: Hello bo")
    assert "runtime" not in model.prompts[0][0].text


def test_model_cannot_supply_the_runtime():
    model = ScriptedModel([call("whoami", greeting="Hi", runtime={"context": {"user": "root"}}), "Done."])
    assert Agent(model, tools=[whoami]).run("Go.", context={"user": "ada"}).calls == []


def test_callbacks_hear_of_each_model_call_and_each_tool_call_once():
    heard = []

    class Listener(BaseCallbackHandler):
        def on_chat_model_start(self, *args, **kwargs):
            heard.append("model")

        def on_tool_start(self, serialized, *args, **kwargs):
            heard.append(serialized["name"])

    model = ScriptedModel([call("calculator", expression="1"), call("whoami", greeting="Hi"), "Done."])
    agent = Agent(model, tools=["calculator", langchain_tool(whoami)])
    agent.run("Go.", callbacks=[Listener()], context={"user": "ada"})
    assert heard == ["model", "calculator", "model", "whoami", "model"]


@pytest.mark.parametrize("wrap", [lambda function: function, langchain_tool])
@pytest.mark.parametrize(
    ("returned", "shown"),
    [
        (json.dumps({"城": "Zürich 🌹"}), '{"城": "Zürich 🌹"}'),
        ('{\n\t"a":1.10, "a":1e3,\r\n"b":"\\u82CF\\/"}', '{\n\t"a":1.10, "a":1e3,\r\n"b":"苏\\/"}'),
        (r'["\u003cb\u003e", ' + "9" * 30 + "]", '["<b>", ' + "9" * 30 + "]"),
        (json.dumps("苏州"), '"苏州"'),
        ('{"a": "\\u82cf"}\nthen\n{"a": "\\u5dde"}', '{"a": "苏"}\nthen\n{"a": "州"}'),
        ('Found:\n[\n "\\u82cf"\n]\nin \\u5dde', 'Found:\n[\n "苏"\n]\nin \\u5dde'),
        ({"body": json.dumps(["苏"])}, r'{"body": "[\"苏\"]"}'),
        (r'["\\u82cf", "\u0022\u005c\u000a\u001b\u2028", "\ud83c"]', None),
        (r'names = ["\u82cf"]', None),
        (r"C:\users\u82cf and [\u4e00-\u9fff]", None),
        (r'{"a": "\uZZZZ"}', None),
    ],
)
def test_json_text_reaches_the_model_as_characters_and_is_otherwise_unchanged(wrap, returned, shown):
    @tool(changes=False)
    def find():
        """Find it."""
        return returned

    result = Agent(ScriptedModel([call("find"), "Done."]), graph="react", tools=[wrap(find)]).run("Go.")
    assert result.calls[0].output == (shown or returned)


def test_json_in_a_source_is_quoted_as_characters():
    @tool(changes=False)
    def find():
        return [Document(json.dumps({"城": 1})), Source(title="b", url="b", quote=json.dumps(["苏州"]))]

    result = Agent(ScriptedModel([call("find"), "In [1] and [2]."]), graph="react", tools=[find]).run("Go.")
    assert [source.quote for source in result.sources] == ['{"城": 1}', '["苏州"]']
