"""Tiny stand-ins for the published search models, in the same files.

Words of one meaning share a vector. The ranker knows one thing: it prefers a text that says "approved".
"""

import io
import json
from functools import cache

import numpy as np
from safetensors.numpy import save
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from planact.text.meaning import EMBEDDER, RANKER, folder_of
from planact.text.meaning.converting import PUBLISHED, convert

MEANINGS = [("approved",), ("boots", "footwear", "botas"), ("van", "lorry"), ("hats", "helmets")]
WIDTH = 16


@cache
def published():
    words, vocabulary = [word for meaning in MEANINGS for word in meaning], io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(words),
        model_writer=vocabulary,
        model_type="word",
        vocab_size=len(words) + 3,
        minloglevel=2,
    )
    pieces = SentencePieceProcessor(model_proto=vocabulary.getvalue())
    same, nothing = np.eye(WIDTH), np.zeros((WIDTH, WIDTH))
    vectors = np.zeros((len(words) + 4, WIDTH))
    for number, meaning in enumerate(MEANINGS):
        for word in meaning:
            vectors[pieces.encode(word)[0] + 1] = same[2 * number] - same[2 * number + 1]
    layers = {"embeddings.LayerNorm": np.ones(WIDTH), "classifier.dense": same, "classifier.out_proj": 9 * same[:1]}
    for name in ("attention.self.query", "attention.self.key", "intermediate.dense", "output.dense"):
        layers[f"encoder.layer.0.{name}"] = nothing
    for name in ("attention.self.value", "attention.output.dense"):
        layers[f"encoder.layer.0.{name}"] = same
    for name in ("attention.output.LayerNorm", "output.LayerNorm"):
        layers[f"encoder.layer.0.{name}"] = np.ones(WIDTH)
    weights = {
        "embeddings.word_embeddings.weight": vectors,
        "embeddings.position_embeddings.weight": np.zeros((514, WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((1, WIDTH)),
        **{f"{name}.weight": weight for name, weight in layers.items()},
        **{f"{name}.bias": np.zeros(len(weight)) for name, weight in layers.items()},
    }
    config = {
        "model_type": "xlm-roberta",
        "vocab_size": len(vectors),
        "num_hidden_layers": 1,
        "num_attention_heads": 1,
        "layer_norm_eps": 1e-5,
    }
    tensors = save({name: array.astype(np.float32) for name, array in weights.items()})
    return dict(zip(PUBLISHED, [json.dumps(config).encode(), vocabulary.getvalue(), tensors], strict=True))


def install(models):
    for name, content in published().items():
        (models / name).write_bytes(content)
    for model in (EMBEDDER, RANKER):
        convert(*(models / name for name in PUBLISHED), folder_of(model, models))
    return models
