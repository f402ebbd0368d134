"""The labels of the ReAct format, in English and Chinese, however they are decorated."""

import re

_LINE_START = r"^[ \t>#•-]{0,12}+(?:\*[ ]|\d{1,2}[.)][ ])?"
_SENTENCE_START = r"(?:(?<=[.!?][ ])|(?<=[。！？]))"
_BOLD = r"(?:\*{1,3}+|__)"


def _label(words: str, start: str = f"(?:{_LINE_START}|{_SENTENCE_START})") -> str:
    """Matches `Words:`, `Words 2：`, `**Words:**`, `**Words**:`, `【Words】:` and the start of `**Words: x**`."""
    word = rf"(?:{words})(?:[ ]?\d{{1,3}})?"
    return rf"{start}(?:{_BOLD}{word}(?:{_BOLD}[ ]?[:：]|[ ]?[:：]{_BOLD}?)|【{word}】[:：]?|{word}[ ]?[:：])[ \t]*+"


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


_FINAL = "(?i:final[ _]?answer|final response)|最终答案|最终回答|最终回复|最后答案|最終答案"
_INPUT = (
    "(?i:(?:action|tool)(?: [0-9]{1,3})?[ _]?(?:input|arguments|args))|(?:行动|行動|操作|动作|工具)(?:输入|輸入|参数)"
)

THOUGHT = _compile(_label("(?i:thoughts?)|思考|想法|思路", _LINE_START))
ACTION = _compile(_label("(?i:action|tool(?:[ _]call)?)|行动|行動|操作|动作|工具"))
INPUT = _compile(_label(_INPUT, start="") + "|" + _label("(?i:input|arguments|args|parameters)|输入|参数", _LINE_START))
FINAL = _compile(
    "|".join(
        (
            _label(_FINAL, _LINE_START),
            # "So, final answer: 42" is a sentence, so in mid-line only the label's own spelling counts.
            _label("Final Answer|FINAL ANSWER", r"(?<=[^\n`\"'][ ]|.[。！？])(?<![Tt]he[ ])"),
            _label("最终答案", "(?<=[。！？])"),
            rf"^(?:#{{1,6}}[ ]|\*\*)(?:{_FINAL})(?:\*\*)?[ ]*+$",
            r"^<final_answer>",
        )
    )
)
ANSWER = _compile(_label("(?i:answer)|答案|回答", _LINE_START) + "|^<answer>")
"""Too common in prose to count, except at the start of a reply or after another label."""
OBSERVATION = _compile(
    _label("(?i:observation|tool (?:result|output|response))|(?:观察|觀察|观测)(?:结果)?")
    + r"|[ ]Observation:"
    + r"|<\|?(?:tool_response|tool_result|observation)\|?>|\[TOOL_RESULTS\]|<｜tool▁output|```tool_output"
)
ANY = _compile("|".join(label.pattern for label in (THOUGHT, ACTION, FINAL, OBSERVATION)))


def unwrap(label: str, content: str) -> str:
    """What follows a label, without the closing half of any decoration that the label opened."""
    content = content.strip()
    if label.startswith("<"):
        return content.removesuffix(f"</{label[1:]}").strip()
    if label.count("**") == 1:
        line, newline, rest = content.partition("\n")
        line = line.rstrip()
        line = line.removesuffix("**") if line.endswith("**") else line.replace("**", "", 1)
        return (line + newline + rest).strip()
    return content
