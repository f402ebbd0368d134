"""Short worked examples. A small model copies what it is shown far better than it follows what it is told."""

from collections.abc import Mapping
from typing import NamedTuple

from planact.language import Language
from planact.state import Call, Move
from planact.tools.base import Tool


class Example(NamedTuple):
    task: str
    thought: str
    call: Call
    output: str
    answer: str

    @property
    def move(self) -> Move:
        return Move(turn=0, n=0, thought=self.thought, calls=(self.call,))


_EXAMPLES: dict[Language, list[Example]] = {
    "en": [
        Example(
            "What day of the week was 9 March 2004?",
            "I need the day of the week.",
            Call(name="weekday", args={"date": "2004-03-09"}),
            "2004-03-09 is a Tuesday",
            "It was a Tuesday.",
        ),
        Example(
            "What is 481 * 36 + 5?",
            "I need to calculate this.",
            Call(name="calculator", args={"expression": "481 * 36 + 5"}),
            "17321",
            "17321",
        ),
    ],
    "zh": [
        Example(
            "2004年3月9日是星期几？",
            "要查星期几。",
            Call(name="weekday", args={"date": "2004年3月9日"}),
            "2004-03-09 is a Tuesday (星期二)",
            "星期二。",
        ),
        Example(
            "481 乘以 36 是多少？",
            "要算一下。",
            Call(name="calculator", args={"expression": "481 * 36"}),
            "17316",
            "17316",
        ),
    ],
}


def examples_for(tools: Mapping[str, Tool], language: Language) -> list[Example]:
    """Those that the tools on offer could really run: a user's namesake of a built-in may take other arguments."""
    return [
        example
        for example in _EXAMPLES[language]
        if (tool := tools.get(example.call.name)) and tool.parameters.get("required") == list(example.call.args)
    ]
