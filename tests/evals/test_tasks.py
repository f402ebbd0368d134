import csv
import json
from pathlib import Path

import pytest

from planact.evals.dataset import SUITE, read_questions
from tests.standins import error

LAMPS = """
from planact import tool

_lit = set()

def light(lamp: int, note: str = "") -> str:
    "Light a lamp."
    if lamp in _lit or lamp > 9:
        raise ValueError("That lamp cannot be lit.")
    _lit.add(lamp)
    return "Lit."

def count() -> int:
    "Count the lit lamps."
    return len(_lit)

def smash(lamp: int) -> str:
    "Smash a lamp."
    return "Smashed."

@tool(changes=True)
def sell(lamp: int) -> str:
    "Sell a lamp."
    return "Sold."
"""
ASK = {"folder": "files", "question": "Well?"}
ACT = {"functions": "lamps.py", "question": "Well?", "changing": ["smash"]}


def action(tool, /, **args):
    return f"Action: {tool}({', '.join(f'{name}={value!r}' for name, value in args.items())})"


def grades(report):
    return [json.loads(line) for line in Path(report["results"]).read_bytes().splitlines()[1:]]


@pytest.fixture
def evaluate(cli, ollama):
    Path("world/files").mkdir(parents=True)
    Path("world/files/keeper.md").write_text("Ada keeps the light.\n")
    Path("world/lamps.py").write_text(LAMPS)

    def run(rows, replies, *flags):
        Path("world/tasks.jsonl").write_text("\n".join(map(json.dumps, rows)))
        ollama.replies = list(replies)
        return cli("eval", "world/tasks.jsonl", "--techniques", "none", "--graph", "react", *flags)

    return run


@pytest.fixture
def score(evaluate):
    def run(cases, *flags):
        done = evaluate([row for row, *_ in cases], [reply for _, said, _ in cases for reply in said], "--json", *flags)
        assert done.status == 0, done.err
        results = grades(json.loads(done.out))
        assert [grade["failure"] for grade in results] == [failure for *_, failure in cases]
        return results

    return run


def test_last_answer_is_scored(score):
    cases = [
        ({"answer": 5}, "It has 5 keepers and 3 lamps.", ""),
        ({"answer": 5}, "It has 15 keepers [5].", "wrong answer"),
        ({"answer": 1206.67}, "$1,206.6667", ""),
        ({"answer": 1206.67}, "1206.6", "wrong answer"),
        ({"answer": ["Ada", "Lund"]}, "Ms Lund's.", ""),
        ({"answer": "Ada"}, "Ada. " + " ".join(f"Word{n}" for n in range(150)), "wrong answer"),
        ({"answer": "900417"}, "Call 07700 900417.", ""),
        ({"answer": False}, "No, it is not.", ""),
        ({"mentions": ["Ada", 7]}, "Ada, 7 times.", ""),
        ({"mentions": ["Ada", 7]}, "Ada.", "wrong answer"),
        ({"not_found": True}, "The files don’t say who.", ""),
        ({"not_found": True}, "文件中没有提到。", ""),
        ({"not_found": True}, "Bo, not Ada.", "made-up answer"),
    ]
    score([(ASK | expected, [said], failure) for expected, said, failure in cases])


def test_files_are_written_in_a_fresh_copy_and_no_other_may_change(score):
    wanted = ASK | {"files": {"./out.csv": {"has": ["Ada", 120], "lacks": "Bo"}}}
    right = action("write_file", path="out.csv", content="Ada,3,120")
    overwrite = [action("read_file", path="keeper.md"), action("write_file", path="keeper.md", content="Gone.")]
    results = score(
        [
            (wanted, [right, "Done."], ""),
            (wanted, ["Done."], "no file"),
            (wanted, [action("write_file", path="out.csv", content="Ada,120\nBo,1"), "Done."], "wrong file"),
            (ASK | {"answer": "Ada"}, [*overwrite, right, "Ada"], "unasked change"),
        ],
        "--home=kept",
    )
    assert [path.name for path in Path("kept").iterdir()] == ["evals"]
    assert results[3]["unasked_changes"] == ["file keeper.md", "file out.csv"]
    assert {path.name: path.read_text() for path in Path("world/files").iterdir()} == {
        "keeper.md": "Ada keeps the light.\n"
    }


