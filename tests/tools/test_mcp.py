import asyncio
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from planact import Agent, PlanactError, build_graph
from planact.testing import ScriptedModel, call

SERVER = str(Path(__file__).with_name("mcp_server.py"))
STDIO = {"command": sys.executable, "args": [SERVER], "env": {"KEY": "${TEST_KEY}"}}


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("TEST_KEY", "s3cret")


@pytest.fixture(params=["stdio", "http"])
def server(request):
    if request.param == "stdio":
        yield STDIO
        return
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = subprocess.Popen([sys.executable, SERVER, str(listener.fileno())], pass_fds=[listener.fileno()])
        port = listener.getsockname()[1]
    yield {"url": f"http://127.0.0.1:{port}/mcp", "headers": {"x-key": "${TEST_KEY}"}}
    process.kill()
    process.wait()


def test_one_connection_serves_a_run_and_a_server_killed_mid_call_costs_only_its_tools(server):
    calls = [call("pid"), call("pid", nonce=1), call("key"), call("box_calculator", expression="1"), call("die")]
    model = ScriptedModel([*calls, call("pid", nonce=2), call("calculator", expression="1+1"), "Done."])
    result = asyncio.run(Agent(model, mcp={"box": server}).arun("Go."))
    first, second, key, *failed, total = result.calls
    assert (first.output, key.output, total.output, result.status) == (second.output, "s3cret", "2", "done")
    assert [(made.error, "has stopped" in made.output) for made in failed] == [(True, False), *[(True, True)] * 2]


def test_change_waits_for_approval_and_children_end_with_each_run(cli, ollama):
    Path("planact.toml").write_text(
        f"[mcp.box]\ncommand = {json.dumps(sys.executable)}\nargs = [{json.dumps(SERVER)}]\nenv.KEY = 'hush-hush'"
    )
    assert "planact trust" in cli("tools").err
    cli("trust")
    ollama.replies = ["Action: pid()", "Action: note(hello)", "Done."]
    waiting = json.loads(cli("run", "--json", "--thread", "t", "Go.").out)
    assert (waiting["pending"][0]["name"], psutil.pid_exists(int(waiting["calls"][0]["output"]))) == ("note", False)
    assert json.loads(cli("resume", "t", "--approve", "--json").out)["calls"][1]["output"] == "1"
    assert b"hush-hush" not in Path(os.environ["PLANACT_HOME"], "runs.sqlite").read_bytes()


def test_server_that_is_down_on_resume_costs_only_its_call():
    model = ScriptedModel([call("note", text="a"), "Done."])
    Agent(model, mcp={"box": STDIO}).run("Go.", thread="t")
    with pytest.raises(PlanactError, match=r"\[mcp.box\]"):
        Agent(model).resume("t", approve=True)
    result = Agent(model, mcp={"box": {"command": "no-such-program"}}).resume("t", approve=True)
    assert (result.status, result.calls[0].error) == ("done", True)


def test_servers_that_do_not_start_are_named_and_left_out(dead_url):
    servers = {
        "absent": {"command": "no-such-program"},
        "closed": {"url": dead_url},
        "crashing": {"command": sys.executable, "args": ["-c", "raise SystemExit('bad licence')"]},
        "mute": {"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()"]},
    }
    events = list(Agent(ScriptedModel(["Done."]), mcp=servers, tool_timeout=2).stream("Go."))
    notices = [event.text for event in events if event.type == "notice"]
    assert [text.split('"')[1] for text in notices] == list(servers)
    assert ("bad licence" in notices[2], "no reply" in notices[3], events[-1].result.status) == (True, True, "done")


def test_namesakes_on_two_servers_are_prefixed_and_can_be_chosen(cli):
    listed = cli("tools", "--mcp", json.dumps({"a": STDIO, "b": STDIO}), "--tools", "weekday,pid,b_note").out
    assert [line.partition("(")[0] for line in listed.splitlines()[::2]] == ["weekday", "a_pid", "b_pid", "b_note"]


def test_bare_graph_ends_its_servers_with_the_answer():
    model = ScriptedModel(lambda seen: seen[-1].text if seen[-1].type == "tool" else call("pid"))
    state = build_graph("react", model=model, mcp={"box": STDIO}).invoke({"messages": "Go."})
    assert not psutil.pid_exists(int(state["messages"][-1].text))


@pytest.mark.parametrize("entry", [{}, {"url": "ftp://x"}, {"command": "x", "url": "http://x"}, {"comand": "x"}])
def test_faulty_entry_is_named(entry):
    with pytest.raises(PlanactError, match=r"mcp\.box"):
        Agent(ScriptedModel([]), mcp={"box": entry})
