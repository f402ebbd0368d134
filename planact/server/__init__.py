"""`planact serve`: Aegra, unchanged, behind a gate that keeps users apart and holds them to limits."""
