"""Finding, starting and setting up Ollama and its model. Heavy libraries are imported only where they are used."""

from planact.models.local.address import is_loopback
from planact.models.local.api import list_models
from planact.models.local.choice import model_name
from planact.models.local.server import find_server
from planact.models.local.tags import ollama_tag

__all__ = ["find_server", "is_loopback", "list_models", "model_name", "ollama_tag"]
