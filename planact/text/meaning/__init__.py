"""Comparing texts by meaning, across languages, with two small models that run in this process.

The embedder finds the passages that are near a query, among any number. The ranker reads the query together with each
of a few, which is slower and more exact.
"""

from pathlib import Path

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
VOCABULARY = "sentencepiece.bpe.model"
HEAD = "head.npz"
"""The ranker's last two layers, which CTranslate2 leaves to its caller."""


def folder_of(model: str, models: Path) -> Path:
    return models / model.partition("/")[2]


def missing(models: Path) -> list[str]:
    return [model for model in (EMBEDDER, RANKER) if not folder_of(model, models).is_dir()]
