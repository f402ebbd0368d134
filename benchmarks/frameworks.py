"""The other frameworks, each set up as its docs advise for a model on Ollama.

Each takes the question, the tools and a `Setup`, and returns its answer, or None if it stopped without one.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from langchain_core.tools import StructuredTool
from langchain_ollama import ChatOllama


class Setup(NamedTuple):
    url: str
    model: str
    steps: int


class SharedTool(NamedTuple):
    name: str
    description: str
    schema: dict
    run: Callable[..., str]


def chat(setup, **options):
    return ChatOllama(
        model=setup.model, base_url=setup.url, temperature=0, client_kwargs={"trust_env": False}, **options
    )


def no_tools(question, tools, setup):
    """Asked so that its answer stands where it is scored, and sampled as planact samples."""
    is_sum = any(tool.name == "calculator" for tool in tools)
    how = "Think step by step, then give the answer." if is_sum else "Answer in one sentence."
    return chat(setup, repeat_penalty=1).invoke(f"{question}\n{how}").text


def create_agent(question, tools, setup):
    from langchain import agents
    from langgraph.errors import GraphRecursionError

    offered = [StructuredTool(name=t.name, description=t.description, args_schema=t.schema, func=t.run) for t in tools]
    agent = agents.create_agent(chat(setup), offered)
    try:
        return agent.invoke({"messages": [("user", question)]}, {"recursion_limit": 2 * setup.steps})["messages"][
            -1
        ].text
    except GraphRecursionError:
        return None


def classic_react(question, tools, setup):
    from langchain_classic.agents import AgentExecutor, create_react_agent
    from langchain_core.prompts import PromptTemplate
    from langchain_core.tools import Tool

    def single_input(tool):
        """This agent passes one string, so a tool with more arguments takes them as JSON."""
        fields = tool.schema["properties"]
        if len(fields) == 1:
            return Tool(tool.name, lambda text: tool.run(**{next(iter(fields)): text}), tool.description)

        def run(text):
            try:
                return tool.run(**json.loads(text))
            except (ValueError, TypeError):
                return "The input must be a JSON object."

        return Tool(tool.name, run, f"{tool.description} The input is a JSON object with: {json.dumps(fields)}")

    # The prompt that its docs give, taken from there, since the hub that also has it needs the network.
    template = create_react_agent.__doc__.rpartition("template = '''")[2].partition("'''")[0]
    prompt = PromptTemplate.from_template("\n".join(line.strip() for line in template.splitlines()))
    offered = list(map(single_input, tools))
    agent = create_react_agent(chat(setup), offered, prompt)
    executor = AgentExecutor(agent=agent, tools=offered, max_iterations=setup.steps, handle_parsing_errors=True)
    answer = executor.invoke({"input": question})["output"]
    return None if answer.startswith("Agent stopped due to") else answer


def pydantic_ai(question, tools, setup):
    from pydantic_ai import Agent, Tool, UsageLimitExceeded, UsageLimits
    from pydantic_ai.models.ollama import OllamaModel
    from pydantic_ai.providers.ollama import OllamaProvider

    model = OllamaModel(setup.model, provider=OllamaProvider(base_url=f"{setup.url}/v1"))
    offered = [Tool.from_schema(t.run, t.name, t.description, t.schema) for t in tools]
    agent = Agent(model, tools=offered, model_settings={"temperature": 0})
    try:
        return agent.run_sync(question, usage_limits=UsageLimits(request_limit=setup.steps)).output
    except UsageLimitExceeded:
        return None


def smolagents(question, tools, setup):
    """Its tool-calling agent. Its code agent would run the model's own Python on this machine."""
    from smolagents import LogLevel, OpenAIModel, Tool, ToolCallingAgent

    def offer(tool):
        class Offered(Tool):
            name, description, output_type = tool.name, tool.description, "string"
            skip_forward_signature_validation = True

            def forward(self, **args):
                return tool.run(**args)

        required = tool.schema.get("required", ())
        Offered.inputs = {
            name: {"type": "any", "description": ""} | field | ({} if name in required else {"nullable": True})
            for name, field in tool.schema["properties"].items()
        }
        return Offered()

    model = OpenAIModel(setup.model, api_base=f"{setup.url}/v1", api_key="none", temperature=0)
    agent = ToolCallingAgent(list(map(offer, tools)), model, max_steps=setup.steps, verbosity_level=LogLevel.OFF)
    return str(agent.run(question))


FRAMEWORKS = {run.__name__: run for run in (create_agent, classic_react, pydantic_ai, smolagents, no_tools)}
