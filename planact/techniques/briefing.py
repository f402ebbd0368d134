"""Say what exists before the first turn: the files, and each table's columns with their ranges and common values."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

from planact import prompts
from planact.loop.hooks import Run, Technique
from planact.models.request import Request
from planact.state import Blackboard, Turn
from planact.tools.base import ToolContext

_FILE_TOKENS, _TABLE_TOKENS = 250, 450
_MOST_FILES = 20_000


class Briefing(Technique):
    presets = ("tiny", "small")

    def begin(self, run: Run, turn: Turn, state: Blackboard) -> Turn:
        settings, built_in = run.settings, {name for name, tool in run.tools.items() if tool.built_in}
        # The current folder is only a default. It may hold anything, and is not worth its tokens.
        if not (settings.docs or "workspace" in settings.model_fields_set):
            return turn
        profile = run.model.client.provider.profile
        context = ToolContext(settings, turn.task, estimator=profile.estimator)
        parts = []
        if built_in & {"read_file", "sql"} and (files := _files(context, min(_FILE_TOKENS, profile.prompt_room // 16))):
            parts.append(prompts.FILES(run.language, files=files))
        if "sql" in built_in:
            from planact.tools.builtin.sql import describe_tables

            if tables := describe_tables(replace(context, room=min(_TABLE_TOKENS, profile.prompt_room // 8))):
                parts.append(prompts.TABLES(run.language, tables="\n".join(tables)))
        return turn.model_copy(update={"briefing": "\n".join(parts)})

    def prepare(self, run: Run, request: Request) -> Request:
        return replace(request, preamble=run.brief.turn.briefing) if request.purpose == "reason" else request


def _files(context: ToolContext, room: int) -> str:
    """By folder. Where not all fit, each folder gives fewer names, and a count of the rest."""
    from planact.tools.builtin.documents.folder import is_secret, printable, scan

    settings, folders = context.settings, defaultdict(list)
    root = (settings.docs or settings.workspace).resolve()
    for path in sorted(path for path, _ in islice(scan(root, settings, []), _MOST_FILES)):
        if not is_secret(root, path, settings):
            folder, _, name = " ".join(printable(path).split()).rpartition("/")
            folders[folder].append(name)
    for most in (50, 8, 3, 1):
        text = "; ".join(_folder(folder, names, most) for folder, names in sorted(folders.items()))
        if context.estimator.count(text) <= room:
            return text
    return f"{context.estimator.head(text, room).rpartition('; ')[0]}; … ({sum(map(len, folders.values()))})"


def _folder(folder: str, names: list[str], most: int) -> str:
    listed = ", ".join([*names[:most], *[f"+{len(names) - most}"] * (len(names) > most)])
    return f"{folder}/ ({listed})" if folder else listed
