"""`planact serve`: an OpenAI-compatible endpoint, alone or beside Aegra, which keeps users apart and within limits."""
