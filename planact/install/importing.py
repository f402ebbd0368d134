"""Making an Ollama model from files. It goes over HTTP, so the server may be in a container or on another machine."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from planact.errors import PlanactError
from planact.install import api, chatml, hub, smollm3
from planact.install.program import PrivateOllama
from planact.install.progress import Progress
from planact.install.splitting import with_known_splitter
from planact.install.tags import ollama_tag, split_hub_name

QUANTIZATION = "q8_0"
# GGUF builds of models that Ollama cannot convert, from the publisher or from ggml's own makers.
READY_BUILDS = {"huggingfacetb/smollm3-3b": "ggml-org/SmolLM3-3B-GGUF"}
_CHUNK_BYTES = 2**22


def import_from_hub(url: str, model: str, home: Path, progress: Progress) -> None:
    repo, quantization = split_hub_name(model)
    folder = home / "downloads" / repo.replace("/", "--")
    remote = _ready_build(repo, quantization, progress) or hub.locate(repo, quantization)
    files = [with_known_splitter(path) for path in hub.download(remote, folder, progress)]
    quantization = quantization or QUANTIZATION
    if smollm3.is_its_architecture(files):
        from planact.install.converting import convert

        converted = folder / "model.gguf"
        convert(files, quantization, chatml.chat_template(files), converted, progress)
        files = [converted]
    _import(url, model, files, progress, quantization)
    shutil.rmtree(folder, ignore_errors=True)
    _free_unused_blobs(PrivateOllama(home).models)


def import_gguf(url: str, path: Path, progress: Progress) -> None:
    check_gguf(path)
    _import(url, str(path), [path], progress)


def check_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise PlanactError(f"Cannot read {path}: {error.strerror}. Give --model the path of a GGUF file.") from error
    if magic != b"GGUF":
        raise PlanactError(f"{path} is not a GGUF file. Download it again, or give --model another.")


def _ready_build(repo: str, quantization: str | None, progress: Progress) -> list[hub.RemoteFile]:
    if not (build := READY_BUILDS.get(repo.lower())):
        return []
    try:
        return hub.locate(build, quantization or QUANTIZATION)
    except PlanactError:
        progress.say(f"No ready build can be had from {build}, so the original weights will be converted.")
        return []


def _import(url: str, model: str, files: list[Path], progress: Progress, quantization: str = QUANTIZATION) -> None:
    # The model takes its real tag only when it is whole, so that an interrupted import is done again.
    tag = ollama_tag(model)
    draft = f"{tag}-draft"
    progress.say(f"Importing {model} into Ollama. This can take a few minutes.")
    try:
        digests = {hub.name_for_ollama(path): _upload(url, path, progress) for path in files}
        recipe: dict[str, Any] = {"files": digests}
        if any(path.suffix == ".safetensors" for path in files) and hub.POOLING not in digests:
            recipe["quantize"] = quantization
        _create(url, draft, recipe, progress)

        recipe = {"from": draft}
        if template := _better_template(chatml.chat_template(files), api.capabilities(url, draft)):
            recipe |= {"template": template, "parameters": {"stop": chatml.STOP}}
        _create(url, tag, recipe, progress)
        api.delete(url, draft)
    except api.OllamaError as error:
        raise PlanactError(
            f"Ollama could not import {model}: {error.reason}. Try again, or choose a GGUF build of the model."
        ) from error


def _better_template(own_template: str, capabilities: list[str]) -> str | None:
    # SmolLM3's own template leaves earlier tool calls out of the prompt, so it is replaced even where Ollama runs it.
    if smollm3.is_its_template(own_template):
        return smollm3.TEMPLATE
    return chatml.TEMPLATE if "tools" not in capabilities and chatml.is_chatml(own_template) else None


def _create(url: str, tag: str, recipe: dict[str, Any], progress: Progress) -> None:
    for update in api.create(url, tag, recipe):
        if update.total:
            progress.advance(update.status, update.completed, update.total)


def _upload(url: str, path: Path, progress: Progress) -> str:
    with path.open("rb") as file:
        digest = f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"
    api.upload(url, digest, _chunks(path, progress))
    return digest


def _chunks(path: Path, progress: Progress) -> Iterator[bytes]:
    size = path.stat().st_size
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
            if size > _CHUNK_BYTES:
                progress.advance(f"copying {path.name}", file.tell(), size)


def _free_unused_blobs(models: Path) -> None:
    """Ollama keeps the uploaded weights and an unquantized copy, four times the model's size, until it restarts."""
    manifests = b"".join(path.read_bytes() for path in models.glob("manifests/**/*") if path.is_file())
    for blob in models.glob("blobs/sha256-*"):
        digest = blob.name.removeprefix("sha256-")
        if "partial" not in digest and digest.encode() not in manifests:
            blob.unlink(missing_ok=True)
