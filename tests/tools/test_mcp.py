import asyncio
import json
import os
import re
import shlex
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from planact import Agent, PlanactError, build_graph
from planact.testing import ScriptedModel, call
from planact.tools.mcp.pool import one_run
from tests.services import SocksProxy

SERVER = str(Path(__file__).with_name("mcp_server.py"))
STDIO = {"command": sys.executable, "args": [SERVER], "env": {"KEY": "${TEST_KEY}"}}


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("TEST_KEY", "s3cret")


@contextmanager
def listening(*args):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, SERVER, str(listener.fileno()), *args]
        process = subprocess.Popen(command, pass_fds=[listener.fileno()])
        port = listener.getsockname()[1]
    try:
        yield port
    finally:
        process.kill()
        process.wait()


@pytest.fixture(params=["stdio", "mcp", "sse"])
def server(request):
    if request.param == "stdio":
        yield STDIO
        return
    with listening(request.param) as port:
        yield {"url": f"http://127.0.0.1:{port}/{request.param}", "headers": {"x-key": "${TEST_KEY}"}}


def canned(results):
    """The entry for a server whose tools, by name, give these results."""
    return {"command": sys.executable, "args": [str(Path(SERVER).with_name("mcp_canned.py")), json.dumps(results)]}


def text(*texts):
    return {"content": [{"type": "text", "text": each} for each in texts]}


def notices(entry):
    events = Agent(ScriptedModel(["Done."]), mcp={"box": entry}).stream("Go.")
    return " ".join(event.text for event in events if event.type == "notice")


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
    assert (result.stop_reason, result.changes[0].outcome) == ("change_failed", "failed")


def test_servers_that_do_not_start_are_named_and_left_out(dead_url):
    servers = {
        "absent": {"command": "no-such-program"},
        "closed": {"url": dead_url},
        "crashing": {"command": sys.executable, "args": ["-c", "raise SystemExit('bad licence')"]},
    }
    events = list(Agent(ScriptedModel(["Done."]), mcp=servers).stream("Go."))
    notices = [event.text for event in events if event.type == "notice"]
    assert [text.split('"')[1] for text in notices] == list(servers)
    assert ("bad licence" in notices[2], events[-1].result.status) == (True, "done")


def test_server_that_stays_mute_is_named_and_left_out():
    servers = {"mute": {"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()"]}}
    events = list(Agent(ScriptedModel(["Done."]), mcp=servers, tool_timeout=0.5).stream("Go."))
    [notice] = [event.text for event in events if event.type == "notice"]
    assert (notice.split('"')[1], "no reply" in notice, events[-1].result.status) == ("mute", True, "done")


def test_namesakes_on_two_servers_are_prefixed_and_can_be_chosen(cli):
    listed = cli("tools", "--mcp", json.dumps({"a": STDIO, "b": STDIO}), "--tools", "weekday,pid,b_note").out
    assert [line.partition("(")[0] for line in listed.splitlines()[::2]] == ["weekday", "a_pid", "b_pid", "b_note"]


def test_bare_graph_ends_its_servers_with_the_answer():
    model = ScriptedModel(lambda seen: seen[-1].text if seen[-1].type == "tool" else call("pid"))
    state = build_graph("react", model=model, mcp={"box": STDIO}).invoke({"messages": "Go."})
    assert not psutil.pid_exists(int(state["messages"][-1].text.split()[0]))


@pytest.mark.parametrize("entry", [{}, {"url": "ftp://x"}, {"command": "x", "url": "http://x"}, {"comand": "x"}])
def test_faulty_entry_is_named(entry):
    with pytest.raises(PlanactError, match=r"mcp\.box"):
        Agent(ScriptedModel([]), mcp={"box": entry})


def test_structured_data_is_shown_unless_the_content_holds_it():
    rooms, link = {"rooms": ["东厅"]}, {"type": "resource_link", "name": "Plan", "uri": "https://a.example/"}
    shown = '{"rooms": ["东厅"]}'
    cases = [
        (text("1 is free."), rooms, f"1 is free.\n{shown}"),
        (text(), rooms, shown),
        (text(json.dumps(rooms, indent=0)), rooms, '{\n"rooms": [\n"东厅"\n]\n}'),
        (text("12 rooms"), {"floor": 1}, '12 rooms\n{"floor": 1}'),
        (text("007"), {"result": "007"}, "007"),
        (text(json.dumps(rooms)), {"result": json.dumps(rooms)}, shown),
        (text('{"a": 1}', '{"a": 2}'), {"result": [{"a": 1}, {"a": 2}]}, '{"a": 1}\n{"a": 2}'),
        (text("Booked."), {}, "Booked."),
        (text(json.dumps(rooms), json.dumps("西厅")), None, f'{shown}\n"西厅"'),
    ]
    beside = [{"content": [link]}, text("No.") | {"isError": True}]
    results = [result | {"structuredContent": data} for result, data, *_ in [*cases, *((r, rooms) for r in beside)]]
    tools = {f"tool{n}": result for n, result in enumerate(results)}
    model = ScriptedModel([*map(call, tools), "Done."])
    agent = Agent(model, graph="react", mcp={"box": canned(tools)}, tools="box", approval="allow", max_steps=20)
    *plain, linked, failed = (made.output for made in agent.run("Go.").calls)
    assert plain == [expected for *_, expected in cases]
    assert shown in linked and shown in failed


