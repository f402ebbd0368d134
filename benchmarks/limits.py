"""Past each size limit, is the refusal quick and the memory flat? Run: python benchmarks/limits.py

Each file is read in a process of its own. Time is set against reading an ordinary 300-page PDF. Memory is the peak for
a file far past the limit over the peak for one just past it.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

from measure import best_times, verdict

from planact.errors import ToolError
from planact.formats import limits, read_sections
from planact.tools.workspace import read_bytes

BLANKS = b" " * limits.MB


def big_file(path, times):
    path.touch()
    os.truncate(path, int(limits.MAX_FILE_BYTES * times))


def zip_bomb(path, times):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(int(limits.MAX_UNPACKED_BYTES * times / limits.MB)):
            part.write(BLANKS)


def pdf(path, pages, stream):
    kids = b" ".join(b"%d 0 R" % (5 + page) for page in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, pages),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        *[b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents 4 0 R>>"] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    path.write_bytes(b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF")


def many_pages(path, times):
    lines = b"(Roses need six hours of sun each day, and a soil that drains well after rain.) '" * 45
    pdf(path, round(limits.MAX_PAGES * times), zlib.compress(b"BT /F 12 Tf 14 TL 50 750 Td %s ET" % lines))


def pdf_bomb(path, times):
    packer = zlib.compressobj(1)
    chunks = [packer.compress(BLANKS) for _ in range(int(limits.MAX_UNPACKED_BYTES * times / limits.MB))]
    pdf(path, 1, b"".join(chunks) + packer.flush())


def many_tags(path, times):
    path.write_bytes(b"<html>" + b"<p>a" * int(limits.MAX_HTML_TAGS * times))


def probe(path):
    errors = []

    def read():
        try:
            read_sections(read_bytes(path), path.name)
        except ToolError as error:
            errors.append(str(error))

    [seconds] = best_times(read, repeats=3)
    refused = any("too large" in error for error in errors)
    print(json.dumps([refused, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))


def measure(make, times):
    with tempfile.TemporaryDirectory() as folder:
        make(path := Path(folder, "sample"), times)
        refused, seconds, peak = json.loads(subprocess.check_output([sys.executable, __file__, path]))
    assert refused == (times > 1), f"{make.__name__} at {times} times the limit"
    return seconds, peak


def main():
    ordinary, _ = measure(many_pages, 0.1)
    print(f"An ordinary 300-page PDF is read in {ordinary:.2f} s")
    rows = []
    for make in (big_file, zip_bomb, many_pages, pdf_bomb, many_tags):
        (_, near), (seconds, far) = measure(make, 1.05), measure(make, 5)
        name = make.__name__.replace("_", " ")
        rows.append((f"{name}: refusal at 5x the limit / ordinary read", seconds / ordinary, 2))
        rows.append((f"{name}: peak memory at 5x / just past the limit", far / near, 1.25))
    return verdict(*rows)


if __name__ == "__main__":
    sys.exit(probe(Path(sys.argv[1])) if sys.argv[1:] else main())
