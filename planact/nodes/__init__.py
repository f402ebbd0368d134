"""The graphs' nodes, one job each."""
