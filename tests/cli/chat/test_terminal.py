import os
import re
import sys
from pathlib import Path

import pytest

from tests.cli.chat.screen import Chat, Paused
from tests.standins import error, native

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

TOOLS = '''
import time
from pathlib import Path

from planact import tool
from planact.result import Source


@tool(changes=False)
def tides(port: str) -> list[Source]:
    """Look up a port's tides."""
    print("Opening the tide table")
    while Path("busy").exists():
        time.sleep(0.02)
    return [Source(title=Path("title").read_text("utf-8"), url="tides.pdf", location="page 2", quote="High at 6:40.")]
'''
ESCAPES = "\x1b[2J\x1b]0;renamed\x07\x1b]8;;file:///link\x1b\\\x1b[5m\x9b\u202e"


@pytest.fixture
def chat(ollama):
    started = []
    Path("port.py").write_text(TOOLS)
    Path("title").write_text("Tide table")

    def start(*args, **terminal):
        started.append(Chat("--tools=port.py,write_file", *args, **terminal))
        started[-1].wait_for(prompt=True)
        return started[-1]

    yield start
    for each in started:
        each.process.close(force=True)


def asked(ollama):
    return ollama.requests[-1]["messages"][-1]["content"]


def after(words, text):
    """The lines from the last of these words on, with each count of seconds as N."""
    return re.sub(r"[\d.]+ s\b", "N s", text[text.rindex(words) :]).split("\n")


def test_turn_is_one_status_line_then_streamed_markdown_then_sources(chat, ollama):
    reply = Paused("## Tides\n\nHigh water is at **6:40** [1].\n", "\n- Bring boots")
    ollama.replies = [native("tides", port="Osk"), reply]
    Path("busy").touch()
    user = chat()
    user.press("When is high water?\r")
    user.wait_for("Opening the tide table")
    _, printed, status = after("> When", user.wait_for('Osk")'))
    assert (printed, status[1:]) == ("Opening the tide table", ' N s  tides(port="Osk") (N s)')

    Path("busy").unlink()
    user.wait_for("6:40 [1].")
    *draft, status = after("Tides", user.wait_for("writing"))
    assert (draft, status[1:]) == (
        ["Tides", "", "High water is at 6:40 [1]."],
        ' N s  reason on "Tide table": writing (N s)',
    )
    assert "6:40" in user.bold

    reply.go_on.set()
    assert after("> When", user.wait_for("Sources", prompt=True))[2:] == [
        *("1 tool call, N s (/trace)", ""),
        *("Tides", "", "High water is at 6:40 [1].", "", " • Bring boots", ""),
        *("Sources:", "[1] Tide table, page 2, tides.pdf", "Nothing was changed.", "", ">"),
    ]
    assert 'Action: tides(port="Osk")\nObservation: - Tide table' in user.say("/trace", "Observation")

    ollama.replies = [native("tides", port="Vik"), "The same.", native("tides", port="Ulm"), "It has none."]
    user.say("/trace on", "as they happen")
    assert 'Action: tides(port="Vik")' in user.say("And at Vik?", "The same.")
    user.say("/trace off", "folded")
    assert 'port="Ulm"' not in user.say("And at Ulm?", "It has none.")
    user.say("/trace please", "Alt-Enter")
    assert (user.leave(), len(ollama.requests)) == (0, 6)


def test_text_of_several_lines_is_one_message_and_one_entry_of_the_history(chat, ollama):
    history = Path(os.environ["PLANACT_HOME"], "chat-history")
    history.write_text("An older message\n")
    ollama.replies = ["One.", "Two.", "Three.", "Four.", "Five.", "Six."]
    user = chat("--graph=react")
    user.press("\x1b[200~Read this:\r\r\t第二行\r/exit\r\x1b[201~")
    user.wait_for("/exit")
    user.say("Thanks", "One.")
    assert asked(ollama) == "Read this:\n\n\t第二行\n/exit\nThanks"
    user.say("Not marked\r\ras a paste", "Two.")
    assert asked(ollama) == "Not marked\n\nas a paste"
    user.say("Typed\x1b\rby hand", "Three.")
    assert asked(ollama) == "Typed\nby hand"
    assert user.leave("Ahead\r/exit\r") == 0
    assert asked(ollama) == "Ahead"

    user = chat("--graph=react")
    user.press("\x1b[A" * 3)
    user.wait_for("by hand")
    user.say("", "Five.")
    assert asked(ollama) == "Typed\nby hand"
    assert history.read_text("utf-8").startswith("An older message\nRead this:")


def test_long_chinese_answer_in_a_small_window_is_shown_once_and_whole(chat, ollama):
    items = [f"第{n}天：奥斯克港在早上六点四十分满潮，请提前到达。" for n in range(1, 13)]
    reply = Paused("**注意：**潮汐如下 [1]。\n\n" + "".join(f"- {item}\n" for item in items), "\n完。")
    ollama.replies = [native("tides", port="奥斯克港" * 9), reply]
    Path("title").write_text("潮汐表", "utf-8")
    user = chat("--graph=react", rows=8, columns=24)
    user.press("几点满潮呀\x7f？\r")
    user.wait_for("第12天")
    user.press("谢谢")
    reply.go_on.set()
    text = user.wait_for("> 谢谢")
    assert ollama.requests[0]["messages"][-1]["content"] == "几点满潮？"
    assert re.sub(r"[\s•]", "", text).split("(/trace)")[1] == (
        f"注意：潮汐如下[1]。{''.join(items)}完。来源：[1]潮汐表,page2,tides.pdf没有做任何改动。>谢谢"
    )
    assert (text.count("注意"), text.count("第1天"), "writing" in text, "注意：" in user.bold) == (1, 1, False, True)


