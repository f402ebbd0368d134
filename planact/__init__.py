"""ReAct and Plan-and-Execute agents that finish the task on small local models."""

from importlib import import_module
from typing import TYPE_CHECKING

from planact.errors import PlanactError, explain_imports

if TYPE_CHECKING:
    from planact.agent import Agent
    from planact.extracting import extract
    from planact.graphs.build import build_graph
    from planact.output.report import save_report
    from planact.result import Result
    from planact.tools.adapt import tool

__all__ = ["Agent", "PlanactError", "Result", "build_graph", "extract", "save_report", "tool"]

# LangGraph takes a second to import, and `planact --help` must not wait for it.
_MODULES = {
    "Agent": "agent",
    "Result": "result",
    "build_graph": "graphs.build",
    "extract": "extracting",
    "save_report": "output.report",
    "tool": "tools.adapt",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'planact' has no attribute {name!r}")
    with explain_imports():
        return getattr(import_module(f"planact.{_MODULES[name]}"), name)
