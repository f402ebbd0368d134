"""Questions in other words than their documents use: how often a search's passages hold the answer.

It compares keywords alone with keywords and the `embedding_model` that is set. The questions are model-written.
"""

import json
from functools import partial
from pathlib import Path

from planact.models.embeddings import embed
from planact.settings.loading import load_settings
from planact.tools.base import ToolContext
from planact.tools.catalog import builtin

ROOT = Path(__file__).parents[1]


def finds(row, settings):
    settings = settings.model_copy(update={"docs": ROOT / row["folder"]})
    context = ToolContext(settings, hits=3, focus=True, quotes_rows=False, embed=partial(embed, settings))
    found = builtin("search_documents").run({"query": row["question"]}, context)
    return any(row["passage"] in source.quote for source in found.sources)


def main():
    rows = list(map(json.loads, (ROOT / "benchmarks/worlds/rewording.jsonl").read_bytes().splitlines()))
    settings = load_settings({})
    if settings.embedding_model:
        # A search would fall back on keywords, and their figure would stand under the model's name.
        embed(settings, ["test"])
    for model in dict.fromkeys([None, settings.embedding_model]):
        right = sum(finds(row, settings.model_copy(update={"embedding_model": model})) for row in rows)
        print(f"{model or 'Keywords alone'}: {right} of {len(rows)}")


if __name__ == "__main__":
    main()
