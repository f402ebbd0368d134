import json
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planact.models.parsing.arguments import check_call
from planact.models.parsing.dialects import load_value, read_reply, strip_thinking
from planact.models.parsing.replies import Answer, Calls, ParseError
from planact.state import Call, Observation
from planact.tools.base import Tool

STRING, INTEGER = {"type": "string"}, {"type": "integer"}
CASES = [json.loads(line) for line in (Path(__file__).parents[2] / "cases/replies.jsonl").read_bytes().splitlines()]
seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def offer(name, required=None, optional=None, **keywords):
    properties = (required or {}) | (optional or {})
    schema = {"type": "object", "properties": properties, "required": list(required or ()), **keywords}
    return {name: Tool(name, "", schema, lambda args, context: Observation())}


TOOLS = (
    offer("calculator", {"expression": STRING})
    | offer("web_search", {"query": STRING}, {"max_results": INTEGER | {"default": 5}})
    | offer("weekday", {"date": STRING})
    | offer("write_file", {"path": STRING, "content": STRING})
    | offer("get_weather", {"city": STRING})
    | offer("now")
)
OSLO = Call(name="get_weather", args={"city": "Oslo"})
OSLO_JSON = '{"name": "get_weather", "arguments": {"city": "Oslo"}}'
SUM = Call(name="calculator", args={"expression": "2 + 2"})
SUM_JSON = '{"name": "calculator", "arguments": {"expression": "2 + 2"}}'


def outcome(text, tools=TOOLS, *, cut=False):
    """The requests as a list, the answer as text, or the fault's kind in a tuple."""
    match read_reply(text, tools, cut=cut):
        case Calls(requests):
            return list(requests)
        case Answer(answer):
            return answer
        case ParseError(kind):
            return (kind,)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_shipped_case_is_read_as_labelled(case):
    expect, got = case["expect"], outcome(case["reply"])
    if "calls" in expect:
        assert got == [Call(**call) for call in expect["calls"]]
    elif "answer" in expect:
        assert got == expect["answer"]
    else:
        assert isinstance(got, tuple)


