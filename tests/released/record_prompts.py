"""Records the prompts anew: `python -m tests.released.record_prompts`, from the repository's root."""

import sys
from pathlib import Path

import pytest

from tests.released import record

if __name__ == "__main__":
    record.recording = {}
    files = [str(Path(__file__).with_name(name)) for name in ("test_prompts.py", "test_stores.py")]
    if status := pytest.main(["-q", *files]):
        sys.exit(status)
    record.save(record.recording)
