"""Running the two models."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from planact.deadline import check_cancelled
from planact.errors import ToolError, one_line
from planact.text.meaning import EMBEDDER, HEAD, RANKER, VOCABULARY, folder_of

_START, _END, _UNKNOWN = 0, 2, 3
_LONGEST_QUERY, _LONGEST_TEXT = 100, 250


def embed(models: Path, texts: Sequence[str]) -> list[list[float]]:
    embedder = _load(folder_of(EMBEDDER, models))
    return [embedder.read(embedder.tokens(text)[:_LONGEST_TEXT]).mean(axis=0).tolist() for text in texts]


def relevance(models: Path, query: str, texts: Sequence[str]) -> list[float]:
    """The log odds that each text answers the query."""
    ranker = _load(folder_of(RANKER, models))
    asked = [*ranker.tokens(query)[:_LONGEST_QUERY], _END, _END]
    return [ranker.score(ranker.read(asked + ranker.tokens(text)[:_LONGEST_TEXT])[0]) for text in texts]


class _Encoder:
    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.Encoder(str(folder))
        self._vocabulary = SentencePieceProcessor(model_proto=(folder / VOCABULARY).read_bytes())
        self._head = dict(np.load(folder / HEAD))

    def tokens(self, text: str) -> list[int]:
        # XLM-RoBERTa numbers its tokens one above SentencePiece, and has the unknown one elsewhere.
        return [token + 1 if token else _UNKNOWN for token in self._vocabulary.encode(text.encode(errors="replace"))]

    def read(self, tokens: list[int]) -> NDArray[np.float32]:
        """A vector for each token."""
        check_cancelled()
        return np.array(self._model.forward_batch([[_START, *tokens, _END]]).last_hidden_state, np.float32)[0, :]

    def score(self, vector: NDArray[np.float32]) -> float:
        hidden = np.tanh(self._head["dense.weight"] @ vector + self._head["dense.bias"])
        return float((self._head["out_proj.weight"] @ hidden + self._head["out_proj.bias"])[0])


@cache
def _load(folder: Path) -> _Encoder:
    try:
        return _Encoder(folder)
    except Exception as error:  # Three libraries read these files, and each has errors of its own.
        raise ToolError(f"Cannot load {folder}: {one_line(error, 120)}. Delete it, and run `planact setup`.") from error