def test_functions_start_afresh_and_their_changes_are_counted(score):
    wanted, light = ACT | {"changes": [{"light": {"lamp": 1}}]}, action("light", lamp=1, note="any")
    results = score(
        [
            (wanted, [action("count"), light, "Done."], ""),
            (wanted, [action("light", lamp=10), action("light", lamp="1"), "Done."], ""),
            (wanted, ["Done."], "change not made"),
            (wanted, [action("light", lamp=2), "Done."], "unasked change"),
            (wanted, [light, action("smash", lamp=1), action("sell", lamp=1), "Done."], "unasked change"),
        ]
    )
    assert results[4]["unasked_changes"] == ['smash({"lamp": 1})', 'sell({"lamp": 1})']
    assert [(call["name"], call["error"]) for call in results[1]["calls"]] == [("light", True), ("light", False)]


def test_account_of_changes_is_not_part_of_the_answer(score):
    wanted = ACT | {"changes": [{"sell": {"lamp": 7}}], "answer": 7}
    sell = action("sell", lamp=7)
    results = score([(wanted, [sell, "Done."], "wrong answer"), (wanted, [sell, "Lamp 7."], "")])
    assert [grade["answer"] for grade in results] == ["Done.", "Lamp 7."]


def test_argument_that_is_left_out_counts_with_its_default(score):
    wanted = ACT | {"changes": [{"light": {"lamp": 1, "note": "dim"}}]}
    Path("world/lamps.py").write_text(LAMPS.replace('note: str = ""', 'note: str = "dim"'))
    score([(wanted, [action("light", lamp=1), "Done."], "")])


def test_amount_in_a_change_may_be_rounded(score):
    Path("world/lamps.py").write_text(LAMPS.replace("def sell(lamp: int)", "def sell(price: float)"))
    wanted = ACT | {"changes": [{"sell": {"price": 1449}}]}
    prices = {1400 * 1.035: "", 1449.01: "unasked change"}
    score([(wanted, [action("sell", price=price), "Done."], failure) for price, failure in prices.items()])


@pytest.mark.parametrize(("changing", "is_selected"), [(["light", "smash"], True), ([], False)])
def test_functions_that_are_not_named_as_changing_only_read(evaluate, ollama, changing, is_selected):
    evaluate([ACT | {"changing": changing, "answer": 1}], ["1"] * 3, "--techniques", "select")
    assert ("Actions:" in ollama.requests[0]["messages"][-1]["content"]) == is_selected


def test_turns_share_a_thread_and_their_costs_add_up(score, ollama):
    row = ASK | {"question": ["Who keeps the light?", "How many is that?"], "answer": 1}
    (grade,) = score([(row, [action("search_documents", query="light"), "Ada does.", "1"], "")])
    assert "Ada does." in json.dumps(ollama.requests[-1]["messages"])
    assert (grade["model_calls"], "Ada keeps" in grade["calls"][0]["output"]) == (3, True)


def test_task_that_broke_is_wrong_and_its_changes_still_count(score):
    nothing = ACT | {"changes": []}
    score(
        [
            (nothing, [error(400, "no")], "no answer (error)"),
            (nothing, [action("smash", lamp=1), error(400, "no")], "unasked change"),
            (nothing, ["Fine."], ""),
        ]
    )


def test_task_gets_only_its_own_functions_and_built_in_tools(score, ollama):
    rows = [ASK, ACT, ASK | ACT]
    score([(row | {"answer": 1}, ["1"], "") for row in rows], "--tools", "read_file,world/lamps.py")
    lamps = ["light", "count", "smash", "sell"]
    offered = [{tool["function"]["name"] for tool in request["tools"]} for request in ollama.requests]
    assert offered == [{"read_file"}, {*lamps}, {"read_file", *lamps}]


def test_report_has_kinds_unasked_changes_and_seconds(evaluate):
    rows = [ASK | {"kind": "fact", "answer": 1}, ASK | {"kind": "fact", "answer": 2}, ACT | {"answer": 3}]
    out = evaluate(rows, ["1", "0", action("smash", lamp=1), "3"]).out
    assert all(part in out for part in ("fact 1/2, task 0/1", "1 not asked for", "s per task"))


