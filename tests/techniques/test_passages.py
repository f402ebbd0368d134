"""How the opening search's passages are shown, and what may be made of their figures."""

from pathlib import Path

import pytest

from planact import Agent
from tests.techniques.office import found_for, last_said, prompt_of

SITES = {
    "kiln": ("the beds", "24 March 2031"),
    "heron": ("the bees", "2 May 2034"),
    "weir": ("the orchard", "1 June 2036"),
}


@pytest.fixture
def sites():
    Path("sites").mkdir()
    for name, (feature, day) in SITES.items():
        code = " The gate code is 4826." * (name == "heron")
        Path(f"sites/{name}.md").write_text(f"This site of ours has {feature}.{code} Our lease runs out on {day}.")
    Path("rents.md").write_text("A full plot is 96 pounds a year. Pensioners get 15% off, and water is 50p a day.")
    Path("sales.csv").write_text("item,total\nCompost,7\nMulch,5\n")


def ask(server, task, *replies, **settings):
    server.replies = [*replies, *["Final Answer: That is all."] * 3]
    return Agent(docs=".", graph="react", **settings).run(task)


@pytest.mark.parametrize("task", ["What does a full plot cost?", "full plot 一年多少钱？"])
def test_task_is_read_once_and_after_the_passages(medium, sites, task):
    result = ask(medium, task, "Final Answer: 96 pounds [1].")
    assert prompt_of(medium.requests[0]).count(task) == 1
    assert last_said(medium, 0).index("96 pounds") < last_said(medium, 0).index(task)
    assert result.sources[0].title == "rents.md"


def test_later_step_only_adds_to_the_prompt(medium, sites):
    ask(medium, "What does a full plot cost in two years?", 'Action: calculator(expression="96 * 2")')
    assert prompt_of(medium.requests[1]).startswith(prompt_of(medium.requests[0]))


def test_long_passages_leave_the_task_whole_in_a_small_window(medium, sites):
    Path("rules.md").write_text("Sheds need consent. " + "A shed stands clear of the path. " * 200)
    assert ask(medium, "What do sheds need?", context_window=2048).status == "done"
    assert "What do sheds need?" in prompt_of(medium.requests[0])


@pytest.mark.parametrize(("end", "day"), [("first", "24 March 2031"), ("last", "1 June 2036")])
def test_outermost_date_is_pointed_out(medium, sites, end, day):
    ask(medium, f"Which of our sites has the lease that runs out {end}?")
    assert f"Of these dates, {day}" in last_said(medium, 0)
    assert "do not use sql" in last_said(medium, 0)


def test_period_is_no_end_of_an_order(medium, sites):
    ask(medium, "Which of our sites has a lease that runs out next year?")
    assert "Of these dates" not in last_said(medium, 0)


@pytest.mark.parametrize(
    ("expression", "runs"),
    [("96 * 0.35", False), ("96 + 45", False), ("96 * 0.85", True), ("96 * 15 / 100", True), ("96 + 0.5 * 365", True)],
)
def test_calculator_takes_only_figures_that_were_found(medium, sites, expression, runs):
    result = ask(medium, "What does a pensioner pay for a full plot?", f'Action: calculator(expression="{expression}")')
    assert (len(result.calls) == 2) is runs


def test_figure_that_the_model_holds_to_is_let_through(medium, sites):
    result = ask(medium, "What is a full plot in euros?", *['Action: calculator(expression="96 * 1.17")'] * 2)
    assert result.calls[-1].output == "112.32"


def test_answer_that_is_worded_like_a_result_loses_the_label_and_the_task(medium, sites):
    task = "What does a full plot cost?"
    assert ask(medium, task, f"Observation: It is 96 pounds.\n\nQuestion: {task}").answer.startswith("It is 96 pounds.")


def test_figure_of_another_file_than_the_one_that_the_model_settled_on_is_corrected(medium, sites):
    hop = 'Thought: The orchard is at Weir.\nAction: search_documents(query="gate code")'
    result = ask(medium, "What is the gate code of the site with the orchard?", hop, "Final Answer: It is 4826.")
    assert "4826" not in result.answer


def test_kind_of_answer_that_is_asked_for_matches_no_column(medium, sites):
    Path("sales.csv").write_text("date,total\n2026-01-02,7\n2026-01-03,5\n")
    ask(medium, "What date does the lease of the site with the bees run out?")
    assert "sales(" not in last_said(medium, 0)


def test_model_that_reads_a_file_again_in_place_of_writing_is_asked_for_the_lines(small, sites):
    reads = ['Action: read_file(path="rents.md")'] * 2
    ask(small, "Save the rent of a full plot as rent.txt.", *reads, '{"lines": ["96"]}', approval="allow")
    assert Path("rent.txt").read_text() == "96\n"


@pytest.mark.parametrize(
    ("query", "is_run"),
    [
        ("SELECT km FROM vans WHERE site = 'Pier'", False),
        ("SELECT sum(km) FROM vans WHERE site = 'Pier'", True),
        ("SELECT km AS head FROM vans WHERE site = 'Pier'", True),
        ("SELECT km FROM vans WHERE site = 'Mira Holt'", True),
    ],
)
def test_first_query_that_only_lists_rows_of_a_table_that_did_not_match_is_sent_back(medium, office, query, is_run):
    medium.replies = [f'Action: sql(query="{query}")', "Mira Holt."]
    assert len(Agent(**office).run("Who is the head of the pier?").calls) == 1 + is_run


def test_count_in_a_question_does_not_outweigh_its_topic(medium):
    files = {
        "fobs.txt": "Each holder gets two fobs.",
        "keys.txt": "There are two keys.",
        "gates.txt": "We have two gates.",
        **{f"mail {n}.txt": f"Dear all, we can do the dredging of it for {n}, all in." for n in (900, 700, 800)},
    }
    assert found_for(medium, "What did the two dredging firms say?", files) == list(files)[3:]


def test_number_that_names_a_thing_keeps_its_weight(medium):
    files = {f"{n}.txt": "Permit 17 will expire in May." for n in "abc"} | {"d.txt": "Permit 482 ends in June."}
    assert found_for(medium, "When does permit 482 expire?", files)[0] == "d.txt"


@pytest.mark.parametrize(
    ("task", "is_written"), [("Put the pier's rent in rent.txt.", True), ("Make a summary of rent.txt.", False)]
)
def test_model_that_looks_for_the_file_that_it_is_to_write_is_asked_for_the_lines(medium, office, task, is_written):
    looks = ['Action: read_file(path="rent.txt")', 'Action: list_directory(path="rent")']
    medium.replies = [*looks, '{"lines": ["910"]}', "Done.", "Done."]
    Agent(**office, graph="react").run(task)
    assert Path("rent.txt").exists() == is_written


def test_prose_with_the_names_of_a_short_table_is_shown_beside_it(medium):
    files = {
        "people.md": "The caretaker is Ines Dahl. The treasurer is Omar Reid.",
        "phones.csv": "name,phone\nInes Dahl,555 0142\nOmar Reid,555 0177\n",
    }
    assert found_for(medium, "What is the caretaker's phone number?", files) == list(files)
