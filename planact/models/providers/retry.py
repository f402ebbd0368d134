"""Trying a call to the model's server again, with back-off."""

from collections.abc import Callable
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception

from planact.deadline import Cancelled, Overdue, pause
from planact.errors import PlanactError
from planact.models.providers.failures import FailureKind, diagnose, retry_after

T = TypeVar("T")

ATTEMPTS = 4
FIRST_WAIT = 0.3
_SETTLED = (Cancelled, Overdue, PlanactError)


class ModelFailure(PlanactError):
    def __init__(self, message: str, kind: FailureKind = "other") -> None:
        super().__init__(message)
        self.kind = kind


def with_retries(
    work: Callable[[], T],
    worth_retrying: Callable[[FailureKind, BaseException], bool],
    explain: Callable[[FailureKind, BaseException], str],
) -> T:
    def retry(error: BaseException) -> bool:
        return (
            isinstance(error, Exception) and not isinstance(error, _SETTLED) and worth_retrying(diagnose(error), error)
        )

    try:
        return Retrying(retry=retry_if_exception(retry), stop=_stop, wait=_wait, sleep=pause, reraise=True)(work)
    except _SETTLED:
        raise
    except Exception as error:
        kind = diagnose(error)
        raise ModelFailure(explain(kind, error), kind) from error


def _stop(state: RetryCallState) -> bool:
    # A model that babbles twice will do so again, and each try costs a whole reply.
    error = state.outcome.exception() if state.outcome else None
    return state.attempt_number >= (2 if error and diagnose(error) == "babbling" else ATTEMPTS)


def _wait(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(FIRST_WAIT * 2.0 ** (state.attempt_number - 1), retry_after(error) if error else 0)
