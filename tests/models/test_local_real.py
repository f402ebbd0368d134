import httpx
import pytest

from planact.config import load_settings
from planact.models.local import find_server, model_name, ollama_tag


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
