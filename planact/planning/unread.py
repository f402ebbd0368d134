"""Saying so where an answer about the whole of a text rests on only some of it."""

from planact import prompts
from planact.loop.choices import Choice
from planact.loop.hooks import Run
from planact.state import CallRecord, Outcome, with_inner

_UNREAD = prompts.Text(
    "Only a part of {names} was read, since it is too long for one prompt.", "{names} 太长，只读了其中一部分。"
)
_CUT_NOTES = (*prompts.CUT, *prompts.CUT_FOR_LOOKUP)
_NEEDS = Choice(
    "Does the message need one passage of a text, or the whole text?",
    {"What is the fee in rules.pdf?": "passage", "Sum up rules.pdf": "whole", "List every fine in it": "whole"},
)


def cut_texts(calls: list[CallRecord]) -> list[str]:
    """The titles of the files and pages that the model saw only a part of."""
    titles = (
        record.observation.sources[0].title
        for record in with_inner(calls)
        if record.observation.sources and not record.observation.searched
        if len({source.url for source in record.observation.sources}) == 1
        if any(note in record.observation.text for note in _CUT_NOTES)
    )
    return list(dict.fromkeys(titles))


def with_unread_noted(ending: Outcome, cut: list[str], run: Run) -> Outcome:
    if _NEEDS.of(run, ["passage", "whole"]) != "whole":
        return ending
    note = _UNREAD(run.language, names=", ".join(cut))
    return ending.model_copy(
        update={"status": "partial", "stop_reason": "unread", "answer": f"{ending.answer}\n\n{note}"}
    )
