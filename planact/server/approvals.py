"""Tying a decision to the call that it is about.

A run that is retried after a crash gets its command again, and a bare "yes" would approve the next call that asks.
"""

import asyncio
import re

from aegra_api.core.database import db_manager

from planact.server.admission import first_row, needing
from planact.server.graphs import GRAPHS
from planact.server.refusal import Refusal, busy

_THREAD = "SELECT status, metadata_json ->> 'graph_id' AS graph FROM thread WHERE thread_id = $1 AND user_id = $2"
_SETTLING_TRIES = 10


async def addressed(decision: object, user: str, thread: str | None) -> object:
    """The decision under the id of the pause that it answers."""
    for _ in range(_SETTLING_TRIES):
        if not (row := await first_row(_THREAD, thread, user)):
            raise Refusal(404, f"Thread '{thread}' not found")
        if row.status != "busy":
            break
        # A stream shows the pause a moment before its run has ended.
        await asyncio.sleep(0.1)
    else:
        raise busy(thread)
    if isinstance(decision, dict) and decision and all(re.fullmatch("[0-9a-f]{32}", key) for key in decision):
        return decision
    pauses = await _pauses(row.graph, thread) if row.graph in GRAPHS else []
    if not pauses:
        raise Refusal(400, "Nothing in this thread waits for approval.")
    if len(pauses) > 1:
        raise Refusal(400, f"Several calls wait. Give each decision under its pause's id: {', '.join(pauses)}.")
    return {pauses[0]: decision}


async def _pauses(name: str, thread: str | None) -> list[str]:
    graph = GRAPHS[name].copy({"checkpointer": db_manager.get_checkpointer()})
    async with needing("PostgreSQL"):
        state = await graph.aget_state({"configurable": {"thread_id": thread}})
    return [pause.id for task in state.tasks if not task.result for pause in task.interrupts]