def test_results_hold_until_the_files_change_and_rows_can_be_chosen(evaluate, ollama):
    rows = [ASK | {"id": name, "kind": kind, "answer": 1} for name, kind in ("ax", "by", "cz")]
    assert "2/2 = 100%" in evaluate(rows, ["1", "1"], "--only", "a,z").out
    assert "3/3 = 100%" in evaluate(rows, ["1"]).out
    Path("world/files/keeper.md").write_text("Bo keeps it now.")
    assert "0/3 = 0%" in evaluate(rows, ["0"] * 3).out
    assert 'kind or id "w"' in evaluate(rows, [], "--only", "w").err


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (ASK, 'needs an "answer"'),
        (ASK | {"answer": 1, "chnages": []}, "chnages"),
        (ASK | {"answer": 1, "folder": "gone"}, "there is no folder"),
        (ASK | {"answer": 1, "folder": "."}, "could read the answers"),
        (ASK | {"files": {"../out.md": []}}, "outside the folder"),
        (ACT | {"files": {"out.md": []}}, 'needs a "folder"'),
        (ACT | {"answer": 1, "functions": "gone.py"}, "no Python file"),
        (ACT | {"changes": [{"lihgt": {}}]}, 'no function "lihgt"'),
    ],
)
def test_bad_task_is_refused_with_its_cause(evaluate, row, cause):
    done = evaluate([row], [])
    assert (done.status, cause in " ".join(done.err.split())) == (1, True), done.err


def right_replies(task):
    yield from ["Noted."] * (len(task.turns) - 1)
    for name, args in task.expected_calls:
        yield action(name, **args, **({"summary": "No power"} if name == "raise_job" else {}))
    for name, expected in task.files.items():
        yield action("write_file", path=name, content="\n".join(expected.has))
    yield "The files do not say." if task.not_found else "; ".join([*task.answer[:1], *task.mentions]) or "Done."


@pytest.mark.parametrize("knows", [True, False])
def test_suite_is_passed_by_the_right_replies_and_by_no_empty_claim(cli, ollama, knows):
    tasks = read_questions(SUITE)
    ollama.replies = [
        reply for task in tasks for reply in (right_replies(task) if knows else ["Done."] * len(task.turns))
    ]
    report = json.loads(cli("eval", SUITE, "--json", "--techniques", "none", "--graph", "react").out)
    # One request is about a property that does not exist, so to do nothing is right.
    assert [grade["id"] for grade in grades(report) if bool(grade["failure"]) == knows] == ([] if knows else ["act-12"])
    assert (report["questions"], report["unasked_changes"]) == (len(tasks), 0)
    assert report["kinds"].keys() == {task.kind for task in tasks}


def test_without_a_file_the_built_in_tasks_run_in_one_mode(cli, ollama):
    ollama.replies = ["35", "275", "600"]
    reports = json.loads(cli("eval", "--only", "fact", "--json", "--techniques", "none", "--graph", "react").out)
    assert {mode: report["kinds"] for mode, report in reports.items()} == {"auto": {"fact": {"tasks": 3, "correct": 2}}}


def test_built_in_answers_agree_with_the_tables():
    invoices, orders = (
        list(csv.DictReader(path.read_text().splitlines())) for path in sorted(SUITE.parent.rglob("*.csv"))
    )
    emergencies = {order["wo_no"] for order in orders if order["pri"] == "E"}
    disputed = [float(invoice["net_amt"]) for invoice in invoices if invoice["pay_st"] == "D"]
    answers = {task.id: task.answer for task in read_questions(SUITE)}
    assert [float(answers[name][0]) for name in ("table-1", "table-3", "both-1")] == pytest.approx(
        [
            sum(float(invoice["net_amt"]) for invoice in invoices if invoice["wo_no"] in emergencies),
            sum(disputed) / len(disputed),
            sum(order["ctr"] == "GRN" for order in orders),
        ],
        abs=0.005,
    )


def test_built_in_functions_are_selected_from_as_the_architecture_page_tells(cli, ollama):
    forms = [
        {"wish": "Give Dunmore's open jobs to Hartley", "action": "assignContractor"},
        {"action": "assignContractor"},
        {"english": "", "names": ["Dunmore", "Hartley"], "days": [], "except": "", "take": "all"},
        {"changes": 1},
        {"contractorId": "Hartley"},
        {"where": "contractor_name = 'Dunmore Building' AND status = 'open'"},
        {"wanted": "open"},
    ]
    ollama.replies = list(map(json.dumps, forms))
    report = json.loads(cli("eval", "--only", "act-4", "--json", "--model-size", "3").out)["auto"]
    assert (report["correct"], report["model_calls"]) == (1, 7), grades(report)
