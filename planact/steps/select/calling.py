"""Code's own calls of the user's look-ups: each is made once, within a budget, and the trace shows a few."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from langgraph.errors import GraphBubbleUp

from planact.changes.paging import Args, Page, extras_in, required_of
from planact.changes.records import Row, is_message, nested_in, read_result, tidied
from planact.deadline import Cancelled, run_with_timeout
from planact.loop.hooks import Run
from planact.loop.privacy import exposure_from
from planact.state import Call, CallRecord, Observation
from planact.tools.base import Tool, ToolContext
from planact.tools.runtime import error_text, traced

_MOST_CALLS = 1000
_SHOWN_CHARACTERS = 300


@dataclass
class Caller:
    run: Run
    has_failed: bool = False
    """A look-up that needs no arguments has failed, or has given lines that could not be read."""
    nested: dict[tuple[str, str], dict[str, list[Row]]] = field(default_factory=dict)
    """For a look-up's name and a record as text, the lists of records within that one."""
    _pages: dict[str, Page | None] = field(default_factory=dict)
    _texts: dict[str, str] = field(default_factory=dict)
    _seconds: float = 0

    @property
    def is_spent(self) -> bool:
        return len(self._pages) >= _MOST_CALLS or self._seconds > self.run.settings.tool_timeout

    def page(self, tool: Tool, args: Args) -> Page | None:
        """None if it fails. Most failures only mean that the value was not for this argument."""
        try:
            args = {name: _typed(value, tool.parameters["properties"][name]) for name, value in args.items()}
        except ValueError:
            return None
        key = Call(name=tool.name, args=args).key
        if key not in self._pages and not self.is_spent:
            result, required = self._result(tool, args), required_of(tool, args)
            records, notes = read_result(result.text, required)
            rows = [tidied(row) for row in records]
            self._pages[key] = None if result.outcome == "error" else Page(args, rows, extras_in(result.text), notes)
            self._texts[key] = result.text[:_SHOWN_CHARACTERS]
            self.nested |= {(tool.name, repr(row)): lists for row, lists in nested_in(result.text, required)}
            if not args and (result.outcome == "error" or is_message(rows) or (notes[1:] and not rows)):
                self.has_failed = True
                self._record(tool, args, result)
        return self._pages.get(key)

    def text(self, tool: Tool, page: Page) -> str:
        return self._texts[Call(name=tool.name, args=page.args).key]

    def show(self, tool: Tool, args: Args, rows: list[Row]) -> None:
        """The trace shows the first call of each look-up that gave records, and the start of those."""
        if all(record.call.name != tool.name for record in self.run.made):
            start = json.dumps(rows[:3], ensure_ascii=False)[:_SHOWN_CHARACTERS]
            self._record(tool, args, Observation(text=f"{len(rows)} records, starting with {start}"))

    def _result(self, tool: Tool, args: Args) -> Observation:
        started, context = time.monotonic(), ToolContext(self.run.settings, self.run.brief.task)
        seconds = tool.timeout or self.run.settings.tool_timeout
        try:
            return traced(tool, args, lambda: run_with_timeout(seconds, lambda: tool.run(args, context)))
        except (GraphBubbleUp, Cancelled):
            raise
        except (Exception, SystemExit) as error:
            return Observation(text=error_text(error), outcome="error")
        finally:
            self._seconds += time.monotonic() - started

    def _record(self, tool: Tool, args: Args, result: Observation) -> None:
        call = Call(name=tool.name, args=args)
        exposure = exposure_from(tool, call, result)
        record = CallRecord(move=0, index=0, call=call, observation=result, exposure=exposure, started=time.time())
        self.run.made.append(record)


def _typed(value: Any, schema: Mapping[str, Any]) -> Any:
    kinds: dict[str, Any] = {"integer": int, "number": float, "string": str}
    return kinds.get(str(schema.get("type")), lambda same: same)(value)
