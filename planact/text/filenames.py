"""The names of files in a message."""

import re

from planact.text.language import HAN

TABLES, TEXTS = "xlsx|csv", "txt|md|docx"

_AFTER_HAN = re.compile(rf"(?<=[{HAN}])(?=[A-Za-z\d])")


def file_names(text: str, endings: str) -> list[str]:
    """As they are written. One with spaces is whole only in quotes."""
    ending = rf"\.(?i:{endings})(?![A-Za-z\d])"
    quoted = re.compile(rf"""(?<![A-Za-z])['"“‘«「`]([^'"“‘«「`\n]{{1,100}}{ending})(?=['"”’»」`])""")
    names = [*quoted.findall(text), *re.findall(rf"[\w./-]{{1,100}}{ending}", quoted.sub("", text))]
    # Chinese has no spaces, so the words before a name come with it.
    return list(dict.fromkeys(each for name in names for each in (_AFTER_HAN.split(name)[-1], name)))


def whole_names(text: str, endings: str) -> list[str]:
    """Those whose start is plain. After Chinese words, that takes a quote, a space or a Latin letter."""

    def is_whole(name: str) -> bool:
        start = r"""[\s'"“‘«「`]""" if re.search(f"[{HAN}]", name) else f"(?<![{HAN}])" * name[0].isdigit()
        return bool(re.search(start + re.escape(name), text))

    return list(filter(is_whole, file_names(text, endings)))
