"""Where the model has not written the file that was asked for, ask it only for the text. Code makes the call."""

import json
import re
from contextlib import suppress

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.models.request import Request
from planact.state import Call, ModelStep
from planact.text.wording import denies, files_in, gives_up

_ALTERS = re.compile(r"\b(?:change|edit|update|replace|fix|remove)\b|改|删除|更新|替换", re.IGNORECASE)
"""Such a task expects the file to be there, so its name was probably mistyped."""


class Dictation(Technique):
    presets = ("tiny",)
    order = 46

    def review(self, run: Run, request: Request, step: ModelStep) -> ModelStep:
        """It takes the place of the correction from `answer_checks`, unless the model has found nothing to write."""
        correction = prompts.FAILED_CHECKS["file"][0]
        names = [name for name in files_in(run.brief.task) if step.correction == correction(run.language, what=name)]
        # A Chinese name comes with the words before it.
        if not (names and names[0].isascii()) or denies(step.unusable) or gives_up(step.unusable):
            return step
        if _ALTERS.search(run.brief.task):
            return step
        question = prompts.DICTATE(run.language, task=run.brief.task, file=names[0])
        reply = run.ask_for(question, {"lines": {"type": "array", "items": {"type": "string"}}})
        with suppress(ValueError, KeyError, TypeError):
            if text := "\n".join(json.loads(reply)["lines"]).strip():
                return ModelStep(calls=(Call(name="write_file", args={"path": names[0], "content": f"{text}\n"}),))
        return step
