"""The OpenAI-compatible routes. A `Backend` runs the graphs for them."""
