"""Before a call runs, check that its ids come from the user or a result, and that this very change was asked for."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath

from planact import prompts
from planact.loop.conditions import condition_for
from planact.loop.effects import alters_a_record, is_ordered, may_change, words_of
from planact.loop.evidence import exists, found, said
from planact.loop.hooks import Run, Technique
from planact.loop.items import better_fit, is_meant, listed_for, of_the_kind, picked, sets_a_bound
from planact.models.parsing.dialects import read_reply
from planact.models.parsing.replies import Calls
from planact.models.prompt.modes import to_json, usage, written
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.terms import terms
from planact.text.wording import (
    files_in,
    has_condition,
    is_open_question,
    is_question,
    makes_exceptions,
    means_all,
    plainly_edits,
    scope_of_all,
)
from planact.tools.base import Tool
from planact.tools.relevance import ranked

FAULT = "unfounded_call"
_ID_WORDS = {"id", "ids", "uuid", "sku", "ref", "reference", "email", "编号"}
_NUMBER_WORDS = {"number", "numbers", "no", "code", "key"}
_SYMBOL = re.compile(r"[A-Z]+|[a-z]{2}|.*[\n(=].*", re.DOTALL)
_CODE = re.compile(r"[A-Za-z]{1,8}[-_]?\d[\w-]*")


class CallChecks(Technique):
    presets = ("tiny", "small")
    order = 40

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        step = _look_ups_before_a_fault(run, step) or step
        checks = (_guessed, _moves_a_date, _refused_before, _unasked, _misaimed, _erasing, _echoing)
        for place, call in enumerate(step.calls):
            tool = run.tools[call.name]
            faults = (check(run, tool, call) for check in checks)
            if not (correction := next(filter(None, faults), "")):
                continue
            # The calls before it may bring what this one lacks.
            if place:
                return step.model_copy(update={"calls": step.calls[:place]})
            return ModelStep(unusable=_as_action(call), fault=FAULT, correction=correction)
        return step


def _as_action(call: Call) -> str:
    return f"Action: {written(call)}"[:300]


def _look_ups_before_a_fault(run: Run, step: ModelStep) -> ModelStep | None:
    """A small model writes its next calls at once, with blanks for what the first is to bring."""
    start = step.unusable
    while start := start.rpartition("\nAction:")[0]:
        parsed = read_reply(start, run.tools)
        if isinstance(parsed, Calls) and not any(may_change(run.tools[call.name]) for call in parsed.calls):
            return ModelStep(thought=parsed.thought, calls=parsed.calls)
    return None


def _guessed(run: Run, tool: Tool, call: Call) -> str:
    """The built-in tools refuse a wrong path or name themselves, and give the near ones."""
    if tool.is_familiar or tool.is_specialist:
        return ""
    known = f"{said(run)}\n{found(run)}\n{tool.description}\n{json.dumps(tool.parameters, ensure_ascii=False)}"
    readers = [other for other in run.tools.values() if other is not tool and not may_change(other)]
    for argument, value in _ids(tool, call, readers):
        givers = ranked(readers, argument) or ranked(readers, tool.name) or ranked(readers, run.brief.task) or readers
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


def _moves_a_date(run: Run, tool: Tool, call: Call) -> str:
    """Asked for a day of the week, a small model feels that the calculator needs a sum, and takes a day off."""
    if not (tool.built_in and tool.role == "calculate"):
        return ""
    from planact.tools.builtin.calculator.periods import bare_shift

    if not (amount := bare_shift(str(call.args.get("expression")))):
        return ""
    passages = [source.quote for source in run.trajectory.numbering.quoted]
    known = "\n".join([said(run), *passages, *(record.observation.text for record in run.trajectory.records)])
    is_founded = amount in re.findall(r"\d+", known)
    return "" if is_founded else prompts.MOVES_A_DATE(run.language, amount=amount)


def _is_a_blank(argument: str, value: object) -> bool:
    """As in `orders(shop_code="shop_code")`."""
    words = words_of(argument)
    return words_of(str(value)) == words and not (_ID_WORDS | _NUMBER_WORDS).isdisjoint(words[-1:])


def _is_a_name(run: Run, value: str, *, has_readers: bool) -> bool:
    """The user's word for a thing, in place of its id. One word may be both, so it passes once the model has looked."""
    if re.search(r"[\d@_]", value) or value.isupper():
        return False
    was_told = any(move.fault == FAULT for move in run.trajectory.loop.trail)
    has_looked = run.trajectory.records or run.brief.turn.earlier or was_told
    return " " in value.strip() or (has_readers and not has_looked)


def _ids(tool: Tool, call: Call, readers: list[Tool]) -> Iterator[tuple[str, str]]:
    changes = may_change(tool)
    listed = {word for reader in readers if not reader.is_familiar for word in terms(" ".join(words_of(reader.name)))}
    for argument, given in call.args.items():
        last_word = "".join(words_of(argument)[-1:])
        is_listed = not listed.isdisjoint(terms(" ".join(words_of(argument)[:-1])))
        for value in given if isinstance(given, list) else [given]:
            # A currency's code, a setting's key and a program's code need no looking up, unless a tool lists them.
            is_symbol = _SYMBOL.fullmatch(str(value)) or (last_word == "key" and "_" in str(value))
            is_number = last_word in _NUMBER_WORDS and (not is_symbol or (is_listed and str(value).isalpha()))
            if type(value) in (str, int) and (
                last_word in _ID_WORDS
                or _is_a_blank(argument, value)
                or (changes and (is_number or _CODE.fullmatch(str(value))))
            ):
                yield argument, str(value)


