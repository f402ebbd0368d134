"""Requests that read alike and are under way together, in the orders that a loaded machine can give them."""

import asyncio
import os
import threading

import httpx
import pytest

from planact.server.deps import TeamDeps
from planact.server.direct import DirectRuns
from planact.server.endpoint.app import Endpoint
from planact.server.users import Users
from planact.settings import Settings
from planact.testing import ScriptedModel

BODY = {"model": "react", "messages": [{"role": "user", "content": "Hello."}]}


class Scene:
    """Every run waits in its model call until `go_on`."""

    def __init__(self, backend=DirectRuns):
        self.asked, self.go_on = threading.Semaphore(0), threading.Event()
        deps = TeamDeps(Users(Settings(home=os.environ["PLANACT_HOME"], tools=["calculator"])))
        deps.chat = ScriptedModel(lambda messages: (self.asked.release(), self.go_on.wait(60), "Hi.")[-1])
        transport, headers = httpx.ASGITransport(Endpoint(deps, backend(deps))), {"x-stainless-retry-count": "0"}
        self.client = httpx.AsyncClient(transport=transport, base_url="http://localhost", headers=headers)

    def send(self):
        return asyncio.create_task(self.client.post("/v1/chat/completions", json=BODY))

    async def has_begun(self):
        return await asyncio.to_thread(self.asked.acquire, timeout=60)

    async def threads_of(self, *requests):
        self.go_on.set()
        return {response.raise_for_status().json()["planact"]["thread"] for response in await asyncio.gather(*requests)}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.anyio
async def test_request_that_is_overtaken_by_its_like_still_gets_a_run_of_its_own():
    stalled, overtaken = threading.Event(), threading.Event()

    class SlowAtFirst(DirectRuns):
        def reading(self):
            if not stalled.is_set():
                stalled.set()
                overtaken.wait(2)
            return super().reading()

    scene = Scene(SlowAtFirst)
    first = scene.send()
    assert await asyncio.to_thread(stalled.wait, 60)
    second = scene.send()
    assert await scene.has_begun()
    overtaken.set()

    both_ran = await scene.has_begun()

    assert len(await scene.threads_of(first, second)) == 2 and both_ran


@pytest.mark.anyio
async def test_request_does_not_join_its_like_once_the_first_of_them_has_left():
    scene, requests = Scene(), []
    for _ in range(2):
        requests.append(scene.send())
        assert await scene.has_begun()
    requests[0].cancel()
    await asyncio.wait(requests[:1])

    third = scene.send()
    third_ran = await scene.has_begun()

    assert len(await scene.threads_of(requests[1], third)) == 2 and third_ran
