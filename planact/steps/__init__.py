"""The kinds of step that a small model fills in, each with its prompt, examples and schema."""
