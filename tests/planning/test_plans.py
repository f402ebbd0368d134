import json
import re
import threading
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langgraph.checkpoint.memory import InMemorySaver

from planact import Agent, PlanactError, build_graph, tool
from planact.state import Observation, Source
from planact.testing import ScriptedModel, call
from tests.standins import text_of

STEP = re.compile(r"(?:Do only this step: |现在只做这一步：)(.*)")


def step(name, task=None, *after, **fields):
    return {"id": name, "task": task or f"Find {name}", "after": list(after), **fields}


@tool(changes=False)
def search(query: str) -> Observation:
    if "nothing" in query:
        return Observation(text="No hits.", outcome="empty")
    if "broken" in query:
        raise RuntimeError("the service fell over")
    return Observation(
        sources=(Source(title=query, url=f"https://example.test/{len(query)}{query[-1]}", quote=f"FACT<{query}>"),)
    )


def worker(*plans):
    """Plans as told, searches for each step's own words, and repeats the facts that it was shown with their markers."""
    plans = list(plans)

    def script(messages):
        last = messages[-1]
        if '"steps"' in messages[0].text:
            plan = plans.pop(0) if plans else "No idea."
            return plan if isinstance(plan, str) else json.dumps({"steps": plan})
        if last.type == "tool":
            found = re.search(r"(\[\d+\]).*\n(FACT<.*>)", last.text)
            return f"{found[2]} {found[1]}" if found else "It cannot be determined."
        if asked := STEP.search(last.text):
            return call("search", query=asked[1])
        return "Report: " + " ".join(re.findall(r"FACT<.*?> ?(?:\[\d+\])?", last.text))

    return ScriptedModel(script)


def run(model, task="Study it.", plan=None, tools=(search,), **options):
    return Agent(model, tools=tools, **{"graph": "plan_execute"} | options).run(task, plan=plan)


def statuses(result):
    return {step.id: step.status for step in result.plan}


def test_report_holds_every_finished_step_and_says_what_is_missing():
    plan = [
        step("1", "海冰变化"),
        step("2", "种群 nothing"),
        step("3", "猎物 broken"),
        step("4", "趋势", "2"),
        step("5", "猎物影响", "3"),
    ]
    model = worker(plan, [step("2", "种群 nothing"), step("6", "种群数量")], "没有办法。")
    result = run(model, "调查气候变化对北极熊种群的影响，并给出一份总结报告", parallel_steps=1)
    assert statuses(result) == {"1": "done", "2": "failed", "3": "failed", "4": "done", "5": "skipped", "6": "done"}
    assert all(f"FACT<{task}>" in result.answer for task in ("海冰变化", "种群数量", "趋势"))
    assert (result.status, result.stop_reason) == ("partial", "step_failed")
    assert "未能查到或完成：\n- 猎物 broken\n- 猎物影响\n" in result.answer
    assert all(f"{source.quote} [{source.n}]" in result.answer for source in result.sources)
    assert len(result.sources) == 3


def test_mended_plan_ends_done_and_what_waited_gets_the_new_result():
    model = worker([step("x", "Another way")])
    result = run(model, plan=[step("a", "Find nothing"), step("b", "Use it", "a")])
    assert (result.status, statuses(result)) == ("done", {"a": "failed", "b": "done", "x": "done"})
    assert any("FACT<Another way>" in p[-1].text and "step: Use it" in p[-1].text for p in model.prompts)


def test_mending_one_failed_step_does_not_hide_another():
    result = run(worker([step("x", "Another way")]), plan=[step("a", "Count nothing"), step("b", "Diet broken")])
    assert (result.status, result.answer.count("Count nothing"), result.answer.count("- Diet broken")) == (
        "partial",
        0,
        1,
    )


def test_same_words_on_separate_branches_are_separate_steps():
    plan = [step("a"), step("b"), step("c", "Find their age", "a"), step("d", "Find their age", "b")]
    assert len(run(worker(plan)).plan) == len(run(worker(), plan=plan).plan) == 4


def test_step_too_long_for_the_window_fails_alone():
    result = run(worker(), plan=[step("a"), step("b", "word " * 2000)], context_window=2048, max_replans=0)
    assert statuses(result) == {"a": "done", "b": "failed"}


def test_replanning_stops_at_its_limit():
    model = worker(*([step("a", f"Try {n} for nothing")] for n in range(9)))
    result = run(model, plan=[step("a", "Find nothing")], max_replans=3)
    assert list(statuses(result).values()) == ["failed"] * 4


def test_parallel_steps_never_swap_results_or_source_numbers():
    names = "abcdefgh"
    meeting = threading.Barrier(len(names), timeout=50)

    @tool(changes=False)
    def slow(query: str) -> Observation:
        meeting.wait()
        time.sleep((len(names) - names.index(query[-1])) * 0.01)
        return search(query)

    slow.__name__ = "search"
    result = run(worker(), plan=[step(name) for name in names], tools=[slow], parallel_steps=8)
    assert [s.result for s in result.plan] == [f"FACT<Find {name}> [{n}]" for n, name in enumerate(names, 1)]
    assert [(s.n, s.title) for s in result.sources] == [(n, f"Find {name}") for n, name in enumerate(names, 1)]


