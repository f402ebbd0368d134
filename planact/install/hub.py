"""Downloading from huggingface.co just the files that Ollama needs."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from planact.errors import PlanactError, one_line
from planact.install.progress import Progress
from planact.install.transfer import fetch
from planact.settings.proxies import direct_if_loopback

GGUF_PREFERENCE = ("q4_k_m", "q8_0")
POOLING = "1_Pooling/config.json"
"""An embedding model has it, and Ollama looks for it in that folder."""
_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors|model\.safetensors-\d+-of-\d+\.safetensors")
_DESCRIPTIONS = (
    POOLING,
    "added_tokens.json",
    "chat_template.jinja",
    "config.json",
    "generation_config.json",
    "modules.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer.model",
    "tokenizer_config.json",
)
_NOT_A_WHOLE_MODEL = re.compile(r"mmproj|imatrix|-\d+-of-\d+\.gguf$", re.IGNORECASE)


@dataclass(frozen=True)
class RemoteFile:
    repo: str
    url: str
    # Has a folder for each version, so that parts of two versions are never joined.
    local_path: Path


def locate(repo: str, quantization: str | None) -> list[RemoteFile]:
    """The files to download. The hub has confirmed that each can be had."""
    from huggingface_hub import constants, list_repo_files

    with _explained(repo, " Offline, use --model FILE.gguf."), direct_if_loopback(constants.ENDPOINT):
        return locate_files(repo, choose_files(repo, list_repo_files(repo), quantization))


def locate_files(repo: str, names: Iterable[str]) -> list[RemoteFile]:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

    files = []
    with _explained(repo), direct_if_loopback(constants.ENDPOINT):
        for name in names:
            url = hf_hub_url(repo, name)
            version = re.sub(r"\W", "", get_hf_file_metadata(url).etag or "")[:16]
            files.append(RemoteFile(repo, url, Path(version, name_for_ollama(Path(name)))))
    return files


def name_for_ollama(path: Path) -> str:
    return POOLING if path.match(POOLING) else path.name


def download(files: list[RemoteFile], folder: Path, progress: Progress) -> list[Path]:
    """What an earlier try left in `folder` is not fetched again."""
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    repo = files[0].repo
    progress.say(f"Downloading {repo}")
    with _explained(repo), direct_if_loopback(files[0].url):
        for file in files:
            fetch(file.url, build_hf_headers(), folder / file.local_path, progress)
    return [folder / file.local_path for file in files]


def choose_files(repo: str, names: list[str], quantization: str | None) -> list[str]:
    """One GGUF file if there is one, since it is smaller and needs no converting; else the safetensors model."""
    ggufs = sorted(name for name in names if name.lower().endswith(".gguf") and not _NOT_A_WHOLE_MODEL.search(name))
    for wanted in (quantization,) if quantization else GGUF_PREFERENCE:
        for name in ggufs:
            if re.search(rf"(^|[-_./]){wanted}\.gguf$", name, re.IGNORECASE):
                return [name]
    if weights := sorted(filter(_WEIGHTS.fullmatch, names)):
        return [name for name in _DESCRIPTIONS if name in names] + weights
    if len(ggufs) == 1 and not quantization:
        return ggufs
    if ggufs:
        raise PlanactError(f"Choose a file of {repo} by its ending, as hf:{repo}:QUANTIZATION: {', '.join(ggufs)}.")
    raise PlanactError(f"{repo} has neither safetensors weights nor a one-file GGUF model. Choose another repository.")


@contextmanager
def _explained(repo: str, advice: str = "") -> Iterator[None]:
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    try:
        yield
    except PlanactError:
        raise
    except GatedRepoError as error:
        raise PlanactError(f"{repo} is gated. Accept its terms on huggingface.co and set HF_TOKEN.") from error
    except RepositoryNotFoundError as error:
        raise PlanactError(f"huggingface.co has no {repo}. Check the name; if it is private, set HF_TOKEN.") from error
    except Exception as error:  # Its transports raise anything from OSError to RuntimeError.
        raise PlanactError(
            f"Could not download {repo}: {one_line(error).rstrip('.')}. Check the name and the network, or set "
            f"HF_ENDPOINT to a mirror, and try again.{advice}"
        ) from error
