"""planact run --tools examples/my_tools.py "How many lamps are in stock?" """

from typing import Literal

from planact import Agent, tool
from planact.result import Source

_STOCK = {"lamp": 12, "chair": 3}


@tool(changes=False)
def stock(item: Literal["lamp", "chair"]) -> int:
    """Count how many of an item are in stock."""
    return _STOCK[item]


@tool(changes=True)
def order(item: Literal["lamp", "chair"], count: int = 1) -> str:
    """Order more of an item.

    Args:
        count: How many to order.
    """
    _STOCK[item] += count
    return f"Ordered {count}."


@tool(changes=False)
def returns_policy() -> Source:
    """Read the rules for returning a purchase."""
    return Source(title="Returns", url="https://shop.example/returns", quote="Returns are free for 30 days.")


if __name__ == "__main__":
    print(Agent(tools=[__file__]).run("How many lamps are in stock?").answer)
