"""The small versioned files that set-up keeps under `home`, and the locks that guard them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ValidationError

from planact.atomic import write_atomically
from planact.errors import PlanactError, one_line

FORMAT = 1


class Record(BaseModel):
    filename: ClassVar[str]

    format: int = FORMAT

    @classmethod
    def load(cls, home: Path) -> Self | None:
        path = home / cls.filename
        try:
            content = path.read_bytes()
            if Record.model_validate_json(content).format > FORMAT:
                raise PlanactError(f"{path} was written by a newer planact. Upgrade planact, or choose another --home.")
            return cls.model_validate_json(content)
        except FileNotFoundError:
            return None
        except ValidationError:
            raise PlanactError(f"{path} is damaged. Delete it and run `planact setup`.") from None
        except OSError as error:
            raise unusable_home(home, error) from error

    def save(self, home: Path) -> None:
        write_atomically(home / self.filename, self.model_dump_json(indent=2).encode())


@contextmanager
def locked(home: Path, name: str, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Work under `home`, one process at a time. The system frees the lock of a process that dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(home / f"{name}.lock")
    try:
        home.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
        yield
    except OSError as error:
        raise unusable_home(home, error) from error
    finally:
        lock.release()


def unusable_home(home: Path, error: OSError) -> PlanactError:
    return PlanactError(f"Cannot use {home}: {one_line(error)}. Check its permissions and free space, or set --home.")
