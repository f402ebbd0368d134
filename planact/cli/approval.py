"""Following a run to its end, and asking about each call that waits on the way."""

from contextlib import closing

from planact.cli.asking import ask, how_to_go_on, show_pending
from planact.cli.terminal import can_ask, err, prints_aside
from planact.cli.trace import follow
from planact.result import Result
from planact.runs.relay import Job, relay
from planact.runs.runner import Runner
from planact.settings import Settings
from planact.text.controls import visible
from planact.tools.mcp.pool import one_run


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
                    show_pending(call)
                err.print(visible(how_to_go_on(result.pending[0], job.resume_command)))
                return result
            job = runner.resume(result.thread, {call.id: ask(call) for call in result.pending})
    except KeyboardInterrupt:
        err.print(visible(f"\nInterrupted. Continue with `{'/resume' if in_chat else job.resume_command}`."))
        raise


def attended(settings: Settings) -> Settings:
    """Where `tools` names `ask_user`, its questions wait only if someone is at the terminal."""
    is_left_open = settings.ask_user is None and "ask_user" in (settings.tools or ())
    return settings.model_copy(update={"ask_user": can_ask()}) if is_left_open else settings
