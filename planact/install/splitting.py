"""Getting Ollama to split text into tokens as an imported model was taught to.

Ollama knows a splitter only by its regular expression. For a tokenizer that has none, such as SmolLM's, it falls back
on one that parts every sign from the space before it, which garbles JSON and arithmetic for the model.
"""

import json
from pathlib import Path

# Qwen 2's. Of the splitters that Ollama knows, it differs from "single digits, then GPT-2" only in runs of blanks.
_NEAREST = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def with_known_splitter(path: Path) -> Path:
    """The file to import in this one's place: itself, unless it is such a tokenizer."""
    match tokenizer := json.loads(path.read_bytes()) if path.name == "tokenizer.json" else None:
        case {"pre_tokenizer": {"pretokenizers": [{"individual_digits": True}, {"type": "ByteLevel"}] as steps}}:
            steps[0] = {"type": "Split", "pattern": {"Regex": _NEAREST}, "behavior": "Isolated", "invert": False}
            copy = path.parent / "fixed" / path.name
            copy.parent.mkdir(exist_ok=True)
            copy.write_text(json.dumps(tokenizer), encoding="utf-8")
            return copy
    return path
