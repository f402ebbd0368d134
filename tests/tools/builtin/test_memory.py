import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from planact import Agent, build_graph
from planact.testing import ScriptedModel, call
from tests.standins import planact_process

FACTS = ["My cat is called Miso.", "I am allergic to peanuts.", "我的狗叫旺财。", "用户住在杭州。"]


@pytest.fixture
def known(cli):
    return [cli("memory", "add", fact).out.strip() for fact in FACTS]


def outputs(*calls, **settings):
    return [made.output for made in Agent(ScriptedModel([*calls, "Done."]), **settings).run("Go.").calls]


def test_fact_is_kept_once_without_approval_and_found_by_another_process():
    look = call("recall", query="cats")
    before, _, after = outputs(look, call("remember", fact=FACTS[0]), look)
    outputs(call("remember", fact="my cat is  called Miso"))
    assert ("Miso" in before, after) == (False, f"- {FACTS[0]}")
    assert len(json.loads(planact_process("memory", "--json").communicate()[0])) == 1


@pytest.mark.parametrize(
    ("query", "found"),
    [("What are my allergies? Peanut?", [1]), ("狗", [2]), ("住哪里？", [3]), ("天气", []), ("", [3, 2, 1, 0])],
)
def test_recall_finds_what_bears_on_the_query(known, query, found):
    (output,) = outputs(call("recall", query=query))
    assert [line[2:] for line in output.splitlines() if line.startswith("- ")] == [FACTS[n] for n in found]


def test_chat_offers_the_facts_that_bear_on_a_message_and_run_does_not(known, cli, ollama, monkeypatch):
    ollama.replies = ["Miso.", "旺财。", "No idea."]
    monkeypatch.setattr("sys.stdin", io.StringIO("What is my cat called?\n/new\n我的狗叫什么？\n"))
    cli("chat")
    cli("run", "What is my cat called?")
    shown = [[fact for fact in FACTS if fact in request["messages"][-1]["content"]] for request in ollama.requests]
    assert shown == [[FACTS[0]], [FACTS[2]], []]


def test_forget_takes_an_id_or_words_and_never_guesses(known, cli):
    assert [cli("memory", "forget", name).status for name in ("a", "nothing", known[0], "杭州")] == [1, 1, 0, 0]
    assert cli("memory").out == f"{known[2]}  {FACTS[2]}\n{known[1]}  {FACTS[1]}\n"
    cli("memory", "forget", "--all")
    assert cli("memory", "list", "--json").out.strip() == "[]"


def test_run_that_may_change_nothing_remembers_nothing(cli):
    assert "denied in this run" in outputs(call("remember", fact="x"), approval="deny")[0]
    assert cli("memory").out == ""


def test_runs_can_remember_at_once_into_a_new_database(cli):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: outputs(call("remember", fact=f"fact {n}")), range(6)))
    assert len(cli("memory").out.splitlines()) == 6


def test_graph_uses_its_own_store_and_offers_no_memory_without_one():
    store, model = InMemoryStore(), ScriptedModel(["Action: remember(Osk)", "Done.", "Done."])
    build_graph(model=model, mode="text", store=store).invoke({"messages": "Go."})
    build_graph(model=model, mode="text").invoke({"messages": "Go."})
    assert [item.value["text"] for item in store.search(())] == ["Osk"]
    assert ["remember(" in prompt[0].text for prompt in model.prompts] == [True, True, False]


@pytest.mark.parametrize(("version", "said"), [(1, "- Osk is a port."), (2, "newer planact")])
def test_format_1_opens_and_a_newer_one_is_refused(version, said):
    store = InMemoryStore()
    store.put(("planact", "memory", "local"), "a", {"format": version, "id": "a", "text": "Osk is a port.", "saved": 1})
    assert said in outputs(call("recall", query="Osk"), store=store)[0]


@pytest.mark.parametrize("question", ["我叫什么名字？", "我是谁"])
def test_user_is_known_by_name_in_chinese(question):
    assert outputs(call("remember", fact="我叫小明。"), call("recall", query=question))[1] == "- 我叫小明。"


def test_agent_with_only_a_checkpointer_of_its_own_keeps_no_facts():
    assert outputs(call("remember", fact="x"), checkpointer=InMemorySaver()) == []


@pytest.mark.parametrize(
    ("queries", "status"),
    [
        (["cat", "my cat", "cat name", "Miso"], "partial"),
        (["狗", "我的狗", "狗的名字", "旺財"], "partial"),
        (["cat", "peanuts", "狗", "杭州"], "done"),
    ],
)
def test_reworded_recalls_that_bring_nothing_new_end_the_loop(known, queries, status):
    calls = [call("recall", query=query) for query in queries]
    assert Agent(ScriptedModel([*calls, "Done."]), graph="react").run("Go.").status == status


def test_facts_that_differ_by_one_word_are_each_news():
    facts = ["Ali çay içer.", "Ali çay içer değil.", "Ali hiç çay içer.", "Ali sabah çay içer."]
    assert outputs(*(call("remember", fact=fact) for fact in facts)) == [f"Remembered: {fact}" for fact in facts]


def test_traditional_character_recalls_a_simplified_fact():
    assert outputs(call("remember", fact="我的猫很胖。"), call("recall", query="貓"))[1] == "- 我的猫很胖。"
