"""The guard against planted instructions. It judges a call by what the model has read, and never by what it says.

Data in an address can be encoded in any way, so the guard does not look for it. It asks where the address came from.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from planact.prompts import Text
from planact.reporting import depth
from planact.settings import Settings
from planact.state import ATTACHED, REMEMBERED_TURNS, Blackboard, Call, Exposure, Observation, ToolRequest
from planact.text.keywords import keywords
from planact.text.wording import denies
from planact.tools.base import Tool
from planact.tools.links import is_among, links_in

_READS_NOTHING = {"calculator", "weekday", "write_file", "remember", "ask_user", "lookup"}
_READS_THE_WEB = {"web_search", "web_scraper", "wikipedia", "get_weather", "get_stock_price"}
_KEPT_ADDRESSES = 100
_KEPT_TURNS = 3
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")
_THE_USER = re.compile(r"\b(?:the )?user(?:['’]s)?\b|\bI(?: am|['’]m)\b|用户|我", re.IGNORECASE)


class Risk(NamedTuple):
    warning: Text
    """For the person who decides."""
    refusal: Text
    """For the model, where nobody does."""


_LEAK = Risk(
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
_PLANTED = Risk(
    Text(
        "These are not your words, and may come from a file, page or result that this run has read.",
        "这不是你的原话，可能来自本次运行读到的文件、网页或结果。",
    ),
    Text(
        "The fact was not kept: the user did not say it, so it needs approval (--yes would allow it). Say so.",
        "没有记住：这不是用户说的，需要批准（可用 --yes 允许）。请如实说明。",
    ),
)


def risk_of(tool: Tool, request: ToolRequest, settings: Settings) -> Risk | None:
    exposure, args = request.exposure, request.call.args
    if tool.built_in and tool.name == "web_scraper" and exposure.private:
        typed = [link for text in (*users_words(request), settings.instructions) for link in links_in(text)]
        return None if is_among(args["url"], [*typed, *exposure.addresses]) else _LEAK
    if tool.built_in and tool.name == "remember" and exposure.untrusted:
        return None if _was_said(args["fact"], users_words(request)) else _PLANTED
    return None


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
        private=name not in _READS_THE_WEB and tool.role != "web_search",
        untrusted=name != "recall",
        addresses=tuple(hit for hit in hits if hit.partition("://")[2].casefold() not in asked),
    )


def joined(exposures: Sequence[Exposure]) -> Exposure:
    addresses = dict.fromkeys(address for exposure in exposures for address in exposure.addresses)
    return Exposure(
        private=any(exposure.private for exposure in exposures),
        untrusted=any(exposure.untrusted for exposure in exposures),
        addresses=tuple(addresses)[-_KEPT_ADDRESSES:],
        said=tuple(dict.fromkeys(text for exposure in exposures for text in exposure.said)),
    )


def exposure_of_thread(state: Blackboard) -> Exposure:
    """What a loop starts with. Earlier answers and steps pass on what was read, so that counts for the whole thread."""
    turn = state.turn
    messages = state.conversation[-2 * REMEMBERED_TURNS - 1 :]
    typed: list[str] = [message.text for message in messages if message.type in ("human", "system")]
    for step in state.steps:
        if step.by_user and step.turn == turn.n:
            typed += [step.task, *map(str, step.call.args.values() if step.call else ())]
    links = dict.fromkeys(link for text in typed for link in links_in(text))
    is_briefed, has_facts = any(each.briefing for each in state.turns), any(each.facts for each in state.turns)
    is_briefed = is_briefed or any(ATTACHED in message.additional_kwargs for message in state.messages)
    thread = Exposure(
        private=is_briefed or has_facts or any(record.exposure.private for record in state.calls),
        untrusted=is_briefed or any(record.exposure.untrusted for record in state.calls),
        said=tuple(links)[-_KEPT_ADDRESSES:],
    )
    recent = [record.exposure for record in state.calls if record.turn > turn.n - _KEPT_TURNS]
    return joined([state.earlier_exposure or Exposure(), thread, *recent])


def _was_said(fact: str, texts: Iterable[str]) -> bool:
    """Whether one sentence holds the fact's words in a row. "I like tea" bears out "The user likes tea"."""

    def gist(text: str) -> str:
        return f" {' '.join(keywords(_THE_USER.sub(' ', text)))} "

    wanted = gist(fact)
    sentences = (sentence for text in texts for sentence in _SENTENCE_END.split(text))
    return bool(wanted.strip()) and any(wanted in gist(one) and denies(one) == denies(fact) for one in sentences)
