"""Word, PDF and Excel files for the offices, with the same bytes on every run."""

import io
import re
import zipfile
from xml.sax.saxutils import escape


def steady(office_file):
    """An Office file's bytes without the time at which it was saved."""
    raw, out = io.BytesIO(), io.BytesIO()
    office_file.save(raw)
    with zipfile.ZipFile(raw) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-\d\d-\d\dT[\d:.]+Z", b"2026-01-05T09:00:00Z", data)
            target.writestr(zipfile.ZipInfo(name, (2026, 1, 5, 9, 0, 0)), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def word(text):
    from docx import Document

    document = Document()
    for line in text.strip().splitlines():
        if line.startswith("#"):
            marks, title = line.split(" ", 1)
            document.add_heading(title, len(marks))
        else:
            document.add_paragraph(line)
    return steady(document)


def pdf(text):
    """A blank line starts a page, and a page's first line is its heading."""
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for page in text.split("\n\n"):
        for n, line in enumerate(page.splitlines()):
            story.append(Paragraph(escape(line), styles["BodyText" if n else "Heading1"]))
        story.append(PageBreak())
    SimpleDocTemplate(out, invariant=1).build(story[:-1])
    return out.getvalue()


def workbook(sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return steady(book)
