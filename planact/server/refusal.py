"""Turning a request away, in the form of Aegra's own errors."""

from http import HTTPStatus

from starlette.responses import JSONResponse


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    def response(self) -> JSONResponse:
        kind = HTTPStatus(self.status).phrase.lower().replace(" ", "_")
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "2"}}
        body = {"error": kind, "message": str(self), "details": None}
        return JSONResponse(body, self.status, headers.get(self.status))