@pytest.mark.parametrize(
    "text",
    [
        "Action: get_weather(Oslo)",
        "Action: get_weather(city=Oslo)",
        "Action: get_weather(city: 'Oslo')",
        'Action: get_weather({"city": "Oslo"})',
        'Action: get_weather ("Oslo")',
        'Action: `get_weather("Oslo")`',
        'Action: functions.get_weather("Oslo").',
        'Action:\n```python\nget_weather(city="Oslo")\n```',
        'Action: get_weather["Oslo"]',
        "Action: get_weather: Oslo\nPAUSE",
        'Action: get_weather {"city": "Oslo"}',
        'Action: get_weather\n```json\n{"city": "Oslo"}\n```',
        'Action: get_weather("Oslo")\nAction Input: None',
        "Action: get_weather()\nAction Input: Oslo",
        'Action: get_weather()\nAction Input: {\n"city": "Oslo"}',
        "Action: [get_weather]\nAction Input: `Oslo`",
        'Action: Get Weather\n\nAction Input: "Oslo"',
        "Action: Use the get_weather tool\nAction Input: city=Oslo",
        "Action: get_weather\nAction Input: city: Oslo",
        "Action: get_weather\nAction Input:\nOslo\n\nThat should do it.",
        "Action: get_weather\nAction Input: Oslo\nObserv",
        "Action: get_weather\nAction Input: ```\nOslo\n```",
        'Action: get_weather\nAction Input: get_weather(city="Oslo")',
        f"Action: get_weather\nAction Input: {OSLO_JSON}",
        'Action: get_weather\nAction Input: {{"city": "Oslo"}}',
        'Action: get_weather\nAction Input: {city: "Oslo",} (the capital)',
        "Thought: Check. Action: get_weather Action Input: Oslo",
        "action: get_weather\naction_input: Oslo<|im_end|>",
        "```\nThought: Check.\nAction: get_weather\nAction Input: Oslo\n```",
        "**Action**: `get_weather`\n**Action Input**: Oslo",
        "**Action: get_weather**\n**Action Input: Oslo**",
        "**Action:** **get_weather**\n**Action Input:** **Oslo**",
        "- **Action:** get_weather\n- **Action Input:** Oslo",
        "### Action:\nget_weather\n### Action Input:\nOslo",
        "1. Thought: Check.\n2. Action: get_weather\n3. Action Input: Oslo",
        "Action 1: get_weather\nAction Input 1: Oslo\nObservation 1: Rain\nAction 2: Finish[Rain]",
        "Action 1: get_weather\nAction 1 Input: Oslo",
        "动作：get_weather\n动作输入：“Oslo”\n观察：晴\n最终答案：晴",
        "思考：查天气。行动：get_weather（Oslo）",
        "行动：调用get_weather工具\n参数：{“city”：“Oslo”}",
        "Action: get_weather\nAction Input: Oslo\nFinal Answer: Rain",
        f"{OSLO_JSON}\n<tool_response>Rain</tool_response>\n{SUM_JSON}",
        f"Sure! {OSLO_JSON}",
        f"<tool_call>\n{OSLO_JSON}",
        f"<tool_call>\n{OSLO_JSON[:-1]}\n</tool_call>",
        f"<tool_call>\n```json\n{OSLO_JSON}\n```\n</tool_call>",
        f"<tool_call>{OSLO_JSON}</tool_call><tool_call>{SUM_JSON[:-6]}",
        f"[{OSLO_JSON}, {SUM_JSON[:-6]}",
        f"<|tool_call|>[{OSLO_JSON}]",
        f"functools[{OSLO_JSON}]",
        f'{{"tool_calls": [{{"id": "1", "type": "function", "function": {OSLO_JSON}}}]}}',
        '{"arguments": {"city": "Oslo"}, "tool": "get_weather", "analysis": "Check."}',
        '{"action": "get_weather", "city": "Oslo"}',
        '{"get_weather": {"city": "Oslo"}}',
        '{"name": "get_weather", "arguments": "{\'city\': \'Oslo\',}"}',
        '{"name": "get_weather", "parameters": {"city": {"type": "string", "value": "Oslo"}}}',
        '<function=get_weather>{"city": "Oslo"}</function>',
        "<function=get_weather>\n<parameter=city>\nOslo\n</function>",
        "<tool_call>\n<function=get_weather>\n<parameter=city>\nOslo\n</parameter>",
        '<function_calls><invoke name="get_weather"><parameter name="city">Oslo</parameter></invoke>',
        "<tool_call>get_weather\n<arg_key>city</arg_key>\n<arg_value>Oslo</arg_value>\n</tool_call>",
        '<tool_call><name>get_weather</name><arguments>{"city": "Oslo"}</arguments></tool_call>',
        "<get_weather>\n<city>Oslo</city>\n</get_weather>",
        '[TOOL_CALLS]get_weather{"city": "Oslo"}</s>',
        '[TOOL_CALLS]get_weather[CALL_ID]a1b2c3d4e[ARGS]{"city": "Oslo"}',
        f"<|python_tag|>{OSLO_JSON}<|eom_id|>",
        '<|tool_call_start|>[get_weather(city="Oslo")]<|tool_call_end|>',
        '```tool_code\nprint(default_api.get_weather(city="Oslo"))\n```',
        "<start_function_call>call:get_weather{city:<escape>Oslo<escape>}<end_function_call>",
        '<|tool_call>call:get_weather{city:<|"|>Oslo<|"|>}<tool_call|>',
        '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>get_weather\n```json\n{"city": "Oslo"}\n```',
        '<｜tool▁call▁begin｜>get_weather<｜tool▁sep｜>{"city": "Oslo"}<｜tool▁call▁end｜>',
        '<|tool_call_begin|>functions.get_weather:0<|tool_call_argument_begin|>{"city": "Oslo"}<|tool_call_end|>',
        '<|channel|>commentary to=functions.get_weather <|constrain|>json<|message|>{"city": "Oslo"}<|call|>',
        'get_weather(city="Oslo")',
        'I will check.\n```python\nget_weather("Oslo")\n```',
        'I will check. [get_weather(city="Oslo")]',
        f"<think>{SUM_JSON}</think>{OSLO_JSON}",
        f"[THINK]{SUM_JSON}[/THINK][TOOL_CALLS][{OSLO_JSON}]",
    ],
)
def test_every_dialect_gives_the_same_call(text):
    assert outcome(text) == [OSLO]
    assert outcome(text.replace("\n", "\r\n")) == [OSLO]


