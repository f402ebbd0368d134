"""Small files of each format, built by code."""

import io
import struct
import zipfile
import zlib
from email.message import EmailMessage

from planact.formats import read_sections

PICTURE = b"BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI"
_BOLD = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>"
OPEN_XML = "http://schemas.openxmlformats.org"
LINKS = f"{OPEN_XML}/officeDocument/2006/relationships"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def text_of(data, name, **options):
    return "\n".join(section.text for section in read_sections(data, name, **options)[1])


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pdf(*pages, trailer="", annotations=(), keys=b"", font=b"", objects=()):
    """A page is its text, or the bytes of its drawing commands. The annotations are on every page."""
    first = 4 + len(annotations) + len(objects)
    kids = " ".join(f"{first + 2 * n} 0 R" for n in range(len(pages)))
    listed = " ".join(f"{n} 0 R" for n in range(4, 4 + len(annotations)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{f'/AcroForm<</Fields[{listed}]>>' if listed else ''}>>".encode(),
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica%s>>" % font,
        *(f"<</Type/Annot{annotation}>>".encode() for annotation in annotations),
        *objects,
    ]
    for page in pages:
        stream = zlib.compress(page if isinstance(page, bytes) else f"BT /F 12 Tf 50 700 Td ({page}) Tj ET".encode())
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R/B %s>>>>"
            b"/Annots[%s]/Contents %d 0 R%s>>" % (_BOLD, listed.encode(), len(objects) + 2, keys),
            b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def links(*targets):
    inner = "".join(
        f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(targets)
    )
    return f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">{inner}</Relationships>'


def strict(data):
    """The same Word or PowerPoint file as Strict Open XML."""
    parts = unzipped(data)
    for kind in ("wordprocessingml", "presentationml", "drawingml", "officeDocument"):
        old, new = f"{OPEN_XML}/{kind}/2006/".encode(), f"http://purl.oclc.org/ooxml/{kind}/".encode()
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def docx(body, prologue="", files=None, **others):
    def part(root, content):
        spaces = f'xmlns:w="{OPEN_XML}/wordprocessingml/2006/main" xmlns:m="{OPEN_XML}/officeDocument/2006/math"'
        return f"<w:{root} {spaces}>{content}</w:{root}>"

    return zipped(
        {
            "_rels/.rels": links(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": links(*((name, f"{name}.xml") for name in others)),
            "word/document.xml": prologue + part("document", f"<w:body>{body}</w:body>"),
            **{f"word/{name}.xml": part(name, content) for name, content in others.items()},
            **(files or {}),
        }
    )


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{run(text)}</w:p>"


def table(*rows):
    """A cell that is None is merged with the one above."""

    def cell(text):
        return f"<w:tc>{'<w:tcPr><w:vMerge/></w:tcPr><w:p/>' if text is None else paragraph(text)}</w:tc>"

    return f"<w:tbl>{''.join('<w:tr>' + ''.join(map(cell, row)) + '</w:tr>' for row in rows)}</w:tbl>"


def shape(*runs):
    """Each run is its text, or its text and its attributes."""
    pairs = (item if isinstance(item, tuple) else (item, "") for item in runs)
    inner = "".join(f"<a:r><a:rPr {style}/><a:t>{text}</a:t></a:r>" for text, style in pairs)
    return f"<p:sp><p:txBody><a:p>{inner}</a:p></p:txBody></p:sp>"


def pptx(*slides, notes=None):
    """The slides' files are numbered backwards, as they are once slides have been moved."""
    spaces = f'xmlns:p="{OPEN_XML}/presentationml/2006/main" xmlns:a="{OPEN_XML}/drawingml/2006/main" xmlns:r="{LINKS}"'
    files = [f"slide{len(slides) - n}.xml" for n in range(len(slides))]
    listed = "".join(f'<p:sldId id="{256 + n}" r:id="r{n}"/>' for n in range(len(slides)))
    parts = {
        "_rels/.rels": links(("officeDocument", "ppt/presentation.xml")),
        "ppt/presentation.xml": f"<p:presentation {spaces}><p:sldIdLst>{listed}</p:sldIdLst></p:presentation>",
        "ppt/_rels/presentation.xml.rels": links(*(("slide", f"slides/{file}") for file in files)),
    }
    for number, (file, shapes) in enumerate(zip(files, slides, strict=True), 1):
        parts[f"ppt/slides/{file}"] = f"<p:sld {spaces}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>"
        if note := (notes or {}).get(number):
            parts[f"ppt/slides/_rels/{file}.rels"] = links(("notesSlide", f"../notes/{file}"))
            parts[f"ppt/notes/{file}"] = (
                f"<p:notes {spaces}><p:cSld><p:spTree>{shape(note)}</p:spTree></p:cSld></p:notes>"
            )
    return zipped(parts)


def odt(body, styles="", files=None):
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "text", "table", "style"))
    content = (
        f'<office:document-content {spaces} xmlns:draw="{ODF}:drawing:1.0" xmlns:xlink="http://www.w3.org/1999/xlink">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content, **(files or {})})


def epub(*chapters, files=None):
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="part%20{9 - n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="text/book.opf"/></rootfiles></container>',
            "text/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            '<metadata><title xmlns="http://purl.org/dc/elements/1.1/">Roses</title></metadata>'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{
                f"text/part {9 - n}.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{text}</body></html>'
                for n, text in enumerate(chapters)
            },
            **(files or {}),
        }
    )


