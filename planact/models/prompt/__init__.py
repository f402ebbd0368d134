"""Building a prompt that fits the context window."""
