"""`planact setup` and `planact stop`, and the set-up that other commands need first."""

from contextlib import closing
from functools import partial

import click
from rich import progress as bars

from planact.cli import terminal
from planact.cli.options import GroupedHelp, with_settings
from planact.errors import PlanactError, ToolError
from planact.install import find_server, list_models, model_name
from planact.install.api import OllamaError
from planact.install.choice import FALLBACK_MODEL, named_model
from planact.install.search_models import install_search_models
from planact.install.server import NoOllamaError, stop_server
from planact.install.setup import missing_model, set_up, setup_command
from planact.install.tags import OPENAI_PREFIX, gguf_path, is_among
from planact.models.embeddings import embed
from planact.settings import DEFAULT_MODEL, Settings
from planact.text.meaning import missing
from planact.tools.base import ToolContext


@click.command(cls=GroupedHelp)
@with_settings
def setup(settings: Settings) -> None:
    """Get Ollama, a model and the models for search, downloading what is missing.

    A model given with --model becomes the one that later runs use. A folder given with --docs is indexed.
    """
    model = model_name(settings)
    if model.startswith(OPENAI_PREFIX):
        ending = f"{model} runs on its own server. Check it with `planact doctor`."
    else:
        with closing(_ProgressBars()) as progress:
            ending = f"Ready: {set_up(settings, progress, adopt=True)}"
    if _lacks_search_models(settings):
        _get_search_models(settings)
    if settings.docs:
        _index(settings)
    _say(ending)


@click.command(cls=GroupedHelp)
@with_settings
def stop(settings: Settings) -> None:
    """Stop the Ollama server that planact started."""
    stopped = stop_server(settings.home)
    _say("Stopped Ollama." if stopped else "No server that planact started is running.")


def prepare(settings: Settings) -> None:
    """See that the server and the models are there, downloading them only with consent."""
    _prepare_model(settings)
    question = "Download two small models (950 MB, of which 240 MB are kept), to search documents by meaning?"
    if settings.docs and _lacks_search_models(settings) and _consents(settings, question):
        _get_search_models(settings)


def _prepare_model(settings: Settings) -> None:
    model = model_name(settings)
    if model.startswith(OPENAI_PREFIX):
        return
    try:
        tags = list_models(find_server(settings))
    except OllamaError:
        return  # A gateway may serve chat and nothing else. If the server is down, the model call says so.
    except NoOllamaError:
        question = f"Install Ollama under {settings.home}, and get {_wanted(settings)}?"
        refusal = PlanactError(f"Ollama is neither running nor installed. Run `{setup_command(settings)}`.")
        _require_consent(settings, question, refusal)
    else:
        if is_among(model, tags):
            return
        verb = "Import" if gguf_path(model) else "Download"
        _require_consent(settings, f"{verb} {_wanted(settings)}?", missing_model(settings, model, tags))
    with closing(_ProgressBars()) as progress:
        set_up(settings, progress)


def _wanted(settings: Settings) -> str:
    return named_model(settings) or f"{DEFAULT_MODEL} (about 3.4 GB; failing that, {FALLBACK_MODEL})"


def _lacks_search_models(settings: Settings) -> bool:
    return settings.search_by_meaning and bool(missing(settings.search_models))


def _get_search_models(settings: Settings) -> None:
    with closing(_ProgressBars()) as progress:
        try:
            install_search_models(settings.search_models, progress)
        except PlanactError as error:
            progress.warn(f"Documents will be searched by words alone. {error}")


def _index(settings: Settings) -> None:
    from planact.tools.builtin.documents import index_documents

    with closing(_ProgressBars(bars.MofNCompleteColumn)) as progress:
        context = ToolContext(settings, embed=partial(embed, settings), notify=progress.warn, progress=progress.advance)
        try:
            index_documents(context)
        except ToolError as error:
            raise PlanactError(str(error)) from error


def _require_consent(settings: Settings, question: str, refusal: PlanactError) -> None:
    if not _consents(settings, question):
        raise refusal from None


def _consents(settings: Settings, question: str) -> bool:
    if settings.download == "ask":
        return terminal.can_ask() and terminal.confirm(question)
    return settings.download == "allow"


def _say(text: str, style: str | None = None) -> None:
    terminal.err.print(terminal.clean(text), style=style)


class _ProgressBars:
    """The display starts with the first transfer, so that it does not draw over the installer's own bars."""

    def __init__(self, amount: type[bars.ProgressColumn] = bars.DownloadColumn) -> None:
        self._tasks: dict[str, bars.TaskID] = {}
        self._display = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            amount(),
            bars.TimeRemainingColumn(),
            console=terminal.err,
            redirect_stdout=False,
        )

    def say(self, text: str) -> None:
        _say(text)

    def warn(self, text: str) -> None:
        _say(text, style="yellow")

    def advance(self, label: str, done: int, total: int) -> None:
        if label not in self._tasks:
            self._display.start()
            self._tasks[label] = self._display.add_task(terminal.clean(label), total=total, completed=done)
        self._display.update(self._tasks[label], completed=done, total=total)

    def close(self) -> None:
        if self._tasks:
            self._display.stop()
