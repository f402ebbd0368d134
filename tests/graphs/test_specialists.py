from pathlib import Path

import pytest
from langchain_core.messages import AIMessage
from langgraph.prebuilt import ToolRuntime

from planact import Agent, PlanactError, tool
from planact.result import Source
from planact.testing import ScriptedModel, call
from tests.standins import text_of


def relaying(first, **fields):
    """Makes one reply of calls, and answers with what the last of them gave."""
    return ScriptedModel(lambda seen: seen[-1].text if seen[-1].type == "tool" else first, **fields)


def boss_of(worker, first=None, **settings):
    model = relaying(first or call("worker", task="Do it."))
    return Agent(model, tools=[worker.as_tool("worker", "Does things.")], **settings)


@pytest.fixture
def sent():
    return []


@pytest.fixture
def send(sent):
    @tool(changes=True)
    def send(to: str) -> str:
        sent.append(to)
        return f"sent to {to}"

    return send


def test_specialist_has_its_own_instructions_and_its_work_is_in_the_trace_and_the_result():
    model = relaying(call("calculator", expression="6*7"))
    events = list(boss_of(Agent(model, tools=["calculator"], instructions="Be an accountant.")).stream("Secret plan."))
    result = events[-1].result
    assert [(e.agent, e.name) for e in events if e.type == "action"] == [("", "worker"), ("worker", "calculator")]
    assert ([made.name for made in result.calls], result.answer) == (["worker", "calculator"], "42")
    assert result.usage.model_calls == 4
    assert ("accountant" in text_of(model.prompts[0]), "Secret" in text_of(model.prompts[0])) == (True, False)


def test_its_sources_are_numbered_among_the_callers():
    @tool(changes=False)
    def look(name: str):
        return Source(title=name, url=f"https://{name}.test/", quote=f"About {name}.")

    worker = Agent(ScriptedModel([call("look", name="a"), call("look", name="b"), "It is b [2]."]), tools=[look])
    model = ScriptedModel([call("look", name="x"), call("look", name="y"), call("worker", task="?"), "B [3]."])
    result = Agent(model, tools=[look, worker.as_tool("worker", "Looks.")]).run("Go.")
    assert result.calls[2].output == "[3] b (https://b.test/)\nAbout b.\nIt is b."
    assert [(source.n, source.title) for source in result.sources] == [(3, "b")]


def test_its_approvals_pause_the_run_and_a_new_agent_resumes_where_it_was(send, sent):
    model = ScriptedModel([call("send", to="a"), call("send", to="b"), "Sent one."])
    waiting = boss_of(Agent(model, tools=[send])).run("Go.", thread="t")
    again = boss_of(Agent(model, tools=[send])).resume("t", approve=True)
    done = boss_of(Agent(model, tools=[send])).resume("t", approve=False)
    assert [result.pending[0].args["to"] for result in (waiting, again)] == ["a", "b"]
    assert (sent, len(model.prompts)) == (["a"], 3)
    assert done.answer == 'Sent one.\n\nChanges: 1 made, 1 declined.\n- made: send(to="a")\n- declined: send(to="b")'


def test_specialists_in_parallel_plan_steps_are_approved_one_by_one(send, sent):
    model = ScriptedModel(lambda seen: seen[-1].text if seen[-1].type == "tool" else call("send", to=seen[-1].text))
    boss = Agent(ScriptedModel(["Done."]), tools=[Agent(model, tools=[send]).as_tool("worker", "Sends.")])
    waiting = boss.run("Go.", plan=[{"id": n, "task": n, "tool": "worker", "args": {"task": n}} for n in "ab"])
    ids = {pending.step: pending.id for pending in waiting.pending}
    assert [pending.step for pending in boss.resume(waiting.thread, approve={ids["b"]: True}).pending] == ["a"]
    assert (boss.resume(waiting.thread, approve=True).status, sent) == ("done", ["b", "a"])


@pytest.mark.parametrize(
    ("callers", "own", "status", "ran"),
    [
        ("allow", None, "done", 1),
        ("allow", "deny", "done", 0),
        ("allow", "ask", "waiting", 0),
        ("ask", "allow", "waiting", 0),
        ("deny", "allow", "done", 0),
    ],
)
def test_stricter_approval_holds(send, sent, callers, own, status, ran):
    worker = Agent(relaying(call("send", to="a")), tools=[send], approval=own)
    assert (boss_of(worker, approval=callers).run("Go.").status, len(sent)) == (status, ran)


