"""The Python surface of 95d0648. Later releases may add to it."""

import asyncio
import inspect
import json
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import ToolRuntime
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command

from planact import Agent, PlanactError, Result, build_graph, events, result, tool
from planact.testing import ScriptedModel, call
from tests.released.scripts import Script, atlas, send

EVENTS = {
    "Started": ("started", "thread"),
    "Routed": ("routed", "graph why"),
    "Planned": ("planned", "steps"),
    "StepStarted": ("step_started", "task"),
    "StepEnded": ("step_ended", "status result"),
    "Token": ("token", "text thinking"),
    "Thought": ("thought", "text"),
    "Action": ("action", "name args"),
    "Observed": ("observed", "name output error"),
    "Progress": ("progress", "label done total"),
    "Notice": ("notice", "text"),
    "Prompted": ("prompted", "text"),
    "Finished": ("finished", "result"),
}
RESULTS = {
    "Result": "thread status stop_reason answer output calls sources plan pending usage",
    "ToolCall": "name args output error",
    "Source": "n title url location quote",
    "PlanStep": "id task after status result tool args",
    "PendingCall": "name args preview step id",
    "Usage": "model_calls input_tokens output_tokens seconds",
}
EXPORTS = {
    "planact": ["Agent", "PlanactError", "Result", "build_graph", "tool"],
    "planact.result": [*RESULTS],
    "planact.events": ["Event", *EVENTS],
    "planact.graphs.react": ["graph"],
    "planact.graphs.plan_execute": ["graph"],
    "planact.graphs.auto": ["graph"],
    "planact.testing": ["ScriptedModel", "call"],
}
# Each tool's required parameters, and the others with their defaults. All are text.
TOOLS = {
    "calculator": (["expression"], {}),
    "weekday": (["date"], {}),
    "search_documents": (["query"], {}),
    "web_search": (["query"], {}),
    "web_scraper": (["url"], {}),
    "wikipedia": (["query"], {}),
    "get_weather": (["city"], {}),
    "get_stock_price": (["symbol"], {}),
    "read_file": (["path"], {}),
    "write_file": (["path", "content"], {}),
    "list_directory": ([], {"path": "."}),
    "query_table": (["path"], dict.fromkeys(["where", "calculate", "group_by", "sort", "sheet", "hint"], "")),
    "lookup": (["keyword"], {}),
    "remember": (["fact"], {}),
    "recall": (["query"], {}),
}
REACT = {"begin", "loop", "loop:reason", "loop:act", "answer"}
PLAN_EXECUTE = {"begin", "planner", "schedule", "executor", "executor:reason", "executor:act", "replanner", "answer"}
NODES = {"react": REACT, "plan_execute": PLAN_EXECUTE, "auto": {"router", *REACT, *PLAN_EXECUTE}}
LIMITS = {"max_steps": 2, "max_plan_steps": 2, "max_replans": 1, "max_tokens": 10_000, "max_seconds": 600}


@pytest.mark.parametrize(("name", "exports"), EXPORTS.items())
def test_module_exports_its_names(name, exports):
    module = import_module(name)
    assert [export for export in exports if export not in module.__all__ or not hasattr(module, export)] == []


@pytest.mark.parametrize("name", EVENTS)
def test_event_has_its_type_and_fields(name):
    kind, (label, fields) = getattr(events, name), EVENTS[name]
    assert kind.model_fields.keys() >= {"step", "agent", *fields.split()}
    assert (kind.model_fields["type"].default, kind in get_args(events.Event)) == (label, True)


@pytest.mark.parametrize("name", RESULTS)
def test_result_type_has_its_fields(name):
    assert getattr(result, name).model_fields.keys() >= set(RESULTS[name].split())


def test_result_types_need_no_more_than_they_did():
    assert Result is result.Result
    assert result.Source(title="A").model_dump().items() >= {"n": 0, "url": "", "location": "", "quote": ""}.items()
    step = {"after": [], "status": "pending", "result": "", "tool": None, "args": None}
    assert result.PlanStep(id="a", task="A").model_dump().items() >= step.items()
    assert result.PendingCall(name="a", args={}).preview == ""
    for status in ("done", "partial", "waiting"):
        assert Result(thread="t", status=status, stop_reason="answered", answer="A").usage.model_calls == 0
    for status in ("pending", "done", "failed", "skipped"):
        assert result.PlanStep(id="a", task="A", status=status).status == status


@pytest.mark.parametrize(
    ("function", "positional", "defaults"),
    [
        (Agent, ["model"], dict.fromkeys(["model", "tools", "checkpointer", "store", "config"])),
        *[(getattr(Agent, name), ["self", "task"], {"thread": None, "plan": None}) for name in ("run", "arun")],
        *[(getattr(Agent, name), ["self", "task"], {"thread": None, "plan": None}) for name in ("stream", "astream")],
        *[(getattr(Agent, name), ["self", "thread"], {"approve": None}) for name in ("resume", "aresume")],
        (Agent.as_tool, ["self", "name", "description"], {}),
        (build_graph, ["name"], {"name": "auto"} | dict.fromkeys(["model", "tools", "checkpointer", "store"])),
        (tool, [], {"changes": None, "repeatable": False, "timeout": None}),
    ],
)
def test_function_takes_its_arguments(function, positional, defaults):
    signature = inspect.signature(function)
    assert list(signature.parameters)[: len(positional)] == positional
    assert {name: signature.parameters[name].default for name in defaults} == defaults
    signature.bind(*positional, **{name: None for name in defaults if name not in positional})


def outcome_of(returned):
    async def last(stream):
        return [event async for event in stream][-1].result

    if isinstance(returned, Result):
        return returned
    if inspect.isawaitable(returned):
        return asyncio.run(returned)
    return asyncio.run(last(returned)) if hasattr(returned, "__aiter__") else list(returned)[-1].result


