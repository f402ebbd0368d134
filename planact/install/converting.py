"""SmolLM3's safetensors as a GGUF file. Ollama can run this architecture, but has no converter for it."""

import json
from pathlib import Path
from typing import Any, Literal

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Precision
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray
from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError

from planact.errors import PlanactError, one_line
from planact.install.progress import Progress

# The gguf package cannot write K-quants, such as Q4_K_M.
QUANTIZATIONS = ("Q8_0", "Q5_1", "Q5_0", "Q4_1", "Q4_0", "F16", "BF16")
_ROWS_AT_ONCE = 4096


class _Config(BaseModel):
    hidden_size: int
    intermediate_size: int
    max_position_embeddings: int
    num_attention_heads: int
    num_hidden_layers: int
    num_key_value_heads: int
    rms_norm_eps: float
    rope_theta: float = Field(validation_alias=AliasChoices("rope_theta", AliasPath("rope_parameters", "rope_theta")))
    vocab_size: int
    bos_token_id: int | None = None
    eos_token_id: int | list[int]
    # With other values here, the converted model would load and then write nonsense.
    no_rope_layer_interval: Literal[4] = 4
    rope_scaling: None = None
    rope_type: Literal["default"] = Field("default", validation_alias=AliasPath("rope_parameters", "rope_type"))


def convert(files: list[Path], quantization: str, chat_template: str, target: Path, progress: Progress) -> None:
    """One tensor at a time, so that the model never has to fit in memory."""
    quantization = quantization.upper()
    if quantization not in QUANTIZATIONS:
        raise PlanactError(f"This model cannot be converted to {quantization}. Choose from {', '.join(QUANTIZATIONS)}.")
    progress.say(f"Converting the model to GGUF at {quantization}")
    by_name = {path.name: path for path in files}
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[gguf.MODEL_ARCH.SMOLLM3])
    try:
        config = _Config.model_validate_json(by_name["config.json"].read_bytes())
        _describe_model(writer, config, quantization)
        _describe_tokenizer(writer, config, json.loads(by_name["tokenizer.json"].read_bytes()))
        if chat_template:
            writer.add_chat_template(chat_template)
        shards = [SafetensorsLocal(path).tensors for path in files if path.suffix == ".safetensors"]
        tensors = {name: tensor for shard in shards for name, tensor in shard.items()}
        _write(writer, config, tensors, Precision[quantization], progress)
    except (ValueError, LookupError) as error:
        raise PlanactError(f"Could not convert the model: {_reason(error)}. Choose a GGUF build of it.") from error
    finally:
        writer.close()


def _reason(error: Exception) -> str:
    if isinstance(error, ValidationError):
        fields = ", ".join(str(problem["loc"][-1]) for problem in error.errors() if problem["loc"])
        return f"config.json has no supported value for {fields}"
    return f"{error} is missing or unknown" if isinstance(error, KeyError) else one_line(error)


def _describe_model(writer: gguf.GGUFWriter, config: _Config, quantization: str) -> None:
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantization}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config.vocab_size)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_dimension_count(config.hidden_size // config.num_attention_heads)
    writer.add_rope_freq_base(config.rope_theta)


def _describe_tokenizer(writer: gguf.GGUFWriter, config: _Config, tokenizer: dict[str, Any]) -> None:
    texts = [f"[PAD{number}]" for number in range(config.vocab_size)]
    kinds = [gguf.TokenType.UNUSED] * config.vocab_size
    for text, number in tokenizer["model"]["vocab"].items():
        texts[number], kinds[number] = text, gguf.TokenType.NORMAL
    for token in tokenizer["added_tokens"]:
        texts[token["id"]] = token["content"]
        # Control tokens are left out of a reply's text, where Ollama must find <think> and <tool_call>.
        kinds[token["id"]] = gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
    merges = tokenizer["model"]["merges"]

    writer.add_tokenizer_model("gpt2")
    # Llama 3's splitter, under the name that llama.cpp gives it for this model.
    writer.add_tokenizer_pre("smaug-bpe")
    writer.add_add_bos_token(False)
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    writer.add_token_merges([" ".join(pair) if isinstance(pair, list) else pair for pair in merges])
    writer.add_eos_token_id(config.eos_token_id[0] if isinstance(config.eos_token_id, list) else config.eos_token_id)
    if config.bos_token_id is not None:
        writer.add_bos_token_id(config.bos_token_id)


def _write(
    writer: gguf.GGUFWriter, config: _Config, tensors: dict[str, LocalTensor], wanted: Precision, progress: Progress
) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config.num_hidden_layers)
    precisions = {name: wanted if len(tensor.shape) > 1 else Precision.F32 for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        if not (gguf_name := names.get_name(name, try_suffixes=(".weight",))):
            raise KeyError(name)
        shape = gguf.quant_shape_to_byte_shape(tensor.shape, precisions[name])
        writer.add_tensor_info(gguf_name, shape, np.dtype(np.uint8), int(np.prod(shape)), precisions[name])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()

    rotary_heads = {"q_proj": config.num_attention_heads, "k_proj": config.num_key_value_heads}
    done, total = 0, sum(tensor.data_range.size for tensor in tensors.values())
    for name, tensor in tensors.items():
        rows = np.asarray(tensor.mmap_bytes()).reshape(tensor.shape[0] if len(tensor.shape) > 1 else 1, -1)
        if heads := rotary_heads.get(name.split(".")[-2]):
            rows = rows[_interleaved(len(rows), heads)]
        writer.write_tensor_data(_requantize(rows, Precision[tensor.dtype], precisions[name]))
        done += tensor.data_range.size
        progress.advance("converting", done, total)


def _interleaved(rows: int, heads: int) -> NDArray[np.intp]:
    """The order of rows for ggml, which rotates neighbours where transformers rotates the two halves of a head."""
    return np.arange(rows).reshape(heads, 2, -1).transpose(0, 2, 1).ravel()


def _requantize(rows: NDArray[np.uint8], source: Precision, target: Precision) -> NDArray[Any]:
    batches = (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(gguf.dequantize(batch, source), target) for batch in batches])
