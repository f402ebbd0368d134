"""`langgraph dev`, driven through the API that Studio's page uses. The model is a fake."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from langgraph_sdk import get_sync_client
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from planact.deps import RunContext
from tests.standins import FakeOllama

pytestmark = pytest.mark.real

ROOT = Path(__file__).parents[2]
GRAPHS = ["auto", "plan_execute", "react"]
TOOLS = ["calculator", "list_directory", "write_file"]
THE_USERS = re.compile(r"(PLANACT|OLLAMA|OPENAI|SERPAPI|BOCHA|LANGSMITH|LANGCHAIN|LANGGRAPH|DD|OTEL)_|.*_PROXY$", re.I)


def call(name, **args):
    return {"tool_calls": [{"function": {"name": name, "arguments": args}}]}


def ask(task, **more):
    return {"messages": [{"role": "user", "content": task}], **more}


def said(state):
    return [message["content"] for message in state["messages"]]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # A copy of the root, so that the threads in a developer's own .langgraph_api are left alone.
    root, workspace = tmp_path_factory.mktemp("root"), tmp_path_factory.mktemp("workspace")
    shutil.copy(ROOT / "langgraph.json", root)
    shutil.copytree(ROOT / "planact", root / "planact")
    (root / ".env").write_text("PLANACT_APPROVAL=allow\nPLANACT_MAX_REPLANS=7\n")
    (root / "planact.toml").write_text('approval = "allow"\nmax_plan_steps = 7\n')
    log, port = root / "server.log", free_port()
    with FakeOllama() as model, log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "langgraph_cli", "dev", "--no-browser", "--no-reload", "--port", str(port)],
            cwd=root,
            env={name: value for name, value in os.environ.items() if not THE_USERS.match(name)}
            | {
                "LANGGRAPH_CLI_NO_ANALYTICS": "1",
                "PLANACT_BASE_URL": model.url,
                "PLANACT_HOME": str(tmp_path_factory.mktemp("home")),
                "PLANACT_WORKSPACE": str(workspace),
                "PLANACT_MODE": "native",
                "PLANACT_TOOLS": ",".join(TOOLS),
                "PLANACT_MAX_STEPS": "5",
                "PLANACT_PARALLEL_STEPS": "2",
            },
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
        try:
            url = f"http://127.0.0.1:{port}"
            for attempt in Retrying(
                retry=retry_if_exception_type(httpx.TransportError), wait=wait_fixed(0.2), stop=stop_after_delay(120)
            ):
                with attempt:
                    assert process.poll() is None, log.read_text(errors="replace")
                    httpx.get(f"{url}/ok", trust_env=False)
            with get_sync_client(url=url, api_key=None) as client:
                yield SimpleNamespace(client=client, model=model, workspace=workspace, log=log, pid=process.pid)
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


@pytest.fixture
def client(server):
    yield server.client
    # A tool's failure is only an observation, so a blocked call can hide in what the model was sent.
    assert not re.search("BlockingError|Blocking call", server.log.read_text(errors="replace") + str(server.model.raw))


@pytest.fixture
def model(server):
    server.model.replies.clear()
    server.model.requests.clear()
    return server.model


@pytest.fixture
def thread(client):
    return client.threads.create()["thread_id"]


@pytest.fixture
def assistants(client):
    return {assistant["graph_id"]: assistant["assistant_id"] for assistant in client.assistants.search()}


def test_three_graphs_are_served_with_their_loops_as_subgraphs(client, assistants):
    subgraphs = {name: sorted(client.assistants.get_subgraphs(id_)) for name, id_ in assistants.items()}
    in_plans = ["executor", "extractor"]
    assert subgraphs == {"react": ["loop"], "plan_execute": in_plans, "auto": [*in_plans, "loop"]}
    picture = client.assistants.get_graph(assistants["plan_execute"], xray=True)
    assert {"planner", "executor:reason", "executor:act", "replanner"} <= {node["id"] for node in picture["nodes"]}


def test_server_listens_and_connects_only_on_loopback(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


@pytest.mark.parametrize("graph", GRAPHS)
def test_schemas_are_described_and_messages_are_the_message_union(client, assistants, graph):
    schemas = client.assistants.get_schemas(assistants[graph])
    inputs, context = schemas["input_schema"]["properties"], schemas["context_schema"]["properties"]
    assert list(inputs) == ["messages", "plan", "answer_schema"]
    assert list(context) == list(RunContext.model_fields)
    assert all(field["description"] for field in (inputs | context).values())
    for name in ("input_schema", "state_schema", "output_schema"):
        kinds = {kind["$ref"] for kind in schemas[name]["properties"]["messages"]["items"]["oneOf"]}
        assert {"#/$defs/HumanMessage", "#/$defs/AIMessage", "#/$defs/ToolMessage"} <= kinds


def test_run_streams_values_updates_messages_and_events(client, model, thread):
    model.replies += [call("calculator", expression="9*8-2"), call("list_directory"), "It is 70."]
    modes = ["values", "updates", "messages-tuple", "custom"]
    parts = list(client.runs.stream(thread, "react", input=ask("9*8-2?"), stream_mode=modes, stream_subgraphs=True))

    def of(event):
        return [part.data for part in parts if part.event.split(":")[0] == event]

    assert said(of("values")[-1]) == ["9*8-2?", "It is 70."]
    assert [node for update in of("updates") for node in update] == ["begin", "loop", "answer"]
    assert [node for update in of("updates|loop") for node in update] == ["reason", "act", "reason", "act", "reason"]
    assert "".join(chunk["content"] for chunk, _ in of("messages|loop")) == "It is 70."
    assert [(message["content"], about["langgraph_node"]) for message, about in of("messages")] == [
        ("It is 70.", "answer")
    ]
    events = [event for event in of("custom|loop") if event["type"] != "working"]
    assert [event["type"] for event in events] == ["action", "observed", "action", "observed", "token"]
    assert events[1] == {
        "type": "observed",
        "agent": "",
        "step": "",
        "name": "calculator",
        "output": "70",
        "error": False,
    }


@pytest.mark.parametrize("asking", [{"metadata": {"from_studio": True}}, {"context": {"tool_messages": True}}])
def test_calls_and_results_are_streamed_and_kept_as_messages(client, model, thread, asking):
    model.replies += [call("calculator", expression="9*8-2"), "It is 70."]
    modes = {"stream_mode": "messages-tuple", "stream_subgraphs": True}
    parts = client.runs.stream(thread, "react", input=ask("9*8-2?"), **modes, **asking)
    streamed = [part.data for part in parts if part.event.startswith("messages")]
    _, asked, result, answer = client.threads.get_state(thread)["values"]["messages"]
    assert [message["id"] for message, about in streamed if about["langgraph_node"] == "act"] == [
        asked["id"],
        result["id"],
    ]
    assert [(made["name"], made["id"]) for made in asked["tool_calls"]] == [("calculator", result["tool_call_id"])]
    assert (result["type"], result["content"], answer["content"]) == ("tool", "70", "It is 70.")


def test_settings_come_from_variables_and_not_from_files_in_the_folder(client, model, thread):
    model.replies += ["Hello."]
    [turn] = client.runs.wait(thread, "auto", input=ask("Hi"))["turns"]
    assert (turn["tools"], turn["approval"]) == (TOOLS, "ask")
    assert turn["budget"] == {"steps": 5, "plan_steps": 12, "replans": 2, "tokens": None, "seconds": None}


def test_context_narrows_tools_and_budgets_but_cannot_widen_them(client, model, thread):
    model.replies += ["Hello."]
    context = {"tools": ["calculator"], "max_steps": 2, "max_plan_steps": 99}
    [turn] = client.runs.wait(thread, "react", input=ask("Hi"), context=context)["turns"]
    assert [tool["function"]["name"] for tool in model.requests[0]["tools"]] == ["calculator"]
    assert (turn["budget"]["steps"], turn["budget"]["plan_steps"]) == (2, 12)


def test_context_cannot_set_an_address_or_approval(client, model, thread, server):
    model.replies += [call("write_file", path="unasked.txt", content="x")]
    with FakeOllama() as other:
        context = {"base_url": other.url, "approval": "allow"}
        state = client.runs.wait(thread, "react", input=ask("Write it."), context=context)
        assert not other.http.log
    assert [pause["value"]["name"] for pause in state["__interrupt__"]] == ["write_file"]
    assert not (server.workspace / "unasked.txt").exists()


def test_planners_plan_runs_and_each_step_reports(client, model, thread):
    steps = [{"id": "a", "task": "Work out 6*7", "after": []}, {"id": "b", "task": "Halve it", "after": ["a"]}]
    model.replies += [json.dumps({"steps": steps})]
    model.replies += [call("calculator", expression="6*7"), "42", call("calculator", expression="42/2"), "21", "Is 21."]
    parts = client.runs.stream(
        thread, "plan_execute", input=ask("Halve 6*7."), stream_mode="custom", stream_subgraphs=True
    )
    events = [part.data for part in parts if part.event.startswith("custom")]
    assert [(event["step"], event["output"]) for event in events if event["type"] == "observed"] == [
        ("a", "42"),
        ("b", "21"),
    ]
    assert [event["status"] for event in events if event["type"] == "step_ended"] == ["done", "done"]
    assert said(client.threads.get_state(thread)["values"])[-1] == "Is 21."


@pytest.mark.parametrize("approve", [True, False])
def test_change_waits_for_a_decision(client, model, thread, server, approve):
    file = server.workspace / f"{approve}.txt"
    model.replies += [call("write_file", path=file.name, content="你好\n"), "Finished."]
    [pause] = client.runs.wait(thread, "react", input=ask("Write it."))["__interrupt__"]
    assert "+你好" in pause["value"]["preview"]
    assert (client.threads.get(thread)["status"], file.exists()) == ("interrupted", False)
    state = client.runs.wait(thread, "react", command={"resume": {"approve": approve}})
    assert [record["fate"] for record in state["calls"]] == ["ran" if approve else "refused"]
    assert (file.exists(), len(model.requests)) == (approve, 2)


def test_each_decision_reaches_its_own_parallel_step(client, model, thread, server):
    together = threading.Barrier(2)

    def write(request):
        together.wait(30)
        return call("write_file", path=re.findall(r"Write (\w+\.txt)", json.dumps(request))[-1], content="x")

    model.replies += [write, write, *["Finished."] * 6]
    plan = [{"id": name, "task": f"Write {name}.txt", "after": []} for name in ("left", "right")]
    pauses = client.runs.wait(thread, "auto", input=ask("Make two files.", plan=plan))["__interrupt__"]
    assert sorted(pause["value"]["step"] for pause in pauses) == ["left", "right"]
    decisions = {pause["id"]: {"approve": pause["value"]["step"] == "right"} for pause in pauses}
    state = client.runs.wait(thread, "auto", command={"resume": decisions})
    assert {record["step"]: record["fate"] for record in state["calls"]} == {"left": "refused", "right": "ran"}
    assert [(server.workspace / name).exists() for name in ("left.txt", "right.txt")] == [False, True]


def test_history_holds_each_node_and_a_run_can_fork_from_it(client, model, thread):
    model.replies += [call("calculator", expression="1+1"), "2", "Two."]
    client.runs.wait(thread, "react", input=ask("1+1?"))
    history = client.threads.get_history(thread)
    assert [state["next"] for state in history] == [[], ["answer"], ["loop"], ["begin"], ["__start__"]]
    assert [len(state["values"]["calls"]) for state in history[:3]] == [1, 1, 0]
    forked = client.runs.wait(thread, "react", checkpoint=history[3]["checkpoint"])
    assert (said(forked), len(forked["turns"]), forked["calls"]) == (["1+1?", "Two."], 1, [])


def test_second_turn_sees_the_first(client, model, thread):
    model.replies += ["Hello, Ada.", "Ada."]
    client.runs.wait(thread, "auto", input=ask("I am Ada."))
    state = client.runs.wait(thread, "auto", input=ask("Who am I?"))
    assert said(state) == ["I am Ada.", "Hello, Ada.", "Who am I?", "Ada."]
    assert "I am Ada." in json.dumps(model.requests[1])


@pytest.mark.parametrize(
    ("bad", "context"),
    [
        ({}, None),
        ("text", None),
        ({"messages": 5}, None),
        ({"messages": [{"role": "nobody"}]}, None),
        (ask("Hi", plan=3), None),
        (ask("Hi"), {"max_steps": 0}),
        (ask("Hi"), {"tools": ["web_search"]}),
    ],
)
def test_bad_input_leaves_the_thread_usable(client, model, thread, bad, context):
    assert "__error__" in client.runs.wait(thread, "auto", input=bad, context=context, raise_error=False)
    assert "values" in client.threads.get_state(thread)
    model.replies += ["Hello."]
    assert said(client.runs.wait(thread, "auto", input=ask("Hi")))[-2:] == ["Hi", "Hello."]
    assert client.threads.get_history(thread, limit=100)


def test_error_reaches_the_client_with_its_remedy(client, thread):
    state = client.runs.wait(thread, "react", input=ask("Hi"), context={"tools": ["calculater"]}, raise_error=False)
    assert 'Did you mean "calculator"?' in state["__error__"]["message"]
