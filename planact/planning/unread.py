"""Saying so where an answer about the whole of a text rests on only some of it."""

from planact import prompts
from planact.planning.task_kinds import covers_whole, sums_up
from planact.planning.turn_view import TurnView
from planact.state import Outcome, with_inner
from planact.text.language import language_of

_UNREAD = prompts.Text(
    "Only a part of {names} was read, since it is too long for one prompt.", "{names} 太长，只读了其中一部分。"
)
_CUT_NOTES = (*prompts.CUT, *prompts.CUT_FOR_LOOKUP)


def with_unread_noted(ending: Outcome, view: TurnView) -> Outcome:
    task = view.state.turn.task
    records = list(with_inner(view.calls))
    # Stepping through the matches of a word can find all that there are, but it cannot sum a text up.
    is_whole = sums_up(task) or (covers_whole(task) and all(record.call.name != "lookup" for record in records))
    if ending.status != "done" or view.state.turn.form is not None or not is_whole:
        return ending
    cut = [
        record.observation.sources[0].title
        for record in records
        if record.observation.sources and not record.observation.searched
        if len({source.url for source in record.observation.sources}) == 1
        if any(note in record.observation.text for note in _CUT_NOTES)
    ]
    if not cut:
        return ending
    note = _UNREAD(language_of(task), names=", ".join(dict.fromkeys(cut)))
    return ending.model_copy(
        update={"status": "partial", "stop_reason": "unread", "answer": f"{ending.answer}\n\n{note}"}
    )
