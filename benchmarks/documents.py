"""How `search_documents` scales from 1,000 files to 10,000: indexing, a query, and reopening an unchanged folder."""

import random
import sys
import tempfile
from itertools import accumulate, count, product
from pathlib import Path

from measure import best_times, timed, verdict

from planact.settings import Settings
from planact.tools.base import ToolContext
from planact.tools.builtin.documents import search_documents

FEW, MANY = 1000, 10_000
SYLLABLES = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou")]
ENGLISH = ["".join(parts) for parts in product(SYLLABLES[::2], repeat=3)][:30_000]
CHINESE = [chr(0x4E00 + n * 7 % 2999) + chr(0x4E00 + n * 13 % 2503) for n in range(30_000)]
# As in real text, a few words are in nearly every passage and most are in very few.
ZIPF = list(accumulate(1 / rank for rank in range(1, 30_001)))
QUERIES = {
    "rare words": [f"{ENGLISH[n]} {ENGLISH[n + 1]}" for n in range(2000, 2010)],
    "the commonest words": [f"{ENGLISH[n]} {ENGLISH[n + 1]}" for n in range(10)],
    "an English question": [" ".join(ENGLISH[n + rank] for rank in (0, 9, 40, 200, 900, 3000)) for n in range(10)],
    "a Chinese question": ["".join(CHINESE[n + rank] for rank in (0, 9, 40, 200, 900)) for n in range(10)],
}
RUNS = count()


def write_folder(folder, files):
    chance = random.Random(0)
    for n in range(files):
        words, space, stop = (CHINESE, "", "。") if n % 4 == 0 else (ENGLISH, " ", ". ")
        sentences = (space.join(chance.choices(words, cum_weights=ZIPF, k=15)) + stop for _ in range(12))
        path = folder / f"shelf {n // 100}" / f"{chance.choice(words)} {n}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(sentences), encoding="utf-8")


def searcher(settings, queries, run=None):
    """Without `run`, each use is the first search of a new run, which scans the folder."""

    def search():
        context = ToolContext(settings, run=run or str(next(RUNS)))
        assert all(search_documents(query, context).sources for query in queries)

    return search


def main():
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        for files in (FEW, MANY):
            write_folder(root / str(files), files)

        def settings(files, home="home"):
            return Settings(docs=root / str(files), home=root / home)

        # The first pass pays for the imports, and two more bracket the long one, so that other load falls on both.
        one = QUERIES["rare words"][:1]
        searcher(settings(FEW, "warm-up"), one)()
        before, many, after = (
            timed(searcher(chosen, one, "run")) for chosen in (settings(FEW), settings(MANY), settings(FEW, "again"))
        )
        few = (before + after) / 2
        print(f"indexing: {few:.2f} s and {many:.2f} s")
        rows = [(f"indexing {MANY:,} files over {FEW:,}", many / few, 12)]

        for kind, queries in QUERIES.items():
            small, large = best_times(*(searcher(settings(files), queries, "run") for files in (FEW, MANY)))
            print(f"{kind}: {small / len(queries) * 1000:.1f} ms and {large / len(queries) * 1000:.1f} ms")
            rows.append((f"a query in {MANY:,} files over {FEW:,}, {kind}", large / small, 3))

        small, large = best_times(*(searcher(settings(files), one) for files in (FEW, MANY)))
        print(f"reopening: {small * 1000:.0f} ms and {large * 1000:.0f} ms")
        rows.append((f"reopening {FEW:,} unchanged files over indexing them", small / few, 0.1))
        rows.append((f"reopening {MANY:,} unchanged files over indexing them", large / many, 0.1))
    return verdict(*rows)


if __name__ == "__main__":
    sys.exit(main())
