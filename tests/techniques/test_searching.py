from pathlib import Path

import pytest

from planact import Agent
from tests.services import Services
from tests.techniques.office import prompt_of


def test_documents_are_searched_for_the_question_before_the_first_model_call(small):
    Path("keeper.txt").write_text("Ada keeps the lighthouse.")
    small.replies = ["Final Answer: Ada"]
    result = Agent(docs=".", max_steps=1).run("Who keeps the lighthouse?")
    assert (result.status, result.usage.model_calls, result.sources[0].title) == ("done", 1, "keeper.txt")


def test_only_a_plans_step_is_searched_for_on_the_web_unasked(small):
    small.replies = ["Final Answer: Hello.", "Final Answer: 26,000", "26,000"]
    with Services() as web:
        web.hits("bears", ("Bears", "https://example.test/", "26,000 bears remain."))
        agent = Agent(**web.settings)
        assert agent.run("Greet the bears.").calls == []
        assert agent.run("Study it.", plan=[{"id": "a", "task": "How many bears?"}]).sources[0].title == "Bears"


@pytest.mark.parametrize("task", ["Who keeps the lighthouse?", "谁看守灯塔？"])
@pytest.mark.parametrize(("tools", "offers_tools"), [(["search_documents"], False), (None, True)])
def test_passages_are_read_without_tools_where_there_is_only_a_search(small, task, tools, offers_tools):
    Path("keeper.txt").write_text("Ada keeps the lighthouse. 阿达看守灯塔。", encoding="utf-8")
    small.replies = ["Ada [1]"]
    result = Agent(docs=".", tools=tools).run(task)
    assert ("search_documents" in prompt_of(small.requests[0]), result.sources[0].title) == (offers_tools, "keeper.txt")


def test_greeting_is_not_searched_for(medium, office):
    medium.replies = ["Hello."]
    assert Agent(**office).run("Hello!").calls == []


@pytest.mark.parametrize("mode", ["auto", "native"])
@pytest.mark.parametrize("task", ["Give me the gist of these files.", "这些文件讲了什么？"])
def test_model_is_told_the_files_and_each_tables_columns_and_values(medium, office, mode, task):
    Path(".env").write_text("KEY=1")
    medium.replies = ["Yards."]
    Agent(mode=mode, graph="react", **office).run(task)
    prompt = prompt_of(medium.requests[0])
    assert all(
        part in prompt for part in ("yards/ (dock.md", "vans (vans.csv, 40 rows)", "'Pier'", "km (number 0 to 39")
    )
    assert ".env" not in prompt


def test_briefing_stays_short_for_thousands_of_files(medium):
    for n in range(3000):
        Path(f"f{n % 300}").mkdir(exist_ok=True)
        Path(f"f{n % 300}/note {n}.txt").touch()
    medium.replies = ["Hello."]
    Agent(workspace=".").run("Hello")
    briefing = medium.requests[0]["messages"][-1]["content"]
    assert (len(briefing) < 800, "(3000)" in briefing) == (True, True)


def test_current_folder_is_described_only_once_the_task_names_a_file(medium, office):
    medium.replies = ["Hello.", "Vans."]
    Agent().run("Hello")
    Agent().run("What is in vans.csv?")
    assert ["km (number" in prompt_of(request) for request in medium.requests] == [False, True]


def test_two_tasks_share_all_of_the_prompt_before_the_task(medium, office):
    medium.replies = ["Hello.", "Bye."]
    for task in ("Hello", "Goodbye" * 100):
        Agent(**office).run(task)
    first, second = map(prompt_of, medium.requests)
    assert second.startswith(first.removesuffix("Hello"))


def test_table_is_named_and_not_quoted_and_does_not_drown_the_prose(medium, office):
    medium.replies = ["Action: search_documents(query='km')", "Done."]
    about_the_pier, about_km = Agent(**office).run("What is the Pier like?").calls
    assert about_the_pier.output.startswith("[1] yards/pier.md")
    assert about_km.output.splitlines()[0] == "Rows of vans.csv match. Query that table with sql."


