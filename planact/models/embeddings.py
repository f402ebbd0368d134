"""Texts as vectors, from an embedding model in Ollama."""

from collections.abc import Sequence

from planact.errors import PlanactError, ToolError
from planact.install import api, find_server, ollama_tag
from planact.install.tags import OPENAI_PREFIX
from planact.settings import Settings


def embed(settings: Settings, texts: Sequence[str]) -> list[list[float]]:
    # A base_url that is given for another kind of server is not Ollama's.
    elsewhere = (settings.model or "").startswith(OPENAI_PREFIX)
    try:
        url = find_server(settings.model_copy(update={"base_url": None}) if elsewhere else settings)
        return api.embed(url, ollama_tag(settings.embedding_model or ""), texts, settings.model_timeout)
    except PlanactError as error:
        raise ToolError(str(error)) from error
