"""What planact itself costs: time per step beside LangChain's `create_agent`, growth with steps, and start-up.

Both sides get the same instant model and the same tool, and no checkpointer.
"""

import subprocess
import sys
from itertools import count

from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from measure import best_times, verdict

from planact import build_graph, tool
from planact.testing import ScriptedModel

FEW, MANY = 20, 200


@tool(changes=False)
def echo(n: int) -> str:
    """Give the number back."""
    return str(n)


def runner(build, steps):
    def script(messages):
        n = next(calls) % (steps + 1)
        return "Done." if n == steps else AIMessage("", tool_calls=[{"id": str(n), "name": "echo", "args": {"n": n}}])

    def run():
        model.prompts.clear()
        assert graph.invoke({"messages": [("user", "Count.")]})["messages"][-1].text == "Done."
        assert len(model.prompts) == steps + 1

    calls, model = count(), ScriptedModel(script)
    graph = build(model)
    return run


def ours(model):
    return build_graph("react", model=model, tools=[echo], max_steps=MANY + 1)


def theirs(model):
    return create_agent(model, [echo])


def command(*args):
    return lambda: subprocess.run([sys.executable, *args], check=True, capture_output=True)


def main():
    few, many, their_few, their_many = best_times(
        *(runner(b, n) for b in (ours, theirs) for n in (FEW, MANY)), repeats=7
    )
    help_, agent, import_ = best_times(
        command("-m", "planact", "--help"),
        command("-c", "from planact import Agent; Agent()"),
        command("-c", "import langgraph.graph"),
    )
    return verdict(
        (f"time per step over create_agent's, {FEW} steps", few / their_few, 1.5),
        (f"time per step over create_agent's, {MANY} steps", many / their_many, 1.5),
        (f"{MANY} steps over {FEW}", many / few, 12),
        ("planact --help over import langgraph.graph", help_ / import_, 1 / 3),
        ("importing and building an Agent over import langgraph.graph", agent / import_, 1.5),
    )


if __name__ == "__main__":
    sys.exit(main())
