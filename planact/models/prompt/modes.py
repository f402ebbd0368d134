"""The three ways to ask a model for an action: how each offers the tools, and replays what was done."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from planact import prompts
from planact.models.form import fields
from planact.models.request import Example
from planact.state import Call, ModelStep
from planact.text.language import Language
from planact.tools.base import Tool
from planact.tools.schema import Schema, notes, signature

FINISH = "final_answer"
_WITHOUT_SOURCES = {"calculate", "weekday", "remember", "recall"}


def to_json(value: Any) -> str:
    # Without spaces it takes fewer tokens, and some imported tokenizers split a space from the quote after it.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def usage(tool: Tool) -> str:
    return f"{tool.name}({signature(tool.parameters)})"


def written(call: Call) -> str:
    return f"{call.name}({', '.join(f'{name}={to_json(value)}' for name, value in call.args.items())})"


def describe(tools: Mapping[str, Tool]) -> str:
    return "\n".join(
        "\n    ".join([f"- {usage(tool)}: {tool.description}", *notes(tool.parameters)]) for tool in tools.values()
    )


@dataclass(frozen=True)
class TextMode:
    """Thought / Action / Observation."""

    tools: Mapping[str, Tool]
    language: Language
    protocol: ClassVar[prompts.Text] = prompts.TEXT

    def instructions(self) -> str:
        if not self.tools:
            return ""
        return f"{self.protocol(self.language, tools=describe(self.tools))}\n\n{prompts.SOURCES(self.language)}"

    def pose(self, task: str) -> str:
        return task

    def native_tools(self) -> list[Schema]:
        return []

    def schema(self, only_named: Sequence[str]) -> Schema | None:
        return None

    def replay(self, move: ModelStep, outputs: tuple[str, ...]) -> list[BaseMessage]:
        if move.correction:
            return [AIMessage(move.unusable or "…"), HumanMessage(move.correction)]
        return self._replay_calls(move, outputs)

    def conclude(self, example: Example) -> list[BaseMessage]:
        return [AIMessage(f"Thought: {example.thought}\n" * bool(example.thought) + f"Final Answer: {example.answer}")]

    def _replay_calls(self, move: ModelStep, outputs: tuple[str, ...]) -> list[BaseMessage]:
        return [AIMessage(self._request(move)), HumanMessage("\n".join(f"Observation: {text}" for text in outputs))]

    def _request(self, move: ModelStep) -> str:
        thought = [f"Thought: {move.thought}"] if move.thought else []
        return "\n".join([*thought, *(f"Action: {written(call)}" for call in move.calls)])


class GuidedMode(TextMode):
    """Text mode with worked examples. The user's tools stand beside the task, as an example's stand beside its own."""

    def instructions(self) -> str:
        familiar = {name: tool for name, tool in self.tools.items() if tool.is_familiar}
        parts = [
            familiar and self.protocol(self.language, tools=describe(familiar)),
            {tool.role or name for name, tool in familiar.items()} - _WITHOUT_SOURCES
            and prompts.SOURCES(self.language),
            self.own_tools and prompts.OWN_TOOLS(self.language),
        ]
        return "\n\n".join(part for part in parts if isinstance(part, str))

    @property
    def own_tools(self) -> dict[str, Tool]:
        return {name: tool for name, tool in self.tools.items() if not tool.is_familiar}

    def pose(self, task: str) -> str:
        return prompts.POSED(self.language, tools=describe(self.own_tools), task=task) if self.own_tools else task

    def conclude(self, example: Example) -> list[BaseMessage]:
        """Without the label, it works a problem through as it was taught to.

        After calls the label stays. A model that has seen each thought end in an action makes up a tool for one.
        """
        if example.rounds:
            return super().conclude(example)
        return [AIMessage(f"{example.thought}\nFinal Answer: {example.answer}".lstrip())]


class SchemaMode(TextMode):
    """The action is decoded under a JSON schema. The answer is not, since answers written that way are worse."""

    protocol = prompts.SCHEMA

    def schema(self, only_named: Sequence[str]) -> Schema | None:
        if not self.tools:
            return None
        choices = {FINISH: fields()} | {name: tool.parameters for name, tool in self.tools.items()}
        calls = [fields(name={"type": "string", "enum": [name]}, parameters=args) for name, args in choices.items()]
        if only_named:
            calls.append(fields(name={"type": "string", "enum": list(only_named)}, parameters={"type": "object"}))
        # Some servers sort the keys, so they are named to sort in the order that the model should write them.
        return fields(analysis={"type": "string"}, call={"anyOf": calls})

    def conclude(self, example: Example) -> list[BaseMessage]:
        thought = example.thought or prompts.DONE(self.language)
        done = to_json({"analysis": thought, "call": {"name": FINISH, "parameters": {}}})
        return [AIMessage(done), HumanMessage(prompts.WRITE_ANSWER(self.language)), AIMessage(example.answer)]

    def _request(self, move: ModelStep) -> str:
        return "\n".join(
            to_json({"analysis": move.thought, "call": {"name": call.name, "parameters": call.args}})
            for call in move.calls
        )


class NativeMode(TextMode):
    """The server's own tool calling."""

    protocol = prompts.NATIVE

    def native_tools(self) -> list[Schema]:
        return [
            {"type": "function", "function": {"name": name, "description": t.description, "parameters": t.parameters}}
            for name, t in self.tools.items()
        ]

    def conclude(self, example: Example) -> list[BaseMessage]:
        return [AIMessage(f"{example.thought} {example.answer}".strip())]

    def _replay_calls(self, move: ModelStep, outputs: tuple[str, ...]) -> list[BaseMessage]:
        # Mistral's template takes only ids of nine letters or digits.
        calls = [{"id": f"c{move.n:05}{i:03}", **dict(call)} for i, call in enumerate(move.calls)]
        results = [
            ToolMessage(text, tool_call_id=call["id"], name=call["name"])
            for call, text in zip(calls, outputs, strict=True)
        ]
        return [AIMessage(move.thought, tool_calls=calls), *results]


MODES: dict[str, type[TextMode]] = {"text": TextMode, "schema": SchemaMode, "native": NativeMode}