def test_second_search_shows_only_its_new_passages(medium, office):
    medium.replies = ["Action: search_documents(query='Mira Holt')", "Extension 4410 [2]."]
    result = Agent(**office).run("How do I ring the head of the pier?")
    latest = medium.requests[1]["messages"][-1]["content"]
    assert ("4410" in latest, "# Yard" in latest, result.sources[0].title) == (True, False, "phones.md")


@pytest.mark.parametrize("queries", [["What covers the pier?"], ["pier roof", "pier tiles"]])
def test_search_that_brings_nothing_new_leads_to_an_answer(medium, office, queries):
    medium.replies = [*(f"Action: search_documents(query='{query}')" for query in queries), "It cannot be determined."]
    result = Agent(**office).run("What covers the pier?")
    assert (result.status, result.answer, len(result.calls)) == ("done", "It cannot be determined.", len(queries))


def test_forced_answer_is_asked_for_at_the_end_of_the_cached_prompt(medium, office):
    medium.replies = ["Action: calculator(910 * 12)", "10920"]
    assert Agent(max_steps=1, **office).run("What does the pier cost a year?").stop_reason == "max_steps"
    assert prompt_of(medium.requests[1]).startswith(prompt_of(medium.requests[0]))


@pytest.mark.parametrize(
    ("first", "then", "wanted"),
    [
        ("Who heads the Pier?", "And what is its rent?", "yards/pier.md"),
        ("What is the rent of the Pier?", "If we took 3, what would we pay?", "yards/pier.md"),
        ("东仓库在哪里？", "它有多大？", "东仓库.md"),
    ],
)
def test_follow_up_is_searched_for_with_its_subject(medium, office, first, then, wanted):
    medium.replies, agent = ["Done.", "Done."], Agent(**office)
    assert agent.run(then, thread=agent.run(first).thread).calls[0].output.startswith(f"[1] {wanted}")


def test_follow_up_that_finds_nothing_alone_is_searched_for_with_the_question_before(medium, office):
    medium.replies, agent = ["Done.", "Done."], Agent(**office)
    calls = agent.run("Per quarter, please.", thread=agent.run("What is the rent of the Pier?").thread).calls
    assert calls[-1].output.startswith("[1] yards/pier.md")


def test_follow_up_with_a_subject_of_its_own_is_searched_for_alone(medium, office):
    medium.replies, agent = ["Done.", "Done."], Agent(**office)
    result = agent.run("Who heads the Dock?", thread=agent.run("Who heads the Pier?").thread)
    assert result.calls[0].args == {"query": "Who heads the Dock?"}


@pytest.mark.parametrize("task", ["List each room with its seats.", "Which room has the most seats?"])
def test_question_on_each_of_a_kind_gets_every_file_of_that_folder(medium, office, task):
    Path("rooms").mkdir()
    texts = ["It has 8 seats.", "Seats: 12, on two benches.", "Thirty seats, a stage.", "Sleeps six.", "Standing only."]
    for n, text in enumerate(texts):
        Path(f"rooms/{n}.md").write_text(text)
    medium.replies = ["Done."]
    found = Agent(graph="react", **office).run(task).calls[0].output
    assert all(text in found for text in texts)


def test_task_that_may_be_a_report_is_sorted_at_the_end_of_the_loops_own_prompt(medium, office):
    medium.replies = ['{"kind": "list"}', "Done."]
    assert Agent(**office).run("List all the yards.").plan == []
    sorting, answering = (request["messages"] for request in medium.requests)
    assert sorting[:-2] == answering[: len(sorting) - 2] != []


def test_table_is_named_for_a_value_that_no_passage_has(medium, office):
    Path("sales.csv").write_text("paid,sum\n" + "cash,5\n" * 900)
    medium.replies = ["Done."]
    assert "Rows of sales.csv match" in Agent(**office).run("What rent did Mira Holt pay in cash?").calls[0].output


