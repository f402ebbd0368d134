"""One run per thread, and only so many per user, across all instances.

Aegra's table of runs is the count, so nothing has to be given back when a run ends or an instance dies.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from aegra_api.core.database import db_manager
from aegra_api.core.redis_manager import redis_manager

from planact.errors import one_line
from planact.runs.stores.postgres import lock_key
from planact.server.refusal import Refusal, busy, too_many_runs

# Each holds one of Aegra's connections while it waits for a second, so they must not take the whole pool.
_AT_ONCE = 4
_PATIENCE_SECONDS = 30
_STANDING = """
SELECT count(*) AS runs, coalesce(bool_or(thread_id = $2), false) AS busy,
       EXISTS (SELECT FROM checkpoints WHERE thread_id = $2)
       AND NOT EXISTS (SELECT FROM thread WHERE thread_id = $2) AS taken
FROM runs WHERE user_id = $1 AND status IN ('pending', 'running')
"""

log = logging.getLogger(__name__)


class Admission:
    def __init__(self, most_runs: int) -> None:
        self.most_runs = most_runs
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._queues: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def of_run(self, user: str, thread: str | None) -> AsyncIterator[None]:
        """Until this ends, by when Aegra must have stored the run, no instance admits another of the user's."""
        async with AsyncExitStack() as held:
            async with needing("Redis"):
                # Aegra would store the run, fail to queue it, report an error, and later run it all the same.
                await redis_manager.get_client().ping()
            async with needing("PostgreSQL"):
                await held.enter_async_context(self._queues[user])
                await held.enter_async_context(self._places)
                connection = await db_manager.get_engine().connect()
                held.push_async_callback(_hang_up, connection)
                keys = lock_key(f"user {user}"), lock_key(f"admitting {thread}" if thread else f"user {user}")
                await connection.exec_driver_sql("SELECT pg_advisory_xact_lock($1), pg_advisory_xact_lock($2)", keys)
                standing = (await connection.exec_driver_sql(_STANDING, (user, thread))).one()
            _check_name(standing, thread)
            if standing.busy:
                raise busy(thread)
            if standing.runs >= self.most_runs:
                raise too_many_runs(standing.runs)
            yield

    async def check_new_thread(self, user: str, thread: str) -> None:
        _check_name(await first_row(_STANDING, user, thread), thread)


def _check_name(standing: Any, thread: str | None) -> None:
    # `planact run` can keep its threads in the same database, and Aegra would hand one to whoever names it.
    if standing.taken:
        raise Refusal(409, f'The thread id "{thread}" is taken. Choose another.')


async def first_row(sql: str, *values: object) -> Any:
    async with needing("PostgreSQL"), db_manager.get_engine().connect() as connection:
        return (await connection.exec_driver_sql(sql, values)).first()


@asynccontextmanager
async def needing(service: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            yield
    except Exception as error:  # The drivers' errors share no base class.
        log.warning("%s failed: %s", service, one_line(error))
        raise Refusal(503, f"{service} is not answering, so nothing was started. Try again shortly.") from error


async def _hang_up(connection: Any) -> None:
    """The run may be stored by now, so a lost connection is no reason to tell the client otherwise."""
    try:
        await connection.close()
    except Exception as error:
        log.warning("PostgreSQL failed: %s", one_line(error))