@pytest.mark.parametrize(
    "text",
    [
        "Action: get_weather\nAction Input: Oslo\nThought: Also this.\nAction: calculator\nAction Input: 2 + 2",
        "Action: get_weather[Oslo]\nAction: calculator(2 + 2)\nObservation: Rain\nAction: now()",
        f"<tool_call>{OSLO_JSON}</tool_call>\n<tool_call>{SUM_JSON}</tool_call>",
        f"{OSLO_JSON}\n{SUM_JSON}",
        '[TOOL_CALLS]get_weather[ARGS]{"city": "Oslo"}[TOOL_CALLS]calculator[ARGS]{"expression": "2 + 2"}',
        '[\n  get_weather(city="Oslo"),\n  calculator("2 + 2"),\n]',
        '```tool_code\nget_weather("Oslo")\ncalculator("2 + 2")\n```',
        "<function=get_weather><parameter=city>Oslo</function>"
        "<function=calculator><parameter=expression>2 + 2</function>",
    ],
)
def test_calls_before_any_observation_all_count(text):
    assert outcome(text) == [OSLO, SUM]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Action: calculator(1,000 * 3)", ["1,000 * 3"]),
        ("Action: calculator(expression=max(1, 2) + 3)", ["max(1, 2) + 3"]),
        ("Action: calculator[sum([1, 2]) * 2]", ["sum([1, 2]) * 2"]),
        ("**Action: calculator[2**10]**", ["2**10"]),
        ("Action: calculator\nAction Input: (1 + 2) * 3", ["(1 + 2) * 3"]),
        ("Action: calculator(expression=7 // 2\n)", ["7 // 2"]),
        ("Action: weekday(2024-01-05)", ["2024-01-05"]),
        ("Action: web_search(3.10)", ["3.10"]),
        ("Action: web_search(what's new)", ["what's new"]),
        ('Action: web_search("tides :)", 3)', ["tides :)", 3]),
        ('Action: web_search\nAction Input: "exact words" site:org', ['"exact words" site:org']),
        ('Action: web_search\nAction Input: query="a, b", max_results=2', ["a, b", 2]),
        ("Action: web_search\nAction Input: saws, tool: which one", ["saws, tool: which one"]),
        ("Action: get_weather('Xi'an')", ["Xi'an"]),
        ("Action: write_file\nAction Input:\npath: a\ncontent: one\n\ntwo", ["a", "one\n\ntwo"]),
        (
            'Action: write_file("a", """x\nObservation: "y"\nFinal Answer: z""")',
            ["a", 'x\nObservation: "y"\nFinal Answer: z'],
        ),
        ('Action: write_file("a", "x\nAction Input: y")', ["a", "x\nAction Input: y"]),
        ('Action: write_file("a", "<think>x</think> \\d \\ud83d\\ude00")', ["a", "<think>x</think> \\d 😀"]),
        ('Action: write_file("a", "</tool_call></think>")', ["a", "</tool_call></think>"]),
        ("<function=write_file><parameter=path>a</parameter><parameter=content>\n  x\n\n</parameter>", ["a", "  x\n"]),
        ("Action: now\nAction Input: None", []),
        ("Action: web_search\nAction Input: Dear Sam,\nPlease call.", ["Dear Sam,\nPlease call."]),
        ("Action: now", []),
    ],
)
def test_arguments_arrive_as_written(text, values):
    [request] = outcome(text)
    assert list(request.args.values()) == values


@pytest.mark.parametrize(
    "text",
    [
        "**Final Answer:** 42",
        "**Final Answer: 42**",
        "Thought: Easy. Final Answer: 42",
        "Thought: Easy.\nAnswer: 42",
        "## Final Answer\n42",
        "<final_answer>42</final_answer>",
        "```\nThought: Easy.\nFinal Answer: 42\n```",
        "思考：很简单。最终答案：42",
        "行动：无\n行动输入：无\n最终答案：42",
        "Action: N/A\nAction Input: N/A\nObservation: N/A\nFinal Answer: 42",
        "Action:\nFinal Answer: 42",
        "Thought: Easy.\nAction: Answer directly\nFinal Answer: 42",
        "Thought: Easy.\nAction: None\n42",
        "Action: Final Answer\nAction Input: 42",
        "Action: Final Answer: 42",
        'Action: final_answer(answer="42")',
        "Finish[42]",
        "Action: Final Answer\nFinal Answer: 42",
        "Thought: Easy.\nAction: Respond\nFinal Answer: 42",
        'Thought: It starts {"a" and so on.\nFinal Answer: 42',
        '{"action": "Final Answer", "action_input": 42}',
        '{"thought": "Easy.", "tool": "final_answer", "arguments": {"answer": "42"}}',
        '{"thought": "Easy.", "answer": "42"}',
        "<function=final_answer><parameter=answer>42</parameter></function>",
        "<think></think>\n\n42<|im_end|>",
        "Perhaps 41.</think>42",
        "<|channel|>analysis<|message|>Easy.<|end|><|start|>assistant<|channel|>final<|message|>42<|return|>",
    ],
)
def test_every_dialect_gives_the_same_answer(text):
    assert outcome(text) == "42"


