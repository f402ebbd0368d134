"""Word, PowerPoint, OpenDocument, EPUB and RTF files, which anydoc parses."""

from collections.abc import Callable
from typing import Literal
from zipfile import ZipFile

from planact.formats.epub import prepare_epub
from planact.formats.limits import damaged, encrypted, too_large
from planact.formats.odt import prepare_odt
from planact.formats.openxml import prepare_docx, prepare_pptx
from planact.formats.package import Package
from planact.formats.rtf import prepare_rtf
from planact.text.sections import Section

Kind = Literal["docx", "pptx", "odt", "epub", "rtf"]

_PREPARE: dict[Kind, Callable[[Package], str]] = {
    "docx": prepare_docx,
    "pptx": prepare_pptx,
    "odt": prepare_odt,
    "epub": prepare_epub,
}


def read_package(archive: ZipFile, kind: Kind, name: str) -> tuple[str, list[Section]]:
    package = Package(archive, name)
    title = _PREPARE[kind](package)
    return title, _parse(package.pack(), kind, name)


def read_rtf(data: bytes, name: str) -> tuple[str, list[Section]]:
    return "", _parse(prepare_rtf(data, name), "rtf", name)


def _parse(data: bytes, kind: Kind, name: str) -> list[Section]:
    import anydoc

    from planact.formats.blocks import Writer

    try:
        return Writer(anydoc.to_document(data, kind), kind, name).sections()
    except anydoc.EncryptedError:
        raise encrypted(name) from None
    except anydoc.ResourceLimitError as error:
        raise too_large(name, f"the parser's {error.limit}") from None
    except (anydoc.ConvertError, RecursionError):
        raise damaged(name) from None
