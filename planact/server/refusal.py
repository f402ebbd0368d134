"""Turning a request away."""

from http import HTTPStatus

from starlette.responses import JSONResponse

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "2"}}


class Refusal(Exception):
    """`code` and `param` are for OpenAI's form of an error."""

    def __init__(self, status: int, message: str, *, code: str | None = None, param: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.param = status, code, param
        self.headers = _HEADERS.get(status, {})

    def response(self) -> JSONResponse:
        """In the form of Aegra's own errors."""
        kind = HTTPStatus(self.status).phrase.lower().replace(" ", "_")
        return JSONResponse({"error": kind, "message": str(self), "details": None}, self.status, self.headers)


def busy(thread: str | None) -> Refusal:
    return Refusal(409, f'The thread "{thread}" is busy in another run. Wait for that to end, or cancel it.')


def too_many_runs(count: int) -> Refusal:
    return Refusal(429, f"You have {count} unfinished runs, which is the limit. Wait for one to end.")
