"""The routes under /v1."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from planact.errors import PlanactError
from planact.events import Report
from planact.server.deps import TeamDeps
from planact.server.endpoint.alike import Alike
from planact.server.endpoint.backend import Backend
from planact.server.endpoint.conversation import Conversation
from planact.server.endpoint.plain import plain_reply
from planact.server.endpoint.request import MODELS, check_model, read_request
from planact.server.endpoint.responses import Responder, Updates
from planact.server.endpoint.sending import Sending
from planact.server.endpoint.wire import Json, Reply, error_response
from planact.server.refusal import Refusal, too_many_runs
from planact.server.threads import cancellable
from planact.server.vetting import read_body, read_content

log = logging.getLogger(__name__)


class Endpoint:
    def __init__(self, deps: TeamDeps, backend: Backend) -> None:
        self.deps, self.backend, self.created = deps, backend, int(time.time())
        self._open: Counter[str] = Counter()
        self._under_way: WeakValueDictionary[str, Alike] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with suppress(ClientDisconnect):
                await self._route(Request(scope, receive), send)
        except Refusal as refusal:
            await error_response(refusal)(scope, receive, send)

    async def _route(self, http: Request, send: Send) -> None:
        user = self.deps.users.identify(http.headers)
        match http.method, http.scope["path"].strip("/").split("/"):
            case "POST", ["v1", "chat", "completions"]:
                await self._complete(http, user, send)
                return
            case "GET", ["v1", "models"]:
                body = {"object": "list", "data": list(map(self._model, MODELS))}
            case "GET", ["v1", "models", name]:
                check_model(name)
                body = self._model(name)
            case _:
                raise Refusal(
                    404,
                    "There is no such route. This server has GET /v1/models and POST /v1/chat/completions. "
                    "The LangGraph API needs PLANACT_DATABASE_URL and PLANACT_REDIS_URL, and is not under /v1.",
                )
        await JSONResponse(body)(http.scope, http.receive, send)

    def _model(self, name: str) -> Json:
        # Open WebUI shows `name` in its list, among the models of other servers.
        return {
            "id": name,
            "object": "model",
            "created": self.created,
            "owned_by": "planact",
            "name": f"planact {name}",
        }

    async def _complete(self, http: Request, user: str, send: Send) -> None:
        settings = self.deps.settings
        request = read_request(read_body(await read_content(http, settings.max_request_bytes), status=400))
        if self._open[user] >= settings.max_user_runs:
            raise too_many_runs(self._open[user])
        updates: Updates = asyncio.Queue()
        reply = self._reply(Sending(request, user, http.headers), updates.put_nowait)
        working = asyncio.create_task(_put_ending(reply, updates))
        sending = asyncio.create_task(Responder(request, updates)(http.scope, http.receive, send))
        leaving = asyncio.create_task(_until_disconnect(http.receive))
        self._open[user] += 1
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            self._open[user] -= 1
            for task in (working, sending, leaving):
                task.cancel()

    async def _reply(self, sending: Sending, report: Report) -> Reply:
        request = sending.request
        if request.is_plain(sending.headers):
            return await cancellable(partial(plain_reply, request, self.deps))
        if (request.response_format or {}).get("type", "text") != "text":
            raise Refusal(400, "This endpoint answers in text. Leave out response_format.", param="response_format")
        alike = self._under_way.setdefault(sending.key, Alike())
        async with alike.joined_by(sending) as is_new:
            return await Conversation(self.backend, sending, alike.placing, is_new).reply(report)


async def _put_ending(reply: Awaitable[Reply], updates: Updates) -> None:
    try:
        updates.put_nowait(await reply)
    except Refusal as refusal:
        updates.put_nowait(refusal)
    except PlanactError as error:
        updates.put_nowait(Refusal(500, str(error)))
    except Exception as error:
        log.exception("A chat completion failed.")
        updates.put_nowait(Refusal(500, f"The server failed ({type(error).__name__}). Its log says why."))


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
