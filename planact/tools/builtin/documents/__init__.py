"""Searching the user's own folder of documents."""

from planact.tools.builtin.documents.search import index_documents, prepare_search, search_documents

__all__ = ["index_documents", "prepare_search", "search_documents"]
