"""Ollama: chatting with it, and in `local`, setting it up."""
