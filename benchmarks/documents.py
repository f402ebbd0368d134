"""What `search_documents` costs on 20,000 small files, in CPU seconds, beside SQLite's FTS5 on the same files.

It searches by words alone, and then by meaning too if `planact setup` has fetched the models.
"""

import random
import resource
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import accumulate, count, product
from pathlib import Path

from measure import cpu_clock, timed, verdict

from planact.settings import Settings
from planact.text.meaning import missing
from planact.tools.base import ToolContext
from planact.tools.builtin.documents import search_documents

FILES = int(sys.argv[1]) if sys.argv[1:] else 20_000
SYLLABLES = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou")]
WORDS = random.Random(0).sample(["".join(parts) for parts in product(SYLLABLES, repeat=3)], 30_000)
# As in real text, a few words are in nearly every passage and most are in very few.
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
RUNS = count()


def write_folder(folder, files):
    """Each file has 100 words."""
    chance = random.Random(0)
    for n in range(files):
        sentences = (" ".join(chance.choices(WORDS, cum_weights=ZIPF, k=10)) + ". " for _ in range(10))
        path = folder / f"shelf {n // 100}" / f"{chance.choice(WORDS)} {n}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(sentences), encoding="utf-8")


def cpu_seconds(work, *args):
    return timed(lambda: work(*args), cpu_clock)


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def index_with_fts5(folder, database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE VIRTUAL TABLE files USING fts5 (path, text)")
        texts = ((str(path), path.read_text(encoding="utf-8")) for path in folder.rglob("*.txt"))
        connection.executemany("INSERT INTO files VALUES (?, ?)", texts)


def ask(settings):
    """A new question in a new run, which checks the folder for changes."""
    run = next(RUNS)
    question = " ".join(WORDS[run + rank] for rank in (0, 9, 40, 200, 900, 3000))
    assert search_documents(question, ToolContext(settings, run=str(run))).sources


def main():
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        write_folder(root / "few", FILES // 10)
        write_folder(root / "many", FILES)
        by_words = Settings(docs=root / "many", home=root / "home", search_by_meaning=False)
        # This pays for the imports.
        ask(by_words.model_copy(update={"docs": root / "few"}))
        small = peak_mb()

        first = cpu_seconds(ask, by_words)
        second = min(cpu_seconds(ask, by_words) for _ in range(3))
        large = peak_mb()
        baseline = cpu_seconds(index_with_fts5, root / "many", root / "baseline.sqlite")
        print(f"FTS5: {baseline:.2f} s. By words, the first question: {first:.2f} s, and a second: {second:.2f} s.")
        print(f"Peak memory: {small:.0f} MB with {FILES // 10:,} files, {large:.0f} MB with {FILES:,}.")
        rows = [
            (f"indexing {FILES:,} files over FTS5's", first / baseline, 6),
            ("a second question by words over FTS5's indexing", second / baseline, 0.4),
            ("ten times the files, peak memory", large / small, 12),
        ]
        if not missing(by_words.search_models):
            by_meaning = by_words.model_copy(update={"search_by_meaning": True})
            loading, *later = (cpu_seconds(ask, by_meaning) for _ in range(4))
            print(f"With the models, a question: {min(later):.2f} s, and the one that loads them: {loading:.2f} s.")
            rows.append(("a second question with the models over FTS5's indexing", min(later) / baseline, 0.4))
    return verdict(*rows)


if __name__ == "__main__":
    sys.exit(main())