@pytest.mark.parametrize(
    ("task", "is_told"), [("Put the pier's rent in rent.txt.", True), ("Summarize the pier's rent.txt.", False)]
)
def test_model_is_told_to_write_a_new_file_at_once(medium, office, task, is_told):
    medium.replies = ["Done.", "No.", "Done."]
    Agent(**office).run(task)
    assert ("write all of rent.txt in one call" in prompt_of(medium.requests[0])) == is_told


def test_model_that_gives_up_when_the_tasks_words_match_nothing_is_sent_to_try_others(medium, office):
    medium.replies = ["It cannot be determined.", 'Action: search_documents(query="pier rent")', "910 euros [1]."]
    Path("history.md").write_text("The firm is old. " * 400)
    result = Agent(**office).run("What does the jetty cost us?")
    assert (result.status, "other words" in medium.requests[1]["messages"][-1]["content"]) == ("done", True)


@pytest.mark.parametrize("task", ["What does the jetty cost us?", "码头要花多少钱？"])
def test_small_folder_is_read_whole_where_no_word_of_a_question_is_in_it(medium, office, task):
    Path(".env").write_text("KEY=secret")
    medium.replies = ["910 euros."]
    result = Agent(**office).run(task)
    assert [source.title for source in result.sources] == ["yards/pier.md"]
    assert result.calls[0].output.count("] yards/") == 5
    assert not {"secret", "vans.csv"} & set(result.calls[0].output.replace("=", " ").split())


def test_small_folder_is_not_read_whole_for_a_greeting(medium, office):
    medium.replies = ["Good morning."]
    assert "yards/" not in Agent(**office).run("Good morning, friend.").calls[0].output


def test_one_of_a_kind_gets_none_of_its_look_alikes(medium, office):
    medium.replies = ["910 euros."]
    output = Agent(graph="react", **office).run("One of the yards has a head. What is all its rent?").calls[0].output
    assert output.count("] yards/") == 1


def test_choice_among_a_kind_gets_that_folder_though_another_file_has_its_words(medium, office):
    Path("rounds.md").write_text("# Who comes first\n\nThe baker comes first.")
    medium.replies = ["The ford."]
    assert Agent(**office).run("Which of our rented yards comes first?").calls[0].output.count("] yards/") == 5


@pytest.mark.parametrize("correction", ["Sorry, I meant the dock.", "不对，我是说 dock。"])
def test_correction_is_shown_with_the_question_that_it_amends(medium, office, correction):
    medium.replies, agent = ["910 euros.", "720 euros."], Agent(**office)
    for task in ("What is the rent of the pier?", correction):
        agent.run(task, thread="t")
    assert medium.requests[-1]["messages"][-1]["content"].endswith(f"What is the rent of the pier? {correction}")


@pytest.mark.parametrize(
    ("answer", "is_doubted"),
    [
        ("The dock, at 910 euros.", True),
        ("The pier, at 910 euros.", False),
        ("The pier is 910, above the dock.", False),
    ],
)
def test_figure_of_one_file_is_not_given_under_the_name_of_a_like_one(medium, office, answer, is_doubted):
    medium.replies = [answer, "The pier."]
    result = Agent(**office).run("Which of the yards has the highest rent?")
    assert (result.answer == "The pier.") == is_doubted


@pytest.mark.parametrize(
    ("task", "is_told"), [("Which site drove the most km?", True), ("Which site drove the most km in one trip?", False)]
)
@pytest.mark.parametrize("ranking", ["GROUP BY site ORDER BY max(km)", "ORDER BY km"])
def test_largest_row_is_not_taken_for_a_total(medium, office, task, is_told, ranking):
    query = f"SELECT site FROM vans {ranking} DESC LIMIT 1"
    medium.replies = [f'Action: sql(query="{query}")', "The pier."]
    assert ("GROUP BY site ORDER BY sum(km) DESC" in Agent(**office).run(task).calls[-1].output) == is_told


def test_task_on_a_named_table_is_no_report_whatever_its_commas(medium, office):
    medium.replies = ["Nothing."]
    Agent(**office).run("I need the km of all yards, in total, and soon. It is in vans.csv.")
    assert len(medium.requests) == 1


