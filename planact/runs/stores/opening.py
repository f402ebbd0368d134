"""Opening the database that the settings name."""

import asyncio
from collections.abc import Iterable
from contextlib import AbstractContextManager

from langgraph.store.base import BaseStore, Op, Result

from planact.errors import explain_imports
from planact.runs.stores.archive import Archive
from planact.settings import Settings


def open_archive(settings: Settings) -> AbstractContextManager[Archive]:
    if not settings.database_url:
        from planact.runs.stores.sqlite import open_sqlite

        return open_sqlite(settings.home)
    with explain_imports("database_url", extra="postgres"):
        from planact.runs.stores.postgres import open_postgres
    return open_postgres(settings.database_url.get_secret_value())


class DatabaseStore(BaseStore):
    """LangGraph's store beside the checkpoints. It connects for each use, so a run that needs none pays nothing."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        with open_archive(self.settings) as archive:
            return archive.open_store().batch(ops)

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, ops)
