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


def test_report_has_the_interval_the_costs_and_the_runs_without_an_answer(evaluate):
    report = json.loads(evaluate(SUMS, ["1", "Action: calculator(1+1)", "2", "0", "", "", "", ""]).out)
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
    assert evaluate(SUMS, ["1", "2", error(400, "no")], "--results", "r.jsonl").status == 1
    with Path("r.jsonl").open("a") as file:
        file.write('{"answer": "3", "ans')
    assert json.loads(evaluate(SUMS, ["3", "4"], "--results", "r.jsonl").out)["correct"] == 4
    assert json.loads(evaluate(SUMS, [], "--results", "r.jsonl").out)["correct"] == 4
    assert "another max_steps" in evaluate(SUMS, [], "--results", "r.jsonl", "--max-steps", 2).err
    assert "not a file of results" in evaluate(SUMS, [], "--results", "rows.jsonl", "--fresh").err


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
    "bad", ["{oops", "[1]", '{"question": "q"}', '{"answer": 1}', '{"id": "line-1", "question": "q", "answer": 1}']
)
def test_bad_row_is_named_by_its_line(cli, bad):
    Path("rows.jsonl").write_text(f'{{"question": "q", "answer": 1}}\r\n\r\n{bad}', encoding="utf-8-sig")
    assert "rows.jsonl, line 3: " in cli("eval", "rows.jsonl").err


def test_without_a_file_the_shipped_suite_runs_in_each_mode_that_the_model_has(cli, ollama):
    ollama.capabilities, ollama.replies = ["completion"], ["No idea."] * 4
    done = cli("eval", "--sample", 2)
    assert [line for line in done.out.splitlines() if "mode " in line and not line.startswith(" ")] == [
        "qwen3.5:4b, mode text",
        "qwen3.5:4b, mode schema",
    ]
    assert "Mode native is left out" in done.err
