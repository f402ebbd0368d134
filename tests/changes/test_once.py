"""No change is made twice: not after a time-out, a lost reply or a kill, and not because a model repeats itself."""

import itertools
import os
import random
import signal
import threading
from collections import Counter
from pathlib import Path

import httpx
import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver

from planact import Agent, Result, build_graph, tool
from planact.testing import ScriptedModel, call
from tests.changes.office import agent_for, assigns, outcomes, together
from tests.runs.children import Child

FATES = ["works"] * 4 + ["fails", "loses its reply", "hangs", "dies before", "dies after"]


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def paying(folder, fates, replies, **settings):
    """Each payment is a line in a file, and meets its fate. The model's reply depends only on the prompt."""

    @tool(changes=True, timeout=1.5)
    def pay(invoice: int) -> str:
        fate = fates[invoice]
        if fate == "fails":
            raise ValueError("No such invoice.")
        if fate == "dies before":
            die()
        with Path(folder, "paid").open("a") as paid:
            print(invoice, file=paid)
        if fate == "dies after":
            die()
        if fate == "hangs":
            threading.Event().wait()
        if fate == "loses its reply":
            raise RuntimeError("The bank's client failed.") from httpx.ReadTimeout("")
        return "Paid."

    def reply(messages):
        left = replies[sum(message.type == "ai" for message in messages) :]
        return together(*(call("pay", invoice=invoice) for invoice in left[0])) if left else "I paid them all."

    return Agent(ScriptedModel(reply), tools=[pay], graph="react", workspace=folder, context_window=32000, **settings)


def go_on(tell, scene, is_new=False, approve=None, last_write=None, settings=None):
    """In a process of its own, which dies just after the checkpointer's write number `last_write`."""
    count = itertools.count(1)

    def counted(write):
        def method(self, *args, **options):
            done = write(self, *args, **options)
            return die() if next(count) == last_write else done

        return method

    SqliteSaver.put, SqliteSaver.put_writes = counted(SqliteSaver.put), counted(SqliteSaver.put_writes)
    agent = paying(*scene, **settings or {})
    return agent.run("Pay them.", thread="t") if is_new else agent.resume("t", approve=approve)


def in_child(*args):
    """None if it was killed."""
    with Child(go_on, *args) as child:
        told = next(iter(child), None)
    assert told is None or isinstance(told, Result), told
    return told


def paid():
    return Counter(map(int, Path("paid").read_text().split())) if Path("paid").exists() else Counter()


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 8))))
def test_any_mix_of_decisions_repeats_time_outs_and_kills_makes_each_approved_change_at_most_once(seed):
    chance = random.Random(seed)
    fates = [chance.choice(FATES) for _ in range(6)]
    first, second = [0, 1, 2], [3, 4, 5][: chance.randint(1, 3)]
    replies = chance.choice([[first, second], [first, first, second], [first, second, second], [[0, *first], second]])
    scene, policy = (Path.cwd(), fates, replies), {"approval": chance.choice(["ask", "ask", "ask", "allow"])}
    approved = set(first + second) if policy["approval"] == "allow" else set()

    result = in_child(scene, True, None, None, policy)
    for _ in range(40):
        if result and result.status != "waiting":
            break
        decision = None
        if result:
            [pending] = result.pending
            numbers = [n for n in range(1, len(pending.changes) + 1) if chance.random() < 0.75]
            approved |= {pending.changes[n - 1].args["invoice"] for n in numbers}
            decision = {pending.id: numbers}
        result = in_child(scene, False, decision, chance.choice([None, chance.randint(1, 14)]))
        assert paid().keys() <= approved

    assert in_child(scene) == result
    told = {change.args["invoice"]: change.outcome for change in result.changes}
    assert (sorted(told), len(result.changes)) == (first + second, len(told))
    for invoice, outcome in told.items():
        possible = {"made": {1}, "unknown": {0, 1}, "declined": {0}, "failed": {0}}[outcome]
        assert paid()[invoice] in possible, (invoice, outcome)
        assert (outcome == "unknown") == (outcome != "declined" and fates[invoice] not in ("works", "fails"))
    assert (result.status == "done") == (set(told.values()) <= {"made", "declined"})


