"""Opening a turn."""

import secrets
from datetime import date

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.runtime import get_runtime

from planact.errors import PlanactError
from planact.kit import Kit
from planact.nodes.markers import renumber
from planact.state import FORMAT, Blackboard, Brief, Exchange, Turn, Update

_REMEMBERED_TURNS = 20


def begin(state: Blackboard, kit: Kit, graph: str) -> Update:
    if state.turns and state.turn.format > FORMAT:
        raise PlanactError("This thread was written by a newer planact. Upgrade planact to continue it.")
    last = state.messages[-1] if state.messages else None
    if not isinstance(last, HumanMessage) or not last.text.strip():
        raise PlanactError('The task is empty. Give one as the last user message, such as "What is 9*8-2?".')
    choices = kit.choices(get_runtime().context)
    turn = Turn(
        n=len(state.turns) + 1,
        id=secrets.token_hex(8),
        task=last.text.strip(),
        date=date.today().isoformat(),
        graph=graph,
        **choices,
    )
    # A task that can never fit is refused here, while the thread is still free to take another.
    kit.boundary(Brief(turn=turn, task=turn.task, budget=turn.budget), lambda event: None).window().fit([])
    return {"turns": [turn.stored()]}


def whole_task(state: Blackboard) -> Brief:
    """The brief for running the turn's task in one loop."""
    history = [
        # Each turn numbers its sources anew, so an old marker would now point at something else.
        Exchange(task=asked.text, answer=renumber(answered.text, {})[0])
        for asked, answered in zip(state.messages, state.messages[1:], strict=False)
        if isinstance(asked, HumanMessage) and isinstance(answered, AIMessage)
    ]
    system = "\n\n".join(dict.fromkeys(str(message.text) for message in state.messages if message.type == "system"))
    turn = state.turn
    return Brief(
        turn=turn, task=turn.task, budget=turn.budget, system=system, history=tuple(history[-_REMEMBERED_TURNS:])
    )
