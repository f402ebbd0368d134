from planact import Agent, tool


@tool(changes=False)
def tide(port: str) -> str:
    """Look up the high water of a port."""
    return "06:10"


def test_silence_is_corrected(small):
    small.replies = ["", 'Action: tide(port="Osk")', "Final Answer: 06:10"]
    assert [call.output for call in Agent(tools=[tide]).run("When is high water at Osk?").calls] == ["06:10"]


def test_first_call_of_a_users_tool_is_native_and_the_rest_is_text(small):
    small.replies = ['Action: tide(port="Osk")', "Final Answer: 06:10"]
    Agent(tools=[tide]).run("When is high water at Osk?")
    assert [bool(request["tools"]) for request in small.requests] == [True, False]
