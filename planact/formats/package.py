"""The parts of a zipped document that hold its text and pictures, to be edited and packed again."""

import io
import math
import posixpath
import re
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile, ZipInfo

from planact.deadline import check_cancelled
from planact.formats.limits import MAX_FILE_BYTES, MAX_MARKUP_BYTES, MAX_MARKUP_TAGS, MAX_TABLE_CELLS, MB, too_large

_MARKUP = re.compile(r"(?i)mimetype|.*\.(xml|rels|opf|x?html?|css)")
_PICTURE = re.compile(r"(?i).*\.(png|jpe?g|gif|tiff?|bmp|emf|wmf|webp)")


class Package:
    def __init__(self, archive: ZipFile, name: str) -> None:
        members = [member for member in archive.infolist() if _is_markup(archive, member)]
        if sum(member.file_size for member in members) > MAX_MARKUP_BYTES:
            raise too_large(name, f"{MAX_MARKUP_BYTES // MB} MB of unpacked text")
        self.name = name
        self._cells = 0
        self.parts = {member.filename: _unpack(archive, member) for member in members}
        if sum(part.count(b"<") for part in self.parts.values()) > MAX_MARKUP_TAGS:
            raise too_large(name, f"{MAX_MARKUP_TAGS:,} tags")
        left = MAX_FILE_BYTES
        for member in (member for member in archive.infolist() if _PICTURE.fullmatch(member.filename)):
            # With too many, the parser would refuse the text too. The rest are marked as not read.
            self.parts[member.filename] = _unpack(archive, member) if (left := left - member.file_size) > 0 else b"?"

    def read(self, path: str) -> Any:
        """The root of an XML part. The parser would skip a damaged part without a word, so this is the check too."""
        from lxml import etree

        check_cancelled()
        root = etree.fromstring(self.parts[path], etree.XMLParser(resolve_entities=False, remove_comments=True))
        if (dtd := root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
            raise ValueError("No editor declares entities, and they could expand without bound")
        return root

    def write(self, path: str, root: Any) -> None:
        from lxml import etree

        self.parts[path] = etree.tostring(root, encoding="utf-8")

    def count_cell(self, *spans: str) -> None:
        """The parser makes a slot for each place that a merged or repeated cell covers, so those are counted first."""
        self._cells += math.prod(max(int(span), 1) for span in spans if span.strip().isdecimal())
        if self._cells > MAX_TABLE_CELLS:
            raise too_large(self.name, f"{MAX_TABLE_CELLS:,} cells in its tables")

    def title(self, path: str) -> str:
        return " ".join(self.read(path).findtext(".//{*}title", "").split()) if path in self.parts else ""

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that an Open XML part refers to, by the link's id."""
        folder, file = posixpath.split(path)
        if (listing := posixpath.join(folder, "_rels", f"{file}.rels")) not in self.parts:
            return {}
        return {
            link.get("Id"): (link.get("Type", "").rpartition("/")[2], self.resolve(path, link.get("Target", "")))
            for link in self.read(listing)
        }

    def resolve(self, base: str, target: str) -> str:
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(base), target)).lstrip("/")
        return path if path in self.parts else unquote(path)

    def pack(self) -> bytes:
        buffer = io.BytesIO()
        with ZipFile(buffer, "w") as archive:
            for path, part in self.parts.items():
                archive.writestr(path, part)
        return buffer.getvalue()


def _is_markup(archive: ZipFile, member: ZipInfo) -> bool:
    if _MARKUP.fullmatch(member.filename):
        return True
    with archive.open(member) as file:
        return b"<html" in file.read(500)


def _unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    # Read with no size, a member that lies about its length would be unpacked whole.
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def add(parent: Any, *tags: str, namespace: str = "") -> Any:
    """Append nested elements, by default in the parent's namespace. Returns the innermost."""
    prefix = f"{{{namespace}}}" if namespace else parent.tag[: parent.tag.find("}") + 1]
    for tag in tags:
        parent.append(parent := parent.makeelement(prefix + tag))
    return parent


def attribute(element: Any, name: str) -> str:
    """In any namespace, since those differ between the strict and the transitional formats."""
    found = () if element is None else element.items()
    return next((str(value) for key, value in found if key.rpartition("}")[2] == name), "")
