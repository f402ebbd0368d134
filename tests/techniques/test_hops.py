"""A question's second hop, and the reading of what code has found."""

from pathlib import Path

import pytest

from planact import Agent
from tests.techniques.office import FERRY, FERRY_QUESTION, found_for, prompt_of

ONLY_SEARCH = {"docs": ".", "tools": ["search_documents"]}


@pytest.mark.parametrize("tools", [None, ["search_documents"]])
def test_passage_that_shares_a_name_with_the_best_one_comes_before_those_with_more_of_the_words(medium, tools):
    found = found_for(medium, FERRY_QUESTION, FERRY, tools=tools)
    assert (found[:2], len(found)) == (["Petrel.txt", "Vik Marine.txt"], 3)


def test_name_that_many_files_have_leads_nowhere(medium):
    letters = {f"letter {n}.txt": f"Oster Yards sent letter {n}." for n in range(25)}
    assert found_for(medium, FERRY_QUESTION, FERRY | letters) == ["Petrel.txt", "Bakery.txt", "Tram.txt"]


def test_no_name_is_followed_from_a_passage_that_has_the_whole_question(medium):
    assert "Vik Marine.txt" not in found_for(medium, "When was the ferry built?", FERRY)


def test_files_that_the_question_names_keep_their_places(medium):
    found = found_for(medium, "Which was built first: Petrel, Tram or Bakery?", FERRY)
    assert found == ["Petrel.txt", "Bakery.txt", "Tram.txt"]


def test_reading_that_gives_up_is_followed_by_a_search_and_another_reading(medium):
    Path("hall.txt").write_text("The hall is run by Mira Holt.")
    Path("phones.txt").write_text("Mira Holt: 4410")
    medium.replies = ["It is run by Mira Holt. Her extension cannot be determined.", "4410 [2]"]
    result = Agent(**ONLY_SEARCH).run("What is the extension for the hall?")
    second = prompt_of(medium.requests[1])
    assert (result.status, "Mira Holt: 4410" in second, "search_documents" in second) == ("done", True, False)


@pytest.mark.parametrize(
    ("task", "told"), [("How many seats has the hall?", "No result"), ("大厅有几个座位？", "结果里没有")]
)
@pytest.mark.parametrize(("second", "status"), [("80 [1]", "done"), ("95 [1]", "partial")])
def test_reading_with_a_made_up_figure_is_corrected_in_the_same_short_prompt(medium, task, told, second, status):
    Path("hall.txt").write_text("The hall has 80 seats. 大厅有 80 个座位。", encoding="utf-8")
    medium.replies = ["95 [1]", second]
    assert Agent(**ONLY_SEARCH).run(task).status == status
    assert (told in prompt_of(medium.requests[1]), "search_documents" in prompt_of(medium.requests[1])) == (True, False)


def test_model_that_repeats_the_opening_search_is_asked_to_quote_from_it(small):
    Path("compost.txt").write_text("Compost costs 74 euros a bag.")
    small.replies = ['Action: search_documents(query="What does compost cost?")', "74 euros [1]."]
    result = Agent(docs=".").run("What does compost cost?")
    assert (len(result.calls), "quote what counts" in small.requests[1]["messages"][-1]["content"]) == (1, True)


@pytest.mark.parametrize(
    ("text", "task", "days"),
    [
        ("The hall opened on 26 June 2024.", "What weekday did the hall open on?", ["2024-06-26 is a Wednesday"]),
        ("大厅于2024年6月26日开业。", "大厅开业那天是星期几？", ["2024-06-26 is a Wednesday"]),
        ("The hall opened on 26 June 2024.", "What weekday was it 10 days after the hall opened?", []),
        ("The hall opened on 26 June 2024.", "When did the hall open?", []),
        ("Updated 3 March 2024. The hall is cleaned on Tuesdays.", "What weekday is the hall cleaned on?", []),
        ("大厅于2024年6月26日开业。", "大厅每周几次打扫？", []),
        ("The hall opened today, or on 31 June 2024, with 12 chairs 2024.", "What weekday did the hall open on?", []),
    ],
)
def test_day_of_the_week_is_worked_out_for_the_date_that_was_found(small, text, task, days):
    Path("hall.txt").write_text(text, encoding="utf-8")
    small.replies = ["That day."]
    assert [call.output for call in Agent(docs=".").run(task).calls[1:]] == days


def test_passage_that_has_as_much_of_the_question_as_the_best_one_keeps_its_place(medium):
    files = {
        "bought.txt": "The pump came from Oster Yards. The pump's warranty card is in the office.",
        "terms.txt": "Every pump has a warranty of 24 months.",
        "office.txt": "The warranty folder is on the shelf.",
        "letter.txt": "Oster Yards wrote in spring.",
    }
    assert "terms.txt" in found_for(medium, "How long is the warranty on the pump?", FERRY | files)


def test_copy_of_the_best_passage_does_not_take_its_place(medium):
    files = dict.fromkeys(["acme.txt", "bolt.txt"], "Notice is 30 days, sent to Oster Yards.")
    files["board.txt"] = "Acme put up a notice in the hall."
    assert "acme.txt" in found_for(medium, "How long is the notice for Acme?", files, tools=["search_documents"])


