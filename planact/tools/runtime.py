"""What LangGraph knows of a call, for a user's tool and for a user's callbacks."""

from collections.abc import Callable
from dataclasses import dataclass
from types import UnionType
from typing import Any, Union, get_args, get_origin

from langchain_core.messages import HumanMessage
from langchain_core.runnables.config import (
    get_callback_manager_for_config,
    patch_config,
    set_config_context,
)
from langgraph.config import get_config
from langgraph.prebuilt import ToolRuntime
from langgraph.runtime import get_runtime

from planact.errors import ToolError, one_line
from planact.state import Observation
from planact.tools.base import Tool, ToolContext
from planact.tools.escapes import unescape_json


@dataclass(frozen=True)
class Carried:
    """The context of an `Agent`'s run: what no checkpoint can hold."""

    values: object
    """For tools. Unwrapped, a `model` key in them would be taken for a choice of model."""
    form: Any = None
    """The `OutputSchema` of a typed answer, with its Python type."""


def wants_runtime(hint: object) -> bool:
    if get_origin(hint) in (Union, UnionType):
        return any(map(wants_runtime, get_args(hint)))
    return (get_origin(hint) or hint) is ToolRuntime


def tool_runtime(context: ToolContext) -> ToolRuntime[Any, Any]:
    runtime: Any = get_runtime()
    return ToolRuntime(
        state={"messages": [HumanMessage(context.task)]},
        context=runtime.context.values if isinstance(runtime.context, Carried) else runtime.context,
        config=get_config(),
        stream_writer=runtime.stream_writer,
        # The same when a call runs again after a crash, so it can serve as an idempotency key.
        tool_call_id=runtime.execution_info.task_id,
        store=runtime.store,
        execution_info=runtime.execution_info,
        server_info=runtime.server_info,
    )


def traced(tool: Tool, args: dict[str, Any], run: Callable[[], Observation]) -> Observation:
    """Tell the callbacks of the call, as a LangChain tool does by itself."""
    config = get_config()
    if tool.traces_itself or not (callbacks := get_callback_manager_for_config(config)).handlers:
        return run()
    call = callbacks.on_tool_start(
        {"name": tool.name, "description": tool.description}, str(args), name=tool.name, inputs=args
    )
    try:
        with set_config_context(patch_config(config, callbacks=call.get_child())) as context:
            observation: Observation = context.run(run)
    except Exception as error:
        call.on_tool_error(error)
        raise
    call.on_tool_end("\n".join([*(source.quote for source in observation.sources), observation.text]).strip())
    return observation


def error_text(error: BaseException) -> str:
    if isinstance(error, ToolError):
        return str(error)
    return f"{type(error).__name__}: {one_line(unescape_json(str(error)) or error)}"
