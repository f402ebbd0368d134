"""Preparing an EPUB book for the parser."""

import re

from planact.errors import ToolError
from planact.formats.charsets import decode
from planact.formats.limits import damaged
from planact.formats.marks import LEVEL, LOWERED, RAISED, SECTION
from planact.formats.package import Package

_BODY = re.compile(r"<body\b[^<>]*(?<!/)>")
_CELL = re.compile(r"(?i)<t[dh]\s[^<>]*>")
_SHIFT = re.compile(r"<(su[pb])\b[^<>]*(?<!/)>|</su[pb]\s*>")
_SPAN = re.compile(r"(<span\b[^<>]*(?<!/)>)([^<>]+)(?=</span>)")
_CSS_SHIFT = re.compile(r"vertical-align\s*:\s*su(p|b)")
_DECLARATION = re.compile(r"\A<\?xml[^<>]*>")


def prepare_epub(package: Package) -> str:
    """Returns the title."""
    [path, *_] = (root.get("full-path", "") for root in package.read("META-INF/container.xml").iter("{*}rootfile"))
    book = package.read(path)
    items = {item.get("id"): item for item in book.iter("{*}item")}
    spine = [items[entry.get("idref")] for entry in book.iter("{*}itemref")]
    pages = [
        package.resolve(path, item.get("href", "")) for item in spine if "image/" not in item.get("media-type", "")
    ]
    if (locks := "META-INF/encryption.xml") in package.parts:
        # Books that are free to read list their fonts here.
        locked = {package.resolve("", entry.get("URI", "")) for entry in package.read(locks).iter("{*}CipherReference")}
        if locked.intersection(pages):
            raise ToolError(f'"{package.name}" is encrypted with DRM. Use a copy without it.')
    if len(set(pages)) < len(pages):
        raise ValueError("A chapter that is listed many times would multiply the file's size")
    classes = _shifted_classes(package)
    for page in pages:
        markup = _DECLARATION.sub("", decode(package.parts[page], name=package.name))
        if not re.search("(?i)</(body|html)", markup):
            raise damaged(package.name)
        for cell in _CELL.finditer(markup):
            package.count_cell(*re.findall(r"(?i)(?:col|row)span\W+(\d+)", cell[0]))
        markup = _BODY.sub(rf"\g<0><p>{SECTION}</p>", markup, count=1)
        markup = _SPAN.sub(lambda span: _marked_span(span, classes), markup)
        package.parts[page] = _SHIFT.sub(_marked, markup).encode()
    return package.title(path)


def _marked(tag: re.Match[str]) -> str:
    return tag[0] + {"sup": RAISED, "sub": LOWERED, None: LEVEL}[tag[1]]


def _shifted_classes(package: Package) -> dict[str, str]:
    """Converters write a superscript as a span with a class."""
    sheets = "".join(part.decode(errors="replace") for path, part in package.parts.items() if path.endswith(".css"))
    rules = (rule.rpartition("{") for rule in sheets.split("}") if "vertical-align" in rule)
    return {
        name: shift
        for selectors, _, style in rules
        if (shift := _css_shift(style))
        for name in re.findall(r"\.([\w-]+)\s*(?:,|$)", selectors)
    }


def _css_shift(style: str) -> str:
    match = _CSS_SHIFT.search(style)
    return {"p": RAISED, "b": LOWERED}[match[1]] if match else ""


def _marked_span(span: re.Match[str], classes: dict[str, str]) -> str:
    tag, text = span.groups()
    shift = _css_shift(tag) or next((classes[word] for word in re.findall(r"[\w-]+", tag) if word in classes), "")
    return f"{tag}{shift}{text}{LEVEL}" if shift else span[0]
