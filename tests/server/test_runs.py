import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph.pregel.remote import RemoteGraph
from langgraph.types import Command
from langgraph_sdk import get_sync_client
from langgraph_sdk.errors import APIStatusError

from tests.server.model import task
from tests.server.team import KEYS, Team, answer, ending, finish, new_thread, until

pytestmark = pytest.mark.server

SUM = ("calculator", {"expression": "9*8-2"})


def start(team, user, on, thread, given):
    return team.http(user, on).post(f"/threads/{thread}/runs", json={"assistant_id": "react", "input": given})


def cancel_all(team, user):
    team.http(user).post("/runs/cancel", json={"status": "all"}).raise_for_status()
    until(lambda: not team.sdk(user).threads.search(status="busy"))


@pytest.mark.parametrize("graph", ["react", "plan_execute", "auto"])
def test_each_graph_streams_its_calls_and_its_answer(team, graph):
    client = get_sync_client(url=team.urls[0], api_key=KEYS["alice"])
    given = task(SUM)
    if graph == "plan_execute":
        given["plan"] = [{"id": "a", "task": given["messages"][0]["content"]}]
    modes = {"stream_mode": ["values", "custom", "messages-tuple"], "stream_subgraphs": True}

    parts = list(client.runs.stream(new_thread(client), graph, input=given, **modes))

    assert "70" in [part.data.get("output") for part in parts if part.event.startswith("custom")]
    assert any(part.event.startswith("messages") for part in parts)
    assert answer([part.data for part in parts if part.event == "values"][-1]) == "Done: 70"


def test_thread_goes_on_at_the_other_instance(team):
    thread = new_thread(team.sdk())
    finish(team.sdk(), thread, input=task(SUM))

    state = team.sdk(on=1).runs.wait(thread, "react", input=task())

    assert [message["content"] for message in state["messages"]][1::2] == ["Done: 70", "Done:"]
    assert len(team.sdk().threads.get_state(thread)["values"]["turns"]) == 2


def test_run_needs_no_thread(team):
    assert answer(finish(team.sdk(), None, input=task(SUM))) == "Done: 70"


@pytest.mark.parametrize("approve", [True, False])
def test_approval_raised_on_one_instance_is_answered_on_the_other(team, approve):
    thread, name = new_thread(team.sdk()), f"{approve}.txt"
    paused = finish(team.sdk(), thread, input=task(("write_file", {"path": name, "content": "hi"})))
    assert paused["__interrupt__"][0]["value"]["name"] == "write_file"
    assert not (team.files_of("alice") / name).exists()

    state = finish(team.sdk(on=1), thread, command={"resume": {"approve": approve}})

    assert answer(state).startswith("Done")
    assert (team.files_of("alice") / name).exists() == approve


def test_remote_graph_runs_and_approves(team):
    remote = RemoteGraph("react", sync_client=team.sdk())
    config = {"configurable": {"thread_id": new_thread(team.sdk())}}
    assert remote.invoke(task(("write_file", {"path": "remote.txt", "content": "hi"})), config)["__interrupt__"]

    assert answer(remote.invoke(Command(resume=True), config)).startswith("Done")
    assert (team.files_of("alice") / "remote.txt").read_text() == "hi"


def test_failed_stream_says_why(team):
    parts = list(team.sdk().runs.stream(None, "react", input={"messages": []}))

    assert "The task is empty" in next(part.data["message"] for part in parts if part.event == "error")


def test_thread_cannot_be_set_to_lose_its_history(team):
    assert team.http().post("/threads", json={"ttl": {"ttl": 1, "strategy": "keep_latest"}}).status_code == 403


def test_mcp_server_is_used_and_does_not_outlast_a_failed_run(stack):
    servers = json.dumps({"time": {"command": sys.executable, "args": ["-m", "mcp_server_time"]}})
    with Team(stack, size=1, PLANACT_MCP=servers, PLANACT_TOOLS="", PLANACT_APPROVAL="allow") as team:
        client = team.sdk()
        state = finish(client, None, input=task(("get_current_time", {"timezone": "Asia/Tokyo"})))
        failed = ending(client, client.runs.create(new_thread(client), "react", input=task(), context={"tools": ["x"]}))

        assert "+09:00" in answer(state) and failed["status"] == "error"
        until(lambda: not team.instances[0].process.children(), 20)


