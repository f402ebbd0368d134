import json
from pathlib import Path

import pytest

from tests.standins import error

AREA = {
    "name": "shape.area",
    "description": "Area.",
    "parameters": {
        "type": "dict",
        "properties": {"side": {"type": "float"}, "unit": {"type": "string"}, "at": {"type": "dict"}},
        "required": ["side"],
    },
}
SUMS = [{"question": f"What is {n} + 1?", "answer": n + 1} for n in range(4)]


@pytest.fixture
def evaluate(cli, ollama):
    def run(rows, replies, *flags):
        Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        ollama.replies = list(replies)
        return cli("eval", "rows.jsonl", "--json", *flags)

    return run


def failures(done):
    return [json.loads(line)["failure"] for line in Path(json.loads(done.out)["results"]).read_bytes().splitlines()[1:]]


def test_answers_are_scored_by_last_number_or_by_words_near_the_start(evaluate):
    cases = [
        ("1250", "From 3 crates, $1,250.00 in all.", ""),
        ("-4", "It is −4", ""),
        ("4", "10-4", ""),
        ("8", "8, not 18", "wrong number"),
        ("8", "Eight.", "no number"),
        ("The Teal River", "It is teal river.", ""),
        ("no", "Nobody knows.", "wrong answer"),
        ("Oslo", "Hm. " * 80 + "Oslo", "wrong answer"),
        ("打击乐", "它是一种打击乐。", ""),
    ]
    done = evaluate([{"question": "Well?", "answer": gold} for gold, _, _ in cases], [said for _, said, _ in cases])
    assert failures(done) == [failure for *_, failure in cases]


def test_numbers_are_read_as_people_write_them(evaluate):
    right = [
        (24, "24 m²"), (24, r"$24 \text{ cm}^2$"), (0.75, "3/4"), ("1/2", r"\frac{1}{2}"), (2.5, "2 1/2 cups"),
        (-5, "-$5"), (-5, "It is –5"), (-5, "结果是负5"), (30000, "3万元"), (3, "3万元"), (200, "分别是100，200"),
        (5, "[5]"), ("25%", "0.25"), ("25%", "25 percent"), ("$5", "5.00 dollars"), (1e-7, "0.0000001"),
        (0.3, "0.30000000000000004"), (2026, "On 12/25/2026"), (4, "It is 4 [1]"),
    ]  # fmt: skip
    wrong = [(2, "24 m²"), (4, "3/4"), ("25%", "0.25%"), ("$5", "$5.50"), (10**12 + 1, str(10**12)), (1, "9" * 5000)]
    cases = right + wrong
    done = evaluate([{"question": "Well?", "answer": gold} for gold, _ in cases], [said for _, said in cases])
    assert failures(done) == [""] * len(right) + ["wrong number"] * len(wrong)


def test_short_answers_do_not_match_by_accident(evaluate):
    right = [
        ("no", "So the answer is no."), ("no", "No they are not"), (True, "True."), (False, "That is not true."),
        ("yes", "With no doubt, yes both are"), ("A", "The answer is A."), ("B", "B is right"), ("是", "是的，他是。"),
        ("-5 °C", "About −5°C"), ("1990–1995", "In 1990 - 1995"), ("3.5 km", "It is 3.5 km long."),
    ]  # fmt: skip
    wrong = [
        ("no", "There is no information."), ("no", "Yes, or no."), ("A", "It is a B."), ("是", "不是。"),
        ("-5 °C", "5 °C"), ("5 km", "3.5 km"), (True, "No, it is a true story."),
    ]  # fmt: skip
    cases = right + wrong
    done = evaluate([{"question": "Well?", "answer": gold} for gold, _ in cases], [said for _, said in cases])
    assert failures(done) == [""] * len(right) + ["wrong answer"] * len(wrong)


def test_rows_may_be_written_loosely(evaluate):
    rows = [
        {"id": None, "question": "Who?", "answer": "Ada", "answers": ["Lund"], "paragraphs": None},
        {"question": "Who?", "answer": "Ada", "paragraphs": [{"title": "𠮷" * 99, "text": "Ada."}]},
        {"question": "Area?", "functions": [AREA], "answer": [{"shape.area": {"side": 2}}]},
    ]
    assert failures(evaluate(rows, ["Ada", "Ada", "Action: shape_area(side=2)"])) == ["", "", ""]


