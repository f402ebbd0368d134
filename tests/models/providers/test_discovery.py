"""What planact learns of a model from each kind of server, and what it does with that."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from werkzeug import Response

from planact import Agent
from planact.events import Notice
from planact.models.providers.connect import connect
from planact.settings import Settings
from tests.standins import error


def found(openai, name="local", **settings):
    profile = connect(f"openai:{name}", Settings(base_url=f"{openai.url}/v1", **settings)).profile
    return profile.billions, profile.window


def agent(openai, name="local", **settings):
    return Agent(f"openai:{name}", base_url=f"{openai.url}/v1", tools=[], **settings)


class Memory:
    """Ollama's loaded model. A request without `keep_alive` leaves a loaded model's time as it is."""

    def __init__(self, server, tag, minutes=5, window=None):
        self.tag, self.minutes, self.window, self.loads = tag, minutes, window, []
        server.http.expect_request("/api/generate").respond_with_handler(self.load)
        server.http.expect_request("/api/ps").respond_with_handler(self.ps)

    def load(self, request):
        self.loads.append(request.get_json())
        self.window = self.loads[-1].get("options", {}).get("num_ctx", 2048)
        return Response("{}")

    def ps(self, request):
        until = (datetime.now(UTC) + timedelta(minutes=self.minutes)).isoformat()
        models = [{"name": self.tag, "expires_at": until, "context_length": self.window}] if self.window else []
        return Response(json.dumps({"models": models}))


@pytest.mark.parametrize(
    ("name", "billions"),
    [
        ("qwen3.5:4b", 4),
        ("meta-llama/Llama-3.2-3B-Instruct", 3),
        ("Qwen3-30B-A3B-Q4_K_M.gguf", 30),
        ("qwen2-1_5b-instruct", 1.5),
        ("llama3_70b", 70),
        ("gemma-3n-E4B-it", 4),
        ("mixtral-8x7b", 56),
        ("SmolLM2-135M", 0.135),
        ("glm-4-chat-1m", None),
        ("phi-4-4bit", None),
        ("lab-7b/large", None),
    ],
)
def test_size_is_read_from_the_name_where_the_server_does_not_tell(openai, name, billions):
    assert found(openai, name)[0] == billions


def test_vllm_names_the_repository_behind_an_alias(openai):
    openai.listed = [{"id": "local", "owned_by": "vllm", "root": "Qwen/Qwen3-4B", "max_model_len": 16384}]
    assert found(openai) == (4, 16384)


@pytest.mark.parametrize(
    ("instances", "window"), [([{"id": "local", "config": {"context_length": 3000}}], 3000), ([], 4096)]
)
def test_lm_studio_tells_the_size_and_the_window_as_loaded(openai, instances, window):
    other = {"key": "other", "params_string": "70B", "loaded_instances": []}
    model = {"key": "local", "params_string": "1.7B", "max_context_length": 131072, "loaded_instances": instances}
    openai.http.expect_request("/api/v1/models").respond_with_json({"models": [other, model]})
    assert found(openai) == (1.7, window)


@pytest.fixture
def behind_v1(openai):
    openai.listed = [{"id": "local:latest", "owned_by": "library"}, {"id": "other:70b", "owned_by": "library"}]
    openai.http.expect_request("/api/show").respond_with_json({"model_info": {"general.parameter_count": 12 * 10**9}})
    return openai


def test_ollamas_v1_has_the_window_that_it_loads_for_itself_and_not_another_clients(behind_v1):
    memory = Memory(behind_v1, "local:latest", window=32768)
    assert found(behind_v1) == (12, 2048)
    assert memory.loads[-1] == {"model": "local", "keep_alive": "1h"}


def test_ollamas_v1_that_hides_its_memory_has_its_usual_window(behind_v1):
    assert found(behind_v1) == (12, 4096)


@pytest.mark.parametrize(("think", "effort"), [(False, "none"), (True, None)])
def test_thinking_is_turned_off_in_the_field_that_ollamas_v1_reads(behind_v1, think, effort):
    behind_v1.replies = ["Hi."]
    agent(behind_v1, think=think).run("Hello")
    assert behind_v1.requests[0].get("reasoning_effort") == effort


def test_server_that_refuses_that_field_goes_on_without_it(behind_v1):
    behind_v1.replies = [error(400, "Invalid reasoning_effort"), "Hi."]
    assert agent(behind_v1).run("Hello").answer == "Hi." and "reasoning_effort" not in behind_v1.requests[1]


@pytest.mark.parametrize(
    ("settings", "is_told"), [({}, True), ({"model_size": 30}, False), ({"techniques": "none"}, False)]
)
def test_user_is_told_that_an_unknown_size_turns_help_off(openai, settings, is_told):
    openai.replies = ["Hi."]
    notices = [event.text for event in agent(openai, **settings).stream("Hello") if isinstance(event, Notice)]
    assert any("--model-size" in text for text in notices) == is_told


def test_no_more_requests_are_sent_than_there_are_slots_and_waiting_is_no_time_out(openai):
    properties = {"default_generation_settings": {"n_ctx": 8192}, "total_slots": 2}
    openai.http.expect_request("/props").respond_with_json(properties)
    under_way, counts = [], []

    def slowly(request):
        under_way.append(request)
        counts.append(len(under_way))
        time.sleep(0.8)
        under_way.pop()
        return "Hi."

    # What a process loads for its first model call would count against the time-out.
    openai.replies = ["Hi."]
    agent(openai).run("Hello")
    openai.replies, agents = [slowly] * 8, [agent(openai, model_timeout=3) for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        streams = list(pool.map(lambda each: list(each.stream("Hello")), agents * 4))
    assert [stream[-1].result.answer for stream in streams] == ["Hi."] * 8 and max(counts) == 2
    phases = {tuple(event.phase for event in stream if event.type == "working") for stream in streams}
    assert {each[: each.index("reading")] for each in phases} == {(), ("waiting",)}


@pytest.mark.parametrize(("settings", "most"), [({}, 1), ({"parallel_steps": 3}, 3)])
def test_local_ollama_gets_one_request_at_a_time_unless_the_user_knows_better(ollama, settings, most):
    under_way, counts, together = [], [], Barrier(most)

    def slowly(request):
        under_way.append(request)
        counts.append(len(under_way))
        together.wait(10)
        time.sleep(0.2)
        under_way.pop()
        return "Hi."

    ollama.replies = [slowly] * 6
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(Agent(tools=[], **settings).run, ["Hello"] * 6))
    assert ([result.answer for result in results], max(counts)) == (["Hi."] * 6, most)


@pytest.mark.parametrize(
    ("owner", "slots"), [("library", 1), ("llamacpp", 4), ("organization_owner", 4), ("vllm", None), ("gateway", None)]
)
def test_server_that_does_not_tell_its_slots_is_taken_to_have_its_default(openai, owner, slots):
    openai.listed = [{"id": "local", "owned_by": owner}]
    provider = connect("openai:local", Settings(base_url=f"{openai.url}/v1"))
    assert (provider.slots, provider.parallel_steps) == (slots, slots or 4)


@pytest.mark.parametrize(("minutes", "sent"), [(5, "1h"), (1, None), (600, None)])
def test_model_is_kept_loaded_unless_the_server_has_a_time_of_its_own(ollama, minutes, sent):
    memory, ollama.replies = Memory(ollama, "qwen3.5:4b", minutes), ["Hi."]
    Agent(tools=[]).run("Hello")
    assert ollama.requests[0].get("keep_alive") == sent
    # With other options, Ollama would load the model a second time.
    assert [load["options"] for load in memory.loads] == [ollama.requests[0]["options"]]


def test_users_own_keep_alive_is_never_overridden(ollama, monkeypatch):
    ollama.replies = ["Hi."] * 3
    Agent(tools=[]).run("Hello")
    Agent(tools=[], extra_body={"keep_alive": 0}).run("Hello")
    monkeypatch.setenv("OLLAMA_KEEP_ALIVE", "2m")
    Agent(tools=[]).run("Hello")
    assert [request.get("keep_alive") for request in ollama.requests] == ["1h", 0, None]
