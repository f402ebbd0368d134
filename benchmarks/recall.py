"""How often the first three and the first four passages of `search_documents` hold what a question needs.

    python benchmarks/recall.py [SET.jsonl ...]

It asks the model-written questions of worlds/rewording.jsonl, and the offices' questions on one fact. Each row of a
further set has a `question`, `paragraphs` with a `title` and a `text`, and `supporting_titles`, as HotpotQA does.
"""

import json
import re
import runpy
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

from planact.models.embeddings import embed
from planact.settings.loading import load_settings
from planact.tools.base import ToolContext
from planact.tools.builtin.documents import index_documents, search_documents

ROOT = Path(__file__).parents[1]


def rows_of(path):
    return list(map(json.loads, path.read_bytes().splitlines()))


def reworded():
    """Each question with its folder, and a pattern for each passage that it needs."""
    for row in rows_of(ROOT / "benchmarks/worlds/rewording.jsonl"):
        yield ROOT / row["folder"], row["question"], [re.escape(row["passage"])]


def office_facts(root):
    for office in sorted((ROOT / "benchmarks/offices").glob("[a-z]*.py")):
        (folder := root / office.stem).mkdir()
        for task in runpy.run_path(str(office))["build"](folder):
            if task["kind"] == "fact":
                forms = task["answer"] if isinstance(task["answer"], list) else [task["answer"]]
                yield folder, task["say"][0], ["|".join(rf"(?<![\d.,]){re.escape(str(form))}(?!\d)" for form in forms)]


def pooled(path, root):
    """All of the set's paragraphs go into one folder, with a file for each title."""
    (folder := root / path.stem).mkdir()
    rows, files = rows_of(path), defaultdict(dict)
    for paragraph in (paragraph for row in rows for paragraph in row["paragraphs"]):
        files[file_name(paragraph["title"])][paragraph["text"]] = None
    for name, texts in files.items():
        (folder / name).write_text("\n\n".join(texts), encoding="utf-8")
    for row in rows:
        yield folder, row["question"], [rf"\A{re.escape(file_name(title))}\n" for title in row["supporting_titles"]]


def file_name(title):
    return f"{re.sub('[/:]', ' ', title).lstrip('.')}.txt"


def share_found(settings, hits, folder, question, patterns):
    settings = settings.model_copy(update={"docs": folder})
    # A search would go on without a model that is missing, and that figure would stand under the wrong name.
    context = ToolContext(settings, hits=hits, embed=partial(embed, settings), notify=sys.exit)
    index_documents(context)
    found = [f"{source.title}\n{source.quote}" for source in search_documents(question, context).sources]
    return mean(any(re.search(pattern, text) for text in found) for pattern in patterns)


def main():
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        sets = {"Other words": reworded(), "Offices": office_facts(root)}
        sets |= {path.stem: pooled(path, root) for path in map(Path, sys.argv[1:])}
        for name, questions in ((name, list(questions)) for name, questions in sets.items()):
            for way, by_meaning in (("words alone", False), ("meaning too", True)):
                settings = load_settings({}).model_copy(update={"home": root / "home", "search_by_meaning": by_meaning})
                three, four = (mean(share_found(settings, hits, *each) for each in questions) for hits in (3, 4))
                print(f"{name}, {len(questions)} questions, {way}: {three:.0%} in three, {four:.0%} in four")


if __name__ == "__main__":
    main()
