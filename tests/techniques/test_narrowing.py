"""What the model is shown of the opening search: the lines and the rows that the task leads to."""

from pathlib import Path

import pytest

from planact import Agent

ORDERS = "day,site,item,paid,euros\n" + "".join(
    f"2026-0{n % 6 + 1}-11,{['Pier', 'Dock', 'Mill'][n % 3]},{['desk lamp', 'rope'][n % 2]},"
    f"{['yes', 'no'][n % 5 > 2]},{n}\n"
    for n in range(60)
)


@pytest.fixture
def shown(medium, office):
    Path("vans.csv").unlink()
    Path("orders.csv").write_text(ORDERS)
    Path("phones.md").write_text("Phone numbers\n\nIvo Brandt: 4407\nMira Holt: 4410\nUna Frost: 4415")

    def run(task):
        medium.replies = ["Done."] * 4
        Agent(graph="react", **office).run(task)
        return medium.requests[0]["messages"][-1]["content"]

    return run


@pytest.mark.parametrize(
    ("task", "numbers"),
    [
        ("What is the phone number of Una Frost?", ["4415"]),
        ("What is the phone number of the pier's head?", ["4410"]),
        ("What is the phone number of Kit Lowe?", ["4407", "4410", "4415"]),
        ("Give all the phone numbers, starting with Una's.", ["4407", "4410", "4415"]),
        ("Whose phone number is higher than Ivo's?", ["4407", "4410", "4415"]),
        ("Whose phone number comes after Ivo Brandt's?", ["4407", "4410", "4415"]),
        ("Change Una's phone number to 4000.", ["4407", "4410", "4415"]),
    ],
)
def test_list_is_cut_to_the_lines_that_the_task_leads_to(shown, task, numbers):
    text = shown(task)
    assert [number for number in ("4407", "4410", "4415") if number in text] == numbers


def test_chinese_list_is_cut_too(shown):
    Path("分机.md").write_text("# 分机\n\n周远：分机号 801\n林岚：分机号 802\n何川：分机号 803", encoding="utf-8")
    text = shown("林岚的分机号是多少？")
    assert ("802" in text, "801" in text) == (True, False)


def test_table_in_a_passage_keeps_its_header(shown):
    Path("fairs.md").write_text("| Fair | Stand |\n|---|---|\n| Bern | Hall |\n| Graz | Tent |\n| Lund | Dome |")
    assert "| Fair | Stand |\n|---|---|\n| Graz | Tent |\n\n" in shown("Which stand do we have at Graz?")


def test_names_are_followed_through_four_passages(shown):
    Path("boats").mkdir()
    Path("harbour.md").write_text("The ferry to Skye is always the Petrel.")
    Path("boats/petrel.md").write_text("She is sailed by one team. Night shift has her.")
    shifts = {"Day": "Ivo Brandt", "Night": "Una Frost", "Spare": "Mira Holt"}
    Path("shifts.md").write_text("\n".join(f"{shift} shift has the skipper {who}." for shift, who in shifts.items()))
    text = shown("Which phone numbers reach the skipper who sails the ferry to Skye?")
    assert ("skipper Una Frost" in text, "Una Frost: 4415" in text, "Ivo" in text) == (True, True, False)


@pytest.mark.parametrize(
    ("task", "conditions"),
    [
        ("How many euros of orders did the dock have in March?", "site = 'Dock' AND month(day) = 3"),
        ("How many orders were there in May 2026?", "month(day) = 5 AND year(day) = 2026"),
        ("How many euros came from orders of lamps?", "item = 'desk lamp'"),
        ("How many euros came from paid orders?", "paid = 'yes'"),
        ("Count the orders of the mill and the dock.", "site IN ('Dock', 'Mill')"),
        ("How many orders came from the site whose head is Mira Holt?", "site = 'Pier'"),
        ("How many orders came in after March?", None),
        ("How many orders were not from the dock?", None),
        ("Count the orders, excluding the dock.", None),
        ("Which site had more orders than the dock?", None),
        ("How many orders were there in March last year?", None),
        ("How many orders were there in March of 2025?", "month(day) = 3 AND year(day) = 2025"),
        ("How many orders did the dock have during 2025?", "site = 'Dock' AND year(day) = 2025"),
        ("How many orders were there in 2025 and 2026?", None),
        ("How many orders have there been since 2025?", None),
        ("How many orders came from people who joined in 2025?", None),
        ("Which site had the orders that Mira Holt likes?", None),
        ("What share of the orders came from the dock?", None),
    ],
)
def test_matching_table_comes_with_its_columns_and_the_tasks_conditions(shown, task, conditions):
    where = f", WHERE {conditions}" if conditions else ""
    assert f"The table orders(day, site, item, paid, euros) matches{where}. Query" in shown(task)


def test_conditions_are_found_in_chinese(shown):
    Path("销售.csv").write_text("日期,城市,金额\n2026-03-02,杭州,3\n2026-04-02,宁波,4\n", encoding="utf-8")
    assert "WHERE 城市 = '杭州' AND month(日期) = 3。" in shown("杭州3月的销售金额是多少？")


@pytest.mark.parametrize(
    ("task", "has_prose"),
    [("How many euros were the orders of rope?", False), ("What rent is paid for the mill?", True)],
)
def test_prose_that_adds_nothing_to_a_table_is_left_out(shown, task, has_prose):
    assert ("# Yard" in shown(task)) == has_prose


def test_rule_on_a_value_of_the_table_is_kept_though_the_task_has_other_words(shown):
    Path("policy.md").write_text("A rope may cost up to 120.")
    assert "up to 120" in shown("What is the limit on orders of rope?")


def test_small_number_alone_names_no_table(shown):
    assert "table" not in shown("Is the rent of the ford due on the 11?")


def test_follow_up_is_searched_for_with_the_one_that_the_answer_named(medium, office):
    medium.replies, agent = ["It is the Ford.", "Done."], Agent(**office)
    result = agent.run("What is its rent?", thread=agent.run("Which of the yards is the cheapest?").thread)
    assert (result.calls[0].output.count("# Yard"), "480" in result.calls[0].output) == (1, True)
