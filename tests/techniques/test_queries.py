"""What a model is told when its SQL runs past the task."""

from pathlib import Path

import pytest

from planact import Agent
from tests.techniques.office import prompt_of


def output_of(server, office, task, query):
    server.replies = [f'Action: sql(query="{query}")', "Done."]
    return Agent(graph="react", **office).run(task).calls[-1].output


@pytest.mark.parametrize(
    ("task", "query", "hint"),
    [
        ("How many km did the vans of the dock drive?", "SELECT sum(km) FROM vans", "site = 'Dock'"),
        ("杭州一共卖了多少？", "SELECT sum(金额) FROM 销售", "城市 = '杭州'"),
        ("How many km did the vans of the dock drive?", "SELECT sum(km) FROM vans WHERE site = 'Dock'", None),
        ("How many km did the vans of the dock drive?", "SELECT site, sum(km) FROM vans GROUP BY 1", None),
        ("How many km did the dock and the pier drive?", "SELECT sum(km) FROM vans", None),
        ("How many km did the vans drive?", "SELECT sum(km) FROM vans", None),
    ],
)
def test_total_that_ignores_a_value_of_the_task_comes_with_the_filter(medium, office, task, query, hint):
    Path("销售.csv").write_text("城市,金额\n杭州,3\n宁波,4\n杭州,5\n", encoding="utf-8")
    output = output_of(medium, office, task, query)
    assert output.partition("run it again with ")[2] == (f"{hint}." if hint else "")


def test_query_on_a_document_is_sent_back_to_its_passages(medium, office):
    output = output_of(medium, office, "What is Mira Holt's number?", "SELECT * FROM phones")
    assert "phones.md is text, not a table" in output


@pytest.mark.parametrize(("columns", "sums"), [("km, km * 2 AS back", "sum(km) = 780; sum(back) = 1560"), ("*", "")])
def test_many_rows_of_nothing_but_numbers_come_with_their_sums(medium, office, columns, sums):
    output = output_of(medium, office, "How far did the vans go?", f"SELECT {columns} FROM vans")
    assert output.partition("Together: ")[2] == sums


def test_table_may_be_called_by_its_folder_and_its_name(medium, office):
    Path("vans.csv").rename("yards/vans.csv")
    assert "= 780" in output_of(medium, office, "How far did the vans go?", "SELECT sum(km) FROM yards_vans")


def test_query_that_is_repeated_leads_to_an_answer(medium, office):
    medium.replies = [*['Action: sql(query="SELECT sum(km) FROM vans")'] * 2, "780 km."]
    result = Agent(**office).run("How many km did the vans drive?")
    assert (result.answer, [call.name for call in result.calls].count("sql")) == ("780 km.", 1)


@pytest.mark.parametrize(
    ("task", "is_sent_back"), [("Who is Mira Holt?", True), ("How many km did the vans go?", False)]
)
def test_failed_query_leads_back_to_the_passages_if_no_table_matched(medium, office, task, is_sent_back):
    medium.replies = ['Action: sql(query="SELECT head FROM vans")', "So it is."]
    Agent(**office).run(task)
    assert ("No table matched the task" in prompt_of(medium.requests[1])) == is_sent_back