def test_chinese_reading_that_gives_up_gets_the_search(medium):
    Path("船.txt").write_text("青河号由东海船厂建造。", encoding="utf-8")
    Path("厂.txt").write_text("东海船厂：安小禾所立。", encoding="utf-8")
    medium.replies = ["由东海船厂建造，创办人无法确定。", 'Action: search_documents(query="东海船厂")', "安小禾 [2]。"]
    result = Agent(**ONLY_SEARCH).run("青河号的建造公司是谁创办的？")
    assert (result.status, result.sources[0].title) == ("done", "厂.txt")


@pytest.mark.parametrize("answer", ["According to Source [1], it has 80 seats.", "So the answer is Yes."])
def test_capitals_of_an_answers_own_wording_are_no_names(medium, answer):
    Path("hall.txt").write_text("The hall has 80 seats.")
    medium.replies = [answer]
    assert Agent(**ONLY_SEARCH).run("Has the hall enough seats?").usage.model_calls == 1


ROUNDS = {
    "spa.md": "# Lido Spa\n\nWe wash its bathrobes. It is on the Cobalt round.",
    "amber.md": "# Amber round\n\nMarek Lind drives it in a van, and parks at the mill.",
    "cobalt.md": "# Cobalt round\n\nYolanda Fair drives it in a van, and parks at the pier.",
    "slate.md": "# Slate round\n\nIdris Holt drives it in a van, and parks at the dock.",
    "fuel-cards.txt": "Fuel card numbers\n\nLind, Marek: 418\nFair, Yolanda: 953",
    "prices.md": "A fee is added to every job, and to every order.",
}


@pytest.mark.parametrize(
    ("task", "wanted"),
    [
        ("Which driver goes to the Lido Spa?", ["spa.md", "cobalt.md"]),
        ("What is the fuel card number for the bathrobes?", ["spa.md", "cobalt.md", "fuel-cards.txt"]),
        ("Name the owner of every van.", ["amber.md", "cobalt.md", "slate.md"]),
    ],
)
def test_opening_search_finds_each_passage_on_the_way_and_no_other(medium, task, wanted):
    assert found_for(medium, task, ROUNDS) == wanted


def test_what_the_model_tries_to_recall_is_searched_for(medium, office):
    medium.replies = ['Action: recall(query="Mira Holt")', "It is 4410."]
    last = Agent(**office).run("What is the rent of the dock?").calls[-1]
    assert (last.name, "4410" in last.output) == ("search_documents", True)


FARM = {
    "meadow.md": "# Meadow apiary\n\n38 hives behind the barn, on land belonging to Barnaby Quill.",
    "moor.md": "# Moor apiary\n\n17 hives above the lake, on land belonging to Sunita Raven.",
    "copse.md": "# Copse apiary\n\n26 hives along the wood, on land belonging to Honor Tregan.",
    "owners.txt": "Honor Tregan lives in Coombe. She likes a text.\n\nBarnaby Quill lives in Saltby. He has dogs.\n\n"
    "Sunita Raven lives in Ullerdale.\n\nThe rent is 3 jars a year for every hive.",
    "abbey-shop.md": "# Abbey Shop\n\nOur buyer there is Crispin Vane. Their jars have a gold label.",
    "moss-shop.md": "# Moss Shop\n\nOur buyer there is Tomasz Ilic. Their empty jars come back.",
    "sales.csv": "stockist,jars\n" + "Abbey Shop,4\nMoss Shop,7\n" * 30,
}


@pytest.mark.parametrize(
    ("task", "wanted"),
    [
        ("Which village is the farmer of the Meadow from?", ["meadow.md", "owners.txt"]),
        ("What is the yearly rent for all three apiaries?", ["meadow.md", "moor.md", "copse.md", "owners.txt"]),
    ],
)
def test_opening_search_follows_a_persons_name_and_knows_what_all_refers_to(medium, task, wanted):
    assert found_for(medium, task, FARM) == wanted


def test_sentences_that_say_the_same_of_different_people_are_cut_to_the_one_that_is_meant(medium):
    found_for(medium, "Where does Barnaby Quill live?", FARM)
    shown = prompt_of(medium.requests[0])
    assert ("Saltby" in shown, "3 jars" in shown, "Ullerdale" in shown) == (True, True, False)


def test_table_is_named_where_its_column_is_counted_and_no_passage_has_a_count(medium):
    found_for(medium, "How many jars has the shop of Crispin Vane bought?", FARM)
    assert "The table sales(stockist, jars) matches" in prompt_of(medium.requests[0])


@pytest.mark.parametrize(("shop", "is_doubted"), [("Kestrel Shop", True), ("Abbey Shop", False)])
def test_answer_from_the_file_of_a_namesake_is_doubted(medium, shop, is_doubted):
    Path("abbey-shop.md").write_text(FARM["abbey-shop.md"])
    medium.replies = ["Crispin Vane [1].", "It cannot be determined."]
    answer = Agent(docs=".").run(f"I forget our buyer at {shop}. Who is it?").answer
    assert ("cannot be determined" in answer) == is_doubted
