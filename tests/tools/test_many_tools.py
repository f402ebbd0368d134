import json

import pytest

from planact import Agent, tool


def gauge(number):
    @tool(changes=False)
    def read(unit: str = "bar") -> int:
        return number

    read.__name__, read.__doc__ = f"boiler_{number}", f"Read the pressure gauge of boiler {number}."
    return read


@tool(changes=False)
def get_weather(city: str) -> str:
    """The weather in a city."""
    return "rain"


TOOLS = [*map(gauge, range(99)), get_weather]


def offered(request):
    return [tool["function"]["name"] for tool in request["tools"]]


@pytest.mark.parametrize("mode", ["native", "text", "schema"])
@pytest.mark.parametrize("graph", ["react", "plan_execute"])
def test_hundred_tools_take_less_than_twice_the_prompt_of_eight(ollama, mode, graph):
    sizes = []
    for tools in (TOOLS[40:48], TOOLS):
        ollama.replies, ollama.raw[:] = ["Final Answer: Done."] * 4, []
        Agent(tools=tools, mode=mode, graph=graph).run("What is the pressure of boiler 42?")
        assert "boiler_42" in ollama.raw[0]
        sizes.append(max(map(len, ollama.raw)))
    assert sizes[1] < 2 * sizes[0]


def test_follow_up_keeps_the_tools_of_the_task_before(ollama):
    ollama.replies = ["Rain.", "Sun."]
    agent = Agent(tools=TOOLS)
    agent.run("What is the weather in Osk?", thread="t")
    agent.run("And in Varn?", thread="t")
    assert "get_weather" in offered(ollama.requests[1])


def test_without_a_shared_word_the_model_chooses_by_name_and_then_sees_the_schema(ollama):
    ollama.replies = ["Action: get_weather()", 'Action: get_weather(city="北京")', "下雨。"]
    result = Agent(tools=TOOLS).run("北京天气如何？")
    first, second, _ = ollama.requests
    assert ("get_weather" in json.dumps(first["messages"]), "get_weather" in offered(first)) == (True, False)
    assert ("get_weather" in offered(second), result.calls[0].output) == (True, "rain")


def test_large_window_is_offered_them_all(ollama):
    ollama.replies = ["Done."]
    Agent(tools=TOOLS, context_window=128_000).run("What is the weather?")
    assert len(offered(ollama.requests[0])) == 100


@pytest.mark.parametrize("task", ["Keep this poem about boiler 7.", "北京未来10天天气怎么样？"])
def test_stray_shared_word_hides_no_built_in(ollama, task):
    ollama.replies = ["Done."]
    Agent(tools=["write_file", *TOOLS], mode="schema").run(task)
    assert "write_file" in json.dumps(ollama.requests[0]["format"])
