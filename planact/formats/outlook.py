"""An e-mail saved by Outlook, as the message that any other program would have saved."""

import io
import struct
from email.message import Message

from planact.formats.limits import MAX_ARCHIVE_MEMBERS, MAX_MAIL_PARTS, damaged, too_large

_PROPERTIES = "__properties_version1.0".encode("utf-16-le")
_TEXT = "__substg1.0_".encode("utf-16-le")
_TO, _CC = 0x0E04, 0x0E03
_ENCRYPTED_CLASSES = ("ipm.note.smime", "ipm.note.secure")


def is_outlook(data: bytes) -> bool:
    return _PROPERTIES in data and _TEXT in data


def open_outlook(data: bytes, name: str) -> Message:
    try:
        _check_streams(data, name)
        return _convert(data, name)
    except (OSError, LookupError, ValueError, ArithmeticError, RecursionError, struct.error):
        raise damaged(name) from None


def _check_streams(data: bytes, name: str) -> None:
    """The library loads every stream, however they overlap, and takes one that is cut short as whole."""
    from olefile import OleFileIO  # type: ignore[import-untyped]

    if data.count(_TEXT) > MAX_ARCHIVE_MEMBERS:
        raise too_large(name, f"{MAX_ARCHIVE_MEMBERS:,} parts")
    with OleFileIO(io.BytesIO(data)) as file:
        sizes = [(path, file.get_size(path)) for path in file.listdir()]
        if sum(size for _, size in sizes) > len(data) or any(file.openstream(path).size < size for path, size in sizes):
            raise damaged(name)


def _convert(data: bytes, name: str) -> Message:
    import oxmsg

    saved = oxmsg.Message.load(data)
    if len(attachments := saved.attachments) > MAX_MAIL_PARTS:
        raise too_large(name, f"{MAX_MAIL_PARTS} parts")
    message = Message()
    is_encrypted = saved.message_class.rstrip("\0").lower() in _ENCRYPTED_CLASSES
    message["Content-Type"] = "multipart/encrypted" if is_encrypted else "multipart/mixed"
    to, copied = map(saved.properties.str_prop_value, (_TO, _CC))
    for header, value in {
        "From": saved.sender,
        "To": to,
        "Cc": copied,
        "Date": saved.sent_date,
        "Subject": saved.subject,
    }.items():
        message[header] = str(value or "").replace("\0", "")
    html = saved.html_body
    body = (html or saved.body or "").rstrip("\0").encode(errors="replace")
    message.attach(_part(body, f"text/{'html' if html else 'plain'}; charset=utf-8"))
    for attachment in attachments:
        message.attach(part := _part(attachment.file_bytes or b"", "application/octet-stream"))
        part.add_header("Content-Disposition", "attachment", filename=(attachment.file_name or "item").rstrip("\0"))
    return message


def _part(data: bytes, media_type: str) -> Message:
    part = Message()
    part["Content-Type"] = media_type
    part.set_payload(data)
    return part
