from pathlib import Path

import pytest

from tests.techniques.office import FILES


@pytest.fixture
def small(ollama):
    ollama.facts["general.parameter_count"] = 1_700_000_000
    return ollama


@pytest.fixture
def medium(ollama):
    ollama.facts["general.parameter_count"] = 4_700_000_000
    return ollama


@pytest.fixture
def office():
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    return {"docs": ".", "approval": "allow"}
