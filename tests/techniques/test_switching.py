"""Each technique has an effect that shows with `auto`, and is gone when that one technique is switched off."""

import json
from pathlib import Path

import pytest

from planact import Agent, PlanactError, tool
from planact.result import Source
from planact.techniques.presets import known
from planact.testing import ScriptedModel
from tests.techniques.office import (
    FERRY,
    FERRY_QUESTION,
    Garden,
    Laundry,
    Loans,
    found_for,
    list_parts,
    order_part,
    prompt_of,
)

EFFECTS = {}


def effect(function):
    EFFECTS[function.__name__] = function
    return function


def tide(port: str) -> str:
    """Look up the high water of a port."""
    return "06:10"


def ask_documents(server, settings, tools=("search_documents",)):
    for n in range(5):
        Path(f"{n}.txt").write_text(f"Keeper {['Ada', 'Bo', 'Cy', 'Di', 'Ed'][n]} keeps the lighthouse{' well' * n}.")
    server.replies = ["Ada"] * 3
    return Agent(docs=".", tools=list(tools), **settings).run("Who keeps the lighthouse?")


@effect
def text_mode(server, **settings):
    server.replies = ["Hi."]
    Agent(tools=["calculator"], **settings).run("Hello")
    return not server.requests[-1]["tools"]


@effect
def native_first_call(server, **settings):
    server.replies = ["Hi."]
    Agent(tools=[tide], **settings).run("Hello")
    return bool(server.requests[-1]["tools"])


@effect
def declining(server, **settings):
    server.replies = ["", "Paris."]
    Agent(tools=[tide], **settings).run("What is the capital of France?")
    return "tide" not in server.raw[-1]


@effect
def worked_examples(server, **settings):
    server.replies = ["Hi."]
    Agent(tools=["calculator"], **settings).run("Hello")
    return "481 * 36" in prompt_of(server.requests[-1])


@effect
def arithmetic_checks(server, **settings):
    server.replies = ["47 * 19 = 883", "893"]
    return Agent(tools=["calculator"], **settings).run("How many eggs are in 47 boxes of 19?").answer == "893"


@effect
def opening_search(server, **settings):
    return [call.name for call in ask_documents(server, settings).calls] == ["search_documents"]


@effect
def few_passages(server, **settings):
    return ask_documents(server, settings).calls[0].output.count("keeps") == 3


@effect
def reading(server, **settings):
    ask_documents(server, settings)
    return "search_documents" not in server.raw[-1]


@effect
def reports(server, **settings):
    Path("hall.txt").write_text("The hall seats 80 guests.")
    server.replies = ["The hall seats 80 guests."] * 12
    return "\n## " in Agent(docs=".", **settings).run("Write a report on hall.txt.").answer


@effect
def looser_lookups(server, **settings):
    def find_parts(name: str) -> list[str]:
        """Find parts by name."""
        return ["H-1"] * (name == "hinge")

    server.replies = ['Action: find_parts(name="hinges")', "That is all."]
    return "H-1" in Agent(tools=[find_parts], **settings).run("Do we have hinges?").calls[-1].output


@effect
def task_reminder(server, **settings):
    ask_documents(server, settings, ["search_documents", tide])
    return prompt_of(server.requests[-1]).endswith("Question: Who keeps the lighthouse?")


@effect
def question_plans(server, **settings):
    server.replies = ['{"steps": ["Who sells tea?"]}', "Bo.", "Bo."]
    Agent(graph="plan_execute", tools=["calculator"], **settings).run("Study tea.")
    return server.requests[-3]["format"]["properties"]["steps"]["items"] == {"type": "string"}


@effect
def remembered_facts(server, **settings):
    server.replies = ['Action: remember(fact="My cat is called Miso.")', "Noted.", "Miso."]
    agent = Agent(tools=["remember", "recall"], **settings)
    agent.run("Remember that my cat is called Miso.")
    agent.run("What is my cat called?")
    return "Miso" in prompt_of(server.requests[-1])


def ask_office(server, settings, task, *replies):
    server.replies = [*replies, *["Final Answer: Done."] * 3]
    return Agent(docs=".", **settings).run(task)


@effect
def briefing(server, **settings):
    ask_office(server, settings, "Hello")
    return "vans.csv" in prompt_of(server.requests[-1])


@effect
def few_tools(server, **settings):
    ask_office(server, settings, "Hello")
    return "query_table(" not in prompt_of(server.requests[-1])


@effect
def step_examples(server, **settings):
    ask_office(server, settings, "Hello")
    return "rye bread" in prompt_of(server.requests[-1])


