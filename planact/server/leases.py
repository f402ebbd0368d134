"""The gaps in Aegra's leases, by which it tells a live run from one whose instance has died."""

import asyncio
from contextlib import suppress

import psycopg
from aegra_api.core.database import db_manager
from aegra_api.settings import settings as aegra

from planact.server.storage import patiently

_IS_RETRY = "SELECT FROM runs WHERE run_id = %s AND execution_params ? '_retry_count'"
_LEND = (
    "UPDATE runs SET lease_expires_at = now() + interval '5 s' WHERE status = 'running' AND lease_expires_at IS NULL"
)


async def outwait_earlier_attempt(run: str) -> None:
    """After a database outage Aegra retries runs that are still alive. Each notices at its next heartbeat."""
    if await patiently(_rows)(_IS_RETRY, run):
        await asyncio.sleep(aegra.worker.HEARTBEAT_INTERVAL_SECONDS + 0.5)


async def keep_finding_strays() -> None:
    """A worker that fails to store a run's end still gives up its lease, and a run without one is never retried."""
    while True:
        await asyncio.sleep(5)
        with suppress(psycopg.Error):
            await _rows(_LEND)


async def _rows(sql: str, *values: str) -> int:
    async with db_manager.lg_pool.connection() as connection:
        return int((await connection.execute(sql, values)).rowcount)
