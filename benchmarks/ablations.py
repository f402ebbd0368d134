"""planact with one of its techniques for small models switched off. None is a setting, so each is patched out."""

from unittest.mock import patch

ABLATIONS = {
    "without_examples": patch("planact.models.transcript.examples_for", lambda mode: []),
    "without_checks": patch("planact.nodes.reason.claims_in", lambda text, known: {}),
    "without_opening_search": patch("planact.nodes.guidance.opening_search", lambda model: None),
    "without_reading": patch("planact.nodes.guidance._is_left_to_read", lambda model, search: False),
    "without_declining": patch("planact.nodes.guidance._declines", lambda model, decision: False),
}
