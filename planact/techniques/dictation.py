"""Where the model has not written the file that was asked for, ask it only for the text. Code makes the call."""

import json
import re
from contextlib import suppress

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.loop.wanted_file import file_to_write, untried_files
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.wording import denies, files_in, gives_up, plainly_edits

_ALTERS = re.compile(r"\b(?:change|edit|update|replace|fix|remove)\b|改|删除|更新|替换", re.IGNORECASE)
"""Such a task expects the file to be there, so its name was probably mistyped."""


class Dictation(Technique):
    presets = ("tiny", "small")
    order = 46

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """It takes the place of a correction, or of a call that looks for the file or for other files."""
        if answer := _in_place_of_a_length(run, step):
            return step.model_copy(update={"answer": answer})
        name = _unwritten(run, step) or _while_lost(run, step)
        # A Chinese name comes with the words before it.
        if not (name and name.isascii()) or _ALTERS.search(run.brief.task):
            return step
        question = prompts.DICTATE(run.language, task=run.brief.task, file=name)
        reply = run.ask_for(question, {"lines": {"type": "array", "items": {"type": "string"}}})
        with suppress(ValueError, KeyError, TypeError):
            if text := "\n".join(json.loads(reply)["lines"]).strip():
                return ModelStep(calls=(Call(name="write_file", args={"path": name, "content": f"{text}\n"}),))
        return step


def _in_place_of_a_length(run: Run, step: ModelStep) -> str:
    """The model's answer is often just "58 characters", from the result. The user wants to know what was written."""
    records = run.trajectory.records
    if not (step.is_final and records and records[-1].changed and run.tools[records[-1].call.name].built_in):
        return ""
    path, content = (str(records[-1].call.args.get(name, "")) for name in ("path", "content"))
    is_a_length = re.fullmatch(rf"{len(content)} ?(?:characters|个字符)[\W\d]*", step.answer)
    return prompts.WROTE(run.language, file=path, text=content.strip()) if is_a_length else ""


def _unwritten(run: Run, step: ModelStep) -> str:
    """The file that `answer_checks` misses, unless the model has found nothing to write."""
    correction = prompts.FAILED_CHECKS["file"][0]
    names = (name for name in files_in(run.brief.task) if step.correction == correction(run.language, what=name))
    return "" if denies(step.unusable) or gives_up(step.unusable) else next(names, "")


def _while_lost(run: Run, step: ModelStep) -> str:
    """With passages in hand, the model repeats a call, or has made one that failed and is not writing now either."""
    records = run.trajectory.records
    if not any(record.observation.sources for record in records) or gives_up(step.unusable or step.answer):
        return ""
    has_failed = any(record.observation.outcome != "ok" and not record.observation.searched for record in records)
    has_failed = has_failed or (step.fault.endswith("_argument") and "write_file(" in step.unusable)
    strays = step.correction or [call.name for call in step.calls] in (["list_directory"], ["recall"], ["lookup"])
    repeats = bool(step.calls) and all(call in [record.call for record in records] for call in step.calls)
    # Of two names, one may be a file to read.
    is_lost = (repeats or (has_failed and strays)) and plainly_edits(run.brief.task)
    names = (untried_files(run) or _sought(run)) if is_lost else []
    return names[0] if names and len(set(files_in(run.brief.task))) == 1 else ""


def _sought(run: Run) -> list[str]:
    """The file that something is to be put in, which the model has only tried to read."""
    name = file_to_write(run)
    is_target = name and re.search(
        rf"\b(?:put|save)\b.* (?:in|into|to|as) {re.escape(name)}", run.brief.task, re.IGNORECASE
    )
    is_untried = all(record.call.name != "write_file" for record in run.trajectory.records)
    return [name] if is_target and is_untried and run.brief.is_whole_task and run.tools["write_file"].built_in else []
