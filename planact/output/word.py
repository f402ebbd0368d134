"""A result as a Word file."""

from io import BytesIO
from urllib.parse import quote

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Emu, Pt
from docx.text.paragraph import Paragraph
from docx.text.run import Run
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from rich.cells import cell_len

from planact.output.document import Document, Entry, Figure, compose
from planact.output.word_styles import INDENT, TEXT_WIDTH, blank_report, element
from planact.result import Result

_ALIGNMENTS = {"text-align:right": WD_ALIGN_PARAGRAPH.RIGHT, "text-align:center": WD_ALIGN_PARAGRAPH.CENTER}
_DEEPEST_INDENT = 8
_MOST_COLUMNS = 63  # Word does not open a file with a wider table.


def to_word(result: Result, name: str) -> bytes:
    return _Writer(compose(result, name)).write()


class _Writer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._file = blank_report(document.title, document.language)
        # python-docx would search all styles again for each paragraph and run.
        self._styles = {style.name: style.style_id for style in self._file.styles}
        self._after_table = False

    def write(self) -> bytes:
        for node in SyntaxTreeNode(self._document.tokens).children:
            self._block(node)
        if self._document.sources:
            self._paragraph(f"Heading {self._document.section_level}").add_run(self._document.sources_heading)
        for entry in self._document.sources:
            self._source(entry)
        content = BytesIO()
        self._file.save(content)
        return content.getvalue()

    def _block(self, node: SyntaxTreeNode, style: str = "Normal", depth: int = 0) -> None:
        match node.type:
            case "heading":
                self._inline(self._paragraph(f"Heading {node.tag[1]}"), node)
            case "paragraph":
                self._inline(self._paragraph(style, depth), node)
            case "bullet_list" | "ordered_list":
                self._list(node, depth)
            case "blockquote":
                for child in node.children:
                    self._block(child, "Quote", depth)
            case "fence" | "code_block":
                self._paragraph("Code", depth).add_run(node.content.rstrip("\n"))
            case "table":
                self._table(node)
            case "figure":
                self._figure(node.meta["figure"])

    def _paragraph(self, style: str, depth: int = 0) -> Paragraph:
        paragraph = self._file.add_paragraph()
        paragraph._p.style = self._styles[style]
        if depth:
            paragraph.paragraph_format.left_indent = Emu(INDENT * min(depth, _DEEPEST_INDENT))
        # A table has no margin of its own.
        if self._after_table and not style.startswith("Heading"):
            paragraph.paragraph_format.space_before = Pt(12)
        self._after_table = False
        return paragraph

    def _inline(self, paragraph: Paragraph, node: SyntaxTreeNode) -> None:
        opened = {"strong": 0, "em": 0, "s": 0}
        link = None
        for token in _tokens_in(node):
            if token.tag in opened:
                opened[token.tag] += token.nesting
            elif token.tag == "a":
                link = self._link(paragraph, str(token.attrs["href"])) if token.nesting > 0 else None
            elif token.tag == "br":
                paragraph.add_run().add_break()
            elif token.type == "marker":
                self._marker(paragraph, int(token.content))
            elif token.content:
                style = "Hyperlink" if link is not None else "Inline Code" if token.tag == "code" else None
                font = self._run(paragraph, token.content, style, link).font
                font.bold, font.italic, font.strike = (count > 0 or None for count in opened.values())

    def _run(self, paragraph: Paragraph, text: str, style: str | None, link: BaseOxmlElement | None) -> Run:
        run = paragraph.add_run(text)
        if style:
            run._r.style = self._styles[style]
        if link is not None:
            link.append(run._r)
        return run

    def _link(self, paragraph: Paragraph, address: str) -> BaseOxmlElement:
        link = element("hyperlink")
        target = quote(address, safe="%/:?#[]@!$&'()*+,;=")
        link.set(qn("r:id"), self._file.part.relate_to(target, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
        paragraph._p.append(link)
        return link

    def _marker(self, paragraph: Paragraph, n: int) -> None:
        link = element("hyperlink", anchor=f"source_{n}")
        paragraph._p.append(link)
        self._run(paragraph, f"[{n}]", "Marker", link)

    def _list(self, node: SyntaxTreeNode, depth: int) -> None:
        style = "List Number" if node.type == "ordered_list" else "List Bullet"
        numbering = self._numbering(style, int(node.attrs.get("start", 1)))
        for item in node.children:
            paragraph, blocks = self._paragraph(style, depth + 1), list(item.children)
            paragraph.paragraph_format.first_line_indent = Emu(-INDENT)
            paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = numbering
            if blocks and blocks[0].type == "paragraph":
                self._inline(paragraph, blocks.pop(0))
            for block in blocks:
                self._block(block, depth=depth + 1)

    def _numbering(self, style: str, start: int) -> int:
        """Each list needs its own, or Word counts on from the list before."""
        definitions = self._file.part.numbering_part.element
        shared = definitions.num_having_numId(self._file.styles[style].element.pPr.numPr.numId.val)
        own = definitions.add_num(shared.abstractNumId.val)
        own.add_lvlOverride(0).add_startOverride(start)
        return int(own.numId)

    def _table(self, node: SyntaxTreeNode) -> None:
        rows = [row.children for part in node.children for row in part.children]
        for start in range(0, len(rows[0]), _MOST_COLUMNS):
            self._grid([row[start : start + _MOST_COLUMNS] for row in rows])

    def _grid(self, rows: list[list[SyntaxTreeNode]]) -> None:
        if self._after_table:
            self._paragraph("Normal")  # Word joins tables that touch.
        table = self._file.add_table(0, len(rows[0]), "Report Table")
        table.autofit = False
        shares = [_share(column) for column in zip(*rows, strict=True)]
        for column, share in zip(table.columns, shares, strict=True):
            column.width = Emu(int(TEXT_WIDTH * share / sum(shares)))
        for at, nodes in enumerate(rows):
            row = table.add_row()
            row._tr.get_or_add_trPr().extend([element("cantSplit"), *([] if at else [element("tblHeader")])])
            for cell, content in zip(row.cells, nodes, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph._p.style = self._styles["Table Text" if at else "Table Heading"]
                paragraph.alignment = _ALIGNMENTS.get(str(content.attrs.get("style")))
                self._inline(paragraph, content)
        self._after_table = True

    def _figure(self, figure: Figure) -> None:
        picture = self._paragraph("Figure").add_run().add_picture(BytesIO(figure.png), TEXT_WIDTH)
        picture._inline.docPr.set("descr", figure.description)
        picture._inline.attrib.update({"distL": "0", "distR": "0"})  # LibreOffice would push it into the margin.
        caption = self._paragraph("Caption")
        caption.add_run(f"{figure.caption} ")
        self._marker(caption, figure.source)

    def _source(self, entry: Entry) -> None:
        paragraph = self._paragraph("Source")
        paragraph._p.append(element("bookmarkStart", id=entry.n, name=f"source_{entry.n}"))
        paragraph.add_run(f"[{entry.n}]\t")
        paragraph._p.append(element("bookmarkEnd", id=entry.n))
        paragraph.add_run(entry.title).bold = True
        if entry.location:
            paragraph.add_run(f", {entry.location}")
        if entry.address:
            paragraph.add_run(", " if entry.is_link else f", {entry.address}")
        if entry.is_link:
            self._run(paragraph, entry.address, "Hyperlink", self._link(paragraph, entry.address))
        if entry.passage:
            paragraph.paragraph_format.keep_with_next = True
            self._paragraph("Source Passage").add_run(entry.passage)


def _tokens_in(node: SyntaxTreeNode) -> list[Token]:
    return [token for inline in node.to_tokens() for token in inline.children or ()]


def _share(column: tuple[SyntaxTreeNode, ...]) -> float:
    """Of the table's width: room for the longest word, and more for long text."""
    texts = ["".join(token.content for token in _tokens_in(cell)) for cell in column]
    word = max((cell_len(word) for text in texts for word in text.split()), default=0)
    return 3 + max(min(word, 14), min(max(map(cell_len, texts)), 70) * 0.6)
