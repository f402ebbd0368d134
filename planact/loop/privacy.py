"""Keeping private text at home. The guard judges a call by what the model has read, and never by what it says.

Data can be encoded in any way, so the guard does not look for it. It asks where the call's text came from.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planact.prompts import Text
from planact.reporting import depth
from planact.settings import Settings
from planact.state import ATTACHED, REMEMBERED_TURNS, Blackboard, Call, Exposure, Observation, ToolRequest
from planact.tools.base import WEB, Tool
from planact.tools.links import is_among, links_in

_READS_NOTHING = {"calculator", "weekday", "write_file", "remember", "ask_user", "lookup"}
_KEPT_ADDRESSES = 100
_KEPT_TURNS = 3
_KEPT_CHARACTERS = 500
_WORD = re.compile(r"[^\W_]+")


class Risk(NamedTuple):
    warning: Text
    """For the person who decides."""
    refusal: Text
    """For the model, where nobody does."""


_LEAK_IN_ADDRESS = Risk(
    Text(
        "This run has read private data, which the address could carry out. Neither you nor a search gave it.",
        "本次运行读取过私有数据，这个网址可能把数据带出去。它不是你给的，也不是搜索得到的。",
    ),
    Text(
        "Not opened: this run has read private data, so an address needs approval unless the user or a search gave it "
        "(--yes would allow it). Use such an address, or say that it was not opened.",
        "没有打开：本次运行读取过私有数据，不是用户或搜索给出的网址都需要批准（可用 --yes 允许）。"
        "请改用这类网址，或说明没有打开。",
    ),
)
_LEAK = Risk(
    Text(
        "This run has read private data, and this call sends words that are not yours to an outside service.",
        "本次运行读取过私有数据，而这次调用会把不是你写的内容发给外部服务。",
    ),
    Text(
        "Not sent: this run has read private data, so only the user's own words may go to an outside service without "
        "approval (--yes would allow it). Use only words of the task, or say that it was not looked up.",
        "没有发送：本次运行读取过私有数据，未经批准只能把用户自己的话发给外部服务（可用 --yes 允许）。"
        "请只用任务里的词，或说明没有查询。",
    ),
)
_PLANTED = Risk(
    Text(
        "This fact may come from a file, page or result that this run has read, and not from you.",
        "这条内容可能来自本次运行读到的文件、网页或结果，而不是你说的。",
    ),
    Text(
        "The fact was not kept: this run has read others' text, so it needs approval (--yes would allow it). Say so.",
        "没有记住：本次运行读过别人写的内容，因此需要批准（可用 --yes 允许）。请如实说明。",
    ),
)


def risk_of(tool: Tool, request: ToolRequest, settings: Settings) -> Risk | None:
    exposure, args = request.exposure, request.call.args
    if tool.built_in and tool.name == "remember":
        return _PLANTED if exposure.untrusted else None
    # What one service gave may go back to it.
    if not (tool.service and (exposure.private or set(exposure.services) - {tool.service})):
        return None
    said = (*users_words(request), settings.instructions)
    addresses = [*(link for text in said for link in links_in(text)), *exposure.addresses]
    if tool.built_in and tool.name == "web_scraper":
        return None if is_among(args["url"], addresses) else _LEAK_IN_ADDRESS
    # The names and choices that a tool offers are no secret.
    own = "\n".join([*said, json.dumps(tool.parameters, ensure_ascii=False)]).casefold()
    return None if all(is_among(text, addresses) or _is_in(own, text) for text in _texts(args)) else _LEAK


def users_words(request: ToolRequest) -> tuple[str, ...]:
    """A model writes the task of a plan's step and of a specialist, so neither counts."""
    return request.exposure.said if depth() else (*request.exposure.said, request.turn.task)


def exposure_from(tool: Tool, call: Call, observation: Observation) -> Exposure:
    """What a result adds. An error counts too, since it may quote a file. A tool that is not known is private."""
    name = tool.name if tool.built_in else ""
    if name in _READS_NOTHING or tool.role == "calculate":
        return Exposure()
    is_search = tool.role is not None or name == "wikipedia"
    hits = [source.url for source in observation.sources if "://" in source.url] if is_search else []
    if tool.role == "web_search" and not observation.sources and observation.outcome == "ok":
        hits = [link for link in links_in(observation.text) if "://" in link]
    # A search that repeats its query would vouch for any address that the model put there.
    asked = " ".join(map(str, call.args.values())).casefold()
    return Exposure(
        private=not tool.service,
        services=(tool.service,) if tool.service not in ("", WEB) else (),
        untrusted=name != "recall",
        addresses=tuple(hit for hit in hits if hit.partition("://")[2].casefold() not in asked),
    )


def joined(exposures: Sequence[Exposure]) -> Exposure:
    addresses = dict.fromkeys(address for exposure in exposures for address in exposure.addresses)
    return Exposure(
        private=any(exposure.private for exposure in exposures),
        services=tuple(dict.fromkeys(service for exposure in exposures for service in exposure.services)),
        untrusted=any(exposure.untrusted for exposure in exposures),
        addresses=tuple(addresses)[-_KEPT_ADDRESSES:],
        said=tuple(dict.fromkeys(text for exposure in exposures for text in exposure.said)),
    )


def exposure_of_thread(state: Blackboard) -> Exposure:
    """What a loop starts with. Earlier answers and steps pass on what was read, so that counts for the whole thread."""
    turn = state.turn
    messages = state.conversation[-2 * REMEMBERED_TURNS - 1 :]
    typed: list[str] = [message.text for message in messages if message.type in ("human", "system")]
    said = [message.text[:_KEPT_CHARACTERS] for message in messages[:-1] if message.type == "human"][-_KEPT_TURNS:]
    for step in state.steps:
        if step.by_user and step.turn == turn.n:
            said += [step.task, *map(str, step.call.args.values() if step.call else ())]
    links = dict.fromkeys(link for text in typed for link in links_in(text))
    is_briefed, has_facts = any(each.briefing for each in state.turns), any(each.facts for each in state.turns)
    is_briefed = is_briefed or any(ATTACHED in message.additional_kwargs for message in state.messages)
    thread = Exposure(
        private=is_briefed or has_facts or any(record.exposure.private for record in state.calls),
        services=tuple({service: None for record in state.calls for service in record.exposure.services}),
        untrusted=is_briefed or any(record.exposure.untrusted for record in state.calls),
        said=(*tuple(links)[-_KEPT_ADDRESSES:], *said),
    )
    recent = [record.exposure for record in state.calls if record.turn > turn.n - _KEPT_TURNS]
    return joined([state.earlier_exposure or Exposure(), thread, *recent])


def _texts(value: object) -> Iterator[str]:
    """All that a JSON value could say."""
    if isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list):
        yield from (text for item in value for text in _texts(item))
    elif not isinstance(value, bool | None):
        yield str(value)


def _is_in(known: str, text: str) -> bool:
    """Word by word. Some scripts have no spaces, so there a word may be part of a longer run."""
    words = set(_WORD.findall(known))
    return all(word in words or (not word.isascii() and word in known) for word in _WORD.findall(text.casefold()))
