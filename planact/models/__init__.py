"""All that deals with unreliable models: providers, modes, dialects, the context window and local set-up."""
