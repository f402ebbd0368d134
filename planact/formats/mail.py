"""A saved e-mail: its headers, its body and the text of its attachments."""

import re
from collections.abc import Callable, Iterator
from email import errors, message_from_bytes
from email.header import decode_header
from email.message import Message
from itertools import islice

from planact.deadline import check_cancelled
from planact.errors import ToolError
from planact.formats.charsets import decode
from planact.formats.limits import (
    MAX_FILE_BYTES,
    MAX_MAIL_DEPTH,
    MAX_MAIL_LINES,
    MAX_MAIL_PARTS,
    MB,
    NOT_READ,
    damaged,
    too_large,
)
from planact.text.sections import Section

ReadFile = Callable[[bytes, str, str, str], tuple[str, list[Section]]]
"""Reads an attachment, given its bytes, name, media type and charset."""

_SHOWN = ("From", "To", "Cc", "Bcc", "Date", "Subject")
_LONGEST_HEADER = 20_000
_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)++")
_CONTENT_TYPE = re.compile(rb"(?im)^content-type:")
_CUT_SHORT = (
    errors.StartBoundaryNotFoundDefect,
    errors.CloseBoundaryNotFoundDefect,
    errors.InvalidBase64LengthDefect,
)
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def is_mail(data: bytes, *, named_so: bool) -> bool:
    """A memo may open with From and To as well, so it takes a header that only a mail program writes."""
    headers = _HEADERS.match(_normalized(data[:100_000]))
    names = set(re.findall(rb"(?m)^([\w-]+):", headers[0].lower())) if headers else set()
    return bool(names if named_so else b"from" in names and names & {b"mime-version", b"message-id", b"received"})


def open_mail(data: bytes, name: str) -> Message:
    if data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n") > MAX_MAIL_LINES:
        raise too_large(name, f"{MAX_MAIL_LINES:,} lines")
    if any(islice(_CONTENT_TYPE.finditer(data), MAX_MAIL_PARTS, None)) or data.count(b"\n--") > 100 * MAX_MAIL_PARTS:
        raise too_large(name, f"{MAX_MAIL_PARTS} parts")
    message = message_from_bytes(_normalized(data), _class=_Part)
    if message.get("Content-Transfer-Encoding", "").lower() == "base64" and not data.endswith((b"\n", b"\r", b"=")):
        raise damaged(name)
    return message


def read_mail(message: Message, name: str, read_file: ReadFile) -> tuple[str, list[Section]]:
    sections, size = [], 0
    for section in _Reader(name, read_file).message(message):
        if (size := size + len(section.text)) > MAX_FILE_BYTES:
            raise too_large(name, f"{MAX_FILE_BYTES // MB} MB of text")
        sections.append(section)
    return _words(message["Subject"]), sections


def _normalized(data: bytes) -> bytes:
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    return data if b"\n" in data else data.replace(b"\r", b"\n")


class _Part(Message):
    def set_raw(self, name: str, value: str) -> None:
        """The time to parse a header grows with the square of its length. Some programs write names in raw bytes."""
        value = value[:_LONGEST_HEADER]
        if not value.isascii():
            value = decode(value.encode(errors="surrogateescape"))
        super().set_raw(name, value)


class _Reader:
    def __init__(self, name: str, read_file: ReadFile) -> None:
        self._name, self._read_file = name, read_file

    def message(self, message: Message, depth: int = 0) -> Iterator[Section]:
        lines = [f"{header}: {text}" for header in _SHOWN if (text := _words(message[header]))]
        parts = list(self._leaves(message, depth))
        attached = [(_filename(part), part) for part in parts if not _is_body(part)]
        if attached:
            lines.append(f"Attachments: {', '.join(filename for filename, _ in attached)}")
        bodies = [section.text for part in parts if _is_body(part) for section in self._content(part, "message", depth)]
        if any(body.lstrip().startswith("-----BEGIN PGP MESSAGE-----") for body in bodies):
            raise self._encrypted()
        yield Section("\n\n".join(["\n".join(lines), *bodies]).strip())
        for filename, part in attached:
            check_cancelled()
            try:
                sections = self._content(part, filename, depth) or [Section(f"{NOT_READ}no text was found in it)")]
            except ToolError as error:
                sections = [Section(f"{NOT_READ}{error})")]
            for text, location in sections:
                yield Section(text, f"attachment {filename}, {location}".removesuffix(", "))

    def _leaves(self, part: Message, depth: int) -> Iterator[Message]:
        if depth > MAX_MAIL_DEPTH:
            raise too_large(self._name, f"{MAX_MAIL_DEPTH} levels of parts within parts")
        if any(isinstance(defect, _CUT_SHORT) for defect in part.defects):
            raise damaged(self._name)
        kind = part.get_content_type()
        if kind in _ENCRYPTED and part.get_param("smime-type") != "signed-data":
            raise self._encrypted()
        if kind == "multipart/alternative":
            # The last is the fullest: the plain version of a table has lost its columns.
            versions = [list(self._leaves(child, depth + 1)) for child in _children(part)]
            best = next((parts for parts in reversed(versions) if any(map(_is_body, parts))), [])
            yield from (leaf for parts in versions for leaf in parts if parts is best or not _is_body(leaf))
        elif kind.startswith("multipart/"):
            yield from (leaf for child in _children(part) for leaf in self._leaves(child, depth + 1))
        elif not kind.endswith("-signature"):
            yield part

    def _content(self, part: Message, filename: str, depth: int) -> list[Section]:
        if children := _children(part):
            return [section for child in children for section in self.message(child, depth + 1)]
        data = part.get_payload(decode=True)
        if any(isinstance(defect, _CUT_SHORT) for defect in part.defects) or not isinstance(data, bytes):
            raise damaged(self._name)
        return self._read_file(data, filename, part.get_content_type(), part.get_content_charset(""))[1]

    def _encrypted(self) -> ToolError:
        return ToolError(f'"{self._name}" is encrypted. Open it in a mail program, and save a decrypted copy.')


def _children(part: Message) -> list[Message]:
    children = part.get_payload() if part.is_multipart() else []
    return [child for child in children if isinstance(child, Message)]


def _is_body(part: Message) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and part.get_content_disposition() != "attachment" and not part.get_filename()


def _filename(part: Message) -> str:
    subject = next((child["Subject"] for child in _children(part)), "")
    return _words(part.get_filename() or subject)[:200] or part.get_content_type()


def _words(header: str | None) -> str:
    """A header's text, with its encoded words decoded."""
    text = re.sub(r"(?<=\?=)\s+(?==\?)", "", " ".join((header or "").split()))
    return " ".join(re.sub(r"(?:=\?[^?\s]+\?[bBqQ]\?[!->@-~ ]*\?=)+", _decoded, text).split())


def _decoded(words: re.Match[str]) -> str:
    try:
        return "".join(decode(data, charset or "") for data, charset in decode_header(words[0]))
    except (errors.HeaderParseError, ToolError, TypeError):
        return words[0]
