"""Closing a turn."""

from langchain_core.messages import AIMessage

from planact import prompts
from planact.language import language_of
from planact.state import Blackboard, Update


def answer(state: Blackboard) -> Update:
    ending = state.outcomes[-1]
    if ending.status == "partial":
        language = language_of(state.turn.task)
        note = prompts.PARTIAL(language, why=prompts.STOP_REASONS[ending.stop_reason](language))
        ending = ending.model_copy(update={"answer": f"{ending.answer}\n\n{note}"})
    return {"messages": [AIMessage(ending.answer)], "endings": [ending.stored()]}
