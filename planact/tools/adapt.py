"""Turning plain functions and LangChain tools into `Tool`s."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from os import PathLike
from typing import Any, TypedDict, TypeVar, Unpack, get_args, get_type_hints, overload

import docstring_parser
from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.tools import Tool as TextTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import BaseModel, Field, PydanticUserError, create_model
from pydantic.fields import FieldInfo

from planact.deadline import run_async
from planact.errors import PlanactError, one_line, suggest
from planact.state import Observation
from planact.tools.base import WEB, Role, Tool, ToolContext
from planact.tools.returns import observe, observe_change, with_plain_results
from planact.tools.runtime import tool_runtime, wants_runtime
from planact.tools.schema import tidy

F = TypeVar("F", bound=Callable[..., Any] | BaseTool)
ToolLike = str | PathLike[str] | Callable[..., Any] | BaseTool | Tool

_MARKS = "planact_marks"


class Marks(TypedDict, total=False):
    changes: bool | None
    open_world: bool
    repeatable: bool
    timeout: float | None
    role: Role | None
    preview: Callable[..., Any] | None
    undo: Callable[..., Any] | None


@overload
def tool(function: F, /, **marks: Unpack[Marks]) -> F: ...
@overload
def tool(**marks: Unpack[Marks]) -> Callable[[F], F]: ...
def tool(
    function: F | None = None,
    /,
    *,
    changes: bool | None = None,
    open_world: bool = False,
    repeatable: bool = False,
    timeout: float | None = None,
    role: Role | None = None,
    preview: Callable[..., Any] | None = None,
    undo: Callable[..., Any] | None = None,
) -> F | Callable[[F], F]:
    """Mark a function or a LangChain tool. It stays what it was, and can still be called as before.

    Args:
        changes: False declares a look-up. Any other tool needs approval, runs in order, and is never retried.
        open_world: Its arguments go to an outside service, so after private data they need approval.
        repeatable: The same call may give a new result, so it is never taken for a repeat.
        timeout: Its own deadline in seconds, in place of the `tool_timeout` setting.
        role: "search" (the user's own data), "web_search" or "calculate". It is then a look-up, helped like our own.
        preview: Takes any of the tool's arguments, and returns what the user is asked to approve.
        undo: Takes any of the tool's arguments and its `result`, and takes the change back.
    """
    if role not in (None, *get_args(Role)):
        raise PlanactError(f'There is no role "{role}". {suggest(str(role), get_args(Role))}')
    if changes is None and (preview or undo or role):
        changes = bool(preview or undo)
    marks = Marks(changes=changes, open_world=open_world, repeatable=repeatable, timeout=timeout, role=role)
    marks |= Marks(preview=preview, undo=undo)

    def mark(target: F) -> F:
        if isinstance(target, BaseTool):
            target.metadata = {**(target.metadata or {}), _MARKS: marks}
        else:
            setattr(target, _MARKS, marks)
        return target

    return mark if function is None else mark(function)


def as_tool(source: Callable[..., Any] | BaseTool | Tool) -> Tool:
    if isinstance(source, Tool):
        return source
    if isinstance(source, BaseTool):
        return _from_langchain(source)
    if not callable(source):
        raise PlanactError(f"{source!r} is not a tool. Give a built-in's name, a function or a LangChain tool.")
    try:
        return _from_function(source)
    except (NameError, TypeError, ValueError, PydanticUserError) as error:
        raise PlanactError(
            f"Cannot make a tool of {getattr(source, '__name__', source)}: {one_line(error, 160)} "
            "Give its parameters types that JSON can express."
        ) from error


def _from_function(function: Callable[..., Any]) -> Tool:
    original = function.func if isinstance(function, partial) else function
    name = getattr(original, "__name__", type(original).__name__)
    doc = docstring_parser.parse(inspect.getdoc(original) or "")
    notes = {param.arg_name: param.description for param in doc.params}
    hints = _hints(original)
    runtimes = [name for name, hint in hints.items() if wants_runtime(hint)]
    signature = inspect.signature(function)
    fixed = function.keywords if isinstance(function, partial) else {}
    params = [
        param
        for param in signature.parameters.values()
        if param.kind not in (param.VAR_POSITIONAL, param.VAR_KEYWORD) and param.name not in fixed
    ]
    # Fields go by alias, since a parameter may be named like one of a Pydantic model's own attributes.
    fields: dict[str, Any] = {
        f"p_{param.name}": (hints.get(param.name, Any), _field(param, notes.get(param.name)))
        for param in params
        if hints.get(param.name) is not ToolContext and param.name not in runtimes
    }
    model: type[BaseModel] = create_model("Arguments", **fields)

    def run(args: dict[str, Any], context: ToolContext) -> Observation:
        given = dict(model.model_validate(args))
        given |= {f"p_{name}": tool_runtime(context) for name in runtimes}
        values = {param.name: given.get(f"p_{param.name}", context) for param in params}
        positional = [values.pop(param.name) for param in params if param.kind is param.POSITIONAL_ONLY]
        result = function(*positional, **values)
        read = observe if marks.get("changes") is False else observe_change
        return read(run_async(result) if inspect.iscoroutine(result) else result)

    description = " ".join((doc.description or "").split())
    marks = getattr(original, _MARKS, Marks())
    made = Tool(name, description, tidy(model.model_json_schema()), run)
    return _marked(made, marks, original, lambda args: {key[2:]: value for key, value in model.model_validate(args)})


def _hints(function: Callable[..., Any]) -> dict[str, Any]:
    return get_type_hints(function if inspect.isroutine(function) else type(function).__call__, include_extras=True)


def _field(param: inspect.Parameter, note: str | None) -> Any:
    described: dict[str, Any] = {"description": note} if note else {}
    if isinstance(param.default, FieldInfo):
        return FieldInfo.merge_field_infos(param.default, alias=param.name, validation_alias=param.name)
    return Field(... if param.default is param.empty else param.default, alias=param.name, **described)


def _from_langchain(source: BaseTool) -> Tool:
    plain = isinstance(source, StructuredTool | TextTool)
    only_async = plain and getattr(source, "func", None) is None
    function = getattr(source, "func", None) or getattr(source, "coroutine", None)
    runtimes = []
    # A hint that cannot be resolved is no obstacle to a tool that brings its own schema.
    with suppress(NameError, TypeError):
        runtimes = [name for name, hint in _hints(function or source._run).items() if wants_runtime(hint)]

    def run(args: dict[str, Any], context: ToolContext) -> Observation:
        args = args | {name: tool_runtime(context) for name in runtimes}
        call = {"type": "tool_call", "id": "call", "name": source.name, "args": args}
        called = with_plain_results(source)
        message = run_async(called.ainvoke(call)) if only_async else called.invoke(call)
        observation = observe(getattr(message, "text", None) or getattr(message, "content", message))
        if isinstance(artifact := getattr(message, "artifact", None), list) and (cited := observe(artifact)).sources:
            observation = cited
        failed = getattr(message, "status", "") == "error"
        return observation.model_copy(update={"outcome": "error"}) if failed else observation

    parameters = tidy(convert_to_openai_tool(source)["function"].get("parameters", {}))
    marks = (source.metadata or {}).get(_MARKS) or getattr(function, _MARKS, Marks())
    made = Tool(source.name, " ".join(source.description.split()), parameters, run, traces_itself=True)
    fields = parameters.get("properties", {}).items()
    defaults = {name: field.get("default") if isinstance(field, dict) else None for name, field in fields}
    return _marked(made, marks, function or type(source), lambda args: defaults | args)


def _marked(made: Tool, marks: Marks, code: Any, typed: Callable[[dict[str, Any]], dict[str, Any]]) -> Tool:
    """`typed` gives a call's arguments as the tool itself gets them."""
    changes, role, preview, undo = marks.get("changes"), marks.get("role"), marks.get("preview"), marks.get("undo")
    made = replace(
        made,
        changes=changes is not False,
        is_undeclared=changes is None,
        fingerprint=_fingerprint(made, code) if changes is None else "",
        service=WEB if role == "web_search" else made.name if marks.get("open_world") else "",
        repeatable=marks.get("repeatable", False),
        timeout=marks.get("timeout"),
        role=role,
    )
    if role in ("search", "web_search"):
        run = made.run
        made = replace(made, run=lambda args, context: run(args, context).model_copy(update={"searched": True}))
    if preview:
        show = _companion(preview, made, "preview")
        made = replace(made, preview=lambda args, context: str(show(typed(args)) or ""))
    if undo:
        take_back = _companion(undo, made, "undo", "result")
        made = replace(made, undo=lambda args, result: take_back({"result": _decoded(result)} | typed(args)))
    return made


def _companion(function: Callable[..., Any], made: Tool, kind: str, *more: str) -> Callable[[dict[str, Any]], object]:
    """A function that is given those of the tool's arguments that it names."""
    known, params = [*made.parameters.get("properties", {}), *more], inspect.signature(function).parameters.values()
    takes_all = any(param.kind is param.VAR_KEYWORD for param in params)
    for param in params:
        if param.name not in known and param.default is param.empty and param.kind is not param.VAR_KEYWORD:
            raise PlanactError(f'The {kind} of {made.name} needs "{param.name}". {suggest(param.name, known)}')
    names = known if takes_all else [param.name for param in params if param.name in known]

    def call(values: dict[str, Any]) -> object:
        result = function(**{name: values[name] for name in names})
        return run_async(result) if inspect.iscoroutine(result) else result

    return call


def _decoded(result: str) -> object:
    try:
        return json.loads(result)
    except ValueError:
        return result


def _fingerprint(made: Tool, code: Any) -> str:
    """Empty where the text cannot be had, as in an interactive session."""
    try:
        text = inspect.getfile(code), inspect.getsource(code)
    except (OSError, TypeError):
        return ""
    return sha256(ascii((made.name, made.description, made.parameters, text)).encode()).hexdigest()
