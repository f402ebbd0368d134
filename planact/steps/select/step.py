"""The select step. The model names the function, then its values and records. Code fetches, filters and stages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from planact import prompts
from planact.changes.subjects import field_named
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, one_of, text
from planact.state import Call, ModelStep
from planact.steps.asking import Strayed, ask, message, steps_taken
from planact.steps.orient import built_in, searching
from planact.steps.select import doubts
from planact.steps.select.action import OTHER, QUESTION, action_for
from planact.steps.select.books import Books
from planact.steps.select.branches import NOTHING, TELL, Branches, branches_of, is_conditional, verdict_on
from planact.steps.select.clauses import few_values
from planact.steps.select.fetching import Fetcher
from planact.steps.select.finding import Finder
from planact.steps.select.ledger import Ledger
from planact.steps.select.matching import holds
from planact.steps.select.mentions import mentions
from planact.steps.select.needs import needed
from planact.steps.select.outline import actions, named_twice
from planact.steps.select.parts import ALL, ONE, Parts, is_for_all, parts_of
from planact.steps.select.question import answer
from planact.steps.select.relative import as_meant
from planact.steps.select.staging import Staged, is_so_already, stage
from planact.steps.select.target import target_of
from planact.steps.select.values import from_record, new_values
from planact.tools.base import Tool

_POSSIBLE = 0.35
_LEAVE = prompts.Text("Nothing is to be changed.", "不做改动。")
_LEFT = prompts.Text(
    "I took this for a question. If you want the change, ask for it by itself.",
    "我把这句话当成了提问。如需改动，请单独提出。",
)
_UNMET = prompts.Text("The condition {test} is not met: {record}", "不满足条件 {test}：{record}")


def select(run: Run) -> ModelStep:
    run.model.client.subject = ", ".join(action.name for action in actions(run))
    fetcher = Fetcher(run)
    try:
        if actions(run) and (branches := branches_of(run)):
            return _on_condition(run, fetcher, branches)
        step = _as_chosen(run, fetcher, chosen := action_for(run, message(run)))
        if chosen["action"] == QUESTION and actions(run) and is_conditional(run):
            raise doubts.Doubt(f"{step.answer}\n\n{_LEFT(run.language)}")
        return step
    except doubts.Doubt as doubt:
        has_asked = any(move.then == "select" for move in steps_taken(run, "select"))
        if doubt.why == "unsure" and built_in(run, "ask_user") and not has_asked:
            question = Call(name="ask_user", args={"question": doubt.text, "assumption": _LEAVE(run.language)})
            return ModelStep(thought=doubt.wish, calls=(question,), then="select")
        return ModelStep(thought=doubt.wish, answer=doubt.text, stop_reason=doubt.why)


def _on_condition(run: Run, fetcher: Fetcher, branches: Branches) -> ModelStep:
    request = parts_of(run, f"Message: {branches.condition}")
    ledger = _ledger(run, fetcher, request, branches.condition)
    verdict = verdict_on(run, ledger, branches.condition, request)
    unmet = _UNMET(run.language, test=verdict.test, record=verdict.record)
    if not verdict.is_met and branches.otherwise == NOTHING:
        raise doubts.Doubt(unmet, "nothing_found")
    wish = branches.then if verdict.is_met else branches.instead
    # The model may have found no name in "those at the garage", though the records have its words.
    names = request.names or _names_in(ledger.books, branches.condition)
    whom = _lost(ledger.books, names, [wish])
    parts = [branches.condition, branches.then, branches.instead]
    if left_out := _lost(ledger.books, _names_in(ledger.books, run.brief.task), parts):
        raise doubts.unusable(run, left_out[0])
    brief = run.brief.model_copy(update={"task": ": ".join([*whom, wish])})
    run = replace(run, model=replace(run.model, brief=brief))
    if verdict.is_met or branches.otherwise != TELL:
        return _as_chosen(run, fetcher, action_for(run, message(run), only_changes=True))
    step = _as_chosen(run, fetcher, {"wish": branches.instead, "action": QUESTION})
    return step.model_copy(update={"answer": f"{unmet}\n\n{step.answer}"})


def _ledger(run: Run, fetcher: Fetcher, request: Parts, wish: str) -> Ledger:
    if not fetcher.found:
        fetcher.list_all()
    fetcher.search([*request.names, *request.days])
    if not fetcher.tables:
        raise Strayed(ModelStep(thought=wish, then=FREE))
    run.model.client.subject = ", ".join(table.name for table in fetcher.tables)
    return Ledger(run, fetcher)


def _as_chosen(run: Run, fetcher: Fetcher, chosen: Mapping[str, str]) -> ModelStep:
    wish = chosen["wish"]
    if chosen["action"] == OTHER:
        return ModelStep(thought=wish, then=FREE)
    request = parts_of(run, message(run))
    ledger = _ledger(run, fetcher, request, wish)
    if chosen["action"] == QUESTION:
        return answer(run, ledger, wish, request)
    books = ledger.books
    if _takes_no_name(run.tools[chosen["action"]], books) and (pairs := named_twice(books, run.brief.task)):
        # "From A to B" is often taken for a change of state.
        chosen = action_for(run, pairs + message(run), only_changes=True)
    try:
        staged = {
            call.key: (call, fetcher.with_origin(subject))
            for each in _requests(run, ledger.books, chosen, request)
            for call, subject in _changes(run, ledger, *each)
        }
    except doubts.Doubt as doubt:
        doubt.wish = wish
        raise
    calls, subjects = zip(*staged.values(), strict=True)
    why = "" if ledger.is_covered else "incomplete"
    return ModelStep(thought=wish, calls=calls, subjects=subjects, then="report", stop_reason=why)


def _changes(run: Run, ledger: Ledger, action: Tool, wish: str, request: Parts) -> list[Staged]:
    """For the selected records if there are as many as expected. Otherwise the user is asked."""
    run.model.client.subject = action.name
    target = target_of(run, ledger.books, action, request.names)
    new = new_values(run, ledger.books, target, request, wish)
    if target.table:
        new = from_record(run, ledger.books.plain[target.table], action, new)
    if question := needed(run, new, ledger.books.tables.get(target.table)):
        raise Strayed(searching(run, "read", question, run.brief.task))
    if new.guessed:
        raise doubts.unusable(run, f"{action.name}: {', '.join(new.guessed)}")
    values = new.given
    if not target.table:
        return stage(run, ledger.books, target, values, [{}])
    selection = Finder(run, ledger).selection(target, request, wish, values)
    if not (rows := selection.rows):
        raise doubts.nothing(run, ledger.books, selection)
    values = as_meant(run, action, request, values, rows)
    calls = stage(run, ledger.books, target, values, rows)
    staged = [each for each in calls if not is_so_already(*each)]
    if not staged:
        raise doubts.already(run, rows)
    # What the dropped condition was for is not known, unless there is an exception.
    if selection.is_widened and request.take == ALL and not request.exception and rows[1:]:
        raise doubts.several(run, ledger.books, selection)
    if selection.is_widened and selection.order:
        raise doubts.several(run, ledger.books, replace(selection, order=()))
    is_plain = request.take == ONE and not (selection.is_widened or request.exception)
    if staged[1:] and request.take != ALL and not (is_plain and is_for_all(run, request.said)):
        raise doubts.several(run, ledger.books, selection)
    return staged


def _takes_no_name(action: Tool, books: Books) -> bool:
    """Beside its record, it takes only such things as a status."""
    _, *values = action.parameters["properties"].items() or [("", {})]
    columns = ((table, name) for table in books.plain.values() for name in table.columns)
    states = {name: None for table, name in columns if few_values(table, name) and not books.table_of(name)}
    return bool(values) and all("enum" in schema or field_named(name, states) for name, schema in values)


def _asked_for(run: Run, request: Parts, wishes: Sequence[str]) -> str:
    """The one of two changes that the message has, or empty if it has both.

    With the functions in view, the model may restate a message's reason, or what is to stay, as a change of its own.
    """
    parts = dict(zip(["first", "second"], wishes, strict=True))
    listed = "\n".join(f"{place}: {wish}" for place, wish in parts.items())
    reply = ask(run, __file__, [f"{request.said}\n{listed}"], fields(asked=one_of([*parts, "both"])), "asked")
    return parts.get(reply["asked"], "") if reply.chance("asked", ["both"]) < _POSSIBLE else ""


def _lost(books: Books, names: Sequence[str], wishes: Sequence[str]) -> list[str]:
    """The names that a message's parts no longer have. Without them, a change would be for other records too."""
    return [name for name in names if not holds(wishes, name) and books.is_known(name)]


