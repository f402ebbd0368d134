"""A stored thread as one offline HTML page."""
