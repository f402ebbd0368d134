import pytest


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("planact.models.providers.retry.FIRST_WAIT", 0.001)
