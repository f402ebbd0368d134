"""The answer to a clerical job, which code puts together from its steps' own accounts. No model is asked."""

from planact.clerical import texts
from planact.planning.turn_view import TurnView
from planact.state import Outcome, Step
from planact.text.language import Language, language_of


def is_clerical(view: TurnView) -> bool:
    """It extracts or matches, and no step is left to the model's own words."""
    steps = view.plan.values()
    return all(step.extract or step.call for step in steps) and any(
        step.extract or (step.call and step.call.name == "match_lists") for step in steps
    )


def clerical_ending(view: TurnView) -> Outcome:
    """The last step's result comes first, since it is what was asked for."""
    steps = list(view.plan.values())
    reasons = {outcome.stop_reason for outcome in view.outcomes.values()}
    if not all(_is_done(step, view) for step in steps):
        why = view.spent or "step_failed"
    elif "unread" in reasons:
        why = "unread"
    else:
        # Whole rows show what to check in them. A sum or a count hides it.
        is_hidden = not all(query.startswith("SELECT * ") for query in map(_query, steps) if query)
        why = "unverified" if "unverified" in reasons and is_hidden else "answered"
    return Outcome(
        turn=view.state.turn.n,
        status="done" if why == "answered" else "partial",
        stop_reason=why,
        answer="\n\n".join(filter(None, (_told(step, language_of(view.state.turn.task)) for step in reversed(steps)))),
        sources=tuple({source.n: source for step in steps for source in step.sources}.values()),
    )


def _is_done(step: Step, view: TurnView) -> bool:
    """A query without rows has its answer too: nobody is missing."""
    records = view.calls_by_step.get(step.id, ())
    return step.status == "done" or bool(step.call and records and records[-1].observation.outcome == "empty")


def _query(step: Step) -> str:
    return str(step.call.args.get("query", "")) if step.call else ""


def _told(step: Step, language: Language) -> str:
    """Without the line that numbers a query's table, and with its condition, which the model may have got wrong."""
    result = step.result.partition("\n")[2] if step.sources else step.result
    condition = _query(step).partition(" WHERE ")[2]
    return f"{result}\n{texts.CONDITION(language, condition=condition)}" if result and condition else result
