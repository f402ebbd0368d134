"""Opening the zip archives that office files and books are, without unpacking a bomb."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from planact.errors import ToolError
from planact.formats.limits import MAX_ARCHIVE_MEMBERS, MAX_UNPACKED_BYTES, MB, damaged, encrypted, too_large


@contextmanager
def open_archive(data: bytes, name: str) -> Iterator[ZipFile]:
    """Damage that shows only while a member is being read or parsed becomes a `ToolError` too."""
    if data.count(b"PK\x01\x02") > MAX_ARCHIVE_MEMBERS:
        raise too_large(name, f"{MAX_ARCHIVE_MEMBERS:,} parts")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if any(member.flag_bits & 1 for member in members):
                raise encrypted(name)
            # zipfile stops at the size that a member declares, but only these methods unpack a little at a time.
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise ToolError(f'"{name}" is a binary archive, packed in a way that cannot be read.')
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise too_large(name, f"{MAX_UNPACKED_BYTES // MB} MB unpacked")
            yield archive
    except (BadZipFile, zlib.error, EOFError, LookupError, ValueError, SyntaxError, RuntimeError, OverflowError):
        raise damaged(name) from None
