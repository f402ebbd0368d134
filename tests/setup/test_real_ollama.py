import httpx
import pytest

from planact.install import find_server, model_name, ollama_tag
from planact.install.api import capabilities
from planact.settings.loading import load_settings


@pytest.mark.real
def test_model_that_setup_chose_makes_native_tool_calls():
    settings = load_settings({})
    parameters = {"type": "object", "required": ["city"], "properties": {"city": {"type": "string"}}}
    tool = {"name": "get_weather", "description": "The weather in a city.", "parameters": parameters}
    request = {
        "model": ollama_tag(model_name(settings)),
        "messages": [{"role": "user", "content": "What is the weather in Paris?"}],
        "tools": [{"type": "function", "function": tool}],
        "options": {"temperature": 0, "num_predict": 60},
        "think": False,
        "stream": False,
    }
    reply = httpx.post(f"{find_server(settings)}/api/chat", json=request, timeout=300, trust_env=False).json()
    assert reply["message"]["tool_calls"][0]["function"]["arguments"] == {"city": "Paris"}


@pytest.mark.real
@pytest.mark.parametrize("think", [True, False])
def test_model_that_can_think_does_so_only_when_asked(think):
    settings = load_settings({})
    url, tag = find_server(settings), ollama_tag(model_name(settings))
    if "thinking" not in capabilities(url, tag):
        pytest.skip("the model that set-up chose cannot think")
    request = {
        "model": tag,
        "messages": [{"role": "user", "content": "What is 2+3? Be very brief."}],
        "options": {"temperature": 0, "num_predict": 12},
        "think": think,
        "stream": False,
    }
    message = httpx.post(f"{url}/api/chat", json=request, timeout=300, trust_env=False).json()["message"]
    assert bool(message.get("thinking")) == think
    assert "think>" not in message["content"]
