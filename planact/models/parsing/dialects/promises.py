"""Notice a reply that ends by announcing a call instead of making it."""

import re
from collections.abc import Mapping

from planact.models.parsing.replies import ParseError
from planact.tools.base import Tool

_SHORT = 400
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])|\n")
_INTENT = (
    r"(?:\b(?:let me|let's|let us|allow me to"
    r"|(?:I|we)(?:'ll| will| shall| should| must|(?: first| now)? (?:need|have) to|(?:'m|'re| am| are) going to))"
    r"(?: (?:now|first|just|quickly|then|also|need to|have to|try to|try|go ahead and|start by|proceed to))*"
    r"|\bI(?:'m| am)(?: now)?(?= \w+ing)"
    r"|^(?:now )?(?=\w+ing\b.*(?:\.\.\.|…|now\.?)$)) ?"
)
_INTENT_ZH = (
    r"(?:让我|我们?(?:这就|将|会|要|需要|应该|来|先|去|帮|为)|正在|接下来|现在|马上|需要先)[^，。了过不无]{0,8}?"
)
_USE = re.compile(
    rf"{_INTENT}(?:[^,:;]{{0,80}} )?(?:use|using|call|calling|invoke|invoking|run|running|with|ask|try)\b"
    rf"|{_INTENT_ZH}(?:调用|使用|用|通过)",
    re.IGNORECASE,
)
_LOOK_UP = re.compile(
    rf"{_INTENT}(?:search|look(?:ing)?(?: \w+)? up|check(?!\w* (?:back|in)\b)|fetch|query|calculat|comput|retriev"
    r"|find(?:ing)? out|(?:do|run|perform) a(?: \w+)? search)"
    rf"|{_INTENT_ZH}(?:查询|查一|查查|查找|搜索|搜一|检索|计算|算一)",
    re.IGNORECASE,
)
_ANY_TOOL = re.compile(r"\b(?:tool|function)\b|工具|函数", re.IGNORECASE)
_NOT_NOW = re.compile(
    r"\b(?:if you|once (?:I|you)|when(?:ever)? you|let me know|before I can|tell me|next time|later)\b"
    r"|in (?:the )?future|(?:'ll|will|shall|should|must) (?:not|never)\b|[?？]|如果|若|下次|以后|告诉我|请提供|可以",
    re.IGNORECASE,
)
_RESULT = re.compile(r"=\s*-?\d|\b(?:gives|equals|is|are) -?\d|结果(?:是|为)|等于\s*-?\d|得到")
_CONTINUES = re.compile(r"[:：]\s*\S")
_FILLER = re.compile(
    r"\W*(?:(?:please )?(?:wait|hold|hang|stand by|bear with)|(?:one|just a|give me a) (?:moment|sec|minute)"
    r"|(?:this|that|it) (?:will|should|may)|then\b|I(?:'ll| will) (?:then|get back|report|let you)|请?稍[等候]|然后|$)",
    re.IGNORECASE,
)


def find_promise(text: str, tools: Mapping[str, Tool]) -> ParseError | None:
    """Only the last sentence of substance counts: "Let me check. It is Tuesday." has kept its promise."""
    sentences = _SENTENCE_END.split(text[-_SHORT:].replace("’", "'"))
    last = next((sentence.strip() for sentence in reversed(sentences) if not _FILLER.match(sentence)), "")
    if not tools or _NOT_NOW.search(last) or _RESULT.search(last):
        return None
    name = next((name for name in tools if _mentions(last, name)), "")
    if name and _USE.search(last):
        return ParseError("promise", name)
    # With no tool named the evidence is weaker, so the reply has to offer little else.
    if len(text) > _SHORT or _CONTINUES.search(last):
        return None
    if _LOOK_UP.search(last) or (_USE.search(last) and _ANY_TOOL.search(last)):
        return ParseError("promise", name)
    return None


def _mentions(sentence: str, name: str) -> bool:
    spelling = re.escape(name).replace("_", "[_ ]")
    return bool(re.search(rf"(?<!\w){spelling}(?!\w)", sentence, re.IGNORECASE | re.ASCII))
