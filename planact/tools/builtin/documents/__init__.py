"""Searching the user's own folder of documents."""

from planact.tools.builtin.documents.search import search_documents

__all__ = ["search_documents"]
