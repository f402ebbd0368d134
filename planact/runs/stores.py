"""Opening the archive that the settings name."""

from contextlib import AbstractContextManager

from planact.errors import PlanactError
from planact.runs.archive import Archive
from planact.runs.sqlite import open_sqlite
from planact.settings import Settings


def open_archive(settings: Settings) -> AbstractContextManager[Archive]:
    if not settings.database_url:
        return open_sqlite(settings.home)
    try:
        from planact.runs.postgres import open_postgres
    except ImportError as error:
        raise PlanactError(
            'database_url needs the `postgres` extra. In the planact checkout, run: pip install ".[postgres]"'
        ) from error
    return open_postgres(settings.database_url.get_secret_value())
