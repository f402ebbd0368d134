"""Is a file that is cut short, encrypted or far past a limit refused quickly? Run: python benchmarks/refusals.py

Each file is read in a forked process, which is killed at a cap on processor time and cannot pass a cap on memory.
"""

import io
import os
import resource
import sys
import time
import zipfile
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from planact.errors import ToolError
from planact.formats import limits, read_sections
from tests.formats.samples import compound, docx, epub, mail, odt, outlook, paragraph, pdf, pptx, rtf, shape, unzipped

MAX_SECONDS = 5
MAX_EXTRA_BYTES = 512 * limits.MB
TEXT = "Roses need six hours of sun each day. " * 200
GOOD = {
    "docx": docx(paragraph(TEXT)),
    "pptx": pptx(shape(TEXT)),
    "odt": odt(f"<text:p>{TEXT}</text:p>"),
    "epub": epub(f"<p>{TEXT}</p>"),
    "rtf": rtf(TEXT),
    "eml": bytes(mail(TEXT, files={"a.pdf": pdf(TEXT)})),
    "msg": outlook("Roses", TEXT),
}
MAIL = b"From: shop@example.com\nMIME-Version: 1.0\n"


def bomb(kind):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in unzipped(GOOD[kind]).items():
            archive.writestr(name, part)
        with archive.open("more.xml", "w") as part:
            for _ in range(5 * limits.MAX_MARKUP_BYTES // limits.MB):
                part.write(b" " * limits.MB)
    return buffer.getvalue()


def repeated_cells(rows):
    cell = '<table:table-cell table:number-columns-repeated="1000"><text:p>a</text:p></table:table-cell>'
    return odt(
        f'<table:table><table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row></table:table>'
    )


def cases():
    for kind, data in GOOD.items():
        yield f"{kind}, cut short", kind, data[: len(data) // 2], "cut short"
    yield "pptx, encrypted", "pptx", compound({"EncryptedPackage": b"a"}), "encrypted"
    yield "odt, encrypted", "odt", odt("", files={"META-INF/manifest.xml": "<encryption-data/>"}), "encrypted"
    locks = {"META-INF/encryption.xml": '<CipherReference URI="text/part%209.xhtml"/>'}
    yield "epub, encrypted", "epub", epub("a", files=locks), "encrypted"
    yield "eml, encrypted", "eml", MAIL + b"Content-Type: application/pkcs7-mime\n\na", "encrypted"
    yield "msg, encrypted", "msg", outlook("a", "", kind="IPM.Note.SMIME"), "encrypted"
    for kind in ("pptx", "odt", "epub"):
        yield f"{kind}, zip bomb", kind, bomb(kind), "too large"
    tags = 5 * limits.MAX_MARKUP_TAGS
    yield "odt, tags", "odt", odt("<a/>" * tags), "too large"
    yield "odt, repeated cells", "odt", repeated_cells(5 * limits.MAX_TABLE_CELLS // 1000), "too large"
    wide = '<table><tr><td colspan="1000" rowspan="500">a</td></tr></table>'
    yield "epub, merged cells", "epub", epub(wide * 5), "too large"
    merged = f'<w:tr><w:tc><w:tcPr><w:gridSpan w:val="500"/></w:tcPr>{paragraph("a")}</w:tc></w:tr>'
    yield "docx, merged cells", "docx", docx(f"<w:tbl>{merged * 5000}</w:tbl>"), "too large"
    yield "pptx, slides", "pptx", pptx(*[""] * 3 * limits.MAX_PAGES), "too large"
    yield "rtf, tags", "rtf", rtf(r"\par" * tags), "too large"
    yield "eml, lines", "eml", MAIL + b"\n" * 5 * limits.MAX_MAIL_LINES, "too large"
    yield "eml, parts", "eml", (MAIL + b"Content-Type: message/rfc822\n\n") * 5 * limits.MAX_MAIL_PARTS, "too large"
    yield "msg, size", "msg", GOOD["msg"] + bytes(2 * limits.MAX_FILE_BYTES), "too large"


def probe(label, kind, data, cause):
    memory = psutil.Process().memory_info().vms + MAX_EXTRA_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))
    try:
        read_sections(data, f"a.{kind}")
        outcome = "It was read."
    except (ToolError, MemoryError) as error:
        outcome = str(error) or "It ran out of memory."
    print(f"{label:22} {time.process_time():5.2f} s  {outcome}", flush=True)
    return cause in outcome


def main():
    for kind, data in GOOD.items():
        assert read_sections(data, f"a.{kind}")[1]
    missed = []
    for case in cases():
        if not (child := os.fork()):
            os._exit(not probe(*case))
        if os.waitpid(child, 0)[1]:
            missed.append(case[0])
    print(f"Missed: {'; '.join(missed)}" if missed else "Each was refused with its cause, within the caps.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
