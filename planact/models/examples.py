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
        return Move(turn=0, thought=self.thought, calls=(self.call,))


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
            "Which river runs past the town where Ada Lund was born?",
            "",
            Call(name="search_documents", args={"query": "Which river runs past the town where Ada Lund was born?"}),
            "[1] Ada Lund.txt\nAda Lund is a potter from Harwick.\n[2] Harwick.txt\nHarwick is on the Teal River.",
            "The Teal River. Ada Lund is from Harwick [1], which is on the Teal River [2].",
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
            "青河有多长？",
            "",
            Call(name="search_documents", args={"query": "青河有多长？"}),
            "[1] 青河.txt\n青河在北部，全长82公里。",
            "82公里 [1]",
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


def _plan(*tasks: str, last_needs: bool = False) -> list[dict[str, object]]:
    ids = [str(number) for number in range(1, len(tasks) + 1)]
    return [
        {"id": name, "task": task, "after": ids[:-1] if last_needs and name == ids[-1] else []}
        for name, task in zip(ids, tasks, strict=True)
    ]


PLAN_EXAMPLES = {
    "en": [
        (
            "Write a report on the honey trade.",
            _plan("Who produces the most honey?", "Who buys the most honey?", "What threatens honey production?"),
        ),
        (
            "How tall is the tower that the designer of the Alder Bridge built?",
            _plan("Who designed the Alder Bridge?", "How tall is the tower that this designer built?", last_needs=True),
        ),
        (
            "Which is longer, the Varn River or the Osk Canal?",
            _plan("How long is the Varn River?", "How long is the Osk Canal?"),
        ),
    ],
    "zh": [
        ("调查蜂蜜贸易，写一份报告。", _plan("蜂蜜的主要产地是哪里？", "谁购买蜂蜜最多？", "蜂蜜生产面临什么威胁？")),
        ("青河和白渠哪个更长？", _plan("青河有多长？", "白渠有多长？")),
    ],
}

ROUTE_EXAMPLES = {
    "en": [
        ("Compare 3/7 and 0.4.", "simple"),
        ("Compare three cloud providers on price, support and privacy.", "research"),
        ("Investigate why bee colonies are declining and what can be done.", "research"),
        ("Review this sentence for typos: Their going home.", "simple"),
    ],
    "zh": [
        ("比较 3/7 和 0.4 的大小。", "simple"),
        ("从价格、服务和隐私三方面对比三家云厂商。", "research"),
        ("调研蜂群减少的原因和对策。", "research"),
        ("分析这句话有没有错别字：我们在见。", "simple"),
    ],
}
