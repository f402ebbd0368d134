"""Scripted tasks send the recorded prompts, byte for byte, to a small and a large model in each mode."""

from dataclasses import dataclass

import pytest
from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from pydantic import BaseModel

from planact import Agent
from tests.released import record
from tests.released.scripts import SIZES, Raw, Script, as_json, atlas, call, tide, write_documents

MODES = ["auto", "text", "schema", "native"]
TASKS = []
HITS = [
    {
        "title": f"Bears {n}",
        "url": f"https://example.org/bears/{n}",
        "content": f"Count {n}: 26,000 bears and many seals live here.",
    }
    for n in range(1, 7)
]


@dataclass
class Trial:
    ollama: object
    size: str
    mode: str

    @property
    def is_small(self):
        return self.size == "small"

    def unless_small(self, *replies):
        """What a large model asks for, where code acts for a small one."""
        return () if self.is_small else replies

    def agent(self, *replies, **settings):
        self.script = Script(self.ollama, self.size, replies)
        return Agent(mode=self.mode, checkpointer=InMemorySaver(), store=InMemoryStore(), **settings)

    def plan(self, *tasks):
        steps = [{"id": str(n), "task": text, "after": []} for n, text in enumerate(tasks, 1)]
        return as_json(steps=list(tasks) if self.is_small else steps)


def task(function):
    TASKS.append(function)
    return function


@task
def default_tools(trial):
    agent = trial.agent(call("weekday", date="1982-12-20"), "It was a Monday.")
    assert agent.run("What day of the week was 20 December 1982?").answer == "It was a Monday."


@task
def arithmetic_with_a_slip(trial):
    slipped, fixed = "First 2 + 2 = 4. Then 47 * 19 = 883.\nFinal Answer: 883", "Final Answer: 893"
    agent = trial.agent(slipped, *[fixed] * trial.is_small, tools=["calculator"])
    assert agent.run("How many eggs are in 47 boxes of 19?").answer == ("893" if trial.is_small else "883")


@task
def own_tools_and_declining(trial):
    agent = trial.agent(call("tide", port="Osk"), "At 06:10.", Raw(""), "Paris.", tools=[tide])
    assert agent.run("When is high water at Osk?").answer == "At 06:10."
    assert agent.run("What is the capital of France?").answer == "Paris."


@task
def mixed_tools_with_instructions_and_a_follow_up(trial):
    replies = call("atlas", city="Paris"), "Yes [1].", "So is Rome."
    agent = trial.agent(*replies, tools=[atlas, "calculator"], instructions="You are a geographer. Be brief.")
    assert agent.run("Is Paris a capital?", thread="t").sources[0].title == "Paris"
    assert agent.run("And Rome?", thread="t").answer == "So is Rome."


@task
def documents_that_cover_the_question_and_that_do_not(trial):
    write_documents()
    search = trial.unless_small(call("search_documents", query="lighthouse"))
    replies = *search, "Ada [1].", *search, call("calculator", expression="12*7"), "84 litres."
    agent = trial.agent(*replies, tools=["search_documents", "calculator"], docs="docs")
    assert agent.run("Who keeps the lighthouse?").answer == "Ada [1]."
    assert agent.run("Work out the oil that the lighthouse burns in a week.").answer == "84 litres."


@task
def routed_plan_that_searches_the_web(trial):
    trial.ollama.http.expect_request("/search").respond_with_json({"results": HITS})
    agent = trial.agent(
        as_json(kind="research"),
        trial.plan("How many bears are there?", "How many seals are there?"),
        *trial.unless_small(call("web_search", query="bears")),
        "26,000 bears [1].",
        *trial.unless_small(call("web_search", query="seals")),
        "Two million seals [2].",
        "Seals [2] outnumber bears [1].",
        tools=["web_search", "calculator"],
        search_backend="searxng",
        searxng_url=trial.ollama.url,
    )
    result = agent.run("Compare the numbers of bears and seals.")
    assert ([step.status for step in result.plan], len(result.sources)) == (["done", "done"], 2)