def test_answer_runs_to_the_end_even_over_a_call():
    answer = f"Write this:\nAction: calculator\nAction Input: 1\nObservation: 1\n<tool_call>{OSLO_JSON}</tool_call>"
    assert outcome(f"Final Answer: {answer}") == answer


@pytest.mark.parametrize(
    "text",
    [
        "I used the calculator tool and got 42.",
        "Let me calculate that: 6 * 7 = 42.",
        "Let me check. It is a Tuesday.",
        "I will remember that.",
        "Got it. I'll answer in French from now on.",
        "Dear Sam,\nThe parcel did not come. I will send it again.",
        "I will call you again tomorrow.",
        "I need to know the city.",
        "That failed. I will stop here.",
        "Let's celebrate!",
        "I would pick the second one.",
        "我会记住的。",
        "我来自杭州。",
        "这让我很高兴。",
        "我重新算过了。",
        "尊敬的王经理：\n我将重新提交申请。",
        "Let me know if you want me to use web_search.",
        "If you name a city, I will call get_weather.",
        "I need to know the city before I can call get_weather.",
        "Shall I use web_search for that?",
        "I will not use the calculator for this.",
        "You can use the calculator tool for that.",
        "我调用了 get_weather，厦门今天晴。",
        "如果需要，我会调用 get_weather 查询。",
        "Qwen wraps its reasoning in <think> and </think> tags, and calls in <tool_call> tags.",
        "Minutes\nAction: Bob sends the report\nAction: Review",
        "Genres, by example.\nAction: Speed (1994)",
        "Tool: hammer",
        "Question: Why?\nAnswer: Because.",
        "Observation: the sky is blue.",
        'calculator("2 + 2") returns 4.',
        '```python\ndef calculator(x):\n    return x\n\ncalculator("1")\n```',
        '{"name": "calculator", "price": 12}',
        '{"name": "ResNet", "parameters": 25000000}',
        '{"answer": 42}',
        '[{"name": "Ann"}, {"name": "Bo"}]',
        "The set {1, 2} is open at {",
    ],
)
def test_prose_and_data_that_resemble_calls_are_answers(text):
    assert outcome(text) == text


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Thought: I should use the calculator.", "empty"),
        ("Thought: That is hard.", "empty"),
        ("思考：这很难。", "empty"),
        ("Thought: Easy.\nAction: None", "empty"),
        (" \n\t", "empty"),
        ("```\n```", "empty"),
        (f"<think>I could send {OSLO_JSON}", "empty"),
        ("Action: Finish[]", "empty"),
        ('{"tool": "final_answer", "arguments": {"answer": " "}}', "empty"),
        ('{"thought": "Hard."}', "empty"),
        ('Action: write_file(path="a", content="one) two', "cut_off"),
        ("Action: calculator((1 + 2) * 3", "cut_off"),
        ("Action: calculator[1 +", "cut_off"),
        ('Action: web_search\nAction Input: "population of', "cut_off"),
        ('{"name": "web_search", "arguments": {"query": "a", "max_results": 1', "cut_off"),
        ('{"name": "web_search", "arguments": {"query": "a"', "cut_off"),
        ('{"name": "get_wea', "cut_off"),
        ('{"thought": "First I', "cut_off"),
        ('[get_weather(city="Os', "cut_off"),
        ("<tool_call>", "cut_off"),
        ("[TOOL_CALLS]get_weather[ARGS]", "cut_off"),
        ("<tool_call>\n<function=get_weather>\n<parameter=city>\nOs", "cut_off"),
        ('{"name": "write_file", "arguments": {"path": "a", "content": "say "hi" now"}}', "malformed"),
        ('{"name": "calculator", "arguments": {"expression": NaN}}', "malformed"),
        ('Action: get_weather("Oslo", "Norway")', "malformed"),
        ("<tool_call>what is the weather?</tool_call>", "malformed"),
        ("Thought: Go.\nAction:", "malformed"),
        ("Action Input: Oslo", "malformed"),
        ("Action: get_weather\nAction Input: Oslo\nI will wait for the result.", "malformed"),
        ("Action: get_weather\nAction Input: Oslo\nSonucu bekliyorum.", "malformed"),
        ('{"name": "translate", "arguments": {"text": "hi"}}', "unknown_tool"),
        ('[translate(text="hi")]', "unknown_tool"),
        ("Action: Lookup[hi]", "unknown_tool"),
        ("Action: get_weather[Oslo]\nAction: translate[hi]", "unknown_tool"),
        ("Action: get_weather\nAction Input:\nObservation: Rain", "missing_argument"),
        ("Action: get_weather()", "missing_argument"),
        ("Action: write_file\nAction Input: a.txt", "missing_argument"),
        ('Action: write_file(path="a", mode="w")', "missing_argument"),
        ('Action: get_weather(unit="celsius")', "missing_argument"),
        ('{"name": "get_weather", "arguments": {"city": null}}', "missing_argument"),
        ('Action: get_weather(city="Oslo", days=3)', "unknown_argument"),
        ('Action: web_search("a", max_results="many")', "bad_argument"),
        (json.dumps({"name": "weekday", "description": "", "parameters": TOOLS["weekday"].parameters}), "schema_echo"),
    ],
)
def test_unusable_reply_gets_its_own_fault(text, kind):
    assert outcome(text) == (kind,)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Action: calculator\nAction Input: 12 * 3", ("cut_off",)),
        ("Action: now", ("cut_off",)),
        ("<function=web_search><parameter=query>a</parameter>", ("cut_off",)),
        ("Action: calculator\nAction Input: 2 + 2\nObservation: fo", [SUM]),
        (f"<tool_call>{SUM_JSON}</tool", [SUM]),
        ("Final Answer: It is", "It is"),
        ("Action: Finish[It is", "It is"),
        ('{"tool": "final_answer", "arguments": {"answer": "It is', "It is"),
    ],
)
def test_at_the_token_limit_only_provably_complete_calls_run(text, expected):
    assert outcome(text, cut=True) == expected


