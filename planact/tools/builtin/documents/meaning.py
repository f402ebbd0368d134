"""What models add to a search: which passages are near the query in meaning, and which of a few answer it."""

import time
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from cachetools import LRUCache

from planact.errors import ToolError
from planact.text.meaning import EMBEDDER, missing
from planact.tools.base import Embed, ToolContext
from planact.tools.builtin.documents.gist import gist
from planact.tools.builtin.documents.index import Entry, Index

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

_BATCH = 16
_SECONDS = 10
"""What one search may spend on new passages. The next goes on from there."""
_MOST_WAITING = 3000
"""More would slow down many searches, and are left to `planact setup`."""

_told = LRUCache[tuple[object, ...], bool](1000)


class Meaning:
    """A model that is missing or fails adds nothing, and the user is told."""

    def __init__(self, context: ToolContext) -> None:
        settings = context.settings
        self._context = context
        self._is_installed = settings.search_by_meaning and not missing(settings.search_models)
        self._model = settings.embedding_model or EMBEDDER
        self._embed: Embed | None = None
        if settings.search_by_meaning and settings.embedding_model and context.embed:
            self._embed = context.embed
        elif self._is_installed and not settings.embedding_model:
            from planact.text.meaning.encoders import embed

            self._embed = partial(embed, settings.search_models)
        elif settings.search_by_meaning and not settings.embedding_model:
            self._tell("Searching by words alone. To search by meaning too, run `planact setup`.")

    def nearness(self, index: Index, query: str) -> dict[int, float]:
        """The cosine between the query and each passage that has a vector."""
        if self._embed is None:
            return {}
        import numpy as np

        try:
            self.embed_new(index, _SECONDS, _MOST_WAITING)
            [wanted] = _unit(self._embed([query]))
        except ToolError as error:
            self._tell(f"Searching by words alone, since {self._model} gave no embeddings. {error}")
            return {}
        stored = index.vectors(self._model, wanted.nbytes)
        return {id_: float(wanted.dot(np.frombuffer(vector, np.float32))) for id_, vector in stored}

    def relevance(self, query: str, entries: list[Entry]) -> dict[int, float]:
        """The log odds that each passage answers the query."""
        if not self._is_installed:
            return {}
        from planact.text.meaning.encoders import relevance

        texts = [gist(entry.labelled, query) for entry in entries]
        try:
            odds = relevance(self._context.settings.search_models, query, texts)
        except ToolError as error:
            self._tell(f"The passages are ranked less well. {error}")
            return {}
        return {entry.id: each for entry, each in zip(entries, odds, strict=True)}

    def embed_new(self, index: Index, seconds: float = inf, most: float = inf) -> None:
        """Give vectors to the passages that have none, unless there are more than `most`."""
        if self._embed is None:
            return
        waiting, done, end = index.without_vectors(self._model), 0, time.monotonic() + seconds
        while done < len(waiting) <= most and time.monotonic() < end:
            batch = waiting[done : done + _BATCH]
            vectors = _unit(self._embed([entry.labelled for entry in index.entries(batch)]))
            index.put_vectors(self._model, zip(batch, (vector.tobytes() for vector in vectors), strict=True))
            done += len(batch)
            self._context.progress("Embedding passages", done, len(waiting))
        if done < len(waiting):
            self._tell("Part of this folder is still found only by its words. `planact setup --docs` finishes it.")

    def _tell(self, text: str) -> None:
        """Once for each folder, however many searches the process makes."""
        key = (self._context.settings.home, self._context.settings.docs, text)
        if key not in _told:
            _told[key] = True
            self._context.notify(text)


def _unit(vectors: list[list[float]]) -> "NDArray[float32]":
    import numpy as np

    array = np.array(vectors, np.float32)
    array /= np.maximum(np.linalg.norm(array, axis=1, keepdims=True), 1e-9)
    return array
