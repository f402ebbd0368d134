"""Finding the user's tools in `FILE.py`, `FILE.py:name` or `module:name`."""

import inspect
import sys
import threading
import traceback
from functools import reduce
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from langchain_core.tools import BaseTool

from planact.errors import PlanactError, one_line, suggest
from planact.settings import Settings, split_code
from planact.tools.adapt import as_tool
from planact.tools.base import Tool

_importing = threading.RLock()
_under_way: set[str] = set()


def load_tools(entry: str, settings: Settings) -> list[tuple[object, Tool]]:
    """Each tool, with the object that it was made from."""
    place, name = split_code(entry)
    key = str(Path(place).expanduser().absolute())
    with _importing:
        # An agent that the file itself makes reads the same settings, and cannot have that file's tools.
        if key in _under_way:
            return []
        _under_way.add(key)
        try:
            module = _import(place, settings)
        finally:
            _under_way.remove(key)
    found = _named(module, name, place) if name else _public(module)
    if not found:
        raise PlanactError(f"{entry} holds no tools. Write each as a function with type hints and a docstring.")
    try:
        return [(item, as_tool(item)) for item in found]
    except PlanactError as error:
        raise PlanactError(f"{entry}: {error}") from error


def _import(place: str, settings: Settings) -> ModuleType:
    path = Path(place).expanduser().absolute() if place.endswith(".py") else None
    if path and not path.is_file():
        raise PlanactError(f"There is no file {path} to take tools from. Check the path.")
    # Last on the path, so that a file of the user's never hides an installed package.
    beside_config = [settings.config_file.parent] if settings.config_file else []
    folders = [path.parent] if path else [*beside_config, Path.cwd()]
    sys.path += [folder for folder in dict.fromkeys(map(str, folders)) if folder not in sys.path]
    try:
        return _run_file(path) if path else import_module(place)
    except (Exception, SystemExit) as error:
        why = one_line(error.msg if isinstance(error, SyntaxError) else error).rstrip(".")
        raise PlanactError(
            f"Cannot load tools from {_where(error, path) or place}: {type(error).__name__}: {why}. Fix that."
        ) from error


def _run_file(path: Path) -> ModuleType:
    """Once for each content, so that what the tools keep between calls lasts."""
    source = path.read_bytes()
    name = f"planact_tools_{sha256(bytes(path) + source).hexdigest()[:12]}"
    if name not in sys.modules:
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(source, path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _where(error: BaseException, path: Path | None) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames if frame.name == "<module>"]
    if isinstance(error, SyntaxError):
        places.append((error.filename or str(path), error.lineno))
    return f"{places[0][0]}, line {places[0][1]}" if places else ""


def _named(module: ModuleType, name: str, place: str) -> list[Any]:
    try:
        found = reduce(getattr, name.split("."), module)
    except AttributeError:
        known = [other for other in vars(module) if not other.startswith("_")]
        raise PlanactError(f'{place} has no "{name}". {suggest(name, known)}') from None
    return list(found) if isinstance(found, list | tuple) else [found]


def _public(module: ModuleType) -> list[Any]:
    """Those that `__all__` names, or else the public ones, without functions that the file only imports."""
    listed = getattr(module, "__all__", None)
    return [
        item
        for name, item in vars(module).items()
        if (not name.startswith("_") and name != "main" if listed is None else name in listed)
        and (
            isinstance(item, BaseTool | Tool)
            or (inspect.isroutine(inspect.unwrap(item)) and (listed or item.__module__ == module.__name__))
        )
    ]