def rtf(body):
    return rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}{\f1\fcharset134 SimSun;}}\pard %s\par}" % body.encode()


def mail(body="See the files.", subject="Lease", files=None, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "shop@example.com", subject
    message.set_content(body, **options)
    for name, data in (files or {}).items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def compound(tree):
    """An OLE compound file. A dict is a folder, and bytes are a stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    entries, small, small_chain, sectors, chain = [], bytearray(), [], bytearray(), []

    def store(data, into, links, size):
        first, count = len(links), -(-len(data) // size)
        into += data.ljust(count * size, b"\0")
        links += [*range(first + 1, first + count), end][:count]
        return first if count else end

    def add(name, content):
        entries.append(entry := {"name": name, "kind": 1, "next": free, "child": free, "start": 0, "size": 0})
        at = len(entries) - 1
        if isinstance(content, bytes):
            place = (small, small_chain, 64) if len(content) < 4096 else (sectors, chain, 512)
            entry.update(kind=2, start=store(content, *place), size=len(content))
            return at
        for child in sorted(content, key=lambda name: (len(name), name.upper()), reverse=True):
            added = add(child, content[child])
            entries[added]["next"], entry["child"] = entry["child"], added
        return at

    def numbers(values, count):
        return struct.pack(f"<{count}I", *values, *[free] * (count - len(values)))

    def record(name, kind, next, child, start, size):
        return struct.pack(
            "<64sHBB3I36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, next, child, start, size
        )

    add("Root Entry", tree)
    entries[0].update(kind=5, start=store(bytes(small), sectors, chain, 512), size=len(small))
    index = store(numbers(small_chain, 128), sectors, chain, 512)
    directory = store(b"".join(record(**entry) for entry in entries), sectors, chain, 512)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x8I", 62, 3, 0xFFFE, 9, 6, 1, directory, 0, 4096, index, 1, end, 0
    )
    return header + numbers([len(chain)], 109) + bytes(sectors) + numbers([*chain, 0xFFFFFFFD], 128)


def outlook(subject, body, files=None, kind="IPM.Note"):
    def folder(header, properties):
        streams, listing = {}, bytes(header)
        for number, value in properties.items():
            form, data = (0x102, value) if isinstance(value, bytes) else (0x1F, value.encode("utf-16-le"))
            streams[f"__substg1.0_{number:04X}{form:04X}"] = data
            listing += struct.pack("<HHII4x", form, number, 6, len(data))
        return streams | {"__properties_version1.0": listing}

    attached = {
        f"__attach_version1.0_#{n:08X}": folder(8, {0x3707: name, 0x3701: data})
        for n, (name, data) in enumerate((files or {}).items())
    }
    return compound(folder(32, {0x1A: kind, 0x37: subject, 0xC1F: "shop@example.com", 0x1000: body}) | attached)
