"""The names under which Ollama keeps models."""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from planact.errors import PlanactError

HUB_PREFIX = "hf:"
OPENAI_PREFIX = "openai:"
_HUB_NAME = re.compile(r"hf:(?P<repo>[\w.-]+/[\w.-]+)(?::(?P<quantization>\w+))?", re.ASCII)


def ollama_tag(model: str) -> str:
    """The Ollama tag for a tag, `hf:REPO` or `FILE.gguf`."""
    if model.startswith(HUB_PREFIX):
        repo, quantization = split_hub_name(model)
        owner, name = repo.split("/")
        return f"hf-{_slug(owner).replace('.', '-')}/{_slug(name)}:{_slug(quantization or 'latest')}"
    if path := gguf_path(model):
        # Files in different folders often share a name, such as model.gguf.
        return f"gguf/{_slug(path.stem)}:{sha256(bytes(path)).hexdigest()[:8]}"
    return model


def split_hub_name(model: str) -> tuple[str, str | None]:
    """The repository of `hf:OWNER/NAME[:QUANTIZATION]`, and the quantization if there is one."""
    if not (match := _HUB_NAME.fullmatch(model)):
        raise PlanactError(f'"{model}" does not name a repository on huggingface.co. Write it as hf:OWNER/NAME.')
    return match["repo"], match["quantization"]


def gguf_path(model: str) -> Path | None:
    is_file = model.lower().endswith(".gguf") and not model.startswith((HUB_PREFIX, OPENAI_PREFIX))
    return Path(model).expanduser().resolve() if is_file else None


def is_among(model: str, tags: Iterable[str]) -> bool:
    return _canonical(ollama_tag(model)) in map(_canonical, tags)


def _canonical(tag: str) -> str:
    return tag.lower().removeprefix("library/").removesuffix(":latest")


def _slug(text: str) -> str:
    """Each part of a tag is ASCII, starts with a letter or a digit, and has at most 80 characters."""
    return re.sub(r"[^a-z0-9_.]+", "-", text.lower()).strip("-_.")[:70] or "model"
