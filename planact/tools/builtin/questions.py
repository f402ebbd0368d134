"""`ask_user`. The tool node puts its question to the user, so the function runs only when nobody answers."""

from collections.abc import Iterable

from planact.errors import ToolError, one_line
from planact.prompts import Text
from planact.state import CallRecord, Observation, Outcome, with_inner
from planact.text.language import language_of
from planact.tools.base import ToolContext

_GO_ON = Text(
    "Nobody answered. Do not ask again. Go on with this assumption: {assumption}",
    "没有人回答。不要再问，按这个假设继续：{assumption}",
)
_CHOOSE = Text(
    "Nobody answered. Do not ask again. Take the likeliest meaning, and say in your answer what you assumed.",
    "没有人回答。不要再问，按最可能的意思继续，并在答案中说明你的假设。",
)
_ASSUMED = Text(
    '(Nobody answered "{question}" Assumed: {assumption})', "（没有人回答“{question}”，假设：{assumption}）"
)
_GUESSED = Text(
    '(Nobody answered "{question}" The likeliest meaning was assumed.)',
    "（没有人回答“{question}”，已假设为最可能的意思。）",
)


def ask_user(question: str, assumption: str = "", *, context: ToolContext) -> Observation:
    """Ask the user what the task means, only if it is ambiguous and no other tool can tell.

    Args:
        assumption: What you will assume if nobody answers.
    """
    if not question.strip():
        raise ToolError("The question is empty.")
    language = language_of(context.request.turn.task if context.request else context.task)
    values = {"question": one_line(question, 300), "assumption": one_line(assumption.strip() or " ", 300)}
    advice, admission = (_GO_ON, _ASSUMED) if assumption.strip() else (_CHOOSE, _GUESSED)
    return Observation(text=advice(language, **values), assumed=admission(language, **values))


def with_assumptions(ending: Outcome, records: Iterable[CallRecord]) -> Outcome:
    """Code adds them to the answer, since a small model would forget to."""
    assumed = dict.fromkeys(filter(None, (record.observation.assumed for record in with_inner(records))))
    return ending.model_copy(update={"answer": "\n\n".join([ending.answer, *assumed])})
