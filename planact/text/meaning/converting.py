"""From a model's published weights to CTranslate2's 8-bit form, a quarter of their size.

CTranslate2's own converter needs PyTorch.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from safetensors.numpy import load_file

from planact.text.meaning import HEAD, VOCABULARY

PUBLISHED = ("config.json", VOCABULARY, "model.safetensors")


def convert(configuration: Path, vocabulary: Path, safetensors: Path, target: Path) -> None:
    """It takes the `PUBLISHED` files of a BERT or an XLM-RoBERTa."""
    config = json.loads(configuration.read_bytes())
    weights = {name.removeprefix("roberta."): array for name, array in load_file(safetensors).items()}
    model = TransformerEncoderModelSpec(_encoder(config, weights))
    # Tokens are given by number, so their spelling does not matter.
    model.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    model.config.unk_token, model.config.layer_norm_epsilon = "0", config["layer_norm_eps"]
    model.validate()
    model.optimize("int8")
    target.mkdir(parents=True, exist_ok=True)
    model.save(str(target))
    shutil.copyfile(vocabulary, target / VOCABULARY)
    head: dict[str, Any] = {
        name.removeprefix("classifier."): array for name, array in weights.items() if name.startswith("classifier.")
    }
    np.savez(target / HEAD, **head)


def _encoder(config: dict[str, Any], weights: dict[str, Any]) -> Any:
    def joined(*names: str) -> list[Any]:
        return [np.concatenate([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")]

    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # RoBERTa counts positions from 2. All tokens are of the first type, so its vector is added once and for all.
    positions = weights["embeddings.position_embeddings.weight"][2 if config["model_type"] == "xlm-roberta" else 0 :]
    encoder.position_encodings.encodings = positions + weights["embeddings.token_type_embeddings.weight"][0]
    encoder.layernorm_embedding.gamma, encoder.layernorm_embedding.beta = joined("embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name, attention, ffn = f"encoder.layer.{number}", layer.self_attention, layer.ffn
        projections = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        attention.linear[0].weight, attention.linear[0].bias = joined(*projections)
        attention.linear[1].weight, attention.linear[1].bias = joined(f"{name}.attention.output.dense")
        attention.layer_norm.gamma, attention.layer_norm.beta = joined(f"{name}.attention.output.LayerNorm")
        ffn.linear_0.weight, ffn.linear_0.bias = joined(f"{name}.intermediate.dense")
        ffn.linear_1.weight, ffn.linear_1.bias = joined(f"{name}.output.dense")
        ffn.layer_norm.gamma, ffn.layer_norm.beta = joined(f"{name}.output.LayerNorm")
    return encoder
