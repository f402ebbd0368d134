"""Walk through a reply from left to right, and hand each opening to the dialect that it belongs to."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from planact.models.parsing.arguments import fix_surrogates
from planact.models.parsing.dialects import actions, elements, labels, markers, objects, pythonic
from planact.models.parsing.dialects.reply import Found, Reply
from planact.models.parsing.dialects.thinking import strip_thinking
from planact.models.parsing.replies import Answer, Calls, ParsedReply, ParseError
from planact.state import Call
from planact.tools.base import Tool

# Trying an opening may take a pass over the text, so a model stuck in a loop must not get to offer them without end.
_MAX_OPENINGS = 300
_END_TOKEN = re.compile(
    r"(?:<\|(?:im_end|eot_id|eom_id|end|endoftext|end_of_text|return|call)\|>|<end_of_turn>|<turn\|>|<｜end▁of▁sentence｜>"
    r"|(?<!\w)</s>)\Z"
)
_CHANNEL = re.compile(r"\A(?:<\|start\|>assistant[ ]?)?(?:<\|channel\|>final<\|message\|>)?")
_SCAFFOLD = re.compile(r"^[ ]*+(?:```\w*+|<[^<>\n]{1,40}>)[ ]*+$|<[｜|][^<>\n]{1,40}>", re.MULTILINE)
_IDLE_LINE = re.compile(
    rf"(?:{labels.ACTION.pattern}|{labels.INPUT.pattern}|{labels.OBSERVATION.pattern})"
    rf"(?:{actions.NO_ACTION.pattern}.*?(?:\. |。|$)|\W*$)",
    re.MULTILINE | re.IGNORECASE,
)


def read_reply(text: str, tools: Mapping[str, Tool], *, cut: bool = False) -> ParsedReply:
    """Read a reply as calls, an answer or a fault. `cut` says that the server stopped it at the token limit."""
    reply = Reply(_clean(text), tools, cut)
    calls: list[Call] = []
    thought, previous_end = "", 0
    for start, found in _scan(reply):
        if not calls:
            thought = found.thought or _thought(reply.text[:start])
        elif labels.OBSERVATION.search(reply.text, previous_end, start):
            break  # The model has made up a result, and all that follows rests on it.
        previous_end = found.end
        for move in found.moves:
            if isinstance(move, Call):
                calls.append(move)
            elif calls and (isinstance(move, Answer) or move.kind in ("empty", "cut_off")):
                return Calls(tuple(calls), thought)
            else:
                return replace(move, thought=thought) if isinstance(move, Answer) else move
    return Calls(tuple(calls), thought) if calls else _read_prose(reply)


def _clean(text: str) -> str:
    text = strip_thinking(fix_surrogates(text).removeprefix("\ufeff").replace("\r\n", "\n"))
    return _END_TOKEN.sub("", _CHANNEL.sub("", text)).strip()


def _read_answer(reply: Reply, label: re.Match[str]) -> Found:
    text = labels.unwrap(label[0], reply.text[label.end() :])
    if reply.text.count("```", 0, label.start()) % 2 and text.count("```") % 2:
        text = text.removesuffix("```").rstrip()  # The whole reply was fenced.
    return Found([Answer(text) if text else ParseError("empty")], len(reply.text))


def _read_plain_answer(reply: Reply, label: re.Match[str]) -> Found | None:
    if label.start() == 0 or labels.THOUGHT.match(reply.text) or labels.ACTION.match(reply.text):
        return _read_answer(reply, label)
    return None


_DIALECTS: dict[re.Pattern[str], Callable[[Reply, re.Match[str]], Found | None]] = {
    labels.FINAL: _read_answer,
    labels.ANSWER: _read_plain_answer,
    labels.ACTION: actions.read_action,
    markers.MARKER: markers.read_marked,
    elements.FUNCTION: elements.read_function,
    elements.TOOL_TAG: elements.read_tool_tag,
    objects.OPENING: lambda reply, opening: objects.read_object(reply, opening.start()),
    pythonic.OPENING: lambda reply, opening: pythonic.read_unmarked(reply, opening.end()),
}


def _scan(reply: Reply) -> Iterator[tuple[int, Found]]:
    """Each stretch that holds a call or an answer, with its start. Text inside one is never read again."""
    upcoming = [match for pattern in _DIALECTS if (match := pattern.search(reply.text))]
    for _ in range(_MAX_OPENINGS):
        if not upcoming:
            return
        opening = min(upcoming, key=re.Match.start)
        found = _DIALECTS[opening.re](reply, opening)
        if found and found.moves:
            yield opening.start(), found
        position = max(found.end if found else 0, opening.start() + 1)
        passed = [match for match in upcoming if match is opening or (found and match.start() < position)]
        upcoming = [
            following
            for match in upcoming
            if (following := match.re.search(reply.text, position) if match in passed else match)
        ]
    if answer := labels.FINAL.search(reply.text, position):
        yield answer.start(), _read_answer(reply, answer)


def _thought(prose: str) -> str:
    prose = _SCAFFOLD.sub("", _IDLE_LINE.sub("", prose)).strip()
    if label := labels.THOUGHT.match(prose):
        prose = labels.unwrap(label[0], prose[label.end() :])
    return labels.THOUGHT.sub("", prose).strip()


def _read_prose(reply: Reply) -> Answer | ParseError:
    """Judge a reply that has neither a call nor a labelled answer."""
    text, thought = reply.text, ""
    if labels.THOUGHT.match(text) or labels.ACTION.match(text):
        idle = list(_IDLE_LINE.finditer(text))
        if idle:
            text, thought = text[idle[-1].end() :].strip(), _thought(text[: idle[-1].start()])
        if labels.THOUGHT.match(text):
            return ParseError("empty", detail="only a thought")
        if reply.tools and (action := labels.ACTION.match(text)) and actions.is_react(reply, action):
            return ParseError("malformed", detail="the action names no tool")
    if reply.tools and (label := labels.INPUT.match(text)) and "action" in label[0].lower():
        return ParseError("malformed", detail="the action names no tool")
    if not _SCAFFOLD.sub("", text).strip(" \n\t\0\u200b.…`"):
        return ParseError("empty")
    return Answer(text, thought)
