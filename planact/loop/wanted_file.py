"""The new file that a task asks for."""

from planact.loop.evidence import exists
from planact.loop.hooks import Run
from planact.text.wording import files_in, is_question, plainly_edits


def file_to_write(run: Run) -> str:
    """The name of one that it plainly asks for, for as long as the run has changed nothing."""
    task = run.brief.task
    if "write_file" not in run.tools or is_question(task) or any(record.changed for record in run.trajectory.records):
        return ""
    return next((name for name in files_in(task) if not exists(run, name)), "") if plainly_edits(task) else ""


def untried_files(run: Run) -> list[str]:
    """Those that the task names, that are nowhere in the folder, and that no call has tried to read or write."""
    task, writer, records = run.brief.task, run.tools.get("write_file"), run.trajectory.records
    if not (writer and writer.built_in and run.brief.is_whole_task) or is_question(task):
        return []
    if any(record.changed for record in records):
        return []
    known = f"{[record.call.args.get('path') for record in records]} {run.brief.turn.briefing}"
    return [name for name in files_in(task) if not (exists(run, name) or _ending(name) in known)]


def _ending(name: str) -> str:
    """A Chinese name comes with the words before it."""
    stem, _, suffix = name.rpartition("/")[2].rpartition(".")
    return f"{stem if stem.isascii() else stem[-2:]}.{suffix}"
