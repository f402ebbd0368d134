"""What everyday.py compares planact with. Each takes a row, the settings and a `Setup`, and gives the row's grade."""

import time
from contextlib import suppress

from frameworks import chat
from langchain_core.tools import StructuredTool
from langgraph.errors import GraphRecursionError

from planact.evals.sandbox import open_sandbox
from planact.evals.sheet import Attempt, Grade
from planact.evals.task_scoring import Effects
from planact.tools.base import ToolContext
from planact.tools.builtin.sql import describe_tables
from planact.tools.catalog import builtin

_FOLDER_TOOLS = ("search_documents", "sql", "calculator", "weekday", "write_file")
# planact's own window, so that the server does not load the model again.
_OPTIONS = {"reasoning": False, "num_ctx": 8192, "num_predict": 400}
_BRIEFLY = "Give the facts in a sentence or two, and then the answer."


def _text(observation):
    return "\n".join([*(f"{source.title}\n{source.quote}" for source in observation.sources), observation.text]).strip()


def _offered(tool, context):
    def run(**args):
        try:
            return _text(tool.run(args, context))
        except Exception as error:
            return f"Error: {error}"

    tables = describe_tables(context) if tool.name == "sql" else []
    description = "\n".join([tool.description, *tables])
    return StructuredTool(name=tool.name, description=description, args_schema=tool.parameters, func=run)


def _attempt(replies, started):
    return Attempt(
        answer=replies[-1].text,
        model_calls=len(replies),
        tool_calls=sum(len(reply.tool_calls) for reply in replies),
        tokens=sum(reply.usage_metadata["total_tokens"] for reply in replies),
        seconds=time.monotonic() - started,
    )


def create_agent(task, settings, setup):
    """LangChain's agent, with planact's tool functions. Its `sql` describes the tables."""
    from langchain import agents

    with open_sandbox(task, settings) as sandbox:
        places = {"docs": sandbox.folder, "workspace": sandbox.folder, "home": sandbox.home}
        context, started = ToolContext(settings.model_copy(update=places), task.question), time.monotonic()
        tools = [*(map(builtin, _FOLDER_TOOLS) if task.folder else ()), *sandbox.functions]
        advice = "Do what the user asks, with the tools." + " The facts are in the user's files." * bool(task.folder)
        agent = agents.create_agent(
            chat(setup, **_OPTIONS), [_offered(tool, context) for tool in tools], system_prompt=advice
        )
        messages, limit = [], {"recursion_limit": 2 * setup.steps}
        for turn in task.turns:
            with suppress(GraphRecursionError):
                for state in agent.stream({"messages": [*messages, ("user", turn)]}, limit, stream_mode="values"):
                    messages = state["messages"]
        replies = [message for message in messages if message.type == "ai"]
        return Grade.of_task(task, _attempt(replies, started), sandbox.effects())


def one_search(question, settings, setup):
    """planact's search for the question, and one reading of its four passages."""
    started = time.monotonic()
    found = builtin("search_documents").run({"query": question.question}, ToolContext(settings, question.question))
    reply = chat(setup, repeat_penalty=1, **_OPTIONS).invoke(f"{_text(found)}\n\n{question.question}\n{_BRIEFLY}")
    return Grade.of(question, _attempt([reply], started))


def whole_table(task, settings, setup):
    started, rows = time.monotonic(), (task.folder / "table.csv").read_text(encoding="utf-8")
    reply = chat(setup, repeat_penalty=1, **_OPTIONS).invoke(f"{rows}\n{task.question}\n{_BRIEFLY}")
    return Grade.of_task(task, _attempt([reply], started), Effects([], [], {}))


BASELINES = {run.__name__: run for run in (create_agent, one_search, whole_table)}
