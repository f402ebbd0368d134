"""The graphs that `langgraph.json` names.

Define nothing here. A server imports this file under a made-up module name, and if a class from it is ever stored,
the next start cannot load its store and drops every thread.
"""

from planact.graphs.auto import graph as auto
from planact.graphs.plan_execute import graph as plan_execute
from planact.graphs.react import graph as react

__all__ = ["auto", "plan_execute", "react"]
