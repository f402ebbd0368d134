"""The thread that a command means when it is given none."""

from collections.abc import Callable

from planact.cli.terminal import clean, err
from planact.errors import PlanactError, one_line
from planact.runs.stores.archive import Listed
from planact.runs.stores.opening import open_archive
from planact.settings import Settings


def latest_thread(settings: Settings, wanted: str = "thread", fits: Callable[[Listed], bool] = lambda run: True) -> str:
    """Says which thread it is. `wanted` puts `fits` into words."""
    with open_archive(settings) as archive:
        run = next(filter(fits, archive.listing()), None)
    if run is None:
        raise PlanactError(f"There is no {wanted}. `planact runs` lists those under this --home or --database-url.")
    err.print(clean(f"The latest {wanted} is {run.thread}: {one_line(run.task, 60)}"))
    return run.thread
