"""A table that is short enough is read whole, and a model that gives up on it reads it again."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from planact import Agent
from tests.techniques.office import prompt_of

STOPS = [[f"Stop {n}", f"{6 + n // 6}:{n % 6}0", "Harbour line on the north side"] for n in range(24)]


def write(name, header, rows):
    Path(name).write_text("".join(f"{','.join(row)}\n" for row in [header, *rows]), encoding="utf-8")


def shown(server, task):
    server.replies = ["Done."] * 4
    Agent(graph="react", docs=".").run(task)
    _briefing, _, results = server.requests[0]["messages"][-1]["content"].partition("\n\n")
    return results


def test_rows_of_several_passages_are_one_source_with_one_header(medium, office):
    write("stops.csv", ["stop", "time", "route"], STOPS)
    text = shown(medium, "Which stop of the route comes after Stop 11?")
    assert "\n".join(["stops.csv (rows 2-25)", "stop | time | route", *map(" | ".join, STOPS)]) in text


def test_long_table_is_only_named(medium, office):
    write("stops.csv", ["stop", "time", "route"], STOPS * 5)
    text = shown(medium, "Which stop of the route comes after Stop 11?")
    assert ("stops(stop, time, route) matches" in text, "Harbour" in text) == (True, False)


def test_only_the_matching_sheet_is_shown(medium, office):
    book = Workbook()
    for title, rows in {"Tides": [["port", "tide"], ["Hull", 6]], "Fares": [["ticket", "fare"], ["Child", 2]]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("ferry.xlsx")
    text = shown(medium, "What is the fare of a child's ticket?")
    assert ("Child | 2" in text, "Hull" in text) == (True, False)
    assert "Hull" not in shown(medium, "Who came second?")


@pytest.mark.parametrize(("task", "hint"), [("Who came second?", "all the rows"), ("第二名是谁？", "全部行")])
def test_folder_of_one_table_needs_no_matching_word(medium, task, hint):
    write("race.csv", ["name", "seconds"], [["Ada", "51"], ["Bo", "53"]])
    text = shown(medium, task)
    assert ("Bo | 53" in text, hint in text) == (True, True)


def test_model_that_gives_up_after_a_bad_query_reads_the_rows_again(medium):
    write("race.csv", ["name", "seconds"], [["Ada", "51"], ["Bo", "53"]])
    medium.replies = ['Action: sql(query="SELECT place FROM race")', "It cannot be determined.", "Bo [1]."]
    result = Agent(docs=".").run("Who came second?")
    assert (result.answer, result.status, result.sources[0].title) == ("Bo [1].", "done", "race.csv")
    assert "SELECT place" not in prompt_of(medium.requests[-1])


@pytest.mark.parametrize(
    "call", ['search_documents(query="zebra")', "sql(query=\"SELECT km FROM vans WHERE site = 'Weir'\")"]
)
def test_giving_up_stands_after_a_look_that_could_have_found_it(medium, office, call):
    medium.replies = [f"Action: {call}", "It cannot be determined.", "910 euros."]
    assert Agent(**office).run("What is the rent of the weir?").answer == "It cannot be determined."


def test_giving_up_stands_where_the_file_that_the_task_names_is_missing(medium, office):
    medium.replies = ['Action: read_file(path="weir.md")', "It cannot be determined.", "910 euros."]
    assert Agent(**office).run("What is the rent in weir.md?").answer == "It cannot be determined."
