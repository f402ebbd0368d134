"""A note as a new Word file."""

import io
import re

_HEADING = re.compile(r"(#{1,6}) +(.*)")
_ITEM = re.compile(r" *[-*•] +(.*)")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def as_word(text: str) -> bytes:
    """Each line is a paragraph. Markdown's headings, bullets and bold become Word's own."""
    from docx import Document

    document, data = Document(), io.BytesIO()
    document.core_properties.author = document.core_properties.comments = ""
    for line in filter(str.strip, _NOT_IN_XML.sub("", text).splitlines()):
        style = None
        if heading := _HEADING.fullmatch(line):
            style, line = f"Heading {len(heading[1])}", heading[2]
        elif item := _ITEM.fullmatch(line):
            style, line = "List Bullet", item[1]
        paragraph = document.add_paragraph(style=style)
        for at, piece in enumerate(re.split(r"\*\*(\S.*?)\*\*", line)):
            paragraph.add_run(piece, "Strong" if at % 2 else None)
    document.save(data)
    return data.getvalue()
