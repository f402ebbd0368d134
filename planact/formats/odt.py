"""Preparing an OpenDocument text for the parser."""

from typing import Any

from planact.formats.limits import encrypted
from planact.formats.marks import LEVEL, LOWERED, RAISED, SECTION, numeral
from planact.formats.package import Package, add, attribute

_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_MAX_SPACES = 32
# A format is named by its first numbers, as in "一, 二, 三, ...".
_NUMERALS = {"一": "chinese", "壹": "financial", "①": "circled", "甲": "stems", "子": "branches", "01": "padded"}


def prepare_odt(package: Package) -> str:
    """Returns the title."""
    if b"encryption-data" in package.parts.get("META-INF/manifest.xml", b""):
        raise encrypted(package.name)
    content = package.read("content.xml")
    styles = package.read("styles.xml") if "styles.xml" in package.parts else content.makeelement("none")
    body = next(content.iterfind("{*}body/{*}text"), content)
    for location in ("header", "footer"):
        for margin in styles.findall(f".//{{*}}master-page/{{*}}{location}"):
            add(body, "p", namespace=_TEXT).text = SECTION + location
            body.extend(margin)
    _bound_repeats(body, package)
    shifts = {attribute(style, "name"): _shift(style) for root in (styles, content) for style in root.iter("{*}style")}
    for span in body.iter("{*}span"):
        if (shift := shifts.get(attribute(span, "style-name"))) and span.text:
            span.text = f"{shift}{span.text}{LEVEL}"
    for path, root in (("content.xml", content), ("styles.xml", styles)):
        _mark_numerals(root)
        package.write(path, root)
    title = package.title("meta.xml")
    package.parts.pop("meta.xml", None)
    return title


def _bound_repeats(body: Any, package: Package) -> None:
    for cell in body.iter("{*}table-cell", "{*}covered-table-cell"):
        spans = (attribute(cell, f"number-{kind}") for kind in ("columns-repeated", "columns-spanned", "rows-spanned"))
        package.count_cell(attribute(cell.getparent(), "number-rows-repeated"), *spans)
    for spaces in body.iter("{*}s"):
        spaces.set(f"{{{_TEXT}}}c", str(min(int(attribute(spaces, "c") or 1), _MAX_SPACES)))


def _shift(style: Any) -> str:
    height = attribute(style.find("{*}text-properties"), "text-position").partition(" ")[0].rstrip("%")
    return LOWERED if height.startswith(("sub", "-")) else RAISED if height.strip("0.") else ""


def _mark_numerals(root: Any) -> None:
    for level in root.iter("{*}list-level-style-number", "{*}outline-level-style"):
        if style := _NUMERALS.get(attribute(level, "num-format").partition(",")[0]):
            opening, _, closing = numeral(style, " ").partition(" ")
            level.set(f"{_STYLE}num-prefix", attribute(level, "num-prefix") + opening)
            level.set(f"{_STYLE}num-suffix", closing + attribute(level, "num-suffix"))