@pytest.mark.parametrize(
    "text",
    [
        "<think>Hm.</think>**Thought 1:** Go on.\nAction: now()",
        "Go on.\n```json\n" + OSLO_JSON,
        "思考：Go on.\nAction: None\nAction Input: None\nFinal Answer: 1",
        '{"tool": "now", "arguments": {}, "analysis": "Go on."}',
    ],
)
def test_thought_comes_without_labels_or_markup(text):
    assert read_reply(text, TOOLS).thought == "Go on."


@pytest.mark.parametrize("text", [OSLO_JSON, '{"thought": "x"}', "Let me search for that.", '[f(x="1")]'])
def test_without_tools_prose_and_json_are_answers(text):
    assert outcome(text, {}) == text


@pytest.mark.parametrize("name", ["finish", "files.read-all", "查天气"])
def test_real_tool_may_have_any_name(name):
    tools = offer(name, {"x": STRING})
    assert outcome(f"Action: functions.{name.upper()}[a]", tools) == [Call(name=name, args={"x": "a"})]


@pytest.mark.parametrize(
    ("schema", "given_value", "expected"),
    [
        (INTEGER, " 3", 3),
        (INTEGER, 3.0, 3),
        ({"type": "number"}, "2.5", 2.5),
        ({"type": "boolean"}, "False", False),
        (STRING, {"城": [1]}, '{"城": [1]}'),
        (STRING, {"type": "object", "properties": {}}, '{"type": "object", "properties": {}}'),
        (STRING, "a\ud800", "a\ufffd"),
        ({"anyOf": [INTEGER, {"type": "null"}]}, "3", 3),
        ({"anyOf": [INTEGER, {"type": "null"}]}, None, None),
        ({"type": ["integer", "string"]}, "3", "3"),
        ({"enum": ["Low", "High"]}, "high", "High"),
        ({"type": "array", "items": INTEGER}, "['1', 2]", [1, 2]),
        ({"type": "array", "items": STRING}, "a", ["a"]),
        ({"type": "object", "properties": {"n": INTEGER, "m": INTEGER}}, '{"n": "1", "m": null}', {"n": 1}),
        ({"$ref": "#/$defs/count"}, "3", 3),
    ],
)
def test_value_is_coerced_by_its_schema(schema, given_value, expected):
    request = check_call("t", {"x": given_value}, offer("t", {"x": schema}, **{"$defs": {"count": INTEGER}}))
    assert repr(request.args) == repr({"x": expected})


