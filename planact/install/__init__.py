"""Finding, starting and setting up Ollama and its model. Heavy libraries are imported only where they are used."""

from planact.install.api import list_models
from planact.install.choice import model_name
from planact.install.server import find_server
from planact.install.tags import ollama_tag

__all__ = ["find_server", "list_models", "model_name", "ollama_tag"]
