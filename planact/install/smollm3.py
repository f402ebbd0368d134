"""What Ollama needs to be told about SmolLM3."""

import json
from pathlib import Path

# The headings are those that the model was trained with, less today's date, which would spoil the prefix cache.
# Ollama finds the thinking tags around `.Thinking`, and the tag of a call as the first text after `if .ToolCalls`.
# An empty pair of thinking tags turns thinking off, and an opening tag alone turns it on.
# A last message from the assistant is left open, to be continued.
TEMPLATE = """\
<|im_start|>system
## Metadata

Knowledge Cutoff Date: June 2025
Reasoning Mode: /{{ if not .Think }}no_{{ end }}think

## Custom Instructions

{{ or .System "You are a helpful assistant." }}

{{ if .Tools -}}
### Tools

You may call the functions in <tools></tools>. Write each call as JSON within <tool_call></tool_call> tags:
<tool_call>
{"name": <function-name>, "arguments": <args-json-object>}
</tool_call>

<tools>
{{ range .Tools }}{{ json .Function }}
{{ end -}}
</tools>

{{ end -}}
<|im_end|>
{{ range $position, $message := .Messages -}}
{{- $final := eq (len (slice $.Messages $position)) 1 -}}

{{- if eq .Role "user" -}}
<|im_start|>user
{{ .Content }}<|im_end|>
{{ else if eq .Role "tool" -}}
<|im_start|>user
<tool_response>
{{ .Content }}
</tool_response><|im_end|>
{{ end -}}

{{- if or $final (eq .Role "assistant") -}}
<|im_start|>assistant
{{ if not $.Think -}}
<think>

</think>
{{ else if ne .Role "assistant" -}}
<think>
{{ else if .Thinking -}}
<think>
{{ .Thinking }}</think>
{{ end -}}
{{- end -}}

{{- if eq .Role "assistant" -}}
{{ .Content }}
{{- if .ToolCalls }}{{ range $n, $call := .ToolCalls -}}
<tool_call>
{"name": "{{ $call.Function.Name }}", "arguments": {{ $call.Function.Arguments }}}
</tool_call>{{ if gt (len (slice $message.ToolCalls $n)) 1 }}
{{ end }}{{ end }}{{ end }}
{{- if not $final }}<|im_end|>
{{ end -}}
{{- end -}}

{{- end -}}
"""


def is_its_template(chat_template: str) -> bool:
    return "Reasoning Mode: " in chat_template and "/no_think" in chat_template


def is_its_architecture(files: list[Path]) -> bool:
    configs = (json.loads(path.read_bytes()) for path in files if path.name == "config.json")
    return any(config.get("model_type") == "smollm3" for config in configs)
