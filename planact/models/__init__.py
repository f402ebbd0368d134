"""The model boundary: from a request to a prompt, to a server, and back to calls or an answer."""
