"""planact as one node of your own graph, with a value from your context reaching a tool."""

from dataclasses import dataclass

from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolRuntime

from planact import build_graph, tool


@dataclass
class Customer:
    name: str


@tool(changes=False)
def open_orders(runtime: ToolRuntime[Customer]) -> list[str]:
    """List the customer's open orders."""
    return {"ada": ["2 lamps"], "bo": ["1 chair"]}[runtime.context.name]


def sign(state: MessagesState):
    return {"messages": [("ai", f"{state['messages'][-1].text}\nYour shop")]}


def build(model=None):
    builder = StateGraph(MessagesState, context_schema=Customer)
    builder.add_node("agent", build_graph("react", model=model, tools=[open_orders]))
    builder.add_node(sign)
    builder.add_edge(START, "agent")
    builder.add_edge("agent", "sign")
    return builder.compile()


if __name__ == "__main__":
    state = build().invoke({"messages": [("user", "List my open orders.")]}, context=Customer("ada"))
    print(state["messages"][-1].text)
