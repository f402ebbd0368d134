"""Searching the user's own folder of documents."""

from planact.tools.builtin.documents.search import index_documents, search_documents

__all__ = ["index_documents", "search_documents"]