@effect
def further_hops(server, **settings):
    reply = "The pier is run by Mira Holt. Her extension cannot be determined."
    return len(ask_office(server, settings, "How do I ring the head of the pier?", reply).calls) == 2


@effect
def each_item(server, **settings):
    loans, server.replies = Loans(), ['Action: list_loans(member="Mira")', "Action: renew_loan(71)", *["Yes."] * 3]
    Agent(tools=loans.tools, **settings).run("Renew all of Mira's overdue loans.")
    return loans.renewed == [71, 93, 97]


@effect
def focused_search(server, **settings):
    return ask_office(server, settings, "What rent do the yards cost?").calls[0].output.count("# Yard") == 5


@effect
def call_checks(server, **settings):
    loans, server.replies = Loans(), ["Action: renew_loan(loan_id=71)", "Which loan?"]
    Agent(tools=loans.tools, **settings).run("Renew my loan.")
    return loans.renewed == []


@effect
def answer_checks(server, **settings):
    return ask_office(server, settings, "What is the rent of the pier?", "It is 999 euros.").answer == "Done."


@effect
def follow_ups(server, **settings):
    server.replies = ['Action: list_loans(member="Mira")', "Three.", "The atlas."]
    agent = Agent(tools=Loans().tools, **settings)
    agent.run("Which is the oldest?", thread=agent.run("How many loans has Mira?").thread)
    return "Sea atlas" in prompt_of(server.requests[-1])


@effect
def matching_lines(server, **settings):
    Path("phones.md").write_text("Ivo Brandt: 4407\nMira Holt: 4410\nUna Frost: 4415")
    ask_office(server, settings, "What is Mira Holt's number?")
    return "4407" not in prompt_of(server.requests[-1])


@effect
def table_hints(server, **settings):
    ask_office(server, settings, "How many km did the vans of the dock drive?")
    return "WHERE site = 'Dock'" in prompt_of(server.requests[-1])


@effect
def small_tables(server, **settings):
    Path("tides.csv").write_text("port,tide\nHull,06:10\nLeith,07:25\n")
    ask_office(server, settings, "Which port has its tide after Hull?")
    return "Leith | 07:25" in prompt_of(server.requests[-1])


@effect
def small_folders(server, **settings):
    return "910" in ask_office(server, settings, "What does the jetty cost us?").calls[0].output


@effect
def guided_calls(server, **settings):
    server.replies = [*["Action: list_parts()"] * 2, '{"part_code": "H-4"}', "Done."]
    calls = Agent(tools=[list_parts, order_part], **settings).run("Order a brass hinge.").calls
    return calls[-1].output == "Ordered H-4."


@effect
def second_look(server, **settings):
    replies = 'Action: recall(query="pier")', "It cannot be determined.", "910 euros."
    return ask_office(server, settings, "What is the rent of the pier?", *replies).answer == "910 euros."


@effect
def dictation(server, **settings):
    Path("rent.txt").unlink(missing_ok=True)
    ask_office(
        server, settings | {"approval": "allow"}, "Put the pier's rent in rent.txt.", "910", '{"lines": ["910"]}'
    )
    return Path("rent.txt").exists()


@effect
def comparisons(server, **settings):
    loans = Loans()
    server.replies = ['Action: list_loans(member="Mira")', "Action: renew_loan(71)", "Yes.", '{"figure": 71}', "No."]
    Agent(tools=loans.tools, **settings).run("Renew Mira's atlas if its id is over 80.")
    return loans.renewed == []


@effect
def tallies(server, **settings):
    server.replies = ['Action: list_loans(member="Mira")', "Three."]
    Agent(tools=Loans().tools, **settings).run("How many of Mira's loans are overdue?")
    return "Of these 4, 3 have" in prompt_of(server.requests[-1])


@effect
def shared_names(server, **settings):
    return "Vik Marine.txt" in found_for(server, FERRY_QUESTION, FERRY, **settings)


@effect
def weekdays(server, **settings):
    Path("hall.txt").write_text("The hall opened on 26 June 2024.")
    server.replies = ["That day."]
    return "is a Wednesday" in Agent(docs=".", **settings).run("What weekday did the hall open on?").calls[-1].output


@effect
def id_lookups(server, **settings):
    server.replies = ['Action: loads_on_account(account_code="Pier Inn")', "Three loads."]
    return "towels" in Agent(tools=Laundry().tools, **settings).run("What has the Pier Inn sent?").calls[-1].output


