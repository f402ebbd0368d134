"""What every request passes before Aegra sees it."""

import json
from contextlib import AsyncExitStack, suppress

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from planact.server.admission import Admission
from planact.server.approvals import addressed
from planact.server.refusal import Refusal
from planact.server.streams import ending_with_its_run
from planact.server.users import Users, caller
from planact.server.vetting import STARTS_RUN, read_body, read_content, vet_route, vet_run, vet_thread

_PROBES = ("/health", "/ready", "/live")


class Gate:
    def __init__(self, app: ASGIApp, users: Users, endpoint: ASGIApp) -> None:
        self.app, self.users, self.endpoint = app, users, endpoint
        self.most_bytes = users.settings.max_request_bytes
        self.admission = Admission(users.settings.max_user_runs)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _PROBES:
            return await self.app(scope, receive, send)
        if scope["path"].startswith("/v1/"):
            return await self.endpoint(scope, receive, send)
        try:
            with suppress(ClientDisconnect):
                await self._let_in(scope, receive, send)
        except Refusal as refusal:
            await refusal.response()(scope, receive, send)

    async def _let_in(self, scope: Scope, receive: Receive, send: Send) -> None:
        method, path = scope["method"], scope["path"]
        caller.set(user := self.users.identify(Headers(scope=scope)))
        vet_route(method, path)
        content = await read_content(Request(scope, receive), self.most_bytes)

        async with AsyncExitStack() as admitted:
            if method == "POST" and (route := STARTS_RUN.fullmatch(path)):
                body = vet_run(read_body(content))
                if isinstance(command := body.get("command"), dict):
                    command["resume"] = await addressed(command["resume"], user, route["thread"])
                content = json.dumps(body).encode()
                await admitted.enter_async_context(self.admission.of_run(user, route["thread"]))
            elif method == "POST" and path == "/threads":
                vet_thread(body := read_body(content))
                for name in filter(None, (body.get("thread_id"), body.get("threadId"))):
                    await self.admission.check_new_thread(user, str(name).replace("\0", ""))

            async def answer(message: Message) -> None:
                # Once Aegra answers, it has stored the run or turned it down.
                await admitted.aclose()
                await send(message)

            await ending_with_its_run(self.app, scope, _replaying(content, receive), answer)


def _replaying(content: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": content}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
