"""Building a prompt that fits the window, leaves room to reply, and holds the task whole."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from planact import prompts
from planact.citations.numbering import Numbering
from planact.errors import PlanactError
from planact.models.client import Prompt
from planact.models.form import Form
from planact.models.prompt.modes import TextMode, describe, to_json
from planact.models.prompt.transcript import Transcript
from planact.models.request import Request
from planact.settings import Settings
from planact.text.excerpts import fair_shares
from planact.tools.schema import outline

_LEAST_ROUND_TOKENS = 150
_LEAST_SHARE_TOKENS = 60
_PLACEHOLDER = re.compile(r"\{(tools|tool_names|input|agent_scratchpad)\}")


class TooLong(PlanactError):
    """What must be in the prompt does not fit the window."""


@dataclass(frozen=True)
class PromptBuilder(Transcript):
    settings: Settings

    def turn(self, request: Request, mode: TextMode) -> Prompt:
        """What is the same for every task comes first, so that the server's cache holds it."""
        template = self.settings.prompt
        others = prompts.OTHER_TOOLS(self.language, names=", ".join(request.only_named)) if request.only_named else ""
        system = self._system() if template else self._system(mode.instructions(), others)
        tools = mode.native_tools()
        tools_cost = self.estimator.count(to_json(tools)) if tools else 0
        around = self.cost([system]) + self.estimator.count(mode.pose("")) + tools_cost
        asked = self._task(self.wanted, self.profile.prompt_room - around - _LEAST_ROUND_TOKENS)
        task = _fill(template, mode, asked, "") if template else mode.pose(asked)
        fixed = self.cost([system, HumanMessage(task), *request.tail]) + tools_cost
        reserved = _LEAST_ROUND_TOKENS if mode.tools else 0
        room = self._room_after(fixed + reserved) + reserved
        # The examples' room does not depend on the task, so that the same ones are shown each time.
        examples = self.examples(
            () if template else request.examples, mode, min(room * 2 // 3, (self.profile.prompt_room - around) * 2 // 5)
        )
        preamble, history = (
            self.estimator.head(request.preamble, room // 5),
            self.history((room - self.cost(examples)) // 3),
        )
        lead_cost = self.cost([*examples, *history]) + self.estimator.count(preamble)
        steps, steps_cost = self.steps(request.rounds, mode, room - lead_cost)
        if template:
            task, steps = _fill(template, mode, asked, "".join(f"{step.text}\n" for step in steps)), []
        first, *rest = *history, HumanMessage(task)
        opening = HumanMessage(f"{preamble}\n\n{first.text}") if preamble else first
        messages = [system, *examples, opening, *rest, *steps, *request.tail]
        schema = None if request.tail else mode.schema(request.only_named)
        return Prompt(messages, fixed + lead_cost + steps_cost, tools, schema)

    def question(self, request: Request) -> Prompt:
        assert request.question
        ask = partial(request.question.__call__, self.language, **request.values)
        bare, system = HumanMessage(ask(findings="")), self._system(request.system, request.optional_system)
        if self.cost([system, bare]) > self.profile.prompt_room:
            system = self._system(request.system)
        room = self._room_after(self.cost([system, bare]))
        shown = [said for each in request.examples for said in (HumanMessage(each.task), AIMessage(each.answer))]
        lead = [*(shown if self.cost(shown) <= room // 2 else ()), *self.history(room // 4)]
        messages = [system, *lead, HumanMessage(ask(findings=self.share(request.findings, room - self.cost(lead))))]
        return Prompt(messages, self.cost(messages), schema=request.schema)

    def form(self, form: Form) -> Prompt:
        """The last examples give way if the window is small."""
        system, question = SystemMessage(form.system), HumanMessage(form.question)
        room = self._room_after(self.cost([system, question]))
        pairs = [(asked, reply if isinstance(reply, str) else to_json(reply)) for asked, reply in form.examples]
        shown = [said for asked, reply in pairs for said in (HumanMessage(asked), AIMessage(reply))]
        while self.cost(shown) > room:
            del shown[-2:]
        messages: list[BaseMessage] = [system, *shown, question]
        return Prompt(messages, self.cost(messages), schema=form.schema or None, is_form=True)

    def room_for_findings(self, request: str) -> int:
        room = self._room_after(self.cost([self._system(), HumanMessage(request)]))
        return room - self.cost(self.history(room // 4))

    @property
    def wanted(self) -> str:
        """The task, with the fields that a typed answer to it needs."""
        brief = self.brief
        if not (brief.turn.form and brief.is_whole_task):
            return brief.task
        return f"{brief.task}\n\n{prompts.FORM(self.language, form=outline(brief.turn.form))}"

    def _system(self, *protocol: str) -> SystemMessage:
        role = [text for text in (self.settings.instructions, self.brief.system) if text]
        parts = [
            *(role or [prompts.ROLE(self.language)]),
            *protocol,
            prompts.DATE(self.language, date=self.brief.turn.date),
        ]
        return SystemMessage("\n\n".join(filter(None, parts)))

    def _task(self, task: str, room: int) -> str:
        brief, language = self.brief, self.language
        facts = self.estimator.head("\n".join(f"- {fact}" for fact in brief.turn.facts), room // 8)
        earlier = self.share(brief.turn.earlier, room // 6)
        known = "\n\n".join(
            filter(
                None,
                [
                    facts and prompts.FACTS(language, facts=facts),
                    earlier and prompts.EARLIER(language, results=earlier),
                ],
            )
        )
        if brief.is_whole_task and not brief.inputs:
            return "\n\n".join(filter(None, [known, self._attached(), task]))
        goal, step = prompts.GOAL(language, goal=brief.turn.task), prompts.STEP(language, task=brief.task)
        inputs = self.share(brief.inputs, (room - self.estimator.count(known + goal + step)) // 2)
        return "\n\n".join(filter(None, [known, goal, inputs and prompts.INPUTS(language, inputs=inputs), step]))

    def _attached(self) -> str:
        """Like the task, they are never trimmed."""
        numbered = Numbering(self.brief.attached).by_number().items()
        passages = [f"[{n}] {source.title}\n{source.quote}" for n, sources in numbered for source in sources]
        return prompts.ATTACHED(self.language, passages="\n".join(passages)) if passages else ""

    def _room_after(self, fixed: int) -> int:
        if fixed > self.profile.prompt_room:
            raise TooLong(
                f"The task is too long: with the tools and instructions it takes about {fixed} tokens, and the context "
                f"window has room for {self.profile.prompt_room}. Shorten it, offer fewer --tools, or raise "
                "--context-window."
            )
        return self.profile.prompt_room - fixed

    def share(self, texts: Sequence[str], room: int) -> str:
        """The latest texts, one after another, each cut to a fair share of the room."""
        costs = [self.estimator.count(text) for text in texts]
        start = 0
        while start < len(texts) and sum(min(cost, _LEAST_SHARE_TOKENS) + 2 for cost in costs[start:]) > room:
            start += 1
        texts = texts[start:]
        shares = fair_shares(costs[start:], room - 2 * len(texts))
        return "\n".join(map(self.cut, texts, shares))


def _fill(template: str, mode: TextMode, task: str, scratchpad: str) -> str:
    tools = {"tools": describe(mode.tools), "tool_names": ", ".join(mode.tools)}
    values = tools | {"input": task, "agent_scratchpad": scratchpad}
    # Templates written for str.format double their literal braces.
    if "{{" in template:
        template = template.replace("{{", "{").replace("}}", "}")
    return _PLACEHOLDER.sub(lambda match: values[match[1]], template)
