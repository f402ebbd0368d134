"""Whether a call's ids come from the user or from a result."""

import json
import re
from collections.abc import Iterator

from planact import prompts
from planact.loop.effects import is_key, likely_reads, may_change, noun_of, plainly_changes, terms_of, words_of
from planact.loop.evidence import found, said
from planact.loop.hooks import Run
from planact.loop.ids import look_ups_of
from planact.loop.items import listed_for
from planact.loop.refusals import UNFOUNDED_CALL
from planact.models.prompt.modes import to_json, usage
from planact.state import Call
from planact.text.terms import terms
from planact.text.wording import CALENDAR_NAMES, names_in
from planact.tools.base import Tool
from planact.tools.relevance import ranked

_ID_WORDS = {"id", "ids", "uuid", "sku", "ref", "reference", "email", "编号"}
_NUMBER_WORDS = {"number", "numbers", "no", "code", "key"}
_SYMBOL = re.compile(r"[A-Z]+|[a-z]{2}|.*[\n(=].*", re.DOTALL)
_CODE = re.compile(r"[A-Za-z]{1,8}[-_]?\d[\w-]*")


def guessed(run: Run, tool: Tool, call: Call) -> str:
    """The built-in tools refuse a wrong path or name themselves, and give the near ones."""
    if tool.is_familiar or tool.is_specialist:
        return ""
    known = f"{said(run)}\n{found(run)}\n{tool.description}\n{json.dumps(tool.parameters, ensure_ascii=False)}"
    readers = [other for other in run.tools.values() if other is not tool and not may_change(other)]
    for argument, value in _ids(tool, call, readers, _may_list(run, tool)):
        givers = _givers(run, tool, argument, readers)
        text = prompts.LOOK_IT_UP if givers else prompts.ASK_FOR_IT
        choices = prompts.OR(run.language).join(map(usage, givers[:2]))
        correction = text(run.language, argument=argument, value=value[:60], usage=choices)
        if meant := listed_for(run, argument):
            correction = prompts.FITS_BETTER(run.language, id=value[:60], item=to_json(meant)[:300])
        if not re.search(rf"(?<![A-Za-z\d]){re.escape(value)}(?![A-Za-z\d])", known, re.IGNORECASE):
            return correction
        if _is_a_blank(argument, value) or _is_a_name(run, value, has_readers=bool(readers)):
            return correction
    return ""


def borrowed(run: Run, tool: Tool, call: Call) -> str:
    """For a member whom it has not looked up, a small model takes the `member_id` of any record in view."""
    if tool.is_familiar or not may_change(tool):
        return ""
    known = set(terms(f"{found(run)} {call.args} {tool.description} {CALENDAR_NAMES}"))
    if not (strangers := [name for name in names_in(run.brief.task) if known.isdisjoint(terms(name))]):
        return ""
    tried = {record.call.name for record in run.trajectory.records}
    for argument, value in call.args.items():
        finders = look_ups_of(run, argument) if is_key(argument) and str(value) not in said(run) else []
        if (
            finders
            and tried.isdisjoint(each.name for each in finders)
            and str(value) not in str(run.brief.turn.earlier)
        ):
            details = {"value": str(value)[:60], "argument": argument, "name": strangers[0], "usage": usage(finders[0])}
            return prompts.WHOSE_ID(run.language, **details)
    return ""


def _givers(run: Run, tool: Tool, argument: str, readers: list[Tool]) -> list[Tool]:
    """The likeliest first. One that needs the same id cannot give it."""
    able = [each for each in readers if argument not in each.parameters.get("required", ())]
    able = able or [each for each in _may_list(run, tool) if likely_reads(each) or _tells_of(each, argument)]
    return ranked(able, argument) or ranked(able, tool.name) or ranked(able, run.brief.task) or able


def _may_list(run: Run, tool: Tool) -> list[Tool]:
    """The user's other functions that need no argument, and may well be look-ups."""
    others = (each for each in run.tools.values() if not (each is tool or each.is_familiar or plainly_changes(each)))
    return [each for each in others if not each.parameters.get("required")]


def _tells_of(tool: Tool, argument: str) -> bool:
    """As "This week's lifts" does of `lift`."""
    return f"{argument}s" in words_of(f"{tool.name} {tool.description}")


def _is_a_blank(argument: str, value: object) -> bool:
    """As in `orders(shop_code="shop_code")`."""
    words = words_of(argument)
    return words_of(str(value)) == words and not (_ID_WORDS | _NUMBER_WORDS).isdisjoint(words[-1:])


def _is_a_name(run: Run, value: str, *, has_readers: bool) -> bool:
    """The user's word for a thing, in place of its id. One word may be both, so it passes once the model has looked."""
    if re.search(r"[\d@_]", value) or value.isupper():
        return False
    was_told = any(move.fault == UNFOUNDED_CALL for move in run.trajectory.loop.trail)
    has_looked = run.trajectory.records or run.brief.turn.earlier or was_told
    return " " in value.strip() or (has_readers and not has_looked)


def _ids(tool: Tool, call: Call, readers: list[Tool], lists: list[Tool]) -> Iterator[tuple[str, str]]:
    changes = may_change(tool)
    listed = {word for reader in readers if not reader.is_familiar for word in terms_of(reader.name)}
    # As in `scratch(lift)`. In `set_price(sku, price)`, the number is an amount.
    only_key = "" if any(map(is_key, call.args)) else next(iter(tool.parameters.get("required", ())), "")
    for argument, given in call.args.items():
        last_word = "".join(words_of(argument)[-1:])
        is_listed = not listed.isdisjoint(noun_of(argument))
        for value in given if isinstance(given, list) else [given]:
            # A currency's code, a setting's key and a program's code need no looking up, unless a tool lists them.
            is_symbol = _SYMBOL.fullmatch(str(value)) or (last_word == "key" and "_" in str(value))
            is_number = last_word in _NUMBER_WORDS and (not is_symbol or (is_listed and str(value).isalpha()))
            is_a_record = (
                type(value) is int and argument == only_key and any(_tells_of(each, argument) for each in lists)
            )
            if type(value) in (str, int) and (
                last_word in _ID_WORDS
                or _is_a_blank(argument, value)
                or (changes and (is_number or is_a_record or _CODE.fullmatch(str(value))))
            ):
                yield argument, str(value)
