"""A run's events as a chat shows them: the model's reasoning, and a line of status."""

from planact import events
from planact.errors import one_line
from planact.models.prompt.modes import written
from planact.prompts import Text
from planact.result import Result
from planact.server.endpoint import texts
from planact.server.endpoint.markdown import code, escaped
from planact.state import Call
from planact.text.language import Language

_PREVIEW_CHARACTERS = 300


class Narrator:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._is_mid_thought = False
        self._latest_status = ""

    def reasoning(self, event: events.Event) -> str:
        if isinstance(event, events.Token) and event.thinking:
            self._is_mid_thought = True
            return escaped(event.text)
        if not (paragraph := self._paragraph(event)):
            return ""
        gap, self._is_mid_thought = "\n\n" * self._is_mid_thought, False
        return f"{gap}{paragraph}\n\n"

    def status(self, event: events.Event) -> str:
        """Empty unless it has changed."""
        if (status := self._status(event)) in ("", self._latest_status):
            return ""
        self._latest_status = status
        return status

    def _status(self, event: events.Event) -> str:
        match event:
            case events.Working(phase="loading"):
                return texts.LOADING(self.language)
            case events.Working(phase="reading"):
                subject = f" ({one_line(event.subject, 60)})" if event.subject else ""
                share = f", {event.done / event.total:.0%}" if event.done and event.total else ""
                return texts.AT_STEP(self.language, node=event.node) + subject + share
            case events.Action():
                return texts.USING(self.language, name=event.name)
            case events.Progress():
                return f"{event.label}: {event.done}/{event.total}"
            case events.StepStarted():
                return one_line(event.task, 100)
        return ""

    def last_status(self, result: Result | None) -> str:
        if result is None:
            return texts.FAILED(self.language)
        if result.pending:
            return texts.WAITING(self.language)
        return texts.FINISHED(self.language, calls=len(result.calls))

    def _paragraph(self, event: events.Event) -> str:
        def line(label: Text, text: str) -> str:
            whose = "".join(f"({escaped(part)}) " for part in (event.step, event.agent) if part)
            return f"{whose}**{label(self.language)}**: {text}"

        match event:
            case events.Thought():
                return line(texts.THOUGHT, escaped(event.text.strip()))
            case events.Action():
                return line(texts.ACTION, _preview(written(Call(name=event.name, args=event.args))))
            case events.Observed():
                return line(texts.OBSERVATION, _preview(event.output))
            case events.Notice():
                return line(texts.NOTE, escaped(event.text))
            case events.Planned():
                return line(texts.PLAN, "\n" + "".join(f"\n- {escaped(f'({s.id}) {s.task}')}" for s in event.steps))
            case events.StepStarted():
                return line(texts.STEP, escaped(event.task))
            case events.StepEnded():
                return line(texts.RESULT, _preview(event.result or event.status))
        return ""


def _preview(text: str) -> str:
    return code(one_line(text, _PREVIEW_CHARACTERS) if text.strip() else "")
