"""Short worked examples. A small model copies what it is shown far better than it follows what it is told."""

from collections.abc import Mapping
from typing import NamedTuple

from planact.language import Language
from planact.state import Call, Move
from planact.tools.base import Tool


class Example(NamedTuple):
    tool: str
    task: str
    thought: str
    answer: str
    args: dict[str, str] | None = None
    """None where the tool is not called, but checks the working."""
    output: str = ""

    @property
    def move(self) -> Move:
        return Move(turn=0, thought=self.thought, calls=(Call(name=self.tool, args=self.args or {}),))


_EXAMPLES: dict[Language, list[Example]] = {
    "en": [
        Example(
            "weekday",
            "What day of the week was 9 March 2004?",
            "I need the day of the week.",
            "Tuesday",
            {"date": "2004-03-09"},
            "2004-03-09 is a Tuesday",
        ),
        Example(
            "calculator", "What is 481 * 36?", "I need to calculate this.", "17316", {"expression": "481 * 36"}, "17316"
        ),
        Example(
            "calculator",
            "A van carries 18 crates and 7 barrels. It unloads some crates, and 11 crates are left. "
            "How many crates did it unload?",
            "The question is about crates, so the barrels do not matter. It had 18 crates and 11 are left. "
            "So it unloaded 18 - 11 = 7 crates.",
            "7 crates",
        ),
        Example(
            "calculator",
            "Ola plants 6 rows of 14 beans. Tom plants 59 beans. How many more beans does Ola plant than Tom?",
            "Ola plants 6 * 14 = 84 beans. Tom plants 59 beans. So Ola plants 84 - 59 = 25 more.",
            "25 more beans",
        ),
        Example(
            "calculator",
            "After spending 12 euros on paint, a club has 60 euros left. It had collected 8 euros from each member. "
            "How many members has it?",
            "Before spending, it had 60 + 12 = 72 euros. Each member gave 8 euros. So it has 72 / 8 = 9 members.",
            "9 members",
        ),
        Example(
            "search_documents",
            "Which river runs past the town where Ada Lund was born?",
            "",
            "The Teal River. Ada Lund is from Harwick [1], which is on the Teal River [2].",
            {"query": "Which river runs past the town where Ada Lund was born?"},
            "[1] Ada Lund.txt\nAda Lund is a potter from Harwick.\n[2] Harwick.txt\nHarwick is on the Teal River.",
        ),
    ],
    "zh": [
        Example(
            "weekday",
            "2004年3月9日是星期几？",
            "要查星期几。",
            "星期二",
            {"date": "2004年3月9日"},
            "2004-03-09 is a Tuesday (星期二)",
        ),
        Example("calculator", "481 乘以 36 是多少？", "要算一下。", "17316", {"expression": "481 * 36"}, "17316"),
        Example(
            "calculator",
            "小安种了6行豆子，每行14棵。小北种了59棵。小安比小北多种几棵？",
            "小安种了 6 * 14 = 84 棵。小安比小北多种 84 - 59 = 25 棵。",
            "25棵",
        ),
        Example(
            "search_documents",
            "青河有多长？",
            "",
            "82公里 [1]",
            {"query": "青河有多长？"},
            "[1] 青河.txt\n青河在北部，全长82公里。",
        ),
    ],
}


def examples_for(tools: Mapping[str, Tool], language: Language) -> list[Example]:
    """Only for built-ins, since a user's namesake of one may work in another way."""
    names = {name: name for name, tool in tools.items() if tool.built_in}
    if "web_search" in names:
        # One example of a search serves for either kind.
        names.setdefault("search_documents", "web_search")
    return [example._replace(tool=names[example.tool]) for example in _EXAMPLES[language] if example.tool in names]


PLAN_EXAMPLES = {
    "en": [
        (
            "Write a report on the honey trade.",
            ["Who produces the most honey?", "Who buys the most honey?", "What threatens honey production?"],
        ),
        (
            "How tall is the tower that the designer of the Alder Bridge built?",
            ["Who designed the Alder Bridge?", "How tall is the tower that this designer built?"],
        ),
        (
            "Which is longer, the Varn River or the Osk Canal?",
            ["How long is the Varn River?", "How long is the Osk Canal?"],
        ),
    ],
    "zh": [
        ("调查蜂蜜贸易，写一份报告。", ["蜂蜜的主要产地是哪里？", "谁购买蜂蜜最多？", "蜂蜜生产面临什么威胁？"]),
        ("青河和白渠哪个更长？", ["青河有多长？", "白渠有多长？"]),
    ],
}

WRITING_EXAMPLES = {
    "en": [
        (
            "Which is longer, the Varn River or the Osk Canal?",
            "- How long is the Varn River?\n82 km [1]\n- How long is the Osk Canal?\n140 km [3]",
            "The Varn River is 82 km long [1], and the Osk Canal is 140 km long [3]. So the Osk Canal is longer.",
        )
    ],
    "zh": [
        (
            "青河和白渠哪个更长？",
            "- 青河有多长？\n82公里 [1]\n- 白渠有多长？\n140公里 [3]",
            "青河长82公里 [1]，白渠长140公里 [3]。所以白渠更长。",
        )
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
