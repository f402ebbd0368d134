"""Asking once which of the user's functions only read."""

from collections.abc import Sequence
from contextlib import suppress

from langchain_core.messages import HumanMessage

from planact.changes.effects import remember_effect
from planact.cli.terminal import can_ask, err, prints_aside, prompt
from planact.deps import AgentDeps
from planact.errors import PlanactError, one_line
from planact.install import model_name
from planact.loop.pauses import numbers_in
from planact.models.client import ModelClient, Prompt
from planact.models.form import Filled, fields, one_of
from planact.models.prompt.modes import usage
from planact.settings import Settings
from planact.text.controls import visible
from planact.tools.base import Tool

_QUESTION = (
    "For each function, say whether it only reads data, or changes something: "
    "it adds, updates, deletes, sends, books or pays.\n\n{functions}"
)


@prints_aside()
def declare_effects(settings: Settings) -> None:
    """The model only suggests. Where nobody can be asked, the functions go on counting as changes."""
    if settings.approval == "allow" or not can_ask():
        return
    deps = AgentDeps(lambda: settings)
    tools = [tool for tool in deps.tools.values() if tool.is_undeclared and tool.fingerprint]
    if not tools:
        return
    err.print("Which of your functions only read? Those run without asking. All others need your approval.")
    suggested = _suggested(tools, deps)
    for number, tool in enumerate(tools, 1):
        effect = "only reads" if number in suggested else "changes"
        err.print(visible(f"{number:>3}. {effect:<10}  {tool.name}  {one_line(tool.description or '-', 80)}"))
    if (chosen := _chosen(suggested, len(tools))) is not None:
        for number, tool in enumerate(tools, 1):
            remember_effect(tool, number not in chosen, settings.home)
        err.print("Remembered, until a function's text changes.", style="dim")


def _suggested(tools: Sequence[Tool], deps: AgentDeps) -> list[int]:
    schema = fields(**{tool.name: one_of(["reads", "changes"]) for tool in tools})
    listed = "\n".join(f"- {usage(tool)}: {one_line(tool.description or '-', 200)}" for tool in tools)
    question = _QUESTION.format(functions=listed)
    with suppress(PlanactError):  # The run itself says what is wrong with the model.
        provider = deps.provider_of(model_name(deps.settings))
        asked = Prompt(
            [HumanMessage(question)], provider.profile.estimator.count(question), schema=schema, is_form=True
        )
        reply = ModelClient(provider, deps.settings, lambda event: None).complete(asked, lambda text: False)
        effects = Filled.read(reply, schema).values or {}
        return [number for number, tool in enumerate(tools, 1) if effects.get(tool.name) == "reads"]
    return []


def _chosen(suggested: list[int], count: int) -> list[int] | None:
    err.print("Enter accepts the model's suggestion. Or give the numbers of those that only read, or 0.", style="dim")
    while (reply := prompt(f"Only read [{','.join(map(str, suggested)) or 0}]:")) is not None:
        numbers = numbers_in(reply) if reply else suggested
        if numbers is not None and max(numbers, default=0) <= count:
            return numbers
        err.print(f"Give numbers from 1 to {count}, such as 1,3-4, or 0 for none.", style="red")
    return None
