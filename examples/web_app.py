"""`Agent` behind FastAPI, with streaming, approval and many threads at once.

    pip install fastapi uvicorn
    uvicorn --app-dir examples --factory web_app:create_app
    curl -N localhost:8000/threads/t1 -H 'x-user: ada' --json '{"task": "Refund order 7."}'
    curl localhost:8000/threads/t1/approval -H 'x-user: ada' --json '{"approve": true}'

Replace the header with your own authentication.
"""

import json
from contextlib import aclosing
from typing import Annotated

from fastapi import Body, FastAPI, Header, HTTPException
from fastapi.responses import StreamingResponse
from langgraph.prebuilt import ToolRuntime

from planact import Agent, PlanactError, Result, tool

User = Annotated[str, Header(alias="x-user", pattern=r"^\w+$")]


@tool(changes=True)
def refund(order: int, runtime: ToolRuntime) -> str:
    """Refund an order."""
    return f"Refunded order {order} to {runtime.context['user']}."


def create_app(model=None) -> FastAPI:
    agent, app = Agent(model, tools=[refund]), FastAPI()

    @app.post("/threads/{thread}")
    async def ask(thread: str, user: User, task: Annotated[str, Body(embed=True)]) -> StreamingResponse:
        async def events():
            try:
                # Closing the stream stops the run when the client goes away.
                async with aclosing(agent.astream(task, thread=f"{user}/{thread}", context={"user": user})) as stream:
                    async for event in stream:
                        yield f"data: {event.model_dump_json()}\n\n"
            except PlanactError as error:
                yield f"data: {json.dumps({'type': 'error', 'text': str(error)})}\n\n"

        return StreamingResponse(events(), media_type="text/event-stream")

    @app.post("/threads/{thread}/approval")
    async def decide(thread: str, user: User, approve: Annotated[bool, Body(embed=True)]) -> Result:
        try:
            return await agent.aresume(f"{user}/{thread}", approve=approve, context={"user": user})
        except PlanactError as error:
            raise HTTPException(409, str(error)) from error

    return app
