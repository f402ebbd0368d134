"""`planact runs`."""

import time
from contextlib import suppress
from pathlib import Path

import click

from planact.cli.latest import latest_thread
from planact.cli.options import ListByDefault, with_settings
from planact.cli.outcome import to_json
from planact.cli.terminal import clean, err
from planact.output.report import write_file
from planact.runs.stores.archive import Busy
from planact.runs.stores.opening import open_archive
from planact.settings import Settings

_DAY_SECONDS = 24 * 3600


@click.group(cls=ListByDefault)
def runs() -> None:
    """List, show, delete and prune stored runs."""


@runs.command("list")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the latest N.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@with_settings
def list_(settings: Settings, limit: int | None, as_json: bool) -> None:
    """List the threads, the latest first."""
    with open_archive(settings) as archive:
        listed = archive.listing(limit)
    if as_json:
        print(to_json([run._asdict() for run in listed]))
    elif not listed:
        err.print("There are no runs yet.")
    else:
        width = max(len(run.thread) for run in listed)
        for run in listed:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(run.updated))
            print(clean(f"{run.thread:<{width}}  {run.status:<7}  {when}  {run.task[:60]}"))


@runs.command()
@click.argument("thread", required=False)
@click.option("--html", type=Path, metavar="FILE", help="Write it as one offline page.")
@click.option("--json", "as_json", is_flag=True, help="Print the latest turn's result as JSON.")
@with_settings
def show(settings: Settings, thread: str | None, html: Path | None, as_json: bool) -> None:
    """Show every turn of THREAD, or of the latest: its plan, calls, answer and sources."""
    from planact.cli.transcript import transcript
    from planact.deps import AgentDeps
    from planact.runs.page.render import render_page
    from planact.runs.runner import Runner
    from planact.runs.summary import summarize

    runner = Runner(AgentDeps(lambda: settings))
    thread = latest_thread(settings) if thread is None else thread
    snapshot = runner.read(thread)
    if html:
        write_file(html, render_page(snapshot).encode())
        err.print(clean(f"Wrote {html}."))
    if as_json:
        if not (snapshot.finished or snapshot.pending):
            raise click.ClickException(f"The latest turn has no result yet. Run `{runner.resume_command(thread)}`.")
        print(to_json(summarize(snapshot).model_dump(mode="json")))
    elif not html:
        print(clean(transcript(snapshot)))


@runs.command()
@click.argument("threads", nargs=-1, required=True)
@with_settings
def delete(settings: Settings, threads: tuple[str, ...]) -> None:
    """Delete THREADS for good, with their undo copies and cached text."""
    from planact.runs.stores.erasing import erasing

    with open_archive(settings) as archive, erasing(archive, settings.home) as eraser:
        for thread in threads:
            eraser.erase(thread)
            err.print(clean(f"Deleted {thread}."))


@runs.command()
@click.option("--older-than", type=click.FloatRange(0), metavar="DAYS", help="Only those last used before then.")
@click.option("--keep", type=click.IntRange(0), metavar="N", help="Spare the latest N.")
@click.option("--unfinished", is_flag=True, help="Also those that wait or can be resumed.")
@with_settings
def prune(settings: Settings, older_than: float | None, keep: int | None, unfinished: bool) -> None:
    """Delete old finished threads. Without options, those last used more than 30 days ago."""
    from planact.runs.stores.erasing import erasing

    days = older_than if older_than is not None else 30 if keep is None else 0
    deleted = 0
    with open_archive(settings) as archive, erasing(archive, settings.home) as eraser:
        for run in archive.listing()[keep:]:
            if run.updated < time.time() - days * _DAY_SECONDS and (unfinished or run.status in ("done", "partial")):
                with suppress(Busy):
                    eraser.erase(run.thread)
                    deleted += 1
    err.print(f"Deleted {deleted} thread{'s' * (deleted != 1)}.")
