"""Tool calling for imported ChatML models, whose own Jinja template Ollama does not run."""

import json
import struct
from pathlib import Path

STOP = ["<|im_start|>", "<|im_end|>"]

# Ollama learns how to read a call from the text that follows `if .ToolCalls`. Tools must be printed with `json`:
# the plain form is Go's syntax for a struct. A last message from the assistant is left open, to be continued.
TEMPLATE = """\
{{- if or .System .Tools -}}
<|im_start|>system
{{ .System }}
{{- if .Tools }}{{ if .System }}
{{ end -}}
You can call tools. These are the tools:
<tools>[{{ range $n, $tool := .Tools }}{{ if $n }}, {{ end }}{{ json $tool }}{{ end }}]</tools>
To call tools, reply in exactly this form:
<tool_call>[{"name": "tool_name", "arguments": {"argument": "value"}}]</tool_call>
When no tool is needed, or a tool has given you the result, answer in plain text.
{{- end }}<|im_end|>
{{ end -}}

{{- range $position, $message := .Messages -}}
{{- $final := eq (len (slice $.Messages $position)) 1 -}}

{{- if eq .Role "assistant" -}}
<|im_start|>assistant
{{ .Content }}
{{- if .ToolCalls }}<tool_call>[
{{- range $n, $call := .ToolCalls }}{{ if $n }}, {{ end -}}
{"name": "{{ $call.Function.Name }}", "arguments": {{ $call.Function.Arguments }}}
{{- end }}]</tool_call>
{{- end }}
{{- if not $final }}<|im_end|>
{{ end -}}

{{- else -}}
{{- if eq .Role "user" -}}
<|im_start|>user
{{ .Content }}<|im_end|>
{{ else if eq .Role "tool" -}}
<|im_start|>user
<tool_response>
{{ .Content }}
</tool_response><|im_end|>
{{ end -}}
{{- if $final -}}
<|im_start|>assistant
{{ end -}}
{{- end -}}

{{- end -}}
"""

_GGUF_KEY = b"tokenizer.chat_template" + struct.pack("<I", 8)  # 8 is GGUF's code for a string.
_GGUF_HEADER_BYTES = 64 * 2**20


def is_chatml(template: str) -> bool:
    """Judged by the chat template: base models have ChatML's tokens too, but were never taught to use them."""
    return all(token in template for token in STOP) and "<|im_sep|>" not in template


def chat_template(files: list[Path]) -> str:
    """The model's own Jinja template, or "" if it has none."""
    return next(filter(None, map(_chat_template, files)), "")


def _chat_template(path: Path) -> str:
    if path.name == "chat_template.jinja":
        return path.read_text(encoding="utf-8")
    if path.name == "tokenizer_config.json":
        return str(json.loads(path.read_bytes()).get("chat_template") or "")
    if path.suffix.lower() == ".gguf":
        with path.open("rb") as file:
            _, _, rest = file.read(_GGUF_HEADER_BYTES).partition(_GGUF_KEY)
        length = int.from_bytes(rest[:8], "little")
        return rest[8 : 8 + length].decode(errors="replace")
    return ""
