"""Preparing Word and PowerPoint files for the parser. Each function returns the title."""

import re
from copy import copy
from typing import Any

from lxml import etree

from planact.formats.limits import MAX_PAGES, too_large
from planact.formats.marks import LEVEL, LOWERED, RAISED, SECTION, numeral
from planact.formats.package import Package, add, attribute

_PROPERTIES = "docProps/core.xml"
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_SIGNS = {
    "noBreakHyphen": "-",
    "ptab": " ",
    **dict.fromkeys(["footnoteReference", "endnoteReference"], f"{LEVEL} (note {{}})"),
}
_EXTRAS = re.compile(r"word/(footnotes|endnotes|header|footer)\d*\.xml")
# The parser writes the numbers of these formats in plain digits.
_NUMERALS = {
    **dict.fromkeys(["chineseCounting", "chineseCountingThousand", "japaneseCounting"], "chinese"),
    **dict.fromkeys(["taiwaneseCounting", "taiwaneseCountingThousand"], "chinese"),
    **dict.fromkeys(["chineseLegalSimplified", "ideographLegalTraditional"], "financial"),
    **dict.fromkeys(["decimalEnclosedCircle", "decimalEnclosedCircleChinese"], "circled"),
    "ideographTraditional": "stems",
    "ideographZodiac": "branches",
    "decimalZero": "padded",
    "ordinal": "ordinal",
}


def prepare_docx(package: Package) -> str:
    main = _main_part(package, "word/document.xml")
    document = package.read(main)
    body = next(document.iter("{*}body"), document)
    # The parser reads no headers or footers, so they are moved to the end of the body, and the notes with them.
    for path in list(package.parts):
        if match := _EXTRAS.fullmatch(path):
            add(body, "p", "r", "t").text = SECTION + match[1]
            body.extend(_blocks(package.read(path)))
            del package.parts[path]
    _spell_out_signs(body)
    _part_at_tabs(body)
    _unwrap(body)
    for span in body.iter("{*}gridSpan", "{*}gridBefore", "{*}gridAfter"):
        package.count_cell(attribute(span, "val"))
    styles = package.read("word/styles.xml") if "word/styles.xml" in package.parts else ()
    _number_by_style(body, styles)
    _mark_shifted_runs(body, {attribute(style, "styleId"): _shift(style) for style in styles})
    _embolden_headers(body)
    package.write(main, document)
    if (path := "word/numbering.xml") in package.parts:
        package.write(path, _mark_numerals(package.read(path)))
    return _take_title(package)


def prepare_pptx(package: Package) -> str:
    main = _main_part(package, "ppt/presentation.xml")
    links = package.links(main)
    listed = package.read(main).findall("{*}sldIdLst/{*}sldId")
    if len(listed) > MAX_PAGES:
        raise too_large(package.name, f"{MAX_PAGES:,} slides")
    paths = [links[value][1] for slide in listed for key, value in slide.items() if key.endswith("}id")]
    if len(set(paths)) < len(paths):
        raise ValueError("A slide that is listed many times would multiply the file's size")
    for number, path in enumerate(paths, 1):
        slide = _mark_baselines(package.read(path))
        for cell in slide.iter("{*}tc"):
            package.count_cell(cell.get("gridSpan", ""), cell.get("rowSpan", ""))
        shapes = next(slide.iter("{*}spTree"), slide)
        shapes.insert(0, box := add(shapes, "sp"))
        add(add(box, "txBody"), "p", "r", "t", namespace=_DRAWING).text = f"{SECTION}slide {number}"
        package.write(path, slide)
        for kind, target in package.links(path).values():
            if kind in ("notesSlide", "chart", "diagramData"):
                package.write(target, _mark_baselines(package.read(target)))
    return _take_title(package)


def _main_part(package: Package, usual: str) -> str:
    return next((path for kind, path in package.links("").values() if kind == "officeDocument"), usual)


def _take_title(package: Package) -> str:
    """Left in the package, it would be written as the text's first line."""
    title = package.title(_PROPERTIES)
    package.parts.pop(_PROPERTIES, None)
    return title


def _blocks(part: Any) -> list[Any]:
    """What a header, a footer or a list of notes holds."""
    # A picture's link holds only within its own part.
    etree.strip_elements(part, "{*}blip", "{*}imagedata")
    if not (notes := list(part.iter("{*}footnote", "{*}endnote"))):
        return list(part)
    for note in notes:
        if (text := note.find(".//{*}t")) is not None:
            text.text = f"(note {attribute(note, 'id')}) {(text.text or '').lstrip()}"
            text.set(_SPACE, "preserve")
    return [block for note in notes for block in note]