def test_step_sees_the_goal_and_what_it_depends_on_and_its_markers_are_rewritten():
    inner = worker().script
    model = ScriptedModel(lambda m: "So b holds [1]." if "step: Merge" in m[-1].text else inner(m))
    result = run(model, "The goal.", [step("a"), step("b"), step("c", "Merge", "b")])
    [seen] = [text_of(prompt) for prompt in model.prompts if "step: Merge" in prompt[-1].text]
    assert ("The goal." in seen, "FACT<Find b> [1]" in seen, "Find a" in seen) == (True, True, False)
    assert (result.plan[2].status, result.plan[2].result) == ("done", "So b holds [2].")
    assert result.usage.model_calls == 6


def test_step_that_is_one_call_needs_no_model_and_a_later_wave_reuses_its_call():
    queries = []

    @tool(changes=False)
    def counted(query: str) -> Observation:
        queries.append(query)
        return search(query)

    counted.__name__ = "search"
    model = worker([step("a", "Look", tool="search", args={"query": "Find b"}), step("b", "Find b", "a")])
    result = run(model, tools=[counted])
    assert (queries, result.status, result.usage.model_calls) == (["Find b"], "done", 4)
    assert [s.result for s in result.plan] == ["[1] Find b\nFACT<Find b>", "FACT<Find b> [1]"]


def test_lookup_goes_on_in_the_page_that_an_earlier_step_opened():
    @tool(changes=False)
    def log() -> str:
        return "Quiet day.\n" * 9000 + "The code is 4711."

    plan = [step("a", tool="log"), step("b", None, "a", tool="lookup", args={"keyword": "code"})]
    assert "4711" in run(worker(), plan=plan, tools=[log, "lookup"]).plan[1].result


def test_call_is_not_reused_across_a_change():
    notes = ["old"]

    @tool(changes=False)
    def read() -> str:
        return notes[-1]

    @tool(changes=True)
    def write() -> str:
        notes.append("new")
        return "ok"

    plan = [
        step("a", tool="read"),
        step("b", None, "a", tool="write"),
        step("c", None, "b", tool="read"),
        step("d", None, "c", tool="write"),
    ]
    assert run(worker(), plan=plan, tools=[read, write], approval="allow").plan[2].result == "new"
    assert notes == ["old", "new", "new"]


@pytest.mark.parametrize(
    ("reply", "steps"),
    [
        ("Plan:\n1. Find a\n2) **Find b** (after 1)\n", [("1", []), ("2", ["1"])]),
        (
            '```json\n[{"id": 1, "description": "Find a"}, {"id": 2, "task": "Find b", "depends_on": [1]}]\n```',
            [("1", []), ("2", ["1"])],
        ),
        ([step("a", "One", "b"), step("b", "Two", "a", "b")], [("a", []), ("b", ["a"])]),
        ([step("a", "One", "zzz"), step("a", "Two")], [("a", []), ("a2", [])]),
        ([step("a", "Find it"), step("b", "find  it!"), step("c", "Then", "b")], [("a", []), ("c", ["a"])]),
        ([step("a"), step("b", "Again", "a"), step("c", "Again", "b")], [("a", []), ("b", ["a"])]),
        ([step(str(n), "AB"[n % 2], *[str(n - 1)] * (n > 0)) for n in range(6)], [("0", []), ("1", ["0"])]),
        (
            '{"steps": ["Who made X?", "Who made Y?", "Where do they live?"]}',
            [("1", []), ("2", ["1"]), ("3", ["1", "2"])],
        ),
        ([step(name) for name in "abcde"], [("a", []), ("b", []), ("c", [])]),
        ([step("a", tool="nope", args={})], [("a", [])]),
    ],
)
def test_models_plan_is_read_and_repaired(reply, steps):
    result = run(worker(reply), max_plan_steps=3)
    assert ([(s.id, s.after) for s in result.plan], result.status) == (steps, "done")


def test_planner_that_only_returns_rubbish_still_ends_in_an_answer():
    result = run(ScriptedModel(["}{", "[1, 2]", "Forty-two."]))
    assert (result.status, result.answer, [s.task for s in result.plan]) == ("done", "Forty-two.", ["Study it."])


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ([], "no steps"),
        ([step("a"), step("a", "Other")], "the id"),
        ([step("a", None, "z")], "unknown step"),
        ([step("a", None, "b"), step("b", None, "a")], "cycle"),
        ([step("a", "Same"), step("b", "same.")], "duplicates"),
        ([step(str(n)) for n in range(13)], "--max-plan-steps"),
        ([{"id": "a"}], '"task"'),
        ([step("a", depends_on=[])], "depends_on"),
        ([step("a", tool="serch")], 'mean "search"'),
        ([step("a", tool="search")], "missing argument"),
    ],
)
def test_users_bad_plan_is_an_error(plan, words):
    with pytest.raises(PlanactError, match=words):
        run(ScriptedModel([]), plan=plan, graph="react")