def test_stopped_run_resumes_inside_the_specialist():
    ran = []

    @tool(changes=False)
    def step(n: int):
        ran.append(n)
        if ran == [1, 2]:
            raise KeyboardInterrupt

    model = ScriptedModel([call("step", n=1), call("step", n=2), "Done."])
    with pytest.raises(KeyboardInterrupt):
        boss_of(Agent(model, tools=[step])).run("Go.", thread="t")
    assert (boss_of(Agent(model, tools=[step])).resume("t").answer, ran) == ("Done.", [1, 2, 2])


@pytest.mark.parametrize(("budget", "most_calls"), [({"max_tokens": 2500}, 4), ({"max_steps": 2}, 3)])
def test_callers_budget_binds_the_specialist_and_is_charged_for_it(budget, most_calls):
    def forever(seen):
        usage = {"input_tokens": 900, "output_tokens": 100, "total_tokens": 1000}
        return AIMessage(f"Action: calculator({len(seen)})", usage_metadata=usage)

    model = ScriptedModel(forever)
    boss = Agent(
        ScriptedModel([call("worker", task="Count."), "Some."]),
        tools=[Agent(model, tools=["calculator"]).as_tool("worker", "Counts.")],
        **budget,
    )
    result = boss.run("Go.")
    assert (len(model.prompts), "Partial answer" in result.calls[0].output) == (most_calls, True)
    assert result.usage.input_tokens > 900 * most_calls
    assert result.stop_reason == ("max_tokens" if "max_tokens" in budget else "answered")


def test_specialist_outlasts_the_deadline_of_one_tool_call():
    worker = Agent(ScriptedModel(["Done."], latency=0.3), tools=[])
    assert boss_of(worker, tool_timeout=0.05).run("Go.").answer == "Done."


def test_depth_is_bounded():
    innermost = ScriptedModel(["Too deep."])
    agent = Agent(innermost, tools=[])
    for _ in range(4):
        agent = boss_of(agent)
    assert ("at most 3 deep" in agent.run("Go.").answer, innermost.prompts) == (True, [])


def test_failure_of_its_model_is_resumed_without_doing_things_twice(send, sent):
    model = ScriptedModel([call("send", to="a"), ValueError("no licence"), "Sent."])
    boss = boss_of(Agent(model, tools=[send]), approval="allow")
    with pytest.raises(PlanactError, match="no licence"):
        boss.run("Go.", thread="t")
    assert (boss.resume("t").answer, sent) == ('Sent.\n\nChanges: 1 made.\n- made: send(to="a")', ["a"])


@pytest.mark.parametrize("began", ["ask", "allow"])
def test_specialist_that_was_told_to_ask_is_approved_only_by_a_decision(send, sent, began):
    worker = Agent(relaying(call("send", to="a")), tools=[send], approval="ask")
    boss_of(worker, approval=began).run("Go.", thread="t")
    assert (boss_of(worker, approval="allow").resume("t").status, sent) == ("waiting", [])
    assert (boss_of(worker, approval="allow").resume("t", approve=True).status, sent) == ("done", ["a"])


def test_it_works_in_the_callers_workspace_and_under_its_guards():
    Path("desk").mkdir()
    Path("desk/mine.toml").write_text('workspace = "desk"')
    writes = [call("write_file", path=name, content="x") for name in ("a.txt", "mine.toml")]
    worker = Agent(ScriptedModel([*writes, "Done."]), tools=["write_file"])
    result = boss_of(worker, approval="allow", config="desk/mine.toml").run("Go.")
    assert ([made.error for made in result.calls], Path("desk/a.txt").exists()) == ([False, False, True], True)


def test_step_fails_if_its_specialist_gave_up():
    worker = Agent(ScriptedModel(lambda seen: ""), tools=[]).as_tool("worker", "Does things.")
    boss = Agent(ScriptedModel(["Nothing."]), tools=[worker], max_replans=0)
    result = boss.run("Go.", plan=[{"id": "a", "task": "Do it.", "tool": "worker", "args": {"task": "Do it."}}])
    assert (result.status, result.plan[0].status) == ("partial", "failed")


def test_context_reaches_its_tools():
    @tool(changes=False)
    def whoami(runtime: ToolRuntime):
        return runtime.context

    assert boss_of(Agent(relaying(call("whoami")), tools=[whoami])).run("Go.", context="ada").answer == "ada"
