"""Whether this very change was asked for."""

from pathlib import PurePath

from planact import prompts
from planact.loop.conditions import Condition, condition_for
from planact.loop.descriptions import described_item
from planact.loop.effects import (
    acts_on_a_thing,
    alters_a_record,
    is_key,
    is_ordered,
    may_change,
    own_words,
    plainly_changes,
    purpose_of,
    terms_of,
    words_of,
)
from planact.loop.evidence import exists, said
from planact.loop.hooks import Run
from planact.loop.items import (
    Item,
    Pick,
    better_fit,
    in_place_of_the_spared,
    is_meant,
    namesake,
    of_the_kind,
    picked,
    sets_a_bound,
    spared,
)
from planact.loop.read_only import is_said_to_read, only_looks
from planact.loop.refusals import as_action
from planact.models.prompt.modes import to_json, written
from planact.state import Call
from planact.text.terms import terms
from planact.text.wording import (
    asks_to_be_told,
    clauses_in,
    denies,
    files_in,
    has_condition,
    has_two_branches,
    is_open_question,
    is_question,
    makes_exceptions,
    means_all,
    parts_of,
    plainly_edits,
    scope_of_all,
    sentences_in,
)
from planact.tools.base import Tool


def refused_before(run: Run, tool: Tool, call: Call) -> str:
    """A verdict stands until there is a new result. Asked often enough, a small model says yes."""
    since = max((record.move for record in run.trajectory.records), default=0)
    verdicts = (prompts.NOT_ASKED, prompts.RULED_OUT, prompts.NO_SUCH_RECORD)
    refusals = {text(run.language, tool=tool.name) for text in verdicts}
    tries = (move for move in run.trajectory.loop.trail if move.n > since and move.unusable == as_action(call))
    return next((move.correction for move in tries if move.correction in refusals), "")


def unasked(run: Run, tool: Tool, call: Call) -> str:
    if not may_change(tool) or call in [record.call for record in run.trajectory.records]:
        return ""
    if _is_for_a_mere_question(run, tool, call):
        if not is_said_to_read(run, tool):
            return prompts.NOT_ASKED(run.language, tool=tool.name)
        if not acts_on_a_thing(tool):
            return ""
    condition = condition_for(run, tool)
    is_due = _meets(run, call, condition) if condition else None
    if is_due is False:
        return prompts.RULED_OUT(run.language, tool=tool.name)
    if (condition and is_due and condition.is_ordered) or _is_asked(run, tool, call):
        return ""
    return "" if only_looks(run, tool) else prompts.NOT_ASKED(run.language, tool=tool.name)


def _is_for_a_mere_question(run: Run, tool: Tool, call: Call) -> bool:
    """A call on a record, of a function whose effect is not plain. Asked whether it is called for, a model says yes."""
    if tool.is_familiar or plainly_changes(tool) or run.brief.history or not is_open_question(run.brief.turn.task):
        return False
    return any(map(is_key, call.args)) or bool(picked(run, call))


def _meets(run: Run, call: Call, condition: Condition) -> bool | None:
    """The model says only whether the condition holds, since it gets "unless" wrong. None if it does not say."""
    holds = run.confirm(prompts.HOLDS(run.language, call=written(call)[:200], condition=condition.text))
    return None if holds is None else holds == condition.must_hold