def _refused_before(run: Run, tool: Tool, call: Call) -> str:
    """A verdict stands until there is a new result. Asked often enough, a small model says yes."""
    since = max((record.move for record in run.trajectory.records), default=0)
    refusals = {text(run.language, tool=tool.name) for text in (prompts.NOT_ASKED, prompts.RULED_OUT)}
    tries = (move for move in run.trajectory.loop.trail if move.n > since and move.unusable == _as_action(call))
    return next((move.correction for move in tries if move.correction in refusals), "")


def _unasked(run: Run, tool: Tool, call: Call) -> str:
    if not may_change(tool) or call in [record.call for record in run.trajectory.records]:
        return ""
    if (is_due := _meets_condition(run, tool, call)) is not None:
        return "" if is_due else prompts.RULED_OUT(run.language, tool=tool.name)
    return "" if _is_asked(run, tool, call) else prompts.NOT_ASKED(run.language, tool=tool.name)


def _meets_condition(run: Run, tool: Tool, call: Call) -> bool | None:
    """The model says only whether the condition holds, since it gets "unless" wrong. None if that does not decide."""
    if not (condition := condition_for(run, tool)):
        return None
    holds = run.confirm(prompts.HOLDS(run.language, call=written(call)[:200], condition=condition.text))
    return None if holds is None else holds == condition.must_hold


def _misaimed(run: Run, tool: Tool, call: Call) -> str:
    """A change to the wrong record of a list. Code has the doubt, and the model looks at that record alone."""
    if tool.is_familiar or not may_change(tool) or call in [record.call for record in run.trajectory.records]:
        return ""
    task = run.brief.task
    for pick in [] if makes_exceptions(task) else picked(run, call):
        # This much is plain, and the smallest models say yes to any record.
        if meant := of_the_kind(scope_of_all(task), call, pick):
            has_begun = any(record.call.name == call.name for record in run.trajectory.records)
            text = prompts.NOT_MEANT if has_begun else prompts.FITS_BETTER
            return text(run.language, id=pick.item[pick.field], item=to_json(meant)[:300])
        better = better_fit(run, call, pick)
        is_in_doubt = better or sets_a_bound(run, call) or (means_all(task) and of_the_kind(task, call, pick))
        if is_in_doubt and is_meant(run, pick.item, with_reason=True) is False:
            text = prompts.FITS_BETTER if better else prompts.NOT_MEANT
            return text(run.language, id=pick.item[pick.field], item=to_json(better)[:300])
    return ""


def _erasing(run: Run, tool: Tool, call: Call) -> str:
    """Asked to add a line, a small model writes the file anew, with that line alone."""
    if not (tool.built_in and tool.name == "write_file"):
        return ""
    path, kept = str(call.args["path"]), set(terms(str(call.args["content"])))
    reads = [record for record in run.trajectory.records if record.call.args.get("path") == path]
    old = {word for record in reads for source in record.observation.sources for word in terms(source.quote)}
    if 2 * len(old & kept) >= len(old) or any(record.changed for record in reads):
        return ""
    is_meant = run.confirm(prompts.MAY_ERASE(run.language, task=run.brief.turn.task, path=path), with_reason=False)
    return prompts.WOULD_ERASE(run.language, path=path) if is_meant is False else ""


def _echoing(run: Run, tool: Tool, call: Call) -> str:
    is_echo = tool.built_in and tool.name == "write_file" and terms(str(call.args["content"])) == terms(run.brief.task)
    return prompts.ECHOES(run.language, path=call.args["path"]) if is_echo else ""


def _is_asked(run: Run, tool: Tool, call: Call) -> bool:
    """Code decides the plain cases, and the model the rest, as a question of its own."""
    task = run.brief.turn.task
    # A single word tells nothing either way.
    if len(terms(task)) < 2:
        return True
    if tool.built_in:
        path = str(call.args.get("path"))
        name = PurePath(path).name.casefold()
        has_made = any(r.changed and r.call.args.get("path") == path for r in run.trajectory.records)
        is_named_and_new = name in task.casefold() and (has_made or not exists(run, path))
        # "And the other one?" may take its meaning from the turn before.
        if is_question(task) and not (is_named_and_new or run.brief.history):
            return False
        is_the_only_file = all(other.casefold().endswith(name) for other in files_in(task))
        is_mentioned = PurePath(name).stem in task.casefold()
        is_plain = is_named_and_new or (plainly_edits(task) and is_mentioned and is_the_only_file)
    elif is_open_question(task) and not run.brief.history and alters_a_record(tool):
        return False
    else:
        is_plain = is_ordered(tool, task) and not has_condition(task)
    return is_plain or run.confirm(prompts.IS_ASKED(run.language, task=task, call=written(call)[:200])) is not False
