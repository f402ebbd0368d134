"""The models behind search by meaning: getting planact's own, and asking one in Ollama."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from planact.errors import PlanactError, ToolError
from planact.models.providers.ollama.local import api, find_server, hub, ollama_tag
from planact.models.providers.ollama.local.progress import Progress
from planact.models.providers.ollama.local.records import locked
from planact.models.providers.ollama.local.tags import OPENAI_PREFIX
from planact.settings import Settings
from planact.text.meaning import folder_of, missing


def install_search_models(models: Path, progress: Progress) -> None:
    """A model's folder takes its name only when it is whole, and an interrupted download continues."""
    from planact.text.meaning.converting import PUBLISHED, convert

    with locked(models, "setup", lambda: progress.say("Waiting for another set-up to finish.")):
        for model in missing(models):
            downloads = folder_of(model, models / "downloads")
            configuration, vocabulary, weights = hub.download(hub.locate_files(model, PUBLISHED), downloads, progress)
            convert(configuration, vocabulary, weights, downloads / "converted")
            (downloads / "converted").rename(folder_of(model, models))
            shutil.rmtree(downloads)


def embed(settings: Settings, texts: Sequence[str]) -> list[list[float]]:
    """With the `embedding_model`."""
    # A base_url that is given for another kind of server is not Ollama's.
    elsewhere = (settings.model or "").startswith(OPENAI_PREFIX)
    try:
        url = find_server(settings.model_copy(update={"base_url": None}) if elsewhere else settings)
        return api.embed(url, ollama_tag(settings.embedding_model or ""), texts, settings.model_timeout)
    except PlanactError as error:
        raise ToolError(str(error)) from error