def test_report_has_the_interval_the_costs_and_the_runs_without_an_answer(evaluate):
    report = json.loads(
        evaluate(SUMS, ["1", "Action: calculator(1+1)", "2", "0", "", "", "", ""], "--graph", "react").out
    )
    assert (report["correct"], report["unanswered"], report["tool_calls"], report["tokens"]) == (2, 1, 1, 880)
    assert report["interval"] == pytest.approx([0.150, 0.850], abs=0.001)
    assert report["failures"] == {"wrong number": 1, "no answer (stuck)": 1}


def test_paragraphs_of_all_rows_are_pooled_and_searched(evaluate, ollama):
    rows = [
        {"question": "Who keeps the light?", "answer": "Ada Lund", "paragraphs": [{"title": "a/b", "text": "Other."}]},
        {"question": "Unasked?", "answer": "x", "paragraphs": [{"title": "Light", "text": "Ada Lund keeps it."}]},
    ]
    report = json.loads(evaluate(rows, ["Action: search_documents(light)", "Ada [1]", "x"]).out)
    assert "Ada Lund keeps it." in ollama.requests[1]["messages"][-1]["content"]
    assert (report["exact_match"], report["f1"]) == (0.5, pytest.approx((2 / 3 + 1) / 2))


def test_paragraphs_are_searched_beside_the_tools_that_are_named(evaluate, ollama):
    rows = [{"question": "Who?", "answer": "Ada", "paragraphs": [{"title": "Light", "text": "Ada keeps it."}]}]
    evaluate(rows, ["Ada"], "--tools", "calculator")
    assert [tool["function"]["name"] for tool in ollama.requests[0]["tools"]] == ["calculator", "search_documents"]


def test_first_calls_are_scored_by_name_and_arguments(evaluate):
    one = {"shape.area": {"side": [2], "unit": ["cm", ""], "at": [{"x": [1]}, ""]}}
    two = [one, {"shape.area": {"side": [3]}}]
    cases = [
        ([one], 'Action: shape_area(side=2.0, unit="CM", at={"x": 1})', ""),
        ([one], 'Action: shape_area(side=2, unit="m")', "wrong arguments"),
        ([one], "It is 4.", "no call"),
        (two, "Action: shape_area(side=3)\nAction: shape_area(side=2)", ""),
        (two, "Action: shape_area(side=3)", "wrong number of calls"),
        ([], "Action: shape_area(side=3)", "needless call"),
        ([], "I cannot do that.", ""),
    ]
    rows = [{"question": "Area?", "functions": [AREA], "answer": expected} for expected, _, _ in cases]
    assert failures(evaluate(rows, [said for _, said, _ in cases])) == [failure for *_, failure in cases]


def test_run_continues_after_an_outage_and_a_torn_line(evaluate):
    assert evaluate(SUMS, ["1", "2", error(404, "no")], "--results", "r.jsonl").status == 1
    with Path("r.jsonl").open("a") as file:
        file.write('{"answer": "3", "ans')
    assert json.loads(evaluate(SUMS, ["3", "4"], "--results", "r.jsonl").out)["correct"] == 4
    assert json.loads(evaluate(SUMS, [], "--results", "r.jsonl").out)["correct"] == 4
    assert "another max_steps" in evaluate(SUMS, [], "--results", "r.jsonl", "--max-steps", 2).err
    assert "not a file of results" in evaluate(SUMS, [], "--results", "rows.jsonl", "--fresh").err


def test_row_that_the_server_refuses_is_passed_and_asked_again_next_time(evaluate):
    done = evaluate(SUMS, ["1", error(400, "filtered"), "3", "4"])
    assert (failures(done), "filtered" in done.err) == (["", "no answer (error)", "", ""], True)
    assert "planact resume" not in done.err
    assert json.loads(evaluate(SUMS, ["2"], "--model-timeout", 900).out)["correct"] == 4


