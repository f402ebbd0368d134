"""Finding, starting and setting up Ollama and its model. Heavy libraries are imported only where they are used."""

from planact.models.providers.ollama.local.api import list_models
from planact.models.providers.ollama.local.choice import model_name
from planact.models.providers.ollama.local.server import find_server
from planact.models.providers.ollama.local.tags import ollama_tag

__all__ = ["find_server", "list_models", "model_name", "ollama_tag"]
