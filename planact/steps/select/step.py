"""The select step. The model names the function, then its values and records. Code fetches, filters and stages."""

from planact import prompts
from planact.loop.hooks import Run
from planact.loop.trajectory import FREE
from planact.models.form import fields, text
from planact.state import Call, ModelStep
from planact.steps.asking import Reply, Strayed, ask, background, message, steps_taken
from planact.steps.orient import built_in
from planact.steps.select import form
from planact.steps.select.fetching import Fetcher
from planact.steps.select.outline import actions, signature
from planact.steps.select.selector import Doubt, Selector
from planact.tools.base import Tool

_MOST_TERMS = 4
_SURE = 0.7
_LEAVE = prompts.Text("Nothing is to be changed.", "不做改动。")


def select(run: Run) -> ModelStep:
    chosen = _action_for(run, message(run))
    wish = chosen["wish"]
    if chosen["action"] == form.OTHER or not (fetcher := _fetched(run)).tables:
        return ModelStep(thought=wish, then=FREE)
    selector = Selector(run, fetcher)
    if chosen["action"] == form.QUESTION:
        return selector.answer(wish)
    try:
        staged = {
            call.key: (call, fetcher.with_origin(subject))
            for part in _parts(run, chosen)
            for call, subject in selector.changes(*part)
        }
    except Doubt as doubt:
        if doubt.why == "unsure" and built_in(run, "ask_user") and not steps_taken(run, "select"):
            question = Call(name="ask_user", args={"question": doubt.text, "assumption": _LEAVE(run.language)})
            return ModelStep(thought=wish, calls=(question,), then="select")
        return ModelStep(thought=wish, answer=doubt.text, stop_reason=doubt.why)
    calls, subjects = zip(*staged.values(), strict=True)
    why = "" if selector.is_covered else "incomplete"
    return ModelStep(thought=wish, calls=calls, subjects=subjects, then="report", stop_reason=why)


def _action_for(run: Run, said: str) -> Reply:
    """A real question is told with great confidence. An unsure one is mostly a change that was asked for politely."""
    listed = ["Actions:", *map(signature, actions(run))]
    parts = ["\n".join([*listed, "- question: the message only asks for information"]), said]
    chosen = ask(run, __file__, parts, form.for_action(actions(run), form.QUESTION, form.OTHER), "action")
    if chosen["action"] == form.QUESTION and chosen["also"] != form.NOTHING and chosen.probability("action") < _SURE:
        return ask(run, __file__, parts, form.for_action(actions(run)), "action")
    return chosen


def _parts(run: Run, chosen: Reply) -> list[tuple[Tool, str]]:
    """Each change's function and wish. With the functions in view, the model often sees a second that is not there."""
    if chosen["also"] != form.NOTHING:
        split = ask(run, __file__, [chosen["wish"]], form.for_split(), "split")
        if split["changes"] > 1:
            wishes = [split[part] for part in ("first", "second") if part in split]
            named = [(_action_for(run, f"Message: {wish}")["action"], wish) for wish in wishes]
            # The form holds two changes. Anything more is for the model to do by itself.
            if not named or any(name in (form.QUESTION, form.OTHER) for name, _ in named):
                raise Strayed(ModelStep(thought=chosen["wish"], then=FREE))
            return [(run.tools[name], wish) for name, wish in named]
    return [(run.tools[chosen["action"]], chosen["wish"])]


def _fetched(run: Run) -> Fetcher:
    """All that the look-ups list. Those that only search are given the names and dates in the message."""
    fetcher = Fetcher(run)
    fetcher.list_all()
    if fetcher.searches:
        terms = {"type": "array", "items": text(60), "maxItems": _MOST_TERMS}
        reply = ask(run, __file__, [background(run, with_week=True), message(run)], fields(terms=terms), "terms")
        fetcher.search([term for term in reply["terms"] if term.strip()])
    return fetcher
