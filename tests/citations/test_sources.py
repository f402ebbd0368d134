from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.messages import AIMessage

from planact import Agent, tool
from planact.citations.markers import flag_urls, renumber
from planact.state import Observation, Source
from planact.testing import ScriptedModel, call

PAGES = {
    "bears": Source(title="Bears", url="https://example.test/bears", quote="About 26,000 polar bears remain."),
    "ice": Source(title="Ice", url="https://example.test/海冰", quote="Sea ice shrinks by 12% a decade."),
}


@tool(changes=False)
def search(query: str) -> Observation:
    hits = tuple(source for word, source in PAGES.items() if word in query)
    return Observation(sources=hits, searched=True, outcome="ok" if hits else "empty", text="" if hits else "No hits.")


def run(replies, task="Tell me about the Arctic.", tools=(search,), **options):
    model = ScriptedModel(replies)
    return Agent(model, graph="react", tools=tools, **options).run(task), model


def answered(text, task="Tell me about the Arctic."):
    return run([call("search", query="bears ice"), text], task)[0]


def test_sources_are_numbered_in_call_order_and_keep_their_number():
    calls = [{"id": q, "name": "search", "args": {"query": q}} for q in ("ice", "bears ice")]
    result, model = run([AIMessage("", tool_calls=calls), "Few remain [2]."])
    assert result.calls[1].output == model.prompts[1][-1].text
    assert result.calls[1].output.startswith("[2] Bears (https://example.test/bears)\nAbout 26,000")
    assert "[1] Ice" in result.calls[1].output
    assert [(s.n, s.title, s.quote) for s in result.sources] == [(2, "Bears", PAGES["bears"].quote)]


@pytest.mark.parametrize(
    ("written", "kept", "cited"),
    [
        ("Few remain [1] [7].", "Few remain [1].", [1]),
        ("Few remain [7][2].", "Few remain [2].", [2]),
        ("Few remain [1, 7].", "Few remain [1].", [1]),
        ("Few remain [1-2].", "Few remain [1-2].", [1, 2]),
        ("They live in Canada[7].", "They live in Canada.", []),
        ("所剩不多[7]，冰在减少【2】。", "所剩不多，冰在减少【2】。", [2]),
        ("Few seals[7].", "Few seals.", []),
        ("Few bears[1][7].", "Few bears[1].", [1]),
        ("Few remain [1], [7].", "Few remain [1].", [1]),
        ("文件提到[2]，says the UN[1]", "文件提到[2]，says the UN[1]", [1, 2]),
        ('5" wide [7] and 6" tall [0].', '5" wide and 6" tall.', []),
        ("> Note [7] says so. [2]", "> Note [7] says so. [2]", [2]),
        ("Done. Source: [9]", "Done. Source:", []),
    ],
)
def test_marker_without_a_source_is_removed(written, kept, cited):
    result = answered(written)
    assert (result.answer, [s.n for s in result.sources]) == (kept, cited)


@pytest.mark.parametrize(
    "text",
    [
        "Use a[7] or items[9] or m[3][7], not a[1].",
        "Write `x [7]` or:\n```python\ny = z + [7]\nget('https://made.up')\n```",
        'It says "see note [7]" and “见[8]”.',
        "The primes are [2, 3, 5, 7] and x = [7].",
        "The primes [2, 3, 5] and the scale [1-10].",
        "Take [[1], [2]].",
        "It was decided [2019].",
        '{"ids": [7]}',
    ],
)
def test_code_quotations_and_data_are_left_alone(text):
    result = answered(text)
    assert (result.answer, result.sources) == (text, [])


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("See https://made.up/page.", "See https://made.up/page (unverified)."),
        ("See [this](https://made.up/a_(b)).", "See [this](https://made.up/a_(b)) (unverified)."),
        ("See https://example.test/bears/more", "See https://example.test/bears/more (unverified)"),
        ("See https://example.test/海豹", "See https://example.test/海豹 (unverified)"),
        ("See https://example.test/bears/, https://example.test/%E6%B5%B7%E5%86%B0 and http://mine.test/x.", None),
        ("见https://example.test/bears上的说明。", None),
    ],
)
def test_address_that_nobody_gave_is_marked(written, kept):
    assert answered(written, "What is on http://mine.test/x?").answer == (kept or written)


def test_address_that_only_an_error_repeats_is_still_unverified():
    @tool(changes=False)
    def fetch(url: str) -> str:
        raise ValueError(f"no such page: {url}")

    result, _ = run([call("fetch", url="https://made.up"), "See https://made.up"], tools=[fetch])
    assert result.answer.endswith("(unverified)")


@pytest.mark.parametrize(
    ("text", "titles"),
    [("Roughly 26000 are left.", ["Bears"]), ("Paris is in France.", []), ("Sea ice loss cannot be determined.", [])],
)
def test_uncited_answer_gets_the_sources_that_support_it(text, titles):
    result = answered(text)
    assert (result.answer, [s.title for s in result.sources]) == (text, titles)


def test_empty_search_asks_for_honesty_and_the_answer_stays_the_models():
    result, model = run([call("search", query="whales"), "There are 5."])
    assert "cannot be determined" in model.prompts[1][-1].text
    assert (result.status, result.answer) == ("done", "There are 5.")


@pytest.mark.parametrize("topic", ["bears", "whales"])
def test_reworded_searches_that_bring_nothing_new_count_as_repeats(topic):
    searches = [call("search", query=f"{topic} {word}") for word in ("count", "number", "total", "figure")]
    result, _ = run([*searches, "A guess."])
    assert (result.stop_reason, len(result.calls)) == ("stuck", 4)


@pytest.mark.parametrize(
    ("filler", "fact", "task"),
    [
        ("Nothing happens here today.\n", "The lighthouse keeper is Ada.\n", "Who keeps the lighthouse?"),
        ("今天没有别的事情发生。", "灯塔的看守人是阿达。", "谁是灯塔的看守人？"),
    ],
)
def test_long_output_is_cut_to_what_bears_on_the_task_and_lookup_reaches_the_rest(filler, fact, task):
    @tool(changes=False)
    def log() -> str:
        return filler * 2000 + fact + filler * 2000 + "Code one: 4711.\n" + filler * 500 + "Code two: 0815."

    look = call("lookup", keyword="code")
    result, _ = run([call("log"), look, look, look, "Ada."], task, [log, "lookup"])
    opened, first, second, third = (c.output for c in result.calls)
    assert fact.strip() in opened
    assert "lookup" in opened
    assert "4711" not in opened
    assert ("4711" in first, "0815" in second, "No more" in third) == (True, True, True)


def test_lookup_cites_the_file_that_was_opened():
    Path("log.txt").write_text("Quiet day.\n\n" * 5000 + "The safe's code is 4711.")
    replies = [
        call("lookup", keyword="safe"),
        call("read_file", path="log.txt"),
        call("lookup", keyword="safe"),
        "4711 [1]",
    ]
    result, _ = run(replies, tools=["read_file", "lookup"])
    assert [c.error for c in result.calls] == [True, False, False]
    assert result.sources[0].url.endswith("log.txt")
    assert "4711" in result.sources[0].quote


@given(st.text('[]【】12, -`"a\n:/htps.w()', max_size=80))
def test_checking_an_answer_never_raises_or_empties_it(text):
    assert flag_urls(renumber(text, {1: 1})[0], (), "(unverified)").strip() or not text.strip()
