"""What a model is told when its SQL runs past the task."""

from pathlib import Path

import pytest

from planact import Agent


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
