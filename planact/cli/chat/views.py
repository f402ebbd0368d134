"""The two ways to show a chat's turns: as a log for a pipe, and live for a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.text import Text

from planact import events, prompts
from planact.cli import outcome, trace
from planact.cli.approval import see_through
from planact.cli.chat.activity import Activity
from planact.cli.chat.live import showing
from planact.cli.chat.markdown import answer_lines
from planact.cli.checklist import Checklist
from planact.cli.terminal import clean, err, out
from planact.result import Result, Source
from planact.runs.relay import Job
from planact.runs.runner import Runner
from planact.text.language import language_of

_HELP = """\
/trace      Show the steps of the last turn
/trace on   Show steps as they happen
/trace off  Fold them into one line
/resume     Continue an unfinished turn
/undo       Take back what this thread changed
/new        Start a new thread
/exit       Leave, as Ctrl-D does
Alt-Enter   Add a line to the message
Ctrl-C      Stop the turn
"""


class PlainView:
    """The trace on stderr and each answer on stdout, as `planact run` has them."""

    greeting = help = (
        "/new starts a new thread, /resume continues an unfinished turn, /undo takes back this thread's changes, "
        "and /exit or Ctrl-D leaves."
    )

    def __init__(self) -> None:
        self.commands: dict[str, Callable[[], None]] = {}

    def clear(self) -> None:
        """Forget the last turn."""

    def show_turn(self, runner: Runner, job: Job) -> int:
        """Returns the exit status."""
        return outcome.hand_over(see_through(runner, job, in_chat=True), as_json=False, output=None)


class LiveView(PlainView):
    greeting, help = "/help lists the commands, and Ctrl-D leaves.", _HELP

    def __init__(self, unfolded: bool) -> None:
        self.unfolded, self.activity = unfolded, Activity()
        self.commands = {
            "/trace": self._replay,
            "/trace on": partial(self._unfold, True),
            "/trace off": partial(self._unfold, False),
        }

    def clear(self) -> None:
        self.activity = Activity()

    def show_turn(self, runner: Runner, job: Job) -> int:
        with trace.displayed_by(self._display):
            result = see_through(runner, job, in_chat=True)
        if result.output is not None:
            return outcome.hand_over(result, as_json=False, output=None)
        if summary := self._summary(result):
            err.print(summary, style="dim")
        if result.plan:
            err.print(Checklist(result.plan).lines())
        lines = [Text(), *answer_lines(result.answer, out.width), Text()]
        if result.sources:
            heading = Text(prompts.SOURCE_LIST(language_of(result.answer)), "bold")
            lines += [heading, *map(_source, result.sources), Text()]
        out.print(Text("\n").join(lines[:-1]))
        outcome.show_account(result, result.answer)
        out.print()
        return outcome.EXIT_STATUS[result.status]

    @contextmanager
    def _display(self, announce: bool) -> Iterator[events.Report]:
        log = trace.Trace(announce)

        def show(event: events.Event) -> None:
            if not isinstance(event, events.Finished):
                self.activity.add(event)
                if self.unfolded:
                    log.show(event)

        self.activity.begin()
        with showing(self.activity):
            yield show

    def _summary(self, result: Result) -> str:
        counts = {
            "step": len(result.plan),
            "tool call": len(result.calls),
            "error": sum(call.error for call in result.calls),
            "note": sum(isinstance(event, events.Notice) for event in self.activity.trace),
        }
        parts = [f"{n} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n]
        hint = "" if self.unfolded else " (/trace)"
        return f"{', '.join(parts)}, {result.usage.seconds:.1f} s{hint}" if parts else ""

    def _replay(self) -> None:
        if not self.activity.trace:
            err.print("There are no steps to show.", style="dim")
        log = trace.Trace(announce=False)
        for event in self.activity.trace:
            log.show(event)
        if self.activity.checklist.steps:
            err.print(self.activity.checklist.lines())
        err.print()

    def _unfold(self, unfolded: bool) -> None:
        self.unfolded = unfolded
        err.print("Steps are shown as they happen." if unfolded else "Steps are folded into one line.", style="dim")


def _source(source: Source) -> Text:
    """The terminal wraps it, so a long address stays one piece to click or copy."""
    parts = dict.fromkeys(" ".join(clean(part).split()) for part in (source.title, source.location, source.url))
    return Text.assemble((f"[{source.n}] ", "cyan"), ", ".join(filter(None, parts)))
