"""The boundary of the file tools: which paths they may read, and which they may write."""

import os
import re
import stat
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from planact.errors import ToolError, one_line
from planact.formats.limits import check_size
from planact.settings import Settings, is_code, split_code
from planact.settings.loading import FOUND_FILES
from planact.text.spacing import unspaced

_PRIVATE_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".password-store", "keychains"}
)
_PRIVATE_FILE = re.compile(
    r"""(?:
      \.env(?:[-_.].*)? | .*\.env | \.envrc | \.dev\.vars | planact\.toml
    | .*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|tfvars|tfstate)
    | id_(?:rsa|dsa|ecdsa|ed25519).* | ssh_host_.*_key
    | [._]netrc | \.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|s3cfg|vault-token|my\.cnf|\w+_history)
    | \.?credentials | \.secrets?
    | (?:.*[-_.])?(?:credentials?|secrets?)\.(?:json|ya?ml|toml|ini)
    | (?:client_secret|service[-_]?account).*\.json | token\.json
    )(?:~|\.(?:bak|old|orig|save|swp))?""",
    re.VERBOSE | re.DOTALL,
)
_NAMES_TO_SUGGEST_FROM = 2000


def readable(path: str, settings: Settings) -> Path:
    """The real path of an existing file or folder. A relative path is tried in the workspace, then in `docs`."""
    roots = _roots(settings)
    refusals = []
    for root in roots:
        try:
            real = _confine(path, root, roots, settings)
        except ToolError as refusal:
            refusals.append(refusal)
        else:
            if os.path.exists(real):  # noqa: PTH110, since Path.exists raises where a name is too long
                return real
    if refusals:
        raise refusals[0]
    for root in roots:
        if respaced := _respaced(path, root, settings):
            return _confine(str(respaced), root, roots, settings)
    raise ToolError(f'There is no "{one_line(path, 200)}". {_suggestion(path, settings)}')


def writable(path: str, settings: Settings) -> Path:
    """The real path of a file in the workspace, which need not exist yet."""
    root = _real(settings.workspace)
    real = _confine(path, root, [root], settings)
    if not os.path.lexists(real):
        real = _confine(str(_respaced(path, root, settings, new=True) or real), root, [root], settings)
    code = (split_code(entry)[0] for each in settings.with_callers for entry in each.tools or () if is_code(entry))
    files = (name if name.endswith(".py") else getattr(sys.modules.get(name), "__file__", None) for name in code)
    if any(_is_same(real, Path(file)) for file in files if file):
        raise ToolError(f'"{path}" holds tools that planact runs, so no tool writes it.')
    try:
        if real.is_dir() or path.endswith(("/", os.sep)) or not path.strip():
            raise ToolError(f'"{path}" is a folder. Give the name of a file.')
        if os.path.lexists(real) and not real.is_file():
            raise ToolError(f'"{path}" is not a regular file. Choose another name.')
        folder = next(parent for parent in real.parents if os.path.lexists(parent))
        if not folder.is_dir():
            raise ToolError(f'"{label(folder, settings)}" is not a folder. Choose another path.')
        # Replacing a file needs only its folder's permission, which would get round a file's being read-only.
        if not os.access(folder, os.W_OK) or (real.exists() and not os.access(real, os.W_OK)):
            raise ToolError(f'"{path}" is read-only. Choose another path.')
    except OSError as error:
        raise ToolError(f'Cannot write "{one_line(path, 200)}": {error.strerror}.') from None
    return real


def is_private(path: Path) -> bool:
    """Whether its name is that of a key, credential or settings file, or of something in a folder such as `.git`."""
    # Windows ignores trailing dots and spaces, and takes what follows a colon for a stream of the same file.
    names = [part.casefold().partition(":")[0].rstrip(". ") for part in path.parts]
    return bool(names) and (not _PRIVATE_FOLDERS.isdisjoint(names) or bool(_PRIVATE_FILE.fullmatch(names[-1])))


def read_bytes(path: Path) -> bytes:
    try:
        facts = path.stat()
        if stat.S_ISDIR(facts.st_mode):
            raise ToolError(f'"{path.name}" is a folder. Use list_directory.')
        if not stat.S_ISREG(facts.st_mode):
            raise ToolError(f'"{path.name}" is not a regular file.')
        check_size(facts.st_size, path.name)
        # The file may be swapped for a pipe, or grow, after that look at it.
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | getattr(os, "O_NONBLOCK", 0))) as file:
            return file.read(facts.st_size) or b""
    except OSError as error:
        raise ToolError(f'Cannot read "{path.name}": {error.strerror}.') from None


def label(path: Path, settings: Settings) -> str:
    """The path to show, which `readable` accepts back. It is absolute only where a relative one would mislead."""
    roots = _roots(settings)
    real = _real(path)
    for root in roots:
        if real.is_relative_to(root):
            relative = real.relative_to(root)
            shadowed = root != roots[0] and os.path.lexists(roots[0] / relative)
            if not shadowed and relative.parts[:1] != ("~",):
                return relative.as_posix()
    return str(real)