def test_text_is_dictated_where_the_call_that_writes_it_has_the_wrong_arguments(small, office):
    wrong = 'Action: write_file(path="rent.txt", old_text="a", new_text="b")'
    small.replies = [wrong, '{"lines": ["910 euros"]}', "Done."]
    Agent(**office).run("Save the rent of the pier as rent.txt.")
    assert Path("rent.txt").read_text() == "910 euros\n"


def test_model_that_repeats_the_opening_search_gets_one_for_the_name_that_it_found(medium, office):
    Path("phones.md").write_text("Holt: 4410")
    task = "How do I ring the pier's head?"
    medium.replies = [f'Thought: It is Mira Holt.\nAction: search_documents(query="{task}")', "4410."]
    assert "4410" in Agent(**office).run(task).calls[1].output


def test_table_is_not_named_where_a_passage_has_all_that_is_asked(medium, office):
    medium.replies = ["Done."]
    assert "vans.csv" not in Agent(**office).run("What is the pier's rent?").calls[0].output


@pytest.fixture
def fleet(office):
    Path("builders").mkdir()
    Path("heron.md").write_text("The Heron is our tug, under captain Ivo Brandt. She came from Stave Marine.")
    Path("builders/stave-marine.md").write_text("The slip is at Kiel, and a hull takes them ten months.")
    Path("builders/tug-works.md").write_text("The slip is at Hull, and a tug takes them six months.")
    Path("members.md").write_text("Ivo Brandt belongs to the North Pilots.")
    Path("unions.md").write_text("# Unions\n\nThe North Pilots meet at Emden.")
    return office


def test_file_that_the_best_passage_names_takes_the_place_of_its_look_alike(medium, fleet):
    medium.replies = ["Kiel."]
    found = Agent(**fleet).run("In which town was our tug Heron built?").calls[0].output
    assert ("Kiel" in found, "at Hull" in found) == (True, False)


def test_passage_that_joins_two_others_is_found_without_a_word_of_the_question(medium, fleet):
    medium.replies = ["Emden."]
    assert "belongs to" in Agent(**fleet).run("Where does the union of the Heron's captain meet?").calls[0].output


def test_model_that_gives_up_after_a_failed_call_gets_a_search_for_the_name_that_it_found(medium, office):
    Path("phones.md").write_text("Holt: 4410")
    medium.replies = ['Action: sql(query="SELECT * FROM phones")', "That is Mira Holt. Not found.", "4410."]
    assert "4410" in Agent(**office).run("How do I ring the pier's head?").calls[2].output


@pytest.mark.parametrize(("total", "is_told"), [("sum(2 * 0.3)", True), ("sum(km * 0.3)", False), ("sum(1)", False)])
def test_sum_that_names_no_column_says_that_it_counts_rows(medium, office, total, is_told):
    medium.replies = [f'Action: sql(query="SELECT {total} FROM vans")', "Done."]
    output = Agent(**office).run("What did the driving cost?").calls[-1].output
    assert ("multiply by a column: km" in output) == is_told


@pytest.mark.parametrize(
    ("task", "wanted"),
    [
        ("What depth of water does the Tern need?", "tern"),
        ("Tern: what depth of water?", "tern"),
        ("what depth of water does the tern need", "tern"),
        ("What depth of water does the Skua need?", "skua"),
    ],
)
def test_item_that_is_silent_on_a_topic_gets_no_figure_of_a_look_alike(medium, office, task, wanted):
    Path("boats").mkdir()
    for name, more in {"Tern": "", "Skua": " She needs a depth of 2 m of water.", "Auk": " Water depth: 3 m."}.items():
        text = f"# The {name}\n\nShe is hired by the day, with a skipper and fuel, from the north quay.{more}"
        Path(f"boats/{name.lower()}.md").write_text(text)
    medium.replies = ["It cannot be determined."]
    found = Agent(**office).run(task).calls[0].output
    assert [name for name in ("tern", "skua", "auk") if f"boats/{name}.md" in found] == [wanted]