@pytest.mark.parametrize("method", ["run", "arun", "stream", "astream", "resume", "aresume"])
def test_method_takes_output_context_and_callbacks(method):
    class Listener(BaseCallbackHandler):
        def on_tool_end(self, output, **details):
            ended.append(output)

    @tool(changes=True, repeatable=True, timeout=60)
    def whoami(runtime: ToolRuntime) -> str:
        return runtime.context["user"]

    ended, resumes = [], "resume" in method
    schema = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
    agent = Agent(ScriptedModel([call("whoami"), '{"n": 1}']), tools=[whoami], approval="ask" if resumes else "allow")
    if resumes:
        waiting = agent.run("Go.", thread="t", output=schema)
        assert (waiting.status, waiting.stop_reason) == ("waiting", "approval")
    given = {"thread": "t"} | ({"approve": {waiting.pending[0].id: True}} if resumes else {"task": "Go."})
    done = outcome_of(getattr(agent, method)(**given, output=schema, context={"user": "ada"}, callbacks=[Listener()]))
    assert (done.thread, done.output, done.calls[0].output, len(ended)) == ("t", {"n": 1}, "ada", 1)


def test_stream_reports_a_plan_from_start_to_finish():
    thinking = AIMessage("I will look.", tool_calls=call("atlas", city="Paris").tool_calls)
    script = ['{"steps": [{"id": "a", "task": "Look up Paris"}]}', call("globe"), thinking, "Yes [1].", "Paris [1]."]
    model = ScriptedModel(['{"kind": "research"}', *script], chooses=True)
    stream = list(Agent(model, tools=[atlas, "web_search"], show_prompt=True).stream("Write a report on Paris."))
    assert {event.type for event in stream} >= {label for label, _ in EVENTS.values()} - {"progress"}
    assert (stream[0].type, stream[-1].type, stream[-1].result.sources[0].title) == ("started", "finished", "Paris")
    assert [(event.step, event.args) for event in stream if event.type == "action"] == [("a", {"city": "Paris"})]


def test_scripted_model_takes_a_function_a_latency_and_an_exception():
    model = ScriptedModel(script=lambda messages: messages[-1].text.upper(), latency=0.001)
    assert (Agent(model, tools=[]).run("hello").answer, model.prompts[0][-1].text) == ("HELLO", "hello")
    with pytest.raises(PlanactError, match="out of order"):
        Agent(ScriptedModel([ValueError("out of order")]), tools=[]).run("hello")
    assert issubclass(PlanactError, RuntimeError)


def offered(ollama, **settings):
    Script(ollama, "large", ["Hello."])
    Agent(mode="native", context_window=32768, **settings).run("Hello.")
    return {entry["function"]["name"]: entry["function"]["parameters"] for entry in ollama.requests[0]["tools"]}


def test_built_in_tools_take_their_parameters(ollama):
    schemas = offered(ollama, tools=list(TOOLS), docs=".")
    for name, (required, defaults) in TOOLS.items():
        found = schemas[name]["properties"]
        assert set(schemas[name].get("required", ())) <= set(required), name
        assert {found[parameter]["type"] for parameter in (*required, *defaults)} == {"string"}, name
        assert {parameter: found[parameter]["default"] for parameter in defaults} == defaults, name


def test_default_tools_depend_on_docs(ollama):
    web = {"web_search", "web_scraper", "wikipedia", "get_weather", "get_stock_price"}
    assert offered(ollama).keys() >= TOOLS.keys() - {"search_documents"}
    assert offered(ollama, docs=".").keys() & TOOLS.keys() == TOOLS.keys() - web


@pytest.mark.parametrize("name", NODES)
def test_graph_has_its_nodes_input_and_context(name):
    for graph in (import_module(f"planact.graphs.{name}").graph, build_graph(name)):
        assert graph.get_graph().nodes.keys() | graph.get_graph(xray=True).nodes.keys() >= NODES[name]
        assert graph.get_input_jsonschema()["properties"].keys() >= {"messages", "plan"}
        assert graph.get_context_jsonschema()["properties"].keys() >= {"model", "mode", "tools", *LIMITS}
    assert name in json.loads((Path(__file__).parents[2] / "langgraph.json").read_bytes())["graphs"]


def test_ready_made_graph_answers_under_its_context(ollama):
    from planact.graphs.react import graph

    Script(ollama, "large", ["Hello."])
    context = {"model": "qwen3.5:4b", "mode": "native", "tools": ["weekday"]} | LIMITS
    assert graph.invoke({"messages": [("user", "Hello.")]}, context=context)["messages"][-1].text == "Hello."
    assert [entry["function"]["name"] for entry in ollama.requests[0]["tools"]] == ["weekday"]


@pytest.mark.parametrize(("decision", "sent"), [(True, True), (False, False), ({"approve": True}, True)])
def test_built_graph_pauses_with_the_fields_of_a_pending_call(decision, sent):
    model, config = ScriptedModel([call("send", to="Ada"), "Done."]), {"configurable": {"thread_id": "t"}}
    graph = build_graph(
        "react", model=model, tools=[send], checkpointer=InMemorySaver(), store=InMemoryStore(), **LIMITS
    )
    (pause,) = graph.invoke({"messages": [("user", "Send it.")]}, config)["__interrupt__"]
    assert pause.value.keys() >= {"name", "args", "preview", "step"}
    assert result.PendingCall(**pause.value).args == {"to": "Ada"}
    assert graph.invoke(Command(resume=decision), config)["messages"][-1].text.startswith("Done.\n\nChanges: 1")
    assert ("Sent to Ada." in model.prompts[-1][-1].text) == sent
