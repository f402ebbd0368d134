"""How much is read, and the words for what is not. Each limit is checked before the work that it bounds."""

from planact.errors import ToolError

MB = 1024 * 1024
MAX_FILE_BYTES = 50 * MB
MAX_UNPACKED_BYTES = 200 * MB
MAX_ARCHIVE_MEMBERS = 10_000
MAX_PAGES = 3000
MAX_PIXELS = 80_000_000
MAX_HTML_TAGS = 200_000
MAX_MARKUP_BYTES = 50 * MB
MAX_MARKUP_TAGS = 2_000_000
MAX_TABLE_CELLS = 500_000
MAX_TABLE_CHARACTERS = 20_000_000
MAX_MAIL_LINES = 1_000_000
MAX_MAIL_PARTS = 200
MAX_MAIL_DEPTH = 10

NOT_READ = "(not read: "
SCANNED_PAGE = "(scanned page or picture, not read)"


def too_large(name: str, limit: str) -> ToolError:
    return ToolError(f'"{name}" is too large: the limit is {limit}. Split it into smaller files.')


def damaged(name: str) -> ToolError:
    return ToolError(f'"{name}" is damaged or cut short. Save or download it again.')


def encrypted(name: str) -> ToolError:
    return ToolError(f'"{name}" is encrypted. Save a copy without the password.')


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise too_large(name, f"{MAX_FILE_BYTES // MB} MB")
