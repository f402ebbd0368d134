"""The servers that run models."""
