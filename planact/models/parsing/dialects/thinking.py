"""Separate what a model says from what it thinks."""

import re

_MAX_TAGS = 100
_OPEN = r"<(?:think|thinking|thought|reasoning)>|\[THINK\]|<\|channel>thought|<\|channel\|>analysis<\|message\|>"
_CLOSE = r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]|<channel\|>"
_TAG = re.compile(rf"(?P<open>{_OPEN})|{_CLOSE}", re.IGNORECASE)
_BLOCK_END = re.compile(rf"{_CLOSE}|<\|end\|>", re.IGNORECASE)
_BREAKS = tuple(":：.。!！?？*}")


def strip_thinking(text: str) -> str:
    """The text without its thinking blocks. A tag that is quoted, or named within a sentence, is ordinary text."""
    said, position, opened = "", 0, False
    for _ in range(_MAX_TAGS):
        if not (tag := _TAG.search(text, position)):
            break
        said += text[position : tag.start()]
        position = tag.end()
        if tag["open"] and _starts_block(said):
            end = _BLOCK_END.search(text, position)
            position = end.end() if end else len(text)
        elif not tag["open"] and not opened and _ends_block(said, text[position : position + 1]):
            said = ""  # The chat template had opened the block in the prompt.
        else:
            said += tag[0]
        opened = opened or bool(tag["open"])
    return (said + text[position:]).strip()


def _starts_block(before: str) -> bool:
    line = before.rpartition("\n")[2].strip()
    return (not line or line.endswith(_BREAKS)) and not _is_quoted(before)


def _ends_block(before: str, following: str) -> bool:
    line = before.rpartition("\n")[2].strip()
    if not line:
        return True
    within_sentence = before.endswith(" ") and not line.endswith(_BREAKS) and following != "\n"
    return not within_sentence and not _is_quoted(before)


def _is_quoted(before: str) -> bool:
    line = before.rpartition("\n")[2].replace('\\"', "")
    in_parameter = before.rfind("<parameter") > before.rfind("</parameter")
    return in_parameter or any(count % 2 for count in (before.count("```"), line.count("`"), line.count('"')))