def test_parallel_approvals_are_each_answered_by_id(team):
    client, writes = team.sdk(), [task(("write_file", {"path": name, "content": name})) for name in ("p1", "p2")]
    plan = [{"id": str(number), "task": write["messages"][0]["content"]} for number, write in enumerate(writes)]
    thread = new_thread(client)
    finish(client, thread, "plan_execute", input={"messages": [("user", "Write both.")], "plan": plan})
    pauses = {pause["value"]["args"]["path"]: pause["id"] for pause in client.threads.get_state(thread)["interrupts"]}

    with pytest.raises(APIStatusError, match="Several calls wait"):
        finish(client, thread, "plan_execute", command={"resume": True})
    finish(client, thread, "plan_execute", command={"resume": {pauses["p1"]: {"approve": False}}})
    finish(client, thread, "plan_execute", command={"resume": True})

    assert [path.name for path in team.files_of("alice").glob("p?")] == ["p2"]


def test_failed_run_says_why_and_leaves_its_thread_usable(team):
    client = team.sdk()
    thread = new_thread(client)
    failed = ending(client, client.runs.create(thread, "react", input=task(), context={"tools": ["web_search"]}))

    assert failed["status"] == "error"
    assert "not on offer" in failed["error_message"]
    assert answer(finish(client, thread, input=task(SUM))) == "Done: 70"


def test_cancelled_run_stops_and_can_be_continued(team):
    client = team.sdk()
    thread = new_thread(client)
    calls = [("mark", {"label": "before"}), ("mark", {"label": "during"}), ("mark", {"label": "after"})]
    with team.holding("during"):
        run = client.runs.create(thread, "react", input=task(*calls))
        until(lambda: "during" in dict(team.marks()))

        team.sdk(on=1).runs.cancel(thread, run["run_id"])
        assert ending(client, run)["status"] == "interrupted"
    assert "after" not in dict(team.marks())

    assert answer(finish(client, thread)) == "Done: before | during | after"
    assert [label for label, _ in team.marks()].count("before") == 1


def test_only_one_of_many_runs_at_once_gets_the_thread(team):
    thread = new_thread(team.sdk())
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda n: start(team, "alice", n % 2, thread, task(seconds=30)), range(12)))
    cancel_all(team, "alice")

    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 11
    assert "busy" in max(replies, key=lambda reply: reply.status_code).json()["message"]
    assert answer(finish(team.sdk(), thread, input=task(SUM))) == "Done: 70"


def test_user_has_only_so_many_runs_on_all_instances(team):
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda n: start(team, "alice", n % 2, f"limit-{n}", task(seconds=30)), range(12)))
    threadless = team.http().post("/runs/wait", json={"assistant_id": "react", "input": task()})
    others = finish(team.sdk("bob"), None, input=task(SUM))
    cancel_all(team, "alice")

    assert sorted(reply.status_code for reply in replies) == [200] * 4 + [429] * 8
    assert (threadless.status_code, threadless.headers["retry-after"]) == (429, "1")
    assert "4 unfinished runs" in threadless.json()["message"]
    assert answer(others) == "Done: 70"


@pytest.mark.parametrize("send", [lambda body: body, lambda body: iter([body[:30000], body[30000:]])])
def test_large_request_is_refused_whether_or_not_it_states_its_length(team, send):
    body = json.dumps({"assistant_id": "react", "input": task(name="x" * 60000)}).encode()

    reply = team.http().post("/runs", content=send(body))

    assert reply.status_code == 413
    assert "50000 bytes" in reply.json()["message"]


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b"[" * 40000, b"{}", b'{"assistant_id": "react", "input": 1}'])
def test_malformed_body_is_the_clients_error(team, body):
    assert team.http().post("/runs", content=body, headers={"content-type": "application/json"}).status_code == 422


def test_log_has_the_thread_and_no_secret(team):
    thread = new_thread(team.sdk())
    finish(team.sdk(), thread, input=task(SUM))
    team.http().get("/threads", params={"key": KEYS["alice"]})

    until(lambda: "key=[hidden]" in team.log())

    lines = [json.loads(line) for line in team.log().splitlines() if line.startswith("{")]
    assert {"Worker picked up run", "Finalized run"} <= {
        line["event"] for line in lines if line.get("thread_id") == thread
    }
    assert not any(secret in team.log() for secret in (*KEYS.values(), team.stack.password))
