"""Notice a reply that ends by announcing a call instead of making it."""

import re
from collections.abc import Mapping

from planact.models.parsing.replies import ParseError
from planact.text.chinese import simplified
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

_CLAUSE = r"(?:^|[,;，；—]\s*|\b(?:so|but|now|next|first)\s+)(?:那么?|所以|现在|接下来|下面|首先)?"
_ABOUT_TO = re.compile(
    rf"{_CLAUSE}(?:(?:let me|allow me to|I(?: first| now| still|'ll| will)? need to) \w+"
    r"|I(?:'ll| will|(?:'m| am) (?:going|about) to) (?:try\b|\w+ (?:\w+ )?(?:the\b|\S+\.\w))"
    r"|(?:re)?trying (?:again|\w+ \w+)\W*$|\w+ing (?:\S+ ){0,3}(?:again|now|instead)\W*$|retrying\W*$"
    r"|让我|我们?(?:这就|马上|将|来(?!自)|先(?!生)|再(?!也)|重新|换|改用|继续|接着|需要[先再重])"
    r"|(?:我.{0,8}|再|换.{1,6})(?:一下|试试|看看|试一次))",
    re.IGNORECASE,
)
_FUTURE = re.compile(
    rf"{_CLAUSE}(?:let's|let us|(?:I|we)(?:'ll| will| shall| should| must| have to|(?:'m|'re| am| are) going to)"
    r"|I(?:'m| am)(?: now)?(?= \w+ing)|我们?(?:现在|接下来)?(?:会|要|得|应该|需要|去|正在))",
    re.IGNORECASE,
)
_IN_SEQUENCE = re.compile(
    r"\b(?:again|now|next|first|instead|another|different(?:ly)?|once more|one more)\b"
    r"|再|先|重新|重试|换|另一|现在|接下来|继续|正在",
    re.IGNORECASE,
)
_SETBACK = re.compile(r"\b(?:did ?n[o']t|failed|error|wrong|invalid)\b|失败|出错|错误|不行|不对|没有?成功", re.I)
_COMMITMENT = re.compile(
    # A state, a way of speaking or giving up is no step that a tool could take.
    r"\b(?:me|to|will|'ll|must|should)(?: \w+ly| now)? (?:be|know|remember|keep|bear|stop|leave|say|admit|decline)\b"
    r"|(?<!for )\byour?\b|\b(?:always|from now on|going forward|tomorrow|tonight|soon|(?-i:[A-Z]\w+day))\b"
    r"|\bnext (?:week|month|year)\b|\bat \d|[\"”」]\W*$"
    r"|记[住得下]|牢记|知道|(?<![为帮])[你您]|今后|一直|永远|明[天年]|后天|稍后|下个?[周月]|[周期][一二三四五六日]|了\W*$",
    re.IGNORECASE,
)
_LETTER = re.compile(r"\W*(?:(?i:dear|subject:)\s|(?i:hi|hello) [A-Z][\w. ]{0,30},|尊敬的|亲爱的|敬爱的)")


def find_promise(text: str, tools: Mapping[str, Tool]) -> ParseError | None:
    """Only the last sentence of substance counts: "Let me check. It is Tuesday." has kept its promise."""
    sentences = _SENTENCE_END.split(simplified(text[-_SHORT:]).replace("’", "'"))
    last = next((sentence.strip() for sentence in reversed(sentences) if not _FILLER.match(sentence)), "")
    if not tools or _NOT_NOW.search(last) or _RESULT.search(last):
        return None
    name = next((name for name in tools if _mentions(last, name)), "")
    if name and _USE.search(last):
        return ParseError("promise", name)
    # With no tool named the evidence is weaker, so the reply has to offer little else.
    if len(text) > _SHORT or _CONTINUES.search(last) or _LETTER.match(text):
        return None
    if _LOOK_UP.search(last) or (_USE.search(last) and _ANY_TOOL.search(last)):
        return ParseError("promise", name)
    return ParseError("promise", name) if _announces_step(last, " ".join(sentences)) else None


def _announces_step(sentence: str, reply: str) -> bool:
    """Whatever the verb: the speaker is about to act, and on the task, not for the reader or on another day."""
    if _COMMITMENT.search(sentence):
        return False
    if _ABOUT_TO.search(sentence):
        return True
    future = _FUTURE.search(sentence)
    return bool(future and (_IN_SEQUENCE.search(sentence) or _SETBACK.search(reply[: reply.rfind(future[0])])))


def _mentions(sentence: str, name: str) -> bool:
    spelling = re.escape(name).replace("_", "[_ ]")
    return bool(re.search(rf"(?<!\w){spelling}(?!\w)", sentence, re.IGNORECASE | re.ASCII))