@task
def replanning_after_a_failed_step(trial):
    plan = [
        {"id": "a", "task": "Look up Atlantis", "tool": "atlas", "args": {"city": "Atlantis"}},
        {"id": "b", "task": "Say whether it is a capital", "after": ["a"]},
    ]
    replies = trial.plan("Look up Athens"), call("atlas", city="Athens"), "A capital [1].", "It is [1].", "Athens [1]."
    result = trial.agent(*replies, tools=[atlas]).run("Find a Greek capital.", plan=plan)
    assert (result.status, sorted(step.status for step in result.plan)) == ("done", ["done", "done", "failed"])


@task
def remembered_facts(trial):
    recall = trial.unless_small(call("recall", query="cat"))
    replies = call("remember", fact="My cat is called Miso."), "Noted.", *recall, "Miso."
    agent = trial.agent(*replies, tools=["remember", "recall"])
    agent.run("Keep in mind that my cat is called Miso.")
    assert agent.run("What is my cat called?").answer == "Miso."


@task
def corrections_and_a_forced_answer(trial):
    good = call("calculator", expression="6*7")
    replies = call("abacus", beads=6), call("weekday"), good, good, "It is 42."
    result = trial.agent(*replies, tools=["calculator", "weekday"], max_steps=4).run("What is six times seven?")
    assert (result.status, result.answer.startswith("It is 42.")) == ("partial", True)


class Harbour(BaseModel):
    port: str
    berths: int


@task
def typed_answer(trial):
    replies = "Osk has twelve berths.", as_json(port="Osk", berths="many"), as_json(port="Osk", berths=12)
    result = trial.agent(*replies, tools=["calculator"]).run("Osk has a dozen berths. Describe it.", output=Harbour)
    assert result.output == Harbour(port="Osk", berths=12)


def gauge(thing):
    def read(station: str, hours: int = 1) -> str:
        return "7"

    description = f"Read the {thing} gauge of a station, as a mean of the latest hours that it has on record."
    return StructuredTool.from_function(read, name=f"read_{thing}", description=description)


GAUGED = "rain wind snow fog ice salt smoke dust pollen ozone noise light heat frost hail dew soil wave"
GAUGES = [gauge(thing) for thing in GAUGED.split()]


@task
def many_tools(trial):
    tools = [*GAUGES, "calculator", "weekday", "read_file"]
    agent = trial.agent(call("read_snow", station="Osk"), "It shows 7.", tools=tools, context_window=4096)
    assert agent.run("How much snow is there at Osk?").calls[0].output == "7"


@task
def prompt_template(trial):
    write_documents()
    template = "Tools:\n{tools}\nUse one of [{tool_names}].\nQuestion: {input}\n{agent_scratchpad}"
    replies = call("search_documents", query="lighthouse"), "Final Answer: 114"
    agent = trial.agent(*replies, tools=["search_documents", tide], docs="docs", prompt=template)
    result = agent.run("How many stairs has the lighthouse?")
    assert (result.answer, result.calls[-1].output.count(".txt")) == ("114", 3 if trial.is_small else 4)


@task
def reply_that_repeats_itself(trial):
    agent = trial.agent("The tide comes in and the tide goes out again. " * 12, "Twice a day.", tools=[])
    assert agent.run("Describe the tide.", thread="t").status == ("partial" if trial.is_small else "done")
    agent.run("How often?", thread="t")


@task
def chinese_question(trial):
    replies = call("算盘"), call("tide", port="奥斯克"), "六点十分。"
    agent = trial.agent(*replies, tools=[tide, "calculator", "weekday"])
    assert agent.run("奥斯克几点满潮？").answer == "六点十分。"


@task
def chinese_plan_over_documents(trial):
    write_documents()
    search = trial.unless_small(call("search_documents", query="灯塔"))
    replies = as_json(kind="research"), trial.plan("谁看守灯塔？"), *search, "阿达 [1]。", "看守人是阿达 [1]。"
    agent = trial.agent(*replies, tools=["search_documents"], docs="docs", techniques="-reports")
    result = agent.run("分析灯塔的看守情况。")
    assert result.sources[0].title == "灯塔.txt"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("run", TASKS)
def test_prompts_are_as_recorded(ollama, run, size, mode):
    trial = Trial(ollama, size, mode)
    try:
        run(trial)
    finally:
        # A changed prompt often derails the script, and then the diff says more than the task's own check.
        record.check(f"{run.__name__} {size} {mode}", ollama.requests)
    assert not trial.script.left
