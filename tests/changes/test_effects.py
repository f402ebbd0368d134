"""A tool changes things unless it is declared a look-up."""

from pathlib import Path

import pytest
from langchain_core.tools import tool as langchain_tool

from planact import Agent, tool
from planact.models.providers.base import Profile
from planact.testing import call
from tests.changes.office import agent_for, outcomes
from tests.cli.chat.screen import Chat
from tests.standins import native, openai_call

SHOP = '''
def stock(item: str) -> int:
    """Count an item."""
    return 12

def sell(item: str) -> str:
    """Sell an item."""
    open("sold", "a").write(item)
    return "Sold."
'''


def get_total() -> int:
    """Only reads the total."""
    return 7


@pytest.mark.parametrize("given", [get_total, langchain_tool(get_total)])
def test_undeclared_tool_waits_whatever_its_name_and_the_result_says_how_to_declare_it(given):
    waiting = agent_for([given], call("get_total")).run("Go.")
    assert (waiting.pending[0].undeclared, "@tool(changes=False)" in waiting.answer) == (["get_total"], True)
    for settings in ({"read_only": "get_total"}, {"approval": "allow"}):
        assert agent_for([given], call("get_total"), **settings).run("Go.").calls[0].output == "7"


def test_other_options_declare_nothing_and_the_setting_does_not_outrank_a_mark():
    @tool(timeout=5, repeatable=True)
    def first(): ...

    @tool(changes=True)
    def second(): ...

    assert agent_for([first], call("first")).run("Go.").status == "waiting"
    waiting = agent_for([second], call("second"), read_only="second").run("Go.")
    assert (waiting.status, "@tool" in waiting.answer) == ("waiting", False)
    write = call("write_file", path="a", content="")
    assert agent_for(None, write, read_only="write_file").run("Go.").status == "waiting"


def test_undeclared_tool_is_not_retried_and_a_look_up_after_it_gives_the_new_state():
    sent = []

    @tool(changes=False)
    def count() -> int:
        return len(sent)

    def pay() -> str:
        sent.append(1)
        raise ConnectionResetError

    result = agent_for([count, pay], call("count"), call("pay"), call("count"), approval="allow").run("Go.")
    assert (result.calls[-1].output, outcomes(result)) == ("1", ["unknown"])


@pytest.mark.parametrize(("reason", "most"), [("length", 500), ("tool_calls", 10)])
def test_no_call_runs_from_a_reply_that_reached_the_token_limit(openai, monkeypatch, reason, most):

    purged = []

    def purge(older_than_days: int = 0):
        purged.append(older_than_days)

    monkeypatch.setattr(Profile, "of", classmethod(lambda cls, settings, window, **known: cls(8192, most, **known)))
    openai.replies = [openai_call("purge", "{}", finish_reason=reason), "I could not."]
    agent = Agent(
        "openai:m", base_url=f"{openai.url}/v1", tools=[purge], approval="allow", graph="react", mode="native"
    )
    assert (agent.run("Purge.").calls, purged) == ([], [])


def test_terminal_asks_once_which_functions_only_read_and_then_for_some_of_a_set(ollama, cli):
    Path("shop.py").write_text(SHOP)
    sales = [made for item in "abc" for made in native("sell", item=item)["tool_calls"]]
    ollama.replies = [
        '{"stock": "reads", "sell": "changes"}',
        native("stock", item="a"),
        {"tool_calls": sales},
        "Sold.",
    ]
    user = Chat("--tools", "shop.py", "--graph", "react", columns=120)
    try:
        assert "1. only reads  stock" in user.wait_for("Only read [1]:")
        user.say("", "Remembered")
        user.press("Sell them.\r")
        assert '2. sell(item="b")' in user.wait_for("Allow all 3?")
        user.press("4\r")
        user.wait_for("numbered from 1 to 3. Numbers such as 1,3-5 allow only those. e 2 edits the second.")
        user.say("1,3", "Changes: 2 made, 1 declined.")
    finally:
        user.process.close(force=True)
    assert (Path("sold").read_text(), "declared" in cli("tools", "--tools", "shop.py").out) == ("ac", False)
    Path("shop.py").write_text(SHOP.replace("return 12", "return len(sell(item))"))
    assert cli("tools", "--tools", "shop.py").out.count("It is not declared a look-up.") == 1
