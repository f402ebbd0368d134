"""Writes the files of a clerical world. Not a world itself. Model-written; everything in it is invented.

A document is a list of blocks: a string is a paragraph, "# " starts a heading, and a list of rows is a table.
"""

import csv
from datetime import UTC, datetime, time
from email.message import EmailMessage
from email.utils import format_datetime

import docx
import openpyxl
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table


def placed(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def plain(blocks):
    def aligned(rows):
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    return "\n\n".join(b.removeprefix("# ") if isinstance(b, str) else aligned(b) for b in blocks) + "\n"


def write_pdf(path, blocks):
    styles, story = getSampleStyleSheet(), []
    for block in blocks:
        if isinstance(block, str):
            markup = block.removeprefix("# ").replace("&", "&amp;").replace("\n", "<br/>")
            story.append(Paragraph(markup, styles["Heading2" if block.startswith("# ") else "Normal"]))
        else:
            story.append(Table(block, hAlign="LEFT", style=[("RIGHTPADDING", (0, 0), (-1, -1), 24)]))
        story.append(Spacer(0, 10))
    SimpleDocTemplate(str(path), invariant=True).build(story)


def write_word(path, blocks):
    document = docx.Document()
    for block in blocks:
        if not isinstance(block, str):
            grid = document.add_table(len(block), len(block[0]), style="Table Grid")
            for down, row in enumerate(block):
                for across, text in enumerate(row):
                    grid.cell(down, across).text = text
        elif block.startswith("# "):
            document.add_heading(block[2:])
        else:
            document.add_paragraph(block)
    document.save(path)


def write(path, blocks, sender=None, to=None, subject=None, day=None):
    """The suffix chooses the format. Only an e-mail uses the sender, recipient, subject and day."""
    placed(path)
    if path.suffix == ".pdf":
        write_pdf(path, blocks)
    elif path.suffix == ".docx":
        write_word(path, blocks)
    elif path.suffix == ".eml":
        letter = EmailMessage()
        sent = format_datetime(datetime.combine(day, time(13, 42), UTC))
        for header, value in {"From": sender, "To": to, "Subject": subject, "Date": sent}.items():
            letter[header] = value
        letter.set_content(plain(blocks))
        path.write_bytes(bytes(letter))
    else:
        path.write_text(plain(blocks), encoding="utf-8")


def write_rows(path, rows, delimiter=","):
    """A workbook or a CSV file, by the suffix."""
    placed(path)
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as out:
            csv.writer(out, delimiter=delimiter).writerows(rows)
    else:
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(path)