def test_plan_counts_only_for_the_turn_that_it_was_given_for():
    graph = build_graph("auto", model=ScriptedModel(["One.", "Two.", "Three."]), checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "t"}}
    with pytest.raises(PlanactError):
        graph.invoke({"messages": "Go.", "plan": 5}, thread)
    assert graph.invoke({"messages": "Go.", "plan": [step("a")]}, thread)["messages"][-1].text == "Two."
    assert graph.invoke({"messages": "Again."}, thread)["messages"][-1].text == "Three."


def test_token_budget_covers_all_steps_together():
    result = run(worker(), plan=[step(name) for name in "abcdef"], max_tokens=900, parallel_steps=1)
    assert (result.status, result.stop_reason) == ("partial", "max_tokens")
    assert (result.plan[0].status, result.plan[-1].status) == ("done", "skipped")
    assert "FACT<Find a>" in result.answer


def test_spent_budget_buys_one_last_call_for_the_run_and_not_one_for_each_step():
    result = run(worker(), plan=[step(name) for name in "abcd"], max_tokens=10)
    assert (result.usage.model_calls, "FACT<Find d>" in result.answer) == (5, True)


def test_answer_draws_on_every_step_however_many_and_long():
    @tool(changes=False)
    def long(n: int) -> str:
        return "More words follow here. " * 50 + f"FACT<{n}>"

    model, plan = worker(), [step(str(n), tool="long", args={"n": n}) for n in range(30)]
    result = run(model, plan=plan, tools=[long], context_window=2048, max_plan_steps=30, parallel_steps=30)
    assert all(f"FACT<{n}>" in result.answer for n in range(30))
    assert max(len(text_of(prompt)) for prompt in model.prompts) < 1536 * 4


def test_report_without_markers_rests_on_the_sources_of_the_steps_that_it_repeats():
    replies = [
        call("search", query="a"),
        "Bears swim [1].",
        call("search", query="b"),
        "Seals dive [1].",
        "Bears swim.",
    ]
    result = run(ScriptedModel(replies), plan=[step("a"), step("b")], parallel_steps=1)
    assert [source.title for source in result.sources] == ["a"]


def test_code_writes_the_report_when_the_model_does_not():
    result = run(ScriptedModel([""]), plan=[step("a", tool="search", args={"query": "x"})])
    assert (result.status, "FACT<x>" in result.answer, len(result.sources)) == ("partial", True, 1)


@st.composite
def plans(draw):
    steps = [
        step(
            str(n),
            f"{draw(st.sampled_from(['good', 'good', 'nothing', 'broken']))} {n}",
            *(draw(st.sets(st.sampled_from([str(m) for m in range(n)]), max_size=3)) if n else ()),
        )
        for n in range(draw(st.integers(1, 7)))
    ]
    return draw(st.permutations(steps))


@settings(max_examples=25)
@given(plan=plans(), mends=st.lists(plans(), max_size=2), width=st.integers(1, 4))
def test_every_run_ends_and_no_step_starts_before_its_dependencies(plan, mends, width):
    agent = Agent(worker(*mends), tools=[search], parallel_steps=width, checkpointer=InMemorySaver())
    done, running = set(), set()
    for event in agent.stream("Study it.", plan=plan):
        if event.type == "planned":
            needs = {s.id: set(s.after) for s in event.steps}
        elif event.type == "step_started":
            running.add(event.step)
            assert needs[event.step] <= done
            assert len(running) <= width
        elif event.type == "step_ended":
            running.discard(event.step)
            done |= {event.step} if event.status == "done" else set()
    assert event.result.answer
    assert "pending" not in statuses(event.result).values()
    assert all(needs[s.id] - done for s in event.result.plan if s.status == "skipped")


def routed(task, reply, **options):
    model = ScriptedModel([reply, *["1. Look"] * 3], chooses=True)
    events = list(Agent(model, **options).stream(task))
    return [event.graph for event in events if event.type == "routed"], model


@pytest.mark.parametrize("task", ["Write a report on sea ice.", "Bana deniz buzunu anlat."])
@pytest.mark.parametrize(
    ("reply", "graph"),
    [
        ('{"kind": "research"}', "plan_execute"),
        ('{"kind": "question"}', "react"),
        ("Bananas.", "react"),
        ('{"kind": "report"}', "react"),
    ],
)
def test_model_chooses_among_the_routes_that_exist_whatever_the_wording(task, reply, graph):
    assert routed(task, reply)[0] == [graph]


def test_routers_prompt_differs_only_in_the_task_and_stays_short():
    first, second = (
        routed(task, "")[1].prompts[0] for task in ("Merhaba", "请看：" + "很长的材料。" * 300 + "总结一下")
    )
    assert first[:-1] == second[:-1]
    assert (first[-1].text, second[-1].text[-4:], len(second[-1].text) < 400) == ("Merhaba", "总结一下", True)


def test_model_is_not_asked_where_only_the_loop_is_possible():
    graphs, model = routed("Write a report on sums.", "No.", tools=["calculator"])
    assert (graphs, len(model.prompts)) == (["react"], 1)