def test_three_new_errors_in_a_row_stop_the_run_once(evaluate):
    refusals = [error(400, "filtered")] * 3
    assert evaluate(SUMS, refusals).status == 1
    assert json.loads(evaluate(SUMS, [*refusals, "4"]).out)["correct"] == 1


def test_run_that_broke_has_not_declined_to_call(evaluate):
    rows = [{"question": "Area?", "functions": [AREA], "answer": []}] * 2
    assert failures(evaluate(rows, [error(400, "no"), "I cannot."])) == ["no answer (error)", ""]


def test_fault_of_the_set_up_is_no_result_of_the_model(evaluate):
    done = evaluate(SUMS, [], "--tools", "missing.py", "--results", "r.jsonl")
    assert (done.status, "missing.py" in done.err, len(Path("r.jsonl").read_text().splitlines())) == (1, True, 1)


def test_results_follow_their_rows_when_a_line_is_put_in(evaluate, ollama):
    evaluate(SUMS, ["1", "2", "0", "4"])
    report = json.loads(evaluate([{"question": "New?", "answer": 7}, *SUMS], ["7"]).out)
    assert (report["correct"], report["questions"], len(ollama.requests)) == (4, 5, 5)


def test_results_do_not_outlive_an_edit_of_the_tools(evaluate):
    tools, flags = Path("mine.py"), ["--tools", "mine.py", "--results", "r.jsonl"]
    tools.write_text('def double(n: int) -> int:\n    "Double."\n    return 2 * n\n')
    evaluate(SUMS[:1], ["1"], *flags)
    tools.write_text(tools.read_text().replace("2 *", "3 *"))
    assert "another tool code" in evaluate(SUMS[:1], [], *flags).err


def test_sample_is_seeded_and_can_be_extended(evaluate, ollama):
    rows = [{"question": f"Question {n}", "answer": 1} for n in range(50)]
    for flags in (["--sample", 2], ["--sample", 3], ["--sample", 2, "--fresh"], ["--sample", 2, "--seed", 1]):
        evaluate(rows, ["1"] * 2, *flags)
    asked = [sent["messages"][-1]["content"] for sent in ollama.requests]
    assert (len(asked), asked[:2] == asked[3:5], asked[:2] == asked[5:]) == (7, True, False)


def test_two_results_are_compared_question_by_question(evaluate, cli):
    evaluate(SUMS, ["1", "2", "0", "0"], "--results", "a.jsonl")
    evaluate(SUMS, ["1", "0", "3", "4"], "--results", "b.jsonl")
    lines = cli("eval", "--compare", "a.jsonl", "b.jsonl").out.splitlines()
    assert [line[:14] for line in lines[:3]] == ["Only A  line-2", "Only B  line-3", "Only B  line-4"]
    assert lines[3].endswith("A got 2 right and B 3: within the noise (p = 1.000).")


@pytest.mark.parametrize(
    "bad",
    [
        "{oops",
        "[1]",
        '{"question": "q"}',
        '{"answer": 1}',
        '{"id": "line-1", "question": "q", "answer": 1}',
        '{"question": "q", "functions": [{"name": "f"}], "answer": [{"g": {}}]}',
    ],
)
def test_bad_row_is_named_by_its_line(cli, bad):
    Path("rows.jsonl").write_text(f'{{"question": "q", "answer": 1}}\r\n\r\n{bad}', encoding="utf-8-sig")
    assert "rows.jsonl, line 3: " in cli("eval", "rows.jsonl").err


def test_each_mode_that_the_model_has_is_measured_on_request(cli, ollama):
    ollama.capabilities, ollama.replies = ["completion"], ["No idea."] * 4
    done = cli("eval", "--only", "fact-1", "--each-mode", "--techniques", "none", "--graph", "react")
    assert [line for line in done.out.splitlines() if "mode " in line and not line.startswith(" ")] == [
        "qwen3.5:4b, mode auto",
        "qwen3.5:4b, mode text",
        "qwen3.5:4b, mode schema",
    ]
    assert "Mode native is left out" in done.err