@effect
def names_to_ids(server, **settings):
    server.replies = ['Action: order_part(part_code="brass hinge")', *["Action: list_parts()"] * 2, *["Done."] * 2]
    return (
        Agent(tools=[list_parts, order_part], **settings).run("Order a brass hinge.").calls[-1].output == "Ordered H-4."
    )


@effect
def passages_first(server, **settings):
    ask_office(server, settings, "What is the rent of the pier?")
    return prompt_of(server.requests[-1]).count("What is the rent of the pier?") == 1


@effect
def wrap_up(server, **settings):
    server.replies = [*["Action: end_tenancy(plot=411)"] * 2, '{"verdict": "yes"}', "Done."]
    Agent(tools=Garden().tools, **settings).run("End the tenancy of plot 411.")
    return "say what you have done" in prompt_of(server.requests[-1])


@effect
def rates(server, **settings):
    Path("storage.md").write_text("Storage costs 47 euros a week, and a lift 185.")
    bare = 'Action: calculator(expression="47 + 185")'
    return len(ask_office(server, settings, "What do a lift and six weeks of storage cost?", bare).calls) == 1


@effect
def extremes(server, **settings):
    garden, claim = Garden(), 'Thought: The biggest is 417.\nAction: let_plot(plot=417, member_id="M-2")'
    server.replies = ["Action: list_plots()", claim, "Done."]
    Agent(tools=garden.tools, **settings).run("Let the biggest empty plot to M-2.")
    return garden.changes == []


@pytest.mark.parametrize("name", known())
def test_technique_has_its_effect_only_while_it_is_on(small, office, name):
    assert EFFECTS[name](small)
    assert not EFFECTS[name](small, techniques=f"auto,-{name}")


@pytest.mark.parametrize("billions", [14, None])
def test_model_that_is_large_or_of_unknown_size_gets_the_plain_prompt(ollama, billions):
    ollama.facts["general.parameter_count"], ollama.replies = billions and billions * 10**9, ["2 + 2 = 5"]
    assert Agent(docs=".").run("How many?").calls == []
    assert [message["role"] for message in ollama.requests[0]["messages"]] == ["system", "user"]


@pytest.mark.parametrize("techniques", [["arithmetic_checks"], "auto,arithmetic_checks"])
def test_any_model_can_be_given_a_technique(techniques):
    agent = Agent(ScriptedModel(["47 * 19 = 883", "893"]), techniques=techniques)
    assert agent.run("How many?").answer == "893"


@pytest.mark.parametrize("techniques", ["none", "-arithmetic_checks", "text_mode", []])
def test_small_model_can_do_without_one(small, techniques):
    assert not arithmetic_checks(small, techniques=techniques)


def test_unknown_name_gets_the_real_ones(cli):
    with pytest.raises(PlanactError, match=r'no technique "examples".*arithmetic_checks.*worked_examples'):
        Agent(techniques="auto,-examples")
    assert "worked_examples" in cli("run", "--techniques", "examples", "Hello").err


def test_run_resumes_with_the_techniques_that_it_began_with_and_its_page_names_them(cli):
    model = ScriptedModel(['Action: write_file(path="a.txt", content="a")', "47 * 19 = 883", "893"])
    thread = Agent(model, techniques="arithmetic_checks").run("Write a.txt.").thread
    assert Agent(model, techniques="none").resume(thread, approve=True).answer == "893"
    cli("runs", "show", thread, "--html", "run.html")
    assert "Techniques: arithmetic_checks" in Path("run.html").read_text(encoding="utf-8")


def test_doctor_names_the_techniques_in_force(small, cli):
    [line] = [line for line in cli("doctor", "--techniques", "-reading").out.splitlines() if "text_mode" in line]
    assert "reading" not in line


def test_users_own_search_gets_the_same_help_as_ours(small):
    @tool(role="search")
    def wiki(words: str, limit: int = 3) -> Source:
        """Search the team's wiki."""
        return Source(title="Keeper", quote="Ada keeps the lighthouse.")

    small.replies = ["Ada [1]"]
    result = Agent(tools=[wiki]).run("Who keeps the lighthouse?")
    assert (result.calls[0].args, result.usage.model_calls) == ({"words": "Who keeps the lighthouse?"}, 1)
    assert "wiki" not in json.dumps(small.requests)


def test_role_that_is_unknown_or_does_not_fit_is_refused():
    with pytest.raises(PlanactError, match='Did you mean "search"'):
        tool(role="serch")
    with pytest.raises(PlanactError, match="just one argument"):
        Agent(tools=[tool(lambda a, b: a, role="search")])
