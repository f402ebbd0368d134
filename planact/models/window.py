"""Building a prompt that fits the window, leaves room to reply, and holds the task whole."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from planact import prompts
from planact.errors import PlanactError
from planact.forms import Form
from planact.models.completion import Prompt
from planact.models.modes import Round, describe, to_json
from planact.models.transcript import Transcript
from planact.settings import Settings
from planact.tools.excerpt import fair_shares
from planact.tools.schema import Schema

_LEAST_ROUND_TOKENS = 150
_LEAST_SHARE_TOKENS = 60
_PLACEHOLDER = re.compile(r"\{(tools|tool_names|input|agent_scratchpad)\}")


class TooLong(PlanactError):
    """What must be in the prompt does not fit the window."""


@dataclass(frozen=True)
class Window(Transcript):
    settings: Settings
    only_named: tuple[str, ...] = ()

    def system(self, protocol: str = "") -> SystemMessage:
        language = self.mode.language
        role = "\n\n".join(filter(None, [self.settings.instructions, self.brief.system])) or prompts.ROLE(language)
        return SystemMessage(
            "\n\n".join(filter(None, [role, protocol, prompts.DATE(language, date=self.brief.turn.date)]))
        )

    def fit(self, rounds: Sequence[Round], tail: Sequence[BaseMessage] = ()) -> Prompt:
        template = self.settings.prompt
        others = self.only_named and prompts.OTHER_TOOLS(self.mode.language, names=", ".join(self.only_named))
        system = self.system("" if template else "\n\n".join(filter(None, [self.mode.instructions(), others or ""])))
        tools = self.mode.native_tools()
        tools_cost = self.ruler.count(to_json(tools)) if tools else 0
        around = self.cost([system]) + self.ruler.count(self.mode.pose("")) + tools_cost
        asked = self._task(self.profile.prompt_room - around - _LEAST_ROUND_TOKENS)
        task = self._fill(template, asked, "") if template else self.mode.pose(asked)
        fixed = self.cost([system, HumanMessage(task), *tail]) + tools_cost
        reserved = _LEAST_ROUND_TOKENS if self.mode.tools else 0
        room = self.room_after(fixed + reserved) + reserved
        examples = self.examples(room // 3) if self.profile.small and not template else []
        lead = [*examples, *self.history(room // 3)]
        lead_cost = self.cost(lead)
        steps, steps_cost = self.steps(rounds, room - lead_cost)
        if template:
            task, steps = self._fill(template, asked, "".join(f"{step.text}\n" for step in steps)), []
        messages = [system, *lead, HumanMessage(task), *steps, *tail]
        return Prompt(
            messages, fixed + lead_cost + steps_cost, tools, None if tail else self.mode.schema(self.only_named)
        )

    def single(
        self,
        ask: Callable[[str], str],
        findings: Sequence[str],
        system: SystemMessage | None = None,
        examples: Sequence[tuple[str, str]] = (),
        schema: Schema | None = None,
    ) -> Prompt:
        """A prompt for one request without tools. `ask` words it around as much of the findings as fits."""
        system = system or self.system()
        room = self.room_after(self.cost([system, HumanMessage(ask(""))]))
        shown = [message for asked, reply in examples for message in (HumanMessage(asked), AIMessage(reply))]
        lead = [*(shown if self.cost(shown) <= room // 2 else ()), *self.history(room // 4)]
        messages = [system, *lead, HumanMessage(ask(self.share(findings, room - self.cost(lead))))]
        return Prompt(messages, self.cost(messages), schema=schema)

    def room_for_findings(self, request: str) -> int:
        room = self.room_after(self.cost([self.system(), HumanMessage(request)]))
        return room - self.cost(self.history(room // 4))

    @property
    def wanted(self) -> str:
        """The task, with the fields that a typed answer to it needs."""
        brief = self.brief
        if not (brief.turn.form and brief.is_whole_task):
            return brief.task
        return f"{brief.task}\n\n{prompts.FORM(self.mode.language, form=Form(brief.turn.form).describe())}"

    def _task(self, room: int) -> str:
        brief, language = self.brief, self.mode.language
        facts = self.ruler.head("\n".join(f"- {fact}" for fact in brief.turn.facts), room // 8)
        known = facts and prompts.FACTS(language, facts=facts)
        if brief.is_whole_task and not brief.inputs:
            return "\n\n".join(filter(None, [known, self.wanted]))
        goal, step = prompts.GOAL(language, goal=brief.turn.task), prompts.STEP(language, task=brief.task)
        inputs = self.share(brief.inputs, (room - self.ruler.count(known + goal + step)) // 2)
        return "\n\n".join(filter(None, [known, goal, inputs and prompts.INPUTS(language, inputs=inputs), step]))

    def room_after(self, fixed: int) -> int:
        if fixed > self.profile.prompt_room:
            raise TooLong(
                f"The task is too long: with the tools and instructions it takes about {fixed} tokens, and the context "
                f"window has room for {self.profile.prompt_room}. Shorten it, offer fewer --tools, or raise "
                "--context-window."
            )
        return self.profile.prompt_room - fixed

    def share(self, texts: Sequence[str], room: int) -> str:
        """The latest texts, one after another, each cut to a fair share of the room."""
        costs = [self.ruler.count(text) for text in texts]
        start = 0
        while start < len(texts) and sum(min(cost, _LEAST_SHARE_TOKENS) + 2 for cost in costs[start:]) > room:
            start += 1
        texts = texts[start:]
        shares = fair_shares(costs[start:], room - 2 * len(texts))
        return "\n".join(map(self.cut, texts, shares))

    def _fill(self, template: str, task: str, scratchpad: str) -> str:
        values = {
            "tools": describe(self.mode.tools),
            "tool_names": ", ".join(self.mode.tools),
            "input": task,
            "agent_scratchpad": scratchpad,
        }
        # Templates written for str.format double their literal braces.
        if "{{" in template:
            template = template.replace("{{", "{").replace("}}", "}")
        return _PLACEHOLDER.sub(lambda match: values[match[1]], template)
