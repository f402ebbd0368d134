"""Finding the passage that is nearest to a query in meaning, whatever its words."""

import time
from itertools import islice

import numpy as np

from planact.deadline import check_cancelled
from planact.errors import ToolError
from planact.tools.base import Embed, ToolContext
from planact.tools.builtin.documents.cutting import has_rows
from planact.tools.builtin.documents.index import Entry, Index

_BATCH = 16
_SECONDS = 60
"""What one search may spend on new passages. The next goes on from there."""


def with_nearest(hits: list[Entry], index: Index, query: str, context: ToolContext) -> list[Entry]:
    """The nearest passage joins the keyword hits, behind the best. If the model fails, they stand alone."""
    if not (context.embed and (model := context.settings.embedding_model)):
        return hits
    try:
        _embed_new(index, model, context.embed, context)
        [wanted] = np.array(context.embed([query]), np.float32)
    except ToolError as error:
        context.notify(f"Searched by keywords alone, since {model} gave no embeddings. {error}")
        return hits
    # Ollama's vectors have length 1, so their product is the cosine.
    likeness = {id_: np.frombuffer(vector, np.float32) @ wanted for id_, vector in index.vectors(model, wanted.nbytes)}
    nearest = index.entries(sorted(likeness, key=likeness.__getitem__)[-1:])
    return hits if set(nearest) <= set(hits) else [*hits[:1], *nearest, *hits[1:]]


def _embed_new(index: Index, model: str, embed: Embed, context: ToolContext) -> None:
    """A table's rows are left to sql."""
    waiting = [id_ for id_, location in index.without_vectors(model) if not has_rows(location)]
    ids, done, end = iter(waiting), 0, time.monotonic() + _SECONDS
    while time.monotonic() < end and (batch := index.entries(islice(ids, _BATCH))):
        check_cancelled()
        vectors = np.array(embed([entry.text for entry in batch]), np.float32)
        index.put_vectors(model, [(entry.id, vector.tobytes()) for entry, vector in zip(batch, vectors, strict=True)])
        done += len(batch)
        context.progress("Embedding passages", done, len(waiting))
    if done < len(waiting):
        context.notify(f"{len(waiting) - done} passages are still found by keywords alone. Later searches embed them.")
