"""Typed answers, and reports as Markdown, HTML and Word."""
