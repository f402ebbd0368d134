import pytest


@pytest.fixture
def small(ollama):
    ollama.facts["general.parameter_count"] = 1_700_000_000
    return ollama