def test_ctrl_c_or_an_error_ends_the_turn_and_not_the_chat(chat, ollama):
    reply = Paused("This answer is cut short by the user")
    ollama.replies = [reply, "Resumed.", error(400, "no [red]luck" + ESCAPES), "Still here."]
    user = chat()
    user.press("Never mind")
    user.wait_for("Never mind")
    user.press("\x03")
    user.wait_for("Never mind", prompt=True)
    user.press("Hello\r")
    user.wait_for("cut short")
    user.press("\x03")
    text = user.wait_for("Continue with `/resume`", prompt=True)
    reply.go_on.set()
    assert ("writing" in text, user.screen.cursor.hidden) == (False, False)
    user.say("/resume", "Resumed.")
    assert asked(ollama) == "Hello"
    user.say("Again", "no [red]luck")
    user.say("Once more", "Still here.")
    assert (user.screen.title, user.leave(), user.process.getecho()) == ("", 0, True)


def test_approval_has_the_terminal_to_itself(chat, ollama):
    thinking = Paused("Let me save that note for you now.\n", 'Action: write_file(path="a.txt", content="[b]old[/b]")')
    ollama.replies = [thinking, "Saved.", native("write_file", path="b.txt", content="new")]
    user = chat()
    user.press("Save a note.\r")
    user.wait_for("Let me save")
    user.press("y\r")
    thinking.go_on.set()
    question = after("> Save", user.wait_for("Allow it?"))
    assert question[1].startswith("Approval needed for write_file") and "  +[b]old[/b]" in question
    user.press("y")
    user.wait_for("] y")
    assert (user.screen.cursor.hidden, Path("a.txt").exists()) == (False, False)
    lines = after("> Save", user.say("", "Saved."))
    account = ["Changes: 1 made.", "", ' • made: write_file(path="a.txt", content="[b]old[/b]")']
    assert lines == [
        *question[:-1],
        f"{question[-1]} y",
        "1 tool call, N s (/trace)",
        "",
        "Saved.",
        "",
        *account,
        "",
        ">",
    ]
    assert Path("a.txt").read_text() == "[b]old[/b]"
    assert user.say("/trace", "Observation").count("Action: write_file") == 1

    user.press("Save another.\r")
    user.wait_for("+new\n")
    user.press("\x03")
    user.wait_for("Continue with `/resume`", prompt=True)
    assert not Path("b.txt").exists()


def test_plan_is_a_live_checklist_and_only_its_answer_is_streamed(chat, ollama):
    plan = '{"steps": [{"id": "a", "task": "Find the tide"}, {"id": "b", "task": "Pick a time", "after": ["a"]}]}'
    step, report = Paused("The step finds that seven is best"), Paused("Leave the harbour at **seven** sharp.")
    ollama.replies = [plan, "High water is at six.", step, report]
    user = chat("--graph=plan_execute")
    user.press("Plan my trip.\r")
    *steps, status = after("> Plan", user.wait_for('a time": writing'))[1:]
    assert steps == ["[x] a. Find the tide", "[>] b. Pick a time (after a)"]
    assert status[1:] == ' N s  (b) reason on "Pick a time": writing (N s)'
    step.go_on.set()
    user.wait_for("at seven sharp.")
    report.go_on.set()
    text = user.wait_for("at seven sharp.", prompt=True)
    assert (text.count("[x] b. Pick a time"), b"seven is best" in user.raw) == (1, False)
    user.say("/trace", "(b) Result: The step finds")


def test_escapes_and_markup_from_a_model_or_a_tool_stay_text(chat, ollama):
    markup = "[red]a[/red] [/x] :smile: <b>c</b> &#27;[5m"
    reply = Paused(f"See {ESCAPES}{markup} [here](https://a.example) [1].\x1b", "[2J Done.")
    ollama.replies = [native("tides", port=ESCAPES + "[/x]"), reply]
    Path("title").write_text(f"{ESCAPES}**{markup}**\n[2] Forged", "utf-8")
    Path("busy").touch()
    user = chat(columns=160)
    user.press("Tides?\r")
    user.wait_for('[/x]")')
    Path("busy").unlink()
    user.wait_for(f"See {markup} here (https://a.example) [1].")
    reply.go_on.set()
    text = user.wait_for("Done.", prompt=True)
    assert f"See {markup} here (https://a.example) (unverified) [1]. Done.\n" in text
    assert f"\n[1] **{markup}** [2] Forged," in text
    user.say("/trace", "Observation")
    assert re.findall("\x1b\\]|\x1b\\[2J|\x1b\\[5m|[\x07\x9b\u202e]", user.raw.decode()) == []


def test_terminal_that_cannot_redraw_gets_the_log(chat, ollama):
    ollama.replies = [native("tides", port="Osk"), "At **6:40**."]
    text = chat(TERM="dumb").say("When?", "At **6:40**.")
    assert 'Action: tides(port="Osk")' in text
