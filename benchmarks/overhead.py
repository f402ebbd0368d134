"""What planact itself costs: time per step beside LangChain's `create_agent`, growth with steps, and start-up.

Both sides get the same instant model and the same tool, and no checkpointer. Time is CPU time.
"""

import socket
import subprocess
import sys
import tempfile
import tracemalloc
from itertools import count

from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from measure import best_times, cpu_clock, verdict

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


def first_request():
    """`planact run`, until it calls its model server."""
    with socket.create_server(("127.0.0.1", 0)) as server, tempfile.TemporaryDirectory() as home:
        server.settimeout(60)
        options = ["--base-url", f"http://127.0.0.1:{server.getsockname()[1]}", "--home", home]
        with subprocess.Popen([sys.executable, "-m", "planact", "run", "Count.", *options], cwd=home) as process:
            try:
                server.accept()[0].close()
            finally:
                process.kill()


def peak_memory(run):
    tracemalloc.start()
    run()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main():
    runs = [runner(build, steps) for build in (ours, theirs) for steps in (FEW, MANY)]
    few, many, their_few, their_many = best_times(*runs, repeats=7, clock=cpu_clock)
    small, large = map(peak_memory, runs[:2])
    request, help_, agent, import_ = best_times(
        first_request,
        command("-m", "planact", "--help"),
        command("-c", "from planact import Agent; Agent()"),
        command("-c", "import langgraph.graph"),
        clock=cpu_clock,
    )
    print(
        f"A step: {few / FEW * 1000:.2f} ms (create_agent {their_few / FEW * 1000:.2f} ms). "
        f"Memory: {small / 2**20:.1f} MB for {FEW} steps, {large / 2**20:.1f} MB for {MANY}. "
        f"planact run, to its first request: {request:.2f} s (import langgraph.graph {import_:.2f} s)."
    )
    return verdict(
        (f"time per step over create_agent's, {FEW} steps", few / their_few, 1),
        (f"time per step over create_agent's, {MANY} steps", many / their_many, 1),
        (f"{MANY} steps over {FEW}", many / few, 12),
        (f"{MANY} steps over {FEW}, peak memory", large / small, 12),
        ("planact run to its first request over import langgraph.graph", request / import_, 1.5),
        ("planact --help over import langgraph.graph", help_ / import_, 1 / 3),
        ("importing and building an Agent over import langgraph.graph", agent / import_, 1.5),
    )


if __name__ == "__main__":
    sys.exit(main())
