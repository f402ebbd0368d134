"""Each technique has an effect that shows with `auto`, and is gone when that one technique is switched off."""

from pathlib import Path

import pytest

from planact import Agent, PlanactError, tool
from planact.result import Source
from planact.techniques.presets import STEPS, known
from planact.testing import ScriptedModel
from tests.techniques.office import (
    Loans,
    prompt_of,
)

EFFECTS = {}


def effect(function):
    EFFECTS[function.__name__] = function
    return function


@tool(changes=False)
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
    settings["techniques"] = settings.get("techniques", "auto") + ",-read"
    return [call.name for call in ask_documents(server, settings).calls] == ["search_documents"]


@effect
def reports(server, **settings):
    Path("hall.txt").write_text("The hall seats 80 guests.")
    server.replies = ["The hall seats 80 guests."] * 12
    return "\n## " in Agent(docs=".", **settings).run("Write a report on hall.txt.").answer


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
    server.choices = ["question", "other"]
    return Agent(docs=".", **settings).run(task)


@effect
def briefing(server, **settings):
    ask_office(server, settings, "Hello")
    return "vans.csv" in prompt_of(server.requests[-1])


@effect
def follow_ups(server, **settings):
    settings["techniques"] = settings.get("techniques", "auto") + ",-select"
    server.replies = ['Action: list_loans(member="Mira")', "Three.", "The atlas."]
    agent = Agent(tools=Loans().tools, **settings)
    agent.run("Which is the oldest?", thread=agent.run("How many loans has Mira?").thread)
    return "Sea atlas" in prompt_of(server.requests[-1])


@pytest.mark.parametrize("name", [name for name in known() if name not in STEPS])
def test_technique_has_its_effect_only_while_it_is_on(small, office, name):
    assert EFFECTS[name](small)
    assert not EFFECTS[name](small, techniques=f"auto,-{name}")


@pytest.mark.parametrize("billions", [14, None])
def test_model_that_is_large_or_of_unknown_size_gets_the_plain_prompt(ollama, billions):
    ollama.facts["general.parameter_count"], ollama.replies = billions and billions * 10**9, ["2 + 2 = 5"]
    ollama.models = ["tutor:latest"]  # A name such as qwen3.5:4b would tell the size.
    assert Agent("tutor:latest", docs=".").run("How many?").calls == []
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
    assert Agent(model, techniques="none").resume(thread, approve=True).answer.startswith("893\n")
    cli("runs", "show", thread, "--html", "run.html")
    assert "Techniques: arithmetic_checks" in Path("run.html").read_text(encoding="utf-8")


def test_doctor_names_the_techniques_in_force(small, cli):
    [line] = [line for line in cli("doctor", "--techniques", "-briefing").out.splitlines() if "text_mode" in line]
    assert "briefing" not in line


def test_users_own_search_gets_the_same_help_as_ours(small):
    @tool(role="search")
    def wiki(words: str, limit: int = 3) -> Source:
        """Search the team's wiki."""
        return Source(title="Keeper", quote="Ada keeps the lighthouse.")

    found = '{"facts": "Ada keeps the lighthouse.", "answer": "Ada"}'
    small.replies = ['{"first": null, "find": ""}', '{"wants": "name"}', found]
    result = Agent(tools=[wiki]).run("Who keeps the lighthouse?")
    assert (result.calls[0].args, result.usage.model_calls) == ({"words": "Who keeps the lighthouse?"}, 4)


def test_role_that_is_unknown_or_does_not_fit_is_refused():
    with pytest.raises(PlanactError, match='Did you mean "search"'):
        tool(role="serch")
    with pytest.raises(PlanactError, match="just one argument"):
        Agent(tools=[tool(lambda a, b: a, role="search")])