def _part_at_tabs(body: Any) -> None:
    """The parser makes a tab a space, and a count and a price would then read as one figure: 2 150,00."""
    for paragraph in {run.getparent() for run in body.iter("{*}r") if run.find("{*}tab") is not None}:
        before, tab = "", None
        for each in paragraph.iterfind("{*}r/*"):
            if (name := etree.QName(each).localname) == "tab":
                tab = each
            elif name == "t" and (text := (each.text or "").strip()):
                if tab is not None and before[-1:].isdigit() and text[0].isdigit():
                    tab.tag, tab.text = each.tag, " | "
                    tab.set(_SPACE, "preserve")
                before, tab = text, None


def _spell_out_signs(body: Any) -> None:
    """The parser would drop these, and join the words or digits on either side."""
    for sign in list(body.iter(*(f"{{*}}{tag}" for tag in _SIGNS))):
        namespace, _, tag = sign.tag.rpartition("}")
        sign.tag, sign.text = f"{namespace}}}t", _SIGNS[tag].format(attribute(sign, "id"))
        sign.set(_SPACE, "preserve")


def _unwrap(body: Any) -> None:
    """The parser would skip wrapped rows and paragraphs, and characters that have a phonetic guide."""
    for deletion in body.findall(".//{*}tr/{*}trPr/{*}del"):
        deletion.getparent().getparent().clear()
    for ruby in list(body.iter("{*}ruby")):
        add(ruby, "t").text = "".join(text.text or "" for text in ruby.iterfind("{*}rubyBase//{*}t"))
    etree.strip_elements(body, "{*}rt", "{*}rubyPr", "{*}rubyBase", "{*}sdtPr", "{*}sdtEndPr", "{*}customXmlPr")
    etree.strip_tags(body, "{*}ruby", "{*}sdt", "{*}sdtContent", "{*}customXml", "{*}ins", "{*}moveTo")


def _number_by_style(body: Any, styles: Any) -> None:
    """The parser takes a style's list level from the list, which may know the style by another language's name."""
    by_id = {attribute(style, "styleId"): style for style in styles}
    for paragraph in body.findall(".//{*}pPr/{*}pStyle/../.."):
        chain, parent = [paragraph], paragraph.find("{*}pPr/{*}pStyle")
        while (style := by_id.get(attribute(parent, "val"))) is not None and style not in chain:
            chain.append(style)
            parent = style.find("{*}basedOn")
        numbering = [setting for each in chain for setting in each.iterfind("{*}pPr/{*}numPr/*")]
        nearest = {setting.tag.rpartition("}")[2]: copy(setting) for setting in reversed(numbering)}
        if {"ilvl", "numId"} <= nearest.keys():
            etree.strip_elements(settings := paragraph.find("{*}pPr"), "{*}numPr")
            add(settings, "numPr").extend(nearest.values())


def _shift(run_or_style: Any) -> str:
    return _SHIFTS.get(attribute(run_or_style.find("{*}rPr/{*}vertAlign"), "val"), "")


def _mark_shifted_runs(body: Any, styles: dict[str, str]) -> None:
    for run in {setting.getparent().getparent() for setting in body.iter("{*}vertAlign", "{*}rStyle")}:
        inherited = run.find("{*}rPr/{*}vertAlign") is None
        if shift := styles.get(attribute(run.find("{*}rPr/{*}rStyle"), "val")) if inherited else _shift(run):
            _mark(run, shift)


def _embolden_headers(body: Any) -> None:
    for flag in body.iter("{*}tblHeader"):
        if attribute(flag, "val") not in ("0", "false", "off"):
            for run in flag.getparent().getparent().iterfind(".//{*}r"):
                add(run.find("{*}rPr") if run.find("{*}rPr") is not None else add(run, "rPr"), "b")


def _mark_baselines(root: Any) -> Any:
    for settings in root.iterfind(".//{*}rPr[@baseline]"):
        if height := float(settings.get("baseline").rstrip("%")):
            _mark(settings.getparent(), RAISED if height > 0 else LOWERED)
    return root


def _mark(run: Any, shift: str) -> None:
    for text in run.findall("{*}t"):
        text.text = f"{shift}{text.text or ''}{LEVEL}"


def _mark_numerals(numbering: Any) -> Any:
    for definition in numbering:
        levels = list(definition.iter("{*}lvl"))
        styles = {
            f"%{int(attribute(level, 'ilvl') or 0) + 1}": style
            for level in levels
            if (style := _NUMERALS.get(attribute(level.find(".//{*}numFmt"), "val")))
        }
        # Legal numbering shows every level in digits.
        for label in (level.find("{*}lvlText") for level in levels if level.find("{*}isLgl") is None):
            for key, pattern in () if label is None else label.items():
                for placeholder, style in styles.items():
                    pattern = pattern.replace(placeholder, numeral(style, placeholder))
                label.set(key, pattern)
    return numbering