def _names_in(books: Books, said: str) -> list[str]:
    found = (each for table in books.tables.values() for each in mentions(table, said))
    return list(dict.fromkeys(" ".join(each.typed) for each in found if each.is_name))


def _requests(run: Run, books: Books, chosen: Mapping[str, str], request: Parts) -> list[tuple[Tool, str, Parts]]:
    """Each change's function and words. The model is apt to count an exception as a second change."""
    forms = [fields(changes={"enum": [1, 3]}), fields(changes={"enum": [2]}, first=text(220), second=text(220))]
    is_excepting = request.exception and request.take != ONE
    split = {} if is_excepting else ask(run, __file__, [chosen["wish"]], {"anyOf": forms}, "split")
    action, count = run.tools[chosen["action"]], split.get("changes", 1)
    # It also counts each value of a new record.
    if count == 1 or (count > 2 and len(action.parameters["properties"]) > count):
        return [(action, chosen["wish"], request)]
    wishes = [split[part] for part in ("first", "second") if part in split]
    if wishes and (only := _asked_for(run, request, wishes)):
        hint = named_twice(books, run.brief.task)
        name = action_for(run, f"{hint}Message: {only}", only_changes=True)["action"]
        return [(run.tools[name], only, request)]
    named = [(action_for(run, f"Message: {wish}")["action"], wish) for wish in wishes]
    # The form holds two changes. Anything more is for the model to do by itself.
    if not named or any(name in (QUESTION, OTHER) for name, _ in named):
        raise Strayed(ModelStep(thought=chosen["wish"], then=FREE))
    # The same change twice, as to two recipients, is for the same record.
    is_shared = request.is_ranked and named[0][0] == named[1][0]
    lost, requests = _lost(books, request.names, wishes), []
    for name, wish in named:
        own = parts_of(run, f"Message: {': '.join([*lost, wish])}")
        own = replace(own, names=[*lost, *own.names], take=request.take if is_shared else own.take)
        requests.append((run.tools[name], wish, own))
    return requests
