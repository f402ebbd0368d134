"""The new file that a task plainly asks for."""

from planact.loop.evidence import exists
from planact.loop.hooks import Run
from planact.text.wording import files_in, is_question, plainly_edits


def file_to_write(run: Run) -> str:
    """Its name, for as long as the run has changed nothing."""
    task = run.brief.task
    if "write_file" not in run.tools or is_question(task) or any(record.changed for record in run.trajectory.records):
        return ""
    return next((name for name in files_in(task) if not exists(run, name)), "") if plainly_edits(task) else ""
