"""A task's own copy of its folder and functions, and the record of what was changed in them."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from planact.errors import PlanactError, ToolError, one_line, suggest
from planact.evals.task_scoring import Effects
from planact.evals.tasks import Task, file_hashes
from planact.formats import decode
from planact.settings import Settings
from planact.state import Call, Observation
from planact.tools.base import Tool, ToolContext
from planact.tools.loading import load_tools


class Sandbox:
    def __init__(self, task: Task, folder: Path, settings: Settings) -> None:
        self.folder, self._task = folder, task
        self.home = folder.with_name("home")
        """For the index and the undo copies, which would otherwise outlive the folder."""
        self._before = file_hashes(folder)
        self._calls: list[Call] = []
        tools = _load_afresh(task.functions, settings) if task.functions else {}
        named = {*task.changing, *(name for name, _ in task.expected_calls)}
        if missing := sorted(named - tools.keys()):
            raise PlanactError(f'{task.functions} has no function "{missing[0]}". {suggest(missing[0], tools)}')
        if task.changing:
            tools = {name: _declared(tool, name in named) for name, tool in tools.items()}
        self.functions = [
            self._watched(tool) if (tool.changes and not tool.is_undeclared) or name in named else tool
            for name, tool in tools.items()
        ]

    def effects(self) -> Effects:
        after = file_hashes(self.folder)
        return Effects(
            calls=list(self._calls),
            paths=sorted({name for name, _ in self._before.items() ^ after.items()}),
            texts={name: _text(self.folder / name) for name in self._task.files if name in after},
        )

    def _watched(self, tool: Tool) -> Tool:
        fields = tool.parameters.get("properties", {}).items()
        defaults = {name: field["default"] for name, field in fields if isinstance(field, dict) and "default" in field}

        def run(args: dict[str, Any], context: ToolContext) -> Observation:
            observation = tool.run(args, context)
            if observation.outcome != "error":
                self._calls.append(Call(name=tool.name, args=defaults | args))
            return observation

        return replace(tool, run=run)


@contextmanager
def open_sandbox(task: Task, settings: Settings) -> Iterator[Sandbox]:
    with TemporaryDirectory(prefix="planact-eval-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary, "files")
        try:
            if task.folder:
                shutil.copytree(task.folder, folder, symlinks=True)
            else:
                folder.mkdir()
        except OSError as error:
            raise PlanactError(f"Cannot copy {task.folder} for the task: {one_line(error, 200)}") from None
        yield Sandbox(task, folder, settings)


def _declared(tool: Tool, changes: bool) -> Tool:
    return replace(tool, changes=changes, is_undeclared=False) if tool.is_undeclared else tool


def _load_afresh(path: Path, settings: Settings) -> dict[str, Tool]:
    # A file of tools is run only once, so it would keep what the task before did to it.
    for name, module in list(sys.modules.items()):
        if getattr(module, "__dict__", {}).get("__file__") == str(path):
            del sys.modules[name]
    return {tool.name: tool for _, tool in load_tools(str(path), settings)}


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except ToolError:
        return ""
