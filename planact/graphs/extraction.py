"""list_files --> progress <--> fill_row, once for each file, and then tabulate"""

from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

from planact.deps import AgentDeps
from planact.graphs.wiring import Graph, given
from planact.nodes.extract import fill_row, list_files, next_files, progress, tabulate
from planact.state import Extracting, LoopOutput


def build_extraction(deps: AgentDeps) -> Graph:
    def route_files(state: Extracting) -> list[Send] | Literal["tabulate"]:
        return [Send("fill_row", request.stored()) for request in next_files(state, deps)] or "tabulate"

    builder = StateGraph(Extracting, output_schema=LoopOutput)
    for node in (list_files, progress, fill_row, tabulate):
        builder.add_node(given(node, deps))
    builder.add_edge(START, "list_files")
    builder.add_edge("list_files", "progress")
    builder.add_conditional_edges("progress", route_files, ["fill_row", "tabulate"])
    builder.add_edge("fill_row", "progress")
    builder.add_edge("tabulate", END)
    return builder.compile(name="extraction")