@pytest.mark.parametrize("args", ["Oslo", '{"city": "Oslo"}', {"City": "Oslo"}, {"city_name": "Oslo", "unit": None}])
def test_argument_with_one_possible_meaning_is_accepted(args):
    assert check_call("get_weather", args, TOOLS) == OSLO


def test_only_a_look_up_takes_its_one_argument_under_any_name():
    look_up = {"get_weather": replace(TOOLS["get_weather"], changes=False)}
    assert check_call("get_weather", {"yer": "Oslo"}, look_up) == OSLO
    assert check_call("get_weather", {"yer": "Oslo"}, TOOLS).kind == "missing_argument"


def test_null_is_dropped_and_no_default_is_filled_in():
    assert check_call("web_search", {"query": "a", "max_results": None}, TOOLS).args == {"query": "a"}


@pytest.mark.parametrize(
    "args", ['{"expression": "1 +', {"expression": float("nan")}, {"expression": 10**5000}], ids=type
)
def test_native_arguments_that_are_not_json_are_refused(args):
    assert check_call("calculator", args, TOOLS).kind == "malformed"


def test_fault_names_the_argument_and_the_rule():
    tools = offer("t", {"x": {"type": "array", "items": INTEGER | {"maximum": 5}}})
    assert check_call("t", {"x": [9]}, tools) == ParseError(
        "bad_argument", "t", "x.0", "is greater than the maximum of 5"
    )


def test_remote_reference_is_not_fetched(httpserver):
    tools = offer("t", {"x": {"$ref": httpserver.url_for("/schema.json")}})
    assert check_call("t", {"x": 1}, tools) == Call(name="t", args={"x": 1})
    assert not httpserver.log


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('See [this]:\n```json\n{\'a\': [True, None,], "b": "x\ny"}\n```', {"a": [True, None], "b": "x\ny"}),
        ('[1, 2] and {"a": 1}', [1, 2]),
        ('{"steps": [{"id": 1}, {"id"', None),
        ('{"a": oops, "b": {"c": 1}}', None),
        ('{"a": 1e999}', None),
        ("nothing", None),
    ],
)
def test_only_a_complete_value_is_loaded(text, expected):
    assert load_value(text) == expected


def test_every_thinking_block_is_stripped():
    assert strip_thinking("<think>a</think>One.\n<think>b</think>Two.\n<think>c") == "One.\nTwo."


PIECES = [
    *"{}[]()\"'`\\:,=\n *<\0\ud800",
    *["Action: ", "Action Input: ", "Thought: ", "Final Answer: ", "Observation: ", "None", "Finish", "```", "9" * 400],
    *["calculator", "write_file(", "<tool_call>", "<function=now>", "<parameter=city>", "</function>", "[ARGS]"],
    *["<think>", "</think>", '{"name": "calculator", "arguments": ', '{"a":', OSLO_JSON, "let me ", "\nAction: x y"],
]
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(), values, max_size=3),
    max_leaves=6,
)


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.booleans())
def test_any_text_gives_a_reading_that_can_be_stored(text, cut):
    assert json.dumps(outcome(text, cut=cut), default=vars, allow_nan=False, ensure_ascii=False).encode()


@seeded
@given(st.lists(JSON_VALUES, max_size=2))
def test_json_is_loaded_unchanged(value):
    assert load_value(json.dumps(value)) == value


@seeded
@given(st.text() | st.lists(st.sampled_from([p for p in PIECES if p != "\ud800"])).map("".join), st.data())
def test_content_survives_whole_and_is_never_run_in_part(content, data):
    args = {"path": "a", "content": content}
    text = "<tool_call>" + json.dumps({"name": "write_file", "arguments": args})
    assert outcome(text) == [Call(name="write_file", args=args)]
    assert not isinstance(outcome(text[: data.draw(st.integers(0, len(text) - 2))]), list)


@pytest.mark.parametrize("lead", ["", "Action: calculator(", "Thought: x\nAction: calculator\nAction Input: "])
def test_endless_repetition_is_read_quickly(lead):
    for piece in PIECES:
        text = lead + piece * (30_000 // len(piece))
        started = time.process_time()
        read_reply(text, TOOLS)
        load_value(text)
        assert time.process_time() - started < 2, piece