def test_killed_run_shows_the_change_that_was_under_way_and_only_the_user_can_have_it_again(cli):
    scene = Path.cwd(), ["works", "dies after"], [[0, 1]]
    in_child(scene, True)
    assert in_child(scene, False, True) is None
    assert "1 made, 1 unknown" in cli("runs", "show", "t").out
    assert "outcome is unknown" in cli("undo", "t").err
    assert (in_child(scene).stop_reason, paid()) == ("change_unknown", {0: 1, 1: 1})
    again = paying(Path.cwd(), ["works"] * 2, [[], [1]])
    assert "may have been made" in again.run("Pay 1 after all.", thread="t").pending[0].preview
    assert (again.resume("t", approve=True).status, paid()[1]) == ("done", 2)


def test_run_that_lost_its_checkpoints_after_a_change_gets_its_result_without_making_it_again(office):
    model, thread = ScriptedModel([assigns(7741), "Done.", "Done."]), {"configurable": {"thread_id": "t"}}
    saver = InMemorySaver()
    graph = build_graph("react", model=model, tools=office.tools, checkpointer=saver, approval="allow")
    keep = saver.put, saver.put_writes

    def until_the_change(write):
        return lambda config, *args, **options: config if office.made else write(config, *args, **options)

    saver.put, saver.put_writes = map(until_the_change, keep)
    graph.invoke({"messages": "Go."}, thread, durability="sync")
    saver.put, saver.put_writes = keep
    assert ("1 made" in graph.invoke(None, thread)["messages"][-1].text, office.made) == (True, [7741])


@pytest.mark.parametrize("approval", ["ask", "allow"])
def test_model_that_repeats_its_set_changes_nothing_more(office, approval):
    agent = office.agent(*[assigns(7741, 7745)] * 2, approval=approval)
    agent.run("Go.", thread="t")
    assert (agent.resume("t", approve=True).status, office.made) == ("done", [7741, 7745])


def test_change_that_a_later_one_reversed_may_be_made_again_with_a_warning(office):
    agent = office.agent(assigns(7741), assigns(7741, to="KES"), assigns(7741))
    agent.run("Go.", thread="t")
    agent.resume("t", approve=True)
    assert "made before" in agent.resume("t", approve=True).pending[0].preview
    assert (agent.resume("t", approve=True).status, office.contractors[0]) == ("done", "HAR")


def test_later_step_of_a_plan_does_not_make_an_earlier_steps_change_again(office):
    agent = office.agent(assigns(7741), "Moved.", assigns(7741), "Moved.", approval="allow")
    result = agent.run("Go.", plan=[{"id": "a", "task": "Move it"}, {"id": "b", "task": "Check", "after": ["a"]}])
    assert (outcomes(result), office.made) == (["made"], [7741])


def test_change_is_not_made_where_it_cannot_be_noted(office):
    Path(os.environ["PLANACT_HOME"], "edits").touch()
    result = office.agent(assigns(7741), approval="allow").run("Go.")
    assert (outcomes(result), "under `home`" in result.account, office.made) == (["failed"], True, [])


def write_and_die(tell, folder):
    sync = os.fsync

    def dying(descriptor):
        return die() if any(Path(folder).glob(".planact-*")) else sync(descriptor)

    os.fsync = dying
    agent_for(None, call("write_file", path="a", content="new"), workspace=folder, approval="allow").run(
        "Go.", thread="t"
    )


@pytest.mark.parametrize("then", ["resume", "undo"])
def test_killed_write_leaves_no_draft(then):
    Path("a").write_text("old")
    with Child(write_and_die, Path.cwd()) as child:
        assert (list(child), len(list(Path().iterdir()))) == ([], 2)
    getattr(agent_for(None), then)("t")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a": "new" if then == "resume" else "old"}
