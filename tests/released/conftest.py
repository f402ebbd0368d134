import ssl

import pytest

from tests.standins import FakeOllama


@pytest.fixture(scope="module")
def shared_ollama():
    with FakeOllama() as server:
        yield server


@pytest.fixture
def ollama(shared_ollama, monkeypatch):
    """One server for a whole file, since stopping one takes longer than most of these tests."""
    shared_ollama.requests.clear()
    monkeypatch.setenv("OLLAMA_HOST", shared_ollama.url)
    # Loading certificates would take half of the time, and the fake speaks plain HTTP.
    monkeypatch.setattr(ssl.SSLContext, "load_verify_locations", lambda *args, **options: None)
    return shared_ollama