def entries(folder: Path, settings: Settings) -> Iterator[Path]:
    """What the tools may see in a folder that `readable` gave, in no particular order."""
    roots = _roots(settings)
    off_limits = {_folded(path) for path in (settings.home, *_settings_files(settings))}
    with os.scandir(folder) as found:
        for entry in found:
            path = Path(entry.path)
            if entry.is_symlink():
                with suppress(ToolError):
                    if os.path.exists(_confine(entry.path, folder, roots, settings)):  # noqa: PTH110
                        yield path
            elif not is_private(Path(entry.name)) and Path(entry.path.casefold()) not in off_limits:
                yield path


def _confine(path: str, base: Path, roots: list[Path], settings: Settings) -> Path:
    shown = one_line(path, 200)
    try:
        given = base / (Path(path).expanduser() if path.startswith(("~/", "~\\")) else path)
        real = _real(given)
    except (ValueError, OSError, RuntimeError):
        raise ToolError(f"{shown!r} is not a valid path.") from None
    holders = [root for root in roots if real.is_relative_to(root)]
    if not holders:
        raise ToolError(f'"{shown}" is outside the workspace. Give a path inside it.')
    root = max(holders, key=lambda holder: len(holder.parts))
    names = (*real.relative_to(root).parts, *_below(given, [*roots, settings.workspace, settings.docs or root]))
    home = _folded(settings.home)
    if (
        any(is_private(Path(name)) for name in names)
        or (Path(str(real).casefold()).is_relative_to(home) and home not in Path(str(root).casefold()).parents)
        or any(_is_same(real, file) for file in _settings_files(settings))
    ):
        raise ToolError(f'"{shown}" is private: it may hold keys or settings, so no tool reads or writes it.')
    return real


def _respaced(path: str, root: Path, settings: Settings, *, new: bool = False) -> Path | None:
    """The one path that differs only in the spaces around Chinese characters. If `new`, its end need not exist."""
    given = _real(root / path)
    if path.isascii() or not given.is_relative_to(root):
        return None
    found = root
    for name in given.relative_to(root).parts:
        alike = [found / name] if os.path.lexists(found / name) else []
        with suppress(OSError):
            alike = alike or [each for each in entries(found, settings) if unspaced(each.name) == unspaced(name)]
        if len(alike) != 1 and not new:
            return None
        found = alike[0] if len(alike) == 1 else found / name
    return found


def _below(path: Path, roots: list[Path]) -> tuple[str, ...]:
    """The names that a path passes through under its root. Those above the root are the user's own choice."""
    return min(
        (path.parts[len(root.parts) :] for root in roots if path.is_relative_to(root)), key=len, default=(path.name,)
    )


def _roots(settings: Settings) -> list[Path]:
    return [_real(root) for root in (settings.workspace, settings.docs) if root]


def _settings_files(settings: Settings) -> list[Path]:
    """Any of these may be a link to a file with an innocent name."""
    found = [folder / name for folder in {settings.workspace, Path.cwd()} for name in FOUND_FILES]
    named = [each.config_file for each in settings.with_callers if each.config_file]
    return [*filter(os.path.lexists, found), *named]


def _is_same(real: Path, other: Path) -> bool:
    try:
        return real.samefile(other)
    except OSError:
        return _folded(real) == _folded(other)


def _real(path: Path) -> Path:
    # At a loop of links, realpath gives up and leaves the rest of the path unresolved, so go on until it settles.
    current = str(path)
    for _ in range(8):
        if (resolved := os.path.realpath(current)) == current:
            return Path(resolved)
        current = resolved
    raise OSError("too many links")


def _folded(path: Path) -> Path:
    """For refusals, which must hold on file systems that ignore case."""
    return Path(os.path.realpath(path).casefold())


def _suggestion(path: str, settings: Settings) -> str:
    wanted = Path(path.replace("\\", "/")[-255:].casefold())
    known: dict[str, list[Path]] = {}
    for found in islice(_walk(settings), _NAMES_TO_SUGGEST_FROM):
        known.setdefault(found.stem.casefold(), []).append(found)
    near = [found for stem in get_close_matches(wanted.stem, known, cutoff=0.65) for found in known[stem]]
    labels = dict.fromkeys(f'"{label(found, settings)}"' for found in near[:3])
    return f"Did you mean {' or '.join(labels)}?" if labels else "Use list_directory to see what there is."


def _walk(settings: Settings) -> Iterator[Path]:
    folders = deque(_roots(settings))
    while folders:
        with suppress(OSError, ToolError):
            folder = folders.popleft()
            for path in entries(_confine(str(folder), folder, _roots(settings), settings), settings):
                yield path
                if not path.name.startswith(".") and path.is_dir() and not path.is_symlink():
                    folders.append(path)
