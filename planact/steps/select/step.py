"""The select step. The model names the function, then its values and records. Code fetches, filters and stages."""

from collections.abc import Sequence
from dataclasses import replace

from planact import prompts
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, one_of, text
from planact.state import Call, ModelStep
from planact.steps.asking import Reply, Strayed, ask, is_for_change, message, steps_taken
from planact.steps.orient import built_in, searching
from planact.steps.select import doubts
from planact.steps.select.books import Books
from planact.steps.select.fetching import Fetcher
from planact.steps.select.finding import Finder
from planact.steps.select.ledger import Ledger
from planact.steps.select.matching import holds
from planact.steps.select.needs import needed
from planact.steps.select.outline import actions, named_twice, signature
from planact.steps.select.parts import ALL, ONE, Parts, parts_of
from planact.steps.select.question import answer
from planact.steps.select.relative import as_meant
from planact.steps.select.staging import Staged, is_so_already, stage
from planact.steps.select.target import target_of
from planact.steps.select.values import new_values
from planact.tools.base import Tool

QUESTION, OTHER = "question", "other"
_SURE, _POSSIBLE = 0.6, 0.35
_MOST_JUDGED, _CLEARLY = 12, 5
_LEAVE = prompts.Text("Nothing is to be changed.", "不做改动。")
_LEFT = prompts.Text(
    "I took this for a question. If you want the change, ask for it by itself.",
    "我把这句话当成了提问。如需改动，请单独提出。",
)


def select(run: Run) -> ModelStep:
    run.model.client.subject = ", ".join(action.name for action in actions(run))
    chosen = _action_for(run, message(run))
    wish = chosen["wish"]
    if chosen["action"] == OTHER:
        return ModelStep(thought=wish, then=FREE)
    request, fetcher = parts_of(run, message(run)), Fetcher(run)
    fetcher.list_all()
    fetcher.search([*request.names, *request.days])
    if not fetcher.tables:
        return ModelStep(thought=wish, then=FREE)
    ledger = Ledger(run, fetcher)
    run.model.client.subject = ", ".join(table.name for table in fetcher.tables)
    if chosen["action"] == QUESTION:
        step = answer(run, ledger, wish, request)
        if actions(run) and _is_conditional(run):
            return step.model_copy(
                update={"answer": f"{step.answer}\n\n{_LEFT(run.language)}", "stop_reason": "unsure"}
            )
        return step
    if _takes_no_name(run.tools[chosen["action"]]) and (pairs := named_twice(ledger.books, run.brief.task)):
        # "From A to B" is often taken for a change of state.
        chosen = _action_for(run, pairs + message(run), only_changes=True)
    try:
        staged = {
            call.key: (call, fetcher.with_origin(subject))
            for each in _requests(run, ledger.books, chosen, request)
            for call, subject in _changes(run, ledger, *each)
        }
    except doubts.Doubt as doubt:
        has_asked = any(move.then == "select" for move in steps_taken(run, "select"))
        if doubt.why == "unsure" and built_in(run, "ask_user") and not has_asked:
            question = Call(name="ask_user", args={"question": doubt.text, "assumption": _LEAVE(run.language)})
            return ModelStep(thought=wish, calls=(question,), then="select")
        return ModelStep(thought=wish, answer=doubt.text, stop_reason=doubt.why)
    calls, subjects = zip(*staged.values(), strict=True)
    why = "" if ledger.is_covered else "incomplete"
    return ModelStep(thought=wish, calls=calls, subjects=subjects, then="report", stop_reason=why)


def _changes(run: Run, ledger: Ledger, action: Tool, wish: str, request: Parts) -> list[Staged]:
    """For the selected records if there are as many as expected. Otherwise the user is asked."""
    run.model.client.subject = action.name
    target = target_of(run, ledger.books, action, request.names)
    new = new_values(run, ledger.books, target, request, wish)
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
    if staged[1:] and request.take != ALL:
        raise doubts.several(run, ledger.books, selection)
    return staged


def _action_for(run: Run, said: str, *, only_changes: bool = False) -> Reply:
    listed = ["Actions:", *map(signature, actions(run)), "- question: the message only asks for information"]
    others = [] if only_changes else [OTHER] if is_for_change(run) else [QUESTION, OTHER]
    options = [*(action.name for action in actions(run)), *others]
    reply = ask(run, __file__, ["\n".join(listed), said], fields(wish=text(220), action=one_of(options)), "action")
    if reply["action"] not in others and reply.probability("action") < _SURE:
        reply["action"] = _one_by_one(run, said, reply["action"])
    return reply


def _one_by_one(run: Run, said: str, first: str) -> str:
    """A second opinion, if it is clear. It goes by what each function does, where the first goes by how names start."""
    if not 1 < len(actions(run)) <= _MOST_JUDGED:
        return first
    chances = {}
    for action in actions(run):
        asked = f"{said}\nFunction: {signature(action)[2:]}\nIs this the function for it?"
        reply = ask(run, __file__, [asked], fields(fits=one_of(["yes", "no"])), "fits")
        chances[action.name] = reply.chance("fits", ["yes"])
    *_, second, best = sorted(chances, key=chances.__getitem__)
    return best if chances[best] > max(2 * chances[second], _CLEARLY * chances[first]) else first


def _is_conditional(run: Run) -> bool:
    """A change that ends with "otherwise tell me how much" may be taken for a question.

    Made to name a function for it, the model named a wrong one. So the user is told.
    """
    reply = ask(run, __file__, [message(run)], fields(asks=one_of(["information", "conditional"])), "asks")
    return bool(reply["asks"] == "conditional")


def _takes_no_name(action: Tool) -> bool:
    _, *values = action.parameters["properties"].values() or [{}]
    return bool(values) and all("enum" in schema for schema in values)


def _asked_for(run: Run, request: Parts, wishes: Sequence[str]) -> str:
    """The one of two changes that the message has, or empty if it has both.

    With the functions in view, the model may restate a message's reason, or what is to stay, as a change of its own.
    """
    parts = dict(zip(["first", "second"], wishes, strict=True))
    listed = "\n".join(f"{place}: {wish}" for place, wish in parts.items())
    reply = ask(run, __file__, [f"{request.said}\n{listed}"], fields(asked=one_of([*parts, "both"])), "asked")
    return parts.get(reply["asked"], "") if reply.chance("asked", ["both"]) < _POSSIBLE else ""


def _requests(run: Run, books: Books, chosen: Reply, request: Parts) -> list[tuple[Tool, str, Parts]]:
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
        name = _action_for(run, f"{hint}Message: {only}", only_changes=True)["action"]
        return [(run.tools[name], only, request)]
    named = [(_action_for(run, f"Message: {wish}")["action"], wish) for wish in wishes]
    # The form holds two changes. Anything more is for the model to do by itself.
    if not named or any(name in (QUESTION, OTHER) for name, _ in named):
        raise Strayed(ModelStep(thought=chosen["wish"], then=FREE))
    # The same change twice, as to two recipients, is for the same record.
    is_shared = request.is_ranked and named[0][0] == named[1][0]
    # Whom both changes are for may be lost in the split, and each would then be for all records.
    lost = [name for name in request.names if not holds(wishes, name) and books.is_known(name)]
    requests = []
    for name, wish in named:
        own = parts_of(run, f"Message: {': '.join([*lost, wish])}")
        own = replace(own, names=[*lost, *own.names], take=request.take if is_shared else own.take)
        requests.append((run.tools[name], wish, own))
    return requests
