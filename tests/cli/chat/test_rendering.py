import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planact import Agent
from planact.cli.chat.activity import Activity, draft_in
from planact.cli.chat.markdown import answer_lines, draft_lines
from planact.cli.terminal import clean
from planact.testing import ScriptedModel
from tests.standins import native

ANSWER = "High water is at six in the morning."
PIECES = [
    *("\n", "\n\n", " ", "    ", "\t", "# ", "- ", "1. ", "7) ", "> ", "```", "```python\n", "`", "*", "**", "_", "|"),
    *("\n|-|-|\n", "[", "]", "(", ")", "!", "<b>", "\\", '"', "---", "&amp;", "word", "12", "满潮", "，", "🙂", "\x1b"),
]


def shown(text, width=60):
    return [line.plain for line in answer_lines(text, width)]


@pytest.mark.parametrize(
    "text",
    [
        *("9*8*2 and 2**3**4 and 2 * 3 * 4", "*.txt and *.md", "__init__ and a_b_c", r"C:\.cache\*", ">", "-"),
        *("<script>a</script>", "[1]: https://example.org", "See [1][2].", "&lt;", "[bold]a[/bold]", "one\ntwo"),
    ],
)
def test_text_that_only_looks_like_markup_is_kept(text):
    assert shown(text) == text.split("\n")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Use `ls`, *now* and **here**.", ["Use ls, now and here."]),
        ("70.", [" 70."]),
        ("**注意：**这很重要", ["注意：这很重要"]),
        ("[The bank](https://example.org/a)", ["The bank (https://example.org/a)"]),
        ("1. 5 pears\n3. 2 figs\n2. none", [" 1. 5 pears", " 3. 2 figs", " 2. none"]),
        ("|城市|n|\n|-|-:|\n|北京|-12|", ["城市    n", "─────────", "北京  -12"]),
        (f"```sh\nls {'a ' * 40}b\n  cd\n```\nDone.", [f"ls {'a ' * 40}b", "  cd", "", "Done."]),
    ],
)
def test_markdown_is_rendered(text, lines):
    assert shown(text) == lines


def test_chinese_fills_each_line_and_no_line_starts_with_a_comma():
    lines = shown("At 六点四十满潮，请提前到达港口。", 15)
    assert lines == ["At 六点四十满", "潮，请提前到达", "港口。"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.integers(1, 50))
def test_no_letter_or_digit_is_lost_at_any_width(text, width):
    lost = Counter(clean(text)) - Counter("".join(shown(text, width)))
    assert "```" in text or not any(map(str.isalnum, lost))  # A fence names its language, which is not shown.
    assert all("\x1b" not in line.plain for line in draft_lines(text, width))


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        (ANSWER, ANSWER),
        (f"Thought: I know the answer to this one now.\nFinal Answer: {ANSWER}", ANSWER),
        (f"<think>Let me think about this at length.</think>{ANSWER}", ANSWER),
        (
            "思考：我需要先想一想才能回答这个问题。\n最终答案：早上六点四十分满潮，请提前到达。",
            "早上六点四十分满潮，请提前到达。",
        ),
        ('Thought: I need the tide table first.\nAction: tides(port="Osk")', ""),
        ('search_documents(query="high water at Osk")', ""),
        ('<tool_call>{"name": "tides", "arguments": {"port": "Osk"}}</tool_call>', ""),
        ('{"steps": [{"id": "a", "task": "Find the tide"}]}', ""),
    ],
)
def test_only_the_answer_is_streamed(reply, answer):
    drafts = [draft_in(reply[:end]) for end in range(len(reply) + 1)]
    assert ([draft for draft in drafts if not answer.startswith(draft)], drafts[-1]) == ([], answer)


def test_a_new_reply_takes_the_place_of_the_last():
    activity = Activity()
    for event in Agent(ScriptedModel(["An early try."]), tools=[]).stream("When?"):
        activity.add(event)
    for event in Agent(ScriptedModel([ANSWER]), tools=[]).stream("When?"):
        if event.type == "token":
            activity.add(event)
    assert activity.reply == ANSWER


def test_piped_chat_is_a_log_and_takes_each_line_as_a_message(cli, ollama, monkeypatch):
    ollama.replies = [native("calculator", expression="6*7"), "It is **42**.", "# Yes"]
    monkeypatch.setattr("sys.stdin", io.StringIO("What is 6*7?\n/trace on\n"))
    ran = cli("chat")
    assert (ran.out, ran.status) == ("It is **42**.\n# Yes\n", 0)
    assert 'Action: calculator(expression="6*7")\nObservation: 42\n' in ran.err
