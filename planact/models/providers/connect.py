"""From the `model` setting to a provider."""

from langchain_core.language_models import BaseChatModel

from planact.errors import explain_imports
from planact.install import model_name
from planact.install.tags import OPENAI_PREFIX
from planact.models.providers.base import Profile, Provider
from planact.settings import Settings
from planact.settings.address import explicit_url, is_nearby, openai_url


def connect(model: str | BaseChatModel, settings: Settings) -> Provider:
    """OpenAI's client library takes a second to import, so only the provider in use is."""
    if isinstance(model, str):
        if model.startswith(OPENAI_PREFIX):
            return _openai(model.removeprefix(OPENAI_PREFIX), settings)
        from planact.models.providers.ollama.provider import Ollama

        return Ollama(model, settings)
    classes = {kind.__name__ for kind in type(model).__mro__}
    if "ChatOllama" in classes:
        from planact.models.providers.ollama.provider import Ollama

        return Ollama(getattr(model, "model", ""), settings, model)
    if "BaseChatOpenAI" in classes:
        return _openai(getattr(model, "model_name", ""), settings, model)
    window = (getattr(model, "profile", None) or {}).get("max_input_tokens")
    calls_tools = isinstance(model, BaseChatModel) and type(model).bind_tools is not BaseChatModel.bind_tools
    return Provider(model, Profile.of(settings, window, tools=calls_tools))


def is_hosted(settings: Settings) -> bool:
    """Whether the model runs outside the user's own network, going by its address and by Ollama's tag for that."""
    model = model_name(settings)
    url = openai_url(settings) if model.startswith(OPENAI_PREFIX) else explicit_url(settings)
    return model.endswith((":cloud", "-cloud")) or bool(url and not is_nearby(url))


def _openai(name: str, settings: Settings, given: BaseChatModel | None = None) -> Provider:
    with explain_imports("An openai: model", extra="openai"):
        from planact.models.providers.openai import OpenAI
    return OpenAI(name, settings, given)  # type: ignore[arg-type]
