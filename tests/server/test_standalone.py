"""The server without keys or databases."""

import openai
import pytest

from tests.server.chat import Chat, script
from tests.server.team import Team


@pytest.fixture(scope="module")
def alone():
    with Team(None, size=1, PLANACT_API_KEYS="") as team:
        yield team


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"origin": "http://localhost:8080"}, 200),
        ({"origin": "https://example.com"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "example.com"}, 403),
    ],
)
def test_other_sites_pages_are_refused(alone, headers, status):
    body = {"model": "auto", "messages": [{"role": "user", "content": "Hello"}]}

    assert alone.http(None).post("/v1/chat/completions", json=body, headers=headers).status_code == status
    assert alone.http(None).get("/v1/models", headers=headers).status_code == status


def test_langgraph_route_says_what_it_needs(alone):
    response = alone.http(None).post("/threads", json={})

    assert response.status_code == 404 and "PLANACT_DATABASE_URL" in response.json()["error"]["message"]


def test_conversation_outlasts_a_restart_and_is_a_run_like_any_other(alone, cli):
    chat, home = Chat(alone.openai(), model="auto"), alone.folder / "home"
    asked = chat.say(script(["write_file", {"path": "note.txt", "content": "kept"}]))
    assert asked.thread in (listed := cli("runs", "--home", home).out) and "waiting" in listed

    alone.instances[0].stop()
    alone.start()

    assert chat.say("yes").thread == asked.thread and (alone.folder / "note.txt").read_text() == "kept"
    assert cli("undo", asked.thread, "--home", home).status == 0 and not (alone.folder / "note.txt").exists()
    assert cli("runs", "delete", asked.thread, "--home", home).status == 0
    assert chat.say("And now?").thread != asked.thread
    assert "Traceback" not in alone.log()


def test_long_conversation_keeps_its_thread_and_can_be_edited_anywhere(alone, cli):
    chat = Chat(alone.openai(), [{"role": "system", "content": "Be brief."}])
    [thread] = {chat.say(f"Message {n}.").thread for n in range(13)}
    shown = cli("runs", "show", thread, "--home", alone.folder / "home").out
    assert all(f"Message {n}." in shown for n in range(13))

    for kept in (10, 4):
        assert chat.back(13 - kept).say("Instead.").thread == thread
        prompt = str(alone.model.last_request)
        assert f"Message {kept - 1}." in prompt and f"Message {kept}." not in prompt and "Be brief." in prompt


def test_model_server_that_is_down_is_named_before_the_stream_starts(dead_url):
    with Team(None, size=1, PLANACT_BASE_URL=dead_url) as team, pytest.raises(openai.InternalServerError) as failed:
        Chat(team.openai()).say("Hello")

    assert failed.value.status_code == 502 and "Cannot reach Ollama" in failed.value.body["message"]
