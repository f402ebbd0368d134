"""A table's notes are for everyone. The advice on what to call next is for the model alone."""

from pathlib import Path

import pytest

from planact import Agent
from planact.testing import ScriptedModel, call

THOUSANDS = 'item,n\na,"1,200"\nb,"2,300"\n'
PIVOT = "town,shop,n\nLeeds,a,1\n,b,5\nYork,c,7\n,d,3\n"
ROWS, TOTAL = call("sql", query="SELECT * FROM t"), call("query_table", path="t.csv")


@pytest.mark.parametrize(
    ("table", "asked", "note", "remedy"),
    [
        (THOUSANDS, ROWS, 'Read "1,200" in n as 1200.', 'hint="decimal comma"'),
        (THOUSANDS, TOTAL, 'Read "1,200" in n as 1200.', 'hint="decimal comma"'),
        ("a,5\nb,7\n", ROWS, "Found no header.", 'hint="header row N"'),
        (PIVOT, ROWS, "was read as the one above.", 'hint="keep all"'),
        ("day,n\n01/02/2024,1\n03/04/2024,5\n", ROWS, "Left day as text.", 'hint="day first"'),
        ("item;n\na;1.200\nb;2.300\n", TOTAL, "sum(n) is unknown.", 'hint="decimal point"'),
        ("item,n\na,1\nb,about 5\nc,7\n", TOTAL, "is not a number.", 'hint="skip bad"'),
        ("item,n\na,$1\nb,€5\n", TOTAL, "n mixes", 'where="n contains $"'),
        ("item,n\na,1\nb,5\nTotal,6\n", TOTAL, "Skipped 1 row of totals", 'hint="keep all"'),
    ],
)
def test_source_has_the_note_and_only_the_model_gets_the_remedy(table, asked, note, remedy):
    Path("t.csv").write_text(table, encoding="utf-8")
    model = ScriptedModel([asked, "See the table [1]."])
    [source] = Agent(model, graph="react").run("What is in t.csv?").sources
    assert (note in source.quote, remedy in source.quote, "query_table" in source.quote) == (True, False, False)
    assert remedy in model.prompts[-1][-1].text


def test_answer_that_code_writes_has_no_advice():
    Path("t.csv").write_text(THOUSANDS)
    answer = Agent(ScriptedModel([ROWS, ""]), graph="react", max_steps=1).run("What is in t.csv?").answer
    assert ('Read "1,200" in n as 1200.' in answer, "hint" in answer) == (True, False)


@pytest.mark.parametrize("query", ["SELECT n FROM t", "SELECT n FROM t WHERE item = 'z'"])
def test_result_of_a_planned_call_has_no_advice(query):
    Path("t.csv").write_text(THOUSANDS)
    plan = [{"id": "1", "task": "List them", "tool": "sql", "args": {"query": query}}]
    model = ScriptedModel(lambda messages: "Done.")
    result = Agent(model, max_replans=0).run("What is in t.csv?", plan=plan)
    assert "hint=" in result.calls[0].output
    assert ('Read "1,200"' in result.plan[0].result, "hint" in result.plan[0].result) == (True, False)
