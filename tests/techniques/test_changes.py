"""A change goes to the right record, no other change follows, and the run then ends as done."""

import pytest

from planact import Agent
from tests.techniques.office import Garden, last_said

PLOTS, MEMBERS = "Action: list_plots()", 'Action: find_members(name="Ada Lund")'
YES, NO = '{"verdict": "yes"}', '{"verdict": "no"}'


def let(plot, member="M-2"):
    return f'Action: let_plot(plot={plot}, member_id="{member}")'


def run(server, task, *replies):
    garden, server.replies = Garden(), [*replies, *["Final Answer: That is all."] * 4]
    return garden, Agent(tools=garden.tools).run(task)


def test_id_of_a_person_who_was_not_looked_up_is_refused(medium):
    garden, _ = run(medium, "Let plot 417 to Ada Lund.", PLOTS, let(417, "M-1"), MEMBERS, let(417))
    assert garden.changes == [("let", 417, "M-2")]
    assert "First call find_members" in last_said(medium, 2)


def test_id_that_the_user_gave_needs_no_look_up(medium):
    garden, _ = run(medium, "Let plot 417 to M-2, who is Ada Lund.", PLOTS, let(417))
    assert garden.changes == [("let", 417, "M-2")]


@pytest.mark.parametrize(
    ("words", "wrong", "right"),
    [("biggest empty", 417, 423), ("smallest empty", 423, 436), ("earliest freed", 423, 417), ("最大的空", 417, 423)],
)
def test_claim_that_a_record_is_the_outermost_of_its_kind_is_checked(medium, words, wrong, right):
    claim = f"Thought: The {words} plot is {wrong}.\n{let(wrong)}"
    garden, _ = run(medium, f"Let the {words} plot to M-2.", PLOTS, claim)
    assert f'{{"plot":{right}' in last_said(medium, -1)
    assert garden.changes == []


@pytest.mark.parametrize(
    ("task", "thought", "plot"),
    [
        ("Let the biggest empty plot to M-2.", "The biggest empty plot is 423.", 423),
        ("Let a plot to M-2, and keep the biggest.", "I keep the biggest, and let 417.", 417),
        ("Let the nearest empty plot to M-2.", "The nearest is 417.", 417),
        ("Let the biggest empty plot under 100 to M-2.", "The biggest is 417.", 417),
        ("Let the second biggest empty plot to M-2.", "The second biggest is 417.", 417),
    ],
)
def test_record_that_is_rightly_picked_is_changed(medium, task, thought, plot):
    garden, _ = run(medium, task, PLOTS, f"Thought: {thought}\n{let(plot)}")
    assert garden.changes == [("let", plot, "M-2")]


def test_record_that_shares_a_word_with_the_named_one_is_left_alone(medium):
    priced = []

    def list_plants() -> list[dict]:
        """List the plants."""
        return [{"plant_id": "P-1", "name": "Plum tree"}, {"plant_id": "P-2", "name": "Quince tree"}]

    def set_price(plant_id: str, price: float) -> str:
        """Set a plant's price."""
        priced.append(plant_id)
        return "Set."

    calls = [f'Action: set_price(plant_id="P-{n}", price=32)' for n in (1, 2)]
    medium.replies = ["Action: list_plants()", calls[0], YES, calls[1], YES, "Done."]
    Agent(tools=[list_plants, set_price]).run("Make the quince trees 32 pounds, they don't sell.")
    assert priced == ["P-2"]


def test_function_that_is_described_as_a_deed_is_not_taken_for_a_look_up(medium):
    garden, _ = run(medium, "Which plot is free for M-2?", PLOTS, let(417), '{"effect": "reads"}', NO, "Plot 417.")
    assert garden.changes == []


@pytest.mark.parametrize(
    ("task", "is_made"),
    [
        ("End the tenancy of plot 411. Tell me what it owes.", False),
        ("End the tenancy of plot 411. Then give 417 to M-2.", True),
        ("End the tenancy of plot 411, give 417 to M-2.", True),
        ("End the tenancy of plot 411 and hand 417 to M-2.", True),
    ],
)
def test_task_of_one_order_gets_no_other_change(medium, task, is_made):
    garden, _ = run(medium, task, PLOTS, MEMBERS, let(417), YES)
    assert bool(garden.changes) is is_made


@pytest.mark.parametrize("task", ["Let plot 417 to M-2.", "把 417 号地租给 M-2。"])
def test_model_that_repeats_its_change_is_asked_for_the_answer(medium, task):
    garden, result = run(medium, task, let(417), *[YES] * (not task.isascii()), let(417), YES)
    assert (result.status, len(result.calls), len(garden.changes)) == ("done", 1, 1)


@pytest.mark.parametrize("task", ["Let plots 417 and 423 to M-2.", "Let plots 417, 423 to M-2."])
def test_run_with_half_of_its_changes_is_not_done(medium, task):
    _, result = run(medium, task, *[let(417)] * 4)
    assert result.status == "partial"
    assert "made each change" not in str(medium.raw)


def test_run_goes_on_if_the_model_says_that_a_change_is_left(medium):
    garden, _ = run(medium, "Let the free plots to M-2.", PLOTS, *[let(417)] * 2, NO, let(423))
    assert len(garden.changes) == 2


def test_question_with_a_remark_is_answered_once_the_model_strays(medium):
    _, result = run(medium, "Which plot is the largest? I need its number.", PLOTS, "Action: compare_sizes()")
    assert result.status == "done"
    assert "work it out" in last_said(medium, -1)


def test_question_with_an_order_is_not_cut_short(medium):
    garden, _ = run(medium, "Who has plot 417? Give it to M-2.", PLOTS, PLOTS, let(417), YES)
    assert garden.changes == [("let", 417, "M-2")]
