"""An empty Word file with a report's look. All of it is in styles, so that the reader can change it."""

from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor

from planact.text.language import Language

TEXT_WIDTH = Mm(160)
INDENT = Pt(21)

_NAVY, _QUIET, _BLUE = "1F3864", "5F6672", "3B63B8"
_LONGEST_TITLE = 255
# Size, colour, and the space before and after, in points.
_PARAGRAPHS = {
    "Normal": (10.5, None, 0, 7),
    "Heading 1": (20, _NAVY, 16, 8),
    "Heading 2": (14, _NAVY, 16, 5),
    "Heading 3": (11.5, _NAVY, 12, 4),
    "Caption": (9, _QUIET, 2, 12),
    "Quote": (10.5, _QUIET, 0, 7),
    "Code": (9, None, 0, 7),
    "Figure": (10.5, None, 10, 0),
    "Table Text": (9.5, None, 3, 3),
    "Table Heading": (9.5, _NAVY, 3, 3),
    "Source": (9.5, None, 6, 1),
    "Source Passage": (8.5, _QUIET, 0, 2),
}
_TABLE = f"""<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="ReportTable">
<w:name w:val="Report Table"/><w:basedOn w:val="TableNormal"/>
<w:tblPr><w:tblBorders>
<w:bottom w:val="single" w:sz="4" w:color="C9CED6"/><w:insideH w:val="single" w:sz="4" w:color="C9CED6"/>
</w:tblBorders></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr>
<w:tcBorders><w:bottom w:val="single" w:sz="8" w:color="{_NAVY}"/></w:tcBorders>
<w:shd w:val="clear" w:color="auto" w:fill="EEF2F8"/>
</w:tcPr></w:tblStylePr>
</w:style>"""


def element(tag: str, **attributes: object) -> BaseOxmlElement:
    """For what python-docx has no call for."""
    made = parse_xml(f"<w:{tag} {nsdecls('w')}/>")
    for name, value in attributes.items():
        made.set(qn(f"w:{name}"), str(value))
    return made


def blank_report(title: str, language: Language) -> Document:
    file = docx.Document()
    about = file.core_properties
    about.title, about.author, about.comments = title[:_LONGEST_TITLE], "", ""
    about.created = about.modified = datetime.now(UTC)
    for setting in file.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        setting.set(qn("w:val"), "15")
    _set_page(file)
    _set_fonts(file, language)
    _set_styles(file)
    return file


def _set_page(file: Document) -> None:
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    number = element("fldSimple", instr="PAGE")
    number.append(footer.add_run("1").element)
    footer._p.append(number)


def _set_fonts(file: Document, language: Language) -> None:
    """The template's theme has no Chinese font, and Word would take a Japanese one."""
    styles = file.styles.element
    for fonts in styles.xpath("//w:rFonts"):
        chosen = element("rFonts", ascii="Calibri", hAnsi="Calibri", cs="Calibri", eastAsia="Microsoft YaHei")
        fonts.getparent().replace(fonts, chosen)
    for languages in styles.xpath("//w:docDefaults//w:lang"):
        languages.set(qn("w:eastAsia"), "zh-CN")
    file.core_properties.language = "zh-CN" if language == "zh" else "en"


def _set_styles(file: Document) -> None:
    styles = file.styles
    for name, (size, colour, before, after) in _PARAGRAPHS.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        style.font.size, style.font.color.rgb = Pt(size), colour and RGBColor.from_string(colour)
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)
        style.paragraph_format.line_spacing = 1.15 if name == "Normal" else 1.0
    styles["Caption"].font.bold, styles["Table Heading"].font.bold = False, True
    for name in ("Figure", "Table Heading"):
        styles[name].paragraph_format.keep_with_next = True
    for name in ("Quote", "Code", "Source", "Source Passage"):
        styles[name].paragraph_format.left_indent = INDENT
    styles["Source"].paragraph_format.first_line_indent = -INDENT
    for name in ("Hyperlink", "Marker", "Inline Code"):
        styles.add_style(name, WD_STYLE_TYPE.CHARACTER, builtin=name == "Hyperlink")
    styles["Hyperlink"].font.color.rgb = styles["Marker"].font.color.rgb = RGBColor.from_string(_BLUE)
    styles["Hyperlink"].font.underline = styles["Marker"].font.superscript = True
    styles["Code"].font.name = styles["Inline Code"].font.name = "Consolas"
    styles.element.append(parse_xml(_TABLE))