def misaimed(run: Run, tool: Tool, call: Call) -> str:
    """A change to the wrong record of a list. Code has the doubt, and the model looks at that record alone."""
    if tool.is_familiar or not may_change(tool) or call in [record.call for record in run.trajectory.records]:
        return ""
    task = run.brief.task
    for pick in picked(run, call, fewest=1):
        if meant := _plainly_another(task, call, pick) or namesake(run, call, pick):
            # Once the changes are made, to be shown another record is to be invited to change it again.
            has_begun = any(
                r.call.args.keys() == call.args.keys()
                for r in run.trajectory.records
                if may_change(run.tools[r.call.name])
            )
            text = prompts.NOT_MEANT if has_begun else prompts.FITS_BETTER
            return text(run.language, id=pick.item[pick.field], item=to_json(meant)[:300])
        better = better_fit(run, call, pick)
        has_a_bound = len(pick.items) > 1 and sets_a_bound(run, call)
        is_in_doubt = better or has_a_bound or (means_all(task) and of_the_kind(task, call, pick))
        # A task may name a record in order to spare it, and the model then misjudges it.
        if is_in_doubt and not makes_exceptions(task) and is_meant(run, pick.item, with_reason=True) is False:
            text = prompts.FITS_BETTER if better else prompts.NOT_MEANT
            return text(run.language, id=pick.item[pick.field], item=to_json(better)[:300])
        if not is_in_doubt and (described := described_item(run, call, pick)) != pick.item:
            if described is None:
                return prompts.NO_SUCH_RECORD(run.language)
            return prompts.FITS_BETTER(run.language, id=pick.item[pick.field], item=to_json(described)[:300])
    return ""


def _plainly_another(task: str, call: Call, pick: Pick) -> Item | None:
    """Code decides this much, since the smallest models say yes to any record."""
    if pick.item in spared(task, pick):
        return in_place_of_the_spared(task, pick)
    return None if makes_exceptions(task) else of_the_kind(scope_of_all(task), call, pick)


def erasing(run: Run, tool: Tool, call: Call) -> str:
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


def echoing(run: Run, tool: Tool, call: Call) -> str:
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
    elif (
        (is_open_question(task) and not run.brief.history and alters_a_record(tool))
        or _is_a_second(run, tool, call)
        or _orders_only_another(run, tool)
    ):
        return False
    else:
        is_plain = (is_ordered(tool, task) or _is_for_all_but(run, tool)) and not has_condition(task)
    return is_plain or run.confirm(prompts.IS_ASKED(run.language, task=task, call=written(call)[:200])) is not False


def _is_for_all_but(run: Run, tool: Tool) -> bool:
    """As in "All can be confirmed apart from Puffin", which has a word of this change alone. The model misjudges it."""
    task = run.brief.turn.task
    if not makes_exceptions(task) or is_question(task) or denies(task) or asks_to_be_told(task):
        return False
    changers = list(filter(may_change, run.tools.values()))
    named = [each.name for each in changers if own_words(each, changers).intersection(terms(task))]
    return len(changers) > 1 and named == [tool.name]


def _is_a_second(run: Run, tool: Tool, call: Call) -> bool:
    """Another kind of change to such records as have had theirs, in a task of one order with no word of this one."""
    task = run.brief.turn.task
    made = (record.call for record in run.trajectory.records if record.observation.outcome == "ok")
    done = [each for each in made if _subject(run.tools[each.name]) == _subject(tool)]
    others = [run.tools[each.name] for each in done if each.name != call.name and each.args]
    if not (task.isascii() and any(purpose_of(other) & set(terms(task)) for other in filter(may_change, others))):
        return False
    own = own_words(tool, others)
    return own.isdisjoint(terms(task)) and {"and", "then", "also", "if"}.isdisjoint(words_of(task))


def _orders_only_another(run: Run, tool: Tool) -> bool:
    """The task's one order has another function's whole name, and neither it nor an error has a word of this one's."""
    orders = [sentence for sentence in sentences_in(run.brief.turn.task) if not asks_to_be_told(sentence)]
    if len(orders) != 1 or parts_of(orders[0]) > 1:
        return False
    order, *rest = filter(None, clauses_in(orders[0]))
    others = [each for each in run.tools.values() if may_change(each) and terms_of(each.name) <= set(terms(order))]
    errors = [record.observation.text for record in run.trajectory.records if record.observation.outcome == "error"]
    own = terms_of(tool.name).difference(*map(purpose_of, others))
    is_named = tool in others or not own.isdisjoint(terms(" ".join([said(run), *errors])))
    is_one = all(map(has_condition, rest)) and not has_two_branches(orders[0])
    return bool(others) and is_one and acts_on_a_thing(tool) and not is_named


def _subject(tool: Tool) -> list[str]:
    """Its first argument, which mostly says which record."""
    return list(tool.parameters.get("properties", ()))[:1]
