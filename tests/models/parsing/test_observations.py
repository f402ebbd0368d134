import pytest

from planact.models.parsing.observations import find_invented_observation

TASK = "What is 83 * 57, and how is the weather in Oslo?"


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("Thought: Easy.\nObservation: 4861\nFinal Answer: 4861", []),
        ("Observation: 83 * 57 = 4861\nFinal Answer: 4861", ["4731"]),
        ("**Observation:** The weather in Oslo is sunny.\nAnswer: Sunny", ["Rain"]),
        ("<tool_response>Sunny</tool_response>\nIt is sunny.", []),
        ("思考：要算一下。\n观察：4861\n最终答案：4861", []),
    ],
)
def test_result_that_no_call_gave_is_a_fault(text, results):
    assert find_invented_observation(text, TASK, results).kind == "invented_observation"


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("Observation: The calculator gave 4,731.\nFinal Answer: 4731", ["4731"]),
        ("Observation: about 3.14\nFinal Answer: 3.14", ["3.14159"]),
        ("观察：厦门今天晴\n最终答案：晴", ["厦门今天晴，25 度"]),
        ("Action: N/A\nObservation: N/A\nFinal Answer: 42", []),
        ("Final Answer: A report has parts.\nObservation: the sky is blue.", []),
        ("Observation: the sky is blue.\nConclusion: light scatters.", []),
    ],
)
def test_real_result_or_the_mere_word_stands(text, results):
    assert find_invented_observation(text, TASK, results) is None
