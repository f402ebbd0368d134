"""A turn as LangChain's standard messages, which is what Studio and other LangGraph clients can show."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from operator import attrgetter
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langgraph.graph.message import push_message

from planact import prompts
from planact.citations.numbering import shown
from planact.output.markdown import source_list
from planact.state import (
    TOOL_MESSAGE,
    Blackboard,
    Call,
    CallRecord,
    Chosen,
    Loop,
    ModelStep,
    Outcome,
    ToolRequest,
    Turn,
    Update,
)
from planact.text.language import Language, language_of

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


def streaming_reasons(node: Node) -> Node:
    """A node that decides, which also sends its choices and corrections to the `messages` stream."""

    @wraps(node)
    def run(state: Loop | Blackboard, *args: object) -> Update:
        update = node(state, *args)
        turn, channel = (state.brief.turn, "trail") if isinstance(state, Loop) else (state.turn, "moves")
        for move in update.get(channel, ()) if turn.tool_messages else ():
            for message in _reasons(ModelStep.model_validate(move), turn):
                push_message(message, state_key=None)
        return update

    return run


def adding_messages(answer: Node) -> Node:
    """The node that closes a turn, with the sources on its answer and, if it is wanted, the work before that."""

    @wraps(answer)
    def run(state: Blackboard, *args: object) -> Update:
        update, turn = answer(state, *args), state.turn
        ending = Outcome.model_validate(update["endings"][-1])
        about: dict[str, Any] = {"sources": [source.stored() for source in ending.sources]}
        if not turn.tool_messages:
            return update | {"messages": [AIMessage(ending.answer, response_metadata=about)]}
        moves = [move for move in state.moves if move.turn == turn.n]
        work = _work(moves, [record for record in state.calls if record.turn == turn.n], turn.id, turn)
        listed = ending.answer + source_list(ending, _plain)
        return update | {"messages": [*work, AIMessage(listed, response_metadata=about | {"answer": ending.answer})]}

    return run


def _work(moves: Iterable[ModelStep], records: Iterable[CallRecord], parent: str, turn: Turn) -> Iterator[BaseMessage]:
    """Each decision's reasons, and each call with its result and with what a specialist did for it."""
    start = attrgetter("started")
    for each in heapq.merge(sorted(moves, key=start), records, key=start):
        if isinstance(each, CallRecord):
            call_id = _call_id(parent, each)
            yield _call(each.call, call_id)
            yield _result(each, call_id, turn)
            yield from _work(each.inner_moves, each.inner_calls, call_id, turn)
        elif isinstance(each, ModelStep):
            yield from _reasons(each, turn)


def _reasons(move: ModelStep, turn: Turn) -> Iterator[AIMessage]:
    language = language_of(turn.task)
    parts = [_choice(chosen, language) for chosen in move.choices]
    if move.correction:
        parts.append(
            prompts.CORRECTED(language, reply=_plain(move.unusable or "…"), correction=_plain(move.correction))
        )
    if parts:
        place = uuid5(NAMESPACE_OID, repr((turn.id, move.step, move.purpose, move.n, move.started))).hex
        heading = _plain(f"({move.step}) {move.purpose}" if move.step else move.purpose)
        yield AIMessage("\n\n".join([f"*{heading}*", *parts]), id=f"{TOOL_MESSAGE}reasons-{place}")


def _choice(chosen: Chosen, language: Language) -> str:
    sure = "" if chosen.probability is None else f" ({chosen.probability:.0%})"
    others = _plain(", ".join(chosen.others))
    return prompts.CHOSE(language, field=_plain(chosen.field), value=_plain(chosen.value), sure=sure, others=others)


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


def _plain(text: str) -> str:
    """Clients render messages as Markdown, and a title or a model's reply may be a stranger's text."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