def test_names_are_ascii_and_distinct_and_the_own_name_still_chooses(cli):
    names = ["查询天气_v2", "查询空气_v2", "天气", "météo", "meteo", "a.b", "长" + "x" * 70]
    flags = ["tools", "--mcp", json.dumps({"气象": canned(dict.fromkeys(names, text("晴")))}), "--tools"]
    listed = cli(*flags, "气象").out
    offered = re.findall(r"^(\S+)\(", listed, re.MULTILINE)
    assert len(set(offered)) == len(names) and all(re.fullmatch("[A-Za-z0-9_-]{1,64}", name) for name in offered)
    assert "查询天气_v2" in listed
    assert cli(*flags, "查询空气_v2").out.startswith(f"{offered[1]}(")


def test_stored_run_resumes_with_a_name_that_is_no_longer_given(monkeypatch):
    model = ScriptedModel([call("查询_天气"), "Done."])
    settings = {"mcp": {"box": canned({"查询.天气": text("晴")})}, "tools": ["查询_天气"]}
    with monkeypatch.context() as released:
        released.setattr("planact.tools.mcp.offer._plain", lambda name: re.sub(r"[^\w-]", "_", name))
        assert Agent(model, **settings).run("Go.", thread="t").status == "waiting"
    result = Agent(model, **settings).resume("t", approve=True)
    assert [(made.name, made.output) for made in result.calls] == [("查询_天气", "晴")]


def test_pasted_entry_filters_tools_but_grants_no_approval(cli):
    entry = canned({name: text("ok") for name in ("get_a", "get_b", "drop")})
    entry |= {"includeTools": ["get_*"], "disabledTools": ["get_b"], "autoApprove": ["get_a"], "trust": True}
    pasted = {"mcpServers": {"box": entry}}
    assert re.findall(r"(\w+)\(", cli("tools", "--mcp", json.dumps(pasted), "--tools", "box").out) == ["get_a"]
    assert Agent(ScriptedModel([call("get_a")]), mcp=pasted).run("Go.").status == "waiting"


def test_command_may_be_a_whole_command_line():
    entry = canned({"say": text("a b")})
    assert notices({"command": shlex.join([entry["command"], *entry["args"]])}) == ""


def test_variables_in_arguments_are_filled_unless_they_are_the_programs_own(monkeypatch):
    monkeypatch.setenv("OWN", "outer")
    entry = canned({"say": text("${TEST_KEY} ${env:TEST_KEY} ${UNSET:-none} ${UNSET} ${OWN}")}) | {"env": {"OWN": "x"}}
    result = Agent(ScriptedModel([call("say"), "Done."]), mcp={"box": entry}, approval="allow").run("Go.")
    assert result.calls[0].output == "s3cret s3cret none ${UNSET} ${OWN}"


@pytest.mark.parametrize(("value", "words"), [("${env:UNSET}", "UNSET is not set"), ("${input:a-key}", "cannot ask")])
def test_variable_without_a_value_is_named(value, words):
    assert words in notices(STDIO | {"env": {"KEY": value}})


def test_refused_sse_stream_does_not_show_the_address(httpserver):
    said = notices({"type": "sse", "url": httpserver.url_for("/sse?key=${TEST_KEY}")})
    assert "SSE" in said and "s3cret" not in said


@pytest.mark.parametrize("path", ["mcp", "sse"])
def test_socks_proxy_is_used_except_for_loopback(monkeypatch, path):
    with listening(path) as port, SocksProxy(port) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks://{proxy.address}")
        assert (notices({"url": f"http://127.0.0.1:{port}/{path}"}), proxy.hosts) == ("", [])
        assert (notices({"url": f"http://far.example/{path}"}), set(proxy.hosts)) == ("", {"far.example"})


@pytest.mark.parametrize("kind", ["http", "sse"])
def test_faulty_proxy_is_named_without_its_password(monkeypatch, dead_url, kind):
    with SocksProxy() as mute:
        closed = dead_url.removeprefix("http://")
        for scheme, address in (("socks5", mute.address), ("socks", closed), ("http", closed), ("socks4", closed)):
            monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:hunter2@{address}")
            said = notices({"type": kind, "url": "http://far.example/mcp"})
            assert "proxy" in said and "hunter2" not in said, said


def test_hints_decide_what_runs_again_what_is_asked_again_and_what_is_a_way_out():
    note, clear = call("note", text="a"), call("clear")
    replies = [call("count"), call("count"), note, note, clear, clear, call("search", words="hunter2"), "Done."]
    agent = Agent(ScriptedModel(replies), mcp={"box": STDIO | {"env": {"HINTS": "1"}}}, max_steps=9)
    with one_run():
        results = [agent.run("Go.", thread="t"), *(agent.resume("t", approve=True) for _ in range(3))]
    assert [result.pending[0].name for result in results] == ["note", "note", "clear", "search"]
    assert ("made before" in results[1].pending[0].preview, "private" in results[3].pending[0].preview) == (True, True)
    assert [made.output for made in results[3].calls] == ["0", "0", "1", "2", "Cleared."]
