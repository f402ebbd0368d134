"""Short worked examples. A small model copies what it is shown far better than it follows what it is told."""

from typing import NamedTuple

from planact import prompts
from planact.language import Language
from planact.models.modes import GuidedMode, TextMode
from planact.state import Call, Move


class Example(NamedTuple):
    tool: str
    task: str
    thought: str
    answer: str
    calls: tuple[dict[str, object], ...] = ()
    """The arguments of each. There are none where the tool only checks the working."""
    outputs: tuple[str, ...] = ()

    @property
    def move(self) -> Move:
        return Move(turn=0, thought=self.thought, calls=tuple(Call(name=self.tool, args=args) for args in self.calls))


def examples_for(mode: TextMode) -> list[Example]:
    """A built-in's are not shown for a user's namesake of it, which may work in another way."""
    names = {name: name for name, tool in mode.tools.items() if tool.built_in}
    if "web_search" in names:
        # One example of a search serves for either kind.
        names.setdefault("search_documents", "web_search")
    shown = [item._replace(tool=names[item.tool]) for item in _BUILT_IN[mode.language] if item.tool in names]
    if isinstance(mode, GuidedMode) and mode.own_tools:
        shown += [
            example._replace(task=prompts.POSED(mode.language, tools=tools, task=example.task))
            for tools, example in _OWN[mode.language]
        ]
    return shown


_BUILT_IN: dict[Language, list[Example]] = {
    "en": [
        Example(
            "weekday",
            "What day of the week was 9 March 2004?",
            "I need the day of the week.",
            "Tuesday",
            ({"date": "2004-03-09"},),
            ("2004-03-09 is a Tuesday",),
        ),
        Example(
            "calculator",
            "What is 481 * 36?",
            "I need to calculate this.",
            "17316",
            ({"expression": "481 * 36"},),
            ("17316",),
        ),
        Example(
            "calculator",
            "A van carries 18 crates and 7 barrels. It unloads some crates, and 11 crates are left. "
            "How many crates did it unload?",
            "The van carried 18 crates at first.\nAfter unloading, 11 crates are left.\n"
            "To find how many crates it unloaded, we subtract the crates left from the crates at first: 18 - 11 = 7.",
            "7 crates",
        ),
        Example(
            "calculator",
            "Ola plants 6 rows of 14 beans. Tom plants 59 beans. How many more beans does Ola plant than Tom?",
            "Ola plants 6 rows of 14 beans, so she plants 6 * 14 = 84 beans.\nTom plants 59 beans.\n"
            "To find how many more beans Ola plants than Tom, we subtract Tom's beans from Ola's beans: 84 - 59 = 25.",
            "25 beans",
        ),
        Example(
            "search_documents",
            "Which river runs past the town where Ada Lund was born?",
            "",
            "Ada Lund is from Harwick [1], which is on the Teal River [2].",
            ({"query": "Which river runs past the town where Ada Lund was born?"},),
            ("[1] Ada Lund.txt\nAda Lund is a potter from Harwick.\n[2] Harwick.txt\nHarwick is on the Teal River.",),
        ),
        Example(
            "remember",
            "Remember that the ferry to Osk leaves at six.",
            "I need to keep this.",
            "I will remember that.",
            ({"fact": "The ferry to Osk leaves at six."},),
            ("Remembered: The ferry to Osk leaves at six.",),
        ),
    ],
    "zh": [
        Example(
            "weekday",
            "2004年3月9日是星期几？",
            "要查星期几。",
            "星期二",
            ({"date": "2004年3月9日"},),
            ("2004-03-09 is a Tuesday (星期二)",),
        ),
        Example("calculator", "481 乘以 36 是多少？", "要算一下。", "17316", ({"expression": "481 * 36"},), ("17316",)),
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
            ({"query": "青河有多长？"},),
            ("[1] 青河.txt\n青河在北部，全长82公里。",),
        ),
        Example(
            "remember", "记住，渡船六点开。", "", "记住了。", ({"fact": "渡船六点开。"},), ("Remembered: 渡船六点开。",)
        ),
    ],
}

_TIDES = "- tide_times(harbour: string, days?: integer): Look up the tides at a harbour."
_OWN: dict[Language, list[tuple[str, Example]]] = {
    "en": [
        (
            _TIDES,
            Example(
                "tide_times",
                "Get the tides at Osk and Varn for 3 days.",
                "The task is to get tides. tide_times does that, once for each of Osk and Varn.",
                "High water is at 06:10 in Osk and at 07:45 in Varn.",
                ({"harbour": "Osk", "days": 3}, {"harbour": "Varn", "days": 3}),
                ("high water 06:10", "high water 07:45"),
            ),
        ),
        (
            f"{_TIDES}\n- book_berth(harbour: string, length: number, power?: boolean, pier?: string): Book a berth.",
            Example(
                "book_berth",
                "Book a berth with power in Harwick for my 9.5 m boat.",
                "The task is to book a berth. book_berth does that.",
                "Berth 12 in Harwick is booked.",
                ({"harbour": "Harwick", "length": 9.5, "power": True},),
                ('{"berth": 12}',),
            ),
        ),
    ],
    "zh": [
        (
            _TIDES,
            Example(
                "tide_times",
                "查青港和白港的潮汐。",
                "用 tide_times，两地各一次。",
                "青港 06:10 满潮，白港 07:45 满潮。",
                ({"harbour": "青港"}, {"harbour": "白港"}),
                ("满潮 06:10", "满潮 07:45"),
            ),
        )
    ],
}

READING_EXAMPLES = {
    "en": [
        (
            "[1] Ada Lund.txt\nAda Lund is a potter from Harwick.\n[2] Osk Canal.txt\nThe Osk Canal opened in 1821.\n"
            "[3] Harwick.txt\nHarwick is a market town on the Teal River.",
            "Which river runs past the home town of the potter Ada Lund?",
            "Ada Lund is from Harwick [1]. Harwick is on the Teal River [3]. So the answer is the Teal River.",
        )
    ],
    "zh": [("[1] 青河.txt\n青河在北部。它全长82公里，流入白湖。", "青河有多长？", "它全长82公里，流入白湖 [1]。")],
}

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
