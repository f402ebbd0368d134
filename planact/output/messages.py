"""A turn as LangChain's standard messages, which is what Studio and other LangGraph clients can show."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langgraph.graph.message import push_message

from planact import prompts
from planact.citations.numbering import shown
from planact.state import TOOL_MESSAGE, Blackboard, Call, CallRecord, Outcome, ToolRequest, Turn, Update
from planact.text.language import language_of

Node = Callable[..., Update]
_MARKUP = re.compile(r"[\\`*\[\]<>]")


def streaming_messages(act: Node) -> Node:
    """The tool node, which also sends its call and its result to the `messages` stream as they happen."""

    @wraps(act)
    def run(payload: dict[str, Any], *args: object) -> Update:
        if not payload["turn"].get("tool_messages"):
            return act(payload, *args)
        request = ToolRequest.model_validate(payload)
        call_id = _call_id(request.turn.id, request)
        push_message(_call(request.call, call_id), state_key=None)
        update = act(payload, *args)
        for record in update.get("records", ()):
            push_message(_result(CallRecord.model_validate(record), call_id, request.turn), state_key=None)
        return update

    return run


def adding_messages(answer: Node) -> Node:
    """The node that closes a turn, with the sources on its answer and, if they are wanted, the calls before that."""

    @wraps(answer)
    def run(state: Blackboard, *args: object) -> Update:
        update, turn = answer(state, *args), state.turn
        ending = Outcome.model_validate(update["endings"][-1])
        about: dict[str, Any] = {"sources": [source.stored() for source in ending.sources]}
        if not turn.tool_messages:
            return update | {"messages": [AIMessage(ending.answer, response_metadata=about)]}
        calls = _pairs([record for record in state.calls if record.turn == turn.n], turn.id, turn)
        final = AIMessage(_with_source_list(ending), response_metadata=about | {"answer": ending.answer})
        return update | {"messages": [*calls, final]}

    return run


def _pairs(records: Iterable[CallRecord], parent: str, turn: Turn) -> Iterator[BaseMessage]:
    """Each call with its result, followed by those that a specialist made for it."""
    for record in records:
        call_id = _call_id(parent, record)
        yield _call(record.call, call_id)
        yield _result(record, call_id, turn)
        yield from _pairs(record.inner_calls, call_id, turn)


def _call_id(parent: str, place: ToolRequest | CallRecord) -> str:
    """The same in the stream and in the state, so that a client shows the call once."""
    return uuid5(NAMESPACE_OID, repr((parent, place.step, place.move, place.index))).hex


def _call(call: Call, call_id: str) -> AIMessage:
    return AIMessage("", id=f"{TOOL_MESSAGE}call-{call_id}", tool_calls=[{**call.stored(), "id": call_id}])


def _result(record: CallRecord, call_id: str, turn: Turn) -> ToolMessage:
    return ToolMessage(
        shown(record, language_of(turn.task)),
        id=f"{TOOL_MESSAGE}result-{call_id}",
        name=record.call.name,
        tool_call_id=call_id,
        status="error" if record.observation.outcome == "error" else "success",
    )


def _with_source_list(ending: Outcome) -> str:
    """Clients render it as Markdown, and a title is a stranger's text."""
    lines = []
    for source in ending.sources:
        entry = ", ".join(filter(None, [source.title, source.location, source.url]))
        lines.append(f"- [{source.n}] " + _MARKUP.sub(r"\\\g<0>", " ".join(entry.split())))
    heading = prompts.SOURCE_LIST(language_of(ending.answer))
    return "\n".join([ending.answer, "", heading, "", *lines]) if lines else ending.answer
