"""Following a run to its end, and asking about each call that waits on the way."""

from contextlib import closing

from rich.text import Text

from planact.cli.terminal import can_ask, confirm, err, prints_aside, visible
from planact.cli.trace import follow
from planact.result import PendingCall, Result
from planact.runs.relay import Job, relay
from planact.runs.runner import Runner
from planact.tools.mcp.pool import one_run

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


@one_run()
@prints_aside()
def see_through(runner: Runner, job: Job, in_chat: bool = False) -> Result:
    """Where nobody can be asked, the result is `waiting`, and the trace says how to go on."""
    announce = not in_chat
    try:
        while True:
            with closing(relay(job)) as events:
                result, announce = follow(events, announce), False
            if result.status != "waiting":
                return result
            if not can_ask():
                for call in result.pending:
                    show_call(call)
                err.print(visible(f"Go on with `{job.resume_command} --approve`, or with --decline."))
                return result
            job = runner.resume(result.thread, {call.id: _ask(call) for call in result.pending})
    except KeyboardInterrupt:
        err.print(visible(f"\nInterrupted. Continue with `{'/resume' if in_chat else job.resume_command}`."))
        raise


def show_call(call: PendingCall) -> None:
    step = f" in step {call.step}" if call.step else ""
    err.print(visible(f"Approval needed for {call.name}{step} (id {call.id}):"), style="bold")
    for line in visible(call.preview).split("\n"):
        err.print(Text(f"  {line}", _DIFF_STYLES.get(line[:1], "")))


def _ask(call: PendingCall) -> bool:
    show_call(call)
    return confirm("Allow it?")
