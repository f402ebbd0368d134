"""Set-up from start to end. Each step is skipped if it is already done, so an interrupted set-up continues."""

import shlex
from pathlib import Path

from planact.errors import PlanactError
from planact.install.advice import INSTALL_NEWEST, has_nvidia_driver, version_warning
from planact.install.api import list_models, version
from planact.install.choice import FALLBACK_MODEL, Choice, named_model
from planact.install.importing import check_gguf, import_from_hub, import_gguf
from planact.install.program import install_private
from planact.install.progress import Progress
from planact.install.pulling import PullError, pull
from planact.install.records import locked
from planact.install.server import NoOllamaError, find_server
from planact.install.tags import HUB_PREFIX, gguf_path, is_among, ollama_tag
from planact.settings import DEFAULT_MODEL, Settings


def set_up(settings: Settings, progress: Progress, *, adopt: bool = False) -> str:
    """Get a server and a model, and return the model's name. With `adopt`, later runs use a named model too."""
    with locked(settings.home, "setup", lambda: progress.say("Waiting for another set-up to finish.")):
        model = named_model(settings)
        if settings.model:
            _check_name(settings.model)
        url = _provide_server(settings, progress)
        if warning := version_warning(version(url)):
            progress.warn(warning)
        if model is None:
            model = _provide_default(url, settings.home, progress)
            Choice(model=model, named_by_user=False).save(settings.home)
        elif adopt and settings.model:
            _adopt(url, model, settings.home, progress)
        else:
            _provide(url, model, settings.home, progress)
        if settings.embedding_model:
            _provide(url, settings.embedding_model, settings.home, progress)
        return model


def setup_command(settings: Settings) -> str:
    return f"planact setup --model {shlex.quote(settings.model)}" if settings.model else "planact setup"


def missing_model(settings: Settings, model: str, tags: list[str]) -> PlanactError:
    others = f", or choose one of: {', '.join(tags)}" if tags else ""
    return PlanactError(f'Ollama has no model "{model}". Run `{setup_command(settings)}`{others}.')


def _check_name(model: str) -> None:
    """A slip in the name should not cost an install."""
    ollama_tag(model)
    if path := gguf_path(model):
        check_gguf(path)


def _provide_server(settings: Settings, progress: Progress) -> str:
    try:
        return find_server(settings)
    except NoOllamaError:
        progress.say(f"Installing Ollama from conda-forge under {settings.home}")
        if has_nvidia_driver():
            progress.warn(f"This build cannot use your NVIDIA GPU, but Ollama's own can. {INSTALL_NEWEST}.")
        install_private(settings.home)
        return find_server(settings)


def _provide(url: str, model: str, home: Path, progress: Progress) -> None:
    if is_among(model, list_models(url)):
        return
    if model.startswith(HUB_PREFIX):
        import_from_hub(url, model, home, progress)
    elif path := gguf_path(model):
        import_gguf(url, path, progress)
    else:
        pull(url, model, progress)


def _adopt(url: str, model: str, home: Path, progress: Progress) -> None:
    if path := gguf_path(model):
        # Imported afresh, since the file may have changed.
        import_gguf(url, path, progress)
    else:
        _provide(url, model, home, progress)
    Choice(model=str(path or model), named_by_user=True).save(home)


def _provide_default(url: str, home: Path, progress: Progress) -> str:
    if is_among(DEFAULT_MODEL, list_models(url)):
        return DEFAULT_MODEL
    try:
        pull(url, DEFAULT_MODEL, progress)
    except PullError as error:
        if error.begun:
            raise
        progress.warn(
            f"Could not pull {DEFAULT_MODEL}: {error.reason}. Using {FALLBACK_MODEL} instead, which is much weaker: "
            f"expect wrong answers, above all in Chinese. Run `planact setup` to try {DEFAULT_MODEL} again."
        )
        _provide(url, FALLBACK_MODEL, home, progress)
        return FALLBACK_MODEL
    return DEFAULT_MODEL
